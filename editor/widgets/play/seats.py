"""Who plays each side, asked before a play-test and whenever a side is handed over."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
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
from ...engine.match import DEFAULT_BOT, Match
from ...engine.rematch import rivals
from ...engine.ruleset import Ruleset
from ...model.errors import InputError
from ...model.forces import Side
from ...model.scenario import Parameter, Scenario
from ...model.variants import configure
from .. import theme
from ..labels import label, tooltip
from ..setups import SetupPicker
from .seatbox import BY_FILE, HERE, SeatBox, fault, seated
from .seating import Seating as Seating
from .seating import fresh_seed as fresh_seed

_WIDTH, _MOST_MINUTES = 540, 600


@dataclass(slots=True)
class Choices:
    """What the dialog last held."""

    # By side id, as `SeatBox.player` gives them.
    players: dict[str, str] = field(default_factory=dict)
    # Keyed on the whole parameter, so that a value edited in the scenario wins over a remembered one.
    values: dict[Parameter, int] = field(default_factory=dict)
    seed: str = ""
    # By the scenario's title.
    variants: dict[str, tuple[str, ...]] = field(default_factory=dict)
    minutes: int = 0


_last = Choices()


class _Seats(QDialog):
    """A form with a row for each seat."""

    def __init__(self, parent: QWidget | None, heading: str, advice: str, verb: str) -> None:
        super().__init__(parent)
        self.setObjectName("seats")
        self.setMinimumWidth(_WIDTH)
        self._players: dict[str, SeatBox] = {}
        self._form = QFormLayout()
        self._form.setSpacing(10)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._fault = label("", "error", wrap=True)
        self._fault.setObjectName("fault")
        self._fault.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        start = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        start.setObjectName("start")
        start.setProperty("role", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 16)
        column.setSpacing(12)
        column.addWidget(label(heading, "title", wrap=True))
        column.addWidget(label(advice, "muted", True))
        column.addLayout(self._form)
        column.addStretch()
        column.addWidget(self._fault)
        column.addWidget(buttons)
        start.setDefault(True)

    def accept(self) -> None:
        self._fault.setText(self._first_error())
        self._fault.setVisible(bool(self._fault.text()))
        if self._fault.text():
            self._fit()
        else:
            super().accept()

    def _first_error(self) -> str:
        return fault(self._players)

    def _fit(self) -> None:
        """Qt gives a window too little height for text that wraps."""
        self._column.activate()
        width = max(self.width() if self.isVisible() else 0, _WIDTH)
        self.resize(width, self._column.totalHeightForWidth(width))

    def _add_seat(self, seat: str, side: Side, ruleset: Ruleset, player: str, row: int = -1) -> None:
        box = self._players[seat] = SeatBox(side, ruleset, player)
        box.box.currentIndexChanged.connect(self._fit, Qt.ConnectionType.QueuedConnection)
        lead = QWidget()
        line = QHBoxLayout(lead)
        line.setContentsMargins(0, 3, 0, 0)
        chip, name = label(), label(side.name)
        for part in (chip, name):
            part.setFixedHeight(max(18, box.box.sizeHint().height() - 6))
        chip.setPixmap(theme.colour_chip(side.colour).pixmap(18))
        line.addWidget(chip, 0, Qt.AlignmentFlag.AlignTop)
        line.addWidget(name, 1, Qt.AlignmentFlag.AlignTop)
        self._form.insertRow(row, lead, box)

    def _add_row(self, name: str, control: QWidget, object_name: str, hint: str, row: int = -1) -> None:
        control.setObjectName(object_name)
        control.setAccessibleName(name)
        control.setToolTip(tooltip(hint))
        self._form.insertRow(row, label(name), control)


class SeatsDialog(_Seats):
    def __init__(self, parent: QWidget | None, scenario: Scenario, ruleset: Ruleset, last: Choices) -> None:
        advice = f"Choose {'how it is set up, and ' * bool(scenario.variants)}who plays each side."
        super().__init__(parent, scenario.title, advice, "Start")
        self.setWindowTitle("Play-test")
        self._base, self._ruleset, self._last = scenario, ruleset, last
        self._scenario = scenario
        self._values: dict[Parameter, QSpinBox] = {}
        self._setup = SetupPicker(scenario, last.variants.get(scenario.title, ()))
        self._setup.changed.connect(self._lay_out_seats)
        self._column.insertWidget(2, self._setup)
        self._clock = QSpinBox(
            maximum=_MOST_MINUTES, singleStep=5, suffix=" minutes each", value=last.minutes
        )
        hint = "It runs while a person thinks, after set-up. Whoever runs out of time loses."
        self._add_row("Chess clock", self._clock, "clock", hint)
        self._rematch = QCheckBox("Two games, swapping sides")
        hint = "The greater win takes the match, and a tie-break settles equal results."
        self._add_row("Match", self._rematch, "rematch", hint)
        self._seed = QLineEdit(last.seed, placeholderText="New dice each game")
        self._seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,9}"), self))
        self._add_row("Seed", self._seed, "seed", "The same seed and the same moves give the same dice.")
        # These stay at the foot.
        self._fixed = self._form.rowCount()
        self._lay_out_seats()

    def seating(self) -> Seating:
        bots, absent = seated(self._players)
        return Seating(
            bots=bots,
            seed=int(self._seed.text()) if self._seed.text() else fresh_seed(),
            values={parameter.id: box.value() for parameter, box in self._values.items()},
            variants=self._setup.variants,
            absent=absent,
            clock=self._clock.value() * 60 or None,
            rematch=self._rematch.isChecked(),
        )

    def accept(self) -> None:
        super().accept()
        if self._fault.text():
            return
        self._last.players.update((side, box.player) for side, box in self._players.items())
        self._last.values.update((parameter, box.value()) for parameter, box in self._values.items())
        self._last.seed, self._last.minutes = self._seed.text(), self._clock.value()
        self._last.variants[self._base.title] = self._setup.variants

    def _first_error(self) -> str:
        """The scenario has been checked as it stands, but not with other values or variants."""
        changed = {each.id: box.value() for each, box in self._values.items() if box.value() != each.value}
        if fault(self._players) or not (changed or self._setup.variants):
            return fault(self._players)
        try:
            found = problems(configure(self._base, self._setup.variants, changed).changed(variants=()))
            error = next((problem.message for problem in found if problem.severity == "error"), "")
        except InputError as refusal:
            error = str(refusal)
        return error and f"The scenario cannot be played like this. {error}"

    def _lay_out_seats(self) -> None:
        """A variant may have sides and numbers of its own."""
        players = self._last.players | {side: box.player for side, box in self._players.items()}
        with suppress(InputError):
            self._scenario = configure(self._base, self._setup.variants)
        scenario = self._scenario
        while self._form.rowCount() > self._fixed:
            self._form.removeRow(0)
        self._players, self._values = {}, {}
        for row, side in enumerate(side for side in scenario.sides if not side.neutral):
            self._add_seat(
                side.id, side, self._ruleset, players.get(side.id, DEFAULT_BOT if row else HERE), row
            )
        for parameter in scenario.parameters:
            if not (scenario.bid and scenario.bid.parameter == parameter.id):
                self._add_parameter(parameter)
        self._clock.setSpecialValueText(
            "The scenario's" if any(side.clock for side in scenario.sides) else "None"
        )
        self._rematch.setEnabled(bool(rivals(scenario)))
        self._rematch.setChecked(
            bool(rivals(scenario) and (scenario.victory.rematch or self._rematch.isChecked()))
        )
        seats = (part for box in self._players.values() for part in (box.box, box.settings))
        controls = [self._setup.last, *seats, *self._values.values(), self._clock, self._rematch, self._seed]
        for before, after in pairwise(each for each in controls if each):
            self.setTabOrder(before, after)
        if not self.isVisible():
            next(each for each in controls if each).setFocus()
        self._fault.hide()
        self._fit()

    def _add_parameter(self, parameter: Parameter) -> None:
        box = self._values[parameter] = QSpinBox()
        box.setRange(parameter.lowest, parameter.highest)
        box.setValue(self._last.values.get(parameter, parameter.value))
        hint = f"For this game only. The scenario has {parameter.value}."
        row = self._form.rowCount() - self._fixed
        self._add_row(parameter.name, box, f"parameter:{parameter.id}", hint, row)


def choose_seats(parent: QWidget, scenario: Scenario, ruleset: Ruleset) -> Seating | None:
    """None if the dialog is cancelled."""
    dialog = SeatsDialog(parent, scenario, ruleset, _last)
    seating = dialog.seating() if dialog.exec() else None
    dialog.deleteLater()
    return seating


class _HandOver(_Seats):
    def __init__(
        self, parent: QWidget, match: Match, bots: Mapping[str, str], absent: Collection[str]
    ) -> None:
        super().__init__(parent, "Players", "Choose who plays each side from here on.", "Play on")
        self.setWindowTitle("Players")
        for side in match.scenario.sides:
            if not side.neutral:
                seat = match.seat(side.id)
                self._add_seat(seat, side, match.ruleset, bots.get(seat, BY_FILE if seat in absent else HERE))
        next(iter(self._players.values())).box.setFocus()
        self._fit()

    def chosen(self) -> tuple[dict[str, str], tuple[str, ...]]:
        return seated(self._players)


def hand_over(
    parent: QWidget, match: Match, bots: Mapping[str, str], absent: Collection[str] = ()
) -> tuple[dict[str, str], tuple[str, ...]] | None:
    """The bots and the people by file, by seat; None if the dialog is cancelled."""
    dialog = _HandOver(parent, match, bots, absent)
    chosen = dialog.chosen() if dialog.exec() else None
    dialog.deleteLater()
    return chosen
