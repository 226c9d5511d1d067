"""What the tool would do, drawn under the pointer."""

from __future__ import annotations

from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from ...art.canvas import saved
from ...art.mapart import MapStyle
from ...art.swatches import swatch
from ...edits.tools.base import Ghost
from ...engine.display import Token
from ...hexes.geometry import RADIUS, centre, ends
from ...maps.hexmap import HexMap
from ...model.board import Ground
from ...model.designs import TerrainDesign
from .chunks import map_image
from .shapes import pen, point_of, polyline, region, tint
from .tokens import SELECTED, TOKEN_Z, bounds_of, draw_token

_ERASE = "#e5322d"
_INKS = {"ridge": "#2b2018", "stream": "#3c8fdc"}
_WIDEST_LINE = 20


@dataclass(frozen=True, slots=True)
class Look:
    """A ghost, with the colours, counters and map that its ids stand for."""

    ghost: Ghost = field(default_factory=Ghost)
    ground: Ground = "green"
    colour: str | None = None
    tokens: tuple[Token, ...] = ()
    hexmap: HexMap | None = None
    # Of the terrain being painted, if it is the scenario's own.
    design: TerrainDesign | None = None


class Outline:
    """Marks something chosen that is not a counter."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self._items = [
            scene.addPath(QPainterPath(), pen(*each)) for each in (("#1b1b1b", 6), (SELECTED, 3.5))
        ]

    def show(self, path: QPainterPath) -> None:
        for item in self._items:
            item.setPath(path)


class GhostItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self.look = Look()
        self._area = self._lines = self._band = QPainterPath()
        self._box = QRectF()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.setZValue(TOKEN_Z + 5)

    def show_look(self, look: Look) -> None:
        if look == self.look:
            return
        self.prepareGeometryChange()
        self.look, ghost = look, look.ghost
        self._area, self._band = region(ghost.hexes), polyline(ghost.band)
        self._lines = QPainterPath()
        for points in [*map(ends, ghost.hexsides), *(map(centre, link) for link in ghost.links)]:
            self._lines.addPath(polyline(points))
        margin = _WIDEST_LINE + 2
        self._box = QRectF()
        for path in (self._area, self._lines, self._band):
            if not path.isEmpty():
                self._box |= path.boundingRect().adjusted(-margin, -margin, margin, margin)
        for token in look.tokens:
            self._box |= bounds_of(token).translated(point_of(token.at))
        self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        look, ghost = self.look, self.look.ghost
        painter.setOpacity(0.85)
        if ghost.erasing or look.colour:
            painter.fillPath(self._area, tint(_ERASE if ghost.erasing else look.colour or "", 110))
        elif look.hexmap:
            self._paint_map(painter, look.hexmap, self._box & option.exposedRect)
        elif ghost.paint and ghost.hexes:
            picture, square = (
                swatch(ghost.paint, look.ground, 160, look.design),
                QRectF(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS),
            )
            for at in ghost.hexes:
                painter.drawImage(square.translated(point_of(at)), picture)
        for token in look.tokens:
            with saved(painter):
                painter.translate(point_of(token.at))
                draw_token(painter, token)
        painter.strokePath(self._lines, pen("#ffffff", 11))
        painter.strokePath(
            self._lines, pen(_ERASE if ghost.erasing else _INKS.get(ghost.paint or "", "#555"), 7)
        )
        painter.setOpacity(1)
        width = min(2 / painter.worldTransform().m11(), _WIDEST_LINE)
        for path, ink in ((self._area, _ERASE if ghost.erasing else "#ffffff"), (self._band, "#ffd83d")):
            painter.strokePath(path, pen(tint("#000000", 150), 2 * width))
            painter.strokePath(path, pen(ink, width))

    def _paint_map(self, painter: QPainter, hexmap: HexMap, area: QRectF) -> None:
        # Through an image, so that the art's layers do not show through one another.
        scale = round(painter.worldTransform().m11() * painter.device().devicePixelRatioF(), 6)
        pixels = QRectF(area.topLeft() * scale, area.size() * scale).toAlignedRect()
        if pixels.isEmpty():
            return
        brush = QBrush(map_image(hexmap, pixels, scale, MapStyle(numbers=False)))
        brush.setTransform(QTransform.fromScale(1 / scale, 1 / scale).translate(pixels.x(), pixels.y()))
        painter.fillPath(self._area, brush)
