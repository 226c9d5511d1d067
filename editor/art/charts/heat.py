"""Figures by hex, laid over a map in its own units. The hexes need not be drawn on the map itself."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from ...hexes import Hex
from ...hexes.geometry import HEIGHT, corners
from ...maps.assemble import assemble
from ...maps.table import laid
from ...model.scenario import Scenario
from ..canvas import saved
from ..shapes import pen, point_of, region, tint
from ..table import path_of
from .drawing import SMALL, Drawing

Kind = Literal["visits", "deaths", "unused"]
# Each step is darker than the last, so the order survives colour blindness and a grey printer.
RAMP = ("#fdf0a0", "#fdcb5c", "#f99a3b", "#ea6a3c", "#c8404f", "#932667", "#5a116e", "#22094a")
_VEIL, _SHADE = tint("#f4f4f4", 105), tint("#1d2440", 165)
_CORNERS = [QPointF(*corner) for corner in corners(Hex(0, 0))]


@dataclass(frozen=True)
class Heat:
    kind: Kind
    # For unused ground, only the hexes matter.
    values: Mapping[Hex, float]
    # What a value counts.
    unit: str = ""

    @cached_property
    def most(self) -> float:
        return max(self.values.values(), default=0)

    def step(self, value: float) -> int:
        """By the square root, or one crowded hex would leave all the others pale."""
        return min(int(math.sqrt(value / self.most) * len(RAMP)), len(RAMP) - 1)

    def paint(self, painter: QPainter, ground: QPainterPath) -> None:
        """`ground` is what `ground_of` gives."""
        with saved(painter):
            if self.kind != "unused":
                painter.fillPath(ground, _VEIL)
            # The hexes that a table is counted in overhang its edge.
            painter.setClipPath(ground, Qt.ClipOperation.IntersectClip)
            for colour, path in self._shapes:
                painter.fillPath(path, colour)
                painter.strokePath(path, pen(tint("#1d1030", 70 if self.kind == "visits" else 190), 1.5))

    def draw(self, drawing: Drawing) -> None:
        """Its legend."""
        if self.kind == "unused":
            drawing.box(QRectF(0, 3, 22, 12), QColor("#596068"), 2)
            drawing.text(self.unit, 28, 9, SMALL, "muted", room=drawing.width - 28)
            drawing.height = 18
            return
        span = min(drawing.width, 300) / len(RAMP)
        drawing.text(self.unit, 0, 7, SMALL, "muted", room=drawing.width)
        for index, colour in enumerate(RAMP):
            drawing.box(QRectF(index * span, 17, span - 1, 12), QColor(colour))
        drawing.text("0", 0, 38, SMALL, "muted")
        if self.most:
            drawing.text(rate(self.most / 4), span * len(RAMP) / 2, 38, SMALL, "muted", "centre")
            drawing.text(rate(self.most), span * len(RAMP), 38, SMALL, "muted", "right")
        drawing.height = 46

    @cached_property
    def _shapes(self) -> list[tuple[QColor, QPainterPath]]:
        if self.kind == "unused":
            return [(_SHADE, region(self.values))]
        steps: list[list[Hex]] = [[] for _ in RAMP]
        for at, value in self.values.items():
            if value > 0:
                steps[self.step(value)].append(at)
        return [(tint(ink, 232), self._spots(hexes)) for ink, hexes in zip(RAMP, steps, strict=True)]

    def _spots(self, hexes: list[Hex]) -> QPainterPath:
        """Each is smaller than its hex, so that the terrain and the hexsides show around it."""
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for at in hexes:
            middle, size = point_of(at), math.sqrt(self.values[at] / self.most)
            if self.kind == "deaths":
                radius = HEIGHT * (0.1 + 0.38 * size)
                path.addEllipse(middle, radius, radius)
            else:
                scale = min(0.42 + 0.7 * size, 0.86)
                path.addPolygon(QPolygonF([middle + corner * scale for corner in _CORNERS]))
                path.closeSubpath()
        return path


def ground_of(scenario: Scenario) -> QPainterPath:
    """The outline of its map or table."""
    spread = laid(scenario)
    return path_of(spread.table.top) if spread else region(assemble(scenario.map).frame)


def rate(value: float) -> str:
    """To two figures, and never with an exponent."""
    return f"{value:,.{max(0, 1 - math.floor(math.log10(value))) if value > 0 else 0}f}"
