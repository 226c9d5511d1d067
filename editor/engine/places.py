"""Hexes as integers, so that play needs no table of the whole map before it starts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from ..hexes import DIRECTIONS, Hex
from ..maps.hexmap import HexMap
from ..maps.zones import Zones
from ..model.scenario import Scenario
from ..model.zones import Zone

K = TypeVar("K")
V = TypeVar("V")

# A hex. Any integer is one, 0 included, and the difference of two places is the offset between them.
Place = int
# Odd, so that places spread well in a dict, and more than twice as long as any map.
_STRIDE = 20_011


class Lazy(dict[K, V]):
    """A table that fills itself as it is read."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        value = self[key] = self._make(key)
        return value

    def inherit(self, other: Lazy[K, V], stale: Iterable[K]) -> None:
        """Starts with what the other table has worked out, but works these keys out again."""
        self.update(other)
        for key in stale:
            self[key] = self._make(key)


def place_of(at: Hex) -> Place:
    return at.q * _STRIDE + at.r


@lru_cache(maxsize=16_384)
def hex_of(place: Place) -> Hex:
    q = (place + _STRIDE // 2) // _STRIDE
    return Hex(q, place - q * _STRIDE)


# What to add to a place to reach each neighbour, clockwise from north.
AROUND = tuple(place_of(direction) for direction in DIRECTIONS)
# `DISTANCE[a - b]` is the range from one place to another.
DISTANCE: Lazy[int, int] = Lazy(lambda offset: hex_of(offset).distance(Hex(0, 0)))
# By radius, what to add to a place to reach each one within it, itself included.
WITHIN: Lazy[int, tuple[int, ...]] = Lazy(lambda radius: tuple(map(place_of, Hex(0, 0).within(radius))))


def nearest(start: Place, places: Iterable[Place]) -> int:
    """The range to the nearest of them; 0 if there are none."""
    least = None
    for at in places:
        if least is None or DISTANCE[at - start] < least:
            least = DISTANCE[at - start]
    return least or 0


class Area:
    """The places of a zone: a set for asking, and in a fixed order for choosing."""

    __slots__ = ("ordered", "places")

    def __init__(self, places: frozenset[Place]) -> None:
        self.places = places
        self.ordered = tuple(sorted(places))


def areas(scenario: Scenario, hexmap: HexMap) -> Lazy[Zone, Area]:
    zones = Zones(hexmap, scenario.zones)
    return Lazy(lambda zone: Area(frozenset(map(place_of, zones.hexes(zone)))))
