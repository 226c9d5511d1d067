"""Victory levels that go by the lead alone, read as bands."""

from __future__ import annotations

from ...model.expressions import Lead
from .. import ladder
from .english import span
from .words import Words


def lead_bands(words: Words) -> list[tuple[str, int | None]]:
    """Each band, from the first side's greatest lead down, with the index of its level; None if it has none.

    Empty unless there are two sides, and nothing but the lead decides.
    """
    sides, bands = ladder.playing(words.survey), ladder.bands(words.survey)
    if len(sides) != 2 or ladder.scale(words.survey) != Lead(side=sides[0]):
        return []
    if any(band.unless for band in bands):
        return []
    first, second = map(words.side, sides)
    return [(_band(first, second, band.low, band.high), band.level) for band in bands]


def _band(first: str, second: str, low: int | None, high: int | None) -> str:
    if low is None and high is None:
        return "any score"
    if low == high == 0:
        return "level"
    if low is not None and low >= 0:
        if high is None:
            return f"{first} ahead by {low} or more" if low else f"{first} level or ahead"
        return f"{first} ahead by {span(low, high)}"
    if high is None or high <= 0:
        return _band(second, first, None if high is None else -high, None if low is None else -low)
    if low is None:
        return f"{first} ahead by {high} or less, or behind"
    if low == -high:
        return f"neither side ahead by more than {high}"
    return f"from {first} ahead by {high} to {second} ahead by {-low}"
