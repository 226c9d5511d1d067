"""What a Diceland player can do, besides the kit's purchases. Lengths are inches."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Orient:
    """At set-up, turns an Ogre where it stands."""

    type: ClassVar[str] = "orient"
    unit: int
    face: int
    heading: float


@dataclass(frozen=True, slots=True)
class ChooseFirst:
    type: ClassVar[str] = "choose_first"
    side: str


@dataclass(frozen=True, slots=True)
class Place:
    """The first player's die, in the exact middle of the table."""

    type: ClassVar[str] = "place"
    unit: int
    face: int
    heading: float


@dataclass(frozen=True, slots=True)
class Throw:
    """It is aimed to touch down at `x`, `y`, and to roll on along the bearing."""

    type: ClassVar[str] = "throw"
    unit: int
    x: float
    y: float
    bearing: float
    force: int
    # The die that Calls it, or itself for a Jump.
    caller: int | None = None


@dataclass(frozen=True, slots=True)
class Maneuver:
    type: ClassVar[str] = "maneuver"
    unit: int
    corner: int


@dataclass(frozen=True, slots=True)
class Shoot:
    """Fires the arrows of one colour. An all-range shot hits all that it sees, whichever is named."""

    type: ClassVar[str] = "shoot"
    unit: int
    colour: str
    target: int
    # Of each Ogre that it hits; with None, or on an Ogre that has no such system, the treads.
    system: str | None = None


@dataclass(frozen=True, slots=True)
class Command:
    type: ClassVar[str] = "command"
    unit: int
    # For a Command with long range.
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Pass:
    """Passes the turn, or leaves the active die as it is."""

    type: ClassVar[str] = "pass"
