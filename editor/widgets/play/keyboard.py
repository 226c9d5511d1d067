"""The cursor on the map, with which a game can be played without the mouse."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

from ...engine.display import Spot
from ...hexes import Hex
from ...hexes.geometry import Point
from ..mapview.stepping import ARROWS, STRIDE, beside
from . import camera, ground
from .controls import key_name

if TYPE_CHECKING:
    from .screen import PlayScreen


class Keyboard(QObject):
    """It listens on the map alone, so that arrows and Space still work in lists and on buttons."""

    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(screen)
        self._screen, self._view, self._pointing = screen, screen.view, screen.pointing
        self._view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        *held, key = key_name(event).split("+")
        pointing, at = self._pointing, self._pointing.cursor_at
        if key in ARROWS:
            self._step(*ARROWS[key], STRIDE if "Ctrl" in held else 1)
        elif at is not None and (key == "Space" or (key == "Enter" and pointing.cursor_moved)):
            if not event.isAutoRepeat():
                pointing.put_cursor(at)
                point = ground.middle(at)
                pointing.click(point, self._view.tokens.at(point), "Shift" in held)
        elif key.isdigit() and pointing.fan.at is not None:
            pointing.choose_number(int(key))
        else:
            return False
        return True

    def _step(self, across: int, down: int, stride: int) -> None:
        at = self._pointing.cursor_at
        if at is None:
            at = self._start()
        else:
            for _ in range(stride):
                at = beside(at, across, down, partial(ground.holds, self._view))
        self._pointing.fan.fold()
        self._screen.marks.refuse(None)
        camera.follow(self._view, at.neighbours() if isinstance(at, Hex) else [at])
        self._pointing.put_cursor(at, moved=True)

    def _start(self) -> Spot:
        """On the unit in hand, or else as near the middle of the view as there is something to click."""
        shown, middle = self._screen.shown, self._view.visible_area().center()
        here = ground.spot(self._view, Point(middle.x(), middle.y()))
        spots: Sequence[Spot] = (
            [token.at for token in shown.tokens if token.selected]
            or list(shown.highlights)
            or [token.at for token in shown.tokens if token.ready and not shown.drags]
            or list(self._view.hexmap.terrain)
            or [here]
        )
        return min(spots, key=lambda at: (round(math.dist(ground.middle(here), ground.middle(at))), at))
