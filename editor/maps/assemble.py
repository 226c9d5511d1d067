"""From a document's layout to a playable map."""

from __future__ import annotations

from functools import lru_cache

from ..model import library
from ..model.base import find
from ..model.board import Board
from ..model.errors import InputError
from ..model.layout import Edits, Layout, Placement
from .frame import Frame, PlacedBoard
from .hexmap import HexMap, Marks


def layout_of(board: Board) -> Layout:
    """A layout of this board alone, embedded unless it is the library's."""
    shipped = board.id in library.ids("boards") and library.board(board.id) == board
    return Layout(placements=(Placement(id="main", board=board.id),), boards=() if shipped else (board,))


@lru_cache(maxsize=8)
def assemble(layout: Layout) -> HexMap:
    """Raises InputError when a board is missing or an edit lies off its board."""
    frame, printed = _printed(
        tuple(
            PlacedBoard(placement.id, find(layout.boards, placement.board) or library.board(placement.board))
            for placement in layout.placements
        )
    )
    changes = Marks()
    for placement in layout.placements:
        changes.cover_with(_marks(frame.boards[placement.id], placement.edits))
    return HexMap(frame, printed, changes)


@lru_cache(maxsize=8)
def _printed(boards: tuple[PlacedBoard, ...]) -> tuple[Frame, Marks]:
    marks = Marks()
    for placed in boards:
        marks.terrain.update(placed.terrain())
        marks.hexsides.update((placed.hexside(at), feature) for at, feature in placed.board.hexsides.items())
        marks.links.update((placed.hexside(at), kinds) for at, kinds in placed.board.links.items())
    return Frame(boards), marks


@lru_cache(maxsize=256)
def _marks(placed: PlacedBoard, edits: Edits) -> Marks:
    try:
        placed.board.require_cells([*edits.terrain, *edits.damage])
        placed.board.require_borders([*edits.hexsides, *edits.links, *edits.bridges_out])
    except ValueError as error:
        raise InputError(f"In the edits of {placed.id!r}, {error}.") from error
    return Marks(
        {placed.hex(cell): terrain for cell, terrain in edits.terrain.items()},
        {placed.hexside(border): feature for border, feature in edits.hexsides.items()},
        {placed.hexside(border): kinds for border, kinds in edits.links.items()},
        {placed.hex(cell): damage for cell, damage in edits.damage.items()},
        {placed.hexside(border) for border in edits.bridges_out},
    )
