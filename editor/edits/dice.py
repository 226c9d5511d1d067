"""The rows of a dice table: which rolls each serves for, and its exact chance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, Protocol, Self, TypeVar

FACES = 6


class _Ranged(Protocol):
    @property
    def up_to(self) -> int: ...

    def changed(self, **changes: Any) -> Self: ...


Row = TypeVar("Row", bound=_Ranged)


@cache
def _ways(dice: int) -> Counter[int]:
    return Counter(map(sum, product(range(1, FACES + 1), repeat=dice)))


def rolls_of(rows: Sequence[_Ranged], dice: int) -> list[range]:
    """For each row, the totals that give it. A row that can never come up has none."""
    spans, first, most = [], dice, dice * FACES
    for index, row in enumerate(rows, 1):
        last = most if index == len(rows) else min(row.up_to, most)
        spans.append(range(first, last + 1))
        first = max(first, last + 1)
    return spans


def chance(rolls: range, dice: int) -> Fraction:
    return Fraction(sum(_ways(dice)[total] for total in rolls), FACES**dice)


def roll_words(rolls: range) -> str:
    return f"{rolls[0]}–{rolls[-1]}" if len(rolls) > 1 else "".join(map(str, rolls))


def spread(rows: Sequence[Row], dice: int) -> tuple[Row, ...]:
    """The totals shared out as evenly as they can be."""
    totals = (FACES - 1) * dice + 1
    return tuple(
        row.changed(up_to=dice - 1 + max(index, round(index * totals / len(rows))))
        for index, row in enumerate(rows, 1)
    )


def with_row(rows: Sequence[Row], dice: int, new: Row) -> tuple[Row, ...]:
    """It comes last and takes the highest roll. The last row that can spare a roll gives one up."""
    most = dice * FACES
    ends = [rolls.stop - 1 for rolls in rolls_of(rows, dice)]
    kept = (
        row.changed(up_to=min(end, most - len(rows) + index))
        for index, (row, end) in enumerate(zip(rows, ends, strict=True))
    )
    return (*kept, new.changed(up_to=most))


def without_row(rows: Sequence[Row], dice: int, index: int) -> tuple[Row, ...]:
    """Its rolls go to the next row, or if it is the last, to the one before."""
    left = [*rows[:index], *rows[index + 1 :]]
    return (*left[:-1], left[-1].changed(up_to=dice * FACES)) if left else ()
