"""An open board. The tools see a scenario; the file holds a board."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ...edits.boards.baking import baked, workbench
from ...model import files, library, personal
from ...model.board import Board
from ...model.errors import FileError
from ...rulesets import game_for
from ..document import Document


class BoardDocument(Document):
    is_board = True

    def __init__(self, board: Board, path: Path | None = None, ruleset: str = "") -> None:
        super().__init__(workbench(board, ruleset or game_for(board)), path)

    def save(self, path: Path) -> None:
        files.write(baked(self.committed).changed(id=_id_at(path)), path)
        self.path = path
        self.history.setClean()
        self.retitled.emit()


def _id_at(path: Path) -> str:
    """A file keeps its id, which settings and the command line may use. A new file is known by its name."""
    with suppress(FileError):
        if path.is_file() and (old := files.read(path, Board).id) not in library.ids("boards"):
            return old
    return personal.unused_id(path.stem, Board)
