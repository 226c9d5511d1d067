"""A scenario's map: placed boards, the scenario's own edits on them, and overlays on top."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ..hexes import Hex
from .base import EMPTY, Frozen, Id, Record, require_unique
from .board import Board
from .designs import TerrainDesign
from .limits import MAX_BOARD_REACH, MAX_OVERLAYS
from .overlay import Damage, LabelText, Overlay
from .places import BorderText, CellText, OffsetText, SpotText
from .zones import Compass, Everywhere, Zone

Slot = Annotated[int, Field(ge=-MAX_BOARD_REACH, le=MAX_BOARD_REACH)]


class Edits(Record):
    """Changes to one board, in that board's own cells. `None`, no links or no text erases what is printed."""

    terrain: Frozen[CellText, Id] = EMPTY
    hexsides: Frozen[BorderText, Id | None] = EMPTY
    links: Frozen[BorderText, tuple[Id, ...]] = EMPTY
    damage: Frozen[CellText, Damage] = EMPTY
    # Stream bridges; a river bridge is out when its hex has the damage `bridge_out`.
    bridges_out: tuple[BorderText, ...] = ()
    labels: Frozen[CellText, LabelText] = EMPTY


class Placement(Record):
    id: Id
    board: Id
    # Its place in the grid of boards, growing east and south.
    column: Slot = 0
    row: Slot = 0
    # By 180 degrees.
    turned: bool = False
    # The half in use, as the board is printed; None for all of it.
    half: Compass | None = None
    edits: Edits = Edits()


class PlacedOverlay(Record):
    """Its pose is relative to its board, so that it turns when the board does."""

    id: Id
    overlay: Id
    at: SpotText
    turns: int = Field(default=0, ge=0, le=5)
    mirrored: bool = False
    # The other face is up.
    flipped: bool = False


class Ruin(Record):
    """Damage to everything of a kind, whatever the boards show: "all towns are rubble"."""

    id: Id
    # A terrain, a kind of link, or `bridge`.
    what: Id
    # It cannot use the scenario's named zones, which are read from the map that it helps to make.
    zone: Zone = Everywhere()
    spared: tuple[SpotText, ...] = ()
    # A bridge is always out.
    damage: Damage = "rubble"


class Layout(Record):
    kind: Literal["hexes"] = "hexes"
    placements: tuple[Placement, ...]
    # Where the first slot's hex 0101 lies. Resizing moves it, so that the hexes that remain do not move.
    origin: OffsetText = Hex(0, 0)
    # The lowest first.
    overlays: tuple[PlacedOverlay, ...] = Field(default=(), max_length=MAX_OVERLAYS)
    # Over the overlays, but never over damage that was drawn.
    ruins: tuple[Ruin, ...] = ()
    terrains: tuple[TerrainDesign, ...] = ()
    # Every board and overlay that is not in the shipped library travels inside the scenario.
    boards: tuple[Board, ...] = ()
    own_overlays: tuple[Overlay, ...] = ()

    @model_validator(mode="after")
    def _is_unambiguous(self) -> Self:
        for name in ("placements", "overlays", "ruins", "terrains", "boards", "own_overlays"):
            require_unique(name, getattr(self, name))
        if len({(each.column, each.row) for each in self.placements}) < len(self.placements):
            raise ValueError("two boards have the same column and row")
        return self


# The map of a scenario that is played on an open table.
NO_BOARDS = Layout(placements=())
