"""Objective markers, and the faces of a die."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen

_INK, _PAPER, _BRASS = QColor("#22201c"), QColor("#fbf6e6"), QColor("#d9a521")
_CORNERS, _SIDES = ((-1, 1), (1, -1), (-1, -1), (1, 1)), ((-1, 0), (1, 0))


def draw_marker(painter: QPainter, centre: QPointF, size: float, colour: str | QColor | None) -> None:
    """A round token, `size` across, with a flag in its holder's colour. Nobody's flag is white."""
    cloth = QColor(colour or "#ffffff")
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.scale(size / 100, size / 100)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, 80))
    painter.drawEllipse(QPointF(2, 3), 47, 47)
    painter.setPen(QPen(_INK, 3))
    painter.setBrush(cloth if colour else _BRASS)
    painter.drawEllipse(QPointF(), 46, 46)
    painter.setPen(QPen(_INK, 1.5))
    painter.setBrush(_PAPER)
    painter.drawEllipse(QPointF(), 37, 37)

    flag = QPainterPath(QPointF(-15, -22))
    flag.cubicTo(-2, -31, 9, -13, 27, -20)
    flag.lineTo(19, -6)
    flag.lineTo(28, 6)
    flag.cubicTo(9, 13, -2, -5, -15, 4)
    flag.closeSubpath()
    folds = QLinearGradient(-15, 0, 28, 0)
    for stop, shade in ((0, 100), (0.3, 85), (0.62, 118), (1, 100)):
        folds.setColorAt(stop, cloth.darker(shade))
    round_ends = (Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    painter.setPen(QPen(_INK, 2.5, *round_ends))
    painter.setBrush(folds)
    painter.drawPath(flag)
    painter.setPen(QPen(_INK, 4.5, *round_ends))
    painter.drawLine(QPointF(-16, -24), QPointF(-16, 25))
    painter.drawLine(QPointF(-22, 25), QPointF(-8, 25))
    painter.restore()


def draw_die(painter: QPainter, box: QRectF, face: int, ink: str | QColor = _INK) -> None:
    """The pips of a face from 1 to 6."""
    side = box.width()
    pips = [*_CORNERS[: face - face % 2], *(_SIDES if face == 6 else ()), *([(0, 0)] if face % 2 else [])]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(ink), max(1.0, side / 16)))
    painter.setBrush(QColor("white"))
    painter.drawRoundedRect(box, side / 5, side / 5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink))
    for across, down in pips:
        painter.drawEllipse(box.center() + QPointF(across, down) * side * 0.25, side / 10, side / 10)
    painter.restore()
