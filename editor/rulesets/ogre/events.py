"""What the rules report. The events alone are enough to rebuild a position for display."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ...engine.game import Event
from ...engine.places import Place
from ...model.ogre.catalogue import Effect, Hazard
from ...model.overlay import Damage
from .actions import Aim, Shot
from .state import Phase
from .unit import Cause


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    type: ClassVar[str] = "phase"
    side: str
    phase: Phase
    # None when the whole side acts.
    player: str | None = None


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
    # How much it has already lost of each part. `disabled` and `stuck` count as parts.
    wear: tuple[tuple[str, int], ...] = ()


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
    side: str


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
class OverrunBegan(Event):
    type: ClassVar[str] = "overrun"
    at: Place
    side: str
    attackers: tuple[int, ...]
    defenders: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    type: ClassVar[str] = "round"
    at: Place
    side: str
    number: int


@dataclass(frozen=True, slots=True)
class Withdrew(Event):
    """A disarmed Ogre is out of the overrun, and stays in the hex."""

    type: ClassVar[str] = "withdraw"
    unit: int


@dataclass(frozen=True, slots=True)
class OverrunEnded(Event):
    type: ClassVar[str] = "overrun_end"
    at: Place


@dataclass(frozen=True, slots=True)
class Grouped(Event):
    """The counters that defend together in this fire phase."""

    type: ClassVar[str] = "group"
    at: Place
    side: str
    groups: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Mounted(Event):
    type: ClassVar[str] = "mount"
    unit: int
    carrier: int


@dataclass(frozen=True, slots=True)
class Dismounted(Event):
    type: ClassVar[str] = "dismount"
    unit: int
    carrier: int


@dataclass(frozen=True, slots=True)
class Shelled(Event):
    """Fire at the map. With no roll, it is an automatic `X` or the first of two weak attacks (13.011)."""

    type: ClassVar[str] = "shell"
    shots: tuple[Shot, ...]
    origins: tuple[Place, ...]
    at: Place
    aim: Aim
    across: Place | None
    strength: float
    defense: int
    odds: str | None
    roll: int | None
    result: Effect
    spillover: bool = False


@dataclass(frozen=True, slots=True)
class Scarred(Event):
    """Damage to a hex or, with `across`, the fall of a stream bridge."""

    type: ClassVar[str] = "scar"
    at: Place
    damage: Damage
    across: Place | None = None


@dataclass(frozen=True, slots=True)
class Wasted(Event):
    """Fire at a dummy, or fire that turned out too weak for its target."""

    type: ClassVar[str] = "waste"
    shots: tuple[Shot, ...]
    origins: tuple[Place, ...]
    at: Place


@dataclass(frozen=True, slots=True)
class DamageRolled(Event):
    """Dice that decide what a unit loses. The losses follow."""

    type: ClassVar[str] = "damage_roll"
    unit: int
    rolls: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Launched(Event):
    """A crawler becomes a `kind`. An off-board missile has no `start` or `kind`, and is now out of play."""

    type: ClassVar[str] = "launch"
    unit: int
    start: Place | None
    kind: str | None


@dataclass(frozen=True, slots=True)
class Flew(Event):
    """A cruise missile is named by the unit that launched it."""

    type: ClassVar[str] = "fly"
    unit: int
    start: Place | None
    path: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Intercepted(Event):
    """A unit's shot at a missile over `at`."""

    type: ClassVar[str] = "intercept"
    unit: int
    weapon: str
    at: Place
    rolls: tuple[int, ...]
    bonus: int
    needs: int
    hit: bool


@dataclass(frozen=True, slots=True)
class MissileLost(Event):
    """A cruise missile is shot down or, with no roll, lost to fratricide."""

    type: ClassVar[str] = "missile_lost"
    unit: int
    at: Place | None
    roll: int | None


@dataclass(frozen=True, slots=True)
class Detonated(Event):
    """With a roll, the missile went off where it was hit."""

    type: ClassVar[str] = "detonate"
    unit: int
    at: Place
    roll: int | None


@dataclass(frozen=True, slots=True)
class Blasted(Event):
    """An attack at set odds, by a blast, a fall or a wreck. With no unit, `part` is an `Aim`."""

    type: ClassVar[str] = "blast"
    unit: int | None
    at: Place
    part: str | None
    odds: str
    roll: int | None
    result: Effect


@dataclass(frozen=True, slots=True)
class SpeedSet(Event):
    type: ClassVar[str] = "set_speed"
    unit: int
    speed: int


@dataclass(frozen=True, slots=True)
class Uncoupled(Event):
    type: ClassVar[str] = "uncouple"
    unit: int
    other: int


@dataclass(frozen=True, slots=True)
class Armed(Event):
    """A train counter now has so many guns."""

    type: ClassVar[str] = "arm"
    unit: int
    guns: int


@dataclass(frozen=True, slots=True)
class TrackBlocked(Event):
    type: ClassVar[str] = "block_track"
    unit: int
    on: bool


@dataclass(frozen=True, slots=True)
class Stranded(Event):
    """It is stuck: a vehicle that has outlived its train, or a train whose track is cut at both ends."""

    type: ClassVar[str] = "strand"
    unit: int


@dataclass(frozen=True, slots=True)
class Derailed(Event):
    type: ClassVar[str] = "derail"
    unit: int
    at: Place


@dataclass(frozen=True, slots=True)
class MineTried(Event):
    """A mine on the road needs no roll."""

    type: ClassVar[str] = "mine"
    unit: int
    mine: int
    at: Place
    roll: int | None
    exploded: bool


@dataclass(frozen=True, slots=True)
class Revealed(Event):
    type: ClassVar[str] = "reveal"
    unit: int
    at: Place | None
    kind: str
    name: str
    count: int
    defense: int
    structure: int


@dataclass(frozen=True, slots=True)
class Removed(Event):
    """A dummy or a mine leaves play."""

    type: ClassVar[str] = "remove"
    unit: int
    at: Place


@dataclass(frozen=True, slots=True)
class Ended(Event):
    type: ClassVar[str] = "end"
    finished: bool
    winner: str | None
    level: str | None
