"""A scenario's map: placed boards, each with the scenario's own edits."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from .base import EMPTY, Frozen, Id, Record
from .board import Board
from .places import BorderText, CellText

# Each kind cuts the roads and rails in its hex (2.017, 13.01, 13.021).
Damage = Literal["cut", "damaged", "rubble", "crater", "bridge_out"]


class Edits(Record):
    """Changes to one board, in that board's own cells. `None` or no links erases what is printed."""

    terrain: Frozen[CellText, Id] = EMPTY
    hexsides: Frozen[BorderText, Id | None] = EMPTY
    links: Frozen[BorderText, tuple[Id, ...]] = EMPTY
    damage: Frozen[CellText, Damage] = EMPTY
    # Stream bridges; a river bridge is out when its hex has the damage `bridge_out`.
    bridges_out: tuple[BorderText, ...] = ()


class Placement(Record):
    id: Id
    board: Id
    edits: Edits = Edits()


class Layout(Record):
    kind: Literal["hexes"] = "hexes"
    placements: tuple[Placement, ...] = Field(min_length=1, max_length=1)
    # Every board that is not in the shipped library travels inside the scenario.
    boards: tuple[Board, ...] = ()
