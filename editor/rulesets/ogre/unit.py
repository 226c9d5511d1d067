"""One counter, which is also its own record sheet."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from ...engine.places import Place
from ...engine.roster import Fate
from ...model.base import EMPTY
from .kinds import CONSTANTS, UNKNOWN, Kind, Weapon

# What disabled a unit. One `worn` out by ramming buildings never recovers (11.043).
Cause = Literal["fire", "terrain", "worn"]
# Where a unit rides: on a vehicle, in one (5.111), or as a train's cargo (9.07).
Berth = Literal["on", "in", "cargo"]
# Rules 13.04 and 13.06: these are no part of a side's force.
DECOYS = ("mine", "dummy")


@dataclass(frozen=True, slots=True)
class Car:
    """What only a train counter has."""

    # The other half, while they are coupled.
    mate: int | None = None
    leads: bool = True
    # It began the game as the half behind.
    rear: bool = False
    # The hex that it last left, which may be off the map.
    behind: Place | None = None
    # Rule 9.02: the lesser distance of its speed in this turn, and in the next.
    pace: int = 0
    next_pace: int = 0
    # It moved in its latest turn.
    rolled: bool = False
    track: int = 1
    # In squads.
    capacity: int = 0
    departs: int = 1
    # Rule 9.031: the guns that were bought, and the group and budget that paid.
    bought: int = 0
    payer: tuple[str, str] | None = None
    # Rule 9.07: the last turn in which a vehicle left it.
    unloaded: int = 0

    @property
    def moving(self) -> bool:
        return self.rolled or self.pace > 0


_NO_CAR = Car()


class Ticket(NamedTuple):
    """What a table's dice have said of a unit."""

    # It is the same for all the units of one roll.
    roll: int
    # The table's entry row.
    row: int
    # Where and when one of them last entered.
    at: Place | None = None
    turn: int = 0


@dataclass(slots=True)
class Unit:
    """One counter. Its mappings are replaced, never changed, so that copies can share them."""

    id: int
    kind: Kind
    side: str
    group: str
    name: str
    # Printed; for infantry, that of one squad.
    defense: int
    points: int
    structure: int
    treads: int
    internal_missiles: int
    # Intact weapons by id; for infantry, those of one squad.
    weapons: Mapping[str, int]
    count: int = 1
    origin: str | None = None
    tags: tuple[str, ...] = ()
    # The budget that paid for it, if its player chose it.
    budget: str | None = None
    # The package that brought it, and the unit with which it came as free cargo.
    package: str | None = None
    came_with: int | None = None
    ticket: Ticket | None = None
    # The scenario put it on the map, so its player cannot move it during set-up.
    fixed: bool = False
    # Rule 4.03: None if its side has one player.
    player: str | None = None
    # Rule 13.07: it loses guns and treads rather than dying at once.
    partial: bool = False
    car: Car = _NO_CAR
    # What it counts as when attack strength is totalled, if the scenario says.
    strength: int | None = None
    # It does not enter, move or fire until a trigger releases it.
    dormant: bool = False

    fate: Fate = "waiting"
    fate_turn: int | None = None
    at: Place | None = None
    # In the water of its hex, rather than on land or a bridge.
    wet: bool = False
    exit: str | None = None
    lost_to: str | None = None
    # Where it has been, of the places that the scenario asks about.
    visited: frozenset[Place] = frozenset()
    # It is a train with no unbroken track off the map.
    stranded: bool = False
    # The victory points that each enemy side has earned from it.
    tolls: Mapping[str, int] = EMPTY

    disabled: Cause | None = None
    # Own turns that it has still to miss, when disabled by fire.
    turns_down: int = 0
    stuck: bool = False
    # Rule 7.121: infantry counters with the same team defend as one, unless told to stand apart.
    team: int = -1
    apart: bool = False
    # Its enemies do not know what it is or, for a mine, where.
    hidden: bool = False
    carrier: int | None = None
    berth: Berth | None = None
    riders: tuple[int, ...] = ()
    # Rules 9.06 and 13.04: it stands on the track or, for a mine, lies on the road.
    on_track: bool = False
    # Rule 12.06: a laser that has fired since its own last turn.
    distracted: bool = False
    # Rule 13.011: the hex and turn of a first weak attack.
    pecked: tuple[Place, int] | None = None
    # It has fought an overrun in the hex where it stands.
    engaged: bool = False

    # Movement points used in this phase.
    spent: int = 0
    # It has left the road in this phase.
    strayed: bool = False
    # It may move no more this turn.
    stopped: bool = False
    # It rolls for being disabled when this movement phase ends.
    at_risk: bool = False
    rams: int = 0
    fired: Mapping[str, int] = EMPTY
    # Rule 7.051: the teams that its antipersonnel weapons have attacked this turn.
    swept: tuple[int, ...] = ()

    @staticmethod
    def fresh(unit_id: int, kind: Kind, side: str, group: str) -> Unit:
        figures = kind.figures
        return Unit(
            unit_id,
            kind,
            side,
            group,
            figures.name,
            figures.defense,
            figures.points,
            figures.structure,
            figures.treads,
            figures.internal_missiles,
            {weapon.id: weapon.count for weapon in kind.weapons.values()},
            team=unit_id,
        )

    def copy(self) -> Unit:
        return Unit(*UNIT_FIELDS(self))

    @property
    def type(self) -> str:
        return self.kind.id

    @property
    def classes(self) -> tuple[str, ...]:
        if self.kind.role == "train":
            return (*self.kind.classes, "train_rear" if self.car.rear else "train_front")
        return self.kind.classes

    @property
    def size(self) -> int:
        return self.kind.figures.size

    @property
    def speed(self) -> int:
        """Its movement allowance. Rule 3.042: an Ogre's falls with its treads."""
        kind = self.kind
        if kind.role == "ogre" or self.partial:
            return -(-kind.move * self.treads // kind.figures.treads)
        return kind.move

    @property
    def alias(self) -> str:
        """Its name as an enemy may be told it."""
        return UNKNOWN.figures.name if self.hidden else self.name

    @property
    def armed(self) -> bool:
        """Rule 5.03: it has an attack strength. An Ogre is never taken for unarmed."""
        kind = self.kind
        if kind.role == "building":
            return bool(kind.weapons) and self.structure > CONSTANTS.laser_damaged
        return any(self.weapons.values()) if kind.role == "train" else bool(kind.weapons)

    @property
    def mate(self) -> int | None:
        return self.car.mate

    @property
    def leads(self) -> bool:
        return self.car.leads

    @property
    def pace(self) -> int:
        return self.car.pace

    @property
    def next_pace(self) -> int:
        return self.car.next_pace

    @property
    def immobile(self) -> bool:
        return self.stuck or self.disabled == "worn" or not (self.kind.move and (self.treads or self.speed))

    @property
    def submerged(self) -> bool:
        return self.wet and self.kind.water == "submerges"

    @property
    def bulk(self) -> int:
        return 0 if self.berth == "cargo" else self.kind.bulk * self.count

    def usable(self, weapon: Weapon) -> int:
        """How many of a weapon it could fire in one turn."""
        intact = self.weapons.get(weapon.id, weapon.count) * self.count
        return min(intact, self.internal_missiles) if weapon.missile == "rack" else intact

    def unfired(self, weapon: Weapon) -> int:
        """How many of a weapon it can still fire this turn."""
        idle = self.weapons.get(weapon.id, weapon.count) * self.count - self.fired.get(weapon.id, 0)
        if idle <= 0:
            return 0
        return min(idle, self.internal_missiles) if weapon.missile == "rack" else idle

    def measure(self, name: str) -> int:
        if name == "attack" and self.strength is not None:
            return self.strength * self.count
        if name == "attack":
            return sum(map(self._strength, self.kind.weapons.values()))
        return self.count * (self.points if name == "points" else 1)

    def _strength(self, weapon: Weapon) -> int:
        intact = self.weapons[weapon.id]
        if weapon.missile == "rack":
            return weapon.attack * self.internal_missiles if intact else 0
        # A Superheavy's printed strength leaves out its antipersonnel weapons.
        return 0 if weapon.antipersonnel and self.kind.role != "ogre" else weapon.attack * intact * self.count


UNIT_FIELDS = attrgetter(*(each.name for each in fields(Unit)))
