"""The whole map in small, with a frame round the part in view."""

from __future__ import annotations

import math
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, QTimer, SignalInstance
from PySide6.QtGui import (
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPalette,
    QPolygonF,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from ...art.canvas import saved
from ...art.mapart import REACH, MapStyle, paint_map
from ...art.table import paint_table
from ...hexes.geometry import RADIUS, centre
from ...maps.hexmap import HexMap
from ..mapview.chunks import rect_of
from ..mapview.shapes import pen, point_of, tint
from ..mapview.view import MapView

_STYLE = MapStyle(grid=False, numbers=False)
_MARGIN = 6
# A piece of this many scene units, or pixels if that is less, takes a few milliseconds to draw.
_PIECE_UNITS, _PIECE_PIXELS = 520, 72
# Drawing waits until the map and the view have been left alone for this long.
_REST_MS = 200


class _Picture:
    """A map at one scale, and the pieces of it that are out of date."""

    def __init__(self, hexmap: HexMap, scale: float, stand_in: _Picture | None) -> None:
        self.hexmap, self.scale = hexmap, scale
        corner = rect_of(hexmap.frame.box)
        size = QSize(math.ceil(corner.width() * scale), math.ceil(corner.height() * scale))
        self.area = QRectF(corner.topLeft(), size.toSizeF() / scale)
        self.image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        self.image.fill(Qt.GlobalColor.transparent)
        self._to_pixels = QTransform().scale(scale, scale).translate(-corner.left(), -corner.top())
        self._side = max(1, min(round(_PIECE_UNITS * scale), _PIECE_PIXELS))
        self.stale = dict.fromkeys(self._pieces(self.area))
        if stand_in:
            painter = QPainter(self.image)
            painter.drawImage(self._to_pixels.mapRect(stand_in.area), stand_in.image)
            painter.end()

    def show(self, hexmap: HexMap) -> None:
        """The map must have the same frame."""
        for x, y in map(centre, self.hexmap.differences(hexmap) or ()):
            self.stale.update(dict.fromkeys(self._pieces(QRectF(x - REACH, y - REACH, 2 * REACH, 2 * REACH))))
        self.hexmap = hexmap

    def draw_piece(self) -> None:
        piece = next(iter(self.stale))
        del self.stale[piece]
        pixels = QRect(piece[0] * self._side, piece[1] * self._side, self._side, self._side)
        painter = QPainter(self.image)
        try:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(pixels, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setClipRect(pixels)
            painter.setTransform(self._to_pixels)
            area = self._to_pixels.inverted()[0].mapRect(QRectF(pixels))
            paint_map(painter, self.hexmap, area, self.scale, _STYLE)
        finally:
            painter.end()

    def _pieces(self, area: QRectF) -> Iterator[tuple[int, int]]:
        pixels = self._to_pixels.mapRect(area).toAlignedRect() & self.image.rect()
        for y in range(pixels.top() // self._side, pixels.bottom() // self._side + 1):
            for x in range(pixels.left() // self._side, pixels.right() // self._side + 1):
                yield x, y


class Minimap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Minimap")
        self.setToolTip("Click or drag to move the view")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(80, 80)
        self._view: MapView | None = None
        # One for each tab, so that coming back to it draws nothing again.
        self._pictures: WeakKeyDictionary[MapView, _Picture] = WeakKeyDictionary()
        self._dots: dict[str, QPolygonF] = {}
        self._behind = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    @property
    def is_current(self) -> bool:
        """Nothing is left to draw."""
        picture = self._picture()
        return not self._behind and not (picture and picture.stale)

    def follow(self, view: MapView | None) -> None:
        if view is self._view:
            return
        if self._view is not None:
            self._view.changed.disconnect(self._fall_behind)
            for signal in _movements(self._view):
                signal.disconnect(self._follow_movement)
        self._view, self._dots = view, {}
        if view is not None:
            view.changed.connect(self._fall_behind)
            for signal in _movements(view):
                signal.connect(self._follow_movement)
        self._fall_behind()
        self.update()

    def position_of(self, point: QPointF) -> QPointF:
        """Where a point of the map is shown."""
        return self._placement().map(point)

    def sizeHint(self) -> QSize:
        return QSize(240, 200)

    def _picture(self) -> _Picture | None:
        return None if self._view is None else self._pictures.get(self._view)

    def _placement(self) -> QTransform:
        assert self._view is not None
        area = self._view.extent
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        scale = min(room.width() / area.width(), room.height() / area.height())
        # On a whole pixel, so that the picture stays sharp.
        corner = (room.center() - QPointF(area.width(), area.height()) * scale / 2).toPoint()
        return QTransform(scale, 0, 0, scale, corner.x(), corner.y()).translate(-area.left(), -area.top())

    def _fall_behind(self) -> None:
        self._behind = True
        if self.isVisible():
            self._timer.start(_REST_MS)

    def _follow_movement(self) -> None:
        if self._timer.isActive():
            self._timer.start(_REST_MS)
        self.update()

    def _work(self) -> None:
        # A dock behind another's tab is visible to Qt, but moved out of sight.
        if self.visibleRegion().isEmpty():
            return
        if self._behind:
            self._catch_up()
        elif (picture := self._picture()) and picture.stale:
            picture.draw_piece()
        self.update()
        if not self.is_current:
            self._timer.start(1)

    def _catch_up(self) -> None:
        self._behind = False
        view, picture = self._view, self._picture()
        if view is None:
            return
        scale = self._placement().m11() * self.devicePixelRatioF()
        if picture and picture.hexmap.frame is view.hexmap.frame and picture.scale == scale:
            picture.show(view.hexmap)
        elif view.table is None:
            self._pictures[view] = _Picture(view.hexmap, scale, picture)
        self._dots = {}
        for colour, at in dict.fromkeys((token.counter.colour, token.at) for token in view.tokens):
            self._dots.setdefault(colour, QPolygonF()).append(point_of(at))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.is_current or self._timer.isActive()):
            self._timer.start(_REST_MS)
        painter = QPainter(self)
        painter.fillRect(self.rect(), self.palette().color(QPalette.ColorRole.Dark))
        if self._view is not None:
            place = self._placement()
            if picture := self._picture():
                painter.drawImage(place.mapRect(picture.area), picture.image)
            if self._view.table:
                with saved(painter):
                    painter.setTransform(place)
                    paint_table(painter, self._view.table)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_dots(painter, place)
            whole = place.mapRect(self._view.extent).adjusted(-2, -2, 2, 2)
            _paint_frame(painter, whole, place.mapRect(self._view.visible_area()) & whole)
        painter.end()

    def _paint_dots(self, painter: QPainter, place: QTransform) -> None:
        width = max(3.0, RADIUS * place.m11())
        for colour, points in self._dots.items():
            shown = place.map(points)
            for ink, rim in (("#1b1b1b", 2), (colour, 0)):
                painter.setPen(pen(ink, width + rim))
                painter.drawPoints(shown)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._view is not None and event.buttons() & Qt.MouseButton.LeftButton:
            self._view.look_at(self._placement().inverted()[0].map(event.position()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fall_behind()


def _movements(view: MapView) -> list[SignalInstance]:
    bars = view.horizontalScrollBar(), view.verticalScrollBar()
    return [view.zoomed, *(bar.valueChanged for bar in bars), *(bar.rangeChanged for bar in bars)]


def _paint_frame(painter: QPainter, whole: QRectF, seen: QRectF) -> None:
    unseen = QPainterPath()
    unseen.addRect(whole.adjusted(2, 2, -2, -2))
    unseen.addRect(seen & whole.adjusted(2, 2, -2, -2))
    painter.fillPath(unseen, tint("#000000", 55))
    for colour, width in (("#1b1b1b", 3.5), ("#ffffff", 1.5)):
        painter.setPen(pen(colour, width))
        painter.drawRect(seen)
