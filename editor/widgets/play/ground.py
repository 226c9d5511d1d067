"""What lies under the pieces: hexes, or an open table on which any point is a place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable

from PySide6.QtCore import QPointF, QRectF

from ...engine.display import Objective, Pick, Spot
from ...engine.ruleset import Ruleset
from ...hexes import Hex
from ...hexes.geometry import HEIGHT, RADIUS, Point, centre, hex_at
from ..describe import describe_hex
from ..mapview.view import MapView


def is_open(view: MapView) -> bool:
    return view.table is not None


def spot(view: MapView, point: Point) -> Spot:
    return point if is_open(view) else hex_at(point)


def middle(at: Spot) -> Point:
    return centre(at) if isinstance(at, Hex) else at


def holds(view: MapView, at: Spot) -> bool:
    return at in view.hexmap if isinstance(at, Hex) else view.extent.contains(QPointF(*at))


def around(spots: Collection[Spot]) -> QRectF:
    """With a hex's room about each."""
    across, down = zip(*map(middle, spots), strict=True)
    box = QRectF(QPointF(min(across), min(down)), QPointF(max(across), max(down)))
    return box.adjusted(-RADIUS, -HEIGHT / 2, RADIUS, HEIGHT / 2)


def pick(view: MapView, point: Point, token: str | None, add: bool = False) -> Pick:
    return Pick(None if is_open(view) else hex_at(point), token, add=add, point=point)


def describe(view: MapView, ruleset: Ruleset, point: Point, objectives: Iterable[Objective] = ()) -> str:
    """For the status bar."""
    if not isinstance(at := spot(view, point), Hex):
        item = view.tokens.item(view.tokens.at(point) or "")
        return item.token.summary if item else ""
    alike = Counter(token.summary for token in view.tokens.stack(at))
    units = [f"{count} × " * (count > 1) + summary for summary, count in alike.items()]
    units += [each.summary for each in objectives if each.at == at]
    return describe_hex(view.hexmap, ruleset, at, units)
