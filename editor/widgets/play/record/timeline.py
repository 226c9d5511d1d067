"""The strip that winds a game back and forth, at the play-test screen and in the replay viewer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from ....engine.display import Presenter
from ....engine.history import History
from ....engine.lines import Step
from ....engine.moments import moment
from ....model.base import find
from ....model.replay import Note
from ... import theme
from ...labels import label, tooltip
from ..narrator import NEUTRAL, turn_name
from .track import Band, Pin, Track


class Opening(NamedTuple):
    """A side's set-up or turn begins at this position."""

    position: int
    turn: int
    side: str


class _Lines(QComboBox):
    """Its list describes each line, and the box has room only for the name."""

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, option = QStylePainter(self), QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.currentText().partition(":")[0]
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()


class Timeline(QWidget):
    # A position, and a line.
    sought = Signal(int, int)
    toggled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("timeline")
        self.openings: list[Opening] = []
        self.track = Track()
        self.lines = _Lines()
        self.lines.setObjectName("lines")
        self.lines.setAccessibleName("Line of play")
        self.lines.setToolTip(
            tooltip("Line of play  (Y)", "Playing on from an earlier point keeps both lines.")
        )
        self.lines.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.lines.setMinimumContentsLength(5)
        self.lines.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.place = label(role="muted")
        self.place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.place.setMinimumWidth(self.fontMetrics().horizontalAdvance("000 / 000"))
        self.buttons: dict[str, QToolButton] = {}
        # By key.
        self.commands: dict[str, Callable[[], object]] = {"Y": self._next_line}
        self._icons: dict[QToolButton, str] = {}
        # The steps that the track was drawn from, and the marks of the unusual ones.
        self._steps: list[Step] = []
        self._oddities: list[Pin] = []
        self._forks: list[Pin] = []
        self._shape: object = None
        self._ends: list[int] = []
        self._position = self._line = 0
        # A drag sends more positions than can be shown.
        self._scrub = QTimer(self, singleShot=True, interval=0)
        self._scrub.timeout.connect(lambda: self._seek(self.track.value()))
        self.track.valueChanged.connect(lambda: self._scrub.start())
        self.lines.activated.connect(self._switch)
        self._lay_out()

    def present(self, match: History, presenter: Presenter[Any, Any], notes: Iterable[Note]) -> None:
        lines = match.lines
        self._position, self._line = lines.position, lines.index
        self._ends = [len(steps) - 1 for steps in lines.all]
        self._read(lines.steps, presenter)
        self._list_lines(match)
        bands = []
        for each in self.openings:
            side = find(match.scenario.sides, each.side)
            name = turn_name(each.turn) + (f": {side.name}" if side else "")
            bands.append(Band(each.position, each.turn, name, side.colour if side else NEUTRAL))
        pins = [
            Pin(at[0], "note", note.text)
            for note in notes
            if (at := moment(note, lines)) and at[1] == lines.index
        ]
        self.track.present(lines.length, bands, [*self._forks, *self._oddities, *pins])
        if not self._scrub.isActive():
            self.track.show_place(lines.position)
        self.place.setText(f"{lines.position} / {lines.length}")
        for name in ("to_start", "turn_back", "action_back"):
            self.buttons[name].setEnabled(lines.position > 0)
        for name in ("action_on", "turn_on", "to_end"):
            self.buttons[name].setEnabled(lines.position < lines.length)
        self.buttons["run"].setEnabled(lines.length > 0)

    def show_running(self, running: bool) -> None:
        self._icons[self.buttons["run"]] = "pause" if running else "play"
        self._draw_icons()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_icons()

    def _lay_out(self) -> None:
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 2, 4, 2)
        row.setSpacing(0)
        for name, words, icon, key, run in (
            ("to_start", "To the start", "page-first", "Home", lambda: self._seek(0)),
            ("turn_back", "Back a turn", "chevron-double-left", "PgUp", self._turn_back),
            ("action_back", "Back an action", "chevron-left", "[", lambda: self._seek(self._position - 1)),
            ("run", "Play the record, or stop it", "play", "J", self.toggled.emit),
            ("action_on", "On an action", "chevron-right", "]", lambda: self._seek(self._position + 1)),
            ("turn_on", "On a turn", "chevron-double-right", "PgDown", self._turn_on),
            ("to_end", "To the end", "page-last", "End", lambda: self._seek(self._ends[self._line])),
        ):
            button = self.buttons[name] = QToolButton(autoRaise=True)
            button.setAutoRepeat(name.startswith("action"))
            button.setObjectName(name)
            button.setAccessibleName(words)
            button.setToolTip(tooltip(f"{words}  ({key})"))
            button.setIconSize(QSize(18, 18))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(run)
            self._icons[button], self.commands[key] = icon, run
            row.addWidget(button)
        row.addSpacing(4)
        row.addWidget(self.track, 1)
        for part in (self.place, self.lines):
            row.addSpacing(6)
            row.addWidget(part)
        self._draw_icons()

    def _read(self, steps: Sequence[Step], presenter: Presenter[Any, Any]) -> None:
        """Only what is new since the last time."""
        known = len(self._steps)
        if known > len(steps) or (known and steps[known - 1] is not self._steps[-1]):
            known, self.openings, self._oddities = 0, [], []
        for position, step in enumerate(steps[known:], known):
            for event in step.events:
                if side := presenter.opens(event):
                    self.openings.append(Opening(position, event.turn, side))
            oddities = {
                "Dice entered by hand": step.entered,
                "Changed by a tester": step.edited,
                "New dice from here": step.seed is not None,
                "Shown from its events from here": step.retold
                and not (position and steps[position - 1].retold),
            }
            self._oddities += (Pin(position, "oddity", text) for text, holds in oddities.items() if holds)
        self._steps = list(steps)

    def _list_lines(self, match: History) -> None:
        lines = match.lines
        self.lines.setVisible(len(lines.all) > 1)
        shape = lines.index, [(id(steps), steps[-1].status) for steps in lines.all]
        if shape == self._shape:
            return
        self._shape = shape
        self.lines.clear()
        self._forks = []
        for index, steps in enumerate(lines.all):
            parent, after = lines.fork(index)
            status = steps[-1].status
            end = (
                (status.result.level or "unfinished")
                if status.result
                else f"to {turn_name(status.turn).lower()}"
            )
            origin = (
                f"from line {parent + 1}, {turn_name(steps[after].status.turn).lower()}; " if index else ""
            )
            self.lines.addItem(f"Line {index + 1}: {origin}{end}")
            if index != lines.index:
                self._forks.append(
                    Pin(lines.shared(index, lines.index), "fork", f"Line {index + 1} parts here")
                )
        self.lines.setCurrentIndex(lines.index)
        self.lines.view().setMinimumWidth(self.lines.view().sizeHintForColumn(0) + 30)

    def _seek(self, position: int) -> None:
        if position != self._position and 0 <= position <= self._ends[self._line]:
            self.sought.emit(position, self._line)

    def _switch(self, line: int) -> None:
        if line != self._line:
            self.sought.emit(self._ends[line], line)

    def _next_line(self) -> None:
        self._switch((self._line + 1) % len(self._ends))

    def _turn_back(self) -> None:
        self._seek(
            max((each.position for each in self.openings if each.position < self._position), default=0)
        )

    def _turn_on(self) -> None:
        later = (each.position for each in self.openings if each.position > self._position)
        self._seek(min(later, default=self._ends[self._line]))

    def _draw_icons(self) -> None:
        for button, name in self._icons.items():
            button.setIcon(theme.icon(name))
