"""Sides, and the groups of units that they are given or may buy."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from .base import EMPTY, Frozen, Id, Record
from .expressions import Number, Selector
from .orders import Orders
from .places import SpotText
from .tabletop import Lie
from .zones import Colour, Everywhere, Zone

# A whole number or a fraction, such as `1/2`.
Price = Annotated[str, StringConstraints(pattern=r"^[1-9]\d*(/[1-9]\d*)?$", max_length=12)]
Facing = Annotated[int, Field(ge=0, le=5)]
# When enemies hold every hex by which a unit could enter, it waits or overruns them; or it may also enter
# at the `nearest` free edge hex to either side.
Blocked = Literal["wait", "nearest"]


class Side(Record):
    id: Id
    name: str
    colour: Colour
    # Rule 4.03: the names of its players in the order of play, if it has several.
    players: tuple[str, ...] = ()
    # It has no player and no turn. Its units never move or fire, and anyone may attack them. They earn no
    # standard points, and do not keep a game going.
    neutral: bool = False
    # The seconds on its chess clock.
    clock: int | None = Field(default=None, ge=1, le=86_400)


class Unit(Record):
    """One counter. Without `at`, its owner places it in the group's zone or brings it on with the group."""

    id: Id
    type: Id
    name: str = ""
    at: SpotText | None = None
    # Where it starts on an open table.
    lie: Lie | None = None
    # In games that have it: the hexside that it faces, clockwise from its board's north.
    facing: Facing | None = None
    # By section, clockwise from its front.
    turrets: Frozen[Id, Facing] = EMPTY
    # Squads of infantry; for any other type, that many counters.
    count: int = Field(default=1, ge=1, le=99)
    # The budget of its group that pays for it; without one it is free.
    budget: Id | None = None
    # It is in the game only if its owner takes this package.
    package: Id | None = None
    tags: tuple[Id, ...] = ()
    # Figures that differ from the catalogue's, such as a building's structure points.
    stats: Frozen[Id, int] = EMPTY
    # How much of each part, such as `treads`, it has already lost. The enemy scores nothing for that.
    damage: Frozen[Id, int] = EMPTY


class Lot(Record):
    """So many squads, or counters, of a type."""

    type: Id
    count: int = Field(default=1, ge=1, le=99)


class Budget(Record):
    """What a player may spend at set-up. With no `allow` list, it buys any type priced in its currency."""

    id: Id
    currency: Id
    amount: Number
    allow: tuple[Id, ...] = ()
    deny: tuple[Id, ...] = ()
    # By type: the most that it may buy; a price other than the catalogue's; what comes free aboard each.
    caps: Frozen[Id, Annotated[int, Field(ge=0)]] = EMPTY
    prices: Frozen[Id, Price] = EMPTY
    cargo: Frozen[Id, Lot] = EMPTY
    # It may be spent only if its owner takes this package.
    package: Id | None = None


class Package(Record):
    """Its id is unique in its group, whose units and budgets name it."""

    id: Id
    name: str


class Choice(Record):
    """At set-up, the owner takes exactly one of the packages."""

    id: Id
    name: str
    packages: tuple[Package, ...] = ()


class TerrainCounters(Record):
    """Hexes of damage that the owner may lay at set-up, on empty land in the group's zone."""

    id: Id
    damage: Literal["crater", "rubble", "cut"] = "crater"
    count: Number = 1


class Limit(Record):
    """A cap on how much of a group sets up in a zone."""

    zone: Zone
    measure: Id
    most: Number
    units: Selector = Selector()


class OwnZone(Record):
    """These units set up in this zone instead of the group's, or `also` in it."""

    kind: Literal["zone"] = "zone"
    units: Selector = Selector()
    zone: Zone
    also: bool = False


class Spacing(Record):
    """No two of these units set up nearer to each other than this."""

    kind: Literal["spacing"] = "spacing"
    units: Selector = Selector()
    distance: Number


class PerHex(Record):
    """No hex starts with more than so many of these counters."""

    kind: Literal["per_hex"] = "per_hex"
    units: Selector = Selector()
    most: Number = 1


class CoverEvery(Record):
    """Each hex of the zone starts with one of these units."""

    kind: Literal["cover"] = "cover"
    units: Selector = Selector()
    zone: Zone


# Each is about the units of its own group.
Constraint = Annotated[OwnZone | Spacing | PerHex | CoverEvery, Field(discriminator="kind")]


class Arrival(Record):
    """The group waits off the map, and may enter at its zone from this turn."""

    turn: Number = 1
    # Its owner chooses in secret, at set-up, a turn from `turn` to this one.
    latest: Number | None = None
    # Otherwise each unit must enter on the first turn that it can.
    may_wait: bool = True
    blocked: Blocked = "wait"


class Group(Record):
    id: Id
    name: str
    side: Id
    # Where it sets up or, with an arrival, where it enters.
    zone: Zone = Everywhere()
    arrival: Arrival | None = None
    units: tuple[Unit, ...] = ()
    budgets: tuple[Budget, ...] = ()
    choices: tuple[Choice, ...] = ()
    terrain: tuple[TerrainCounters, ...] = ()
    limits: tuple[Limit, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    tags: tuple[Id, ...] = ()
    # Which of its side's players commands it; otherwise the first does.
    player: str = ""
    # Rule 13.05: the enemy sees where its units are, but not what they are.
    camouflaged: bool = False
    # Its camouflage comes off when an enemy's movement phase of this turn ends.
    uncovered: Number | None = None
    # Its units may fire, but not move, before this turn.
    moves_from: Number | None = None
    # Its units do not enter, move or fire until a trigger releases them.
    dormant: bool = False
    orders: Orders | None = None


class SetupStep(Record):
    side: Id
    # With none, all the side's groups that no other step names.
    groups: tuple[Id, ...] = ()
    # Other sides see nothing of it until set-up is over.
    blind: bool = False


class Bid(Record):
    """Before set-up each player names a value for the parameter in secret. The best bid sets it, and that
    player takes the side. A die settles a tie."""

    parameter: Id
    side: Id
    wins: Literal["lowest", "highest"] = "lowest"


class Deployed(Record):
    """A counter that is bought from `budget`, or else is one of the scenario's `unit`."""

    group: Id
    type: Id
    count: int = Field(default=1, ge=1, le=99)
    budget: Id | None = None
    unit: Id | None = None
    # None for one that enters during play.
    at: SpotText | None = None


class Laid(Record):
    """One of a group's terrain counters."""

    group: Id
    counters: Id
    at: SpotText


class Deployment(Record):
    """A set-up that the designer suggests for one side."""

    id: Id
    name: str
    side: Id
    # By group, the packages taken.
    packages: Frozen[Id, tuple[Id, ...]] = EMPTY
    pieces: tuple[Deployed, ...] = ()
    terrain: tuple[Laid, ...] = ()
