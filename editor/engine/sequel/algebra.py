"""Building numbers, conditions and selectors in their simplest form."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeGuard

from ...model import expressions as e
from ..questions import ARITHMETIC

NEVER = e.Logic(of="any")
NOBODY = e.Selector(unless=(e.Selector(),))


def is_constant(number: e.Number | None) -> TypeGuard[int | float]:
    return isinstance(number, int | float)


def tidy(value: float) -> int | float:
    return int(value) if value == int(value) else value


def truth(holds: bool) -> e.Condition:
    return e.ALWAYS if holds else NEVER


def plus(*terms: e.Number) -> e.Number:
    """The constant, if there is one, comes last."""
    parts = [split(term) for term in terms]
    constant = tidy(sum(offset for _, offset in parts))
    varying = [rest for rest, _ in parts if rest is not None]
    found = [*varying, constant] if constant or not varying else varying
    return found[0] if len(found) == 1 else e.Arithmetic(by="sum", terms=tuple(found))


def split(number: e.Number) -> tuple[e.Number | None, float]:
    """What varies, and the constant that is added to it."""
    if is_constant(number):
        return None, number
    if isinstance(number, e.Arithmetic) and number.by == "sum" and is_constant(last := number.terms[-1]):
        rest = number.terms[:-1]
        return (number.changed(terms=rest) if rest[1:] else rest[0] if rest else None), last
    return number, 0


def worked_out(by: Any, terms: Iterable[e.Number]) -> e.Number:
    listed = tuple(terms)
    constants = [term for term in listed if is_constant(term)]
    if len(constants) == len(listed):
        return tidy(ARITHMETIC[by](constants))
    if by == "sum":
        return plus(*listed)
    return listed[0] if len(listed) == 1 else e.Arithmetic(by=by, terms=listed)


def times(count: int, number: e.Number) -> e.Number:
    return number if count == 1 else worked_out("product", (count, number))


def looked_up(table: e.Steps, of: e.Number) -> e.Number:
    rest, offset = split(of)
    if rest is None:
        return next((step.value for step in table.steps if offset <= step.up_to), table.beyond)
    if offset != int(offset):
        return table.changed(of=of)
    steps = [step.changed(up_to=step.up_to - int(offset)) for step in table.steps]
    if isinstance(rest, e.Turn):
        steps = [step for step in steps if step.up_to >= 1]
    return table.changed(of=rest, steps=steps) if steps else table.beyond


def compared(compare: e.Compare, left: e.Number, right: e.Number) -> e.Condition:
    (one, one_offset), (other, other_offset) = split(left), split(right)
    if one is None and other is None:
        gap = one_offset - other_offset
        return truth(
            {"<": gap < 0, "<=": gap <= 0, "=": gap == 0, ">=": gap >= 0, ">": gap > 0}[compare.test]
        )
    if other is None:
        return compare.changed(left=one, right=tidy(other_offset - one_offset))
    if one is None:
        return compare.changed(left=tidy(one_offset - other_offset), right=other)
    return compare.changed(left=left, right=right)


def logic(of: Any, conditions: Iterable[e.Condition]) -> e.Condition:
    decisive, idle = (NEVER, e.ALWAYS) if of == "all" else (e.ALWAYS, NEVER)
    left = tuple(each for each in conditions if each != idle)
    if decisive in left:
        return truth(of == "any")
    if not left:
        return truth(of != "any")
    return left[0] if len(left) == 1 and of != "none" else e.Logic(of=of, conditions=left)


def also(selector: e.Selector, *any_of: e.Selector) -> e.Selector:
    """Those that pass the selector and at least one of the others."""
    return selector.changed(unless=(*selector.unless, e.Selector(unless=any_of)))


def tagged(selector: e.Selector, tag: str) -> e.Selector:
    return selector.changed(tag=tag) if selector.tag is None else also(selector, e.Selector(tag=tag))
