"""A game's file."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ....model import files
from ....model.base import Record
from ....model.board import Board
from ....model.errors import FileError, InputError
from ....model.overlay import Overlay
from ....model.replay import Replay
from ....model.scenario import Scenario
from ...labels import message_box, warn
from ...settings import Settings


def save_as(parent: QWidget, title: str, replay: Callable[[], Replay], near: Path | None) -> Path | None:
    """Asks until the file is written or the user gives up."""
    suffix = files.suffix(Replay)
    name = " ".join("".join(each if each.isalnum() else " " for each in title).split())[:80] or "Game"
    while True:
        dialog = QFileDialog(parent, "Save the game", filter=f"Hexwright games and replays (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix[1:])
        dialog.selectFile(str(near or _folder() / f"{name}{suffix}"))
        path = Path(dialog.selectedFiles()[0]).resolve() if dialog.exec() else None
        dialog.deleteLater()
        if path is None or write(parent, replay(), path):
            return path


def write(parent: QWidget, replay: Replay, path: Path) -> bool:
    try:
        if _is_design(path):
            raise FileError(path, "this is a scenario, board or overlay. Choose another name for the game")
        files.write(replay, path)
    except InputError as error:
        warn(parent, "Cannot save the game", f"{error}\n\nThe game is still open.")
        return False
    Settings().remember_file(path)
    return True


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
