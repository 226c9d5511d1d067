"""Hexes as a designer types or pastes them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..hexes import Cell
from ..maps.frame import Frame
from ..model.places import Spot

# Words of a sentence that a list was copied from.
_FILLERS = frozenset({"AND", "OR", "HEX", "HEXES"})
_LONGEST_QUOTE = 16


class Reading(NamedTuple):
    spots: tuple[Spot, ...]
    # Why each of the other words is not a hex.
    faults: tuple[str, ...]


def read_hexes(frame: Frame, text: str) -> Reading:
    """Anything but letters and digits separates. A board's name holds for the numbers that follow it."""
    boards = {frame.code(name): name for name in frame.boards}
    codes = "|".join(map(re.escape, sorted(boards, key=len, reverse=True)))
    board = next(iter(frame.boards)) if len(boards) == 1 else None
    spots, faults = [], []
    pattern = rf"({codes})[-‐–:\s]+(\d+)(?![^\W_])|([^\W\d_][^\W_]*[-‐–:]\d+)|([^\W_]+)"
    for found in re.finditer(pattern, text.upper()):
        code, number, foreign, word = found.groups()
        board = boards[code] if code else board
        try:
            if foreign:
                raise ValueError(f"{_quoted(foreign)} names a board that is not in this map.")
            if word not in _FILLERS:
                spots.append(_spot(frame, board, number or word))
        except ValueError as fault:
            faults.append(str(fault))
    return Reading(tuple(spots), tuple(faults))


def _spot(frame: Frame, board: str | None, number: str) -> Spot:
    try:
        cell = Cell.parse(number)
    except ValueError:
        raise ValueError(f"{_quoted(number)} is not a hex number such as 0104: column, then row.") from None
    if board is None:
        raise ValueError(f"Say which board {number} is on: {frame.code(next(iter(frame.boards)))}-{number}.")
    if frame.hex(Spot(board, cell)) is None:
        where = "The map" if len(frame.boards) == 1 else f"Board {frame.code(board)}"
        raise ValueError(f"{where} has no hex {number} (column {cell.column}, row {cell.row}).")
    return Spot(board, cell)


def _quoted(word: str) -> str:
    return f"“{word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + '…'}”"


def write_hexes(frame: Frame, spots: Iterable[Spot]) -> str:
    """Each under the board that it is anchored to, so that reading them back changes nothing."""

    def label(spot: Spot) -> str:
        placed = frame.boards.get(spot.placement)
        if placed is None:
            return f"GONE-{spot.cell.label()}"
        number = placed.label(placed.hex(spot.cell))
        return f"{frame.code(placed.id)}-{number}" if len(frame.boards) > 1 else number

    return ", ".join(map(label, spots))
