"""Rules 5.07 and 5.08: what each step over the map costs each movement class."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from ...engine.places import Place, hex_of
from ...hexes import Hexside
from ...maps.hexmap import STREAM, WATER
from ...model.designs import TerrainDesign, TerrainRule
from ...model.ogre.catalogue import Hazard, Mobility
from .ground import BEACH, CRATER, RIDGE, WRECK, Ground
from .kinds import FIGURES
from .localrules import LOCAL, LocalRule
from .surfaces import passage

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
    # The strength with which the terrain attacks it.
    attack: int = 0

    @property
    def may_halt(self) -> bool:
        """It may leave the unit in a hex that it meant only to pass through."""
        return self.hazard == "stuck" or self.attack > 0


class Surveyor:
    """Works out one movement class's steps, one at a time."""

    def __init__(
        self,
        ground: Ground,
        mobility: Mobility,
        entrances: Callable[[str], tuple[Place, ...]],
        class_id: str = "",
        rules: Sequence[LocalRule] = (),
        immune: tuple[Hazard, ...] = (),
    ) -> None:
        """`rules` are the local rules that its units obey, and `immune` the hazards that cannot harm them."""
        self.ground, self.mobility, self.entrances = ground, mobility, entrances
        self._class_id, self._rules, self._immune = class_id, rules, immune
        self.uniform = not (rules or ground.map.designs)
        self._on_foot = mobility.water in ("swims", "marine")
        # If it is uniform, a sample of each kind of step over a bare hexside.
        self._samples: dict[Hashable, Step | tuple[str, str]] = {}

    def on(self, ground: Ground) -> Surveyor:
        other = Surveyor(ground, self.mobility, self.entrances, self._class_id, self._rules, self._immune)
        other._samples = self._samples
        return other

    def sticky(self) -> frozenset[str]:
        if self.uniform:
            return frozenset(name for name, entry in self.mobility.terrain.items() if entry.hazard == "stuck")
        return frozenset({CRATER, *(name for each in FIGURES.mobility.values() for name in each.terrain)})

    def is_road(self, links: tuple[str, ...]) -> bool:
        return bool(links) and any(kind in self.mobility.roads for kind in links)

    def _rule(self, to: Place, start: Place | None = None, feature: str | None = None) -> TerrainRule | None:
        """The last local rule about entering a hex or, given a feature, about crossing that to it."""
        for rule, places in reversed(self._rules):
            if rule.crossing == feature and to in places and (start is None or start in places):
                return rule
        return None

    def _surface(self, at: Place, rule: TerrainRule | None) -> tuple[str | None, TerrainDesign | None]:
        """What a hex counts as for movement."""
        ground = self.ground
        if rule and rule.acts_as and not self._is_lost(at):
            return ground.map.like(rule.acts_as), ground.map.designs.get(rule.acts_as)
        return ground.terrain[at], ground.design[at]

    def _is_lost(self, at: Place) -> bool:
        """No local rule opens what is off the map, or a crater that was blown in it."""
        return self.ground.terrain[at] is None or self.ground.map.damage.get(hex_of(at)) == CRATER

    def entry(self, to: Place) -> Step | tuple[str, str]:
        rule = self._rule(to)
        terrain = self._surface(to, rule)[0]
        if self._takes_roads(to) and self.is_road(self.ground.ways_off[to] or ()):
            return self._by_road(Step(to, 1, lane=self.mobility.road_bonus), rule)
        return self._overland(to, rule, lane=self.mobility.water == "hovers" and terrain in (WATER, BEACH))

    def _takes_roads(self, to: Place) -> bool:
        return self.ground.terrain[to] not in (None, CRATER) or self.ground.design[to] is not None

    def _by_road(self, step: Step, *rules: TerrainRule | None) -> Step | tuple[str, str]:
        """A step along a road or over a bridge, which only local rules that say so can hinder."""
        for rule in rules:
            if rule and rule.on_roads and (rule.barred or rule.acts_as):
                hindered = self._overland(step.to, rule)
                if not isinstance(hindered, Step):
                    return hindered
                step = hindered._replace(wet=False, cost=max(step.cost, hindered.cost))
            elif rule and rule.on_roads and rule.cost:
                step = step._replace(cost=max(step.cost, rule.cost), lane=False)
        return step

    def step(self, origin: Footing, to: Place) -> Step | tuple[str, str]:
        """The step, or the reason and rule that forbid it."""
        ground, start = self.ground, origin // 2
        if not self.uniform or to in ground.marked[start]:
            return self._step(origin, to)
        key = ground.terrain[start], origin % 2, ground.terrain[to], ground.open_water[to]
        sample = self._samples.get(key)
        if sample is None:
            sample = self._samples[key] = self._step(origin, to)
        return Step(to, *sample[1:]) if isinstance(sample, Step) else sample

    def _step(self, origin: Footing, to: Place) -> Step | tuple[str, str]:
        ground, mobility = self.ground, self.mobility
        start, wet = origin // 2, bool(origin % 2)
        here, there, rule = ground.terrain[start], ground.terrain[to], self._rule(to)
        if there is None or (there == CRATER and not (rule or ground.design[to])):
            return self._overland(to, None)
        side = Hexside.between(hex_of(start), hex_of(to))
        feature = ground.map.feature(side)
        over = self._rule(to, start, feature) if feature else None
        links = ground.map.links_now(side) if not wet and self._takes_roads(to) else ()
        if self.is_road(links):
            return self._by_road(Step(to, 1, lane=mobility.road_bonus), rule, over)
        # Rule 2.033: any unit may cross a railroad bridge.
        if links and (WATER in (here, there) or feature == STREAM):
            return self._by_road(Step(to, 1), rule, over)
        if here == WATER and not wet and not self._on_foot:
            return "Only infantry may leave a bridge except by its ends", "5.072"
        if over and over.barred:
            return self._forbidden(to, over)
        crossing = mobility.ridge if feature == RIDGE else mobility.stream if feature == STREAM else "free"
        if over and over.cost:
            crossing = "free"
        if crossing == "barred":
            return f"{mobility.name} cannot cross a {feature}", "2.021" if feature == RIDGE else mobility.rule
        behind = self._rule(start)
        if over and over.acts_as and not (rule and rule.barred):
            rule = behind = over
        here, there = self._surface(start, behind)[0], self._surface(to, rule)[0]
        hovers = mobility.water == "hovers"
        shore = hovers and (here == WATER) != (there == WATER) and BEACH not in (here, there)
        afloat = hovers and here in (WATER, BEACH) and there in (WATER, BEACH)
        step = self._overland(to, rule, lane=afloat, first_only=shore or crossing == "first")
        if over and over.cost and isinstance(step, Step):
            return step._replace(cost=max(step.cost, over.cost))
        return step

    def _overland(
        self, to: Place, rule: TerrainRule | None, *, lane: bool = False, first_only: bool = False
    ) -> Step | tuple[str, str]:
        ground = self.ground
        terrain, design = self._surface(to, rule)
        if terrain is None:
            return "A unit leaves the map only by an exit that the scenario gives it", "5.12"
        if rule and rule.barred:
            return self._forbidden(to, rule)
        way = passage(self._class_id, self.mobility, terrain, design, self._immune)
        if way is None:
            return self._closed(terrain, design, None if self._is_lost(to) else rule)
        cost = rule.cost if rule and rule.cost else way.cost
        # Rule 5.072: infantry climb onto a bridge; others pass beneath it.
        wet = ground.open_water[to] if self._on_foot else ground.terrain[to] == WATER
        return Step(to, cost, wet, lane, first_only, way.stop, way.hazard, way.attack)

    def _forbidden(self, to: Place, rule: TerrainRule) -> tuple[str, str]:
        what = f"from crossing this {rule.crossing}" if rule.crossing else f"out of {self.ground.label(to)}"
        return f"The local rule “{rule.name}” keeps this unit {what}", LOCAL

    def _closed(
        self, terrain: str, design: TerrainDesign | None, rule: TerrainRule | None
    ) -> tuple[str, str]:
        name = self.mobility.name
        what = design.name if design else "the hex of a fallen bridge" if terrain == WRECK else terrain
        if rule and rule.acts_as:
            return f"{name} cannot enter {what}, which that hex is by the local rule “{rule.name}”", LOCAL
        if terrain == CRATER and not design:
            return "No unit may enter a crater", "2.012"
        return f"{name} cannot enter {what}", LOCAL if design else self.mobility.rule
