"""A grid of pictures to choose from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem

from ..labels import tooltip

# What a tile's border and padding take from its caption.
_MARGINS = 10


@dataclass(frozen=True, slots=True)
class Tile:
    key: object
    picture: QImage
    name: str
    help: str = ""


class Tiles(QListWidget):
    # Carries the tile's key.
    chosen = Signal(object)

    def __init__(
        self, what: str, picture: QSize, captioned: bool = True, gap: int = 10, lines: int = 1
    ) -> None:
        super().__init__()
        self.setAccessibleName(what)
        self.setToolTip("Click one, or go to it with the arrow keys and press Enter")
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setProperty("role", "tiles")
        self.setIconSize(picture)
        self._bare, self._lines = QSize(picture.width() + gap, picture.height() + 8), lines
        self.setSpacing(1)
        self.setWordWrap(lines > 1)
        self._captioned = captioned
        self._keys: list[object] = []
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def fill(self, tiles: Sequence[Tile]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self._keys = [tile.key for tile in tiles]
        metrics = self.fontMetrics()
        is_long = any(metrics.horizontalAdvance(tile.name) > self._bare.width() - _MARGINS for tile in tiles)
        words = metrics.lineSpacing() * (self._lines if is_long else 1) + 2 if self._captioned else 0
        for tile in tiles:
            picture = QIcon(QPixmap.fromImage(tile.picture))
            picture.addPixmap(QPixmap.fromImage(tile.picture), QIcon.Mode.Selected)
            item = QListWidgetItem(picture, tile.name if self._captioned else "")
            item.setData(Qt.ItemDataRole.AccessibleTextRole, tile.name)
            item.setToolTip(tooltip(tile.name, tile.help))
            item.setSizeHint(self._bare + QSize(0, words))
            self.addItem(item)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def tile(self, key: object) -> QListWidgetItem | None:
        return self.item(self._keys.index(key)) if key in self._keys else None

    def mark(self, key: object) -> None:
        if item := self.tile(key):
            self.setCurrentItem(item)
        else:
            self.clearSelection()

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(self._keys[self.row(item)])
