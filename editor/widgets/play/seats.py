"""Who plays each side, asked before a play-test."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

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
from ...model.errors import InputError
from ...model.forces import Side
from ...model.scenario import Parameter, Scenario
from ...model.variants import configure
from .. import theme
from ..labels import label, tooltip
from ..setups import SetupPicker
from .seating import Seating as Seating
from .seating import fresh_seed as fresh_seed


@dataclass(slots=True)
class Choices:
    """What the dialog last held."""

    # By side id; None is a person.
    players: dict[str, str | None] = field(default_factory=dict)
    # Keyed on the whole parameter, so that a value edited in the scenario wins over a remembered one.
    values: dict[Parameter, int] = field(default_factory=dict)
    seed: str = ""
    # By the scenario's title.
    variants: dict[str, tuple[str, ...]] = field(default_factory=dict)


_last = Choices()


class SeatsDialog(QDialog):
    def __init__(self, parent: QWidget | None, scenario: Scenario, ruleset: Ruleset, last: Choices) -> None:
        super().__init__(parent)
        self.setObjectName("seats")
        self.setWindowTitle("Play-test")
        self.setMinimumWidth(380)
        self._base, self._ruleset, self._last = scenario, ruleset, last
        self._scenario = scenario
        self._players: dict[str, QComboBox] = {}
        self._values: dict[Parameter, QSpinBox] = {}
        self._form = QFormLayout()
        self._form.setSpacing(10)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._setup = SetupPicker(scenario, last.variants.get(scenario.title, ()))
        self._setup.changed.connect(self._lay_out_seats)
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
        column.addWidget(self._setup)
        column.addLayout(self._form)
        column.addWidget(self._fault)
        column.addWidget(buttons)
        start.setDefault(True)
        self._lay_out_seats()

    def seating(self) -> Seating:
        return Seating(
            bots={side: box.currentData() for side, box in self._players.items() if box.currentData()},
            seed=int(self._seed.text()) if self._seed.text() else fresh_seed(),
            values={parameter.id: box.value() for parameter, box in self._values.items()},
            variants=self._setup.variants,
        )

    def accept(self) -> None:
        if fault := self._first_error():
            self._fault.setText(f"The scenario cannot be played like this. {fault}")
            self._fault.show()
            self.adjustSize()
            return
        self._last.players.update((side, box.currentData()) for side, box in self._players.items())
        self._last.values.update((parameter, box.value()) for parameter, box in self._values.items())
        self._last.seed = self._seed.text()
        self._last.variants[self._base.title] = self._setup.variants
        super().accept()

    def _first_error(self) -> str:
        """The scenario has been checked as it stands, but not with other values or variants."""
        changed = {each.id: box.value() for each, box in self._values.items() if box.value() != each.value}
        if not (changed or self._setup.variants):
            return ""
        try:
            found = problems(configure(self._base, self._setup.variants, changed).changed(variants=()))
        except InputError as refusal:
            return str(refusal)
        return next((problem.message for problem in found if problem.severity == "error"), "")

    def _lay_out_seats(self) -> None:
        """A variant may have sides and numbers of its own."""
        players = self._last.players | {side: box.currentData() for side, box in self._players.items()}
        with suppress(InputError):
            self._scenario = configure(self._base, self._setup.variants)
        while self._form.rowCount() > 1:
            self._form.removeRow(0)
        self._players, self._values = {}, {}
        for number, side in enumerate(side for side in self._scenario.sides if not side.neutral):
            self._add_side(side, self._ruleset, players.get(side.id, DEFAULT_BOT if number else None))
        for parameter in self._scenario.parameters:
            if not (self._scenario.bid and self._scenario.bid.parameter == parameter.id):
                self._add_parameter(parameter)
        controls = [self._setup.last, *self._players.values(), *self._values.values(), self._seed]
        for before, after in pairwise(each for each in controls if each):
            self.setTabOrder(before, after)
        self._fault.hide()
        self.adjustSize()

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
        # The seed stays at the foot.
        self._form.insertRow(max(self._form.rowCount() - 1, 0), lead, control)


def choose_seats(parent: QWidget, scenario: Scenario, ruleset: Ruleset) -> Seating | None:
    """None if the dialog is cancelled."""
    dialog = SeatsDialog(parent, scenario, ruleset, _last)
    seating = dialog.seating() if dialog.exec() else None
    dialog.deleteLater()
    return seating
