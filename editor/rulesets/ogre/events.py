"""What the rules report. The events alone are enough to rebuild a position for display."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ...engine.game import Event
from ...engine.places import Place
from ...model.ogre.catalogue import Effect, Hazard
from .actions import Shot
from .state import Cause, Phase


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    type: ClassVar[str] = "phase"
    side: str
    phase: Phase


@dataclass(frozen=True, slots=True)
class Mustered(Event):
    """A counter comes into the game: from the scenario, or bought from `budget`. Without `at` it waits."""

    type: ClassVar[str] = "muster"
    unit: int
    side: str
    group: str
    kind: str
    name: str
    count: int
    defense: int
    structure: int
    budget: str | None
    at: Place | None


@dataclass(frozen=True, slots=True)
class Deployed(Event):
    type: ClassVar[str] = "deploy"
    unit: int
    at: Place | None


@dataclass(frozen=True, slots=True)
class Sold(Event):
    """The counter is no longer among the state's units."""

    type: ClassVar[str] = "sell"
    unit: int
    name: str


@dataclass(frozen=True, slots=True)
class Divided(Event):
    """`count` squads of `unit` become the counter `new`."""

    type: ClassVar[str] = "split"
    unit: int
    new: int
    count: int


@dataclass(frozen=True, slots=True)
class Combined(Event):
    """`unit` now has `count` squads, and `other` is no longer among the state's units."""

    type: ClassVar[str] = "combine"
    unit: int
    other: int
    count: int


@dataclass(frozen=True, slots=True)
class StoodApart(Event):
    type: ClassVar[str] = "stand_apart"
    unit: int
    apart: bool


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """Without `start`, the unit entered the map."""

    type: ClassVar[str] = "move"
    unit: int
    start: Place | None
    path: tuple[Place, ...]
    wet: bool


@dataclass(frozen=True, slots=True)
class Escaped(Event):
    type: ClassVar[str] = "exit"
    unit: int
    at: Place
    exit: str


@dataclass(frozen=True, slots=True)
class HazardRolled(Event):
    """A roll for terrain. If the unit is not `safe`, it is now stuck, or `Disabled` follows."""

    type: ClassVar[str] = "hazard"
    unit: int
    hazard: Hazard
    roll: int
    safe: bool


@dataclass(frozen=True, slots=True)
class RecoveryTried(Event):
    """A unit disabled by fire recovers without a roll."""

    type: ClassVar[str] = "recovery"
    unit: int
    roll: int | None
    recovered: bool


@dataclass(frozen=True, slots=True)
class Rammed(Event):
    """The losses follow as events of their own."""

    type: ClassVar[str] = "ram"
    unit: int
    target: int
    at: Place
    rolls: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Attacked(Event):
    """`result` is as read from the table. Spillover and a GEV's ram have no shots of their own."""

    type: ClassVar[str] = "attack"
    shots: tuple[Shot, ...]
    origins: tuple[Place, ...]
    target: int
    at: Place
    part: str | None
    strength: float
    # None against treads, which are always attacked at 1-1.
    defense: int | None
    odds: str
    roll: int
    result: Effect
    spillover: bool = False


@dataclass(frozen=True, slots=True)
class Bombarded(Event):
    """Fire at a building, which always hits."""

    type: ClassVar[str] = "bombard"
    shots: tuple[Shot, ...]
    origins: tuple[Place, ...]
    target: int
    at: Place
    strength: float


@dataclass(frozen=True, slots=True)
class Damaged(Event):
    """`part` is a weapon's id, `treads`, `structure` or `internal_missiles`. Firing is `expended`."""

    type: ClassVar[str] = "damage"
    unit: int
    part: str
    lost: int
    left: int
    expended: bool = False


@dataclass(frozen=True, slots=True)
class Reduced(Event):
    """An infantry counter lost a squad, and has others."""

    type: ClassVar[str] = "reduce"
    unit: int
    left: int


@dataclass(frozen=True, slots=True)
class Disabled(Event):
    type: ClassVar[str] = "disable"
    unit: int
    cause: Cause


@dataclass(frozen=True, slots=True)
class Destroyed(Event):
    type: ClassVar[str] = "destroy"
    unit: int
    at: Place
    by: str


@dataclass(frozen=True, slots=True)
class Captured(Event):
    type: ClassVar[str] = "capture"
    unit: int
    at: Place
    by: str


@dataclass(frozen=True, slots=True)
class Ended(Event):
    type: ClassVar[str] = "end"
    finished: bool
    winner: str | None
    level: str | None
