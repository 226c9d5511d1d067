"""Finding the best of some plans by successive halving: the worse half drop out, and the rest play on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, log2, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

# A challenger must beat the first plan by this many standard errors; and by more, the fewer its trials.
_CLEARLY, _DOUBT = 0.3, 5.0
# Plans that have come to the same in this many trials are not told apart by more.
_ALIKE = 6
# Values are from 0 to 1. A first plan that has always been worth this much is good enough.
_WON = 0.98


class Finding(NamedTuple):
    best: int
    # For each plan, its value in each of its trials.
    values: list[list[float]]

    def edge(self, plan: int) -> float:
        """Its mean gain over the first plan, in the trials that both played."""
        return fmean(self.gains(plan))

    def gains(self, plan: int) -> list[float]:
        return [own - usual for own, usual in zip(self.values[plan], self.values[0], strict=False)]


def most_plans(trials: int) -> int:
    """How many plans can each have two trials in the first round."""
    plans = 1
    while 2 * (plans + 1) * _rounds(plans + 1) <= trials:
        plans += 1
    return plans


def contest(
    plans: int, trial: Callable[[int, int], float], spare: Callable[[], float], cost: float
) -> Finding:
    """The first plan is in every round. `spare` gives the work that is left, and `cost` is a trial's."""
    values: list[list[float]] = [[] for _ in range(plans)]
    left: Sequence[int] = range(1, plans)
    for rounds in range(_rounds(plans), 0, -1):
        floor, least = spare() * (1 - 1 / rounds), len(values[0]) + 2
        while len(values[0]) < least or spare() - cost * (len(left) + 1) / 2 > floor:
            for plan in (0, *left):
                values[plan].append(trial(plan, len(values[plan])))
            if len(values[0]) >= _ALIKE and all(values[plan] == values[0] for plan in left):
                break
            if len(values[0]) >= _ALIKE and min(values[0]) > _WON:
                return Finding(0, values)
        # Plans that come to the same thing every time are one plan.
        distinct = {tuple(values[plan]): plan for plan in (*reversed(left), 0)}
        left = sorted(
            (plan for plan in distinct.values() if plan), key=lambda plan: (-sum(values[plan]), plan)
        )
        left = left[: ceil(len(left) / 2)]
        if not left:
            return Finding(0, values)
    gains = Finding(0, values).gains(left[0])
    clear = fmean(gains) > (_CLEARLY + _DOUBT / len(gains)) * stdev(gains) / sqrt(len(gains))
    return Finding(left[0] if clear else 0, values)


def _rounds(plans: int) -> int:
    return max(1, ceil(log2(max(plans - 1, 1))))
