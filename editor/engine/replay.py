"""Recording a game, and finding out whether today's rules still play a recording the same way."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import zip_longest
from typing import Any

from ..model.base import EMPTY
from ..model.replay import Outcome, RecordedAction, RecordedEvent, Replay
from .game import Event, Game, IllegalAction, Status
from .match import Match
from .ruleset import Ruleset


class RecordedDice:
    def __init__(self, rolls: Iterable[int]) -> None:
        self._rolls = iter(rolls)

    def roll(self, faces: int = 6) -> int:
        rolled = next(self._rolls, None)
        if rolled is None or not 1 <= rolled <= faces:
            raise ValueError("the rules roll a die that the recording does not hold")
        return rolled


class _Rerun:
    """A game played again from its actions and dice."""

    def __init__(self, game: Game[Any, Any, Any], rolls: Iterable[int]) -> None:
        self._game, self._dice = game, RecordedDice(rolls)
        self.state, self._opening = game.start(self._dice)

    def events(self, actions: Iterable[Any]) -> Iterator[Event]:
        """While an event is in hand, `state` is the position just after its action."""
        yield from self._opening
        for action in actions:
            yield from self._game.apply(self.state, action, self._dice)


def record(match: Match, bots: Mapping[str, str] = EMPTY) -> Replay:
    """The game so far. `bots` names the bot of each side that had one."""
    game, presenter = match.game, match.ruleset.presenter(match.game)
    # A log line is worded from the position in which its event happened, so the game is gone through again.
    rerun = _Rerun(game, match.dice.rolls)
    events = tuple(
        RecordedEvent(**game.write(event), log=presenter.describe(game.view(rerun.state, None), event) or "")
        for event in rerun.events(match.actions)
    )
    return Replay(
        seed=match.seed,
        bots=bots,
        result=_outcome(match.status),
        scenario=match.scenario,
        actions=tuple(RecordedAction(**game.write(action)) for action in match.actions),
        dice=tuple(match.dice.rolls),
        events=events,
    )


def difference(replay: Replay, rules: Ruleset) -> str | None:
    """Where today's rules first part from the recording, if they do. Its scenario must have no errors."""
    game = rules.game(replay.scenario)
    turn = 0
    try:
        rerun = _Rerun(game, replay.dice)
        actions = (game.read_action(action.model_dump(mode="json")) for action in replay.actions)
        for then, now in zip_longest(replay.events, rerun.events(actions)):
            turn = (then or now).turn
            if then is None or now is None or _facts(then) != _facts(RecordedEvent(**game.write(now))):
                return f"{_when(turn)}, the events differ"
    except (IllegalAction, ValueError) as refusal:
        return f"{_when(turn)}, a recorded action is refused: {refusal}"
    return None if _outcome(game.status(rerun.state)) == replay.result else "the result differs"


def _facts(event: RecordedEvent) -> dict[str, Any]:
    return event.model_dump(mode="json", exclude={"log"})


def _when(turn: int) -> str:
    return f"on turn {turn}" if turn else "during set-up"


def _outcome(status: Status) -> Outcome:
    if status.result is None:
        return Outcome(finished=False, winner=None, level=None, turns=status.turn)
    return Outcome(**asdict(status.result))
