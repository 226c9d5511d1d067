"""The common ways to win, each written as levels, ends, exits or scoring."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model import expressions as e
from ..model.base import find, fresh_id
from ..model.scenario import Scenario
from ..model.triggers import AddPoints, Trigger
from ..model.victory import Exit, Level, Score
from ..model.zones import Edge, Zone
from .paths import appended

_HIGHEST_DEGREE = 9

# Puts a table in place of a scoring rule's fixed points.
Tabulate = Callable[[Score, int], Score]


class Rung(NamedTuple):
    name: str
    winner: str | None
    # The least lead that earns it; None for the last, which takes all the rest.
    least: int | None


def destroy(scenario: Scenario, side: str, targets: e.Selector, deadline: int | None = None) -> Scenario:
    done = e.UnitsAre(quantifier="all", units=targets, state="destroyed")
    return _goal(scenario, side, done, done, deadline)


def escape(
    scenario: Scenario, side: str, units: e.Selector, count: int, way: str | Edge, deadline: int | None = None
) -> Scenario:
    """By one of the scenario's exits, or by a new one along an edge."""
    if isinstance(way, Edge):
        name = f"{way.edge.capitalize()} edge"
        new = Exit(id=fresh_id(name, scenario.exits), name=name, zone=way, units=e.Selector(side=side))
        scenario, way = appended(scenario, ("exits",), new), new.id
    done = _at_least(e.Total(units=units.changed(state="escaped", exit=way)), count)
    # Otherwise destroying the last enemy would end the game, and lose it.
    return _with(_goal(scenario, side, done, done, deadline), plays_on=True)


def hold(scenario: Scenario, side: str, zone: Zone, hexes: int, turn: int) -> Scenario:
    done = _at_least(e.HeldHexes(side=side, zone=zone, lasting=True), hexes)
    return _with(_goal(scenario, side, done, None, turn), plays_on=True)


def survive(scenario: Scenario, side: str, units: e.Selector, count: int, turn: int) -> Scenario:
    done = _at_least(e.Total(units=units.changed(state="surviving")), count)
    return _goal(scenario, side, done, done.changed(test="<"), turn)


def lead_by(scenario: Scenario, margin: int, deadline: int | None = None) -> Scenario:
    """Whichever side is so far ahead when the game ends."""
    for side in reversed(scenario.sides):
        if not side.neutral:
            scenario = _goal(scenario, side.id, _at_least(e.Lead(side=side.id), margin), None, deadline)
    return _with_points(scenario)


def point_bands(scenario: Scenario, side: str, rungs: Sequence[Rung]) -> Scenario:
    """Levels by one side's lead, highest first. They go below any levels that there are."""
    levels = [level for level in scenario.victory.levels if level.when != e.ALWAYS]
    for index, rung in enumerate(rungs):
        # A win is the greater, the further it is from the middle of the ladder.
        lesser = rungs[index:] if rung.winner == side else rungs[: index + 1]
        degree = sum(other.winner == rung.winner for other in lesser) if rung.winner else 1
        tests = () if rung.least is None else (_at_least(e.Lead(side=side), rung.least),)
        level = Level(id=fresh_id(rung.name, levels), name=rung.name, winner=rung.winner)
        levels.append(level.changed(when=e.Logic(conditions=tests), degree=min(degree, _HIGHEST_DEGREE)))
    return _with_points(_with(scenario, levels=tuple(levels)))


def otherwise(scenario: Scenario, side: str) -> Scenario:
    """The side wins when no other level holds."""
    levels = tuple(level for level in scenario.victory.levels if level.when != e.ALWAYS)
    return _with(scenario, levels=(*levels, _win(scenario, side, e.ALWAYS)))


def without_levels(scenario: Scenario) -> Scenario:
    """The ends that only served those levels go too."""
    victory = scenario.victory
    goals = [each for level in victory.levels for each in getattr(level.when, "conditions", (level.when,))]
    goals += [each.changed(test="<") for each in goals if isinstance(each, e.Compare) and each.test == ">="]
    return _with(scenario, levels=(), ends=tuple(each for each in victory.ends if each not in goals))


def holding_pays(scenario: Scenario, sides: Sequence[str], zone: Zone, points: int, name: str) -> Scenario:
    """As each game turn ends, each of the sides has points for each hex of the zone that it holds."""
    effects = []
    for side in sides:
        held = e.HeldHexes(side=side, zone=zone, lasting=True)
        effects.append(AddPoints(side=side, points=e.Arithmetic(by="product", terms=(points, held))))
    trigger = Trigger(
        id=fresh_id(name, scenario.triggers),
        name=name,
        moment="round_end",
        repeats=True,
        effects=tuple(effects),
    )
    return appended(scenario, ("triggers",), trigger)


def by_turn(score: Score, points: int) -> Score:
    steps = (e.Step(up_to=5, value=points),)
    return score.changed(points=e.Steps(of=e.Turn(), steps=steps, beyond=int(points / 2)))


def by_count(score: Score, points: int) -> Score:
    """It then pays once, by a table of how many there are."""
    counted = score.per if score.units is None else e.Total(units=score.units)
    assert counted is not None
    steps = (e.Step(up_to=0, value=0), e.Step(up_to=1, value=points))
    return score.changed(units=None, per=None, points=e.Steps(of=counted, steps=steps, beyond=2 * points))


def _at_least(number: e.Number, least: int) -> e.Compare:
    return e.Compare(left=number, test=">=", right=least)


def _with(scenario: Scenario, **changes: object) -> Scenario:
    return scenario.changed(victory=scenario.victory.changed(**changes))


def _with_points(scenario: Scenario) -> Scenario:
    """A lead needs points to come from somewhere."""
    awards = any(effect.kind == "points" for trigger in scenario.triggers for effect in trigger.effects)
    return scenario if scenario.victory.scoring or awards else _with(scenario, standard_points=True)


def _win(scenario: Scenario, side_id: str, when: e.Condition) -> Level:
    side = find(scenario.sides, side_id)
    assert side is not None
    name = f"{side.name} wins"
    return Level(id=fresh_id(name, scenario.victory.levels), name=name, winner=side_id, when=when)


def _goal(
    scenario: Scenario, side: str, done: e.Condition, end: e.Condition | None, last_turn: int | None
) -> Scenario:
    """Its level goes first, so that no other hides it."""
    victory = scenario.victory
    return _with(
        scenario,
        levels=(_win(scenario, side, e.Logic(conditions=(done,))), *victory.levels),
        ends=victory.ends if end is None or end in victory.ends else (*victory.ends, end),
        last_turn=victory.last_turn if last_turn is None else last_turn,
    )
