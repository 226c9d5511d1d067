"""A printed board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from ..hexes import Cell, Stagger
from .base import EMPTY, Frozen, Id, Record
from .limits import MAX_BOARD_SIDE, MAX_HEXES
from .overlay import LabelText
from .places import Border, BorderText, CellText

NO_HEX = "-"
CLEAR = "clear"
Ground = Literal["green", "wasteland"]
Symbol = Annotated[str, StringConstraints(min_length=1, max_length=1)]

_SYMBOLS = {
    CLEAR: ".",
    "crater": "O",
    "town": "#",
    "forest": "T",
    "swamp": "%",
    "water": "~",
    "rubble": "x",
    "beach": ":",
}


def _size(rows: Sequence[str]) -> int:
    return sum(len(row) - row.count(NO_HEX) for row in rows)


_BLANK = "blank"


class Board(Record):
    format: Literal["hexwright-board"] = "hexwright-board"
    version: Literal[1] = 1
    id: Id
    name: str
    description: str = ""
    ground: Ground = "green"
    low_columns: Stagger
    # Rule 2.002: a geomorphic board is cut through its outer hexes, which it shares with its neighbours.
    geomorphic: bool = False
    # Of two boards that share a hex, the one on the higher layer shows.
    layer: int = 0
    legend: Frozen[Symbol, Id]
    terrain: tuple[Annotated[str, StringConstraints(min_length=1, max_length=MAX_BOARD_SIDE)], ...] = Field(
        min_length=1, max_length=MAX_BOARD_SIDE
    )
    hexsides: Frozen[BorderText, Id] = EMPTY
    links: Frozen[BorderText, tuple[Id, ...]] = EMPTY
    landmarks: Frozen[Id, tuple[CellText, ...]] = EMPTY
    labels: Frozen[CellText, LabelText] = EMPTY

    @property
    def columns(self) -> int:
        return len(self.terrain[0])

    @property
    def rows(self) -> int:
        return len(self.terrain)

    @property
    def size(self) -> int:
        return _size(self.terrain)

    @property
    def is_blank(self) -> bool:
        """It is only paper: whatever the map shows was drawn in the scenario."""
        return self.id == _BLANK and not (self.hexsides or self.links or set(self.legend.values()) - {CLEAR})

    @staticmethod
    def excess(rows: Sequence[str]) -> str | None:
        """Why a board cannot have so many hexes, or so few."""
        size = _size(rows)
        return (
            None
            if 1 <= size <= MAX_HEXES
            else f"a board has 1 to {MAX_HEXES:,} hexes, and this one has {size:,}"
        )

    def has(self, cell: Cell) -> bool:
        inside = 1 <= cell.column <= self.columns and 1 <= cell.row <= self.rows
        return inside and self.terrain[cell.row - 1][cell.column - 1] != NO_HEX

    def terrain_at(self, cell: Cell) -> str:
        return self.legend[self.terrain[cell.row - 1][cell.column - 1]]

    def cells(self) -> Iterator[tuple[Cell, str]]:
        """Each hex and its terrain, row by row."""
        for row, symbols in enumerate(self.terrain, 1):
            for column, symbol in enumerate(symbols, 1):
                if symbol != NO_HEX:
                    yield Cell(column, row), self.legend[symbol]

    def require_borders(self, borders: Iterable[Border]) -> None:
        for border in borders:
            if border.a.to_hex(self.low_columns).distance(border.b.to_hex(self.low_columns)) != 1:
                raise ValueError(f"the hexes of {border} are not adjacent")
            if not (self.has(border.a) or self.has(border.b)):
                raise ValueError(f"hexside {border} is not on the board {self.id!r}")

    def require_cells(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if not self.has(cell):
                raise ValueError(f"hex {cell.label()} is not on the board {self.id!r}")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for number, row in enumerate(self.terrain, 1):
            if len(row) != self.columns:
                raise ValueError(f"terrain row {number} has {len(row)} hexes, but row 1 has {self.columns}")
            for symbol in sorted(set(row) - set(self.legend) - {NO_HEX}):
                raise ValueError(
                    f"terrain row {number}, column {row.index(symbol) + 1}: {symbol!r} is not in the legend"
                )
        if excess := self.excess(self.terrain):
            raise ValueError(excess)
        self.require_borders([*self.hexsides, *self.links])
        self.require_cells(cell for cells in self.landmarks.values() for cell in cells)
        self.require_cells(self.labels)
        return self

    @classmethod
    def from_cells(cls, terrain: Mapping[Cell, str], **fields: Any) -> Board:
        """A board with this terrain, its legend and rows worked out."""
        used = sorted(set(terrain.values()))
        spare = (
            chr(code) for code in range(ord("A"), 0x250) if chr(code).isalpha() and chr(code) not in "OTx"
        )
        symbols: dict[str | None, str] = {name: _SYMBOLS.get(name) or next(spare) for name in used}
        legend = {symbol: name for name, symbol in symbols.items()}
        symbols[None] = NO_HEX
        columns = range(1, max(cell.column for cell in terrain) + 1)
        rows = tuple(
            "".join(symbols[terrain.get(Cell(column, row))] for column in columns)
            for row in range(1, max(cell.row for cell in terrain) + 1)
        )
        return cls.model_validate({"legend": legend, "terrain": rows, **fields})


def blank_board(columns: int, rows: int, ground: Ground = "green", low_columns: Stagger = "even") -> Board:
    return Board(
        id=_BLANK,
        name="Blank map",
        ground=ground,
        low_columns=low_columns,
        legend={_SYMBOLS[CLEAR]: CLEAR},
        terrain=(_SYMBOLS[CLEAR] * columns,) * rows,
    )
