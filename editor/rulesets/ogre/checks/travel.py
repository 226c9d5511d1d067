"""Where, and how soon, the units of a scenario can go."""

from __future__ import annotations

from functools import cache, partial
from math import ceil, inf

from ....engine.places import Place
from ..terrain import RAIL, Footing, Going
from ..unit import DECOYS, Unit
from .opening import Opening
from .reach import Paths, Search, within
from .timetable import Traveller, arrival, distances

_MOST_TIMED = 3000


class Travel:
    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self._goings = opening.setting.goings
        self._paths = cache(Paths)
        self._leading_from = cache(Paths.leading_from)
        self._leading_to = cache(Paths.leading_to)
        self._arrival = cache(self._arrival_at)
        self._distances = cache(partial(distances, ground=opening.setting.ground))
        # On a larger map, a unit that is late is only said to be late, not by how much.
        self.is_exact = len(opening.setting.map.terrain) <= _MOST_TIMED
        self._threats = cache(self._threats_to)
        self._known_ways: dict[int, list[tuple[Going | None, frozenset[Footing]]]] = {}
        self.is_exposed = cache(self._is_exposed)
        self.first_shot = cache(self._first_shot)
        self._carriers = [unit for unit in opening.units if unit.kind.figures.carries and unit.kind.mobility]
        self.units = [
            unit for unit in opening.units if unit.kind.role not in (*DECOYS, "missile") and self._ways(unit)
        ]

    def starts(self, unit: Unit) -> frozenset[Footing]:
        first, *others = (starts for _, starts in self._ways(unit))
        return first.union(*others) if others else first

    def ways_off(self, unit: Unit, places: frozenset[Place]) -> frozenset[Place]:
        """Those from which it could leave the map."""
        links, is_train = self.opening.setting.ground.ways_off, unit.kind.role == "train"
        return frozenset(
            at for at in places if (off := links[at]) is not None and (RAIL in off or not is_train)
        )

    def soonest(
        self, unit: Unit, places: frozenset[Place], deadline: int | None, leaving: bool = False
    ) -> float:
        """A turn by which it can be there, within the deadline if it can be; infinite if never."""
        if self.opening.is_remade:
            return 0
        ways = self._ways(unit)
        if not any(self._leading_to(self._paths(going), places).meets(starts) for going, starts in ways):
            return inf
        if deadline is None or (
            not leaving and any(start // 2 in places for start in self.opening.starts(unit))
        ):
            return 0
        own = self.traveller(unit)
        if own is None or len(ways) > 1:
            return 0
        turn = self._arrival(own, places, leaving, deadline) or deadline + 1
        if turn > deadline and (lifts := [each for each in map(self.traveller, self._rides(unit)) if each]):
            # It might ride any part of the way, so only the distance is sure.
            stride, left = (
                own.stride + max(each.stride for each in lifts),
                self._distances(places),
            )
            hexes = min(left.get(start // 2, 0) for start in self.starts(unit))
            return min(turn, min(each.turn for each in (own, *lifts)) - 1 + ceil(hexes / stride))
        return turn

    def traveller(self, unit: Unit) -> Traveller | None:
        opening, going = self.opening, self._goings.get(unit.type)
        is_train = unit.kind.role == "train"
        speed = unit.kind.move if is_train else unit.speed
        if going is None or not speed or unit.stuck:
            return None
        group = opening.groups.get(unit.group)
        held = 1 if group is None or group.moves_from is None else opening.bounds.of(group.moves_from).low
        turn = ceil(min(max(opening.source(unit).turn, held, unit.car.departs if is_train else 1), 10**6))
        phases = (speed, unit.kind.second_move) if unit.kind.second_move else (speed,)
        return Traveller(going, phases, tuple(opening.gates(unit)) or opening.starts(unit), turn)

    def _arrival_at(
        self, who: Traveller, goals: frozenset[Place], leaving: bool, deadline: int
    ) -> int | None:
        return arrival(who, self._distances(goals), leaving, deadline, self.is_exact)

    def _rides(self, unit: Unit) -> list[Unit]:
        can_ride = unit.kind.role == "infantry" and self.opening.may_stack
        return [each for each in self._carriers if each.side == unit.side] if can_ride else []

    def _ways(self, unit: Unit) -> list[tuple[Going | None, frozenset[Footing]]]:
        """How it can travel, and from where: by itself, and on from wherever a carrier can set it down."""
        if id(unit) not in self._known_ways:
            opening, going = self.opening, self._goings.get(unit.type)
            ways = [(going, opening.starts(unit))]
            # On the rule set's own terrain, infantry can walk wherever they could be driven.
            rides = self._rides(unit) if going and not going.uniform else []
            for carrier in (*opening.trains_for(unit), *rides):
                paths = self._paths(self._goings[carrier.type])
                ways.append((going, self._leading_from(paths, opening.starts(carrier)).everything()))
            self._known_ways[id(unit)] = [way for way in ways if way[1]]
        return self._known_ways[id(unit)]

    def _has_missiles(self, victim: str) -> bool:
        """Rule 10.02: a cruise missile reaches any hex."""
        enemies = (unit for unit in self.opening.units if unit.side != victim)
        return any(unit.kind.role == "missile" or unit.kind.figures.unloaded for unit in enemies)

    def attackers(self, victim: str) -> list[tuple[Unit, int]]:
        """Each with its longest range. An unarmed vehicle may still ram."""
        return [
            (unit, max((weapon.range for weapon in unit.kind.weapons.values()), default=0))
            for unit in self.units
            if unit.side != victim and unit.side in self.opening.bounds.sides
            if unit.kind.weapons or unit.kind.mobility
        ]

    def _is_exposed(self, side: str, starts: frozenset[Footing]) -> bool:
        """True also when the enemy has nothing to attack with: then range is not what is lacking."""
        if self.opening.is_remade or self._has_missiles(side):
            return True
        threats, places = self._threats(side), [start // 2 for start in starts]
        return not threats or any(reach.meets(within(places, distance)) for distance, reach in threats)

    def _first_shot(self, side: str, starts: frozenset[Footing], deadline: int) -> float:
        """Like `soonest`, for any enemy to come within range of a unit that stays where it starts."""
        attackers = sorted(
            self.attackers(side), key=lambda each: -each[0].kind.move - each[0].kind.second_move
        )
        best = inf if attackers and not self._has_missiles(side) else 0
        terrain = self.opening.setting.ground.terrain
        rings = cache(lambda distance: frozenset(
            each // 2 for each in within((start // 2 for start in starts), distance) if terrain[each // 2]
        ))  # fmt: skip
        for unit, distance in attackers:
            if best > deadline:
                best = min(best, self.soonest(unit, rings(distance), deadline))
        return best

    def _threats_to(self, side: str) -> list[tuple[int, Search]]:
        """The enemy's ranges, longest first, each with where units of that range can go."""
        starts: dict[tuple[int, Going | None], set[frozenset[Footing]]] = {}
        for unit, distance in self.attackers(side):
            starts.setdefault((distance, self._goings.get(unit.type)), set()).add(self.starts(unit))
        threats = [
            (distance, self._leading_from(self._paths(going), frozenset[Footing]().union(*each)))
            for (distance, going), each in starts.items()
        ]
        return sorted(threats, key=lambda threat: -threat[0])
