"""A board as a scenario that the tools can edit, and such a scenario as a board again."""

from __future__ import annotations

from ...maps.assemble import assemble
from ...model.board import Board
from ...model.errors import InputError
from ...model.layout import Edits, Layout, Placement
from ...model.scenario import Scenario


def workbench(board: Board, ruleset: str) -> Scenario:
    """The title and briefing stand for the board's name and description. The board is always embedded."""
    layout = Layout(placements=(Placement(id="main", board=board.id),), boards=(board,))
    return Scenario(title=board.name, briefing=board.description, ruleset=ruleset, map=layout)


def copy_of(board: Board) -> Board:
    return board.changed(name=f"Copy of {board.name}", description=f"Based on {board.name}.")


def baked(scenario: Scenario) -> Board:
    """The map as one board, with its edits and overlays merged in, the way up that it is printed.

    A board has no damage, so damage becomes the terrain that it plays as, and cut routes are left out.
    The scenario's own terrain becomes the terrain that it is like.
    """
    hexmap = assemble(scenario.map)
    placed, *others = hexmap.frame.boards.values()
    if others:
        raise InputError("Only a map of one board can be saved as a board.")
    board = placed.board.changed(name=scenario.title.strip() or "Untitled", description=scenario.briefing)
    if scenario.map.placements[0].edits == Edits() and not (
        scenario.map.overlays or scenario.map.ruins or placed.half
    ):
        return board
    sides = dict.fromkeys(side for side, _ in hexmap.all_links())
    fields = {
        **{name: value for name, value in board if name not in ("legend", "terrain")},
        "geomorphic": board.geomorphic and not placed.half,
        "hexsides": {placed.border(side): feature for side, feature in hexmap.all_features()},
        "links": {placed.border(side): kinds for side in sides if (kinds := hexmap.links_now(side))},
        "labels": {placed.cell(at): text for at, text in hexmap.labels.items() if text},
        "landmarks": {name: tuple(filter(placed.has, cells)) for name, cells in board.landmarks.items()},
    }
    return Board.from_cells(
        {placed.cell(at): hexmap.like(hexmap.terrain_now(at)) for at in hexmap.terrain}, **fields
    )
