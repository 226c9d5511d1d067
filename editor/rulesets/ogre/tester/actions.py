"""A tester's edits. They are recorded like a player's actions, but are no part of legal play."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ....engine.game import Event
from ....engine.places import Place

# What `Adjust` may set besides the parts of a record sheet.
SQUADS = "squads"


@dataclass(frozen=True, slots=True)
class Add:
    type: ClassVar[str] = "tester_add"
    group: str
    kind: str
    count: int
    at: Place


@dataclass(frozen=True, slots=True)
class Shift:
    """Riders go with their vehicle, and the other half with a train."""

    type: ClassVar[str] = "tester_move"
    unit: int
    at: Place


@dataclass(frozen=True, slots=True)
class Adjust:
    """Sets how much is left of a part; or, for `disabled` and `stuck`, 1 or 0."""

    type: ClassVar[str] = "tester_adjust"
    unit: int
    part: str
    value: int


@dataclass(frozen=True, slots=True)
class Remove:
    """If it is `scored` it is destroyed. Otherwise it was never in the game."""

    type: ClassVar[str] = "tester_remove"
    unit: int
    scored: bool


@dataclass(frozen=True, slots=True)
class Tampered(Event):
    """Opens every edit, so that all sides know of it even where what follows is `secret`."""

    type: ClassVar[str] = "tester"
    secret: bool


@dataclass(frozen=True, slots=True)
class Freed(Event):
    """It is stuck no longer."""

    type: ClassVar[str] = "free"
    unit: int
