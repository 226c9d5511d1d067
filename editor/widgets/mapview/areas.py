"""Tinted, outlined and named sets of hexes: zones, and whatever the user has asked to see."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QGuiApplication, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from ...hexes import Hex
from ...hexes.geometry import HEIGHT
from .shapes import pen, point_of, region, tint
from .tokens import TOKEN_Z

_WIDEST = 24


@dataclass(frozen=True, slots=True)
class Area:
    hexes: frozenset[Hex]
    colour: str
    name: str = ""
    look: Literal["faint", "hatched", "outlined", "selected"] = "faint"


class _Tag(QGraphicsItem):
    """A name that keeps its size at every zoom."""

    def __init__(self, area: Area, row: int) -> None:
        super().__init__()
        self._colour = QColor(area.colour).darker(135)
        self._font = QGuiApplication.font()
        self._font.setBold(True)
        metrics = QFontMetricsF(self._font)
        self._text = metrics.elidedText(area.name, Qt.TextElideMode.ElideRight, 200)
        height = metrics.height() + 2
        self._box = QRectF(0, (row - 0.5) * (height + 1), metrics.horizontalAdvance(self._text) + 12, height)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setZValue(TOKEN_Z - 1)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._colour)
        painter.drawRoundedRect(self._box, 4, 4)
        painter.setFont(self._font)
        painter.setPen(QColor("black" if self._colour.lightness() > 150 else "white"))
        painter.drawText(self._box, Qt.AlignmentFlag.AlignCenter, self._text)


class _Patch(QGraphicsItem):
    def __init__(self, area: Area) -> None:
        super().__init__()
        self._area = area
        self._path = region(area.hexes)
        self._box = self._path.boundingRect().adjusted(-_WIDEST, -_WIDEST, _WIDEST, _WIDEST)
        self.setZValue(1 if area.look == "faint" else 2)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colour, look = self._area.colour, self._area.look
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if look != "outlined":
            painter.fillPath(self._path, tint(colour, {"faint": 14, "hatched": 24, "selected": 64}[look]))
        if look == "hatched":
            # Hatching marks the area without muddying the terrain's colours.
            painter.fillPath(self._path, QBrush(tint(colour, 150), Qt.BrushStyle.BDiagPattern))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        width = min(max(3 if look == "faint" else 4.5, 1.5 / painter.worldTransform().m11()), _WIDEST)
        if look == "faint":
            # Dashes on a pale ground, so that a blue zone is not taken for a stream.
            painter.strokePath(self._path, pen(tint("#ffffff", 150), width * 1.3))
        if look in ("outlined", "selected"):
            painter.strokePath(self._path, pen("#1b1b1b", width * 1.5))
            width *= 0.8
        style = Qt.PenStyle.DotLine if look in ("faint", "selected") else Qt.PenStyle.SolidLine
        painter.strokePath(self._path, pen(tint(colour, 215 if look == "faint" else 255), width, style))


class Areas:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._items: dict[Area, list[QGraphicsItem]] = {}

    @property
    def shown(self) -> list[Area]:
        return list(self._items)

    def show(self, areas: Iterable[Area]) -> None:
        wanted = dict.fromkeys(area for area in areas if area.hexes)
        for gone in self._items.keys() - wanted.keys():
            for item in self._items.pop(gone):
                self._scene.removeItem(item)
        for area in wanted:
            if area not in self._items:
                self._items[area] = [_Patch(area), *self._tags(area)]
                for item in self._items[area]:
                    self._scene.addItem(item)

    def _tags(self, area: Area) -> list[QGraphicsItem]:
        if not area.name:
            return []
        north = min(2 * at.r + at.q for at in area.hexes)
        corner = point_of(min(at for at in area.hexes if 2 * at.r + at.q <= north + 1))
        place = corner + QPointF(-HEIGHT / 3, -HEIGHT / 2 - 4)
        tag = _Tag(area, row=sum(items[-1].pos() == place for items in self._items.values()))
        tag.setPos(place)
        return [tag]
