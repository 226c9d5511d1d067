"""The least and the most that a scenario's numbers can come to in any game. They err only by being wide."""

from __future__ import annotations

from copy import copy
from functools import reduce
from math import ceil, inf
from typing import Literal, NamedTuple, Self

from ..model import expressions as e
from ..model.base import find
from .survey import Survey

# How many of some units are in a state. There may be no such units at all.
Share = Literal["nobody", "none", "some", "all"]
SHARES: tuple[Share, ...] = ("nobody", "none", "some", "all")


class Span(NamedTuple):
    low: float
    high: float

    def plus(self, other: Span) -> Span:
        return Span(self.low + other.low, self.high + other.high)

    def minus(self, other: Span) -> Span:
        return Span(self.low - other.high, self.high - other.low)

    def times(self, other: Span) -> Span:
        corners = [a * b if a and b else 0 for a in self for b in other]
        return Span(min(corners), max(corners))

    def least(self, other: Span) -> Span:
        return Span(min(self.low, other.low), min(self.high, other.high))

    def greatest(self, other: Span) -> Span:
        return Span(max(self.low, other.low), max(self.high, other.high))


ANYTHING, ANY_COUNT, NOTHING = Span(-inf, inf), Span(0, inf), Span(0, 0)
_ARITHMETIC = {
    "sum": Span.plus,
    "difference": Span.minus,
    "product": Span.times,
    "least": Span.least,
    "greatest": Span.greatest,
}


def identity(selector: e.Selector) -> e.Selector:
    """Without what depends on the course of the game, so it passes at least the units that it ever would."""
    unless = tuple(each for each in selector.unless if identity(each) == each)
    return selector.changed(state=None, exit=None, zone=None, reached=None, by=None, unless=unless)


class Bounds:
    """It knows no units and no map. A rule set that does overrides `counted`, `points` and `shares`."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        victory = survey.scenario.victory
        self.sides = [side.id for side in survey.scenario.sides if not side.neutral]
        self.turns = Span(1, victory.turn_cap)
        last = inf if victory.last_turn is None else self.of(victory.last_turn, blind=True).high
        self.last_turn = ceil(max(1, min(last, victory.turn_cap)))
        self.turns = Span(1, self.last_turn)

    def during(self, first: float, last: float) -> Self:
        narrowed = copy(self)
        narrowed.turns = Span(first, last)
        return narrowed

    def at_setup(self, number: e.Number) -> Span:
        return self.during(0, 0).of(number, blind=True)

    def of(self, number: e.Number, blind: bool = False) -> Span:
        """With `blind`, it asks nothing about units, points or the map."""
        match number:
            case int() | float():
                return Span(number, number)
            case e.ParameterValue():
                return self._parameter(number.parameter)
            case e.Turn():
                return self.turns
            case e.QuietTurns():
                return Span(0, max(0, self.turns.high - 1))
            case e.Roll():
                return Span(number.dice + number.plus, number.dice * number.faces + number.plus)
            case e.Arithmetic():
                return reduce(_ARITHMETIC[number.by], [self.of(term, blind) for term in number.terms])
            case e.Steps():
                return self._steps(number, self.of(number.of, blind))
            case e.Points():
                return ANYTHING if blind else self.points(number.side)
            case e.Lead():
                return ANYTHING if blind else self._lead(number.side)
        return ANY_COUNT if blind else self.counted(number)

    def counted(self, number: e.Total | e.Features | e.HeldHexes | e.Markers | e.TimesFired) -> Span:
        return ANY_COUNT

    def points(self, side: str) -> Span:
        return ANYTHING

    def shares(self, question: e.UnitsAre) -> tuple[Share, ...]:
        """What may become of its units, whatever its quantifier."""
        return SHARES

    def _parameter(self, name: str) -> Span:
        scenario = self.survey.scenario
        parameter = find(scenario.parameters, name)
        if parameter is None:
            return ANYTHING
        if scenario.bid and scenario.bid.parameter == name:
            return Span(*sorted((parameter.lowest, parameter.highest)))
        return Span(parameter.value, parameter.value)

    def _lead(self, side: str) -> Span:
        others = [self.points(other) for other in self.sides if other != side]
        return self.points(side).minus(reduce(Span.greatest, others or [NOTHING]))

    def _steps(self, table: e.Steps, of: Span) -> Span:
        values, passed = [], -inf
        for step in table.steps:
            if passed < step.up_to >= of.low and passed < of.high:
                values.append(step.value)
            passed = max(passed, step.up_to)
        if of.high > passed or not values:
            values.append(table.beyond)
        return Span(min(values), max(values))
