"""What `hexwright new` and `hexwright generate` make, and how they write it."""

from __future__ import annotations

from pathlib import Path

from .. import api
from ..edits.boards.plan import grid_plan
from ..edits.items import new_scenario
from ..maps.assemble import assemble, layout_of
from ..model import files, library, personal
from ..model.board import Board
from ..model.errors import FileError, InputError
from ..model.layout import Layout
from ..model.overlay import Overlay
from ..model.problems import counted
from ..model.replay import Replay
from ..model.scenario import Scenario
from ..rulesets import as_usual, game_for
from .console import say

_GAPS = ("", "-")
_KINDS = (Scenario, Board, Overlay, Replay)


def on_boards(grid: str, out: Path) -> Scenario:
    rows = [[_board(name.strip()) for name in row.split(",")] for row in grid.split("/")]
    return _scenario(grid_plan(rows).layout(), out)


def copied(source: api.Document, out: Path) -> api.Document:
    """A board gives a scenario on it, unless the file's name asks for a board."""
    if not isinstance(source, Board):
        return source
    if out.suffix.lower() == files.suffix(Board):
        return source.changed(id=personal.id_like(out.stem, library.ids("boards")))
    return _scenario(layout_of(source), out)


def write_new(document: api.Document, out: Path, force: bool) -> None:
    kind = type(document)
    if out.suffix.lower() in {files.suffix(other) for other in _KINDS if other is not kind}:
        raise FileError(out, f"the name of this {files.noun(kind)} should end in {files.suffix(kind)}")
    if not force and out.is_file() and out.stat().st_size and not _holds(out, document):
        raise FileError(out, "it already exists. Choose another name, or add --force to replace it")
    personal.back_up(out)
    files.write(document, out)
    size = ""
    if not isinstance(document, Overlay) and not (isinstance(document, Scenario) and document.tabletop):
        hexes = document.size if isinstance(document, Board) else len(assemble(document.map).frame)
        size = f", with {counted(hexes, 'hex', 'hexes')}"
    say(f"Saved the {files.noun(kind)} as {out}{size}.", stderr=True)


def require_no_work(path: Path) -> None:
    """Before writing a result: a slip of the keyboard must not cost anyone a document or a game of theirs."""
    found = files.format_at(path)
    if found == files.format_of(Replay):
        if _is_a_persons_game(path):
            raise FileError(
                path, "this is a game that a person played, and would be replaced. Choose another name"
            )
    elif found in (files.format_of(kind) for kind in _KINDS):
        raise FileError(
            path, "this is a scenario, board or overlay, and would be replaced. Choose another name"
        )


def _is_a_persons_game(path: Path) -> bool:
    try:
        game = files.read(path, Replay)
    except FileError:
        return False
    return bool(game.sitting or game.notes)


def write_replay(game: Replay, path: Path) -> None:
    require_no_work(path)
    personal.back_up(path)
    files.write(game, path)


def _holds(path: Path, document: api.Document) -> bool:
    try:
        return files.read(path, *_KINDS) == document
    except FileError:
        return False


def _scenario(layout: Layout, out: Path) -> Scenario:
    # A file's name need not be valid Unicode, and a title must be.
    title = out.stem.encode("utf-8", "replace").decode()
    boards = (each.board for each in assemble(layout).frame.stacked)
    return as_usual(new_scenario(title, game_for(*boards), layout))


def _board(name: str) -> Board | None:
    if name in _GAPS:
        return None
    board = api.load(name)
    if not isinstance(board, Board):
        raise InputError(f"{name} is not a board. `hexwright list` shows the boards.")
    return board
