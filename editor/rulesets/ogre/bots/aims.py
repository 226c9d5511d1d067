"""What a side wants, read from the scenario's victory levels, scoring rules and exits."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ....engine.forces import Gateway
from ....engine.places import Area, place_of
from ....engine.questions import Filter
from ....model import expressions as e
from ....model.walk import records
from ..setting import Setting
from ..state import State, Unit

# What meeting a condition of victory is worth, in victory points, shared among the units that it names.
_LEVEL_WORTH = 100
# An enemy that a rule singles out for at least this much is an objective, not merely a target.
_OBJECTIVE_WORTH = 10
_LOST = ("destroyed", "captured", "gone", "immobile")


class Wish(NamedTuple):
    """That these units come to be, or do not come to be, in the selector's state."""

    units: e.Selector
    wanted: bool
    # For each unit; None for a condition of victory.
    points: float | None = None


class Aims:
    def __init__(self, view: State, side: str) -> None:
        self._setting = setting = view.setting
        self._bounties: list[tuple[Filter, float | None, bool]] = []
        self._exits: list[tuple[Filter, str | None]] = []
        self._zones: list[tuple[Filter, Area]] = []
        # The zones that a unit need only pass through.
        self._waypoints: set[Area] = set()
        self._prizes: dict[tuple[int, str], tuple[float, bool]] = {}
        for units, wanted, points in _wishes(view, side):
            whoever = units.changed(state=None, exit=None, zone=None, reached=None)
            passes = setting.referee.questions.selector(whoever)
            if wanted and (units.state == "escaped" or units.exit):
                self._exits.append((passes, units.exit))
            elif wanted and units.zone is not None:
                self._zones.append((passes, setting.areas[units.zone]))
            elif wanted and units.reached is not None:
                self._zones.append((passes, setting.areas[units.reached]))
                self._waypoints.add(setting.areas[units.reached])
            elif wanted == (units.state in _LOST):
                singled_out = whoever.changed(side=None) != e.Selector()
                self._bounties.append((passes, points, singled_out))
        if (ground := _ground(view, side)).places:
            self._zones.append((lambda unit: unit.side == side and unit.measure("attack") > 0, ground))

    def prize(self, view: State, enemy: Unit) -> float:
        """What destroying an enemy is worth beyond its strength."""
        return self._prize(view, enemy)[0]

    def is_objective(self, view: State, enemy: Unit) -> bool:
        return self._prize(view, enemy)[1]

    def exits(self, unit: Unit) -> list[Gateway]:
        """The exits by which the side would like this unit of its own to leave."""
        return [
            gateway
            for gateway in self._setting.gateways.values()
            if gateway.admits(unit)
            and not gateway.lost
            and any(passes(unit) and way in (None, gateway.id) for passes, way in self._exits)
        ]

    def zone(self, unit: Unit) -> Area | None:
        """Where the side would like this unit of its own to be."""
        wanted = (area for passes, area in self._zones if area.places and passes(unit))
        return next((each for each in wanted if not self._has_visited(unit, each)), None)

    def only_visits(self, zone: Area) -> bool:
        return zone in self._waypoints

    def _has_visited(self, unit: Unit, zone: Area) -> bool:
        return zone in self._waypoints and not zone.places.isdisjoint(unit.visited)

    def _prize(self, view: State, enemy: Unit) -> tuple[float, bool]:
        # A hidden unit's type changes when it is revealed.
        key = enemy.id, enemy.type
        if key in self._prizes:
            return self._prizes[key]
        scores = self._setting.scenario.victory.standard_points and enemy.side not in self._setting.neutral
        standard = enemy.points if scores else 0
        best, objective = 0.0, False
        if enemy.kind.role in ("building", "command_post"):
            best, objective = standard, standard >= _OBJECTIVE_WORTH
        for passes, points, singled_out in self._bounties:
            if passes(enemy):
                sharers = (unit.count for unit in view.roster() if unit.side == enemy.side and passes(unit))
                worth = _LEVEL_WORTH / max(sum(sharers), 1) if points is None else points
                best = max(best, worth)
                objective |= singled_out and worth >= _OBJECTIVE_WORTH
        # Units are still being bought during set-up, so shares are not yet final.
        if view.turn:
            self._prizes[key] = best, objective
        return best, objective


def _ground(view: State, side: str) -> Area:
    """The hexes, and the markers' hexes, that the side is asked to hold."""
    setting, scenario = view.setting, view.setting.scenario
    asked = list(records(scenario.victory))
    held = [each.zone for each in asked if isinstance(each, e.HeldHexes) and each.side == side]
    named = {each.marker for each in asked if isinstance(each, e.Markers) and each.side in (None, side)}
    spots = [each.at for each in scenario.markers if each.at and not named.isdisjoint((None, each.id))]
    places = frozenset(map(place_of, setting.map.frame.hexes(spots)))
    return Area(places.union(*(setting.areas[zone].places for zone in held)))


def _wishes(view: State, side: str) -> Iterator[Wish]:
    setting: Setting = view.setting
    victory = setting.scenario.victory
    for level in victory.levels:
        if level.winner is not None:
            for wish in _in_condition(level.when, level.winner == side):
                # A rival's ladder names our escape or our death among its rungs; they are no reason to act.
                if level.winner == side or not wish.wanted or wish.units.state in _LOST:
                    yield wish
    for score in victory.scoring:
        points = setting.referee.questions.number(score.points)(view, 1)
        if score.units:
            yield Wish(score.units, (points >= 0) == (score.side == side), abs(points))


def _in_condition(condition: e.Condition, wanted: bool) -> Iterator[Wish]:
    match condition:
        case e.Logic():
            for each in condition.conditions:
                yield from _in_condition(each, wanted != (condition.of == "none"))
        case e.UnitsAre(units=units):
            where = {"exit": condition.exit or units.exit, "zone": condition.zone or units.zone}
            yield Wish(
                units.changed(state=condition.state, **where), wanted != (condition.quantifier == "none")
            )
        case e.Compare():
            # A total that must equal something is usually meant to reach it, unless that is nothing.
            more = condition.test in (">", ">=") or (condition.test == "=" and condition.right != 0)
            for number, larger in ((condition.left, more), (condition.right, not more)):
                if isinstance(number, e.Total):
                    yield Wish(number.units, wanted == larger)
