"""What must hold in every game of every rule set, whoever plays and whatever the map."""

from __future__ import annotations

import json
from collections.abc import Mapping
from random import Random
from typing import Any

from hexwright.engine.dice import SeededDice
from hexwright.engine.game import IllegalAction
from hexwright.engine.match import Match
from hexwright.model.scenario import Scenario
from hexwright.rulesets import ruleset


class Terms:
    """Each rule set fills in what only it can know."""

    def __init__(self, match: Match) -> None:
        self.match = match

    def offered(self, view: Any, random: Random) -> list[Any]:
        """Actions that the rule set's queries say are legal."""
        raise NotImplementedError

    def guess(self, state: Any, random: Random) -> Any:
        """An action that is probably illegal."""
        raise NotImplementedError

    def check_position(self, state: Any) -> None:
        raise NotImplementedError

    def is_dead_end(self, state: Any, options: list[Any]) -> bool:
        return not options

    def with_other_secrets(self, state: Any, side: str, random: Random) -> Any:
        """The position as it might be, for all that this side knows."""
        return state.copy()

    def watch(self) -> None:
        """Runs before each action."""

    def check_record(self) -> None:
        """The written events alone rebuild the last position."""
        match = self.match
        chronicler = match.ruleset.chronicler(match.game)
        told = chronicler.blank()
        for event in match.events:
            chronicler.follow(told, chronicler.read_event(json.loads(json.dumps(match.game.write(event)))))
        assert told == match.state

    @classmethod
    def check(
        cls,
        scenario: Scenario,
        seed: int,
        bots: Mapping[str, str],
        thoroughness: float = 0.15,
        most_actions: int = 5000,
    ) -> Match:
        """Plays a game. The slower checks are made before this share of its actions."""
        match, random = Match(ruleset(scenario.ruleset), scenario, seed), Random(seed)
        terms, game = cls(match), match.game

        def between() -> None:
            assert len(match.actions) < most_actions, "an endless game"
            terms.check_position(match.state)
            terms.watch()
            if random.random() < thoroughness:
                terms._probe(random)

        match.play_out(bots, between)
        terms.check_record()
        assert all(event.rule for event in match.events)
        json.dumps([game.write(event) for event in match.events])
        for action in match.actions:
            assert game.read_action(json.loads(json.dumps(game.write(action)))) == action
        return match

    @classmethod
    def check_mixed(cls, scenario: Scenario, seed: int) -> Match:
        """Each side is the standard bot one time in four."""
        random = Random(f"{seed}/bots")
        return cls.check(
            scenario, seed, {side.id: random.choice(("standard", *["random"] * 3)) for side in scenario.sides}
        )

    def _probe(self, random: Random) -> None:
        match = self.match
        game, state = match.game, match.state
        options = self.offered(match.view(state.side), random)
        assert not self.is_dead_end(state, options), "a dead end"
        for action in random.sample(options, min(3, len(options))):
            refusal = game.refusal(state, action)
            assert refusal is None, (action, refusal)
        trial, dice = state.copy(), SeededDice(0)
        for _ in range(3):
            action = self.guess(state, random)
            try:
                game.apply(trial, action, dice)
            except IllegalAction as refused:
                assert (trial, dice.rolls) == (state, []), action
                assert refused.reason and refused.rule, action
            else:
                self.check_position(trial)
                break
        side = random.choice(state.setting.sides)
        other = self.with_other_secrets(state, side, random)
        assert game.view(other, side) == game.view(state, side), "a secret shows"
