"""A game's file."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import chain, count
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ....model import files
from ....model.base import Record
from ....model.board import Board
from ....model.errors import FileError
from ....model.overlay import Overlay
from ....model.replay import Replay
from ....model.scenario import Scenario
from ....model.tether import Tether
from ...labels import message_box, warn
from ...safety.writing import Outcome, attempt
from ...settings import Settings


def save_as(
    parent: QWidget, title: str, replay: Callable[[], Replay], file: Tether | None, origin: Path | None = None
) -> bool:
    """Asks until the file is written or the user gives up. A new file is offered beside `origin`."""
    suffix, file = files.suffix(Replay), file or Tether()
    name = " ".join("".join(each if each.isalnum() else " " for each in title).split())[:80] or "Game"
    fresh = origin.with_suffix(suffix) if origin and origin.parent.is_dir() else _folder() / f"{name}{suffix}"
    # A second game of the scenario must not replace the first.
    numbered = (fresh.with_stem(f"{fresh.stem} {number}") for number in count(2))
    free = next(each for each in chain([fresh], numbered) if not os.path.lexists(each))
    while True:
        dialog = QFileDialog(parent, "Save the game", filter=f"Hexwright games and replays (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix[1:])
        dialog.selectFile(str(file.path if file.path and file.path.parent.is_dir() else free))
        path = Path(dialog.selectedFiles()[0]).resolve() if dialog.exec() else None
        dialog.deleteLater()
        outcome = write(parent, replay(), file, path) if path else "cancelled"
        if outcome != "elsewhere":
            return outcome == "saved"


def write(parent: QWidget, replay: Replay, file: Tether, path: Path) -> Outcome:
    if _is_design(path):
        refusal = f"{path}: this is a scenario, board or overlay. Choose another name for the game."
        warn(parent, "Cannot save the game", refusal)
        return "elsewhere"
    outcome = attempt(parent, file, lambda: file.write(replay, path))
    if outcome == "saved":
        Settings().remember_file(path)
    return outcome


def may_leave(parent: QWidget, is_over: bool, save: Callable[[], bool]) -> bool:
    question = f"This game is {'over' if is_over else 'not over'}. Save it before you leave?"
    box = message_box(parent, QMessageBox.Icon.Question, "Leave the game", question)
    keep = box.addButton("Save", QMessageBox.ButtonRole.AcceptRole)
    abandon = box.addButton("Abandon", QMessageBox.ButtonRole.DestructiveRole)
    box.addButton("Keep playing", QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(keep)
    box.exec()
    box.deleteLater()
    return save() if box.clickedButton() is keep else box.clickedButton() is abandon


def _is_design(path: Path) -> bool:
    kinds: tuple[type[Record], ...] = Scenario, Board, Overlay
    try:
        return path.suffix.lower() in map(files.suffix, kinds) or (
            path.is_file() and bool(files.read(path, *kinds))
        )
    except FileError:
        return False


def _folder() -> Path:
    recent = [path.parent for path in Settings().recent_files() if path.suffix == files.suffix(Replay)]
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return next((folder for folder in (*recent, documents) if folder.is_dir()), Path.home())
