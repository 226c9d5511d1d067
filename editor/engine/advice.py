"""A bot's hint."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from ..hexes import Hex


@dataclass(frozen=True, slots=True)
class Advice:
    action: Any
    reasons: tuple[str, ...] = ()
    # What the bot thinks each hex is worth to the unit that it would move.
    values: Mapping[Hex, float] = field(default_factory=dict)


@runtime_checkable
class Advisor(Protocol):
    def advise(self, view: Any) -> Advice:
        """What it would do, and why."""
        ...
