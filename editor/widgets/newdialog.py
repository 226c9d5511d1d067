"""The questions that start a new scenario or board."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QLineEdit, QSpinBox, QTabBar, QVBoxLayout, QWidget

from ..edits.boards.baking import copy_of
from ..edits.boards.plan import Plan
from ..edits.items import new_scenario
from ..maps.assemble import assemble, layout_of
from ..maps.generator import Recipe, generate
from ..maps.standard import standard_board
from ..model.board import Board, Ground, blank_board
from ..model.layout import Layout
from ..model.scenario import Scenario
from ..rulesets import RULESETS
from .boards.arrangedialog import ask_for_arrangement
from .boards.asking import Buttons
from .boards.document import BoardDocument
from .boards.generatedialog import ask_for_board
from .boards.shelf import Offer, board_picture, board_tile, offers
from .docks.tiles import Tile, Tiles
from .document import Document
from .forms.layout import row, table
from .labels import label
from .thumbnails import thumbnail

_PICTURE = QSize(130, 130)
_GAP = 24
_ACROSS = 5
_LONGEST_SIDE = 500
_UNTITLED = "Untitled"
_BLANKS: dict[Ground, str] = {"green": "Blank fields", "wasteland": "Blank wasteland"}
_SEVERAL, _GEOMORPHIC, _GENERATED = "several", "geomorphic", "generated"


def _scenario(layout: Layout, title: str) -> Scenario:
    return new_scenario(title, next(iter(RULESETS)), layout)


def ask_for_boards(parent: QWidget, title: str = _UNTITLED) -> Document | None:
    """A new scenario, starting from a block of four."""
    arranged = ask_for_arrangement(parent, _scenario(Plan().filled(2, 2).layout(), title), "Create")
    if arranged is None:
        return None
    # Afresh, so that placements are named for the boards that were chosen in the end.
    pieces = tuple(replace(each, placement=None) for each in Plan.of(arranged.map).pieces)
    return Document(_scenario(Plan(pieces).layout(), title))


class NewDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New")
        self.kinds = QTabBar()
        self.kinds.setAccessibleName("What to make")
        self.kinds.setExpanding(False)
        self.kinds.addTab("A scenario")
        self.kinds.addTab("A board of my own")
        self.title = QLineEdit(_UNTITLED)
        self.title.setAccessibleName("Title")
        self.title.selectAll()
        self.columns, self.rows = self._size_box("Columns", 20), self._size_box("Rows", 16)
        self._size = row(self.columns, "columns by", self.rows, "rows")
        self._about = label(role="muted", wrap=True)
        self._about.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._offers = {f"board {offer.board.id}": offer for offer in offers()}
        self._tiles: list[Tile] = []
        self.maps = Tiles("Map", _PICTURE, gap=_GAP)
        line = self.fontMetrics().lineSpacing()
        self.maps.setMinimumSize(
            _ACROSS * (_PICTURE.width() + _GAP + 2) + 20, 2 * (_PICTURE.height() + line + 14)
        )
        self.maps.currentRowChanged.connect(self._describe)
        self.maps.itemDoubleClicked.connect(self.accept)
        self.kinds.currentChanged.connect(self._stock)
        layout = QVBoxLayout(self)
        layout.addWidget(self.kinds)
        layout.addSpacing(4)
        layout.addWidget(table(("Title", self.title)))
        layout.addWidget(label("Start from", "heading"))
        for widget in (self.maps, self._size, self._about, Buttons(self, "Create")):
            layout.addWidget(widget)
        self._stock()
        self.title.setFocus()

    def document(self, parent: QWidget) -> Document | None:
        """Some choices ask more. None if the user then cancels."""
        key, title = str(self._tiles[self.maps.currentRow()].key), self.title.text().strip() or _UNTITLED
        if key == _SEVERAL:
            return ask_for_boards(parent, title)
        board = self._board(key, parent)
        if board is None:
            return None
        if not self._makes_board():
            return Document(_scenario(layout_of(board), title))
        board = copy_of(board) if key in self._offers else board
        is_named = title != _UNTITLED or key in (*_BLANKS, _GEOMORPHIC)
        return BoardDocument(board.changed(name=title) if is_named else board)

    def _board(self, key: str, parent: QWidget) -> Board | None:
        if key in _BLANKS:
            return blank_board(self.columns.value(), self.rows.value(), key)
        if key == _GENERATED:
            return ask_for_board(parent, "Create")
        return standard_board("board", _UNTITLED) if key == _GEOMORPHIC else self._offers[key].board

    def _makes_board(self) -> bool:
        return self.kinds.currentIndex() == 1

    def _size_box(self, what: str, value: int) -> QSpinBox:
        box = QSpinBox(minimum=2, maximum=_LONGEST_SIDE)
        box.setValue(value)
        box.setAccessibleName(what)
        return box

    def _stock(self) -> None:
        blanks = [
            Tile(
                ground, _plain(blank_board(7, 6, ground)), name, "Clear ground of any size, ready to draw on."
            )
            for ground, name in _BLANKS.items()
        ]
        boards = [board_tile(key, offer, _PICTURE) for key, offer in self._offers.items()]
        if self._makes_board():
            edge = "Blank but for the standard edge, so that it joins any side of any other geomorphic board."
            self._tiles = [
                Tile(_GEOMORPHIC, _plain(standard_board("board", "")), "Geomorphic board", edge),
                Tile(
                    _GENERATED,
                    _plain(generate(Recipe(1))),
                    "Generated…",
                    "Made from a seed and four sliders.",
                ),
                *blanks,
                *(replace(tile, help=f"A copy to change as you like. {tile.help}") for tile in boards),
            ]
        else:
            about = "Arrange geomorphic boards into a map of any size and shape."
            self._tiles = [*blanks, Tile(_SEVERAL, _four_boards(), "Several boards…", about), *boards]
        self.maps.fill(self._tiles)
        self.maps.setCurrentRow(0)

    def _describe(self, index: int) -> None:
        if index >= 0:
            self._size.setEnabled(self._tiles[index].key in _BLANKS)
            self._about.setText(self._tiles[index].help)


def _plain(board: Board) -> QImage:
    return board_picture(Offer(board, ""), _PICTURE.width(), _PICTURE.height())


@cache
def _four_boards() -> QImage:
    return thumbnail(assemble(Plan().filled(2, 2).layout()), _PICTURE * 2)
