"""Sizes on paper, in millimetres. The command line reads this, so it imports no Qt."""

from __future__ import annotations

import re

from ..model.errors import InputError

INCH = 25.4
# A hex is measured across its flats.
HEX_MM, HEX_RANGE = 32, (10, 150)
OVERLAP_MM, OVERLAP_RANGE = 10, (0, 40)
COUNTER_RANGE = (8, 75)
_UNITS = {"": 1, "mm": 1, "cm": 10, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH}
_LENGTH = re.compile(r"([0-9]*[.,]?[0-9]+)(?:/([1-9][0-9]*))?\s*(.*)")


def millimetres(text: str) -> float:
    """From such as `38`, `38mm`, `1.5in` or `5/8"`."""
    parts = _LENGTH.fullmatch(text.strip().lower())
    if parts is None or parts[3] not in _UNITS:
        raise InputError(f"{text!r} is not a length such as 32mm or 1.25in.")
    return float(parts[1].replace(",", ".")) / float(parts[2] or 1) * _UNITS[parts[3]]


def require_within(what: str, length: float, limits: tuple[int, int]) -> None:
    if not limits[0] <= length <= limits[1]:
        raise InputError(f"{what} must be from {limits[0]} to {limits[1]} mm, not {length:g} mm.")


def both_ways(length: float) -> str:
    return f"{round(length, 1):g} mm ({round(length / INCH, 2):g} in)"
