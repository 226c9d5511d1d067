"""The play-test's timeline, and the clocks that go back with it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from ....engine.lines import Step
from ..seating import fresh_seed
from .projector import Projector
from .timeline import Timeline

if TYPE_CHECKING:
    from ..screen import PlayScreen

# Seconds before the other player's turn begins to be shown.
_LEAD_IN = 0.8


class Winding(QObject):
    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(screen)
        self._screen = screen
        self.timeline = Timeline()
        self.projector = Projector(self, self._advance)
        # The others' last turn is being shown.
        self.catching_up = False
        # The clocks as they stood where play was left.
        self._left_at: dict[Step, Mapping[str, float]] = {}
        screen.add_strip(self.timeline)
        screen.view.installEventFilter(self)
        for key, run in self.timeline.commands.items():
            screen.keys.bind(key, run)
        self.timeline.sought.connect(self.seek)
        self.timeline.toggled.connect(self._toggle)
        self.timeline.lines.activated.connect(lambda: screen.view.setFocus())
        self.projector.switched.connect(self.timeline.show_running)

    def begin(self, clocks: Mapping[str, float]) -> None:
        """`clocks` are those at the end of a saved game's line."""
        self.stop()
        lines = self._screen.match.lines
        self._left_at = {lines.steps[-1]: clocks} if clocks else {}
        self._screen.records.clocks.set_left(self.clocks_at(lines.position))
        self.present()

    def present(self) -> None:
        conductor = self._screen.conductor
        notes = (
            note
            for note in conductor.notes
            if note.side in (None, conductor.reader) or conductor.players.referee
        )
        self.timeline.present(conductor.match, conductor.presenter, notes)

    def seek(self, position: int, line: int | None = None) -> None:
        self.stop()
        self._wind(position, line)

    def to_present(self) -> None:
        self.seek(self._screen.match.lines.length)

    def play_on(self, new_dice: bool = False) -> None:
        self.stop()
        self._screen.conductor.play_on(fresh_seed() if new_dice else None)

    def stop(self) -> None:
        self.projector.stop()
        self.catching_up = False

    def last_turn(self) -> int | None:
        """Where the latest run of other sides' turns began, if anything has happened since."""
        conductor = self._screen.conductor
        own, start = conductor.reader, None
        for each in reversed(self.timeline.openings):
            if each.side != own:
                start = each.position
            elif start is not None:
                break
        return None if start == conductor.match.lines.length else start

    def catch_up(self) -> None:
        if (start := self.last_turn()) is not None:
            self.catching_up = True
            self._wind(start)
            self.projector.start(_LEAD_IN * bool(self._screen.conductor.pace))

    def clocks_at(self, position: int) -> Mapping[str, float]:
        screen = self._screen
        lines = screen.match.lines
        if lines.steps[position] in self._left_at:
            return self._left_at[lines.steps[position]]
        left = {side.id: float(side.clock) for side in screen.scenario.sides if side.clock}
        timed = (step for step in lines.steps[: position + 1] if step.side in left)
        return left | {step.side or "": step.clock for step in timed if step.clock is not None}

    def clocks_at_end(self) -> Mapping[str, float]:
        lines = self._screen.match.lines
        is_live = lines.position == lines.length
        return self._screen.records.clocks.now() if is_live else self.clocks_at(lines.length)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The map would take these keys to scroll with."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if is_ours := event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._screen.keyPressEvent(event)
        return is_ours

    def _wind(self, position: int, line: int | None = None) -> None:
        conductor, clocks = self._screen.conductor, self._screen.records.clocks
        lines = conductor.match.lines
        if lines.position == lines.length:
            self._left_at[lines.latest] = clocks.now()
        conductor.seek(position, line)
        clocks.set_left(self.clocks_at(lines.position))

    def _toggle(self) -> None:
        if self.projector.is_running:
            self.stop()
            self._screen.refresh()
            return
        if not self._screen.match.lines.length:
            return
        if not self._screen.conductor.reviewing:
            self._wind(0)
        self.projector.start()

    def _advance(self) -> float | None:
        conductor = self._screen.conductor
        if conductor.reviewing:
            self._wind(conductor.match.lines.position + 1)
        if conductor.reviewing:
            return conductor.seconds_to_watch
        self.catching_up = False
        return None
