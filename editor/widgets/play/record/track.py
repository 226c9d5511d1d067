"""A slider over a line of play, coloured by whose turn it was."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QToolTip

from ... import theme
from ...labels import tooltip

_HEIGHT, _MARGIN, _TOP, _THICKNESS = 36, 8, 11, 10
# A pin this near the pointer, in pixels, is the one that is meant.
_NEAR = 4


class Band(NamedTuple):
    start: int
    turn: int
    name: str
    colour: str


class Pin(NamedTuple):
    position: int
    kind: Literal["note", "fork", "oddity"]
    text: str


class Track(QAbstractSlider):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("track")
        self.setAccessibleName("Place in the game")
        self.setToolTip("Drag, or use the arrow keys, to go to any moment of the game")
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumSize(120, _HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.bands: Sequence[Band] = ()
        self.pins: Sequence[Pin] = ()

    def present(self, length: int, bands: Sequence[Band], pins: Sequence[Pin]) -> None:
        self.bands, self.pins = bands, pins
        self.blockSignals(True)
        self.setRange(0, length)
        self.blockSignals(False)
        self.setPageStep(max(1, length // 20))
        self.update()

    def show_place(self, position: int) -> None:
        self.blockSignals(True)
        self.setValue(position)
        self.blockSignals(False)

    def x_of(self, position: int) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * position / max(self.maximum(), 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setValue(self._position_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent)):
            return super().event(event)
        position = self._position_at(event.x())
        turn = next((band.name for band in reversed(self.bands) if band.start <= position), "")
        near = [pin.text for pin in self.pins if abs(self.x_of(pin.position) - event.x()) <= _NEAR]
        QToolTip.showText(event.globalPos(), tooltip(turn, f"Action {position}", *dict.fromkeys(near)), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, c = QPainter(self), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        here, right = self.x_of(self.value()), self.width() - _MARGIN
        painter.fillRect(QRectF(_MARGIN, _TOP, right - _MARGIN, _THICKNESS), QColor(c.line))
        for band in self.bands if self.maximum() else ():
            left = self.x_of(band.start)
            painter.fillRect(QRectF(left, _TOP, right - left, _THICKNESS), QColor(band.colour))
        to_come = QColor(c.window)
        to_come.setAlpha(150)
        painter.fillRect(QRectF(here, _TOP, right - here, _THICKNESS), to_come)
        self._paint_turns(painter)
        painter.setPen(Qt.PenStyle.NoPen)
        for pin in self.pins:
            x = self.x_of(pin.position)
            painter.setBrush(QColor({"note": c.warning, "fork": c.accent, "oddity": c.error}[pin.kind]))
            if pin.kind == "note":
                painter.drawEllipse(QPointF(x, 5), 3.5, 3.5)
            elif pin.kind == "fork":
                painter.drawPolygon(QPolygonF([QPointF(x - 5, 1), QPointF(x + 5, 1), QPointF(x, _TOP - 1)]))
            else:
                painter.drawRect(QRectF(x - 1, 2, 2, _TOP - 3))
        painter.setPen(QPen(QColor(c.accent if self.hasFocus() else c.text), 1.5))
        painter.setBrush(QColor(c.base))
        painter.drawRoundedRect(QRectF(here - 3.5, _TOP - 3, 7, _THICKNESS + 6), 3, 3)
        painter.end()

    def _paint_turns(self, painter: QPainter) -> None:
        """A number is left out where there is no room for it."""
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * 0.8)
        painter.setFont(font)
        painter.setPen(QColor(theme.colours().muted))
        free, turn = 0.0, 0
        for band in self.bands:
            if band.turn > turn:
                turn, x = band.turn, self.x_of(band.start)
                width = painter.fontMetrics().horizontalAdvance(str(turn))
                painter.drawLine(QPointF(x, _TOP), QPointF(x, _TOP + _THICKNESS + 3))
                if x - width / 2 >= free:
                    painter.drawText(QPointF(x - width / 2, _HEIGHT - 2), str(turn))
                    free = x + width / 2 + 5

    def _position_at(self, x: float) -> int:
        share = (x - _MARGIN) / (self.width() - 2 * _MARGIN)
        return round(min(max(share, 0), 1) * self.maximum())
