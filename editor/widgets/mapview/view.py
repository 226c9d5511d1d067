"""A map that pans and zooms, and reports the pointer in board coordinates."""

from __future__ import annotations

import math
from collections.abc import Collection

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPalette,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from ...art.mapart import MapStyle
from ...art.table import paint_table, table_words
from ...edits.tools.base import Pointer
from ...hexes import Hex
from ...hexes.geometry import Point, bounds
from ...maps.assemble import assemble
from ...maps.hexmap import HexMap
from ...maps.table import Laid, laid
from ...model.scenario import Scenario
from .chunks import Chunks, rect_of
from .names import Names
from .shapes import point_of
from .tokens import Tokens

# Zoom moves in steps, so that cached chunks are met again.
_STEP = 2**0.25
_LEAST_ZOOM, _MOST_ZOOM = 2**-7, 8.0
_MARGIN = 24
# Sharpening waits this long for the wheel to stop.
_ZOOM_PAUSE_MS = 80
_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class MapView(QGraphicsView):
    # Each carries a Pointer; `hovered` carries None when the pointer leaves.
    pressed = Signal(object)
    dragged = Signal(object)
    released = Signal(object)
    hovered = Signal(object)
    right_clicked = Signal(object)
    right_dragged = Signal(object)
    right_released = Signal(object)
    zoomed = Signal(float)
    # Its map or its counters.
    changed = Signal()

    def __init__(self, hexmap: HexMap) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMouseTracking(True)
        self.tokens = Tokens(self.scene(), self.changed.emit)
        self.names = Names(self.scene(), hexmap)
        self._chunks = Chunks(hexmap)
        # An open table, which it shows in place of hexes.
        self.table: Laid | None = None
        self._sharpener = QTimer(self, singleShot=True)
        self._sharpener.timeout.connect(self._sharpen)
        # Until the user pans or zooms, the whole map stays in view as the window changes size.
        self._fitted = True
        self._framed = QRectF()
        self._space_held = False
        self._panning_from: QPoint | None = None
        self._dragging = Qt.MouseButton.NoButton
        self._wheel = 0.0

    @property
    def hexmap(self) -> HexMap:
        return self._chunks.hexmap

    @classmethod
    def of(cls, scenario: Scenario) -> MapView:
        view = MapView(assemble(scenario.map))
        view.show_table(laid(scenario))
        return view

    @property
    def extent(self) -> QRectF:
        return rect_of(self.table.table.box if self.table else self.hexmap.frame.box)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    @property
    def is_sharp(self) -> bool:
        return self._chunks.is_sharp

    def show_map(self, hexmap: HexMap) -> None:
        if hexmap is self.hexmap:
            return
        changed = self._chunks.set_map(hexmap)
        self.names.show_map(hexmap)
        self.changed.emit()
        if changed is not None:
            self._repaint_area(changed)
        else:
            self._reframe()

    def show_table(self, table: Laid | None, refit: bool = True) -> None:
        """Without `refit` the view stands still, as it must under a drag."""
        if table != self.table:
            self.table = table
            self.changed.emit()
            self.viewport().update()
        if refit and table and self.extent != self._framed:
            self._reframe()

    def _reframe(self) -> None:
        if self._fitted:
            self.fit()
        else:
            self._pad_scene()
        self.viewport().update()

    def set_map_style(self, style: MapStyle) -> None:
        if style != self._chunks.style:
            self._chunks.set_style(style)
            self.names.show_labels(style.shows("labels"))
            self.viewport().update()

    def position_of(self, at: Hex | Point) -> QPoint:
        """A hex's centre in the viewport."""
        return self.mapFromScene(point_of(at))

    def visible_area(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def fit(self) -> None:
        self._fit_area(self.extent, _MOST_ZOOM)
        self._fitted = True

    def look_at(self, point: QPointF) -> None:
        self._fitted = False
        self.centerOn(point)

    def reveal(self, hexes: Collection[Hex]) -> None:
        """Brings the hexes into view, moving no more than it must."""
        area = rect_of(bounds(hexes))
        visible = self.visible_area()
        if area.width() > visible.width() or area.height() > visible.height():
            self._fit_area(area, self.zoom)
            self._fitted = False
        elif not visible.contains(area):
            self.look_at(area.center())

    def zoom_by(self, steps: int, anchor: QPoint | None = None) -> None:
        level = math.log(self.zoom, _STEP)
        nearest = math.floor(level + 1e-6) if steps > 0 else math.ceil(level - 1e-6)
        self.set_zoom(_STEP ** (nearest + steps), anchor)

    def set_zoom(self, zoom: float, anchor: QPoint | None = None) -> None:
        middle = self.viewport().rect().center()
        anchor = middle if anchor is None else anchor
        held = self.mapToScene(anchor)
        zoom = min(max(zoom, _LEAST_ZOOM), _MOST_ZOOM)
        self.setTransform(self.transform().fromScale(zoom, zoom))
        self._pad_scene()
        self.look_at(held + QPointF(middle - anchor) / zoom)
        self._sharpener.start(_ZOOM_PAUSE_MS)
        self.zoomed.emit(zoom)

    def _fit_area(self, area: QRectF, most: float) -> None:
        if area.isEmpty():
            return
        room = self.viewport().size()
        across, down = (room.width() - _MARGIN) / area.width(), (room.height() - _MARGIN) / area.height()
        self.set_zoom(min(across, down, most))
        self.centerOn(area.center())

    def _pad_scene(self) -> None:
        # Half a view on every side lets any hex come to the middle.
        x, y = self.viewport().width() / self.zoom / 2, self.viewport().height() / self.zoom / 2
        self._framed = self.extent
        self.setSceneRect(self._framed.adjusted(-x, -y, x, y))

    def _repaint_area(self, area: QRectF) -> None:
        if not area.isEmpty():
            self.viewport().update(self.mapFromScene(area).boundingRect().adjusted(-2, -2, 2, 2))

    def _sharpen(self) -> None:
        if not self._chunks.is_sharp:
            self._repaint_area(self._chunks.sharpen())
            self._sharpener.start(0)

    def _pointer(self, event: QMouseEvent) -> Pointer:
        place = self.viewportTransform().inverted()[0].map(event.position())
        point = Point(place.x(), place.y())
        keys = event.modifiers()
        return Pointer(
            point,
            self.tokens.at(point),
            shift=bool(keys & Qt.KeyboardModifier.ShiftModifier),
            ctrl=bool(keys & Qt.KeyboardModifier.ControlModifier),
            alt=bool(keys & Qt.KeyboardModifier.AltModifier),
        )

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if held else Qt.CursorShape.ArrowCursor)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, self.palette().color(QPalette.ColorRole.Dark))
        if self.table:
            paint_table(painter, self.table)
            for words in table_words(self.table):
                words.draw(painter)
            return
        self._chunks.paint(painter, QRectF(rect))
        if not (self._chunks.is_sharp or self._sharpener.isActive()):
            self._sharpener.start(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()
        else:
            self._pad_scene()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        button = event.button()
        if button == Qt.MouseButton.MiddleButton or (
            button == Qt.MouseButton.LeftButton and self._space_held
        ):
            self._panning_from = event.position().toPoint()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        elif button in (_LEFT, _RIGHT) and not event.buttons() & self._dragging & ~button:
            self._dragging = button
            (self.pressed if button == _LEFT else self.right_clicked).emit(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick dabs are two dabs.
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning_from is not None:
            moved = event.position().toPoint() - self._panning_from
            self._panning_from += moved
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - moved.x())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() - moved.y())
            self._fitted = False
            return
        if event.buttons() & self._dragging:
            (self.dragged if self._dragging == _LEFT else self.right_dragged).emit(self._pointer(event))
        self.hovered.emit(self._pointer(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panning_from is not None:
            self._panning_from = None
            self._hold_space(self._space_held)
        if event.button() == self._dragging:
            self._dragging = Qt.MouseButton.NoButton
            (self.released if event.button() == _LEFT else self.right_released).emit(self._pointer(event))
            self.hovered.emit(self._pointer(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._fitted = False
            super().wheelEvent(event)
            return
        self._turn_wheel(event.angleDelta().y() / 120, event.position())

    def _turn_wheel(self, notches: float, position: QPointF) -> None:
        # Touchpads send fractions of a notch.
        self._wheel += notches
        if steps := int(self._wheel):
            self._wheel -= steps
            self.zoom_by(steps, position.toPoint())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.hovered.emit(None)
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self._turn_wheel(event.value() / (_STEP - 1), event.position())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)
        super().keyReleaseEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_space(False)
        super().focusOutEvent(event)
