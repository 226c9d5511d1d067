"""A recorded game, played again to any point."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ...engine.display import Screen
from ...engine.game import Event
from ...engine.dice import RecordedDice
from ...engine.ruleset import Ruleset
from ...model.base import find
from ...model.replay import Replay
from ..play.narrator import turn_name


class Line(NamedTuple):
    style: Literal["heading", "line"]
    text: str
    aside: str = ""
    colour: str = ""


class Reel:
    """Its scenario must have no errors. A game runs only forwards, so going back starts it again."""

    def __init__(self, replay: Replay, rules: Ruleset) -> None:
        self._replay = replay
        self._game = rules.game(replay.scenario)
        self.presenter = rules.presenter(self._game)
        # In actions. It is cut short if today's rules refuse one.
        self.length = len(replay.actions)
        self.trouble = ""
        # The positions so far seen at which a side's set-up or turn begins.
        self.openings = {0}
        self.rewind()

    def rewind(self) -> None:
        self._dice = RecordedDice(self._replay.dice)
        self._state, events = self._game.start(self._dice)
        self.position = 0
        self.lines: list[Line] = []
        self.side: str | None = None
        self._note(events)

    def advance(self) -> None:
        fields = self._replay.actions[self.position].model_dump(mode="json")
        try:
            events = self._game.apply(self._state, self._game.read_action(fields), self._dice)
        except Exception as refusal:
            self.length = self.position
            self.trouble = f"The replay stops here, as today's rules cannot follow it further: {refusal}."
            # The action may have been half done.
            self.rewind()
        else:
            self.position += 1
            self._note(events)

    @property
    def turn(self) -> int:
        return self._game.status(self._state).turn

    def screen(self) -> Screen:
        return self.presenter.screen(self._game.view(self._state, None), False)

    def _note(self, events: Sequence[Event]) -> None:
        self.latest = events
        self.lines += self._told(events)

    def _told(self, events: Sequence[Event]) -> Iterator[Line]:
        view = self._game.view(self._state, None)
        for event in events:
            if side := find(self._replay.scenario.sides, self.presenter.opens(event)):
                self.side = side.id
                self.openings.add(self.position)
                yield Line("heading", f"{turn_name(event.turn)}: {side.name}", colour=side.colour)
            if text := self.presenter.describe(view, event):
                rule = event.rule and f"[{self.presenter.cite(event.rule).removeprefix('rule ')}]"
                yield Line("line", text, rule)
