"""What the play-test draws on the map: legal hexes, the path under the pointer, and what just happened."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from textwrap import fill

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsScene,
    QStyleOptionGraphicsItem,
    QWidget,
)

from ...art.lettering import fitted
from ...art.markers import draw_marker
from ...engine.display import Highlight, Objective, Preview, Roll, Screen, Spot, Token, Trail
from ...hexes import Hex
from ...hexes.geometry import HEIGHT, RADIUS, bounds
from ..mapview.chunks import rect_of
from ..mapview.shapes import pen, point_of, region, tint
from ..mapview.tokens import READY, SELECTED, TOKEN_Z
from .sketch import Sketch

_UNDER, _OVER, _TOP = TOKEN_Z - 2, TOKEN_Z + 5, TOKEN_Z + 10
_INK, _FIRE = "#17191c", "#ff5a1f"
_COLOURS: Mapping[Highlight, str] = {
    "place": "#1fa6e0",
    "move": "#1fa6e0",
    "risky": "#ffb300",
    "ram": "#e5392f",
    "exit": "#9b4dff",
    "target": "#e5392f",
    "aim": "#e5392f",
    "danger": "#ff7a1f",
}
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()
_NOTHING = Preview("")


def _shape(*points: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))
    path.closeSubpath()
    return path


def _circle(radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(), radius, radius)
    return path


def _symbol(kind: Highlight) -> QPainterPath:
    """Each kind has a shape of its own, so that colour is never the only sign."""
    match kind:
        case "move":
            return _circle(6)
        case "risky":
            mark = _shape((-1.5, -6), (1.5, -6), (1, 3), (-1, 3)) + _circle(1.7).translated(0, 6.5)
            return _shape((0, -15), (15, 11), (-15, 11)) - mark
        case "exit":
            return _shape((0, -15), (15, 0), (0, 15), (-15, 0)) - _circle(4)
        case "ram":
            spikes = [(step * math.pi / 8, 6 if step % 2 else 13) for step in range(16)]
            return _shape(*((size * math.cos(turn), size * math.sin(turn)) for turn, size in spikes))
        case "target" | "aim":
            ring = _circle(RADIUS * 0.9) - _circle(RADIUS * (0.77 if kind == "aim" else 0.81))
            for quarter in range(4 if kind == "aim" else 0):
                ring += QTransform().rotate(90 * quarter).map(_shape((22, 0), (44, -7), (44, 7)))
            return ring
    return QPainterPath()


def swatch(kind: Highlight, size: int, ratio: float) -> QPixmap:
    """A marked hex, for the key."""
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    symbol = _symbol(kind)
    scale = size / (max(symbol.boundingRect().width(), 30) + 4)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(size / 2, size / 2)
    painter.scale(scale, scale)
    painter.setPen(pen(_INK, 1))
    painter.setBrush(QColor(_COLOURS[kind]))
    painter.drawPath(_circle(14) if symbol.isEmpty() else symbol)
    painter.end()
    return pixmap


def _arrow(spots: Sequence[Spot], short: float) -> QPainterPath:
    """A line through the spots, whose head stops `short` of the last."""
    last = QLineF(point_of(spots[-2]), point_of(spots[-1]))
    last.setLength(max(last.length() - short, 1))
    path = QPainterPath()
    path.addPolygon(QPolygonF([point_of(each) for each in spots[:-1]]))
    path.lineTo(last.p2())
    for turn in (150, 210):
        path.moveTo(last.p2())
        path.lineTo(last.p2() + QLineF.fromPolar(12, last.angle() + turn).p2())
    return path


class _Flag(QGraphicsItem):
    """An objective marker. It makes way for the counters of its hex."""

    def __init__(self, objective: Objective, crowded: bool) -> None:
        super().__init__()
        self._colour, self._size = objective.colour, 28 if crowded else 46
        self.setPos(point_of(objective.at) + (QPointF(20, -19) if crowded else QPointF()))
        self.setZValue(_OVER)

    def boundingRect(self) -> QRectF:
        return QRectF(-self._size, -self._size, 2 * self._size, 2 * self._size)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        draw_marker(painter, QPointF(), self._size, self._colour)


class _Values(QGraphicsItem):
    def __init__(self, cells: Mapping[Hex, tuple[str, float]], colour: str) -> None:
        super().__init__()
        self._cells, self._colour = dict(cells), colour
        self._box = rect_of(bounds(cells)) if cells else QRectF()
        self.setZValue(_UNDER - 2)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        # Counters slide over it many times a second.
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        exposed = option.exposedRect.adjusted(-RADIUS, -RADIUS, RADIUS, RADIUS)
        hexagon = region([Hex(0, 0)]).translated(-point_of(Hex(0, 0)))
        for at, (text, depth) in self._cells.items():
            if exposed.contains(point := point_of(at)):
                painter.translate(point)
                painter.fillPath(hexagon, tint(self._colour, round(25 + 115 * min(max(depth, 0), 1))))
                if text:
                    plate = QRectF(0, -HEIGHT / 2 + 2, min(10 + 10 * len(text), 48), 19)
                    plate.moveLeft(-plate.width() / 2)
                    painter.setPen(_NO_PEN)
                    painter.setBrush(tint(_INK, 205))
                    painter.drawRoundedRect(plate, 5, 5)
                    painter.fillPath(fitted(text, plate.adjusted(3, 3, -3, -3)), QColor("white"))
                painter.translate(-point)


class Layer:
    """Drawings on the map that come and go together."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._items: list[QGraphicsItem] = []

    def clear(self) -> None:
        while self._items:
            self._scene.removeItem(self._items.pop())

    def add(self, path: QPainterPath, outline: QPen, fill: QBrush | QColor, z: int) -> QGraphicsPathItem:
        item = QGraphicsPathItem(path)
        item.setPen(outline)
        item.setBrush(fill)
        item.setZValue(z)
        self.put(item)
        return item

    def put(self, item: QGraphicsItem) -> None:
        self._scene.addItem(item)
        self._items.append(item)

    def line(self, path: QPainterPath, colour: str, casing: str, z: int) -> None:
        self.add(path, pen(casing, 7), _NO_BRUSH, z)
        self.add(path, pen(colour, 4), _NO_BRUSH, z)

    def outline(self, hexes: Collection[Hex], colour: str) -> None:
        self.add(region(hexes), pen(colour, 4), tint(colour, 50), _UNDER)

    def arrow(self, hexes: Sequence[Hex], colour: str) -> None:
        if len(hexes) > 1 and hexes[-1] != hexes[-2]:
            self.line(_arrow(hexes, RADIUS * 0.4), colour, _INK, _OVER)

    def values(self, cells: Mapping[Hex, tuple[str, float]], colour: str, over: bool = False) -> None:
        """A figure at the head of each hex, on a tint whose depth goes from 0 to 1; `over` the counters."""
        self.put(item := _Values(cells, colour))
        if over:
            item.setZValue(_OVER + 1)

    def tag(
        self, at: Spot, text: str, fill: str = "#4d525a", below: bool = True, in_sight: bool = False
    ) -> None:
        """Words beside a spot, the same size at any zoom. `in_sight` keeps them inside the present view."""
        font = QFont()
        font.setBold(True)
        metrics = QFontMetricsF(font)
        lines = text.split("\n")
        width, height = max(map(metrics.horizontalAdvance, lines)) + 14, len(lines) * metrics.height() + 6
        box = QRectF(-width / 2, 0 if below else -height, width, height)
        anchor = point_of(at) + QPointF(0, HEIGHT / 2 if below else -HEIGHT / 2)
        for view in self._scene.views()[:1] if in_sight else ():
            room, seen = QRectF(view.viewport().rect()), box.translated(view.mapFromScene(anchor))
            if seen.top() < room.top() or seen.bottom() > room.bottom():
                anchor.setY(2 * point_of(at).y() - anchor.y())
                box.moveTop(-height if below else 0)
            box.translate(max(2 - seen.left(), 0) + min(room.right() - 2 - seen.right(), 0), 0)
        plate, words = QPainterPath(), QPainterPath()
        plate.addRoundedRect(box, 5, 5)
        for number, line in enumerate(lines):
            baseline = box.top() + 3 + metrics.ascent() + number * metrics.height()
            words.addText(box.center().x() - metrics.horizontalAdvance(line) / 2, baseline, font, line)
        for path, outline, colour in ((plate, pen("white", 1), fill), (words, _NO_PEN, "white")):
            item = self.add(path, outline, QColor(colour), _TOP)
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
            item.setPos(anchor)


def _name_place(area: frozenset[Hex], taken: Sequence[Hex]) -> Hex | None:
    """On its outline, as near its middle as it can be without hiding a counter or another name."""
    middle = sum(map(point_of, area), QPointF()) / len(area)
    rim = (at for at in area if not area.issuperset(at.neighbours()))
    nearest = sorted(rim, key=lambda at: ((point_of(at) - middle).manhattanLength(), at))
    return next((at for at in nearest if all(at.distance(other) > 2 for other in taken)), None)


class Marks:
    def __init__(self, scene: QGraphicsScene) -> None:
        self.highlights: Mapping[Hex, Highlight] = {}
        self._scene = scene
        # The words by the pointer, and by a hex that was refused.
        self.pointed = self.refusing = ""
        self._cursor, self._refusal = Layer(scene), Layer(scene)
        self._legal, self._aim, self._pointer, self._moves, self._shot = (Layer(scene) for _ in range(5))
        # The screen's free shapes, and those of what is under the pointer.
        self.sketch, self.foreseen = Sketch(scene), Sketch(scene)

    def layer(self) -> Layer:
        """One that is its caller's to draw on and to clear."""
        return Layer(self._scene)

    def present(self, screen: Screen) -> None:
        if screen.highlights != self.highlights:
            self.highlights = screen.highlights
            self._legal.clear()
            for kind, colour in _COLOURS.items():
                if hexes := [at for at, each in screen.highlights.items() if each == kind]:
                    self._mark(hexes, kind, colour)
        self._aim.clear()
        self.sketch.show(screen.shapes, screen.tags)
        self._mark_stacks(screen.tokens)
        for objective in screen.objectives:
            self._aim.put(_Flag(objective, any(token.at == objective.at for token in screen.tokens)))
        taken = [token.at for token in screen.tokens if isinstance(token.at, Hex)]
        for name, area in screen.areas:
            self._aim.add(region(area), pen(_INK, 3.5, Qt.PenStyle.DashLine), _NO_BRUSH, _UNDER)
            if at := _name_place(area, taken):
                # It leans into its area, or else into the map.
                south, north = (Hex(at.q, at.r + step) in area for step in (1, -1))
                is_high = point_of(at).y() < self._scene.sceneRect().center().y()
                self._aim.tag(at, name, "#4d525a", below=south or (is_high and not north))
                taken.append(at)
        for path in screen.paths:
            if len(path) > 1 and path[-1] != path[-2]:
                self._aim.add(
                    _arrow(path, RADIUS * 0.5), pen("#c21f16", 4, Qt.PenStyle.DotLine), _NO_BRUSH, _UNDER + 1
                )
        for at, words in screen.notes.items():
            self._aim.tag(at, words, "#4d525a", below=True)
        for aimed in (at for at, kind in screen.highlights.items() if kind == "aim"):
            for token in (token for token in screen.tokens if token.selected and not screen.paths):
                sight = QPainterPath(point_of(token.at))
                sight.lineTo(point_of(aimed))
                self._aim.add(sight, pen("#c21f16", 4, Qt.PenStyle.DotLine), _NO_BRUSH, _UNDER + 1)

    def preview(self, at: Spot | None, preview: Preview = _NOTHING, start: Spot | None = None) -> None:
        """Its words go by `at`, on the far side from its path or from `start`, so as not to hide that."""
        text, path, others, at = preview.text, preview.path, preview.others, preview.at or at
        self._pointer.clear()
        self.foreseen.show(preview.shapes, preview.tags)
        self.pointed = text
        if at is None or not text:
            return
        if isinstance(at, Hex):
            self._pointer.add(region([at]), pen("white", 3), tint("white", 50), _UNDER + 1)
        for each in filter(None, (path, *others)):
            if len(each) > 1 and each[-1] != each[-2]:
                self._pointer.line(_arrow(each, 6), "white", _INK, _UNDER + 1)
            if others:
                self._pointer.add(
                    _circle(13).translated(point_of(each[-1])), pen("white", 3), tint(_INK, 90), _UNDER + 1
                )
        start = next((each[0] for each in (path, *others) if each), start or at)
        self._pointer.tag(at, text, _INK, below=point_of(start).y() <= point_of(at).y(), in_sight=True)

    def point_at(self, at: Spot | None) -> None:
        """The keyboard's cursor."""
        self._cursor.clear()
        if at is not None:
            ring = region([at]) if isinstance(at, Hex) else _circle(12).translated(point_of(at))
            self._cursor.line(ring, "#ffffff", _INK, _OVER)

    def refuse(self, at: Spot | None, reason: str = "") -> None:
        """Says why by the spot that was clicked, where the player is looking."""
        self._refusal.clear()
        self.refusing = reason if at is not None else ""
        if at is not None:
            self._refusal.tag(at, fill(reason, 40), "#b3261e", in_sight=True)

    def trace(self, trail: Trail, colour: str) -> None:
        """Moves add up until `clear_traces`; only the latest shot is shown."""
        kind, spots = trail
        if kind == "fire":
            for firer in sorted(set(spots[:-1]) - {spots[-1]}):
                self._shot.line(_arrow((firer, spots[-1]), RADIUS * 0.55), _FIRE, _INK, _OVER)
        elif len(spots) > 1 and spots[-1] != spots[-2]:
            self._moves.line(_arrow(spots, RADIUS * 0.7), colour, "#f4f1e8", _UNDER)

    def call_out(self, roll: Roll) -> None:
        if roll.at is not None:
            self._shot.tag(roll.at, roll.verdict, "#b3261e" if roll.hit else "#4d525a", below=False)

    def clear_shot(self) -> None:
        self._shot.clear()

    def clear_traces(self) -> None:
        self._moves.clear()

    def _mark_stacks(self, tokens: Sequence[Token]) -> None:
        """The frames of stacked counters are small, so their hex takes the colour too."""
        sizes = Counter(token.at for token in tokens)
        stacked = [token for token in tokens if sizes[token.at] > 1]
        colours = {token.at: READY for token in stacked if token.ready and not token.acted}
        colours |= {token.at: SELECTED for token in stacked if token.selected}
        for at, colour in colours.items():
            if isinstance(at, Hex):
                self._aim.add(region([at]), pen(_INK, 2.5), tint(colour, 225), _UNDER + 1)

    def _mark(self, hexes: list[Hex], kind: Highlight, colour: str) -> None:
        if kind not in ("target", "aim"):
            # The casing shows it on water too.
            self._legal.add(region(hexes), pen(tint("white", 210), 6), _NO_BRUSH, _UNDER - 1)
            self._legal.add(region(hexes), pen(colour, 3), tint(colour, 62), _UNDER - 1)
        symbol, symbols = _symbol(kind), QPainterPath()
        if kind == "ram":
            # On the corner of the counter, which stays readable.
            symbol.translate(-RADIUS * 0.55, -RADIUS * 0.55)
        for at in hexes:
            symbols.addPath(symbol.translated(point_of(at)))
        over = kind in ("ram", "target", "aim")
        self._legal.add(
            symbols, pen("white" if over else _INK, 1.3), QColor(colour), _OVER if over else _UNDER
        )
