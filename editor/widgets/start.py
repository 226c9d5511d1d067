"""The start screen: the library's scenarios and boards, New, Open and recent files."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from ..art.logo import logo
from ..model import personal
from ..model.board import Board
from ..rulesets import RULESETS
from .boards.shelf import Offer, about, board_tile, offers, skipped_files
from .bookshelf import LAST_GAME, Bookshelf
from .commands import Commands
from .docks.tiles import Tiles
from .helping import NOTICE
from .labels import label, tooltip
from .settings import Settings

_BOARD = QSize(112, 112)


class StartScreen(QWidget):
    # Carries a library id or a Path.
    chosen = Signal(object)
    resumed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._files: list[Path] = []
        self.new_button = QPushButton("New scenario or board…")
        self.new_button.setProperty("role", "primary")
        self.arrange_button = QPushButton("Arrange boards into a map…")
        self.generate_button = QPushButton("Generate a board…")
        self.open_button = QPushButton("Open a file…")
        self.first_button = QPushButton("New here? Your first scenario")
        self.resume_button = QPushButton("Back to the editor")
        self.resume_button.setToolTip("Return to the documents that are open")
        self.resume_button.clicked.connect(self.resumed)
        self.recent = QListWidget()
        self.recent.setAccessibleName("Recent files")
        self.recent.setToolTip("Click a file to open it again")
        self.recent.setFrameShape(QFrame.Shape.NoFrame)
        self.recent.setProperty("role", "tiles")
        self.recent.setSpacing(2)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.itemClicked.connect(self._choose_recent)
        self.recent.itemActivated.connect(self._choose_recent)
        self._no_recent = label("Files that you open or save appear here.", "muted", wrap=True)
        self.library = Bookshelf()
        self.library.chosen.connect(self._choose)
        self._offers: list[Offer] = []
        self.boards = Tiles("Boards", _BOARD, gap=24)
        self.boards.setFixedHeight(_BOARD.height() + self.fontMetrics().lineSpacing() + 20)
        self.boards.chosen.connect(lambda name: self._choose(personal.path_of(name, Board) or name))
        self.skipped = label(role="error", wrap=True)
        self._about = label(role="muted", wrap=True)
        self._board_shelf = QWidget()
        self.games = self._game_tabs()

        layout = QHBoxLayout(self)
        layout.setContentsMargins(36, 30, 24, 20)
        layout.setSpacing(40)
        layout.addWidget(self._side_panel())
        shelf = QVBoxLayout()
        shelf.setSpacing(6)
        heading = QHBoxLayout()
        heading.setSpacing(24)
        heading.addWidget(label("Library", "title"))
        heading.addWidget(self.games, 1)
        shelf.addLayout(heading)
        shelf.addWidget(
            label("Each opens as your own copy. Press F5 to play it, or change anything you like.", "muted")
        )
        shelf.addSpacing(2)
        shelf.addWidget(self.library, 1000)
        boards = QVBoxLayout(self._board_shelf)
        boards.setContentsMargins(0, 0, 0, 0)
        for widget in (label("Boards", "title"), self._about, self.skipped):
            boards.addWidget(widget)
        boards.addSpacing(4)
        boards.addWidget(self.boards)
        shelf.addWidget(self._board_shelf)
        # It has only what the library leaves.
        shelf.addStretch(1)
        layout.addLayout(shelf, 1)

    @property
    def game(self) -> str:
        return list(RULESETS)[self.games.currentIndex()]

    def _game_tabs(self) -> QTabBar:
        tabs = QTabBar()
        tabs.setAccessibleName("Game")
        tabs.setExpanding(False)
        tabs.setDrawBase(False)
        for rules in RULESETS.values():
            index = tabs.addTab(rules.name)
            tabs.setTabToolTip(index, f"Show the library for {rules.name}")
            if rules.id == self._settings.text(LAST_GAME):
                tabs.setCurrentIndex(index)
        tabs.currentChanged.connect(self._change_game)
        return tabs

    def _change_game(self) -> None:
        self._settings.set(LAST_GAME, self.game)
        self._show_game()

    def place_commands(self, commands: Commands) -> None:
        for button, action in (
            (self.new_button, commands["file.new"]),
            (self.arrange_button, commands["map.arrange"]),
            (self.generate_button, commands["map.generate"]),
            (self.open_button, commands["file.open"]),
            (self.first_button, commands["help.first"]),
        ):
            button.clicked.connect(action.trigger)
            button.setToolTip(action.toolTip())

    def _side_panel(self) -> QWidget:
        mark = QLabel()
        picture = QPixmap.fromImage(logo(192))
        picture.setDevicePixelRatio(3)
        mark.setPixmap(picture)
        name = QVBoxLayout()
        name.addWidget(label("Hexwright", "title"))
        name.addWidget(label("Draw it, define it, play it.", "muted"))
        masthead = QHBoxLayout()
        masthead.setSpacing(12)
        masthead.addWidget(mark)
        masthead.addLayout(name, 1)
        panel = QWidget()
        panel.setFixedWidth(300)
        layout = QVBoxLayout(panel)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(masthead)
        layout.addSpacing(18)
        for button in (
            self.new_button,
            self.arrange_button,
            self.generate_button,
            self.open_button,
            self.first_button,
            self.resume_button,
        ):
            button.setMinimumHeight(36)
            layout.addWidget(button)
        layout.addSpacing(18)
        layout.addWidget(label("Recent files", "heading"))
        layout.addWidget(self._no_recent)
        layout.addWidget(self.recent, 1)
        layout.addWidget(label(NOTICE, "muted", wrap=True))
        return panel

    def show_recent(self) -> None:
        self._files = self._settings.recent_files()
        self.recent.clear()
        self._no_recent.setVisible(not self._files)
        for path in self._files:
            QListWidgetItem(f"{path.stem}  —  {path.parent}", self.recent).setToolTip(tooltip(str(path)))

    def _show_game(self) -> None:
        self.library.show_game(self.game)
        found = offers(RULESETS[self.game])
        self._board_shelf.setVisible(bool(found))
        self._about.setText(f"{about(found)} They open as copies.")
        if found != self._offers:
            self._offers = found
            self.boards.fill([board_tile(offer.board.id, offer, _BOARD) for offer in found])
        self.boards.clearSelection()
        self.skipped.setText(skipped_files())
        self.skipped.setVisible(bool(self.skipped.text()))

    def _choose_recent(self, item: QListWidgetItem) -> None:
        self._choose(self._files[self.recent.row(item)])

    def _choose(self, target: Path | str) -> None:
        # Some desktops report one click as both a click and an activation.
        if self.isVisible():
            self.chosen.emit(target)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_recent()
        self._show_game()
        self.library.clearSelection()
