"""Victory levels that go by the lead alone, read as bands."""

from __future__ import annotations

import operator
from collections.abc import Callable
from itertools import groupby
from math import floor, inf

from ...model import expressions as e
from ...model.walk import records
from .english import span
from .words import Words

_TESTS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip


def bands(words: Words) -> list[tuple[str, int | None]]:
    """Each band, from the first side's greatest lead down, with the index of its level; None if it has none.

    Empty unless there are two sides, and every level is about nothing but the lead.
    """
    sides = [side.id for side in words.scenario.sides if not side.neutral]
    levels = words.scenario.victory.levels
    edges = set[int]()
    for part in records(tuple(level.when for level in levels)):
        if isinstance(part, e.Compare):
            value = words.fixed(part.right)
            if value is None or not isinstance(part.left, e.Lead) or part.left.side not in sides:
                return []
            edges.update(sign * floor(value) + near for sign in (1, -1) for near in (-2, -1, 0, 1, 2))
        elif isinstance(part, e.UnitsAre | e.TrackOpen):
            return []
    if len(sides) != 2 or not edges:
        return []

    def holds(condition: e.Condition, lead: int) -> bool:
        if isinstance(condition, e.Compare):
            own = lead if condition.left == e.Lead(side=sides[0]) else -lead
            return _TESTS[condition.test](own, words.fixed(condition.right) or 0)
        assert isinstance(condition, e.Logic)
        answers = [holds(each, lead) for each in condition.conditions]
        return all(answers) if condition.of == "all" else any(answers) == (condition.of == "any")

    def level_at(lead: int) -> int | None:
        return next((index for index, level in enumerate(levels) if holds(level.when, lead)), None)

    first, second = map(words.side, sides)
    found = []
    for index, run in groupby(sorted(edges, reverse=True), level_at):
        leads = list(run)
        low, high = (
            (-inf if leads[-1] == min(edges) else leads[-1]),
            (inf if leads[0] == max(edges) else leads[0]),
        )
        found.append((_band(first, second, low, high), index))
    return found


def _band(first: str, second: str, low: float, high: float) -> str:
    if low == high == 0:
        return "level"
    if high <= 0:
        return _band(second, first, -high, -low)
    if low >= 0:
        if high == inf:
            return f"{first} ahead by {low} or more" if low else f"{first} level or ahead"
        return f"{first} ahead by {span(int(low), int(high))}"
    if low == -inf:
        return "any score" if high == inf else f"{first} ahead by {high} or less, or behind"
    if high == inf:
        return _band(second, first, -high, -low)
    if low == -high:
        return f"neither side ahead by more than {high}"
    return f"from {first} ahead by {high} to {second} ahead by {-low}"
