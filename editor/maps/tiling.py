"""Which boards fit together, and where a slot of the grid puts one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ..hexes import Hex
from ..model.board import NO_HEX, Board
from ..model.errors import InputError
from ..model.layout import Placement
from ..model.limits import MAX_HEXES
from .frame import PlacedBoard, far_corner


@lru_cache(maxsize=64)
def _outline(board: Board) -> tuple[tuple[bool, ...], ...]:
    return tuple(tuple(symbol == NO_HEX for symbol in row) for row in board.terrain)


def misfit(board: Board, other: Board) -> str | None:
    """Why two boards cannot be on one map; None if they can."""
    for each in (board, other):
        if not each.geomorphic:
            return f"“{each.name}” is not geomorphic: its edges are not made to join another board's."
        if each.columns % 2 == 0:
            return f"“{each.name}” has an even number of columns, so its east and west edges cannot overlap."
    if (board.columns, board.rows) != (other.columns, other.rows):
        return (
            f"“{board.name}” is {board.columns} by {board.rows} hexes, and “{other.name}” is "
            f"{other.columns} by {other.rows}. Only boards of one size tile."
        )
    if board.low_columns != other.low_columns:
        return (
            f"The {board.low_columns} columns of “{board.name}” sit low, but on “{other.name}” it is the "
            f"{other.low_columns} ones, so their hexes would not line up."
        )
    if _outline(board) != _outline(other):
        return f"“{board.name}” and “{other.name}” have different outlines."
    return None


def require_tiling(boards: Sequence[Board]) -> None:
    """Raises InputError with the reason."""
    first, *others = boards
    for board in {board.id: board for board in others}.values():
        if reason := misfit(board, first):
            raise InputError(reason)
    # Each board has at least this many hexes that no other shares.
    if len(boards) * (first.columns - 1) * (first.rows - 1) > MAX_HEXES:
        raise InputError(f"{len(boards):,} boards would make more than the limit of {MAX_HEXES:,} hexes.")


def place(placement: Placement, board: Board, origin: Hex) -> PlacedBoard:
    """Rule 2.002: neighbours overlap by one column or one row."""
    across = placement.column * (board.columns - 1)
    corner = origin.plus(Hex(across, placement.row * (board.rows - 1) - across // 2))
    if placement.turned:
        corner = corner.plus(far_corner(board))
    return PlacedBoard(placement.id, board, corner, placement.turned, placement.half)
