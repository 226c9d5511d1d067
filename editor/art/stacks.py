"""How the counters in a hex are laid out, and the badges on them."""

from __future__ import annotations

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from .counters import COUNTER_SIZE
from .lettering import fitted
from .shapes import pen

FACE = QRectF(-COUNTER_SIZE / 2, -COUNTER_SIZE / 2, COUNTER_SIZE, COUNTER_SIZE)


def spread(count: int) -> list[tuple[QPointF, float]]:
    """Offsets and a scale that leave every counter of a stack in sight, so that each can be clicked."""
    if count == 1:
        return [(QPointF(), 1.0)]
    if count == 2:
        return [(QPointF(step, step) * COUNTER_SIZE * 0.21, 0.74) for step in (-1, 1)]
    across = math.ceil(math.sqrt(count))
    down = math.ceil(count / across)
    scale = 1.22 / across
    step = COUNTER_SIZE * scale
    return [
        (QPointF(index % across - (across - 1) / 2, index // across - (down - 1) / 2) * step, scale * 0.96)
        for index in range(count)
    ]


def draw_badge(painter: QPainter, centre: QPointF, text: str, paper: str, ink: str) -> None:
    box = QRectF(0, 0, 12 + 7 * len(text), 19)
    box.moveCenter(centre)
    painter.setPen(pen("#1b1b1b", 1.2))
    painter.setBrush(QColor(paper))
    painter.drawRoundedRect(box, 9.5, 9.5)
    painter.fillPath(fitted(text, box.adjusted(3, 4, -3, -4)), QColor(ink))
