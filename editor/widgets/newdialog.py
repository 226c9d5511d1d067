"""The questions that start a new scenario or board."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, lru_cache

from PySide6.QtCore import QSignalBlocker, QSize, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QSpinBox, QTabBar, QVBoxLayout, QWidget

from ..edits.boards.baking import copy_of
from ..edits.boards.plan import Plan, grid_plan
from ..edits.items import new_scenario
from ..engine.survey import Survey
from ..maps.assemble import assemble, layout_of
from ..maps.generator import Recipe, generate
from ..maps.standard import standard_board
from ..model.board import Board, Ground, blank_board
from ..model.errors import InputError
from ..model.layout import Layout
from ..model.scenario import Scenario
from ..model.tabletop import LARGEST_TABLE, SMALLEST_TABLE, Outline, Tabletop
from ..rulesets import RULESETS, as_usual, game_for
from .boards.arrangedialog import ask_for_arrangement
from .boards.asking import Buttons, plain_button
from .boards.document import BoardDocument
from .boards.generatedialog import ask_for_board
from .boards.shelf import Offer, board_picture, board_tile, offers
from .bookshelf import LAST_GAME
from .docks.tiles import Tile, Tiles
from .document import Document
from .forms.controls import DropDown
from .forms.layout import column, row
from .labels import label, warn
from .settings import Settings
from .thumbnails import scenario_thumbnail, thumbnail
from .wizard import EMPTY, Preview, TemplateTiles

_PICTURE = QSize(130, 130)
_GAP = 24
_ACROSS = 5
_LONGEST_SIDE = 500
# A larger blank map would keep the dialog waiting for its preview.
_MOST_PREVIEWED = 5000
_TYPING_PAUSE_MS = 200
_UNTITLED = "Untitled"
_BLANKS: dict[Ground, str] = {"green": "Blank fields", "wasteland": "Blank wasteland"}
_TABLES: dict[Outline, str] = {"rectangle": "Rectangular table", "round": "Round table"}
_SEVERAL, _GEOMORPHIC, _GENERATED = "several", "geomorphic", "generated"


def _scenario(layout: Layout, title: str, ruleset: str = "") -> Scenario:
    boards = (each.board for each in assemble(layout).frame.stacked)
    return as_usual(new_scenario(title, ruleset or game_for(*boards), layout))


def ask_for_boards(parent: QWidget) -> Document | None:
    """An empty scenario, starting from a block of four."""
    layout = _ask_for_layout(parent, _block_of_four(), "Create")
    return Document(_scenario(layout, _UNTITLED)) if layout else None


def _ask_for_layout(parent: QWidget, start: Layout, verb: str, ruleset: str = "") -> Layout | None:
    arranged = ask_for_arrangement(parent, _scenario(start, _UNTITLED, ruleset), verb)
    if arranged is None:
        return None
    # Afresh, so that placements are named for the boards that were chosen in the end.
    pieces = tuple(replace(each, placement=None) for each in Plan.of(arranged.map).pieces)
    return Plan(pieces).layout()


class NewDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New")
        self.kinds = QTabBar()
        self.kinds.setAccessibleName("What to make")
        self.kinds.setExpanding(False)
        self.kinds.addTab("A scenario")
        self.kinds.addTab("A board of my own")
        self.kinds.setTabToolTip(0, "A map with sides, forces and victory conditions, to be played")
        self.kinds.setTabToolTip(1, "Only a map, kept in your library for any scenario to use")
        self.title = QLineEdit(_UNTITLED)
        self.title.setAccessibleName("Title")
        self.title.setToolTip("Heads the scenario card. You can change it later")
        self.title.selectAll()
        self.columns, self.rows = self._size_box("Columns", 20), self._size_box("Rows", 16)
        self.width_box, self.depth_box = (
            self._size_box(what, inches, SMALLEST_TABLE, LARGEST_TABLE)
            for what, inches in (("Width in inches", 36), ("Depth in inches", 48))
        )
        self._rules = RULESETS.get(Settings().text(LAST_GAME)) or next(iter(RULESETS.values()))
        self.game = DropDown([(each.id, each.name) for each in RULESETS.values()], self._rules.id)
        self.game.setAccessibleName("Game")
        self.game.setToolTip("The rules that it is for")
        self.templates = TemplateTiles(self._rules)
        self._kind_of_game = column(label("Kind of game", "heading"), self.templates)
        self.preview = Preview(
            max(len(each.sides) for rules in RULESETS.values() for each in (EMPTY, *rules.templates))
        )
        # The map that has been arranged here, by their tile's key.
        self._made: dict[str, Layout] = {}
        self.adjust = plain_button("Arrange the boards…", "Settle the map now, to see it in the preview")
        self.adjust.clicked.connect(self._make_map)
        self._buttons = Buttons(self, "Create")
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._size = row(self.columns, "columns by", self.rows, "rows")
        self._table_size = row(self.width_box, "inches wide by", self.depth_box, "deep")
        self._surface = label("Map", "heading")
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
        self.kinds.currentChanged.connect(self._change_game)
        self.game.currentIndexChanged.connect(self._change_game)
        for signal in (self.templates.currentRowChanged, self.preview.sides_changed, self._pause.timeout):
            signal.connect(self._show_preview)
        for box in (self.columns, self.rows, self.width_box, self.depth_box):
            box.valueChanged.connect(lambda: self._pause.start())
        self.width_box.valueChanged.connect(self._keep_round)
        self._lay_out()
        self._stock()
        self.title.setFocus()

    @property
    def is_templated(self) -> bool:
        return not self._makes_board() and self.templates.template is not EMPTY

    def accept(self) -> None:
        if self._pause.isActive():
            self._show_preview()
        if self._buttons.go.isEnabled():
            super().accept()

    def document(self, parent: QWidget) -> Document | None:
        """Some choices ask more. None if the user then cancels."""
        key, title = self._key(), self._title()
        if not self._makes_board():
            layout = self._made.get(key) or self._ask_for_map(parent, "Create")
            try:
                return Document(self._scenario_on(layout)) if layout else None
            except InputError as error:
                warn(parent, "Cannot use that template", str(error))
                return None
        board = self._board(key, parent, "Create")
        if board is None:
            return None
        board = copy_of(board) if key in self._offers else board
        is_named = title != _UNTITLED or key in (*_BLANKS, _GEOMORPHIC)
        return BoardDocument(board.changed(name=title) if is_named else board, ruleset=self._rules.id)

    def _lay_out(self) -> None:
        questions = QVBoxLayout()
        questions.addWidget(row("Title", self.title, "Game", self.game))
        questions.addWidget(self._kind_of_game)
        questions.addWidget(self._surface)
        questions.addWidget(self.maps, 1)
        questions.addWidget(row(self._size, self._table_size, self.adjust))
        questions.addWidget(self._about)
        panels = QHBoxLayout()
        panels.setSpacing(14)
        panels.addLayout(questions, 1)
        panels.addWidget(self.preview)
        layout = QVBoxLayout(self)
        layout.addWidget(self.kinds)
        layout.addSpacing(4)
        layout.addLayout(panels)
        layout.addWidget(self._buttons)

    def _key(self) -> str:
        return str(self._tiles[self.maps.currentRow()].key)

    def _title(self) -> str:
        return self.title.text().strip() or _UNTITLED

    def _scenario_on(self, layout: Layout | Tabletop) -> Scenario:
        template = self.templates.template
        return template.scenario(self._title(), self._rules.id, layout, self.preview.sides(template))

    def _ask_for_map(self, parent: QWidget, verb: str) -> Layout | Tabletop | None:
        """Most tiles are their own answer."""
        if (key := self._key()) in _TABLES:
            width = self.width_box.value()
            return Tabletop(shape=key, width=width, depth=width if key == "round" else self.depth_box.value())
        if key == _SEVERAL:
            return _ask_for_layout(parent, self._made.get(_SEVERAL) or self._several(), verb, self._rules.id)
        board = self._board(self._key(), parent, verb)
        return layout_of(board) if board else None

    def _make_map(self) -> None:
        if isinstance(layout := self._ask_for_map(self, "Use this map"), Layout):
            self._made[self._key()] = layout
            self._show_preview()

    def _show_preview(self) -> None:
        self._pause.stop()
        self._buttons.go.setEnabled(True)
        key, tile, template = self._key(), self._tiles[self.maps.currentRow()], self.templates.template
        self.preview.show_template(template)
        is_vast = key in _BLANKS and self.columns.value() * self.rows.value() > _MOST_PREVIEWED
        if (not self.is_templated and key not in _TABLES) or is_vast:
            made = self._made.get(key)
            if key in _BLANKS and not is_vast:
                made = layout_of(blank_board(self.columns.value(), self.rows.value(), key))
            self.preview.show_words(_large_picture(made) if made else tile.picture, template.help)
            return
        layout = self._made.get(key) or (self._several() if key == _SEVERAL else self._ask_for_map(self, ""))
        assert layout is not None
        try:
            self.preview.show_scenario(Survey(self._scenario_on(layout), self._rules), template.help)
        except InputError as error:
            self.preview.show_words(tile.picture, str(error), "error")
            self._buttons.go.setEnabled(False)

    def _board(self, key: str, parent: QWidget, verb: str) -> Board | None:
        if key in _BLANKS:
            return blank_board(self.columns.value(), self.rows.value(), key)
        if key == _GENERATED:
            return ask_for_board(parent, verb)
        return standard_board("board", _UNTITLED) if key == _GEOMORPHIC else self._offers[key].board

    def _makes_board(self) -> bool:
        return self.kinds.currentIndex() == 1

    def _size_box(self, what: str, value: int, least: int = 2, most: int = _LONGEST_SIDE) -> QSpinBox:
        box = QSpinBox(minimum=least, maximum=most)
        box.setValue(value)
        box.setAccessibleName(what)
        box.setToolTip(f"From {least} to {most}. You can resize it later")
        return box

    def _suitable(self) -> dict[str, Offer]:
        return {key: offer for key, offer in self._offers.items() if self._rules.suits(offer.board)}

    def _several(self) -> Layout:
        """A block of four, of the game's own boards."""
        boards = [offer.board for offer in self._suitable().values() if offer.board.geomorphic]
        usual = _block_of_four()
        if all(self._rules.suits(each.board) for each in assemble(usual).frame.stacked):
            return usual
        return grid_plan([[boards[0], boards[-1]], [boards[-1], boards[0]]]).layout()

    def _change_game(self) -> None:
        if self._makes_board() and RULESETS[self.game.value].on_table:
            self.game.setCurrentIndex(0)
        if self._rules.id != self.game.value:
            self._rules, self._made = RULESETS[self.game.value], {}
            with QSignalBlocker(self.templates):
                self.templates.offer(self._rules)
        self._stock()

    def _stock(self) -> None:
        blanks = [
            Tile(
                ground, _plain(blank_board(7, 6, ground)), name, "Clear ground of any size, ready to draw on."
            )
            for ground, name in _BLANKS.items()
        ]
        suitable = self._suitable()
        boards = [board_tile(key, offer, _PICTURE) for key, offer in suitable.items()]
        if self._rules.on_table:
            about = "Of any size. You can add obstacles and move the throwing lines."
            self._tiles = [
                Tile(shape, self._table_picture(shape), name, about) for shape, name in _TABLES.items()
            ]
        elif self._makes_board():
            edge = "Blank but for the standard edge, so that it joins any side of any other geomorphic board."
            made = (
                (_GEOMORPHIC, standard_board("board", ""), "Geomorphic board", edge),
                (_GENERATED, generate(Recipe(1)), "Generated…", "Made from a seed and four sliders."),
            )
            self._tiles = [
                *(
                    Tile(key, _plain(board), name, about)
                    for key, board, name, about in made
                    if self._rules.suits(board)
                ),
                *blanks,
                *(replace(tile, help=f"A copy to change as you like. {tile.help}") for tile in boards),
            ]
        else:
            about = "Arrange geomorphic boards into a map of any size and shape."
            tiling = any(offer.board.geomorphic for offer in suitable.values())
            several = (
                [Tile(_SEVERAL, _four_boards(self._several()), "Several boards…", about)] if tiling else []
            )
            self._tiles = [*blanks, *several, *boards]
        self._surface.setText("Table" if self._rules.on_table else "Map")
        self._size.setHidden(self._rules.on_table)
        self._table_size.setHidden(not self._rules.on_table)
        self._kind_of_game.setHidden(self._makes_board())
        self.preview.setHidden(self._makes_board())
        self.maps.fill(self._tiles)
        self.maps.setCurrentRow(0)

    def _table_picture(self, shape: Outline) -> QImage:
        return scenario_thumbnail(EMPTY.scenario("", self._rules.id, Tabletop(shape=shape)), _PICTURE * 2)

    def _keep_round(self) -> None:
        if not self.depth_box.isEnabled():
            self.depth_box.setValue(self.width_box.value())

    def _describe(self, index: int) -> None:
        if index >= 0:
            self._size.setEnabled(self._key() in _BLANKS)
            self.depth_box.setEnabled(self._key() != "round")
            self._keep_round()
            self.adjust.setHidden(self._key() != _SEVERAL)
            self._about.setText(self._tiles[index].help)
            self._show_preview()


def _plain(board: Board) -> QImage:
    return board_picture(Offer(board, ""), _PICTURE.width(), _PICTURE.height())


@lru_cache(maxsize=8)
def _large_picture(layout: Layout) -> QImage:
    return thumbnail(assemble(layout), _PICTURE * 4)


def _block_of_four() -> Layout:
    return Plan().filled(2, 2).layout()


@cache
def _four_boards(layout: Layout) -> QImage:
    return thumbnail(assemble(layout), _PICTURE * 2)
