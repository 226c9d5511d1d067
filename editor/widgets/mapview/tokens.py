"""The counters on the map."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from ...art.counters import COUNTER_SIZE, draw_counter
from ...engine.display import Token
from ...hexes import Hex
from ...hexes.geometry import Point, hex_at
from .shapes import pen, point_of

FACE = QRectF(-COUNTER_SIZE / 2, -COUNTER_SIZE / 2, COUNTER_SIZE, COUNTER_SIZE)
TOKEN_Z = 10


class TokenItem(QGraphicsItem):
    def __init__(self, token: Token) -> None:
        super().__init__()
        self.token = token
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def boundingRect(self) -> QRectF:
        return FACE.adjusted(-8, -8, 8, 8)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.token.selected:
            for colour, width in (("#1b1b1b", 7), ("#ffd83d", 4.5)):
                painter.setPen(pen(colour, width))
                painter.drawRoundedRect(FACE.adjusted(-2, -2, 2, 2), 6, 6)
        draw_counter(painter, FACE, self.token.counter)
        if self.token.ready:
            painter.setPen(pen("#14210f", 1.2))
            painter.setBrush(QColor("#5fe05a"))
            painter.drawEllipse(FACE.topRight() + QPointF(-1, 1), 5, 5)


def _spread(count: int) -> list[tuple[QPointF, float]]:
    """Offsets and a scale that leave every counter of a stack in sight, so that each can be clicked."""
    if count == 1:
        return [(QPointF(), 1.0)]
    if count == 2:
        return [(QPointF(step, step) * COUNTER_SIZE * 0.21, 0.74) for step in (-1, 1)]
    across = math.ceil(math.sqrt(count))
    down = math.ceil(count / across)
    scale = 1.22 / across
    step = COUNTER_SIZE * scale
    return [
        (QPointF(index % across - (across - 1) / 2, index // across - (down - 1) / 2) * step, scale * 0.96)
        for index in range(count)
    ]


class Tokens:
    def __init__(self, scene: QGraphicsScene, on_change: Callable[[], None]) -> None:
        self._scene = scene
        self._on_change = on_change
        self._items: dict[str, TokenItem] = {}
        self._stacks: dict[Hex, list[Token]] = {}

    def show(self, tokens: Iterable[Token]) -> None:
        before, self._stacks = self._stacks, {}
        for token in tokens:
            self._stacks.setdefault(token.at, []).append(token)
        shown = {token.id for stack in self._stacks.values() for token in stack}
        for gone in self._items.keys() - shown:
            self._scene.removeItem(self._items.pop(gone))
        for at, stack in self._stacks.items():
            if before.get(at) != stack:
                self._lay_out(at, stack)
        if before != self._stacks:
            self._on_change()

    def __iter__(self) -> Iterator[Token]:
        return (token for stack in self._stacks.values() for token in stack)

    def stack(self, at: Hex) -> list[Token]:
        return self._stacks.get(at, [])

    def item(self, token_id: str) -> TokenItem | None:
        return self._items.get(token_id)

    def at(self, point: Point) -> str | None:
        """The counter nearest to the point in its hex."""
        items = [self._items[token.id] for token in self.stack(hex_at(point))]
        nearest = min(items, key=lambda item: math.dist(point, (item.x(), item.y())), default=None)
        return nearest.token.id if nearest else None

    def _lay_out(self, at: Hex, stack: list[Token]) -> None:
        for depth, (token, (offset, scale)) in enumerate(zip(stack, _spread(len(stack)), strict=True)):
            item = self._items.get(token.id)
            if item is None:
                item = self._items[token.id] = TokenItem(token)
                self._scene.addItem(item)
            elif item.token != token:
                item.token = token
                item.update()
            item.setPos(point_of(at) + offset)
            item.setScale(scale)
            item.setZValue(TOKEN_Z + token.selected + depth / len(stack))
