"""How the counters in a hex are laid out, and the badges on them."""

from __future__ import annotations

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ..engine.display import Counter
from .counters import COUNTER_SIZE
from .lettering import fitted
from .motif import XY, polygon, polyline, turned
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


def draw_facing(painter: QPainter, counter: Counter) -> None:
    """Around `FACE`: an arrowhead at the hexside that it faces, and a barrel for each turret."""
    if counter.facing is None:
        return
    arrow = polygon(_outward([(-11, 0), (0, 12), (11, 0)], counter.facing))
    painter.strokePath(arrow, pen("#1b1b1b", 4.6))
    painter.strokePath(arrow, pen("#ffffff", 2.6))
    painter.fillPath(arrow, QColor(counter.colour))
    for place, turret in enumerate(counter.turrets):
        aside = 5 * (counter.turrets[:place].count(turret) - (counter.turrets.count(turret) - 1) / 2)
        barrel = polyline(_outward([(aside, -2), (aside, 8)], turret))
        painter.strokePath(barrel, pen("#1b1b1b", 5.2))
        painter.strokePath(barrel, pen("#ffd83d", 2.8))


def _outward(points: list[XY], hexside: int) -> list[XY]:
    """Each is so far across, and so far out from the counter's edge, towards that hexside."""
    edge = COUNTER_SIZE / 2 * (1 if hexside % 3 == 0 else 1.12)
    return turned([(across, -edge - out) for across, out in points], hexside * math.pi / 3)


def draw_badge(painter: QPainter, centre: QPointF, text: str, paper: str, ink: str) -> None:
    box = QRectF(0, 0, 12 + 7 * len(text), 19)
    box.moveCenter(centre)
    painter.setPen(pen("#1b1b1b", 1.2))
    painter.setBrush(QColor(paper))
    painter.drawRoundedRect(box, 9.5, 9.5)
    painter.fillPath(fitted(text, box.adjusted(3, 4, -3, -4)), QColor(ink))
