"""What a player can do in any game built from the kit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Buy:
    type: ClassVar[str] = "buy"
    group: str
    budget: str
    kind: str


@dataclass(frozen=True, slots=True)
class Sell:
    type: ClassVar[str] = "sell"
    unit: int


@dataclass(frozen=True, slots=True)
class Done:
    """Ends the side's set-up, or its part in a phase."""

    type: ClassVar[str] = "done"


@dataclass(frozen=True, slots=True)
class TimeOut:
    type: ClassVar[str] = "time_out"
    side: str
