"""Reinforcements that are rolled for."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from .base import Id, Record
from .expressions import Number
from .forces import Blocked, Lot
from .orders import Orders
from .zones import Zone


class UnitRow(Record):
    """It serves for each roll above the last row's, up to its own; the last row for any higher roll too."""

    up_to: int
    # They enter at the same place. With none, nothing comes.
    units: tuple[Lot, ...] = ()


class EntryRow(Record):
    up_to: int
    # The owner picks among its edge hexes.
    zone: Zone


class Table(Record):
    """As each of its movement phases begins, the side rolls for what comes, and again for where it enters.

    Selectors take the table's id as the group of the units that it brings. The side stays in the game while
    it has rolls to come.
    """

    id: Id
    name: str
    side: Id
    first_turn: Number = 1
    last_turn: Number | None = None
    # The rolls on its first turn, its second, and so on, round and round.
    rolls: tuple[Annotated[int, Field(ge=0, le=20)], ...] = Field(default=(1,), min_length=1)
    # Six-sided, and added up.
    dice: int = Field(default=1, ge=1, le=4)
    units: tuple[UnitRow, ...] = ()
    # With one entry row there is no roll.
    entry_dice: int = Field(default=1, ge=1, le=4)
    entries: tuple[EntryRow, ...] = ()
    # The owner may hold a unit back, or decline it. Otherwise it must enter on the first turn that it can.
    may_wait: bool = True
    blocked: Blocked = "nearest"
    tags: tuple[Id, ...] = ()
    orders: Orders | None = None
