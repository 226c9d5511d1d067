"""The standard edge, which lets any geomorphic board join any side of any other (rule 2.001)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..hexes import Cell, Hex, Hexside, Stagger
from ..model.board import CLEAR, Board
from ..model.errors import InputError
from ..model.places import Border
from .frame import PlacedBoard
from .hexmap import WATER, HexMap

SIDE = 23
LOW_COLUMNS: Stagger = "even"
ROAD, RAIL, SWAMP = "road", "rail", "swamp"


class Gate(NamedTuple):
    """A road or rail leaves the board from `cell` to `beyond`. On a new board it runs in to `inward`."""

    kind: str
    cell: Cell
    beyond: Cell
    inward: Cell


# Rule 2.002: odd columns are cut through a hex at both ends, so they have a row more than even ones.
CELLS = tuple(
    Cell(column, row)
    for row in range(1, SIDE + 1)
    for column in range(1, SIDE + 1)
    if row < SIDE or column % 2
)
GATES = (
    *(Gate(ROAD, Cell(column, 1), Cell(column, 0), Cell(column, 2)) for column in (4, 18)),
    *(Gate(ROAD, Cell(column, 22), Cell(column, 23), Cell(column, 21)) for column in (4, 18)),
    *(
        Gate(kind, Cell(column, row), Cell(beyond, row), Cell(inward, row - 1))
        for column, beyond, inward in ((1, 0, 2), (SIDE, SIDE + 1, SIDE - 1))
        for kind, row in ((ROAD, 4), (RAIL, 8), (ROAD, 15))
    ),
)
WATER_GATES = (Cell(13, 1), Cell(SIDE, 12), Cell(13, SIDE), Cell(1, 12))
SWAMP_GATES = (Cell(1, 5), Cell(SIDE, 5))


def is_shared(cell: Cell) -> bool:
    """Whether the board's edge cuts through this hex, so that a neighbour has the rest of it."""
    return cell.column in (1, SIDE) or (cell.column % 2 == 1 and cell.row in (1, SIDE))


# The terrain of every hex on the edge.
EDGE = {
    cell: WATER if cell in WATER_GATES else SWAMP if cell in SWAMP_GATES else CLEAR
    for cell in CELLS
    if is_shared(cell) or (cell.column % 2 == 0 and cell.row in (1, SIDE - 1))
}
_ON_BOARD = frozenset(CELLS)


def standard_board(board_id: str, name: str) -> Board:
    """Blank but for the standard edge. Each gate runs one hex inward, so the board starts without a fault."""
    return Board.from_cells(
        dict.fromkeys(CELLS, CLEAR) | EDGE,
        id=board_id,
        name=name,
        low_columns=LOW_COLUMNS,
        geomorphic=True,
        links={
            Border.between(gate.cell, end): (gate.kind,)
            for gate in GATES
            for end in (gate.beyond, gate.inward)
        },
    )


def has_standard_shape(board: Board) -> bool:
    return board.low_columns == LOW_COLUMNS and board.size == len(CELLS) and all(map(board.has, CELLS))


def edge_faults(hexmap: HexMap) -> list[tuple[Hex, str]]:
    """Where a map of one board of the standard shape would not meet its neighbours, and what to do."""
    placed, *others = hexmap.frame.boards.values()
    if others or not has_standard_shape(placed.board):
        raise InputError(f"Only a single board of {SIDE} by {SIDE} hexes can have the standard edge.")
    faults = {
        (cell, f"Hex {cell.label()} {fault}.")
        for find in (_terrain_faults, _hexside_faults, _gate_faults, _link_faults)
        for cell, fault in find(hexmap, placed)
    }
    return [(placed.hex(cell), sentence) for cell, sentence in sorted(faults)]


def _terrain_faults(hexmap: HexMap, placed: PlacedBoard) -> Iterator[tuple[Cell, str]]:
    for cell, wanted in EDGE.items():
        found = hexmap.terrain[placed.hex(cell)]
        if found != wanted:
            yield cell, f"should be {wanted}, not {found}, to match the next board"


def _hexside_faults(hexmap: HexMap, placed: PlacedBoard) -> Iterator[tuple[Cell, str]]:
    for side, feature in hexmap.all_features():
        cells = [cell for cell in placed.border(side) if cell in _ON_BOARD]
        if len(cells) == 1 or all(map(is_shared, cells)):
            yield cells[0], f"should have no {feature} on a hexside that it shares with the next board"


def _gate_faults(hexmap: HexMap, placed: PlacedBoard) -> Iterator[tuple[Cell, str]]:
    for kind, cell, beyond, _ in GATES:
        at = placed.hex(cell)
        if kind not in hexmap.links(Hexside.between(at, placed.hex(beyond))):
            yield cell, f"should have a {kind} that leaves the board to the {_heading(cell, beyond)}"
        if not any(kind in hexmap.links(side) for side in at.sides() if side.across(at) in hexmap):
            yield cell, f"should have a {kind} leading inward, to carry on the next board's"


def _link_faults(hexmap: HexMap, placed: PlacedBoard) -> Iterator[tuple[Cell, str]]:
    exits = {(gate.kind, gate.cell): gate.beyond for gate in GATES}
    for side, kind in hexmap.all_links():
        a, b = placed.border(side)
        for cell, other in ((a, b), (b, a)):
            if cell not in EDGE:
                continue
            beyond = exits.get((kind, cell))
            if beyond is None and (is_shared(cell) or other not in _ON_BOARD):
                yield cell, f"should have no {kind} at the edge: the next board has none to meet it"
            elif beyond is not None and other != beyond and other not in _ON_BOARD:
                yield cell, f"should have its {kind} leave only to the {_heading(cell, beyond)}"


def _heading(cell: Cell, beyond: Cell) -> str:
    way = cell.to_hex(LOW_COLUMNS).direction_to(beyond.to_hex(LOW_COLUMNS))
    return ("north", "north-east", "south-east", "south", "south-west", "north-west")[way]
