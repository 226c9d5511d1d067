"""The railroad, and roads that join every gate by way of a few market towns."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import combinations, pairwise
from random import Random

from ...hexes import Hex, Hexside
from ..standard import GATES, RAIL, ROAD
from .land import AROUND, DEPTH, INLAND, PLACE, Field, distances, hex_of, noise, scattered
from .waters import Waters

_BEND = {ROAD: 0.2, RAIL: 0.8}
_BRIDGE = 5.0
_CROWDING = 1.6
_EXISTING_ROAD = 0.6
# Overrating the distance still to go makes the search quick, and its route only nearly the cheapest.
_HASTE = 1.3
_NEIGHBOURS = {at: at.neighbours() for at in PLACE}
# A hex, and the direction of the step that entered it.
_Step = tuple[Hex, int]


class NoRouteError(Exception):
    """The water leaves no way through; the plan must be drawn again."""


@dataclass
class Network:
    links: dict[Hexside, str] = field(default_factory=dict)
    kinds: dict[Hex, set[str]] = field(default_factory=dict)
    hubs: list[Hex] = field(default_factory=list)

    def lay(self, route: list[Hex], kind: str) -> None:
        self.links.update((Hexside.between(a, b), kind) for a, b in pairwise(route))
        for at in route:
            self.kinds.setdefault(at, set()).add(kind)

    def arms(self, at: Hex) -> int:
        return sum(side in self.links for side in at.sides())


def plan_network(rng: Random, waters: Waters) -> Network:
    """Planned around the water at its highest, so that no road moves when the water slider does."""
    network = Network()
    router = _Router(rng, waters, network)
    west, east = (hex_of(gate.cell) for gate in GATES if gate.kind == RAIL)
    router.join(west, east, RAIL, detour=_off_the_line(rng, PLACE[west]))

    from_water = distances(waters.levels)
    from_rail = distances(network.kinds)
    sites = [at for at in INLAND if DEPTH[at] >= 3 and from_water[at] >= 2 and from_rail[at] >= 1]
    network.hubs = scattered(rng, sites, spacing=7, most=rng.randint(5, 7))
    if not network.hubs:
        raise NoRouteError
    for a, b in _highways(rng, network.hubs):
        router.join(a, b, ROAD)
    for gate in GATES:
        at = hex_of(gate.cell)
        if gate.kind == ROAD:
            router.join(at, min(network.hubs, key=at.distance), ROAD, to_any_road=True)
    for gate in GATES:
        network.lay([hex_of(gate.cell), hex_of(gate.beyond)], gate.kind)
    return network


def _off_the_line(rng: Random, gate: complex) -> Field:
    """How far each hex is from a long curve between the rail gates. Unguided, every track is the same V."""
    sag, wave = rng.uniform(-1.5, 7), rng.uniform(-2.5, 2.5)
    width = max(place.real for place in PLACE.values())

    def height(x: float) -> float:
        return gate.imag + sag * math.sin(math.pi * x / width) + wave * math.sin(math.tau * x / width)

    return {at: 0.5 * abs(place.imag - height(place.real)) for at, place in PLACE.items()}


def _highways(rng: Random, hubs: list[Hex]) -> list[tuple[Hex, Hex]]:
    """The shortest tree through the hubs, and a loop or two where the way round is long."""
    pairs = sorted(combinations(hubs, 2), key=lambda pair: abs(PLACE[pair[0]] - PLACE[pair[1]]))
    apart = {(a, b): 0.0 if a == b else math.inf for a in hubs for b in hubs}
    chosen, loops = [], rng.randint(1, 2)
    for a, b in pairs:
        length = a.distance(b)
        if apart[a, b] < math.inf:
            if not loops or apart[a, b] < 2.1 * length:
                continue
            loops -= 1
        chosen.append((a, b))
        apart = {
            (x, y): min(way, apart[x, a] + length + apart[b, y], apart[x, b] + length + apart[a, y])
            for (x, y), way in apart.items()
        }
    return chosen


class _Router:
    def __init__(self, rng: Random, waters: Waters, network: Network) -> None:
        self._waters = waters
        self._network = network
        hills = noise(rng, 2.5)
        self._going = {
            at: 0.6 + 3 * hills[at] ** 2 + 1.2 * (DEPTH[at] == 1) + _BRIDGE * (at in waters.rivers)
            for at in INLAND
            if at in waters.rivers or at not in waters.levels
        }

    def join(
        self, start: Hex, goal: Hex, kind: str, detour: Field | None = None, to_any_road: bool = False
    ) -> None:
        """Lays a cheap route that never turns more than 60 degrees."""
        kinds, water = self._network.kinds, self._waters.levels
        crowded = {other for at in kinds for other in AROUND[at]}.difference(kinds)
        came_from: dict[_Step, _Step | None] = {}
        rim: list[tuple[float, float, _Step, _Step | None]] = [(0, 0, (start, way), None) for way in range(6)]
        while rim:
            _, spent, step, before = heappop(rim)
            if step in came_from:
                continue
            came_from[step] = before
            at, heading = step
            if at == goal or (to_any_road and kinds.get(at) == {ROAD} and at not in water and DEPTH[at]):
                self._network.lay(_traced(step, came_from), kind)
                return
            # Bridges and level crossings are taken straight.
            straight = at in water or RAIL in kinds.get(at, ())
            for turn in (0,) if straight else (0, 1, -1):
                way = (heading + turn) % 6
                other = _NEIGHBOURS[at][way]
                if (other, way) not in came_from and (cost := self._cost(at, other, goal)):
                    total = spent + cost + _BEND[kind] * abs(turn) + _CROWDING * (other in crowded)
                    total += detour[other] if detour else 0
                    heappush(rim, (total + _HASTE * other.distance(goal), total, (other, way), step))
        raise NoRouteError

    def _cost(self, at: Hex, to: Hex, goal: Hex) -> float | None:
        kinds, water = self._network.kinds, self._waters.levels
        if to in kinds:
            if link := self._network.links.get(Hexside.between(at, to)):
                return _EXISTING_ROAD if link == ROAD else None
            if to in water or at in kinds:
                return None
        if at in water and to in water:
            return None
        return 1 if to == goal else self._going.get(to)


def _traced(last: _Step, came_from: dict[_Step, _Step | None]) -> list[Hex]:
    route = []
    step: _Step | None = last
    while step:
        route.append(step[0])
        step = came_from[step]
    return route
