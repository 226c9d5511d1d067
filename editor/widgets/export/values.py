"""A box for each parameter of the set-up that is being exported."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from ...model.errors import InputError
from ...model.scenario import Parameter, Scenario
from ...model.variants import configure
from ..labels import label, tooltip


class Values(QWidget):
    changed = Signal()

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self._scenario = scenario
        self._shown: Sequence[Parameter] = ()
        # By the whole parameter, so that a variant's own value wins over one typed for another set-up.
        self._boxes: dict[Parameter, QSpinBox] = {}
        self._labels: dict[Parameter, QWidget] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(0, 1)

    @property
    def values(self) -> tuple[tuple[str, int], ...]:
        """By id, those that differ from the set-up's."""
        typed = ((each, self._boxes[each].value()) for each in self._shown)
        return tuple((each.id, value) for each, value in typed if value != each.value)

    def show_for(self, variants: Sequence[str]) -> list[QSpinBox]:
        self._shown = ()
        # The preview says why the variants cannot be applied.
        with suppress(InputError):
            self._shown = configure(self._scenario, variants).parameters
        for parameter in self._shown:
            if parameter not in self._boxes:
                self._add(parameter)
        for parameter in self._boxes:
            self._boxes[parameter].setVisible(parameter in self._shown)
            self._labels[parameter].setVisible(parameter in self._shown)
        return [box for parameter, box in self._boxes.items() if parameter in self._shown]

    def _add(self, parameter: Parameter) -> None:
        box = self._boxes[parameter] = QSpinBox()
        box.setAccessibleName(parameter.name)
        box.setToolTip(tooltip(f"For this export only. The scenario has {parameter.value}."))
        box.setRange(min(parameter.lowest, parameter.value), max(parameter.highest, parameter.value))
        box.setValue(parameter.value)
        box.valueChanged.connect(self.changed)
        name = self._labels[parameter] = label(parameter.name, wrap=True)
        self._grid.addWidget(name, len(self._boxes) - 1, 0)
        self._grid.addWidget(box, len(self._boxes) - 1, 1)
