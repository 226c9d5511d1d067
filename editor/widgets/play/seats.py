"""Who plays each side, asked before a play-test."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from ...checks.validate import problems
from ...engine.match import DEFAULT_BOT
from ...engine.ruleset import Ruleset
from ...model.forces import Side
from ...model.scenario import Parameter, Scenario
from ...model.variants import configure
from .. import theme
from ..labels import label, tooltip


@dataclass(frozen=True, slots=True)
class Seating:
    # A bot's name by side id. People play the other sides.
    bots: Mapping[str, str]
    seed: int
    # By parameter id.
    values: Mapping[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Choices:
    """What the dialog last held."""

    # By side id; None is a person.
    players: dict[str, str | None] = field(default_factory=dict)
    # Keyed on the whole parameter, so that a value edited in the scenario wins over a remembered one.
    values: dict[Parameter, int] = field(default_factory=dict)
    seed: str = ""


_last = Choices()


def fresh_seed() -> int:
    return random.randrange(1, 1_000_000)


class SeatsDialog(QDialog):
    def __init__(self, parent: QWidget | None, scenario: Scenario, ruleset: Ruleset, last: Choices) -> None:
        super().__init__(parent)
        self.setObjectName("seats")
        self.setWindowTitle("Play-test")
        self.setMinimumWidth(380)
        self._scenario, self._last = scenario, last
        self._players: dict[str, QComboBox] = {}
        self._values: dict[Parameter, QSpinBox] = {}
        self._form = QFormLayout()
        self._form.setSpacing(10)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for number, side in enumerate(scenario.sides):
            self._add_side(side, ruleset, last.players.get(side.id, DEFAULT_BOT if number else None))
        for parameter in scenario.parameters:
            self._add_parameter(parameter)
        self._seed = QLineEdit(last.seed, placeholderText="New dice each game")
        self._seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,9}"), self))
        self._add_row("Seed", self._seed, "seed", "The same seed and the same moves give the same dice.")

        self._fault = label("", "error", wrap=True)
        self._fault.setObjectName("fault")
        self._fault.hide()

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        start = buttons.addButton("Start", QDialogButtonBox.ButtonRole.AcceptRole)
        start.setObjectName("start")
        start.setProperty("role", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 16)
        column.setSpacing(12)
        column.addWidget(label(scenario.title, "title", wrap=True))
        column.addWidget(
            label("Choose who plays each side. People take turns at this screen.", "muted", True)
        )
        column.addLayout(self._form)
        column.addWidget(self._fault)
        column.addWidget(buttons)
        start.setDefault(True)

    def seating(self) -> Seating:
        return Seating(
            bots={side: box.currentData() for side, box in self._players.items() if box.currentData()},
            seed=int(self._seed.text()) if self._seed.text() else fresh_seed(),
            values={parameter.id: box.value() for parameter, box in self._values.items()},
        )

    def accept(self) -> None:
        if fault := self._first_error():
            self._fault.setText(f"The scenario cannot be played with these numbers. {fault}")
            self._fault.show()
            self.adjustSize()
            return
        self._last.players.update((side, box.currentData()) for side, box in self._players.items())
        self._last.values.update((parameter, box.value()) for parameter, box in self._values.items())
        self._last.seed = self._seed.text()
        super().accept()

    def _first_error(self) -> str:
        """The scenario has been checked with its own values, but not with others."""
        changed = {each.id: box.value() for each, box in self._values.items() if box.value() != each.value}
        found = problems(configure(self._scenario, values=changed)) if changed else []
        return next((problem.message for problem in found if problem.severity == "error"), "")

    def _add_side(self, side: Side, ruleset: Ruleset, player: str | None) -> None:
        box = self._players[side.id] = QComboBox()
        box.addItem(theme.icon("account"), "A person", None)
        for name in sorted(ruleset.bots, key=lambda name: name != DEFAULT_BOT):
            box.addItem(theme.icon("robot"), f"The {name} bot", name)
        box.setCurrentIndex(max(box.findData(player), 0) if player else 0)
        self._add_row(side.name, box, f"seat:{side.id}", f"Who plays {side.name}.", side.colour)

    def _add_parameter(self, parameter: Parameter) -> None:
        box = self._values[parameter] = QSpinBox()
        box.setRange(parameter.lowest, parameter.highest)
        box.setValue(self._last.values.get(parameter, parameter.value))
        hint = f"For this game only. The scenario has {parameter.value}."
        self._add_row(parameter.name, box, f"parameter:{parameter.id}", hint)

    def _add_row(self, name: str, control: QWidget, object_name: str, hint: str, colour: str = "") -> None:
        control.setObjectName(object_name)
        control.setAccessibleName(name)
        control.setToolTip(tooltip(hint))
        lead = QWidget()
        row = QHBoxLayout(lead)
        row.setContentsMargins(0, 2, 0, 0)
        if colour:
            chip = label()
            chip.setPixmap(theme.colour_chip(colour).pixmap(18))
            row.addWidget(chip)
        row.addWidget(label(name), 1)
        self._form.addRow(lead, control)


def choose_seats(parent: QWidget, scenario: Scenario, ruleset: Ruleset) -> Seating | None:
    """None if the dialog is cancelled."""
    dialog = SeatsDialog(parent, scenario, ruleset, _last)
    seating = dialog.seating() if dialog.exec() else None
    dialog.deleteLater()
    return seating
