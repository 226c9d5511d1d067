"""What is marked over the map: tinted and named sets of hexes, boundary lines and objective markers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from ...art.areas import WIDEST, area_path, draw_area
from ...art.areas import Area as Area
from ...art.markers import draw_marker
from ...edits.tools.markers import ALONE, CORNER, CORNERED
from ...hexes import Hex
from ...hexes.geometry import RADIUS, centre
from .shapes import pen, point_of, polyline, tint
from .tags import Tag, arrange
from .tokens import TOKEN_Z
from .view import MapView

_DARK, _CHOSEN = "#1b1b1b", "#ffd83d"


@dataclass(frozen=True, slots=True)
class Line:
    hexes: tuple[Hex, ...]
    # Those that the designer named.
    stops: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Flag:
    """An objective marker."""

    at: Hex
    colour: str | None
    name: str
    # Its hex holds counters too.
    crowded: bool = False
    selected: bool = False


Marking = Area | Line | Flag


class _Patch(QGraphicsItem):
    def __init__(self, area: Area) -> None:
        super().__init__()
        self._area = area
        self._path = area_path(area)
        self._box = self._path.boundingRect().adjusted(-WIDEST, -WIDEST, WIDEST, WIDEST)
        self.setZValue(1 if area.look == "faint" else 2)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        draw_area(painter, self._area, self._path, painter.worldTransform().m11())


class _Line(QGraphicsItem):
    def __init__(self, line: Line) -> None:
        super().__init__()
        self._path = polyline(map(centre, line.hexes))
        self._stops = [point_of(at) for at in line.stops]
        self._box = self._path.boundingRect().adjusted(-RADIUS, -RADIUS, RADIUS, RADIUS)
        self.setZValue(3)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        width = min(max(6, 3 / painter.worldTransform().m11()), 16)
        painter.strokePath(self._path, pen(_DARK, width * 1.7))
        painter.strokePath(self._path, pen(_CHOSEN, width))
        painter.setPen(pen(_DARK, width / 2))
        painter.setBrush(tint(_CHOSEN, 255))
        for stop in self._stops:
            painter.drawEllipse(stop, width * 1.8, width * 1.8)


class _Flag(QGraphicsItem):
    def __init__(self, flag: Flag) -> None:
        super().__init__()
        self._flag, self._size = flag, CORNERED if flag.crowded else ALONE
        self.setPos(point_of(flag.at) + (QPointF(*CORNER) if flag.crowded else QPointF()))
        self.setZValue(TOKEN_Z + 3)

    def boundingRect(self) -> QRectF:
        return QRectF(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self._flag.selected:
            for colour, width in ((_DARK, 8), (_CHOSEN, 5)):
                painter.setPen(pen(colour, width))
                painter.drawEllipse(QPointF(), self._size / 2, self._size / 2)
        draw_marker(painter, QPointF(), self._size, self._flag.colour)


def _items(marking: Marking) -> list[QGraphicsItem]:
    match marking:
        case Line():
            return [_Line(marking)]
        case Flag():
            tag = Tag(frozenset([marking.at]), marking.colour or "#6b6f76", marking.name)
            return [_Flag(marking), *([tag] if marking.name else [])]
    if not (marking.name or marking.faces):
        return [_Patch(marking)]
    tag = Tag(marking.hexes, marking.colour, marking.name, marking.faces, bold=marking.look != "faint")
    return [_Patch(marking), tag]


class Areas:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._items: dict[Marking, list[QGraphicsItem]] = {}
        self._view = next(view for view in scene.views() if isinstance(view, MapView))
        self._view.zoomed.connect(self._arrange)

    @property
    def shown(self) -> list[Area]:
        return [each for each in self._items if isinstance(each, Area)]

    @property
    def lines(self) -> list[Line]:
        return [each for each in self._items if isinstance(each, Line)]

    @property
    def flags(self) -> list[Flag]:
        return [each for each in self._items if isinstance(each, Flag)]

    @property
    def tags(self) -> list[Tag]:
        return [item for items in self._items.values() for item in items if isinstance(item, Tag)]

    def show(self, markings: Iterable[Marking]) -> None:
        wanted = dict.fromkeys(each for each in markings if isinstance(each, Flag) or each.hexes)
        if wanted.keys() == self._items.keys():
            return
        for gone in self._items.keys() - wanted.keys():
            for item in self._items[gone]:
                self._scene.removeItem(item)
        old, self._items = self._items, {}
        for marking in wanted:
            self._items[marking] = old.get(marking) or _items(marking)
            for item in () if marking in old else self._items[marking]:
                self._scene.addItem(item)
        self._arrange()

    def _arrange(self) -> None:
        arrange(self.tags, self._view.zoom, self._view.hexmap.frame.box)
