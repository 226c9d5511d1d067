"""The user's boards in place of the stand-ins, whenever a library scenario is opened."""

from __future__ import annotations

from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLabel, QVBoxLayout, QWidget

from ...edits.boards.arranging import same_size, substitute
from ...edits.variants import viewed
from ...maps.assemble import board_of
from ...model import personal
from ...model.base import find
from ...model.board import Board
from ...model.errors import InputError
from ...model.scenario import Scenario
from ...rulesets import game_for, ruleset
from ..forms.layout import note
from ..labels import label
from ..settings import Settings
from .asking import Buttons
from .shelf import STAND_IN, Offer, board_picture, offers

_PICTURE = QSize(72, 72)


def _key(board_id: str) -> str:
    return f"stand-ins/{board_id}"


def with_own_boards(scenario: Scenario, settings: Settings) -> Scenario:
    """Raises InputError if a chosen board has gone, or no longer fits."""
    own, chosen = personal.boards(), {}
    layouts = [scenario.map, *(viewed(scenario, [variant.id]).map for variant in scenario.variants)]
    homes = {each.board: layout for layout in layouts for each in layout.placements}
    for board_id, layout in homes.items():
        if wanted := settings.text(_key(board_id)):
            board = find(own, wanted)
            if board is None:
                raise InputError(f"Your board {wanted!r} is no longer in your library folder.")
            if not same_size(board, board_of(layout, board_id)):
                raise InputError(
                    f"Your board “{board.name}” is no longer the size of the one that it replaces."
                )
            if not (rules := ruleset(scenario.ruleset)).suits(board):
                raise InputError(f"Your board “{board.name}” has terrain that {rules.name} does not know.")
            chosen[board_id] = board
    replaced, losses = substitute(scenario, chosen)
    if losses:
        raise InputError(f"Your board lacks hexes that the scenario needs: {'; '.join(losses[:3])}.")
    return replaced


class StandInsDialog(QDialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent)
        self.setWindowTitle("Use my boards in place of the stand-ins")
        self.setMinimumWidth(580)
        self._settings = settings
        self._own = personal.boards()
        self.choices: dict[str, QComboBox] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setColumnStretch(2, 1)
        for number, board in enumerate(offer.board for offer in offers() if offer.whose == STAND_IN):
            for place, widget in enumerate(self._row(board)):
                grid.addWidget(widget, number, place)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(
            note(
                "If you have traced a printed board, library scenarios can open on it, with their zones and "
                "units in the same hexes. The lists show the boards of the right size in your library folder."
            )
        )
        layout.addLayout(grid)
        layout.addWidget(Buttons(self, "Save"))

    def accept(self) -> None:
        for board_id, box in self.choices.items():
            self._settings.set(_key(board_id), box.currentData())
        super().accept()

    def _row(self, board: Board) -> tuple[QWidget, ...]:
        rules = ruleset(game_for(board))
        fitting = [each for each in self._own if same_size(each, board) and rules.suits(each)]
        box = self.choices[board.id] = QComboBox()
        box.setAccessibleName(f"In place of {board.name}")
        box.setToolTip("Library scenarios open on this board. Only yours of the same size are offered")
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItem("Keep the stand-in" if fitting else "You have no board of this size", "")
        for each in fitting:
            box.addItem(each.name, each.id)
        box.setEnabled(bool(fitting))
        box.setCurrentIndex(max(0, box.findData(self._settings.text(_key(board.id)))))
        picture = QLabel()

        def show() -> None:
            shown = Offer(find(fitting, box.currentData()) or board, "")
            pixmap = QPixmap.fromImage(board_picture(shown, _PICTURE.width(), _PICTURE.height()))
            pixmap.setDevicePixelRatio(2)
            picture.setPixmap(pixmap)

        box.currentIndexChanged.connect(show)
        show()
        return picture, label(board.name, "heading"), box
