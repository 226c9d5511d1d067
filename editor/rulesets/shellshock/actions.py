"""What a Shellshock player can do, besides the kit's purchases and `Done`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal

from ...engine.places import Place

# A hex in one of the six directions from the vehicle's front, or a turn of one hexside.
Step = Literal["ahead", "ahead_right", "back_right", "back", "back_left", "ahead_left", "left", "right"]
DIRECTIONS: tuple[Step, ...] = ("ahead", "ahead_right", "back_right", "back", "back_left", "ahead_left")
# Each section's id, and its facing in hexsides clockwise from the vehicle's front.
Turrets = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Deploy:
    """At set-up, or as a reinforcement enters. A facing is a hexside, clockwise from north."""

    type: ClassVar[str] = "deploy"
    unit: int
    at: Place
    facing: int
    # Only where the scenario lets owners choose it.
    speed: int | None = None
    # Those left out stay as they are.
    turrets: Turrets = ()


@dataclass(frozen=True, slots=True)
class Assign:
    """Gives the chit that has been drawn to a vehicle."""

    type: ClassVar[str] = "assign"
    unit: int


@dataclass(frozen=True, slots=True)
class Move:
    """A speed below 0 is reverse. The last step may leave the map by an exit."""

    type: ClassVar[str] = "move"
    unit: int
    speed: int
    steps: tuple[Step, ...] = ()
    turrets: Turrets = ()
    # An adjacent enemy whose hex it could enter next.
    ram: int | None = None


@dataclass(frozen=True, slots=True)
class Wait:
    """The red chit lets an enemy's move go on for so many hexes or, with None, to its end."""

    type: ClassVar[str] = "wait"
    hexes: int | None = None


@dataclass(frozen=True, slots=True)
class Fire:
    """One gunner's volley, from one section."""

    type: ClassVar[str] = "fire"
    unit: int
    gunner: str
    target: int
    # Each weapon's letter, and that of the bin from which it is loaded, if it has bins. Only a
    # grenade may be listed twice.
    shots: tuple[tuple[str, str | None], ...]
    spread: int = 0
    # For indirect fire: a vehicle, and one of its gunners.
    spotter: tuple[int, str] | None = None
