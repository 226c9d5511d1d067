"""Rules 5.07 and 5.08: what each step over the map costs each movement class. Tables fill when read."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from ...engine.game import IllegalAction
from ...engine.places import AROUND, Lazy, Place, hex_of, place_of
from ...hexes import Hexside
from ...maps.hexmap import STREAM, WATER, HexMap
from ...model.ogre.catalogue import Cover, Hazard, Mobility
from .kinds import FIGURES

BEACH = "beach"
CRATER = "crater"
RIDGE = "ridge"
RAIL = "rail"
# Rule 13.021: the hex of a fallen river bridge.
WRECK = "wreck"
_NO_COVER = Cover()

# A place, and whether the unit is in its water: a bridge hex has two levels (5.072).
Footing = int


def footing(place: Place, wet: bool) -> Footing:
    return place * 2 + wet


class Step(NamedTuple):
    to: Place
    cost: int
    # It ends in the water rather than on land or a bridge.
    wet: bool = False
    # It keeps the road bonus.
    lane: bool = False
    # It crosses a stream or a shore, so it must be the first step of a phase.
    first_only: bool = False
    # The unit moves no more this turn.
    stop: bool = False
    hazard: Hazard | None = None


class Span(NamedTuple):
    """A bridge: over a river `at` its water hex, or over the stream between `at` and `across`."""

    at: Place
    across: Place | None
    # Rules 13.02 and 13.021: fire at any of these is fire at the bridge.
    places: tuple[Place, ...]


class Ground:
    """The map as it now stands, damage included."""

    def __init__(self, hexmap: HexMap) -> None:
        self.map = hexmap
        # None off the map.
        self.terrain: Lazy[Place, str | None] = Lazy(self._terrain)
        self.cover: Lazy[Place, Cover] = Lazy(lambda at: FIGURES.cover.get(self.terrain[at] or "", _NO_COVER))
        # It is water with no bridge over it.
        self.open_water: Lazy[Place, bool] = Lazy(self._open_water)
        # The kinds of link that lead off the map from a place; None unless it is on the edge.
        self.ways_off: Lazy[Place, tuple[str, ...] | None] = Lazy(self._ways_off)

    @cached_property
    def spans(self) -> Mapping[tuple[Place, Place | None], Span]:
        """The bridges that stand, by `at` and `across`."""
        found = {}
        for bridge in self.map.bridges():
            if not bridge.out and all(each in self.map for each in bridge.hexes):
                places = tuple(map(place_of, bridge.hexes))
                span = Span(places[0], places[1] if bridge.kind == "stream" else None, places)
                found[span.at, span.across] = span
        return found

    def has_road(self, place: Place) -> bool:
        """It has a road or railroad that is not cut in this hex."""
        at = hex_of(place)
        return at not in self.map.damage and any(map(self.map.links, at.sides()))

    def rails(self, place: Place) -> list[Place]:
        """The places to which track was laid from this one, cut or not, on the map or off it."""
        at = hex_of(place)
        return [place_of(side.across(at)) for side in at.sides() if RAIL in self.map.links(side)]

    def label(self, place: Place) -> str:
        at = hex_of(place)
        return self.map.frame.label(at) if at in self.map else "off the map"

    def _terrain(self, place: Place) -> str | None:
        at = hex_of(place)
        if at not in self.map:
            return None
        terrain = self.map.terrain_now(at)
        if terrain == WATER and at in self.map.damage and any(map(self.map.links, at.sides())):
            return WRECK
        return terrain

    def _open_water(self, place: Place) -> bool:
        return self.terrain[place] == WATER and not self.has_road(place)

    def _ways_off(self, place: Place) -> tuple[str, ...] | None:
        at = hex_of(place)
        outward = [Hexside.between(at, other) for other in at.neighbours() if other not in self.map]
        return tuple(kind for side in outward for kind in self.map.links_now(side)) if outward else None


class Going:
    """The map as one movement class finds it."""

    def __init__(
        self, ground: Ground, mobility: Mobility, entrances: Callable[[str], tuple[Place, ...]]
    ) -> None:
        self.ground = ground
        self.mobility = mobility
        self._entrances = entrances
        self._on_foot = mobility.water in ("swims", "marine")
        self.sticky = frozenset(name for name, entry in mobility.terrain.items() if entry.hazard == "stuck")
        # The legal steps from a footing or, given a group's id, onto the map.
        self.steps: Lazy[Footing | str, Mapping[Place, Step]] = Lazy(self._steps)

    def refusal(self, origin: Footing | str, to: Place) -> IllegalAction:
        """Why `steps` does not have this one."""
        if isinstance(origin, str):
            found = self._entry(to)
            if isinstance(found, Step):
                return IllegalAction(f"Its force does not enter at {self.ground.label(to)}", "5.01")
        elif to - origin // 2 not in AROUND:
            return IllegalAction("Each hex of a path must be next to the one before", "5.01")
        else:
            found = self._step(origin, to)
        assert not isinstance(found, Step)
        return IllegalAction(*found)

    def way_off(self, place: Place) -> Step | None:
        """Rule 5.12: leaving costs 1, and the road bonus may pay where a road leaves too."""
        links = self.ground.ways_off[place]
        return (
            None if links is None else Step(place, 1, lane=self._is_road(links) and self.mobility.road_bonus)
        )

    def _steps(self, origin: Footing | str) -> Mapping[Place, Step]:
        if isinstance(origin, str):
            found = [self._entry(to) for to in self._entrances(origin)]
        else:
            found = [self._step(origin, origin // 2 + offset) for offset in AROUND]
        return {step.to: step for step in found if isinstance(step, Step)}

    def _is_road(self, links: tuple[str, ...]) -> bool:
        return any(kind in self.mobility.roads for kind in links)

    def _entry(self, to: Place) -> Step | tuple[str, str]:
        terrain = self.ground.terrain[to]
        if terrain not in (None, CRATER) and self._is_road(self.ground.ways_off[to] or ()):
            return Step(to, 1, lane=self.mobility.road_bonus)
        return self._overland(to, lane=self.mobility.water == "hovers" and terrain in (WATER, BEACH))

    def _step(self, origin: Footing, to: Place) -> Step | tuple[str, str]:
        """The step, or the reason and rule that forbid it."""
        ground, mobility = self.ground, self.mobility
        start, wet = origin // 2, bool(origin % 2)
        here, there = ground.terrain[start], ground.terrain[to]
        if there in (None, CRATER):
            return self._overland(to)
        side = Hexside.between(hex_of(start), hex_of(to))
        feature = ground.map.feature(side)
        links = () if wet else ground.map.links_now(side)
        if self._is_road(links):
            return Step(to, 1, lane=mobility.road_bonus)
        # Rule 2.033: any unit may cross a railroad bridge.
        if links and (WATER in (here, there) or feature == STREAM):
            return Step(to, 1)
        if here == WATER and not wet and not self._on_foot:
            return "Only infantry may leave a bridge except by its ends", "5.072"
        crossing = mobility.ridge if feature == RIDGE else mobility.stream if feature == STREAM else "free"
        if crossing == "barred":
            return f"{mobility.name} cannot cross a {feature}", "2.021" if feature == RIDGE else mobility.rule
        hovers = mobility.water == "hovers"
        shore = hovers and (here == WATER) != (there == WATER) and BEACH not in (here, there)
        afloat = hovers and here in (WATER, BEACH) and there in (WATER, BEACH)
        return self._overland(to, lane=afloat, first_only=shore or crossing == "first")

    def _overland(self, to: Place, *, lane: bool = False, first_only: bool = False) -> Step | tuple[str, str]:
        terrain = self.ground.terrain[to]
        if terrain is None:
            return "A unit leaves the map only by an exit that the scenario gives it", "5.12"
        if terrain == CRATER:
            return "No unit may enter a crater", "2.012"
        entry = self.mobility.terrain.get(terrain)
        if entry is None:
            what = "the hex of a fallen bridge" if terrain == WRECK else terrain
            return f"{self.mobility.name} cannot enter {what}", self.mobility.rule
        # Rule 5.072: infantry climb onto a bridge; others pass beneath it.
        wet = self.ground.open_water[to] if self._on_foot else terrain == WATER
        return Step(to, entry.cost, wet, lane, first_only, entry.stop, entry.hazard)
