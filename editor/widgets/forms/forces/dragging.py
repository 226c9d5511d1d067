"""A counter in a form, which can be clicked, or dragged onto the map."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QCursor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QToolButton

from ....edits.tools.pieces import Drop
from ....engine.display import Counter
from ... import faces
from ...canvas import Canvas
from ...document import Document

# Enough for the densest screens.
_OVERSAMPLE = 3
_CURSOR = 32


class CounterButton(QToolButton):
    """The drag is followed by hand: the desktop's drag and drop is for what may leave the program."""

    def __init__(
        self, document: Document, size: int, run: Callable[[], None], drop: Callable[[], Drop] | None = None
    ) -> None:
        super().__init__()
        self.setProperty("role", "tile")
        self.setIconSize(QSize(size, size))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.clicked.connect(lambda: run())
        canvas = document.parent()
        self._canvas = canvas if isinstance(canvas, Canvas) else None
        self._make_drop = drop
        self._pressed_at: QPoint | None = None
        self._carried: Drop | None = None
        self.badge = ""
        self._rest()

    def show_counter(self, counter: Counter) -> None:
        self.setIcon(faces.counter_icon(counter, self.iconSize().width() * _OVERSAMPLE))

    def show_badge(self, text: str) -> None:
        self.badge = text
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.badge:
            return
        painter, high = QPainter(self), self.fontMetrics().height() + 2
        wide = max(high, self.fontMetrics().horizontalAdvance(self.badge) + 8)
        right = min(self.width(), (self.width() + self.iconSize().width()) // 2 + high // 2)
        pill = QRect(right - wide, 0, wide, high)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.palette().text())
        painter.drawRoundedRect(pill, high / 2, high / 2)
        painter.setPen(self.palette().base().color())
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, self.badge)
        painter.end()

    def _rest(self) -> None:
        if self._canvas and self._carried:
            self._canvas.carry(self._carried, None)
        self._pressed_at = self._carried = None
        self.setCursor(Qt.CursorShape.OpenHandCursor if self._make_drop else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or self._canvas is None or self._make_drop is None:
            return
        here = event.position().toPoint()
        # A click that slips, but stays on the counter, is still a click.
        far = (here - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if self._carried is None and far and not self.rect().contains(here):
            self._carried = self._make_drop()
            self.setDown(False)
        if self._carried:
            self._canvas.carry(self._carried, self.mapToGlobal(here))
            ghostly = bool(self._canvas.ghost.look.tokens)
            self.setCursor(
                Qt.CursorShape.ClosedHandCursor if ghostly else QCursor(self.icon().pixmap(_CURSOR))
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        carried = self._carried
        self._rest()
        super().mouseReleaseEvent(event)
        if carried and self._canvas:
            self._canvas.let_go(carried, self.mapToGlobal(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._carried:
            self._rest()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._rest()
        super().hideEvent(event)
