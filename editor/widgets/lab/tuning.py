"""The tab that sweeps one number of the scenario, and offers the value or the thresholds that even it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from ...balance.dials import Dial, dials
from ...model.scenario import Scenario
from ..labels import label, tooltip
from .chartview import Figures
from .choices import MOST_GAMES, narrow, spin
from .parts import TALL, Strip, button
from .running import Basis

_LEVELS = "Victory levels"


@dataclass(frozen=True, slots=True)
class Offer:
    """An edit that the results suggest."""

    basis: Basis
    text: str
    # In the history.
    label: str
    # None if the scenario is so already.
    edit: Callable[[Scenario], Scenario] | None
    # The value on the curve, if it is one.
    value: int | None = None


class Tuning(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._dials: list[Dial] | None = None
        self.box = QComboBox()
        self.box.setAccessibleName("What to change")
        self.box.setToolTip(tooltip("A parameter or a budget; or the points that each victory level needs"))
        narrow(self.box, 14)
        self.box.currentIndexChanged.connect(self._choose)
        self.lowest = spin("From", "The lowest value to try", 0, 0, 0)
        self.highest = spin("To", "The highest value to try", 0, 0, 0)
        self.step = spin("Step", "The gap between the values of a sweep", 1, 10_000, 1)
        self.games = spin("Games each", "Games to play at each value", 1, MOST_GAMES, 200, 50)
        self.sweep = button("Sweep", "Play every value in the range, and plot the curve")
        self.balance = button("Balance it", "Search for what makes the scenario even", primary=True)
        self.offer = Strip()
        self.watch = self.offer.add("Watch a game", "Open a typical game that was played at this value")
        self.apply = self.offer.add("Apply", "Change the scenario, as one step that Undo takes back", True)
        self.undo = self.offer.add("Undo", "Take the change back")
        self.figures = Figures("The sweep's figures")
        row = QHBoxLayout()
        row.setContentsMargins(10, 8, 10, 2)
        row.setSpacing(8)
        for box in (self.box, self.lowest, self.highest, self.step, self.games):
            box.setMinimumSize(72, TALL)
            field = QVBoxLayout()
            field.setSpacing(2)
            field.addWidget(label(box.accessibleName(), "muted"))
            field.addWidget(box)
            row.addLayout(field, box is self.box)
        for each in (self.sweep, self.balance):
            row.addWidget(each, 0, Qt.AlignmentFlag.AlignBottom)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(row)
        column.addWidget(self.offer)
        column.addWidget(self.figures, 1)

    @property
    def dial(self) -> Dial | None:
        """None for the victory levels."""
        index = self.box.currentIndex()
        return self._dials[index] if self._dials and 0 <= index < len(self._dials) else None

    @property
    def span(self) -> tuple[int, int]:
        ends = self.lowest.value(), self.highest.value()
        return min(ends), max(ends)

    @property
    def values(self) -> range:
        low, high = self.span
        return range(low, high + 1, self.step.value())

    def follow(self, scenario: Scenario) -> None:
        """A range that the designer typed is kept while its number is still there."""
        found = dials(scenario)
        if found == self._dials:
            return
        before, text, typed = self.dial, self.box.currentText(), (*self.span, self.step.value())
        self._dials = found
        self.box.clear()
        self.box.addItems([*(f"{dial.name} (now {dial.value:,})" for dial in found), _LEVELS])
        kept = [index for index, dial in enumerate(found) if before and dial.id == before.id]
        self.box.setCurrentIndex(kept[0] if kept else len(found) if text == _LEVELS else 0)
        self._choose()
        for box, value in zip((self.lowest, self.highest, self.step), typed if kept else (), strict=False):
            box.setValue(value)

    def _choose(self) -> None:
        dial = self.dial
        for box in (self.lowest, self.highest, self.step, self.games):
            box.setEnabled(dial is not None)
        if dial:
            around = dial.around()
            low, high = around[0], around[-1]
            for box, value in ((self.lowest, low), (self.highest, high)):
                box.setRange(dial.lowest, dial.highest)
                box.setValue(value)
            self.step.setValue(around.step)
