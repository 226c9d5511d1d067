"""Choosing one of a scenario's set-ups, and its extra variants."""

from __future__ import annotations

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QVBoxLayout, QWidget

from ..model.scenario import Scenario
from ..model.variants import setups
from .labels import caption, tooltip


class SetupPicker(QWidget):
    changed = Signal()

    def __init__(self, scenario: Scenario, chosen: Collection[str] = ()) -> None:
        super().__init__()
        names = {variant.id: variant.name for variant in scenario.variants}
        self._setups = setups(scenario)
        self._box = QComboBox(self)
        self._box.setObjectName("setup")
        self._box.setAccessibleName("Set-up")
        self._box.setToolTip("The scenario as written, or one of its variants")
        self._box.addItems([", ".join(map(names.__getitem__, each)) or "As written" for each in self._setups])
        fitting = [index for index, each in enumerate(self._setups) if set(each) <= set(chosen)]
        self._box.setCurrentIndex(fitting[-1])
        self._box.currentIndexChanged.connect(self.changed)
        self._box.setVisible(len(self._setups) > 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._box)
        self._extras: dict[str, QCheckBox] = {}
        # For the order of the Tab key.
        self.last: QWidget = self._box
        for variant in scenario.variants:
            if variant.extra:
                self.last = box = self._extras[variant.id] = QCheckBox(caption(variant.name))
                box.setObjectName(f"variant:{variant.id}")
                box.setToolTip(tooltip(variant.help or "An optional extra, which goes with any set-up"))
                box.setChecked(variant.id in chosen)
                box.toggled.connect(self.changed)
                column.addWidget(box)
        if not scenario.variants:
            self.hide()

    @property
    def variants(self) -> tuple[str, ...]:
        extras = (name for name, box in self._extras.items() if box.isChecked())
        return (*self._setups[self._box.currentIndex()], *extras)
