"""Sides, and the groups of units that they are given or may buy."""

from __future__ import annotations

from pydantic import Field

from .base import EMPTY, Frozen, Id, Record
from .expressions import Number, Selector
from .places import SpotText
from .zones import Colour, Everywhere, Zone


class Side(Record):
    id: Id
    name: str
    colour: Colour
    # Rule 4.03: the names of its players in the order of play, if it has several.
    players: tuple[str, ...] = ()


class Unit(Record):
    """One counter. Without `at`, its owner places it in the group's zone or brings it on with the group."""

    id: Id
    type: Id
    name: str = ""
    at: SpotText | None = None
    # Squads in an infantry counter.
    count: int = Field(default=1, ge=1, le=99)
    # The budget of its group that pays for it; without one it is free.
    budget: Id | None = None
    tags: tuple[Id, ...] = ()
    # Figures that differ from the catalogue's, such as a building's structure points.
    stats: Frozen[Id, int] = EMPTY


class Budget(Record):
    """What a player may spend at set-up. With no `allow` list, it buys any type priced in its currency."""

    id: Id
    currency: Id
    amount: Number
    allow: tuple[Id, ...] = ()
    deny: tuple[Id, ...] = ()


class Limit(Record):
    """A cap on how much of a group sets up in a zone."""

    zone: Zone
    measure: Id
    most: Number
    units: Selector = Selector()


class Arrival(Record):
    """The group waits off the map, and may enter at its zone on this turn or any later one."""

    turn: Number = 1


class Group(Record):
    id: Id
    name: str
    side: Id
    # Where it sets up or, with an arrival, where it enters.
    zone: Zone = Everywhere()
    arrival: Arrival | None = None
    units: tuple[Unit, ...] = ()
    budgets: tuple[Budget, ...] = ()
    limits: tuple[Limit, ...] = ()
    tags: tuple[Id, ...] = ()
    # Which of its side's players commands it; otherwise the first does.
    player: str = ""
    # Rule 13.05: the enemy sees where its units are, but not what they are.
    camouflaged: bool = False
    # Its camouflage comes off when an enemy's movement phase of this turn ends.
    uncovered: Number | None = None


class SetupStep(Record):
    side: Id
