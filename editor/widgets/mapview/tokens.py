"""The counters on the map."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from ...art.bodies import draw_body, outline, reach
from ...art.counters import draw_counter
from ...art.stacks import FACE as FACE
from ...art.stacks import draw_badge, draw_facing, spread
from ...engine.display import Body, Spot, Token
from ...hexes.geometry import Point, hex_at
from .shapes import pen, point_of

TOKEN_Z = 10
_GHOSTLY = 0.66
READY, SELECTED = "#5fe05a", "#ffd83d"


@dataclass(frozen=True, slots=True)
class Badges:
    """What the editor has to say about a counter, beyond its face."""

    # The letter of the package without which it is not in the game.
    package: str = ""
    # Their number, when several counters are one unit.
    copies: str = ""
    # It is only suggested.
    ghost: bool = False


_PLAIN = Badges()


def draw_token(painter: QPainter, token: Token) -> None:
    """On `FACE`. A unit that has yet to act has a frame and a dot; one that could do more, only a ring."""
    waiting = token.ready and not token.acted
    if token.body:
        if token.selected or waiting:
            for colour, width in (("#1b1b1b", 9), (SELECTED if token.selected else READY, 6.5)):
                painter.strokePath(outline(token.body), pen(colour, width))
        draw_body(painter, token.body, token.counter)
        return
    if token.selected or waiting:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in (("#1b1b1b", 7), (SELECTED if token.selected else READY, 4.5)):
            painter.setPen(pen(colour, width if token.selected else width - 1))
            painter.drawRoundedRect(FACE.adjusted(-2, -2, 1, 1), 6, 6)
    draw_counter(painter, FACE, token.counter)
    draw_facing(painter, token.counter)
    if token.ready:
        painter.setPen(pen("#14210f", 1.2))
        painter.setBrush(QColor(READY))
        corner = FACE.topRight() + QPointF(1, -1)
        painter.drawEllipse(corner, 5.5, 5.5)
        if token.acted:
            painter.setBrush(QColor("#14210f"))
            painter.drawEllipse(corner, 2.4, 2.4)
    if token.concealed:
        draw_badge(painter, FACE.topLeft() - QPointF(1, 1), "?", "#2c2a28", "#ffffff")


def bounds_of(token: Token) -> QRectF:
    """About its middle."""
    half = reach(token.body) + 6 if token.body else FACE.right() + 16
    return QRectF(-half, -half, 2 * half, 2 * half)


class TokenItem(QGraphicsItem):
    def __init__(self, token: Token) -> None:
        super().__init__()
        self.token = token
        self.badges = _PLAIN
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def boundingRect(self) -> QRectF:
        return bounds_of(self.token)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_token(painter, self.token)
        self._paint_badges(painter)

    def _paint_badges(self, painter: QPainter) -> None:
        if self.badges.ghost or self.badges.package:
            dashes = pen("#ffffff", 2.5)
            dashes.setDashPattern([2, 2])
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for line in (pen("#1b1b1b", 2.5), dashes):
                painter.setPen(line)
                painter.drawRoundedRect(FACE, 5, 5)
        if self.badges.package:
            draw_badge(painter, FACE.topLeft(), self.badges.package, "#f7cf3c", "#1b1b1b")
        if self.badges.copies:
            draw_badge(painter, FACE.topRight() - QPointF(6, 0), self.badges.copies, "#ffffff", "#1b1b1b")


class Tokens:
    def __init__(self, scene: QGraphicsScene, on_change: Callable[[], None]) -> None:
        self._scene = scene
        self._on_change = on_change
        self._items: dict[str, TokenItem] = {}
        self._bodies: list[tuple[TokenItem, Body]] = []
        self._stacks: dict[Spot, list[Token]] = {}

    def show(self, tokens: Iterable[Token], badges: Mapping[str, Badges] | None = None) -> None:
        before, self._stacks = self._stacks, {}
        for token in tokens:
            self._stacks.setdefault(token.at, []).append(token)
        shown = {token.id for stack in self._stacks.values() for token in stack}
        for gone in self._items.keys() - shown:
            self._scene.removeItem(self._items.pop(gone))
        for at, stack in self._stacks.items():
            if before.get(at) != stack:
                self._lay_out(at, stack)
        for token_id, item in self._items.items():
            if item.badges != (wanted := (badges or {}).get(token_id, _PLAIN)):
                item.badges = wanted
                item.setOpacity(_GHOSTLY if wanted.ghost else 1)
                item.update()
        self._bodies = [(item, item.token.body) for item in self._items.values() if item.token.body]
        if before != self._stacks:
            self._on_change()

    def __iter__(self) -> Iterator[Token]:
        return (token for stack in self._stacks.values() for token in stack)

    def stack(self, at: Spot) -> list[Token]:
        return self._stacks.get(at, [])

    def item(self, token_id: str) -> TokenItem | None:
        return self._items.get(token_id)

    def at(self, point: Point) -> str | None:
        """The topmost body under the point, or else the counter nearest to it in its hex."""
        under = (each for each in self._bodies if outline(each[1]).contains(QPointF(*point) - each[0].pos()))
        if top := max((item for item, _ in under), key=QGraphicsItem.zValue, default=None):
            return top.token.id
        items = [self._items[token.id] for token in self.stack(hex_at(point)) if not token.body]
        nearest = min(items, key=lambda item: math.dist(point, (item.x(), item.y())), default=None)
        return nearest.token.id if nearest else None

    def _lay_out(self, at: Spot, stack: list[Token]) -> None:
        for depth, (token, (offset, scale)) in enumerate(zip(stack, spread(len(stack)), strict=True)):
            item = self._items.get(token.id)
            if item is None:
                item = self._items[token.id] = TokenItem(token)
                self._scene.addItem(item)
            elif item.token != token:
                item.prepareGeometryChange()
                item.token = token
                item.update()
            item.setPos(point_of(at) if token.body else point_of(at) + offset)
            item.setScale(1 if token.body else scale)
            # A card is part of the table.
            is_flat = token.body is not None and token.body.blueprint is None
            item.setZValue(TOKEN_Z - 0.5 if is_flat else TOKEN_Z + token.selected + depth / len(stack))
