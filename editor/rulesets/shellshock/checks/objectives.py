"""Zones, markers and exits that vehicles cannot get to, or not in time.

Each is a warning, and an error when it leaves a side no level to win by.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from ....engine.bounds import identity
from ....engine.places import Place, place_of
from ....engine.solving import can_hold
from ....engine.survey import Item
from ....model import expressions as e
from ....model.problems import Problem, error, listed, warning
from ....model.victory import Exit, Level, Score
from ....model.walk import records
from ..state import Unit
from .muster import Muster
from .routes import Routes

# A larger map would take seconds for each type of vehicle.
_MOST_HEXES = 20_000


class _Obstacle(NamedTuple):
    # Follows "The victory level … counts on".
    fault: str
    places: frozenset[Place]
    # The turn that would do; infinite if none would.
    turn: float
    # Without it, the goal can be met by the other vehicles.
    is_fatal: bool
    exits: tuple[str, ...] = ()


def objective_problems(muster: Muster) -> Iterator[Problem]:
    if len(muster.setting.ground.terrain) > _MOST_HEXES:
        return
    survey, routes, victory = muster.survey, Routes(muster), muster.survey.scenario.victory
    findings = [(item, _obstacles(muster, routes, item)) for item in survey.items()]
    shut = {item.id for item, found in findings if item.part == "level" and _is_fatal(found)}
    hopeful = {level.winner for level in victory.levels if level.id not in shut}
    told: dict[str, Problem] = {}
    for item, found in findings:
        winner = item.content.winner if isinstance(item.content, Level) else None
        for obstacle in found:
            loser = winner if obstacle.is_fatal and winner not in hopeful else None
            if obstacle.fault not in told or (loser and told[obstacle.fault].severity == "warning"):
                told[obstacle.fault] = _problem(muster, item, obstacle, loser)
    yield from told.values()
    covered = {name for _, found in findings for each in found for name in each.exits}
    for way_out in survey.scenario.exits:
        if not (way_out.lost or way_out.id in covered):
            yield from _exit(muster, routes, way_out)


def _problem(muster: Muster, item: Item, obstacle: _Obstacle, loser: str | None) -> Problem:
    survey, victory = muster.survey, muster.survey.scenario.victory
    code, advice, fix = "unreachable-objective", "Open a route, or move the objective", None
    if obstacle.turn < inf:
        code, advice, turn = "late-objective", "Allow more turns, or shorten the way", int(obstacle.turn)
        is_timed = any(isinstance(each, e.Turn) for each in records(item.content))
        if isinstance(victory.last_turn, int) and turn <= victory.turn_cap and not is_timed:
            fix = survey.mend.change(f"Play to turn {turn}", victory, last_turn=turn)
    cost = f" {survey.side_name(loser)} has no way to win." if loser else ""
    message = f"{item.name} counts on {obstacle.fault}.{cost} {advice}."
    return (error if loser else warning)(
        code, message, muster.where(item.part, item.id, obstacle.places), fix
    )


def _exit(muster: Muster, routes: Routes, way_out: Exit) -> Iterator[Problem]:
    """One that nothing counts on should still serve those whom it admits, of the sides that can use it."""
    places = _edge(muster, way_out)
    movers = [unit for unit in muster.units(way_out.units) if not unit.immobile]
    able = {(unit.side, unit.type) for unit in movers if routes.soonest(unit, places, True) < inf}
    users = {side for side, _ in able} or set(muster.sides)
    stuck = [unit for unit in movers if unit.side in users and (unit.side, unit.type) not in able]
    if places and stuck:
        message = f"There is no way to the exit “{way_out.name}” for {_names(muster, stuck)}. Open a route."
        yield warning("unreachable-exit", message, muster.where("exit", way_out.id, places))


def _obstacles(muster: Muster, routes: Routes, item: Item) -> list[_Obstacle]:
    match item.content:
        case Level(when=when):
            turns = range(muster.last_turn, 0, -1)
            is_timed = any(isinstance(each, e.Turn) for each in records(when))
            last = next((it for it in turns if not is_timed or can_hold(when, muster.during(it, it))), inf)
            return _Judge(muster, routes, last).condition(when)
        # A penalty is nothing to strive for.
        case Score() as score if muster.of(score.points).high > 0:
            judge = _Judge(muster, routes, muster.last_turn)
            earning = judge.goal(score.units, False) if score.units else judge.counting(score.per)
            return earning + judge.condition(score.when)
    ends = muster.survey.scenario.victory.ends if item.part == "victory" else ()
    return _Judge(muster, routes, inf).condition(e.Logic(of="any", conditions=ends))


class _Judge:
    def __init__(self, muster: Muster, routes: Routes, deadline: float) -> None:
        self._muster, self._routes, self._deadline = muster, routes, deadline

    def condition(self, condition: e.Condition) -> list[_Obstacle]:
        """Only what must happen is an objective; what must not happen is none."""
        match condition:
            case e.Logic(of="all" | "any"):
                parts = [self.condition(each) for each in condition.conditions]
                found = [each for part in parts for each in part]
                return found if condition.of == "all" or all(map(_is_fatal, parts)) else _eased(found)
            case e.UnitsAre(quantifier="all" | "any", units=units):
                wanted = units.changed(
                    state=condition.state,
                    exit=condition.exit or units.exit,
                    zone=condition.zone or units.zone,
                )
                return self.goal(wanted, condition.quantifier == "all" and identity(units) == units)
            case e.Compare(left=left, test=test, right=right):
                found = [each for part in records(condition) for each in self.counting(part)]
                # Nothing at all would fail such a test.
                needs_some = isinstance(right, int | float) and (
                    right >= 0 if test == ">" else right > 0 and test in ("=", ">=")
                )
                is_plain = isinstance(left, e.Total | e.HeldHexes | e.Markers)
                return found if needs_some and is_plain else _eased(found)
        return []

    def counting(self, things: object) -> list[_Obstacle]:
        muster, survey = self._muster, self._muster.survey
        match things:
            case e.Total():
                return self.goal(things.units, False)
            case e.HeldHexes():
                doing = f"holding {survey.zone_name(things.zone, 'a zone')}"
                return self._taking(things.side, doing, muster.setting.areas[things.zone].places)
            case e.Markers(side=str(side), state="held"):
                parts = [
                    self._taking(side, f"taking the marker “{marker.name}”", frozenset([place_of(at)]))
                    if marker.held_by != side
                    else []
                    for marker in survey.scenario.markers
                    if things.marker in (None, marker.id)
                    if marker.at and (at := survey.map.frame.hex(marker.at)) is not None
                ]
                found = [each for part in parts for each in part]
                return found if all(parts) else _eased(found)
        return []

    def goal(self, wanted: e.Selector, every: bool) -> list[_Obstacle]:
        """For every unit, or any, to come to be as the selector describes."""
        muster, units = self._muster, self._muster.units(wanted)
        if wanted.state == "escaped" or wanted.exit:
            exits = [
                it for it in muster.survey.scenario.exits if wanted.exit in (None, it.id) and not it.lost
            ]
            gates = [(_edge(muster, it), set(map(id, muster.units(it.units)))) for it in exits]
            turns = [
                min(
                    (self._routes.soonest(it, edge, True) for edge, who in gates if id(it) in who),
                    default=inf,
                )
                for it in units
            ]
            doing = f"leaving by the exit “{exits[0].name}”" if len(exits) == 1 else "leaving the map"
            meant = [it for it in units if any(id(it) in who for _, who in gates)]
            found = self._short(
                units, turns, meant, every, doing, frozenset().union(*(it for it, _ in gates))
            )
            return [each._replace(exits=tuple(it.id for it in exits)) for each in found]
        zone = wanted.zone or wanted.reached
        if zone and (places := muster.setting.areas[zone].places):
            turns = [self._routes.soonest(unit, places) for unit in units]
            doing = f"reaching {muster.survey.zone_name(zone, 'a zone')}"
            return self._short(units, turns, units, every, doing, places)
        return []

    def _taking(self, side: str, doing: str, places: frozenset[Place]) -> list[_Obstacle]:
        """Any one vehicle of the side will do."""
        units = self._muster.units(e.Selector(side=side)) if places else []
        return self._short(
            units, [self._routes.soonest(it, places) for it in units], [], False, doing, places
        )

    def _short(
        self, units: list[Unit], turns: list[float], meant: list[Unit], every: bool, doing: str,
        places: frozenset[Place],
    ) -> list[_Obstacle]:  # fmt: skip
        """Of those that are `meant` to go, a type with no way there is reported though others have one."""
        unable = [
            (it, turn) for it, turn in zip(units, turns, strict=True) if turn == inf or turn > self._deadline
        ]
        is_nobody = len(unable) == len(units)
        needed = [(unit, turn) for unit, turn in unable if is_nobody or (every and unit.origin)]
        if needed:
            turn = (max if every and any(it.origin for it, _ in needed) else min)(it for _, it in needed)
            shown = [unit for unit, each in needed if each == turn]
        else:
            movers = {id(unit) for unit in meant if not unit.immobile}
            turn, shown = inf, [unit for unit, each in unable if each == inf and id(unit) in movers]
        if not shown:
            return []
        names = _names(self._muster, shown)
        fault = (
            f", but there is no way for {names}"
            if turn == inf
            else f" by turn {self._deadline}, but {names} cannot do so before turn {int(turn)}"
        )
        return [_Obstacle(f"vehicles {doing}{fault}", places, turn, bool(needed))]


def _edge(muster: Muster, way_out: Exit) -> frozenset[Place]:
    return frozenset(filter(muster.setting.ground.is_edge, muster.setting.areas[way_out.zone].places))


def _is_fatal(obstacles: list[_Obstacle]) -> bool:
    return any(each.is_fatal for each in obstacles)


def _eased(obstacles: list[_Obstacle]) -> list[_Obstacle]:
    return [each._replace(is_fatal=False) for each in obstacles]


def _names(muster: Muster, units: list[Unit]) -> str:
    return listed(list(dict.fromkeys(map(muster.name, units))), most=3)
