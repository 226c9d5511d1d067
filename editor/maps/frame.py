"""Where each board lies on the map, and what each hex is called."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from ..hexes import Cell, Hex, Hexside
from ..hexes.geometry import Box, bounds, box_around
from ..hexes.pose import HALF_TURN, ORIGIN, Pose
from ..model.board import Board, Ground
from ..model.labels import Label, Labels, board_codes
from ..model.places import Border, Spot
from ..model.zones import Compass


@dataclass(frozen=True, slots=True)
class PlacedBoard:
    """Converts between one placed board's cells and the map's hexes."""

    id: str
    board: Board
    # Where its cell 0101 lies.
    origin: Hex = ORIGIN
    turned: bool = False
    half: Compass | None = None

    @property
    def pose(self) -> Pose:
        return HALF_TURN if self.turned else Pose()

    def hex(self, cell: Cell) -> Hex:
        local = cell.to_hex(self.board.low_columns)
        return self.origin.minus(local) if self.turned else self.origin.plus(local)

    def cell(self, at: Hex) -> Cell:
        return Cell.of(
            self.origin.minus(at) if self.turned else at.minus(self.origin), self.board.low_columns
        )

    def has(self, cell: Cell) -> bool:
        return self.board.has(cell) and _in_half(self.board, cell, self.half)

    def hexside(self, border: Border) -> Hexside:
        return Hexside.between(self.hex(border.a), self.hex(border.b))

    def border(self, side: Hexside) -> Border:
        return Border.between(self.cell(side.a), self.cell(side.b))

    def moved(self, hexes: Iterable[Hex]) -> list[Hex]:
        """Hexes of the board alone, as they lie on the map."""
        # tuple.__new__ is three times as quick as Hex(), which a hundred boards make worth having.
        (q0, r0), sign, new = self.origin, -1 if self.turned else 1, tuple.__new__
        return [new(Hex, (q0 + sign * q, r0 + sign * r)) for q, r in hexes]

    def moved_sides(self, sides: Collection[Hexside]) -> list[Hexside]:
        ends = [self.moved([side[end] for side in sides]) for end in ((1, 0) if self.turned else (0, 1))]
        return [tuple.__new__(Hexside, pair) for pair in zip(*ends, strict=True)]

    def terrain(self) -> Iterator[tuple[Hex, str]]:
        local = _local(self.board, self.half)
        return zip(self.moved(local), local.values(), strict=True)

    def box(self) -> Box:
        return bounds(self.moved(_rim(self.board, self.half)))

    def label(self, at: Hex) -> str:
        return self.cell(at).label(3 if max(self.board.columns, self.board.rows) > 99 else 2)


def _in_half(board: Board, cell: Cell, half: Compass | None) -> bool:
    """The hexes on the cut belong to both halves."""
    if half is None:
        return True
    if half in ("west", "east"):
        past = 2 * cell.column - board.columns - 1
    else:
        is_low = (cell.column % 2 == 0) == (board.low_columns == "even")
        past = 2 * cell.row + is_low - board.rows - 1
    return past <= 0 if half in ("west", "north") else past >= 0


@lru_cache(maxsize=32)
def _local(board: Board, half: Compass | None) -> dict[Hex, str]:
    return {
        cell.to_hex(board.low_columns): kind for cell, kind in board.cells() if _in_half(board, cell, half)
    }


@lru_cache(maxsize=32)
def _rim(board: Board, half: Compass | None) -> list[Hex]:
    """The westmost, eastmost, northmost and southmost hexes."""
    hexes = _local(board, half)
    return [
        end(hexes, key=key) for key in (lambda at: at.q, lambda at: 2 * at.r + at.q) for end in (min, max)
    ]


def far_corner(board: Board) -> Hex:
    """Where a half turn within the board's own outline takes its cell 0101."""
    west, east, north, south = _rim(board, None)
    q = west.q + east.q
    return Hex(q, (2 * north.r + north.q + 2 * south.r + south.q - q) // 2)


class Frame:
    """The shape of a map. Every map made from the same boards shares one."""

    def __init__(self, boards: Iterable[PlacedBoard]) -> None:
        self.boards = {placed.id: placed for placed in boards}
        # Lowest first. Of two boards on one layer, the one placed first lies on top.
        self.stacked = sorted(self.boards.values(), key=lambda placed: -placed.board.layer)[::-1]
        self._owners: dict[Hex, PlacedBoard] = {}
        # The boards that share each seam hex, the top one first.
        self.seams: dict[Hex, list[PlacedBoard]] = {}
        self.printed_terrain: dict[Hex, str] = {}
        for placed in self.stacked:
            terrain = dict(placed.terrain())
            for at in sorted(terrain.keys() & self._owners.keys()):
                self.seams[at] = [placed, *self.holders(at)]
            self._owners.update(dict.fromkeys(terrain, placed))
            self.printed_terrain.update(terrain)
        self.box = box_around([placed.box() for placed in self.stacked] or [Box(0, 0, 0, 0)])
        self._codes = board_codes((placed.id, placed.board.id) for placed in self.boards.values())

    def __contains__(self, at: object) -> bool:
        return at in self._owners

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._owners)

    def __len__(self) -> int:
        return len(self._owners)

    def owner(self, at: Hex) -> PlacedBoard:
        return self._owners[at]

    def holders(self, at: Hex) -> list[PlacedBoard]:
        """Every board that has the hex, the top one first."""
        return self.seams.get(at) or ([self._owners[at]] if at in self._owners else [])

    def ground(self, at: Hex) -> Ground:
        return self._owners[at].board.ground

    def hex(self, spot: Spot) -> Hex | None:
        """None when the spot is not on this map."""
        placed = self.boards.get(spot.placement)
        return placed.hex(spot.cell) if placed and placed.has(spot.cell) else None

    def hexes(self, spots: Iterable[Spot]) -> list[Hex]:
        """Those of the spots that are on this map."""
        return [at for at in map(self.hex, spots) if at is not None]

    def spot(self, at: Hex) -> Spot:
        placed = self._owners[at]
        return Spot(placed.id, placed.cell(at))

    def spots(self, at: Hex) -> list[Spot]:
        """Every way to anchor the hex."""
        return [Spot(placed.id, placed.cell(at)) for placed in self.holders(at)]

    def code(self, placement_id: str) -> str:
        """A placed board's name in labels: G1, or G1.2 for a second copy."""
        return self._codes[placement_id]

    def number(self, at: Hex) -> str:
        """What is printed in the hex."""
        return self._owners[at].label(at)

    def label(self, at: Hex) -> str:
        """The hex's name in messages and on the command line."""
        return self._label(self._owners[at], at)

    def aliases(self, at: Hex) -> list[str]:
        """Its other labels; only a hex on a seam between boards has any."""
        return [self._label(placed, at) for placed in self.holders(at)[1:]]

    def find(self, label: str) -> Hex | None:
        """The hex with this label. On one board, the board's name may be left out."""
        match list(islice(self.labels.read(label), 2)):
            case [Label(placement, cell)]:
                return self.hex(Spot(placement, cell))
        return None

    @cached_property
    def labels(self) -> Labels:
        """Reads typed labels."""
        return Labels(self._codes)

    def is_edge(self, at: Hex) -> bool:
        return any(other not in self._owners for other in at.neighbours())

    def _label(self, placed: PlacedBoard, at: Hex) -> str:
        return f"{self._codes[placed.id]}-{placed.label(at)}" if len(self.boards) > 1 else placed.label(at)
