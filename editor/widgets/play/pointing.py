"""The mouse on the map: clicks, drags, and previews of what they would do."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainterPath

from ...edits.tools.base import Pointer
from ...engine.display import Pick, Preview, Token
from ...hexes import Hex
from ...hexes.geometry import centre
from ..describe import describe_hex
from ..mapview.shapes import pen, point_of, tint
from ..mapview.tokens import SELECTED, TOKEN_Z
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
        # The keyboard's hex, and whether it has moved since it last clicked.
        self.cursor_at: Hex | None = None
        self.cursor_moved = False
        self._pointer: Pointer | None = None
        # Where the button went down, and what has come of it since.
        self._press: Pointer | None = None
        self._drag: Literal["", "box", "counter"] = ""
        self._box = screen.marks.layer()
        # The counter that was picked by the click that opened the fan, and perhaps was not meant.
        self._guess: str | None = None
        self._view.pressed.connect(self._begin)
        self._view.dragged.connect(self._pull)
        self._view.released.connect(self._release)
        self._view.hovered.connect(self._hover)
        self._view.right_clicked.connect(screen.cancel)
        self.fan.chosen.connect(self._choose)
        self.fan.all_chosen.connect(self._choose_all)
        for bar in (self._view.horizontalScrollBar(), self._view.verticalScrollBar()):
            bar.valueChanged.connect(self._lose_pointer)

    def present(self) -> None:
        if self.fan.at is not None:
            self.fan.present(self._view.tokens.stack(self.fan.at), self._foresee)
        self._preview()

    def put_cursor(self, at: Hex | None, moved: bool = False) -> None:
        self.cursor_at, self.cursor_moved = at, moved
        self._screen.marks.point_at(at)
        self._preview()

    def click(self, at: Hex, token: str | None, add: bool) -> None:
        screen, stack = self._screen, self._view.tokens.stack(at)
        # A click on a marked hex is an order to go there, whatever is in it.
        fans = len(stack) > 1 and screen.shown.highlights.get(at) in (None, "target", "aim")
        held, done = screen.shown.in_hand, len(screen.match.actions)
        self.fan.fold()
        screen.pick(Pick(at, token, add=add))
        if fans and not screen.errand and len(screen.match.actions) == done:
            self._guess = token if token in screen.shown.in_hand and token not in held else None
            screen.marks.refuse(None)
            self.fan.spread(self._view.tokens.stack(at), self._view.position_of(at), screen.shown.gathers)
            self.present()

    def choose_number(self, number: int) -> None:
        """A counter of the fan, or with 0 all of them."""
        if self.fan.at is not None and not number:
            self._choose_all()
        elif 0 < number <= len(self.fan.tokens):
            self._choose(self.fan.tokens[number - 1].id)

    def _foresee(self, token: Token) -> str:
        conductor = self._screen.conductor
        if not conductor.awaits_person or conductor.curtained:
            return ""
        preview = conductor.presenter.preview(conductor.view(), Pick(token.at, token.id))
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
            self._drag = "counter" if item and item.token.ready and not start.shift else "box"
            if self._drag == "counter" and start.token not in screen.shown.in_hand:
                if screen.shown.highlights.get(start.hex):
                    screen.cancel()
                screen.pick(Pick(start.hex, start.token))
        if self._drag == "box":
            path = QPainterPath()
            path.addRect(_between(start, pointer))
            self._box.clear()
            self._box.add(path, pen(SELECTED, 2 / self._view.zoom), tint(SELECTED, 50), TOKEN_Z + 8)

    def _release(self, pointer: Pointer) -> None:
        start, self._press = self._press, None
        self._box.clear()
        if start is None:
            return
        if self._drag == "counter":
            if pointer.hex != start.hex:
                self._screen.pick(Pick(pointer.hex, pointer.token))
        elif self._drag == "box" and pointer.hex != start.hex:
            box = _between(start, pointer).adjusted(-_GRASP, -_GRASP, _GRASP, _GRASP)
            if tokens := tuple(each.id for each in self._view.tokens if box.contains(point_of(each.at))):
                self._screen.pick(Pick(tokens=tokens, add=start.shift))
        else:
            self.click(start.hex, start.token, start.shift)

    def _hover(self, pointer: Pointer | None) -> None:
        before, self._pointer = self._pointer, pointer
        if pointer is None:
            self._preview()
            return
        if before is None or pointer.hex != before.hex:
            self._screen.marks.refuse(None)
        over_fan = self.fan.geometry().contains(self._view.mapFromScene(QPointF(*pointer.point)))
        folds = self.fan.at not in (None, pointer.hex) and not over_fan
        if folds:
            self.fan.fold()
        # The preview for a large selection is too much work to do at every pixel.
        if (
            folds
            or self.cursor_at
            or not before
            or (before.hex, before.token) != (pointer.hex, pointer.token)
        ):
            self.put_cursor(None)

    def _pointed(self) -> Pick | None:
        if self.cursor_at is not None:
            return Pick(self.cursor_at, self._view.tokens.at(centre(self.cursor_at)))
        if self._pointer is None or self._pointer.hex not in self._view.hexmap:
            return None
        return Pick(self._pointer.hex, self._pointer.token)

    def _preview(self) -> None:
        screen, pick = self._screen, self._pointed()
        if pick is None or pick.hex is None:
            screen.marks.preview(None)
            screen.described.emit("")
            return
        alike = Counter(token.summary for token in self._view.tokens.stack(pick.hex))
        units = [f"{count} × " * (count > 1) + summary for summary, count in alike.items()]
        units += [each.summary for each in screen.shown.objectives if each.at == pick.hex]
        screen.described.emit(describe_hex(self._view.hexmap, screen.ruleset, pick.hex, units))
        conductor = screen.conductor
        if screen.errand:
            screen.marks.preview(pick.hex, screen.errand.preview(pick))
        elif (
            conductor.curtained
            or self.fan.at
            or screen.marks.refusing
            or (self._press and self._drag == "box")
        ):
            screen.marks.preview(None)
        else:
            preview = conductor.presenter.preview(conductor.view(), pick) if conductor.awaits_person else None
            # A counter hides the figure of its own hex.
            threat = (screen.tools.threat or {}).get(pick.hex) if preview or pick.token else None
            preview = preview or Preview("")
            text = "\n".join(filter(None, (preview.text, f"Enemy threat {threat}" if threat else "")))
            screen.marks.preview(pick.hex if text else None, text, preview.path, preview.others)


def shift_held() -> bool:
    return bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)


def _between(start: Pointer, end: Pointer) -> QRectF:
    return QRectF(QPointF(*start.point), QPointF(*end.point)).normalized()
