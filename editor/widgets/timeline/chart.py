"""The timeline, drawn. Its bars are dragged, or moved with the keys."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ...engine.survey import Survey
from ...model.scenario import Scenario
from ..document import Document
from ..labels import tooltip
from ..mapview.shapes import pen, tint
from ..theme import colours
from .lanes import Bar, Lane, lanes, last_turn, moved

_FEWEST_TURNS, _SPARE_TURNS = 10, 3
# In pixels. A turn too far off to fit is an arrow at the edge, and does not squeeze the others.
_NARROWEST_TURN, _WIDEST_TURN = 12, 44
_MARGIN, _GRIP = 4, 6
_CENTRED, _MIDDLE = Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignVCenter
_Key = Qt.Key


class _Drag(NamedTuple):
    lane: Lane
    # None moves the whole lane.
    grip: int | None
    start: float


class Chart(QWidget):
    # Carries the index of the lane that the keys now move.
    pointed = Signal(int)

    def __init__(self, document: Document, current: int = 0) -> None:
        super().__init__()
        self._document = document
        self.current = current
        self.lanes: list[Lane] = []
        self._drag: _Drag | None = None
        self._dragged = False
        self._ends: list[int] = []
        self._last_turn: int | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMouseTracking(True)
        self.follow()

    def follow(self) -> None:
        """Shows the scenario as it now is."""
        self._drag = None
        self._show(self._document.committed)
        self._ends = [turn for lane in self.lanes for bar in lane.bars for turn in (bar.first, bar.last or 0)]
        self.setFixedHeight(self._top(len(self.lanes)) + 2)
        self._point(self.current)

    @property
    def turns(self) -> int:
        furthest = max((turn for turn in self._ends if turn * _NARROWEST_TURN <= self.width()), default=0)
        return max(_FEWEST_TURNS, furthest + _SPARE_TURNS, self.width() // _WIDEST_TURN)

    def line_x(self, boundary: float) -> float:
        """The place that has so many turns to its left."""
        return _MARGIN + (self.width() - 2 * _MARGIN) * min(max(boundary, 0), self.turns) / self.turns

    def track(self, index: int) -> QRectF:
        """Where a lane's bars lie, under its name."""
        line = self.fontMetrics().height()
        return QRectF(_MARGIN, self._top(index) + line + 4, self.width() - 2 * _MARGIN, line + 3)

    def _top(self, index: int) -> int:
        line = self.fontMetrics().height()
        return line + 6 + index * (2 * line + 13)

    def _show(self, scenario: Scenario) -> None:
        survey = Survey(scenario, self._document.rules)
        self.lanes, self._last_turn = lanes(survey), last_turn(survey)
        self.update()

    def _point(self, index: int) -> None:
        self.current = min(max(index, 0), max(len(self.lanes) - 1, 0))
        if self.lanes:
            lane = self.lanes[self.current]
            self.setAccessibleDescription(f"{lane.name}, {lane.words}")
        self.pointed.emit(self.current)
        self.update()

    def _lane_at(self, point: QPointF) -> int | None:
        return next((n for n in range(len(self.lanes)) if self._top(n) <= point.y() < self._top(n + 1)), None)

    def _grip_at(self, lane: Lane, x: float) -> int | None:
        """A lane's only grip is the whole lane. The middle of a narrow bar is left for moving it."""
        reach = min(_GRIP, (self.line_x(1) - self.line_x(0)) / 3)
        near = [(abs(self.line_x(grip.boundary) - x), n) for n, grip in enumerate(lane.grips)]
        return min(near)[1] if len(near) > 1 and min(near)[0] <= reach else None

    def _dropped(self, drag: _Drag, x: float) -> Scenario:
        within = min(max(x, 0), self.width())
        turns = round((within - drag.start) / (self.line_x(1) - self.line_x(0)))
        return moved(self._document.committed, drag.lane, drag.grip, turns)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._lane_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and index is not None:
            self._point(index)
            lane, x = self.lanes[index], event.position().x()
            self._drag, self._dragged = _Drag(lane, self._grip_at(lane, x), x), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, shape = event.position().x(), Qt.CursorShape
        if self._drag:
            self._dragged |= abs(x - self._drag.start) > _MARGIN
            if self._dragged:
                self._show(self._dropped(self._drag, x))
        elif (index := self._lane_at(event.position())) is None:
            self.unsetCursor()
        elif self._grip_at(self.lanes[index], x) is not None:
            self.setCursor(shape.SplitHCursor)
        else:
            self.setCursor(shape.OpenHandCursor if self.lanes[index].grips else shape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self._drag
        if drag is None or event.button() != Qt.MouseButton.LeftButton:
            return
        after = self._dropped(drag, event.position().x())
        self.follow()
        if self._dragged:
            self._document.commit(f"Reschedule {drag.lane.name}", after)
        else:
            self._document.select(drag.lane.where)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        if self._drag:
            if key == _Key.Key_Escape:
                self.follow()
        elif not self.lanes:
            super().keyPressEvent(event)
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._point(self.current + (1 if key == _Key.Key_Down else -1))
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._document.select(self.lanes[self.current].where)
        elif key in (_Key.Key_Left, _Key.Key_Right):
            lane, grip = self.lanes[self.current], None
            if held & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier):
                grip = len(lane.grips) - 1 if held & Qt.KeyboardModifier.ShiftModifier else 0
            after = moved(self._document.committed, lane, grip, 1 if key == _Key.Key_Right else -1)
            self._document.commit(f"Reschedule {lane.name}", after, merge=("timeline", lane.key))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # The window's commands have some of these keys too.
            if event.key() in (_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down):
                event.accept()
                return True
        elif isinstance(event, QHelpEvent) and (index := self._lane_at(QPointF(event.pos()))) is not None:
            lane = self.lanes[index]
            how = "Drag to move it, or click to edit it." if lane.grips else "Its turn is set in its form."
            QToolTip.showText(event.globalPos(), tooltip(lane.name, lane.words.capitalize(), how), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, painter = colours(), QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(c.line, 1))
        painter.setBrush(QColor(c.card))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        if self.lanes and self.hasFocus():
            top = self._top(self.current)
            painter.fillRect(1, top, self.width() - 2, self._top(self.current + 1) - top, QColor(c.chosen))
        self._paint_turns(painter)
        for index, lane in enumerate(self.lanes):
            self._paint_lane(painter, lane, self.track(index))
        painter.end()

    def _paint_turns(self, painter: QPainter) -> None:
        c, head, width = colours(), self._top(0), self.line_x(1) - self.line_x(0)
        room = self.fontMetrics().horizontalAdvance(str(self.turns)) + 2
        every = next((step for step in (1, 2, 5, 10, 20) if step * width >= room), 50)
        for turn in range(1, self.turns + 1):
            cell = QRectF(self.line_x(turn - 1), 1, width, self.height() - 2)
            over = self._last_turn is not None and turn > self._last_turn
            if over or turn % 2 == 0:
                painter.fillRect(cell, tint(c.text, 34 if over else 10))
            if turn % every == 0 and cell.center().x() + room / 2 <= self.width():
                painter.setPen(QColor(c.muted))
                painter.drawText(QRectF(cell.center().x() - room, 0, 2 * room, head), _CENTRED, str(turn))
        painter.setPen(pen(c.line, 1))
        painter.drawLine(QPointF(1, head - 0.5), QPointF(self.width() - 1, head - 0.5))

    def _paint_lane(self, painter: QPainter, lane: Lane, track: QRectF) -> None:
        c, metrics = colours(), self.fontMetrics()
        title = QRectF(
            track.left() + 2, track.top() - metrics.height() - 1, track.width() - 4, metrics.height()
        )
        room = int(title.width()) - metrics.horizontalAdvance(lane.words) - 8
        painter.setPen(QColor(c.text))
        painter.drawText(title, _MIDDLE, metrics.elidedText(lane.name, Qt.TextElideMode.ElideMiddle, room))
        painter.setPen(QColor(c.muted))
        painter.drawText(title, _MIDDLE | Qt.AlignmentFlag.AlignRight, lane.words)
        for bar in lane.bars:
            self._paint_bar(painter, lane, bar, track)
        for grip in lane.grips if len(lane.grips) > 1 else ():
            painter.setPen(pen(c.text, 1))
            painter.setBrush(QColor(c.base))
            knob = QRectF(self.line_x(grip.boundary) - 2.5, track.top() + 3, 5, track.height() - 6)
            painter.drawRoundedRect(knob, 2, 2)

    def _paint_bar(self, painter: QPainter, lane: Lane, bar: Bar, track: QRectF) -> None:
        last = self.turns if bar.last is None else min(bar.last, self.turns)
        left, right = self.line_x(bar.first - 1) + 1, self.line_x(last) - 1
        if bar.first > self.turns and bar is lane.bars[0]:
            painter.setPen(QColor(colours().text))
            painter.drawText(track, _MIDDLE | Qt.AlignmentFlag.AlignRight, "→")
        if last < max(bar.first, 1):
            return
        box, colour = QRectF(left, track.top(), max(right - left, 2), track.height()), QColor(lane.colour)
        if bar.look != "solid" and QColor(colours().card).lightness() < 128:
            colour = colour.lighter(150)
        painter.setPen(pen(colour, 1) if bar.look == "striped" else Qt.PenStyle.NoPen)
        painter.setBrush(colour if bar.look == "solid" else tint(colour, 60))
        painter.drawRoundedRect(box, 4, 4)
        if bar.look == "striped":
            painter.setBrush(QBrush(tint(colour, 110), Qt.BrushStyle.BDiagPattern))
            painter.drawRoundedRect(box, 4, 4)
        on_colour = "black" if colour.lightness() > 150 else "white"
        painter.setPen(QColor(on_colour if bar.look == "solid" else colours().text))
        if self.fontMetrics().horizontalAdvance(bar.text) <= box.width():
            painter.drawText(box, _CENTRED, bar.text)
        width = self.line_x(1) - self.line_x(0)
        for turn in range(max(bar.first, 1), last + 1) if lane.rolls else ():
            rolls = str(lane.rolls[(turn - bar.first) % len(lane.rolls)])
            fitting = [
                text
                for text in (f"×{rolls}", rolls)
                if self.fontMetrics().horizontalAdvance(text) < width - 2
            ]
            cell = QRectF(self.line_x(turn - 1), box.top(), width, box.height())
            painter.drawText(cell, _CENTRED, next(iter(fitting), ""))
