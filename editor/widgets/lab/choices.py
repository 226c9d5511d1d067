"""What to measure: the set-up, a bot for each side, the number of games and the seed."""

from __future__ import annotations

from contextlib import suppress

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from ...engine.match import DEFAULT_BOT
from ...engine.ruleset import Ruleset
from ...model.errors import InputError
from ...model.forces import Side
from ...model.scenario import Scenario
from .. import theme
from ..document import Document
from ..labels import ElidedLabel, label, tooltip
from ..play.seatbox import BY_FILE, HERE, SeatBox
from ..setups import SetupPicker
from .running import Basis

MOST_GAMES = 1_000_000
# Legible in both themes.
_ICON_INK = "#8a8d93"


def spin(name: str, hint: str, lowest: int, highest: int, value: int, step: int = 1) -> QSpinBox:
    box = QSpinBox(minimum=lowest, maximum=highest, singleStep=step)
    box.setValue(value)
    box.setAccessibleName(name)
    box.setToolTip(tooltip(hint))
    return box


def narrow(box: QComboBox, letters: int = 10) -> None:
    """A long name in its list must not widen the window."""
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(letters)


class BotBox(SeatBox):
    changed = Signal()

    def __init__(self, side: Side, ruleset: Ruleset, player: str) -> None:
        super().__init__(side, ruleset, player)
        for person in (HERE, BY_FILE):
            self.box.removeItem(self.box.findData(person))
        for index in range(self.box.count()):
            self.box.setItemIcon(index, theme.icon("robot", _ICON_INK))
        narrow(self.box)
        self.about.hide()
        self.settings.setText("")
        self.settings.setIcon(theme.icon("tune", _ICON_INK))
        self.settings.setIconSize(QSize(16, 16))
        self.settings.setAccessibleName(f"Settings of the bot for {side.name}")
        self.settings.setToolTip(tooltip("Change this bot's settings"))

    def _present(self) -> None:
        super()._present()
        self.box.setToolTip(tooltip(self.about.text()))
        self.changed.emit()


class Choices(QWidget):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.seats: dict[str, BotBox] = {}
        self._sides: list[Side] = []
        self._variants, self._editing = document.base.variants, document.editing
        self._heading = label("Set-up", "heading")
        self._picker = self._pick(document.editing)
        self._seats = QWidget()
        self.games = spin(
            "Games", "Four times the games give half the uncertainty.", 1, MOST_GAMES, 1000, 100
        )
        self.games.setGroupSeparatorShown(True)
        self.seed = spin("Seed", "The same seed plays the same games, on any computer.", 0, 999_999, 1)
        numbers = QGridLayout()
        numbers.setVerticalSpacing(4)
        for place, box in enumerate((self.games, self.seed)):
            numbers.addWidget(label(box.accessibleName(), "heading"), 0, place)
            numbers.addWidget(box, 1, place)
            box.valueChanged.connect(self.changed)
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for part in (self._heading, self._picker, self._seats):
            column.addWidget(part)
        column.addSpacing(8)
        column.addLayout(numbers)
        self.follow()

    @property
    def basis(self) -> Basis:
        return Basis(self._document.base, self._picker.variants)

    @property
    def scenario(self) -> Scenario:
        """The base if the set-up's variants cannot be applied; playing it then says why."""
        with suppress(InputError):
            return self.basis.scenario()
        return self._document.base

    @property
    def bots(self) -> dict[str, str]:
        return {side: box.player for side, box in self.seats.items()}

    @property
    def controls(self) -> list[QWidget]:
        """In the order of the Tab key."""
        picks = (each for each in self._picker.children() if isinstance(each, QWidget))
        seats = (part for box in self.seats.values() for part in (box.box, box.settings))
        return [*picks, *seats, self.games, self.seed]

    def follow(self) -> None:
        """Catches up with the document. A set-up that the designer has turned to is chosen here too."""
        document = self._document
        if (document.base.variants, document.editing) != (self._variants, self._editing):
            chosen = self._picker.variants if document.editing == self._editing else document.editing
            self._variants, self._editing = document.base.variants, document.editing
            old, self._picker = self._picker, self._pick(chosen)
            self._replace(old, self._picker)
        self._heading.setVisible(bool(self._variants))
        self._picker.setVisible(bool(self._variants))
        self._seat()

    def _pick(self, chosen: tuple[str, ...]) -> SetupPicker:
        picker = SetupPicker(self._document.base, chosen)
        for box in picker.findChildren(QComboBox):
            narrow(box)
            box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
            box.setToolTip(tooltip("Which of the scenario's set-ups to measure"))
        picker.changed.connect(self._seat)
        return picker

    def _replace(self, old: QWidget, new: QWidget) -> None:
        self._column.replaceWidget(old, new)
        old.setParent(None)
        old.deleteLater()

    def _seat(self) -> None:
        sides = [side for side in self.scenario.sides if not side.neutral]
        if sides != self._sides:
            self._sides, bots = sides, self.bots
            old, self._seats = self._seats, QWidget()
            self.seats = {
                side.id: BotBox(side, self._document.rules, bots.get(side.id, DEFAULT_BOT)) for side in sides
            }
            column = QVBoxLayout(self._seats)
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(4)
            for side in sides:
                column.addSpacing(6)
                column.addLayout(_named(side))
                column.addWidget(self.seats[side.id])
                self.seats[side.id].changed.connect(self.changed)
            self._replace(old, self._seats)
        self.changed.emit()


def _named(side: Side) -> QHBoxLayout:
    chip, name = label(), ElidedLabel(side.name)
    chip.setPixmap(theme.colour_chip(side.colour).pixmap(16))
    name.setProperty("role", "heading")
    line = QHBoxLayout()
    line.addWidget(chip)
    line.addWidget(name, 1)
    return line
