"""The picture with its four points, which are clicked in, dragged and nudged."""

from __future__ import annotations

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPalette,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from ...edits.tracing.alignment import POINTS
from ..mapview.shapes import pen, tint
from .pictures import fitting, halvings

CHOSEN_INK, OTHER_INK = "#ffd83d", "#ffffff"
_GRAB = 14
_MOST_ZOOM = 16.0
_ZOOM_STEP = 2**0.5
_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
_ZOOM_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


def draw_badge(painter: QPainter, at: QPointF, index: int, chosen: bool) -> None:
    painter.setPen(pen("#1b1b1b", 1.5))
    painter.setBrush(QColor(CHOSEN_INK if chosen else OTHER_INK))
    painter.drawEllipse(at, 9, 9)
    painter.drawText(QRectF(at.x() - 9, at.y() - 9, 18, 18), Qt.AlignmentFlag.AlignCenter, str(index + 1))


class PointView(QGraphicsView):
    """The scene's unit is the picture's pixel."""

    # The points, or which is chosen.
    changed = Signal()

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Picture")
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.points: list[QPointF | None] = [None] * POINTS
        self.chosen = 0
        # The hexes in the map's coordinates, and what takes them to the picture's.
        self.grid: tuple[QPainterPath, QTransform] | None = None
        self._sizes = halvings(image)
        self._area = QRectF(image.rect())
        self.setSceneRect(self._area.adjusted(-image.width(), -image.height(), image.width(), image.height()))
        self._fitted = True
        self._pressed_at: QPoint | None = None
        self._panning = False
        # From the pointer to the point that it holds.
        self._held: QPointF | None = None

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def choose(self, index: int) -> None:
        self.chosen = index
        if (point := self.points[index]) is not None:
            self.ensureVisible(QRectF(point, point), _GRAB, _GRAB)
        self._tell()

    def clear(self) -> None:
        self.points = [None] * POINTS
        self.choose(0)

    def fit(self) -> None:
        self.setTransform(QTransform.fromScale(self._whole_zoom(), self._whole_zoom()))
        self.centerOn(self._area.center())
        self._fitted = True

    def zoom_by(self, steps: float, anchor: QPoint | None = None) -> None:
        """Without an anchor, it brings the chosen point to the middle."""
        middle = self.viewport().rect().center()
        held = self.mapToScene(middle if anchor is None else anchor)
        zoom = min(self.zoom * _ZOOM_STEP**steps, _MOST_ZOOM)
        if zoom <= self._whole_zoom() * 1.001:
            self.fit()
            return
        self._fitted = False
        self.setTransform(QTransform.fromScale(zoom, zoom))
        if anchor is None:
            self.centerOn(self.points[self.chosen] or held)
        else:
            self.centerOn(held + QPointF(middle - anchor) / zoom)

    def _whole_zoom(self) -> float:
        room = self.viewport().size()
        return min(room.width() / self._area.width(), room.height() / self._area.height())

    def _tell(self) -> None:
        self.changed.emit()
        self.viewport().update()

    def _put(self, point: QPointF) -> None:
        x, y = min(max(point.x(), 0), self._area.width()), min(max(point.y(), 0), self._area.height())
        self.points[self.chosen] = QPointF(x, y)

    def _in_picture(self, event: QMouseEvent) -> QPointF:
        return self.viewportTransform().inverted()[0].map(event.position())

    def _point_near(self, place: QPointF) -> tuple[int, QPointF] | None:
        near = [
            ((point - place).manhattanLength() * self.zoom, index, point)
            for index, point in enumerate(self.points)
            if point is not None
        ]
        return min(near)[1:] if near and min(near)[0] <= 1.5 * _GRAB else None

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, self.palette().color(QPalette.ColorRole.Dark))
        painter.drawImage(
            self._area, fitting(self._sizes, self._area.width() * painter.deviceTransform().m11())
        )

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        view = painter.worldTransform()
        painter.resetTransform()
        if self.grid:
            lines = (self.grid[1] * view).map(self.grid[0])
            # Hairlines are quick. A dark one beside a bright one shows on any picture.
            for colour, shift in ((tint("#000000", 70), 1), (QColor("#ff5cf0"), 0)):
                painter.strokePath(lines.translated(shift, shift), pen(colour, 0))
        for index, point in enumerate(self.points):
            if point is not None:
                at, chosen = view.map(point), index == self.chosen
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for ink, width in (("#1b1b1b", 3.5), (CHOSEN_INK if chosen else OTHER_INK, 1.5)):
                    painter.setPen(pen(ink, width))
                    painter.drawEllipse(at, 9, 9)
                    for way in _ARROWS.values():
                        painter.drawLine(at + way * 4, at + way * _GRAB)
                draw_badge(painter, at + QPointF(18, -18), index, chosen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(event.angleDelta().y() / 120, event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        self._panning = event.button() != Qt.MouseButton.LeftButton
        if not self._panning and (near := self._point_near(self._in_picture(event))):
            self.chosen, self._held = near[0], near[1] - self._in_picture(event)
            self._tell()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self._put(self._in_picture(event) + self._held)
            self._tell()
        elif self._pressed_at is not None:
            moved = event.position().toPoint() - self._pressed_at
            if self._panning or moved.manhattanLength() >= QApplication.startDragDistance():
                self._panning, self._fitted = True, False
                self._pressed_at += moved
                self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - moved.x())
                self.verticalScrollBar().setValue(self.verticalScrollBar().value() - moved.y())
        elif self._point_near(self._in_picture(event)):
            self.viewport().setCursor(Qt.CursorShape.SizeAllCursor)
        else:
            placing = any(point is None for point in self.points)
            self.viewport().setCursor(
                Qt.CursorShape.CrossCursor if placing else Qt.CursorShape.OpenHandCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed_at is not None and self._held is None and not self._panning
        self._pressed_at = self._held = None
        if clicked and self.points[self.chosen] is None and self._area.contains(self._in_picture(event)):
            self._put(self._in_picture(event))
        if self.points[self.chosen] is not None:
            missing = (index for index, point in enumerate(self.points) if point is None)
            self.chosen = next(missing, self.chosen)
        self._tell()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, point = event.key(), self.points[self.chosen]
        if key in _ARROWS and point is not None:
            pixels = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._put(point + _ARROWS[key] * pixels / self.zoom)
            self.choose(self.chosen)
        elif key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key])
        elif 0 <= key - Qt.Key.Key_1 < POINTS:
            self.choose(key - Qt.Key.Key_1)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            # Straight after a click, the next point is the chosen one, and the click is what to take back.
            self.chosen = max(0, self.chosen - (point is None))
            self.points[self.chosen] = None
            self._tell()
        else:
            super().keyPressEvent(event)
