"""The editor's keyboard cursor. It gives the map the signals of a pointer, so no tool knows about it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from ..edits.tabletop import inches
from ..edits.tools.base import Pointer
from ..engine.display import Spot
from ..hexes import Hex, Hexside
from ..hexes.corners import Corner
from ..hexes.geometry import Point, centre, ends, hex_at, midpoint
from ..maps.table import INCH
from .mapview.ring import Ring
from .mapview.stepping import ARROWS, STRIDE, beside, next_corner
from .play import camera, ground
from .play.controls import key_name
from .toolbox import Toolbox

if TYPE_CHECKING:
    from .canvas import Canvas

# As on a numeric keypad.
_WAYS = {**ARROWS, "Home": (-1, -1), "PgUp": (1, -1), "End": (-1, 1), "PgDown": (1, 1)}
_ROUND = {Qt.Key.Key_Comma.value: -1, Qt.Key.Key_Period.value: 1}
_FINE = INCH / 4
# How far towards a hexside the cursor stands, so that it is still in its own hex.
_REACH = 0.9
_TYPE = QEvent.Type
_MOUSE = (_TYPE.MouseButtonPress, _TYPE.MouseButtonDblClick, _TYPE.Wheel)


class MapKeys(QObject):
    """It shows at the first arrow key, and goes when the mouse is used. Until then it takes no other key."""

    def __init__(self, canvas: Canvas, toolbox: Toolbox) -> None:
        super().__init__(canvas)
        self.ring = Ring(canvas)
        self.is_shown = False
        # Since its last click. Otherwise Enter ends what is under way.
        self.has_moved = False
        # Takes its clicks in place of the tool, while a form has borrowed the map.
        self._borrower: Callable[[Hex], None] | None = None
        self._canvas, self._toolbox, self._mode = canvas, toolbox, toolbox.mode
        self._at: Spot | None = None
        # Within a hex: one of its sides, or else a counter of its stack.
        self._side: int | None = None
        self._depth = 0
        # The press that is being held, and where a drag along hexsides has come to.
        self._held: Pointer | None = None
        self._is_right = False
        self._corner: Corner | None = None
        # Where a drag last left the map.
        self._edge: Spot | None = None
        # Space is down, and has not yet panned.
        self._tapping = self._space_down = False
        self._mouse = QPointF()
        canvas.installEventFilter(self)
        canvas.viewport().installEventFilter(self)
        canvas.zoomed.connect(self._follow_zoom)
        canvas.document.changed.connect(self._follow_edit)
        canvas.cancelled.connect(self._follow_edit)
        toolbox.changed.connect(self._follow_tool)

    def show(self) -> None:
        """Where it was left, or under the mouse, or else in the middle of the view."""
        canvas, seen = self._canvas, self._canvas.visible_area()
        at = self._at or (canvas.pointer and self._spot(canvas.pointer.point))
        if not (at and ground.holds(canvas, at) and seen.contains(QPointF(*ground.middle(at)))):
            middle = Point(seen.center().x(), seen.center().y())
            at = self._spot(middle)
            if not ground.holds(canvas, at):
                spots: list[Spot] = [*canvas.hexmap.terrain] if isinstance(at, Hex) else [Point(0, 0)]
                at = min(spots, key=lambda each: math.dist(middle, ground.middle(each)))
        self._at, self.is_shown = at, True
        self._report()

    def go_to(self, at: Hex) -> None:
        if at in self._canvas.hexmap and not self._held:
            self._at = at
            if self.is_shown:
                self._report()

    def lend(self, borrower: Callable[[Hex], None] | None) -> None:
        self._borrower, self.has_moved = borrower, False
        self._draw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent):
            if kind == _TYPE.KeyRelease and event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
                tapped, self._tapping, self._space_down = self._tapping, False, False
                if tapped:
                    self._click(key_name(event).split("+"))
            return kind == _TYPE.KeyPress and self._key(event)
        if kind == _TYPE.MouseMove and isinstance(event, QMouseEvent):
            # Neither a jog of the desk nor a window that closes over the mouse should lose a stroke.
            is_still, self._mouse = event.globalPosition() == self._mouse, event.globalPosition()
            if self._held or (self.is_shown and is_still):
                return True
            self._hide()
            self._at = None
        elif kind in _MOUSE or kind == _TYPE.Hide:
            self._hide()
        elif kind == _TYPE.Leave and watched is not self._canvas:
            return self.is_shown
        elif kind in (_TYPE.FocusIn, _TYPE.FocusOut):
            self._tapping = self._space_down = False
            self._abandon()
        elif kind == _TYPE.Resize:
            self._draw()
        return False

    def _key(self, event: QKeyEvent) -> bool:
        *held, key = key_name(event).split("+")
        is_new = not event.isAutoRepeat()
        if key == "Space":
            if is_new:
                self._space_down, self._tapping = True, self.is_shown
            return False
        if key in _WAYS and (self._space_down or (self._canvas.is_busy and not self._held)):
            self._tapping = False
            return False
        if not self.is_shown:
            if key in ARROWS:
                self.show()
                self.has_moved = True
            return key in ARROWS
        if key in _WAYS:
            for _ in range(STRIDE if "Ctrl" in held else 1):
                self._step(*_WAYS[key], fine="Shift" in held)
        elif event.key() in _ROUND:
            self._go_round(_ROUND[event.key()])
        elif key == "Enter" and (self._held or self.has_moved or not self._canvas.bench.memory.route_start):
            if is_new:
                self._click(held)
        elif key in ("J", "Q") and not self._borrower:
            if is_new and self._held:
                self._release()
            elif is_new:
                self._press(held if key == "J" else [], right=key == "Q", keep=key == "J" or "Shift" in held)
        elif event.key() == Qt.Key.Key_Escape and self._held:
            self._abandon()
        else:
            return False
        return True

    def _spot(self, point: Point) -> Spot:
        return Point(*(round(each) * INCH for each in inches(point))) if self._canvas.table else hex_at(point)

    def _hexside(self) -> Hexside | None:
        side = self._side
        if side is None and self._toolbox.mode == "hexsides":
            side = 0
        return self._at.sides()[side] if isinstance(self._at, Hex) and side is not None else None

    def _point(self) -> Point:
        at, tokens = self._at, self._canvas.tokens
        assert at is not None
        if not isinstance(at, Hex):
            return at
        if self._corner:
            return self._corner.point
        if side := self._hexside():
            return Point(*(a + (b - a) * _REACH for a, b in zip(centre(at), midpoint(side), strict=True)))
        stack = [] if self._held else tokens.stack(at)
        item = tokens.item(stack[-1 - self._depth % len(stack)].id) if len(stack) > 1 else None
        return Point(item.x(), item.y()) if item else centre(at)

    def _pointer(self) -> Pointer:
        point = self._point()
        return replace(self._held or Pointer(point), point=point, token=self._canvas.tokens.at(point))

    def _step(self, across: int, down: int, fine: bool) -> None:
        at, holds = self._at, partial(ground.holds, self._canvas)
        assert at is not None
        if self._held and (side := self._hexside()):
            self._walk(side, across, down)
        else:
            self._at, self._depth = beside(at, across, down, holds, _FINE if fine else INCH), 0
            if self._at == at and holds(at) and self._held and self._toolbox.mode == "links":
                # A road may lead off the edge.
                self._at, self._edge = beside(at, across, down, lambda _: True), at
        self._moved()

    def _walk(self, side: Hexside, across: int, down: int) -> None:
        """From corner to corner, beginning at whichever end of the pressed hexside lies that way."""
        corner = self._corner or Corner.nearest(
            max(ends(side), key=lambda end: end.x * across + end.y * down)
        )
        onward = next_corner(corner, across, down)
        shared = corner.hexes & onward.hexes
        if onward != corner and (inside := [at for at in sorted(shared) if at in self._canvas.hexmap]):
            at = min(inside, key=lambda each: each != self._at)
            self._at, self._side, self._corner = at, at.sides().index(corner.side_to(onward)), onward

    def _go_round(self, by: int) -> None:
        """Through a hex's counters and sides, or a table's pieces."""
        at, canvas = self._at, self._canvas
        assert at is not None
        if self._held:
            return
        if isinstance(at, Hex):
            inner = 0 if self._toolbox.mode == "hexsides" else max(len(canvas.tokens.stack(at)), 1)
            side = self._hexside()
            stop = inner + at.sides().index(side) if side else self._depth % inner
            stop = (stop + by) % (inner + 6)
            self._side, self._depth = (None, stop) if stop < inner else (stop - inner, 0)
        elif places := sorted({ground.middle(token.at) for token in canvas.tokens}, reverse=by < 0):
            self._at = next((each for each in places if (each > at if by > 0 else each < at)), places[0])
        self._moved()

    def _moved(self) -> None:
        self.has_moved = True
        if self._held:
            (self._canvas.right_dragged if self._is_right else self._canvas.dragged).emit(self._pointer())
            if not self._canvas.is_busy:
                self._release()
        self._report()

    def _click(self, held: list[str]) -> None:
        if self._held:
            self._release()
        elif self._borrower and isinstance(self._at, Hex):
            self.has_moved = False
            self._borrower(self._at)
        else:
            self._press(held, right=False, keep=False)

    def _press(self, held: list[str], right: bool, keep: bool) -> None:
        canvas = self._canvas
        pointer = replace(self._pointer(), shift="Shift" in held, ctrl="Ctrl" in held, alt="Alt" in held)
        self._is_right = right
        (canvas.right_clicked if right else canvas.pressed).emit(pointer)
        self._held = pointer
        # Some tools, such as the bucket, are done at the press.
        if keep and canvas.is_busy:
            self._report()
        else:
            self._release(pointer)

    def _release(self, pointer: Pointer | None = None) -> None:
        canvas, pointer = self._canvas, pointer or self._pointer()
        self._held, self._corner, self.has_moved = None, None, False
        (canvas.right_released if self._is_right else canvas.released).emit(pointer)
        self._settle()

    def _abandon(self) -> None:
        if self._held:
            self._canvas.cancel_gesture()
        self._draw()

    def _settle(self) -> None:
        """Back onto the map, after a drag off its edge or an edit that has moved the edge."""
        at, canvas = self._at, self._canvas
        if not self.is_shown or at is None:
            return
        if not ground.holds(canvas, at):
            self._at = self._edge
        self._edge = None
        if self._at and ground.holds(canvas, self._at):
            self._report(scroll=False)
        else:
            self.show()

    def _hide(self) -> None:
        if self.is_shown:
            self.is_shown = self.has_moved = self._tapping = False
            self._abandon()
            self._side, self._depth = None, 0
            self.ring.hide()
            self._canvas.hovered.emit(None)

    def _report(self, scroll: bool = True) -> None:
        canvas, at = self._canvas, self._at
        assert at is not None
        if scroll and not camera.shows_all(canvas):
            camera.follow(canvas, [at])
        self._draw()
        canvas.hovered.emit(self._pointer())

    def _draw(self) -> None:
        if not self.is_shown or (at := self._at) is None:
            return
        point, is_hex = self._point(), isinstance(at, Hex)
        if self._held:
            keys = "Arrows drag  ·  Enter lets go  ·  Esc abandons"
        else:
            last = "Comma and full stop choose a side" if is_hex else "Shift+arrows nudge"
            keys = f"Enter clicks  ·  J holds  ·  Q picks up  ·  {last}"
        # An outline would hide the hexside that is being drawn.
        whole = at if isinstance(at, Hex) and not self._hexside() else None
        self.ring.show(whole, point, self._held is not None, "" if self._borrower else keys)

    def _follow_zoom(self) -> None:
        if self.is_shown:
            self._report()

    def _follow_edit(self) -> None:
        # An undo or a command in mid-drag has ended the gesture.
        self._held = self._corner = None
        self._settle()

    def _follow_tool(self) -> None:
        if (mode := self._toolbox.mode) != self._mode:
            self._abandon()
            if mode not in ("hexsides", "eraser"):
                self._side = None
            elif self._mode == "hexsides":
                self._side = self._side or 0
            self._mode = mode
            self._settle()
