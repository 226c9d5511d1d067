"""An open board. The tools see a scenario; the file holds a board."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ...edits.boards.baking import baked, workbench
from ...model import files, library, personal
from ...model.board import Board
from ...model.errors import FileError
from ...model.scenario import Scenario
from ...rulesets import game_for
from ..document import Document


class BoardDocument(Document):
    is_board = True

    def __init__(self, board: Board, path: Path | None = None, ruleset: str = "") -> None:
        super().__init__(workbench(board, ruleset or game_for(board)), path)

    def contents(self, path: Path) -> Board:
        return baked(self.committed).changed(id=_id_at(path))


def document_of(scenario: Scenario, is_board: bool) -> Document:
    """Takes up the `base` of an earlier document."""
    if not (is_board and scenario.map.boards):
        return Document(scenario)
    document = BoardDocument(scenario.map.boards[0], ruleset=scenario.ruleset)
    document.commit_base("", scenario)
    document.history.clear()
    return document


def _id_at(path: Path) -> str:
    """A file keeps its id, which settings and the command line may use. A new file is known by its name."""
    with suppress(FileError):
        if path.is_file() and (old := files.read(path, Board).id) not in library.ids("boards"):
            return old
    return personal.unused_id(path.stem, Board)
