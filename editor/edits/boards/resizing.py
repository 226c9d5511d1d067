"""Growing and shrinking a map of one board. The hexes that remain keep their axial coordinates."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from ...hexes import Cell
from ...hexes.pose import ORIGIN
from ...maps.assemble import assemble, bare
from ...maps.frame import PlacedBoard
from ...maps.tiling import place
from ...model import library
from ...model import zones as z
from ...model.base import EMPTY
from ...model.board import CLEAR, Board
from ...model.errors import InputError
from ...model.layout import Layout
from ...model.limits import MAX_BOARD_SIDE, MAX_HEXES
from ...model.personal import id_like
from ...model.places import Border, Spot
from ...model.problems import counted
from ...model.scenario import Scenario
from .carrying import NOWHERE, Carrier, Outcome, Printed
from .drawing import edits_of, entries
from .varying import with_variants

Key = TypeVar("Key", Cell, Border)


class Margins(NamedTuple):
    """Rows or columns to add at each edge of the map as it lies; below zero, to cut."""

    north: int = 0
    east: int = 0
    south: int = 0
    west: int = 0


def resize(scenario: Scenario, margins: Margins, type_names: Mapping[str, str] = EMPTY) -> Outcome:
    """Raises InputError for several boards, or a size that no board can have."""
    return with_variants(scenario, lambda each: _resized(each, margins, type_names))


def _resized(scenario: Scenario, margins: Margins, type_names: Mapping[str, str]) -> Outcome:
    placed, *others = assemble(scenario.map).frame.boards.values()
    if others:
        raise InputError("Only a map of one board can be resized. Arrange the boards instead.")
    if not any(margins):
        return Outcome(scenario, [])
    north, east, south, west = margins
    crop = _Crop(placed, Margins(south, west, north, east) if placed.turned else margins)
    board, (before,) = crop.board(), scenario.map.placements
    edits = {
        (layer, key): value
        for (layer, old), value in entries(before.edits).items()
        if (key := crop.place(old))
    }
    placement = before.changed(board=board.id, column=0, row=0, half=None, edits=edits_of(edits))
    old, new = next(iter(crop.kept.items()))
    origin = placed.hex(old).minus(place(placement, board, ORIGIN).hex(new))
    layout = Layout(placements=(placement,), origin=origin, boards=(board,))
    carried, losses = _Resizer(scenario, layout, type_names, crop).carry()
    if drawn := _drawn_hexes_cut(scenario, placed, crop):
        losses.append(f"{counted(drawn, 'hex', 'hexes')} with terrain, routes, hexsides or text")
    return Outcome(carried, losses)


class _Crop:
    """The change in the board's own cells. The margins are those of the board as it is printed."""

    def __init__(self, placed: PlacedBoard, margins: Margins) -> None:
        self._board, self._margins = placed.board, margins
        cells = [cell for cell, _ in placed.board.cells() if placed.has(cell)]
        columns, rows = zip(*cells, strict=True)
        self.across, self.down = margins.west + 1 - min(columns), margins.north + 1 - min(rows)
        self._columns = max(columns) + self.across + margins.east
        self._rows = max(rows) + self.down + margins.south
        if max(self._columns, self._rows) > MAX_BOARD_SIDE:
            raise InputError(f"A map has at most {MAX_BOARD_SIDE} columns and {MAX_BOARD_SIDE} rows.")
        if (size := self._columns * self._rows) > MAX_HEXES and min(self._columns, self._rows) > 0:
            raise InputError(f"That would be {size:,} hexes, and the limit is {MAX_HEXES:,}.")
        self.kept = {
            cell: new
            for cell in cells
            if 1 <= (new := self._shifted(cell)).column <= self._columns and 1 <= new.row <= self._rows
        }
        if not self.kept:
            raise InputError("Nothing of the map would be left.")
        # The first and last row of each old column, in the new numbers.
        self._spans: dict[int, tuple[int, int]] = {}
        for column, row in map(self._shifted, cells):
            self._spans[column] = (self._spans.get(column, (row,))[0], row)

    def place(self, key: Cell | Border) -> Cell | Border | None:
        """A hexside stays as long as a hex beside it does."""
        if isinstance(key, Cell):
            return self.kept.get(key)
        return Border.between(*map(self._shifted, key)) if any(cell in self.kept for cell in key) else None

    def board(self) -> Board:
        board = self._board
        terrain = dict.fromkeys(self._fresh(), CLEAR)
        terrain.update((new, board.terrain_at(old)) for old, new in self.kept.items())
        landmarks = {
            name: tuple(self.kept[cell] for cell in cells if cell in self.kept)
            for name, cells in board.landmarks.items()
        }
        shipped = library.ids("boards")
        is_copy = board.id in shipped
        return Board.from_cells(
            terrain,
            id=id_like(f"{board.id} resized", shipped) if is_copy else board.id,
            name=f"{board.name}, resized" if is_copy else board.name,
            description="" if is_copy else board.description,
            ground=board.ground,
            layer=board.layer,
            # A column that sat low still does, whatever its new number.
            low_columns="even" if (board.low_columns == "even") == (self.across % 2 == 0) else "odd",
            hexsides=self._moved(board.hexsides),
            links=self._moved(board.links),
            labels=self._moved(board.labels),
            landmarks=landmarks,
        )

    def _shifted(self, cell: Cell) -> Cell:
        return Cell(cell.column + self.across, cell.row + self.down)

    def _moved(self, marks: Mapping[Key, Any]) -> dict[Cell | Border, Any]:
        return {new: value for key, value in marks.items() if (new := self.place(key))}

    def _fresh(self) -> list[Cell]:
        """The added hexes. A new column ends where the nearest one of its stagger does."""
        fresh: list[Cell] = []
        west, east = min(self._spans), max(self._spans)
        for column in range(1, self._columns + 1):
            alike = west + (column - west) % 2 if column < west else east - (column - east) % 2
            first, last = self._spans.get(column) or self._spans.get(alike) or (1, self._rows)
            top = 1 if self._margins.north > 0 else max(first, 1)
            bottom = self._rows if self._margins.south > 0 else min(last, self._rows)
            is_new = not west <= column <= east
            fresh += (
                Cell(column, row) for row in range(top, bottom + 1) if is_new or not first <= row <= last
            )
        return fresh


class _Resizer(Carrier):
    def __init__(
        self, scenario: Scenario, layout: Layout, type_names: Mapping[str, str], crop: _Crop
    ) -> None:
        super().__init__(scenario, layout, type_names)
        self._crop = crop

    def spot(self, spot: Spot) -> Spot | None:
        cell = self._crop.kept.get(spot.cell) if spot.placement in self.new.boards else None
        return Spot(spot.placement, cell) if cell else None

    def printed(self, zone: Printed) -> z.Zone:
        if isinstance(zone, z.Band | z.Landmark):
            self.require_whole(zone)
        if isinstance(zone, z.Everywhere | z.Landmark):
            return zone
        by_rows = zone.of == "rows" if isinstance(zone, z.Band) else zone.edge in ("east", "west")
        shift = self._crop.down if by_rows else self._crop.across
        if zone.last is not None and zone.last + shift < 1:
            self.lose_hexes()
            return NOWHERE
        ends = {"first": zone.first, "last": zone.last}
        return zone.changed(
            **{
                name: min(max(end + shift, 1), MAX_BOARD_SIDE)
                for name, end in ends.items()
                if end is not None
            }
        )


def _drawn_hexes_cut(scenario: Scenario, placed: PlacedBoard, crop: _Crop) -> int:
    hexmap = bare(scenario.map)
    drawn = {at for at, terrain in hexmap.terrain.items() if terrain != CLEAR}
    drawn.update(hexmap.damage, (at for at, text in hexmap.labels.items() if text))
    for side, _ in (*hexmap.all_features(), *hexmap.all_links()):
        if not crop.place(placed.border(side)):
            drawn.update(side)
    return sum(at in hexmap and placed.cell(at) not in crop.kept for at in drawn)
