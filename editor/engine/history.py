"""A match that can be wound to any action, and played on from there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..model.scenario import Scenario
from .dice import Cup, RecordedDice, SeededDice
from .game import Event, Game
from .lines import Lines, Step
from .match import Match
from .ruleset import Ruleset

# No position is further than this from a snapshot.
SNAPSHOT_EVERY = 25


class History(Match):
    """`state`, `actions`, `events` and `dice` are always those of the position in `lines`."""

    def __init__(
        self,
        ruleset: Ruleset,
        scenario: Scenario,
        seed: int,
        game: Game[Any, Any, Any] | None = None,
        opening: Step | None = None,
    ) -> None:
        """An `opening`, with its snapshot, takes the place of starting the game."""
        self.ruleset, self.scenario, self.seed = ruleset, scenario, seed
        self.game = game or ruleset.game(scenario)
        self._describe = ruleset.presenter(self.game).describe
        # The dice have been seeded afresh, and nobody has acted since.
        self.new_seed: int | None = None
        self.lines = Lines(opening or self._open())
        self.state, self.dice = self.lines.latest.snapshot.copy(), self._stream()
        self.actions, self.events = [], list(self.lines.latest.events)

    def _open(self) -> Step:
        cup = Cup(SeededDice(self.seed))
        self.state, events = self.game.start(cup)
        step = self._step(None, None, events, cup)
        step.snapshot = self.state
        return step

    def apply(self, action: Any, entered: Sequence[int] = (), clock: float | None = None) -> Sequence[Event]:
        """The `entered` rolls are used first, and take nothing from the stream."""
        side, cup = self.status.side, Cup(self.dice, entered)
        step = self._step(action, side, self.game.apply(self.state, action, cup), cup)
        step.entered, step.clock = min(len(entered), len(cup.rolls)), clock
        step.seed, self.new_seed = self.new_seed, None
        self.add(step)
        return step.events

    def add(self, step: Step) -> None:
        """The state must be that after the step."""
        self.lines.add(step)
        self.actions.append(step.action)
        self.events.extend(step.events)
        if self.lines.position % SNAPSHOT_EVERY == 0 and self.lines.latest.snapshot is None:
            self.lines.latest.snapshot = self.state.copy()

    def seek(self, position: int, line: int | None = None) -> None:
        """The old state is left untouched, for whoever may still be reading it."""
        lines, before, reseeded = self.lines, self._draws(), self.new_seed is not None
        lines.index = lines.index if line is None else line
        lines.position = min(max(position, 0), lines.length)
        played = lines.played
        start = next(place for place in range(lines.position, -1, -1) if played[place].snapshot is not None)
        self.state = played[start].snapshot.copy()
        for step in played[start + 1 :]:
            self.redo(step)
        self.actions = [step.action for step in played[1:]]
        self.events = [event for step in played for event in step.events]
        self.new_seed = None
        if reseeded or self._draws() != before:
            self.dice = self._stream()

    def redo(self, step: Step) -> None:
        """Changes only the state."""
        if not step.retold:
            self.game.apply(self.state, step.action, RecordedDice(step.rolls))
            return
        assert self.ruleset.chronicler is not None
        chronicler = self.ruleset.chronicler(self.game)
        for event in step.events:
            chronicler.follow(self.state, event)

    def reseed(self, seed: int | None) -> None:
        """Other dice from here on; with None, the dice that were to come."""
        self.new_seed = seed
        self.dice = self._stream()

    def _step(self, action: Any, side: str | None, events: Sequence[Event], cup: Cup) -> Step:
        view = self.view(None)
        log = tuple(self._describe(view, event) or "" for event in events)
        return Step(action, side, self.status, events, log, tuple(cup.rolls), tuple(cup.faces))

    def _draws(self) -> tuple[int, list[int]]:
        """The dice's place: their latest seed, and the faces of each die drawn from it."""
        seed, drawn = self.seed, list[int]()
        for step in self.lines.played:
            if step.seed is not None:
                seed, drawn = step.seed, []
            drawn += step.faces[step.entered :]
        return seed, drawn

    def _stream(self) -> SeededDice:
        seed, drawn = self._draws() if self.new_seed is None else (self.new_seed, [])
        dice = SeededDice(seed)
        for faces in drawn:
            dice.roll(faces)
        return dice
