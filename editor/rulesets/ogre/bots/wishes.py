"""What a scenario rewards a side for, taken apart into wishes about units, terrain, hexes and markers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import prod
from typing import NamedTuple

from ....engine.questions import ARITHMETIC
from ....model import expressions as e
from ....model.triggers import AddPoints
from ....model.walk import records
from ..state import State

# What meeting a condition of victory is worth, in victory points.
LEVEL_WORTH = 100
LOST = ("destroyed", "captured", "gone", "immobile", "stranded")
# A rule that is worth nothing on the first turn is judged by this one.
_LATER = 20

Thing = e.Selector | e.Features | e.HeldHexes | e.Markers
Worth = Callable[[State, int], float]


class Wish(NamedTuple):
    """That there come to be, or do not come to be, more of these things."""

    thing: Thing
    wanted: bool
    # On a turn, for each of them; or for all together if it is `shared`.
    points: Worth
    shared: bool = False
    # It is a condition of victory, rather than a way to score.
    decisive: bool = False
    # Its points may change as the game goes on.
    varies: bool = False


def wishes(view: State, side: str) -> list[Wish]:
    scenario = view.setting.scenario
    found = list(_in_levels(view, side))
    for score in scenario.victory.scoring:
        points, gains = _estimate(view, score.points), score.side == side
        varies = not isinstance(score.points, int | float)
        good = ((points(view, 1) or points(view, _LATER)) >= 0) == gains
        stake = Wish(e.Selector(), good, _magnitude(points), varies=varies)
        if thing := score.units or score.per:
            # One rival's score against another is no reason to spare that other.
            if good or gains or len(view.setting.playing) < 3:
                found.append(stake._replace(thing=thing))
        else:
            each = Wish(e.Selector(), gains, lambda view, turn: 1)
            found += _in_number(view, score.points, each)
        found += _in_condition(view, score.when, stake._replace(shared=True))
    for trigger in scenario.triggers:
        for award in (each for each in trigger.effects if isinstance(each, AddPoints)):
            points, gains = _estimate(view, award.points), award.side == side
            stake = Wish(e.Selector(), (points(view, 1) >= 0) == gains, _magnitude(points), shared=True)
            found += _in_condition(view, trigger.when, stake)
            found += _in_number(view, award.points, Wish(e.Selector(), gains, lambda view, turn: 1))
    # Whatever opens an exit that it wants is wanted too.
    ways = {
        wish.thing.exit
        for wish in found
        if wish.wanted and isinstance(wish.thing, e.Selector) and wish.thing.side in (None, side)
        if wish.thing.state == "escaped" or wish.thing.exit
    }
    for way_out in scenario.exits:
        if way_out.id in ways or (None in ways and way_out.units.side in (None, side)):
            found += (wish for wish in _in_condition(view, way_out.gate, _decisive(True)) if _is_a_deed(wish))
    return found


def _is_a_deed(wish: Wish) -> bool:
    return not isinstance(wish.thing, e.Selector) or wish.thing.state != "escaped"


def _decisive(wanted: bool) -> Wish:
    return Wish(e.Selector(), wanted, lambda view, turn: LEVEL_WORTH, shared=True, decisive=True)


def _in_levels(view: State, side: str) -> Iterator[Wish]:
    for level in view.setting.scenario.victory.levels:
        if level.winner is not None:
            for wish in _in_condition(view, level.when, _decisive(level.winner == side)):
                # A rival's ladder names our escape or our death among its rungs; they are no reason to act.
                units = wish.thing if isinstance(wish.thing, e.Selector) else None
                if level.winner == side or not wish.wanted or units is None or units.state in LOST:
                    yield wish


def _in_condition(view: State, condition: e.Condition, stake: Wish) -> Iterator[Wish]:
    """`stake` says whether the condition is wanted, and how much."""
    match condition:
        case e.Logic():
            for each in condition.conditions:
                yield from _in_condition(view, each, _turned(stake, condition.of == "none"))
        case e.UnitsAre(units=units):
            where = {"exit": condition.exit or units.exit, "zone": condition.zone or units.zone}
            stake = _turned(stake, condition.quantifier == "none")
            yield stake._replace(thing=units.changed(state=condition.state, **where))
        case e.Compare():
            # A total that must equal something is usually meant to reach it, unless that is nothing.
            more = condition.test in (">", ">=") or (condition.test == "=" and condition.right != 0)
            yield from _in_number(view, condition.left, _turned(stake, not more))
            yield from _in_number(view, condition.right, _turned(stake, more))


def _in_number(view: State, number: e.Number, stake: Wish) -> Iterator[Wish]:
    """`stake` says whether the number is wanted larger, and what one more is worth."""
    match number:
        case e.Total():
            yield stake._replace(thing=number.units)
        case e.Features() | e.HeldHexes() | e.Markers():
            yield stake._replace(thing=number)
        case e.Arithmetic(by="product", terms=terms):
            for index, term in enumerate(terms):
                others = (_estimate(view, each)(view, 1) or 1 for each in terms[:index] + terms[index + 1 :])
                yield from _in_number(view, term, _scaled(stake, prod(others)))
        case e.Arithmetic(terms=terms):
            for index, term in enumerate(terms):
                yield from _in_number(view, term, _turned(stake, number.by == "difference" and index > 0))
        case e.Steps(steps=steps) if steps:
            slope = (number.beyond - steps[0].value) / max(1, steps[-1].up_to + 1 - steps[0].up_to)
            yield from _in_number(view, number.of, _scaled(stake, slope))


def _turned(stake: Wish, turn: bool) -> Wish:
    return stake._replace(wanted=stake.wanted != turn)


def _scaled(stake: Wish, factor: float) -> Wish:
    points, size = stake.points, 1 if stake.shared else abs(factor)
    return _turned(stake, factor < 0)._replace(points=lambda view, turn: size * points(view, turn))


def _magnitude(points: Worth) -> Worth:
    return lambda view, turn: abs(points(view, turn))


def _estimate(view: State, number: e.Number) -> Worth:
    """Dice are taken at their average."""
    match number:
        case e.Roll():
            mean = number.dice * (number.faces + 1) / 2 + number.plus
            return lambda view, turn: mean
        case e.Arithmetic():
            terms, combine = [_estimate(view, each) for each in number.terms], ARITHMETIC[number.by]
            return lambda view, turn: combine([term(view, turn) for term in terms])
        case e.Steps() if any(isinstance(each, e.Roll) for each in records(number)):
            values = [number.beyond, *(step.value for step in number.steps)]
            return lambda view, turn: sum(values) / len(values)
    return view.setting.referee.questions.number(number)
