"""The mouse on the map: clicks, drags, and previews of what they would do."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainterPath

from ...edits.tools.base import Pointer
from ...engine.display import Pick, Preview, Spot, Token
from ...hexes.geometry import Point
from ..mapview.shapes import pen, point_of, tint
from ..mapview.tokens import SELECTED, TOKEN_Z
from . import ground
from .fan import Fan

if TYPE_CHECKING:
    from .screen import PlayScreen

# Pixels that a click may wander before it is a drag.
_SLACK = 10
# A box takes a counter that it only partly covers.
_GRASP = 14


@dataclass(frozen=True, slots=True)
class Errand:
    """Something other than the game that wants the clicks on the map for a while."""

    prompt: str
    # May raise IllegalAction to say why not.
    click: Callable[[Pick], object]
    # Words for the hex under the pointer.
    preview: Callable[[Pick], str] = lambda pick: ""
    # Called when it ends, whatever ends it.
    ended: Callable[[], object] = lambda: None


class Pointing(QObject):
    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(screen)
        self._screen, self._view = screen, screen.view
        self.fan = Fan(self._view.viewport())
        # The keyboard's spot, and whether it has moved since it last clicked.
        self.cursor_at: Spot | None = None
        self.cursor_moved = False
        self._pointer: Pointer | None = None
        # Where the button went down, and what has come of it since.
        self._press: Pointer | None = None
        self._drag: Literal["", "box", "counter", "free"] = ""
        # The button of the orders panel that is pointed at.
        self._button = ""
        self._box = screen.marks.layer()
        # The counter that was picked by the click that opened the fan, and perhaps was not meant.
        self._guess: str | None = None
        self._view.pressed.connect(self._begin)
        self._view.dragged.connect(self._pull)
        self._view.released.connect(self._release)
        self._view.hovered.connect(self._hover)
        self._view.right_clicked.connect(screen.cancel)
        screen.orders.pointed.connect(self._point_at_button)
        screen.animator.switched.connect(self._unveil)
        self.fan.chosen.connect(self._choose)
        self.fan.all_chosen.connect(self._choose_all)
        for bar in (self._view.horizontalScrollBar(), self._view.verticalScrollBar()):
            bar.valueChanged.connect(self._lose_pointer)

    def present(self) -> None:
        if self.fan.at is not None:
            self.fan.present(self._view.tokens.stack(self.fan.at), self._foresee)
        self._preview()

    def put_cursor(self, at: Spot | None, moved: bool = False) -> None:
        self.cursor_at, self.cursor_moved = at, moved
        self._screen.marks.point_at(at)
        self._preview()

    def let_go(self) -> bool:
        """Calls off a free drag, and says whether there was one."""
        if self._press is None or self._drag != "free":
            return False
        self._press = None
        self._preview()
        return True

    def click(self, point: Point, token: str | None, add: bool) -> None:
        screen, pick = self._screen, self._pick(point, token, add)
        if pick.button:
            screen.press(pick.button)
            return
        screen.records.folder.choose(token)
        if (at := pick.hex) is None:
            screen.pick(pick)
            return
        stack = self._view.tokens.stack(at)
        # A click on a marked hex is an order to go there, whatever is in it.
        fans = len(stack) > 1 and screen.shown.highlights.get(at) in (None, "target", "aim")
        held, done = screen.shown.in_hand, len(screen.match.actions)
        self.fan.fold()
        screen.pick(pick)
        if fans and not screen.errand and len(screen.match.actions) == done:
            self._guess = token if token in screen.shown.in_hand and token not in held else None
            screen.marks.refuse(None)
            self.fan.spread(at, self._view.tokens.stack(at), self._view.position_of(at), screen.shown.gathers)
            self.present()

    def choose_number(self, number: int) -> None:
        """A counter of the fan, or with 0 all of them."""
        if self.fan.at is not None and not number:
            self._choose_all()
        elif 0 < number <= len(self.fan.tokens):
            self._choose(self.fan.tokens[number - 1].id)

    def _pick(self, point: Point, token: str | None, add: bool = False) -> Pick:
        """What is there: a tag that can be clicked, or else the ground and any counter."""
        if button := self._screen.marks.sketch.button_at(QPointF(*point), self._view.zoom):
            return Pick(button=button, point=point)
        return ground.pick(self._view, point, token, add)

    def _stroke(self, start: Pointer, end: Pointer) -> Pick:
        return replace(ground.pick(self._view, end.point, end.token, start.shift), start=start.point)

    def _point_at_button(self, name: str) -> None:
        self._button = name
        self._preview()

    def _foresee(self, token: Token) -> str:
        conductor = self._screen.conductor
        if not conductor.awaits_person or conductor.curtained:
            return ""
        preview = conductor.presenter.preview(conductor.view(), Pick(self.fan.at, token.id))
        return preview.text if preview else ""

    def _choose(self, token: str) -> None:
        screen, at, add = self._screen, self.fan.at, shift_held()
        guess, self._guess = self._guess, None
        if token != guess:
            screen.pick(Pick(at, token, add=add))
            if guess and not add and guess in screen.shown.in_hand and token in screen.shown.in_hand:
                screen.pick(Pick(at, guess))
        if not add and len(screen.shown.in_hand) < 2:
            self.fan.fold()

    def _choose_all(self) -> None:
        tokens = tuple(token.id for token in self.fan.tokens)
        self.fan.fold()
        self._screen.pick(Pick(tokens=tokens, add=shift_held()))

    def _lose_pointer(self) -> None:
        """The map has slid from under the pointer."""
        if self.fan.at is not None:
            self.fan.place(self._view.position_of(self.fan.at))
        self._pointer = None
        self._preview()

    def _begin(self, pointer: Pointer) -> None:
        self._press = self._pointer = pointer
        self._drag = ""

    def _pull(self, pointer: Pointer) -> None:
        start, screen = self._press, self._screen
        if start is None or screen.errand:
            return
        if not self._drag and math.dist(start.point, pointer.point) * self._view.zoom > _SLACK:
            item = self._view.tokens.item(start.token or "")
            is_held = item and item.token.ready and not start.shift
            self._drag = "free" if screen.shown.drags else "counter" if is_held else "box"
            if self._drag == "counter" and start.token not in screen.shown.in_hand:
                if screen.shown.highlights.get(start.hex):
                    screen.cancel()
                screen.pick(ground.pick(self._view, start.point, start.token))
        if self._drag == "box" and not ground.is_open(self._view):
            path = QPainterPath()
            path.addRect(_between(start, pointer))
            self._box.clear()
            self._box.add(path, pen(SELECTED, 2 / self._view.zoom), tint(SELECTED, 50), TOKEN_Z + 8)

    def _release(self, pointer: Pointer) -> None:
        start, self._press = self._press, None
        self._box.clear()
        if start is None:
            return
        moved = ground.spot(self._view, pointer.point) != ground.spot(self._view, start.point)
        if self._drag == "free":
            self._screen.pick(self._stroke(start, pointer))
        elif self._drag == "counter":
            if moved and (pick := self._pick(pointer.point, pointer.token)).button:
                self._screen.press(pick.button)
            elif moved:
                self._screen.pick(pick)
        elif self._drag == "box" and moved and not ground.is_open(self._view):
            box = _between(start, pointer).adjusted(-_GRASP, -_GRASP, _GRASP, _GRASP)
            if tokens := tuple(each.id for each in self._view.tokens if box.contains(point_of(each.at))):
                self._screen.pick(Pick(tokens=tokens, add=start.shift))
        else:
            self.click(start.point, start.token, start.shift)

    def _hover(self, pointer: Pointer | None) -> None:
        before, self._pointer = self._pointer, pointer
        if pointer is None:
            self._preview()
            return
        self._button = ""
        if before is None or pointer.hex != before.hex:
            self._screen.marks.refuse(None)
        over_fan = self.fan.geometry().contains(self._view.mapFromScene(QPointF(*pointer.point)))
        folds = self.fan.at not in (None, pointer.hex) and not over_fan
        if folds:
            self.fan.fold()
        # The preview for a large selection is too much work to do at every pixel.
        if folds or self.cursor_at or not before or self._gist(before) != self._gist(pointer):
            self.put_cursor(None)

    def _gist(self, pointer: Pointer) -> object:
        pick = self._pick(pointer.point, pointer.token)
        return pointer.point if self._press and self._drag == "free" else (pick.spot, pick.token, pick.button)

    def _pointed(self) -> Pick | None:
        pointer = self._pointer
        if self._button and self._screen.has_button(self._button):
            return Pick(button=self._button)
        if self.cursor_at is not None:
            point = ground.middle(self.cursor_at)
            return self._pick(point, self._view.tokens.at(point))
        if pointer and self._press and self._drag == "free":
            return self._stroke(self._press, pointer)
        if pointer and ground.holds(self._view, ground.spot(self._view, pointer.point)):
            return self._pick(pointer.point, pointer.token, pointer.shift)
        return None

    def _unveil(self) -> None:
        """The screen's shapes wait for the pieces to arrive, and make way for those of a drag."""
        is_dragging = self._press is not None and self._drag == "free"
        self._screen.marks.sketch.set_visible(not (self._screen.animator.running or is_dragging))

    def _preview(self) -> None:
        self._unveil()
        screen, pick = self._screen, self._pointed() or Pick()
        preview = self._foreseen(pick) if pick != Pick() else None
        words = pick.point and ground.describe(
            self._view, screen.ruleset, pick.point, screen.shown.objectives
        )
        screen.records.folder.glance(pick.token or pick.button)
        screen.described.emit(words or "")
        chosen = (token.at for token in screen.shown.tokens if token.selected and pick.hex is None)
        screen.marks.preview(pick.spot, preview or Preview(""), pick.start or next(chosen, None))
        screen.orders.portrait.present((preview and preview.portrait) or screen.shown.portrait)

    def _foreseen(self, pick: Pick) -> Preview | None:
        screen, conductor = self._screen, self._screen.conductor
        if screen.errand:
            return None if pick.button else Preview(screen.errand.preview(pick))
        if (
            conductor.curtained
            or self.fan.at
            or screen.marks.refusing
            or (self._press and self._drag == "box")
        ):
            return None
        preview = conductor.presenter.preview(conductor.view(), pick) if conductor.awaits_person else None
        # A counter hides the figure of its own hex.
        if (
            pick.hex is not None
            and (preview or pick.token)
            and (threat := (screen.tools.threat or {}).get(pick.hex))
        ):
            preview = preview or Preview("")
            return replace(preview, text=f"{preview.text}\nEnemy threat {threat}".strip())
        return preview


def shift_held() -> bool:
    return bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)


def _between(start: Pointer, end: Pointer) -> QRectF:
    return QRectF(QPointF(*start.point), QPointF(*end.point)).normalized()
