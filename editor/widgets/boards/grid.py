"""The grid of boards. It shows a plan and reports gestures; the dialog changes the plan."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from ...edits.boards.plan import Plan, Square
from ...hexes import Hex
from ...maps.assemble import assemble
from ...maps.frame import Frame
from ...model.base import find
from ...model.layout import Layout, Placement
from ...model.scenario import Scenario
from ..mapview.shapes import pen, point_of, region, tint
from ..theme import colours
from ..thumbnails import Picture, picture
from .shelf import INK, draw_tag
from .squares import Squares

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_FAULT = "#ff6d00"
# On boards narrower than this, in pixels, only the one at the cursor is named.
_TAG_WIDTH = 70


class Grid(QWidget):
    # The cursor has moved.
    pointed = Signal()
    # Carries the two squares.
    moved = Signal(object, object)
    # Enter or Space asks for the chosen board at the cursor.
    wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Grid of boards")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(420, 300)
        self.square: Square = (0, 0)
        self.faults: frozenset[Hex] = frozenset()
        self._plan = Plan()
        self._scenario: Scenario | None = None
        self._frame: Frame | None = None
        self._target: tuple[Square, bool] | None = None
        self._pressed: QPointF | None = None
        self._pull: QPointF | None = None

    @property
    def squares(self) -> Squares:
        return Squares(self._plan, QRectF(self.rect()).adjusted(6, 6, -6, -6))

    def show_plan(self, plan: Plan, scenario: Scenario | None, faults: Iterable[Hex]) -> None:
        """The scenario is as the plan would leave it; an empty plan has none."""
        self._plan, self._scenario, self.faults = plan, scenario, frozenset(faults)
        self._frame = assemble(scenario.map).frame if scenario else None
        self.point_at(self.square)

    def point_at(self, square: Square) -> None:
        self.square = self.squares.nearest(square)
        self.update()
        self.pointed.emit()

    def aim(self, square: Square | None, fits: bool = True) -> None:
        """Marks where a dragged board would land."""
        self._target = None if square is None else (square, fits)
        self.update()

    def square_at(self, point: QPointF) -> Square | None:
        return self.squares.at(point) if QRectF(self.rect()).contains(point) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.point_at(self.squares.at(event.position()))
            self._pressed = event.position() if self._plan.at(self.square) else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            pull = event.position() - self._pressed
            if self._pull is not None or pull.manhattanLength() >= QApplication.startDragDistance():
                self._pull = pull
                self.aim(self.square_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        end = self.square_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and self._let_go() and end not in (None, self.square):
            self.moved.emit(self.square, end)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self._let_go():
            return
        if key in _ARROWS:
            (column, row), (across, down) = self.square, _ARROWS[key]
            end = (column + across, row + down)
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self._plan.at(self.square):
                self.moved.emit(self.square, end)
            else:
                self.point_at(end)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.wanted.emit()
        else:
            super().keyPressEvent(event)

    def _let_go(self) -> bool:
        """Whether a board was being dragged."""
        pull, self._pull, self._pressed = self._pull, None, None
        self.aim(None)
        return pull is not None

    def paintEvent(self, event: QPaintEvent) -> None:
        squares, c = self.squares, colours()
        painter = QPainter(self)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(pen(c.accent if self.hasFocus() else c.line, 1))
        painter.setBrush(QColor(c.base))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        self._paint_vacancies(painter, squares)
        if self._scenario and self._frame:
            self._paint_boards(painter, squares, self._scenario.map, self._frame)
        self._outline(painter, squares.rect(self.square), c.accent, 0)
        if self._scenario and self._frame:
            self._paint_marks(painter, squares, self._scenario, self._frame)
            self._paint_tags(painter, squares, self._scenario.map, self._frame)
        if self._target:
            square, fits = self._target
            self._outline(painter, squares.rect(square), c.accent if fits else c.error, 90)
        if self._scenario and self._pull is not None:
            layout = self._scenario.map
            held = next(each for each in layout.placements if (each.column, each.row) == self.square)
            painter.setOpacity(0.85)
            painter.translate(self._pull)
            self._paint_board(painter, squares, layout, held)
        painter.end()

    def _paint_vacancies(self, painter: QPainter, squares: Squares) -> None:
        c, taken = colours(), {piece.square for piece in self._plan.pieces}
        for square in (each for each in squares.all() if each not in taken):
            box = squares.rect(square).adjusted(5, 5, -5, -5)
            painter.setPen(pen(c.line, 1.2, Qt.PenStyle.DashLine))
            painter.setBrush(QColor(c.window))
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(QColor(c.muted))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "+" if taken else "Drag a board here")

    def _paint_boards(self, painter: QPainter, squares: Squares, layout: Layout, frame: Frame) -> None:
        placements = {each.id: each for each in layout.placements}
        for placement in (placements[placed.id] for placed in frame.stacked):
            is_held = self._pull is not None and (placement.column, placement.row) == self.square
            painter.setOpacity(0.3 if is_held else 1)
            self._paint_board(painter, squares, layout, placement)
        painter.setOpacity(1)

    def _paint_board(self, painter: QPainter, squares: Squares, layout: Layout, placement: Placement) -> None:
        # Copies of a board share a picture, whatever they are called and wherever they lie.
        overlays = (each for each in layout.overlays if each.at.placement == placement.id)
        alone = Layout(
            placements=(placement.changed(id="main", column=0, row=0),),
            overlays=tuple(each.changed(at=each.at._replace(placement="main")) for each in overlays),
            boards=tuple(filter(None, [find(layout.boards, placement.board)])),
            own_overlays=layout.own_overlays,
        )
        image, area = _picture(alone, _rounded_up(squares.scale * self.devicePixelRatioF()))
        place = area.translated(squares.offset((placement.column, placement.row)))
        painter.drawImage(squares.transform.mapRect(place), image)

    def _paint_marks(self, painter: QPainter, squares: Squares, scenario: Scenario, frame: Frame) -> None:
        origin = scenario.map.origin
        painter.setPen(pen(_FAULT, 2))
        painter.setBrush(tint(_FAULT, 150))
        painter.drawPath(squares.transform.map(region(at.minus(origin) for at in self.faults)))
        painter.setPen(pen("white", 1))
        box = QRectF(0, 0, *[max(5, 44 * squares.scale)] * 2)
        for group, unit in scenario.units():
            if unit.at and (at := frame.hex(unit.at)) is not None:
                side = find(scenario.sides, group.side)
                painter.setBrush(QColor(side.colour if side else INK))
                box.moveCenter(squares.transform.map(point_of(at.minus(origin))))
                painter.drawRoundedRect(box, 1.5, 1.5)

    def _paint_tags(self, painter: QPainter, squares: Squares, layout: Layout, frame: Frame) -> None:
        roomy = squares.pitch.width() >= _TAG_WIDTH
        for each in layout.placements:
            square = (each.column, each.row)
            if not roomy and square != self.square:
                continue
            box = squares.rect(square)
            name = frame.code(each.id) if len(layout.placements) > 1 else frame.boards[each.id].board.name
            words = [name, "turned" if each.turned else "", f"{each.half} half" if each.half else ""]
            draw_tag(
                painter,
                " · ".join(filter(None, words)),
                box.center(),
                widest=box.width() if roomy else self.width(),
            )

    def _outline(self, painter: QPainter, box: QRectF, colour: str, alpha: int) -> None:
        box = box.adjusted(2, 2, -2, -2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen("white", 5))
        painter.drawRoundedRect(box, 5, 5)
        painter.setBrush(tint(colour, alpha))
        painter.setPen(pen(colour, 3))
        painter.drawRoundedRect(box, 5, 5)


def _rounded_up(scale: float) -> float:
    """To a few sizes, so that resizing the dialog does not redraw every board at every step."""
    return 1.5 ** math.ceil(math.log(scale, 1.5))


@lru_cache(maxsize=128)
def _picture(layout: Layout, scale: float) -> Picture:
    return picture(assemble(layout), scale)
