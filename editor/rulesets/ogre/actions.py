"""What a player can do. Units are named by `Unit.id`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal

from ...engine.places import Place

# What fire at the map is meant to destroy. A `road`, or a railroad, is cut from inside its hex (13.013).
Aim = Literal["hex", "road", "bridge"]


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
    # Rule 13.04: whether a mine lies on the hex's road. None leaves that as it is.
    on_road: bool | None = None


@dataclass(frozen=True, slots=True)
class Sell:
    type: ClassVar[str] = "sell"
    unit: int


@dataclass(frozen=True, slots=True)
class Bid:
    type: ClassVar[str] = "bid"
    value: int


@dataclass(frozen=True, slots=True)
class Take:
    """Takes one package of a choice, and gives back the one taken before with all that it brought."""

    type: ClassVar[str] = "take"
    group: str
    choice: str
    package: str


@dataclass(frozen=True, slots=True)
class Lay:
    """Lays one of a group's terrain counters."""

    type: ClassVar[str] = "lay"
    group: str
    counters: str
    at: Place


@dataclass(frozen=True, slots=True)
class Clear:
    """Takes a terrain counter back."""

    type: ClassVar[str] = "clear"
    at: Place


@dataclass(frozen=True, slots=True)
class Schedule:
    """Chooses in secret the turn on which a group arrives."""

    type: ClassVar[str] = "schedule"
    group: str
    turn: int


@dataclass(frozen=True, slots=True)
class Decline:
    """Gives up a reinforcement that was rolled for."""

    type: ClassVar[str] = "decline"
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


@dataclass(frozen=True, slots=True)
class Pass:
    """Takes no more of what a decision offers: dismounting, shots in a fire round, or shots at a missile."""

    type: ClassVar[str] = "pass"


@dataclass(frozen=True, slots=True)
class Approach:
    unit: int
    path: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Overrun:
    """Rule 8.06: every path ends in the same hex. An empty one is that of a unit already there."""

    type: ClassVar[str] = "overrun"
    approaches: tuple[Approach, ...]


@dataclass(frozen=True, slots=True)
class Scrap:
    """Rule 8.06: gives up a unit, or one squad of it, in an overstacked hex."""

    type: ClassVar[str] = "scrap"
    unit: int


@dataclass(frozen=True, slots=True)
class GroupSquads:
    """Rule 7.121: each group names a counter once for every squad of it that the group holds."""

    type: ClassVar[str] = "group"
    at: Place
    groups: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Mount:
    type: ClassVar[str] = "mount"
    unit: int
    carrier: int


@dataclass(frozen=True, slots=True)
class Dismount:
    type: ClassVar[str] = "dismount"
    unit: int


@dataclass(frozen=True, slots=True)
class Demolish:
    """Fire at the map. A river bridge is `at` its water hex; a stream bridge joins `at` and `across`."""

    type: ClassVar[str] = "demolish"
    shots: tuple[Shot, ...]
    at: Place
    aim: Aim = "hex"
    across: Place | None = None


@dataclass(frozen=True, slots=True)
class Strike:
    """A Missile Crawler or an off-board missile, and its target hex."""

    unit: int
    at: Place


@dataclass(frozen=True, slots=True)
class Launch:
    """Rule 10.021: all of a turn's cruise missiles, in the order in which they fly."""

    type: ClassVar[str] = "launch"
    strikes: tuple[Strike, ...]


@dataclass(frozen=True, slots=True)
class Fly:
    """The next hexes of a cruise missile's route."""

    type: ClassVar[str] = "fly"
    path: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Intercept:
    """One gun, squad, missile or laser fires at the missile in flight."""

    type: ClassVar[str] = "intercept"
    unit: int
    weapon: str


@dataclass(frozen=True, slots=True)
class RunTrain:
    """This counter leads along the path, and then `beyond` hexes more: off the map, or off the track."""

    type: ClassVar[str] = "run_train"
    unit: int
    path: tuple[Place, ...]
    beyond: int = 0


@dataclass(frozen=True, slots=True)
class SetSpeed:
    """Rule 9.021: a speed is named by its lesser distance. It takes effect as the turn ends."""

    type: ClassVar[str] = "set_speed"
    unit: int
    speed: int


@dataclass(frozen=True, slots=True)
class Uncouple:
    type: ClassVar[str] = "uncouple"
    unit: int


@dataclass(frozen=True, slots=True)
class ArmTrain:
    """Rule 9.031: sets how many guns on each half of a train are paid for, from this budget."""

    type: ClassVar[str] = "arm_train"
    unit: int
    group: str
    budget: str
    guns: int


@dataclass(frozen=True, slots=True)
class BlockTrack:
    """Rule 9.06: a unit in a rail hex stands on the track, or off it."""

    type: ClassVar[str] = "block_track"
    unit: int
    on: bool = True


@dataclass(frozen=True, slots=True)
class Carry:
    """Picks up an objective marker."""

    type: ClassVar[str] = "carry"
    unit: int
    marker: str


@dataclass(frozen=True, slots=True)
class Drop:
    type: ClassVar[str] = "drop"
    unit: int
    marker: str


@dataclass(frozen=True, slots=True)
class Alert:
    """Rolls for each of these dormant units."""

    type: ClassVar[str] = "alert"
    units: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class OfferEnd:
    type: ClassVar[str] = "offer_end"


@dataclass(frozen=True, slots=True)
class Agree:
    type: ClassVar[str] = "agree"


@dataclass(frozen=True, slots=True)
class TimeOut:
    """The side's chess clock has run out. Whoever keeps the clocks reports it."""

    type: ClassVar[str] = "time_out"
    side: str


Action = (
    Buy | Deploy | Sell | Move | Ram | Leave | Split | Combine | StandApart | Attack | EndPhase
    | Pass | Overrun | Scrap | GroupSquads | Mount | Dismount | Demolish | Launch | Fly | Intercept
    | RunTrain | SetSpeed | Uncouple | ArmTrain | BlockTrack | Carry | Drop | Alert | OfferEnd | Agree
    | TimeOut | Bid | Take | Lay | Clear | Schedule | Decline
)  # fmt: skip
