"""A plan: boards on a grid, as they are being arranged. It becomes a layout only when it is settled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...maps.assemble import board_of, is_shipped
from ...maps.tiling import misfit, require_tiling
from ...model import library
from ...model.board import Board
from ...model.errors import InputError
from ...model.layout import Layout, Placement
from ...model.limits import MAX_BOARD_REACH
from ...model.personal import id_like
from ...model.zones import Compass

# Column and row in the grid of boards.
Square = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Piece:
    board: Board
    square: Square
    turned: bool = False
    half: Compass | None = None
    # The placement that it carries on, with all that is anchored there; None for a newcomer.
    placement: str | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    """Each change gives a new plan, or raises InputError with the reason why the boards would not tile."""

    pieces: tuple[Piece, ...] = ()

    def __post_init__(self) -> None:
        if any(abs(step) > MAX_BOARD_REACH for piece in self.pieces for step in piece.square):
            raise InputError(f"A map reaches at most {MAX_BOARD_REACH} boards from where it began.")
        # By the boards themselves, since two different ones may share an id until they are embedded.
        boards = [piece.board for piece in self.pieces]
        for board in dict.fromkeys(boards[1:]):
            if reason := misfit(board, boards[0]):
                raise InputError(reason)
        if len(boards) > 1:
            require_tiling(boards)

    @staticmethod
    def of(layout: Layout) -> Plan:
        return Plan(
            tuple(
                Piece(board_of(layout, each.board), (each.column, each.row), each.turned, each.half, each.id)
                for each in layout.placements
            )
        )

    def at(self, square: Square) -> Piece | None:
        return next((piece for piece in self.pieces if piece.square == square), None)

    def bounds(self) -> tuple[Square, Square]:
        """The north-west and south-east squares."""
        columns, rows = zip(*[piece.square for piece in self.pieces] or [(0, 0)], strict=True)
        return (min(columns), min(rows)), (max(columns), max(rows))

    def put(self, board: Board, square: Square) -> Plan:
        """A board that is already there is replaced, and leaves its units and zones to the new one."""
        if self.at(square):
            return self.changed(square, board=board)
        return Plan((*self.pieces, Piece(board, square)))

    def changed(self, square: Square, **changes: Any) -> Plan:
        return Plan(
            tuple(replace(each, **changes) if each.square == square else each for each in self.pieces)
        )

    def moved(self, start: Square, end: Square) -> Plan:
        """Swaps with the board at the end, if there is one."""
        swap = {start: end, end: start}
        return Plan(tuple(replace(each, square=swap.get(each.square, each.square)) for each in self.pieces))

    def without(self, square: Square) -> Plan:
        return Plan(tuple(piece for piece in self.pieces if piece.square != square))

    def filled(self, columns: int, rows: int) -> Plan:
        """A block from the north-west corner. Boards that fit stay, and G and S alternate between."""
        stock = [board for board in map(library.board, library.ids("boards")) if board.geomorphic]
        (west, north), _ = self.bounds()
        squares = [(west + across, north + down) for down in range(rows) for across in range(columns)]
        pieces = {piece.square: piece for piece in self.pieces if piece.square in squares}
        staying = [piece for piece in pieces.values() if not misfit(piece.board, stock[0])]
        parity = sum(staying[0].square) + (staying[0].board.layer > 0) if staying else west + north
        uses = Counter(piece.board.id for piece in staying)
        for square in (square for square in squares if pieces.get(square) not in staying):
            upper = (sum(square) + parity) % 2 == 1
            board = min((each for each in stock if (each.layer > 0) == upper), key=lambda each: uses[each.id])
            uses[board.id] += 1
            pieces[square] = (
                replace(pieces[square], board=board) if square in pieces else Piece(board, square)
            )
        return Plan(tuple(pieces.values()))

    def layout(self, before: Layout | None = None) -> Layout:
        """The boards alone, in the plan's order, with no edits or overlays."""
        if not self.pieces:
            raise InputError("A map needs at least one board.")
        named = _named((piece.board for piece in self.pieces), before.boards if before else ())
        taken = [each.id for each in before.placements] if before else []
        placements = []
        for piece in self.pieces:
            board, (column, row) = named[piece.board], piece.square
            taken.append(piece.placement or id_like(board.id, taken))
            placements.append(
                Placement(
                    id=taken[-1], board=board.id, column=column, row=row, turned=piece.turned, half=piece.half
                )
            )
        own = tuple(board for board in dict.fromkeys(named.values()) if not is_shipped(board))
        layout = Layout(placements=tuple(placements), boards=own)
        return layout.changed(origin=before.origin) if before else layout


def grid_plan(rows: Sequence[Sequence[Board | None]]) -> Plan:
    """None is a gap."""
    return Plan(
        tuple(
            Piece(board, (across, down))
            for down, row in enumerate(rows)
            for across, board in enumerate(row)
            if board
        )
    )


def is_twin(board: Board, other: Board) -> bool:
    """The same but for the id."""
    return {**board.__dict__, "id": ""} == {**other.__dict__, "id": ""}


def _named(boards: Iterable[Board], embedded: tuple[Board, ...]) -> dict[Board, Board]:
    """Each board under an id that no different board has. Shipped ones choose first, then embedded ones."""
    named: dict[Board, Board] = {}
    for board in sorted(dict.fromkeys(boards), key=lambda each: (not is_shipped(each), each not in embedded)):
        taken = {each.id for each in named.values()}
        twin = next((each for each in named.values() if is_twin(each, board)), None)
        if twin:
            named[board] = twin
        elif is_shipped(board) or (board in embedded and board.id not in taken):
            named[board] = board
        else:
            taken.update(library.ids("boards"))
            named[board] = board.changed(id=id_like(board.id, taken)) if board.id in taken else board
    return named
