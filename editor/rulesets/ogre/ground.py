"""The map by place: its terrain, cover, roads and bridges. Tables fill when read."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import cached_property, partial
from typing import NamedTuple

from ...engine.places import Lazy, Place, hex_of, place_of
from ...hexes import Hexside
from ...maps.hexmap import WATER, HexMap
from ...model.designs import TerrainDesign
from ...model.ogre.catalogue import Cover
from .surfaces import cover_of

BEACH = "beach"
CRATER = "crater"
RIDGE = "ridge"
RAIL = "rail"
# Rule 13.021: the hex of a fallen river bridge.
WRECK = "wreck"

# A place, and one thing that has been done to it in play.
Change = tuple[Place, Hashable]


class Span(NamedTuple):
    """A bridge: over a river `at` its water hex, or over the stream between `at` and `across`."""

    at: Place
    across: Place | None
    # Rules 13.02 and 13.021: fire at any of these is fire at the bridge.
    places: tuple[Place, ...]


class Ground:
    """The map as it now stands, damage included."""

    def __init__(self, hexmap: HexMap, start: Ground | None = None) -> None:
        """`start` is the same map as the game began."""
        self.map = hexmap
        # What play has done that could alter a step into or out of a place. Damage to a bare hex does not.
        self.changes: frozenset[Change] = frozenset()
        # The same, by place.
        self.altered: dict[Place, frozenset[Hashable]] = {}
        # At least those places and their neighbours.
        self.disturbed: frozenset[Place] = frozenset()
        self._bridged: Ground | None = None
        # No table refers to the ground itself, which is therefore freed as soon as a game has done with it.
        # A road or railroad was laid in it, cut or not.
        linked: Lazy[Place, bool] = start.linked if start else Lazy(partial(_is_linked, hexmap))
        roads: Lazy[Place, bool] = Lazy(partial(_has_road, hexmap, linked))
        # The neighbours from which a feature or a link parts it.
        self.marked: Lazy[Place, frozenset[Place]] = start.marked if start else Lazy(partial(_marked, hexmap))
        # None off the map. A scenario's own terrain appears as the one that it is like.
        terrain: Lazy[Place, str | None] = Lazy(partial(_terrain, hexmap, linked))
        design: Lazy[Place, TerrainDesign | None] = Lazy(partial(_design, hexmap, terrain))
        cover: Lazy[Place, Cover] = Lazy(lambda at: cover_of(terrain[at] or "", design[at]))
        self.linked: Lazy[Place, bool] = linked
        self._roads, self.terrain, self.design, self.cover = roads, terrain, design, cover
        # It is water with no bridge over it.
        self.open_water: Lazy[Place, bool] = Lazy(lambda at: terrain[at] == WATER and not roads[at])
        # The kinds of link that lead off the map from a place; None unless it is on the edge.
        self.ways_off: Lazy[Place, tuple[str, ...] | None] = Lazy(partial(_ways_off, hexmap))
        # It has something for fire to destroy, a river bridge aside (13.01).
        self.fragile: Lazy[Place, bool] = Lazy(
            lambda at: cover[at].burns or (terrain[at] not in (None, WATER, CRATER) and roads[at])
        )

    def inherit(self, before: Ground, touched: frozenset[Place], bridged: Ground | None) -> None:
        """The map is that of `before` outside these places. It has no bridge that `bridged` has not."""
        self._bridged = bridged
        # Each is after those that it reads.
        for table in ("_roads", "terrain", "design", "cover", "open_water", "ways_off", "fragile"):
            getattr(self, table).inherit(getattr(before, table), touched)

    @cached_property
    def spans(self) -> Mapping[tuple[Place, Place | None], Span]:
        """The bridges that stand, by `at` and `across`."""
        if self._bridged:
            return {key: span for key, span in self._bridged.spans.items() if self._stands(span)}
        found = {}
        for bridge in self.map.bridges():
            if not bridge.out and all(each in self.map for each in bridge.hexes):
                places = tuple(map(place_of, bridge.hexes))
                span = Span(places[0], places[1] if bridge.kind == "stream" else None, places)
                found[span.at, span.across] = span
        return found

    def has_road(self, place: Place) -> bool:
        """It has a road or railroad that is not cut in this hex."""
        return self._roads[place]

    def rails(self, place: Place) -> list[Place]:
        """The places to which track was laid from this one, cut or not, on the map or off it."""
        at = hex_of(place)
        return [place_of(side.across(at)) for side in at.sides() if RAIL in self.map.links(side)]

    def label(self, place: Place) -> str:
        at = hex_of(place)
        return self.map.frame.label(at) if at in self.map else "off the map"

    def _stands(self, span: Span) -> bool:
        if span.across is None:
            return self._roads[span.at]
        return not self.map.is_bridge_out(Hexside.between(hex_of(span.at), hex_of(span.across)))


def _is_linked(hexmap: HexMap, place: Place) -> bool:
    return any(map(hexmap.links, hex_of(place).sides()))


def _marked(hexmap: HexMap, place: Place) -> frozenset[Place]:
    at = hex_of(place)
    sides = (side for side in at.sides() if hexmap.feature(side) or hexmap.links(side))
    return frozenset(place_of(side.across(at)) for side in sides)


def _has_road(hexmap: HexMap, linked: Mapping[Place, bool], place: Place) -> bool:
    return linked[place] and hex_of(place) not in hexmap.damage


def _terrain(hexmap: HexMap, linked: Mapping[Place, bool], place: Place) -> str | None:
    at = hex_of(place)
    if at not in hexmap:
        return None
    terrain = hexmap.like(hexmap.terrain_now(at))
    return WRECK if terrain == WATER and at in hexmap.damage and linked[place] else terrain


def _design(hexmap: HexMap, terrain: Mapping[Place, str | None], place: Place) -> TerrainDesign | None:
    if not hexmap.designs or terrain[place] in (None, WRECK):
        return None
    return hexmap.designs.get(hexmap.terrain_now(hex_of(place)))


def _ways_off(hexmap: HexMap, place: Place) -> tuple[str, ...] | None:
    at = hex_of(place)
    outward = [Hexside.between(at, other) for other in at.neighbours() if other not in hexmap]
    return tuple(kind for side in outward for kind in hexmap.links_now(side)) if outward else None
