"""Whether a condition could hold in any game. In doubt, it could."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from ..model import expressions as e
from ..model.walk import records
from .bounds import Bounds, Share, Span

_TESTS: Mapping[str, Callable[[float, float], bool]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
_OTHERS: Mapping[Share, Share] = {"nobody": "nobody", "none": "all", "some": "some", "all": "none"}
_PASSES = {"all": ("all",), "any": ("some", "all"), "none": ("nobody", "none")}
_MOST_TRIES = 3000


class _Question(NamedTuple):
    """A test of one unknown. Different unknowns are taken to be independent."""

    unknown: Hashable
    passes: Callable[[Any], bool]


class _Joined(NamedTuple):
    of: str
    parts: Sequence[_Question | _Joined]


def can_hold(condition: e.Condition, bounds: Bounds) -> bool:
    values: dict[Hashable, set[Any]] = {}
    formula = _formula(condition, bounds, values)
    unknowns, tries = list(values), 0
    pending: list[dict[Hashable, Any]] = [{}]
    while pending:
        chosen, tries = pending.pop(), tries + 1
        answer = _answer(formula, chosen)
        if answer or tries > _MOST_TRIES:
            return True
        if answer is None:
            unknown = unknowns[len(chosen)]
            pending += ({**chosen, unknown: value} for value in sorted(values[unknown]))
    return False


def _answer(formula: _Question | _Joined, chosen: Mapping[Hashable, Any]) -> bool | None:
    if isinstance(formula, _Question):
        return formula.passes(chosen[formula.unknown]) if formula.unknown in chosen else None
    answers = {_answer(part, chosen) for part in formula.parts}
    # One false part settles `all`; one true part settles the others.
    if (formula.of != "all") in answers:
        return formula.of == "any"
    return None if None in answers else formula.of != "any"


def _formula(condition: e.Condition, bounds: Bounds, values: dict[Hashable, set[Any]]) -> _Question | _Joined:
    """`values` gathers, for each unknown, one value from each range over which no answer changes."""
    match condition:
        case e.Logic():
            return _Joined(condition.of, [_formula(each, bounds, values) for each in condition.conditions])
        case e.Compare():
            return _comparison(condition, bounds, values)
        case e.UnitsAre():
            wanted = _PASSES[condition.quantifier]
            asked = condition.changed(quantifier="all")
            if asked.state == "surviving" and not (asked.exit or asked.zone):
                asked, wanted = asked.changed(state="destroyed"), tuple(_OTHERS[each] for each in wanted)  # type: ignore[index]
            values[asked] = set(bounds.shares(asked))
            return _Question(asked, wanted.__contains__)
    values[condition] = {False, True}
    return _Question(condition, bool)


def _comparison(compare: e.Compare, bounds: Bounds, values: dict[Hashable, set[Any]]) -> _Question:
    test, left, right = _TESTS[compare.test], bounds.of(compare.left), bounds.of(compare.right)
    is_rolled = any(isinstance(each, e.Roll) for each in records(compare))
    settled = [side for side in (compare.right, compare.left) if bounds.survey.value(side) is not None]
    if is_rolled or not settled or not (left.low == left.high or right.low == right.high):
        # Equal rolls are still different throws.
        unknown: Hashable = object() if is_rolled else (compare.left, compare.right)
        values.setdefault(unknown, set()).update(_around(0, left.minus(right), whole=False))
        return _Question(unknown, lambda difference: test(difference, 0))
    flipped = right.low != right.high
    number, span, edge = (compare.right, right, left.low) if flipped else (compare.left, left, right.low)
    sign = 1
    # Of two sides, one's lead is the other's deficit.
    if isinstance(number, e.Lead) and bounds.sides[1:] == [number.side]:
        number, span, sign = e.Lead(side=bounds.sides[0]), Span(-span.high, -span.low), -1
    whole = not isinstance(number, e.Arithmetic | float)
    values.setdefault(number, set()).update(_around(sign * edge, span, whole))
    return _Question(number, lambda value: test(edge, sign * value) if flipped else test(sign * value, edge))


def _around(edge: float, span: Span, whole: bool) -> Iterator[float]:
    near = (ceil(edge) - 1, floor(edge), floor(edge) + 1) if whole else (edge - 1e-6, edge, edge + 1e-6)
    return (min(max(value, span.low), span.high) for value in near)
