"""What the validator finds: data with a severity, a stable code and a place."""

from __future__ import annotations

from typing import Literal

from .base import Record
from .places import SpotText

# An error stops play; a warning does not.
Severity = Literal["error", "warning"]
Part = Literal["scenario", "map", "side", "group", "unit", "zone", "exit", "victory", "score", "level"]


class Where(Record):
    """The item that has the problem, and the hexes at which to look."""

    part: Part
    id: str | None = None
    hexes: tuple[SpotText, ...] = ()


class Problem(Record):
    severity: Severity
    code: str
    message: str
    where: Where
