"""What stands between units and the things that a condition counts on their doing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from ....engine.bounds import identity
from ....engine.places import Place, place_of
from ....model import expressions as e
from ....model.problems import listed
from ....model.triggers import HarmUnits, RemoveUnits
from ....model.walk import records
from ..unit import Unit
from .travel import Travel

_MORE_TIME = "Allow more turns, or shorten the way"


class Obstacle(NamedTuple):
    code: str
    # Follows "The victory level … counts on".
    fault: str
    advice: str
    places: frozenset[Place]
    # The unit to look at, when it is the objective.
    unit: str | None = None
    exits: tuple[str, ...] = ()
    # For one that is only a matter of time, the turn that would do.
    turn: int | None = None


class Finding(NamedTuple):
    obstacles: tuple[Obstacle, ...] = ()
    # The condition can never hold, whatever the players do.
    impossible: bool = False


def wanted_by(condition: e.UnitsAre) -> e.Selector:
    units = condition.units
    return units.changed(
        state=condition.state, exit=condition.exit or units.exit, zone=condition.zone or units.zone
    )


class Judge:
    """For what must be done by one turn; with no `deadline`, at any time."""

    def __init__(self, travel: Travel, deadline: int | None) -> None:
        self._travel, self._deadline = travel, deadline
        self._opening = travel.opening
        self._areas = travel.opening.setting.areas

    def condition(self, condition: e.Condition) -> Finding:
        """Only what must happen is an objective; what must not happen is none."""
        match condition:
            case e.Logic(of="all" | "any"):
                parts = [self.condition(each) for each in condition.conditions]
                impossible = (any if condition.of == "all" else all)(part.impossible for part in parts)
                obstacles = tuple(each for part in parts for each in part.obstacles)
                return Finding(obstacles, impossible and bool(obstacles))
            case e.UnitsAre(quantifier="all" | "any"):
                # A selector that asks for a state or a zone leaves out the units that miss it.
                is_whole = identity(condition.units) == condition.units
                return self.goal(wanted_by(condition), every=condition.quantifier == "all" and is_whole)
            case e.UnitsAre(quantifier="none", state="surviving") if (
                identity(condition.units) == condition.units
            ):
                return self.goal(condition.units.changed(state="destroyed"), every=True)
            case e.Compare():
                return Finding(
                    tuple(each for part in records(condition) for each in self.counting(part).obstacles)
                )
        return Finding()

    def counting(self, things: object) -> Finding:
        match things:
            case e.Total():
                return self.goal(things.units, every=False)
            case e.HeldHexes() if places := self._areas[things.zone].places:
                zone = self._opening.survey.zone_name(things.zone, "a zone")
                return self._taking(things.side, f"holding {zone}", places)
            case e.Markers(side=str(side)):
                survey = self._opening.survey
                spots = (
                    (marker, survey.map.frame.hex(marker.at))
                    for marker in survey.scenario.markers
                    if marker.at and things.marker in (None, marker.id) and marker.held_by != side
                )
                found = (
                    self._taking(side, f"taking the marker “{marker.name}”", frozenset([place_of(at)]))
                    for marker, at in spots
                    if at is not None
                )
                return Finding(tuple(each for finding in found for each in finding.obstacles))
        return Finding()

    def goal(self, wanted: e.Selector, every: bool) -> Finding:
        """Whether every unit, or any, can come to be as the selector describes."""
        units = list(filter(self._opening.who(wanted), self._travel.units))
        if not units:
            return Finding()
        if wanted.state in ("destroyed", "captured"):
            return self._destroying(units, every)
        if wanted.state == "escaped" or wanted.exit:
            return self.leaving(units, every, wanted.exit)
        zone = wanted.zone or wanted.reached
        if zone and (places := self._areas[zone].places):
            doing = f"reaching {self._opening.survey.zone_name(zone, 'a zone')}"
            turns = {id(unit): self._travel.soonest(unit, places, self._deadline) for unit in units}
            return self._stranded(
                units, turns, [unit for unit in units if unit.kind.mobility], every, doing, places
            )
        return Finding()

    def leaving(self, units: list[Unit], every: bool, exit_id: str | None) -> Finding:
        travel, scenario = self._travel, self._opening.survey.scenario
        exits = [each for each in scenario.exits if exit_id in (None, each.id) and not each.lost]
        turns, movers = {}, []
        for unit in units:
            admitting = [each for each in exits if self._opening.who(each.units)(unit)]
            places = frozenset[Place]().union(*(self._areas[each.zone].places for each in admitting))
            can_go = bool(admitting and (unit.kind.mobility or self._opening.trains_for(unit)))
            movers += [unit] * can_go
            turns[id(unit)] = (
                travel.soonest(unit, travel.ways_off(unit, places), self._deadline, True) if can_go else inf
            )
            if exit_id is None and self._is_scripted(unit, ("escaped",)):
                turns[id(unit)] = 0
        doing = f"leaving by the exit “{exits[0].name}”" if len(exits) == 1 else "leaving the map"
        ways_off = self._opening.setting.ground.ways_off
        edges = frozenset(
            at for each in exits for at in self._areas[each.zone].places if ways_off[at] is not None
        )
        finding = self._stranded(units, turns, movers, every, doing, edges)
        advice = "Open a route to an exit that admits these units" if exits else "Add an exit"
        obstacles = (
            each._replace(
                exits=tuple(way_out.id for way_out in exits),
                advice=advice if each.code == "unreachable-objective" or not exits else each.advice,
            )
            for each in finding.obstacles
        )
        return finding._replace(obstacles=tuple(obstacles))

    def _is_scripted(self, unit: Unit, fates: tuple[str, ...]) -> bool:
        """A trigger could see to it."""
        return any(
            self._opening.who(each.units)(unit)
            for each in self._opening.effects
            if isinstance(each, HarmUnits | RemoveUnits) and getattr(each, "fate", "destroyed") in fates
        )

    def _taking(self, side: str, doing: str, places: frozenset[Place]) -> Finding:
        """Any one unit of the side will do."""
        units, turns = [unit for unit in self._travel.units if unit.side == side], {}
        for unit in units:
            turns[id(unit)] = self._travel.soonest(unit, places, self._deadline)
            if self._in_time(turns[id(unit)]):
                return Finding()
        return self._stranded(units, turns, units, False, doing, places)

    def _in_time(self, turn: float) -> bool:
        return turn < inf and turn <= (self._deadline or turn)

    def _destroying(self, units: list[Unit], every: bool) -> Finding:
        travel, deadline, turns = self._travel, self._deadline, {}
        for unit in units:
            turn = 0 if travel.is_exposed(unit.side, travel.starts(unit)) else inf
            if deadline and not turn and not unit.kind.mobility and not self._opening.trains_for(unit):
                turn = travel.first_shot(unit.side, travel.starts(unit), deadline)
            turns[id(unit)] = 0 if turn and self._is_scripted(unit, ("destroyed", "captured")) else turn
        safe = [unit for unit in units if not self._in_time(turns[id(unit)])]
        # Of units yet to be bought, a few safe types are no obstacle.
        shown = safe if len(safe) == len(units) else [unit for unit in safe if unit.origin]
        if not shown:
            return Finding()
        places = frozenset(start // 2 for starts in set(map(travel.starts, shown)) for start in starts)
        fault = f"the destruction of {self._names(shown)}"
        if (last := max(turns[id(unit)] for unit in shown)) < inf:
            fault += f" by turn {deadline}, but no enemy can get within range before turn {last}"
            obstacle = Obstacle("late-objective", fault, _MORE_TIME, places, shown[0].origin, turn=int(last))
        else:
            advice = "Open a route, move the target, or give the enemy a longer reach"
            fault += ", but no enemy can get within range"
            obstacle = Obstacle("unreachable-objective", fault, advice, places, shown[0].origin)
        # A unit that moves may come within range, or be lost to its own ramming.
        immune = [unit for unit in safe if not unit.kind.mobility]
        impossible = len(immune) == len(units) or (every and any(map(self._is_certain, immune)))
        return Finding((obstacle,), impossible)

    def _stranded(
        self,
        units: list[Unit],
        turns: dict[int, float],
        movers: list[Unit],
        every: bool,
        doing: str,
        places: frozenset[Place],
    ) -> Finding:
        """`movers` are those that the designer can be taken to mean, when not every unit is needed."""
        able = [unit for unit in units if self._in_time(turns[id(unit)])]
        unable = _except(units, able)
        needed = [unit for unit in unable if not able or (every and self._is_certain(unit))]
        # Nobody need buy a unit that is too slow, and a straggler is no news if its class can make it.
        classes = {(unit.side, unit.kind.mobility) for unit in able}
        shown = needed or [
            unit
            for unit in _except(movers, able)
            if turns[id(unit)] == inf or (unit.origin and (unit.side, unit.kind.mobility) not in classes)
        ]
        late = [unit for unit in shown if turns[id(unit)] < inf]
        # Where any unit will do and none can, the quickest says how far off it is.
        pick: Callable[[Iterable[float]], float] = max if every or able else min
        if late and (len(late) == len(shown) or not (every or able)):
            turn = pick(turns[id(unit)] for unit in late)
            names = self._names([unit for unit in late if turns[id(unit)] == turn])
            fault = f"units {doing} by turn {self._deadline}, but {names} cannot do so before turn {turn}"
            return Finding(
                (Obstacle("late-objective", fault, _MORE_TIME, places, turn=int(turn)),), bool(needed)
            )
        if not (shown := _except(shown, late)):
            return Finding()
        if all(unit.kind.role == "train" for unit in shown) and not _except(shown, movers):
            fault = f"units {doing}, but no unbroken track leads there for {self._names(shown)}"
            return Finding((Obstacle("no-track", fault, "Lay or mend the track", places),), bool(needed))
        fault = f"units {doing}, but there is no way for {self._names(shown)}"
        advice = "Open a route, or move the objective"
        return Finding((Obstacle("unreachable-objective", fault, advice, places),), bool(needed))

    def _is_certain(self, unit: Unit) -> bool:
        return self._opening.source(unit).certain

    def _names(self, units: list[Unit]) -> str:
        return listed(list(dict.fromkeys(map(self._opening.name, units))), most=3)


def _except(units: list[Unit], others: list[Unit]) -> list[Unit]:
    identities = set(map(id, others))
    return [unit for unit in units if id(unit) not in identities]
