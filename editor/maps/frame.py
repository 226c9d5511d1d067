"""Where each board lies on the map, and what each hex is called."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..hexes import Cell, Hex, Hexside
from ..hexes.geometry import Box, bounds
from ..model.board import Board, Ground
from ..model.places import Border, Spot


@dataclass(frozen=True, slots=True)
class PlacedBoard:
    """Converts between one placed board's cells and the map's hexes."""

    id: str
    board: Board

    def hex(self, cell: Cell) -> Hex:
        return cell.to_hex(self.board.low_columns)

    def cell(self, at: Hex) -> Cell:
        return Cell.of(at, self.board.low_columns)

    def hexside(self, border: Border) -> Hexside:
        return Hexside.between(self.hex(border.a), self.hex(border.b))

    def border(self, side: Hexside) -> Border:
        return Border.between(self.cell(side.a), self.cell(side.b))

    def terrain(self) -> Iterator[tuple[Hex, str]]:
        return ((self.hex(cell), terrain) for cell, terrain in self.board.cells())

    def label(self, at: Hex) -> str:
        return self.cell(at).label(3 if max(self.board.columns, self.board.rows) > 99 else 2)


class Frame:
    """The shape of a map. Every map made from the same boards shares one."""

    def __init__(self, boards: Iterable[PlacedBoard]) -> None:
        self.boards = {placed.id: placed for placed in boards}
        self._owners = {at: placed for placed in self.boards.values() for at, _ in placed.terrain()}
        self.box: Box = bounds(self._owners)

    def __contains__(self, at: object) -> bool:
        return at in self._owners

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._owners)

    def __len__(self) -> int:
        return len(self._owners)

    def owner(self, at: Hex) -> PlacedBoard:
        return self._owners[at]

    def ground(self, at: Hex) -> Ground:
        return self._owners[at].board.ground

    def hex(self, spot: Spot) -> Hex | None:
        """None when the spot is not on this map."""
        placed = self.boards.get(spot.placement)
        return placed.hex(spot.cell) if placed and placed.board.has(spot.cell) else None

    def hexes(self, spots: Iterable[Spot]) -> list[Hex]:
        """Those of the spots that are on this map."""
        return [at for at in map(self.hex, spots) if at is not None]

    def spot(self, at: Hex) -> Spot:
        placed = self._owners[at]
        return Spot(placed.id, placed.cell(at))

    def number(self, at: Hex) -> str:
        """What is printed in the hex."""
        return self._owners[at].label(at)

    def label(self, at: Hex) -> str:
        """The hex's name in messages and on the command line."""
        return self.number(at)

    def aliases(self, at: Hex) -> list[str]:
        """Its other labels; only a hex on a seam between boards has any."""
        return []

    def find(self, label: str) -> Hex | None:
        """The hex with this label."""
        try:
            cell = Cell.parse(label)
        except ValueError:
            return None
        return self.hex(Spot(next(iter(self.boards)), cell))

    def is_edge(self, at: Hex) -> bool:
        return any(other not in self._owners for other in at.neighbours())
