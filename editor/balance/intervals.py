"""95% confidence intervals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from math import inf, sqrt
from typing import NamedTuple

_Z = 1.959964
_FEW = (12.706, 4.303, 3.182, 2.776)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays sound for few trials and for shares near 0 or 1."""
    if not trials:
        return Estimate(0, 0, 1)
    seen, weight = hits / trials, _Z * _Z / trials
    middle = (seen + weight / 2) / (1 + weight)
    half = sqrt(weight * seen * (1 - seen) + weight * weight / 4) / (1 + weight)
    return Estimate(seen, 0 if hits == 0 else middle - half, 1 if hits == trials else middle + half)


def mean(values: Iterable[float]) -> Estimate:
    return mean_of_counts(Counter(values))


def mean_of_counts(counts: Mapping[int, int] | Mapping[float, int]) -> Estimate:
    """Of values that each came up so many times, by Student's t."""
    trials = sum(counts.values())
    middle = sum(value * times for value, times in counts.items()) / max(1, trials)
    if trials < 2:
        return Estimate(middle, -inf, inf)
    variance = sum((value - middle) ** 2 * times for value, times in counts.items()) / (trials - 1)
    half = _student(trials - 1) * sqrt(variance / trials)
    return Estimate(middle, middle - half, middle + half)


def paired_change(gained: int, lost: int, pairs: int) -> Estimate:
    """In a share, from the pairs that differ. Bonett and Price's interval, which is sound for few."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    half = _Z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return Estimate((gained - lost) / max(1, pairs), max(-1, up - down - half), min(1, up - down + half))


def _student(freedom: int) -> float:
    """From the table, and beyond it by Cornish and Fisher's series."""
    if freedom <= len(_FEW):
        return _FEW[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3
