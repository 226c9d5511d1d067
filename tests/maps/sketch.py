"""Small maps from rows of symbols."""

from hexwright.model.board import Board
from hexwright.model.layout import Edits, Layout, Placement

LEGEND = {".": "clear", "O": "crater", "#": "town", "T": "forest", "%": "swamp", "~": "water"}


def sketch(*rows, edits=None, **fields):
    """A layout of one board, placed as `main`, whose even columns are low unless `fields` say otherwise."""
    board = Board(
        **{"id": "b", "name": "B", "low_columns": "even", "legend": LEGEND, "terrain": rows, **fields}
    )
    return Layout(placements=(Placement(id="main", board="b", edits=Edits(**edits or {})),), boards=(board,))


def labels(hexmap, hexes):
    return " ".join(sorted(map(hexmap.frame.label, hexes)))
