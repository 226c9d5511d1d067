"""The way that a surveyor would take a road between two hexes."""

from __future__ import annotations

import heapq
from collections.abc import Container, Mapping

from ..hexes import Hex, Hexside
from ..maps.hexmap import HexMap

# Following a road that is already there is cheaper than building beside it.
_REUSE = 0.8
# Of equally cheap ways, the one nearest to the straight line wins.
_STRAYING = 0.01


def route(
    hexmap: HexMap,
    start: Hex,
    goal: Hex,
    kind: str,
    costs: Mapping[str, float],
    closed: Container[Hexside] = (),
) -> list[Hex] | None:
    """`costs` prices entering each terrain, and crossing each feature. Terrain with no price is avoided,
    and so are the `closed` hexsides."""
    if start not in hexmap or goal not in hexmap:
        return None
    span, length = goal.minus(start), max(start.distance(goal), 1)
    spent, came_from, done = {start: 0.0}, {start: start}, set()
    frontier = [(0.0, start)]
    while frontier and goal not in done:
        at = heapq.heappop(frontier)[1]
        if at in done:
            continue
        done.add(at)
        for other in at.neighbours():
            if other in done or other not in hexmap:
                continue
            side, terrain = Hexside.between(at, other), hexmap.terrain_now(other)
            if side in closed:
                continue
            if kind in hexmap.links_now(side):
                step = _REUSE
            elif terrain in costs or other == goal:
                step = costs.get(terrain, 1) + costs.get(hexmap.feature(side) or "", 0)
            else:
                continue
            offset = other.minus(start)
            total = spent[at] + step + _STRAYING * abs(offset.q * span.r - offset.r * span.q) / length
            if total < spent.get(other, float("inf")):
                spent[other], came_from[other] = total, at
                heapq.heappush(frontier, (total + other.distance(goal), other))
    if goal not in done:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
