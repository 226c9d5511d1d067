"""Objectives that cannot be reached: targets out of every enemy's range, and places with no way there.

Each is a warning, and an error when it leaves a side no level to win by.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ....engine.places import Place
from ....model.expressions import Compare, Condition, Logic, Selector, Total, UnitsAre
from ....model.problems import Part, Problem, Where, error, listed, warning
from ....model.walk import records
from ..state import DECOYS, Unit
from ..terrain import Footing, Going
from .opening import Opening
from .reach import Paths, Search, within


class _Obstacle(NamedTuple):
    # Follows "The victory level … counts on".
    fault: str
    fix: str
    places: frozenset[Place]
    # The unit to look at, when it is the objective.
    unit: str | None = None


class _Finding(NamedTuple):
    obstacles: tuple[_Obstacle, ...] = ()
    # The condition can never hold, whatever the players do.
    impossible: bool = False


def objective_problems(opening: Opening) -> Iterator[Problem]:
    survey, judge = opening.survey, _Judge(opening)
    victory = survey.scenario.victory
    levels = {level.id: judge.condition(level.when) for level in victory.levels}
    findings: dict[tuple[Part, str | None], _Finding] = {
        ("level", name): each for name, each in levels.items()
    }
    findings |= {
        ("score", score.id): judge.goal(score.units, every=False) for score in victory.scoring if score.units
    }
    findings["victory", None] = judge.condition(Logic(of="any", conditions=victory.ends))

    hopeful = {level.winner for level in victory.levels if not levels[level.id].impossible}
    hopeless = {level.id: level.winner for level in victory.levels if level.winner not in {*hopeful, None}}
    found: dict[_Obstacle, Problem] = {}
    for item in survey.items():
        loser = hopeless.get(item.id or "") if item.part == "level" else None
        for obstacle in findings.get((item.part, item.id), _Finding()).obstacles:
            if obstacle not in found or (loser and found[obstacle].severity == "warning"):
                cost = f" {survey.side_name(loser)} has no way to win." if loser else ""
                message = f"{item.name} counts on {obstacle.fault}.{cost} {obstacle.fix}."
                where = _where(opening, obstacle, item.part, item.id)
                found[obstacle] = (error if loser else warning)("unreachable-objective", message, where)
    yield from found.values()


def _where(opening: Opening, obstacle: _Obstacle, part: Part, item_id: str | None) -> Where:
    if obstacle.unit:
        return opening.where("unit", obstacle.unit, obstacle.places)
    return opening.where(part, item_id, obstacle.places)


class _Judge:
    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self._setting = opening.setting
        self._paths = cache(Paths)
        self._leading_from = cache(Paths.leading_from)
        self._leading_to = cache(Paths.leading_to)
        self._units = [unit for unit in opening.units() if unit.kind.role not in DECOYS and self._ways(unit)]
        self._threats = cache(self._threats_to)
        self._exposed = cache(self._is_exposed)

    def condition(self, condition: Condition) -> _Finding:
        """Only what must happen is an objective; what must not happen is none."""
        match condition:
            case Logic(of="all" | "any"):
                parts = [self.condition(each) for each in condition.conditions]
                impossible = (any if condition.of == "all" else all)(part.impossible for part in parts)
                obstacles = tuple(each for part in parts for each in part.obstacles)
                return _Finding(obstacles, impossible and bool(obstacles))
            case UnitsAre(quantifier="all" | "any"):
                wanted = condition.units.changed(
                    state=condition.state,
                    exit=condition.exit or condition.units.exit,
                    zone=condition.zone or condition.units.zone,
                )
                # A selector that asks for a state or a zone leaves out the units that miss it.
                narrowed = condition.units.state or condition.units.zone or condition.units.exit
                return self.goal(wanted, every=condition.quantifier == "all" and not narrowed)
            case UnitsAre(
                quantifier="none", state="surviving", units=Selector(state=None, zone=None, exit=None)
            ):
                return self.goal(condition.units.changed(state="destroyed"), every=True)
            case Compare():
                totals = [each for each in records(condition) if isinstance(each, Total)]
                return _Finding(
                    tuple(o for each in totals for o in self.goal(each.units, every=False).obstacles)
                )
        return _Finding()

    def goal(self, wanted: Selector, every: bool) -> _Finding:
        """Whether every unit, or any, can come to be as the selector describes."""
        chosen = self._setting.referee.questions.selector(wanted.changed(state=None, exit=None, zone=None))
        units = [unit for unit in self._units if chosen(unit)]
        if not units:
            return _Finding()
        if wanted.state in ("destroyed", "captured"):
            return self._destroying(units, every)
        if wanted.state == "escaped" or wanted.exit:
            return self._leaving(units, every, wanted.exit)
        if wanted.zone and (places := self._setting.areas[wanted.zone].places):
            zone = self._opening.survey.zone_name(wanted.zone, "a zone")
            able = [unit for unit in units if self._can_get_to(unit, places)]
            movers = [unit for unit in units if unit.kind.mobility]
            return self._stranded(units, able, movers, every, f"reaching {zone}", places)
        return _Finding()

    def _destroying(self, units: list[Unit], every: bool) -> _Finding:
        safe = [unit for unit in units if not self._exposed(unit.side, self._starts(unit))]
        # Of units yet to be bought, a few safe types are no obstacle.
        shown = safe if len(safe) == len(units) else [unit for unit in safe if unit.origin]
        if not shown:
            return _Finding()
        places = frozenset(start // 2 for starts in set(map(self._starts, shown)) for start in starts)
        obstacle = _Obstacle(
            f"the destruction of {self._names(shown)}, but no enemy can get within range",
            "Open a route, move the target, or give the enemy a longer reach",
            places,
            shown[0].origin,
        )
        # A unit that moves may come within range, or be lost to its own ramming.
        immune = [unit for unit in safe if not unit.kind.mobility]
        impossible = len(immune) == len(units) or (every and any(unit.origin for unit in immune))
        return _Finding((obstacle,), impossible)

    def _leaving(self, units: list[Unit], every: bool, exit_id: str | None) -> _Finding:
        gateways = [
            each for each in self._setting.gateways.values() if exit_id in (None, each.id) and not each.lost
        ]
        # Whether an exit admits a unit may depend on where and how it then is, so only who it is counts here.
        ask = self._setting.referee.questions.selector
        admits = {
            way_out.id: ask(way_out.units.changed(state=None, exit=None, zone=None))
            for way_out in self._opening.survey.scenario.exits
        }
        ways_off = self._setting.ground.ways_off
        edges = {
            each.id: frozenset(at for at in each.area.places if ways_off[at] is not None) for each in gateways
        }
        movers = [unit for unit in units if unit.kind.mobility and any(admits[name](unit) for name in edges)]
        able = [
            unit
            for unit in movers
            if any(admits[name](unit) and self._can_get_to(unit, places) for name, places in edges.items())
        ]
        doing = f"leaving by the exit “{gateways[0].name}”" if len(gateways) == 1 else "leaving the map"
        places = frozenset[Place]().union(*edges.values())
        finding = self._stranded(units, able, movers, every, doing, places)
        fix = "Open a route to an exit that admits these units" if gateways else "Add an exit"
        return finding._replace(obstacles=tuple(each._replace(fix=fix) for each in finding.obstacles))

    def _stranded(
        self,
        units: list[Unit],
        able: list[Unit],
        movers: list[Unit],
        every: bool,
        doing: str,
        places: frozenset[Place],
    ) -> _Finding:
        """`movers` are those that the designer can be taken to mean, when not every unit is needed."""
        unable = _apart_from(units, able)
        needed = [unit for unit in unable if not able or (every and unit.origin)]
        shown = needed or _apart_from(movers, able)
        if not shown:
            return _Finding()
        obstacle = _Obstacle(
            f"units {doing}, but there is no way for {self._names(shown)}",
            "Open a route, or move the objective",
            places,
        )
        return _Finding((obstacle,), bool(needed))

    def _names(self, units: list[Unit]) -> str:
        return listed(list(dict.fromkeys(map(self._opening.name, units))), most=3)

    def _can_get_to(self, unit: Unit, places: frozenset[Place]) -> bool:
        return any(
            self._leading_to(self._paths(going), places).meets(starts) for going, starts in self._ways(unit)
        )

    def _ways(self, unit: Unit) -> list[tuple[Going | None, frozenset[Footing]]]:
        """How it can travel, and from where: by itself, by train, and on from wherever the train stops."""
        opening, goings = self._opening, self._setting.goings
        ways = [(goings.get(unit.type), opening.starts(unit))]
        for train in opening.trains_for(unit):
            line = self._leading_from(self._paths(goings[train.type]), opening.starts(train)).everything()
            ways.append((goings.get(unit.type), line))
        return [way for way in ways if way[1]]

    def _starts(self, unit: Unit) -> frozenset[Footing]:
        first, *others = (starts for _, starts in self._ways(unit))
        return first.union(*others) if others else first

    def _is_exposed(self, side: str, starts: frozenset[Footing]) -> bool:
        """True also when the enemy has nothing to attack with: then range is not what is lacking."""
        # Rule 10.02: a cruise missile reaches any hex.
        enemies = (unit for unit in (*self._opening.state.units.values(), *self._units) if unit.side != side)
        if any(unit.kind.role == "missile" or unit.kind.figures.unloaded for unit in enemies):
            return True
        threats = self._threats(side)
        places = [start // 2 for start in starts]
        return not threats or any(reach.meets(within(places, distance)) for distance, reach in threats)

    def _threats_to(self, side: str) -> list[tuple[int, Search]]:
        """The enemy's ranges, longest first, each with where units of that range can go."""
        starts: dict[tuple[int, Going | None], set[frozenset[Footing]]] = {}
        for unit in self._units:
            if unit.side != side and (unit.kind.weapons or unit.kind.mobility):
                # An unarmed vehicle may still ram.
                distance = max((weapon.range for weapon in unit.kind.weapons.values()), default=0)
                key = distance, self._setting.goings.get(unit.type)
                starts.setdefault(key, set()).add(self._starts(unit))
        threats = [
            (distance, self._leading_from(self._paths(going), frozenset[Footing]().union(*each)))
            for (distance, going), each in starts.items()
        ]
        return sorted(threats, key=lambda threat: -threat[0])


def _apart_from(units: list[Unit], others: list[Unit]) -> list[Unit]:
    identities = set(map(id, others))
    return [unit for unit in units if id(unit) not in identities]
