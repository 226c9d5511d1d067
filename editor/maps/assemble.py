"""From a document's layout to a playable map."""

from __future__ import annotations

from functools import lru_cache

from ..hexes import Hex, Hexside
from ..hexes.pose import Move
from ..model import library
from ..model.base import find
from ..model.board import Board
from ..model.errors import InputError
from ..model.layout import Edits, Layout, Placement
from ..model.overlay import Face
from ..model.zones import Compass
from .frame import Frame, PlacedBoard
from .hexmap import HexMap, Marks
from .overlays import face_marks, face_of, move_of
from .ruins import ruined
from .tiling import place, require_tiling


def is_shipped(board: Board) -> bool:
    return board.id in library.ids("boards") and library.board(board.id) == board


def layout_of(board: Board) -> Layout:
    """A layout of this board alone, embedded unless it is the library's."""
    return Layout(
        placements=(Placement(id="main", board=board.id),), boards=() if is_shipped(board) else (board,)
    )


def board_of(layout: Layout, board_id: str) -> Board:
    return find(layout.boards, board_id) or library.board(board_id)


# One stroke asks for the same layout many times, and hashing a hundred placements is not free.
_last: list[tuple[Layout, HexMap]] = []


def assemble(layout: Layout) -> HexMap:
    """Raises InputError for a missing board or overlay, boards that do not tile, or a stray edit."""
    for known, hexmap in _last:
        if known is layout:
            return hexmap
    hexmap = _assembled(layout)
    _last[:] = [(layout, hexmap)]
    return hexmap


@lru_cache(maxsize=6)
def _assembled(layout: Layout) -> HexMap:
    # Without their edits, so that a stroke finds the same boards in the cache.
    slots = tuple(
        (each.id, each.board, each.column, each.row, each.turned, each.half) for each in layout.placements
    )
    frame, printed, latest = _printed(slots, layout.boards, layout.origin)
    edits = {placement.id: placement.edits for placement in layout.placements}
    changes = Marks(designs={design.id: design for design in layout.terrains})
    for placed in frame.stacked:
        if any(edits[placed.id].__dict__.values()):
            changes.cover_with(_edited(placed, edits[placed.id]))
    for overlay in layout.overlays:
        face = face_of(layout, overlay)
        if move := move_of(frame, overlay):
            changes.cover_with(_laid(frame, face, move))
    if layout.ruins:
        changes.cover_with(ruined(HexMap(frame, printed, changes), layout.ruins))
    latest[:] = [HexMap(frame, printed, changes, *latest)]
    return latest[0]


def bare(layout: Layout) -> HexMap:
    """The map beneath its overlays."""
    return assemble(layout.changed(overlays=()) if layout.overlays else layout)


@lru_cache(maxsize=4)
def _printed(
    slots: tuple[tuple[object, ...], ...], own: tuple[Board, ...], origin: Hex
) -> tuple[Frame, Marks, list[HexMap]]:
    """The list holds the latest map made from these boards, which the next will mostly share."""
    fields = ("id", "board", "column", "row", "turned", "half")
    placements = [Placement.model_validate(dict(zip(fields, slot, strict=True))) for slot in slots]
    boards = [find(own, each.board) or library.board(each.board) for each in placements]
    if len(boards) > 1:
        require_tiling(boards)
    frame = Frame(place(each, board, origin) for each, board in zip(placements, boards, strict=True))
    marks = Marks(frame.printed_terrain)
    for placed in frame.stacked:
        own_marks, leaving = _board_marks(placed.board, placed.half)
        marks.labels.update(zip(placed.moved(own_marks.labels), own_marks.labels.values(), strict=True))
        marks.hexsides.update(
            zip(placed.moved_sides(own_marks.hexsides), own_marks.hexsides.values(), strict=True)
        )
        for (local, kinds), side in zip(
            own_marks.links.items(), placed.moved_sides(own_marks.links), strict=True
        ):
            if local not in leaving or not _is_taken_over(frame, placed, side):
                beneath = marks.links.get(side)
                marks.links[side] = tuple(sorted({*beneath, *kinds})) if beneath else kinds
    return frame, marks, []


@lru_cache(maxsize=32)
def _board_marks(board: Board, half: Compass | None) -> tuple[Marks, set[Hexside]]:
    """A board's hexsides, links and labels with its cell 0101 at the origin, and the links that leave it."""
    placed = PlacedBoard(board.id, board, half=half)

    def has(at: Hex) -> bool:
        return placed.has(placed.cell(at))

    marks = Marks(
        hexsides={placed.hexside(border): feature for border, feature in board.hexsides.items()},
        links={placed.hexside(border): tuple(sorted(set(kinds))) for border, kinds in board.links.items()},
        labels={placed.hex(cell): text for cell, text in board.labels.items()},
    ).within(has)
    return marks, {side for side in marks.links if not all(map(has, side))}


def _is_taken_over(frame: Frame, placed: PlacedBoard, side: Hexside) -> bool:
    """A road that leaves a board from a shared hex goes on as the neighbour has drawn it."""
    inner, outer = side if placed.has(placed.cell(side.a)) else side[::-1]
    return any(other is not placed and other.has(other.cell(outer)) for other in frame.holders(inner))


@lru_cache(maxsize=512)
def _edited(placed: PlacedBoard, edits: Edits) -> Marks:
    try:
        placed.board.require_cells([*edits.terrain, *edits.damage, *edits.labels])
        placed.board.require_borders([*edits.hexsides, *edits.links, *edits.bridges_out])
    except ValueError as error:
        raise InputError(f"In the edits of {placed.id!r}, {error}.") from error
    marks = Marks(
        {placed.hex(cell): terrain for cell, terrain in edits.terrain.items()},
        {placed.hexside(border): feature for border, feature in edits.hexsides.items()},
        {placed.hexside(border): kinds for border, kinds in edits.links.items()},
        {placed.hex(cell): damage for cell, damage in edits.damage.items()},
        {placed.hexside(border) for border in edits.bridges_out},
        {placed.hex(cell): text for cell, text in edits.labels.items()},
    )
    return marks.within(lambda at: placed.has(placed.cell(at))) if placed.half else marks


def _laid(frame: Frame, face: Face, move: Move) -> Marks:
    marks = face_marks(face, move)
    return marks if all(at in frame for at in marks.hexes()) else marks.within(frame.__contains__)
