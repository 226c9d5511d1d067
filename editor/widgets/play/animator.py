"""Slides counters, rolls dice and flies shots. The position has already changed, so nothing waits for it."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen, QPolygonF, QTransform

from ...engine.display import Motion, Token
from ...hexes import Hex
from ...hexes.geometry import RADIUS
from ..mapview.shapes import pen, point_of, tint
from ..mapview.tokens import TOKEN_Z, TokenItem
from ..mapview.view import MapView
from .marks import Layer

_FRAME_MS = 16
# Seconds at normal speed; for a path, for each hex.
_SECONDS = {
    "move": 0.11,
    "flight": 0.06,
    "shot": 0.22,
    "missile": 0.45,
    "ram": 0.3,
    "hit": 0.35,
    "miss": 0.2,
    "blast": 0.9,
    "loss": 0.3,
    "throw": 0.45,
    "tumble": 0.55,
    "tip": 0.32,
}
_LONGEST_PATH = 8
# How far through a motion one that overlaps it begins.
_OVERLAP = 0.35
_Z = TOKEN_Z + 6
_INK, _FLAME, _FLASH, _SMOKE = "#17191c", "#ff5a1f", "#ffe27a", "#f4f1e8"
_DART = ((14, 0), (-10, 7), (-5, 0), (-10, -7), (14, 0))


class _Cue(NamedTuple):
    motion: Motion
    start: float
    end: float
    # Its counter as it was, which may have left the map or turned over since.
    before: Token | None


class Animator(QObject):
    # It has started, or stopped.
    switched = Signal()

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        # 1 is normal, and 0 is no animation at all.
        self.pace = 0.0
        self.clock: Callable[[], float] = time.monotonic
        self._view, self._effects = view, Layer(view.scene())
        self._cues: list[_Cue] = []
        self._ghosts: dict[str, TokenItem] = {}
        self._displaced: set[str] = set()
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self.draw)

    @property
    def running(self) -> bool:
        return bool(self._cues)

    def play(self, motions: Sequence[Motion]) -> float:
        """Call it before the counters are redrawn. Returns the seconds that these will take."""
        now = cursor = early = self.clock()
        for motion in motions if self.pace else ():
            steps = (
                min(max(len(motion.spots) - 1, 1), _LONGEST_PATH) if motion.kind in ("move", "flight") else 1
            )
            start = max(
                [
                    early if motion.overlaps else cursor,
                    *(cue.end for cue in self._cues if motion.token and cue.motion.token == motion.token),
                ]
            )
            seconds = _SECONDS[motion.kind] * steps * self.pace**0.7
            cursor, early = max(cursor, start + seconds), start + seconds * _OVERLAP
            item = self._view.tokens.item(motion.token or "")
            self._cues.append(_Cue(motion, start, start + seconds, item.token if item else None))
        if self._cues:
            self._timer.start()
            self.switched.emit()
        return cursor - now

    def stop(self) -> None:
        self._cues = []
        self.draw()

    def draw(self) -> None:
        now = self.clock()
        self._cues = [cue for cue in self._cues if cue.end > now]
        self._effects.clear()
        placed: set[str] = set()
        for motion, start, end, before in self._cues:
            share = max(now - start, 0) / (end - start)
            # A counter waits where its next motion begins.
            if motion.token and motion.token not in placed:
                placed.add(motion.token)
                self._place(motion.token, motion, share, before)
            if now >= start:
                self._paint(motion, share)
        for token in self._displaced - placed:
            self._settle(token)
        self._displaced = placed
        if not self._cues:
            self._timer.stop()
            self.switched.emit()

    def _place(self, token: str, motion: Motion, share: float, before: Token | None) -> None:
        real, look = self._view.tokens.item(token), _look(motion, share, before)
        item = real if real and not motion.looks else self._ghost(token, look)
        if real and item is not real:
            real.setOpacity(0)
        if item is None:
            return
        points = [point_of(at) for at in motion.spots]
        # A die slows as it rolls.
        gone = 1 - (1 - share) ** 2 if motion.kind == "tumble" else share
        point = _along(points, gone)
        if motion.kind == "ram":
            point += QPointF(math.sin(share * 6 * math.pi) * 9 * (1 - share), 0)
        offset = point - point_of(item.token.at)
        item.setTransform(_poise(motion, points, gone) * QTransform.fromTranslate(offset.x(), offset.y()))
        fading = motion.kind == "loss" and token in self._ghosts
        entering = motion.kind == "move" and len(points) == 1
        item.setOpacity(1 - share if fading else share if entering else 1)

    def _ghost(self, token: str, look: Token | None) -> TokenItem | None:
        """A stand-in for a counter that has left the map, or that does not yet look as it will."""
        if token in self._ghosts and self._ghosts[token].token != look:
            self._view.scene().removeItem(self._ghosts.pop(token))
        if token not in self._ghosts and look:
            ghost = self._ghosts[token] = TokenItem(look)
            ghost.setPos(point_of(look.at))
            ghost.setZValue(TOKEN_Z + (-0.5 if isinstance(look.at, Hex) else 2))
            self._view.scene().addItem(ghost)
        return self._ghosts.get(token)

    def _settle(self, token: str) -> None:
        if ghost := self._ghosts.pop(token, None):
            self._view.scene().removeItem(ghost)
        if item := self._view.tokens.item(token):
            item.resetTransform()
            item.setOpacity(1)

    def _paint(self, motion: Motion, share: float) -> None:
        *origins, target = (point_of(at) for at in motion.spots)
        fade = round(255 * min(2 * (1 - share), 1))
        match motion.kind:
            case "shot" | "missile":
                for origin in origins:
                    self._fly(QLineF(origin, target), share, motion.kind == "missile")
            case "flight" if origins:
                points = [*origins, target]
                step = min(int(share * len(origins)), len(origins) - 1)
                self._streak(
                    _along(points, max(share - 1.5 / len(points), 0)), _along(points, share), _SMOKE, 7
                )
                self._dart(_along(points, share), QLineF(points[step], points[step + 1]).angle(), 1.7)
            case "hit" | "ram":
                size = RADIUS * (0.35 + 0.75 * share**0.5)
                self._effects.add(_star(target, size), pen(tint(_INK, fade), 1.5), tint(_FLAME, fade), _Z)
                self._effects.add(_star(target, size * 0.55), QPen(Qt.PenStyle.NoPen), tint(_FLASH, fade), _Z)
            case "miss":
                self._effects.add(
                    _disc(target, RADIUS * (0.2 + 0.5 * share)), pen(tint("white", fade), 4), QBrush(), _Z
                )
            case "blast":
                ring = _disc(target, RADIUS * (0.5 + 7 * share**0.6))
                self._effects.add(
                    ring, pen(tint(_FLAME, fade), 9), tint(_FLASH, round(200 * (1 - share))), _Z
                )

    def _fly(self, course: QLineF, share: float, missile: bool) -> None:
        head, tail = course.pointAt(share), course.pointAt(max(share - (0.5 if missile else 0.25), 0))
        self._streak(tail, head, _SMOKE if missile else _FLASH, 6)
        if missile:
            self._dart(head, course.angle(), 1)

    def _dart(self, at: QPointF, angle: float, size: float) -> None:
        dart = QPainterPath()
        dart.addPolygon(QPolygonF([QPointF(*corner) * size for corner in _DART]))
        turn = QTransform.fromTranslate(at.x(), at.y()).rotate(-angle)
        self._effects.add(turn.map(dart), pen(_INK, 1.5), QColor(_FLAME), _Z)

    def _streak(self, tail: QPointF, head: QPointF, colour: str, width: float) -> None:
        path = QPainterPath(tail)
        path.lineTo(head)
        for each in (pen(_INK, width + 2.5), pen(colour, width)):
            self._effects.add(path, each, QBrush(), _Z)


def _look(motion: Motion, share: float, before: Token | None) -> Token | None:
    if (motion.kind == "tip" and share < 0.5) or not motion.looks or (not share and before):
        return before
    # A die that has yet to be thrown is out of sight.
    return None if motion.kind == "throw" and not share else motion.looks[int(share * len(motion.looks))]


def _poise(motion: Motion, points: Sequence[QPointF], share: float) -> QTransform:
    """A thrown piece spins and is nearer the eye, and one that tips is foreshortened."""
    match motion.kind:
        case "throw" if share:
            size = 1 + 1.1 * (1 - share**2)
            return QTransform().rotate(500 * share).scale(size, size)
        case "tumble" if share:
            return QTransform().rotate(-300 * (1 - share))
        case "tip":
            way = QLineF(points[0], points[-1]).angle()
            return QTransform().rotate(-way).scale(1 - 0.45 * (1 - abs(2 * share - 1)), 1).rotate(way)
    return QTransform()


def _along(points: Sequence[QPointF], share: float) -> QPointF:
    step, rest = divmod(share * (len(points) - 1), 1)
    return QLineF(points[int(step)], points[min(int(step) + 1, len(points) - 1)]).pointAt(rest)


def _disc(centre: QPointF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(centre, radius, radius)
    return path


def _star(centre: QPointF, radius: float) -> QPainterPath:
    spikes = (QLineF.fromPolar(radius * (0.5 if step % 2 else 1), step * 18).p2() for step in range(21))
    path = QPainterPath()
    path.addPolygon(QPolygonF([centre + spike for spike in spikes]))
    return path
