"""Which victory level each lead in points gives, and where the levels overlap or leave a gap.

`endings` does the same for levels that are not about points.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import floor
from typing import NamedTuple

from ..model import expressions as e
from .survey import Survey

Fact = e.Compare | e.UnitsAre | e.TrackOpen

_TESTS: Mapping[str, Callable[[float, float], bool]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
_MIRRORED = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}


class Band(NamedTuple):
    """A run of whole numbers on the scale, both ends included; None is no end. Levels go by index."""

    low: int | None
    high: int | None
    # The first level that is sure to hold. None is a gap.
    level: int | None
    # Earlier levels that may hold too, depending on something other than the scale.
    unless: tuple[int, ...] = ()
    # Later levels that claim it too, and lose. One that is just the next rung down is not among them.
    overlaps: tuple[int, ...] = ()


class Threshold(NamedTuple):
    """A comparison of a number of the game with a figure that is known beforehand."""

    number: e.Number
    test: str
    figure: float

    def holds(self, value: float) -> bool:
        return _TESTS[self.test](value, self.figure)


def playing(survey: Survey) -> list[str]:
    return [side.id for side in survey.scenario.sides if not side.neutral]


def facts_of(condition: e.Condition) -> Iterator[Fact]:
    if isinstance(condition, e.Logic):
        for each in condition.conditions:
            yield from facts_of(each)
    else:
        yield condition


def judged(condition: e.Condition, known: Callable[[Fact], bool | None]) -> bool | None:
    """None if it turns on a fact that is not known."""
    if not isinstance(condition, e.Logic):
        return known(condition)
    answers = [judged(each, known) for each in condition.conditions]
    decisive = condition.of != "all"
    if decisive in answers:
        return condition.of == "any"
    return None if None in answers else condition.of != "any"


def threshold(survey: Survey, fact: Fact) -> Threshold | None:
    """Between two sides, any comparison of their points is put as the first side's lead."""
    if not isinstance(fact, e.Compare):
        return None
    sides, number, test = playing(survey), fact.left, str(fact.test)
    figure = survey.value(fact.right)
    if figure is None and (figure := survey.value(fact.left)) is not None:
        number, test = fact.right, _MIRRORED[test]
    if len(sides) == 2:
        if figure is None and {fact.left, fact.right} == {e.Points(side=side) for side in sides}:
            assert isinstance(fact.left, e.Points)
            number, figure = e.Lead(side=fact.left.side), 0
        if figure is not None and number == e.Lead(side=sides[1]):
            return Threshold(e.Lead(side=sides[0]), _MIRRORED[test], -figure)
    return None if figure is None else Threshold(number, test, figure)


def samples(thresholds: Iterable[Threshold]) -> list[int]:
    """Whole numbers on each side of each threshold, highest first. Nothing changes between two of them."""
    return sorted({floor(each.figure) + near for each in thresholds for near in (-1, 0, 1)}, reverse=True)


def _thresholds(survey: Survey) -> dict[Fact, Threshold]:
    facts = (fact for level in survey.scenario.victory.levels for fact in facts_of(level.when))
    return {fact: found for fact in facts if (found := threshold(survey, fact))}


def scale(survey: Survey) -> e.Lead | e.Points | None:
    """What the bands measure: the one lead, or the one side's points, that the levels ask about."""
    asked = {each.number for each in _thresholds(survey).values()}
    scores = [each for each in asked if isinstance(each, e.Lead | e.Points)]
    found = [each for each in scores if each.kind == "lead"] or scores
    return found[0] if len(found) == 1 else None


def rivals(claims: Sequence[int], level: int, place: int) -> tuple[int, ...]:
    """The later levels that also claim a place. Each level's claims are a set of places, a bit for each.

    A later level that claims all that this one does, and more, is its natural fall-back and no rival.
    """
    own = claims[level]
    return tuple(
        later
        for later, claim in enumerate(claims)
        if later > level and claim >> place & 1 and (claim == own or own & ~claim)
    )


def bands(survey: Survey) -> list[Band]:
    """From the top of the scale down. Empty if there is no scale."""
    measured, levels = scale(survey), survey.scenario.victory.levels
    tests = {fact: each for fact, each in _thresholds(survey).items() if each.number == measured}
    values = samples(tests.values())

    def answers(value: int) -> list[bool | None]:
        known = {fact: each.holds(value) for fact, each in tests.items()}
        return [judged(level.when, known.get) for level in levels]

    table = [answers(value) for value in values]
    claims = [sum(1 << place for place, row in enumerate(table) if row[n]) for n in range(len(levels))]

    def verdict(place: int) -> tuple[int | None, tuple[int, ...], tuple[int, ...]]:
        level = next((n for n, holds in enumerate(table[place]) if holds), None)
        unless = tuple(n for n, holds in enumerate(table[place][:level]) if holds is None)
        return level, unless, () if level is None else rivals(claims, level, place)

    found = []
    for result, run in groupby(range(len(values)), verdict):
        places = list(run)
        low = None if places[-1] == len(values) - 1 else values[places[-1]]
        found.append(Band(low, values[places[0]] if places[0] else None, *result))
    return found
