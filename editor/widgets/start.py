"""The start screen: the library's scenarios and boards, New, Open and recent files."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ..art.counters import draw_counter
from ..art.logo import logo
from ..maps.assemble import assemble
from ..model import library, personal
from ..model.board import Board
from ..model.scenario import Scenario
from ..rulesets import ruleset
from . import faces
from .boards.shelf import STAND_INS, Offer, board_tile, offers, skipped_files
from .commands import Commands
from .docks.tiles import Tile, Tiles
from .helping import NOTICE
from .labels import label, tooltip
from .settings import Settings
from .thumbnails import thumbnail

_CARD = QSize(220, 290)
_BOARD = QSize(132, 132)
_BADGE = 58


def _cover(scenario: Scenario, ratio: float) -> QImage:
    """The map, with a counter of each side's in front of it."""
    image = thumbnail(assemble(scenario.map), _CARD * ratio)
    rules, leaders = ruleset(scenario.ruleset), {}
    for group, unit in reversed(list(scenario.units())):
        leaders[group.side] = faces.face(rules, unit, faces.colour_of(scenario, group))
    counters = [leaders[side.id] for side in scenario.sides if side.id in leaders]
    painter = QPainter(image)
    painter.scale(ratio, ratio)
    left = (_CARD.width() - len(counters) * (_BADGE + 12) + 12) / 2
    for index, counter in enumerate(counters):
        draw_counter(
            painter,
            QRectF(left + index * (_BADGE + 12), _CARD.height() - _BADGE - 16, _BADGE, _BADGE),
            counter,
        )
    painter.end()
    return image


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
        self.resume_button = QPushButton("Back to the editor")
        self.resume_button.setToolTip("Return to the documents that are open")
        self.resume_button.clicked.connect(self.resumed)
        self.recent = QListWidget()
        self.recent.setAccessibleName("Recent files")
        self.recent.setFrameShape(QFrame.Shape.NoFrame)
        self.recent.setProperty("role", "tiles")
        self.recent.setSpacing(2)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.itemClicked.connect(self._choose_recent)
        self.recent.itemActivated.connect(self._choose_recent)
        self._no_recent = label("Files that you open or save appear here.", "muted", wrap=True)
        self.library = Tiles("Library scenarios", _CARD, gap=24)
        self.library.chosen.connect(self._choose)
        self._offers: list[Offer] = []
        self.boards = Tiles("Boards", _BOARD, gap=24)
        self.boards.setFixedHeight(_BOARD.height() + self.fontMetrics().lineSpacing() + 20)
        self.boards.chosen.connect(lambda name: self._choose(personal.path_of(name, Board) or name))
        self.skipped = label(role="error", wrap=True)

        layout = QHBoxLayout(self)
        layout.setContentsMargins(36, 30, 24, 20)
        layout.setSpacing(40)
        layout.addWidget(self._side_panel())
        shelf = QVBoxLayout()
        shelf.setSpacing(6)
        shelf.addWidget(label("Library", "title"))
        shelf.addWidget(
            label("Each opens as your own copy. Press F5 to play it, or change anything you like.", "muted")
        )
        shelf.addSpacing(10)
        shelf.addWidget(self.library, 1)
        shelf.addWidget(label("Boards", "title"))
        shelf.addWidget(label(f"{STAND_INS} They open as copies.", "muted", wrap=True))
        shelf.addWidget(self.skipped)
        shelf.addSpacing(4)
        shelf.addWidget(self.boards)
        layout.addLayout(shelf, 1)

    def place_commands(self, commands: Commands) -> None:
        for button, action in (
            (self.new_button, commands["file.new"]),
            (self.arrange_button, commands["map.arrange"]),
            (self.generate_button, commands["map.generate"]),
            (self.open_button, commands["file.open"]),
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

    def _show_boards(self) -> None:
        found = offers()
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
        self._show_boards()
        self.library.clearSelection()
        if not self.library.count():
            # Smallest first, which puts the ones to learn on at the front.
            ids = sorted(library.ids("scenarios"), key=lambda name: _weight(library.scenario(name)))
            scenarios = {name: library.scenario(name) for name in ids}
            ratio = max(2, self.devicePixelRatioF())
            self.library.fill(
                [Tile(name, _cover(it, ratio), it.title, it.briefing) for name, it in scenarios.items()]
            )


def _weight(scenario: Scenario) -> tuple[int, int]:
    return len(assemble(scenario.map).frame), sum(parameter.value for parameter in scenario.parameters)
