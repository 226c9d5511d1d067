"""95% confidence intervals."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

_Z = 1.959964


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


def mean(values: Sequence[float]) -> Estimate:
    """By the normal approximation, so it is a little narrow below about 30 values."""
    middle = fmean(values) if values else 0
    half = _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else inf
    return Estimate(middle, middle - half, middle + half)
