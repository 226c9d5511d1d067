"""What a player can do. Units are named by `Unit.id`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ...engine.places import Place


@dataclass(frozen=True, slots=True)
class Buy:
    """Squads bought into a hex join a like counter there. Without `at`, the unit waits off the map."""

    type: ClassVar[str] = "buy"
    group: str
    budget: str
    kind: str
    count: int = 1
    at: Place | None = None


@dataclass(frozen=True, slots=True)
class Deploy:
    """Sets a unit up, or shifts it during set-up. Without `at`, picks it up."""

    type: ClassVar[str] = "deploy"
    unit: int
    at: Place | None = None


@dataclass(frozen=True, slots=True)
class Sell:
    type: ClassVar[str] = "sell"
    unit: int


@dataclass(frozen=True, slots=True)
class Move:
    """The path lists the hexes entered. A waiting unit enters the map at the first."""

    type: ClassVar[str] = "move"
    unit: int
    path: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Ram:
    """The path ends in the target's hex, or is empty if the unit is there. Against infantry it is 6.06."""

    type: ClassVar[str] = "ram"
    unit: int
    path: tuple[Place, ...]
    target: int


@dataclass(frozen=True, slots=True)
class Leave:
    """The path, which may be empty, ends in a hex of the exit."""

    type: ClassVar[str] = "leave"
    unit: int
    path: tuple[Place, ...]
    exit: str


@dataclass(frozen=True, slots=True)
class Split:
    """Takes this many squads off an infantry counter, as a new one."""

    type: ClassVar[str] = "split"
    unit: int
    count: int


@dataclass(frozen=True, slots=True)
class Combine:
    """The other counter's squads join this one."""

    type: ClassVar[str] = "combine"
    unit: int
    other: int


@dataclass(frozen=True, slots=True)
class StandApart:
    """Rule 7.121: the counter defends on its own, or goes back to forming groups of three."""

    type: ClassVar[str] = "stand_apart"
    unit: int
    apart: bool = True


@dataclass(frozen=True, slots=True)
class Shot:
    """So many of one unit's weapons of one kind; for infantry, so many squads."""

    unit: int
    weapon: str
    count: int = 1


@dataclass(frozen=True, slots=True)
class Attack:
    """Against an Ogre, `part` is a weapon's id or `treads`."""

    type: ClassVar[str] = "fire"
    shots: tuple[Shot, ...]
    target: int
    part: str | None = None


@dataclass(frozen=True, slots=True)
class EndPhase:
    """Also ends a side's set-up."""

    type: ClassVar[str] = "end_phase"


Action = Buy | Deploy | Sell | Move | Ram | Leave | Split | Combine | StandApart | Attack | EndPhase
