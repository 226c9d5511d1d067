"""A scenario's dice tables, compiled."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from ..model.forces import Arrival, Group
from ..model.reinforcements import EntryRow, Table, UnitRow
from ..model.zones import Combined, Hexes
from .questions import Questions
from .roster import Position


def as_group(table: Table) -> Group:
    """The group to which the units that a table brings belong."""
    zones = tuple(row.zone for row in table.entries)
    return Group(
        id=table.id,
        name=table.name,
        side=table.side,
        zone=Combined(by="union", zones=zones) if zones else Hexes(),
        arrival=Arrival(may_wait=table.may_wait, blocked=table.blocked),
        tags=table.tags,
        orders=table.orders,
    )


def row_for(rows: Sequence[UnitRow | EntryRow], total: int) -> int:
    """The number of the row that serves for a roll."""
    return next((number for number, row in enumerate(rows) if total <= row.up_to), len(rows) - 1)


class Draft:
    """A table, and when it is rolled on."""

    def __init__(self, table: Table, ask: Questions) -> None:
        self.table = table
        self._first = ask.number(table.first_turn)
        self._last = None if table.last_turn is None else ask.number(table.last_turn)
        self._brings = bool(table.entries) and any(row.units for row in table.units)

    def rolls(self, position: Position, turn: int) -> int:
        first, cycle = self._first_turn(position), self.table.rolls
        over = self._last is not None and turn > self._last(position, position.turn)
        return 0 if turn < first or over or not self._brings else cycle[(turn - first) % len(cycle)]

    def has_rolls_after(self, position: Position, turn: int) -> bool:
        start = max(turn + 1, self._first_turn(position))
        return any(self.rolls(position, start + later) for later in range(len(self.table.rolls)))

    def _first_turn(self, position: Position) -> int:
        return max(1, ceil(self._first(position, position.turn)))
