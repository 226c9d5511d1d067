"""The course that roads and rails take through one hex."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import combinations

from .motif import XY
from .survey import APOTHEM, OUTWARD

ROAD, RAIL = "road", "rail"
# The kinds of link on each of a hex's six sides.
Crossroads = tuple[tuple[str, ...], ...]
# A kind, the side that it comes in by, and its points from there to the middle of its route.
Arm = tuple[str, int, list[XY]]

ARM_STEPS = 10
_LANE_GAP = 11.0


def gate(way: int, kind: str, kinds: tuple[str, ...]) -> XY:
    """Where a link crosses a side. Links that share the side lie abreast, alike from both of its hexes."""
    aside = (sorted(kinds).index(kind) - (len(kinds) - 1) / 2) * _LANE_GAP
    (dx, dy), (ax, ay) = OUTWARD[way], OUTWARD[way % 3]
    return dx * APOTHEM - ay * aside, dy * APOTHEM + ax * aside


@lru_cache(maxsize=2048)
def arms(crossroads: Crossroads) -> list[Arm]:
    """The straightest two links of each kind make a through route, and the others branch from it."""
    found: list[Arm] = []
    for kind in sorted({kind for kinds in crossroads for kind in kinds}):
        gates = {way: gate(way, kind, kinds) for way, kinds in enumerate(crossroads) if kind in kinds}
        if len(gates) == 1:
            [(way, start)] = gates.items()
            end = _inward(start, way, APOTHEM)
            found.append((kind, way, _curve(start, _inward(start, way, 12), _inward(start, way, 23), end)))
            continue
        first, second = max(combinations(gates, 2), key=lambda pair: _spread(*pair))
        halves = {way: _half(gates, way, other) for way, other in ((first, second), (second, first))}
        hub = halves[first][-1]
        for way, start in gates.items():
            if way in halves:
                found.append((kind, way, halves[way]))
            elif kind == RAIL:
                # Rails part at a shallow angle, as at a set of points.
                other = first if _spread(way, first) >= _spread(way, second) else second
                found += [(kind, way, _half(gates, way, other)), (kind, other, _half(gates, other, way))]
            else:
                lead = _inward(start, way, 16)
                found.append((kind, way, _curve(start, lead, lead, hub)))
    return found


def _spread(a: int, b: int) -> int:
    return min((a - b) % 6, (b - a) % 6)


def _inward(point: XY, way: int, distance: float) -> XY:
    return point[0] - OUTWARD[way][0] * distance, point[1] - OUTWARD[way][1] * distance


def _half(gates: dict[int, XY], way: int, other: int) -> list[XY]:
    start, end = gates[way], gates[other]
    handle = math.dist(start, end) * (0.55, 0.37, 0.33)[_spread(way, other) - 1]
    return _curve(start, _inward(start, way, handle), _inward(end, other, handle), end, until=0.5)


def _curve(a: XY, b: XY, c: XY, d: XY, until: float = 1) -> list[XY]:
    def along(axis: int, t: float) -> float:
        s = 1 - t
        return s**3 * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t**3 * d[axis]

    shares = (until * step / ARM_STEPS for step in range(ARM_STEPS + 1))
    return [(along(0, t), along(1, t)) for t in shares]
