"""Thumbnails of boards, to be dragged out."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QLabel

from ...model.board import Board
from ..docks.tiles import Tiles
from .shelf import Offer, board_tile

_PICTURE = QSize(128, 128)
_GHOST = QSize(84, 84)


class Browser(Tiles):
    # Each carries a point on the screen. The board is `board`.
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)
    abandoned = Signal()
    # By Enter or a double click.
    taken = Signal()

    def __init__(self, offers: Sequence[Offer]) -> None:
        super().__init__("Boards", _PICTURE, gap=22)
        self.setFixedWidth(2 * (_PICTURE.width() + 24) + 20)
        self.offers: list[Offer] = []
        self._pressed: QPoint | None = None
        self._ghost: QLabel | None = None
        self._stock(offers)
        self.setCurrentRow(0)

    @property
    def board(self) -> Board:
        return self.offers[self.currentRow()].board

    def add(self, offer: Offer) -> None:
        self._stock(list(dict.fromkeys([*self.offers, offer])))
        self.setCurrentRow(self.offers.index(offer))

    def _stock(self, offers: Sequence[Offer]) -> None:
        self.offers = list(offers)
        self.fill([board_tile(offer.board.id, offer, _PICTURE) for offer in offers])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and self.itemAt(point):
            super().mousePressEvent(event)
            self._pressed = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        moved = (event.position().toPoint() - self._pressed).manhattanLength()
        if self._ghost is None and moved >= QApplication.startDragDistance():
            self._ghost = QLabel(self.window())
            self._ghost.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._ghost.setPixmap(self.currentItem().icon().pixmap(_GHOST))
            self._ghost.adjustSize()
        if self._ghost:
            point = event.globalPosition().toPoint()
            self._ghost.move(self.window().mapFromGlobal(point) - self._ghost.rect().center())
            self._ghost.show()
            self.dragged.emit(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._let_go():
            self.dropped.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (item := self.itemAt(event.position().toPoint())):
            self.setCurrentItem(item)
            self.taken.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._let_go():
            self.abandoned.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.taken.emit()
        else:
            super().keyPressEvent(event)

    def _let_go(self) -> bool:
        """Whether a board was being dragged."""
        ghost, self._ghost, self._pressed = self._ghost, None, None
        if ghost:
            ghost.hide()
            ghost.deleteLater()
        return ghost is not None
