"""A piece shown large in the orders panel."""

from __future__ import annotations

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from ...art.bodies import draw_body, reach
from ...art.canvas import saved
from ...art.counters import draw_counter
from ...engine.display import Portrait, Token
from ..labels import label, tooltip

_SIDE = 132


def draw_piece(painter: QPainter, box: QRectF, piece: Token) -> None:
    if piece.body is None:
        draw_counter(painter, box, piece.counter)
        return
    with saved(painter):
        painter.translate(box.center())
        painter.scale(*[box.width() / 2 / reach(piece.body)] * 2)
        draw_body(painter, piece.body, piece.counter)


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.piece: Token | None = None
        self.setFixedSize(_SIDE, _SIDE)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.piece:
            painter = QPainter(self)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_piece(painter, QRectF(self.rect()), self.piece)
            painter.end()


class PortraitCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("portrait")
        self.setProperty("role", "card")
        self.setToolTip(tooltip("The piece that is selected, or under the pointer."))
        self.portrait: Portrait | None = None
        self._picture, self._title, self._lines = _Picture(), label("", "heading", True), label(wrap=True)
        self._lines.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = QVBoxLayout()
        words.setSpacing(1)
        words.addWidget(self._title)
        words.addWidget(self._lines, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(3, 3, 3, 3)
        row.setSpacing(5)
        row.addWidget(self._picture)
        row.addLayout(words, 1)
        self.hide()

    def present(self, portrait: Portrait | None) -> None:
        if portrait == self.portrait:
            return
        self.portrait = portrait
        self.setVisible(portrait is not None)
        if portrait:
            self.setAccessibleName(portrait.piece.summary)
            self._picture.piece = portrait.piece
            self._picture.update()
            self._title.setText(portrait.title)
            self._lines.setText("\n".join(portrait.lines))
