"""The questions that start a new scenario."""

from __future__ import annotations

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from ..edits.items import new_scenario
from ..maps.assemble import assemble, layout_of
from ..model import library
from ..model.board import Board, blank_board
from ..model.scenario import Scenario
from ..rulesets import RULESETS
from .docks.tiles import Tile, Tiles
from .forms.layout import row, table
from .labels import label
from .thumbnails import thumbnail

_PICTURE = QSize(130, 130)
_LONGEST_SIDE = 500
_BLANKS = {"green": "Blank fields", "wasteland": "Blank wasteland"}


def scenario_on(board: Board, title: str = "Untitled") -> Scenario:
    return new_scenario(title, next(iter(RULESETS)), layout_of(board))


class NewDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New scenario")
        self.title = QLineEdit("Untitled")
        self.title.setAccessibleName("Title")
        self.title.selectAll()
        self.columns, self.rows = self._size_box("Columns", 20), self._size_box("Rows", 16)
        self._size = row(self.columns, "columns by", self.rows, "rows")
        self._about = label(role="muted", wrap=True)
        self._boards = [blank_board(7, 6, "green"), blank_board(7, 6, "wasteland")]
        self._boards += map(library.board, library.ids("boards"))
        self.maps = Tiles("Map", _PICTURE)
        self.maps.fill([self._tile(index) for index in range(len(self._boards))])
        self.maps.setMinimumSize(
            4 * (_PICTURE.width() + 14) + 20, (_PICTURE.height() + 34) * -(-len(self._boards) // 4)
        )
        self.maps.currentRowChanged.connect(self._describe)
        self.maps.setCurrentRow(0)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.button(QDialogButtonBox.StandardButton.Ok).setText("Create")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(table(("Title", self.title)))
        layout.addWidget(label("Map", "heading"))
        for widget in (self.maps, self._size, self._about, buttons):
            layout.addWidget(widget)
        self.title.setFocus()

    def scenario(self) -> Scenario:
        board = self._boards[self.maps.currentRow()]
        if self._is_blank(self.maps.currentRow()):
            board = blank_board(self.columns.value(), self.rows.value(), board.ground)
        return scenario_on(board, self.title.text().strip() or "Untitled")

    def _size_box(self, what: str, value: int) -> QSpinBox:
        box = QSpinBox(minimum=2, maximum=_LONGEST_SIDE)
        box.setValue(value)
        box.setAccessibleName(what)
        return box

    def _is_blank(self, index: int) -> bool:
        return index < len(_BLANKS)

    def _tile(self, index: int) -> Tile:
        board = self._boards[index]
        name = _BLANKS[board.ground] if self._is_blank(index) else board.name
        return Tile(index, thumbnail(assemble(layout_of(board)), _PICTURE * 2), name, board.description)

    def _describe(self, index: int) -> None:
        self._size.setEnabled(self._is_blank(index))
        self._about.setText(self._boards[index].description or "Clear ground, ready to draw on.")
