"""New, open, save and close, with the questions that they ask."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox

from ..api import load, title_of
from ..edits.boards.baking import copy_of, workbench
from ..formats.tiled import MAP_SUFFIXES
from ..model import files, personal
from ..model.base import Record
from ..model.board import Board
from ..model.errors import InputError
from ..model.files import noun, suffix
from ..model.overlay import Overlay
from ..model.replay import Replay
from ..model.scenario import Scenario
from ..model.tether import Tether
from .boards.document import BoardDocument, document_of
from .boards.generatedialog import ask_for_board
from .boards.standins import with_own_boards
from .document import Document
from .importing.asking import ask_to_import, choose_tiled_map
from .labels import caption, message_box, warn
from .newdialog import NewDialog, ask_for_boards
from .replay.games import Games
from .safety.writing import attempt

if TYPE_CHECKING:
    from .window import MainWindow

_BUTTON = QMessageBox.StandardButton
_KINDS = (Scenario, Board, Overlay)
_MOST_CLOSED = 20
_OPENS = f"Hexwright files ({' '.join(f'*{suffix(kind)}' for kind in (*_KINDS, Replay))});;All files (*)"


class _Unnamed(NamedTuple):
    base: Scenario
    is_board: bool
    is_modified: bool


class Filing:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self.games = Games(window)
        # The latest last: each document's file, or if it had none, what it held.
        self.closed: list[Path | _Unnamed] = []
        self.recent_menu = QMenu("Open &recent", window)
        self.recent_menu.aboutToShow.connect(self._list_recent)

    def new(self) -> None:
        dialog = NewDialog(self._window)
        if dialog.exec():
            self._begin(dialog.document(self._window), dialog.is_templated, paint=not dialog.is_templated)
        dialog.deleteLater()

    def new_on_boards(self) -> None:
        self._begin(ask_for_boards(self._window), worked_on=True)

    def generate(self) -> None:
        if board := ask_for_board(self._window, "Create"):
            self._begin(BoardDocument(board), worked_on=True)

    def choose_and_open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self.folder()), _OPENS)
        if name:
            self.open(Path(name))

    def choose_and_import(self) -> None:
        if path := choose_tiled_map(self._window, self.folder()):
            self._import(path)

    def open(self, target: Path | str) -> None:
        """A library id or a backup opens as a copy, with no file of its own."""
        window, path = self._window, target.resolve() if isinstance(target, Path) else None
        if path and (already := self.holder_of(path)):
            if window.leave_play():
                window.editor.bring_forward(already)
                window.show_editor()
            return
        if path and path.suffix.lower() in MAP_SUFFIXES:
            self._import(path)
            return
        is_backup = path is not None and path.parent == personal.backup_folder().resolve()
        file = Tether(None if is_backup else path)
        try:
            if path and files.holds(path, Replay):
                self.games.open(path, is_backup)
                return
            loaded = load(target)
        except InputError as error:
            if path and not path.exists():
                window.settings.forget_file(path)
                window.start.show_recent()
            warn(window, "Cannot open the file", str(error))
            return
        if isinstance(loaded, Overlay):
            self._adopt(loaded)
            return
        if not window.leave_play():
            return
        if file.path:
            window.settings.remember_file(file.path)
        document = (
            BoardDocument(loaded if path else copy_of(loaded))
            if isinstance(loaded, Board)
            else Document(loaded if path else self._on_own_boards(loaded))
        )
        document.file = file
        window.edit(document)
        if is_backup:
            window.statusBar().showMessage("This is a copy of the backup. Save it to keep it.", 10_000)

    def reload(self, document: Document) -> None:
        """As a step that can be undone, so it asks nothing."""
        window, path = self._window, document.path
        if path is None:
            return
        file = Tether(path)
        try:
            loaded = load(path)
        except InputError as error:
            warn(window, "Cannot reload the file", f"{error}\n\nYour version is still open.")
            return
        found = workbench(loaded, document.base.ruleset) if isinstance(loaded, Board) else loaded
        if (
            not isinstance(found, Scenario)
            or isinstance(loaded, Board) != document.is_board
            or found.ruleset != document.base.ruleset
        ):
            # It is now another kind of thing, which needs a tab of its own. This one has no file left.
            document.file = Tether()
            document.mark_unsaved()
            document.retitled.emit()
            self.open(path)
            return
        document.commit_base("Reload", found)
        document.file = file
        document.history.setClean()
        document.retitled.emit()
        window.statusBar().showMessage(f"Reloaded {path}. Undo brings your version back.", 5000)

    def reopen(self) -> None:
        while self.closed:
            last = self.closed.pop()
            if not isinstance(last, Path):
                self._begin(document_of(last.base, last.is_board), last.is_modified, paint=False)
                return
            if not self.holder_of(last):
                self.open(last)
                return

    def save(self, document: Document) -> bool:
        return self._write(document, document.path) if document.path else self.save_as(document)

    def save_as(self, document: Document) -> bool:
        kind = Board if document.is_board else Scenario
        ending = suffix(kind)
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", document.base.title).strip(" .")[:80] or "Untitled"
        dialog = QFileDialog(self._window, "Save as", filter=f"Hexwright {noun(kind)}s (*{ending})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(ending[1:])
        usual = document.path or Path(f"{stem}{ending}")
        # Its own folder may have gone with its drive.
        is_there = document.path and os.path.isdir(usual.parent)  # noqa: PTH112
        dialog.selectFile(str(usual if is_there else self.folder(document.is_board) / usual.name))
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            return False
        path = Path(dialog.selectedFiles()[0]).resolve()
        if self.holder_of(path) not in (None, document):
            warn(
                self._window,
                "Cannot save there",
                f"{path.name} is open in another tab. Close that one first.",
            )
            return False
        if other := next(
            (each for each in (*_KINDS, Replay) if each is not kind and _is_a(each, path)), None
        ):
            message = f"A {noun(kind)} cannot go in the {noun(other)} file {path.name}. Choose another name."
            warn(self._window, "Cannot save there", message)
            return False
        if document.base.title.strip() in ("", "Untitled") and path.stem != "Untitled":
            # Boards are picked by name, and a scenario's title heads every export and names its file.
            document.commit_base(f"Name the {noun(kind)}", document.base.changed(title=path.stem))
        return self._write(document, path)

    def may_close(self, document: Document) -> bool:
        """Asks about unsaved work."""
        if not document.is_modified:
            return True
        self._window.editor.bring_forward(document)
        box = message_box(
            self._window, QMessageBox.Icon.Question, "Unsaved work", f"Save the changes to {document.name}?"
        )
        box.setStandardButtons(_BUTTON.Save | _BUTTON.Discard | _BUTTON.Cancel)
        box.setDefaultButton(_BUTTON.Save)
        answer = box.exec()
        box.deleteLater()
        return self.save(document) if answer == _BUTTON.Save else answer == _BUTTON.Discard

    def close(self, document: Document) -> None:
        if self.may_close(document):
            last = document.path or _Unnamed(document.base, document.is_board, document.is_modified)
            self.closed = [*self.closed, last][-_MOST_CLOSED:]
            self._window.editor.remove(document)
            if not self._window.editor.canvases:
                self._window.show_start()

    def _begin(self, document: Document | None, worked_on: bool = False, paint: bool = True) -> None:
        """What was made in a dialog is unsaved work from the start."""
        if document:
            if worked_on:
                document.mark_unsaved()
            self._window.edit(document)
            self._window.toolbox.use("terrain" if paint else "select")

    def _import(self, path: Path) -> None:
        if (scenario := ask_to_import(self._window, path)) and self._window.leave_play():
            self._begin(Document(scenario, None), worked_on=True)

    def _on_own_boards(self, scenario: Scenario) -> Scenario:
        try:
            return with_own_boards(scenario, self._window.settings)
        except InputError as error:
            advice = "To change this, choose Map, then “Use my boards in place of the stand-ins…”."
            warn(self._window, "Opening on the stand-in", f"{error}\n\n{advice}")
            return scenario

    def _adopt(self, overlay: Overlay) -> None:
        """An overlay is not a document of its own; it is used from the palette."""
        window, name = self._window, title_of(overlay)
        if any(own.faces == overlay.faces for own in personal.overlays()):
            warn(
                window,
                "An overlay",
                f"“{name}” is already in your library. Lay it from the palette's overlays.",
            )
            return
        question = f"“{name}” is an overlay. Add it to your library, so that you can lay it on maps?"
        box = message_box(window, QMessageBox.Icon.Question, "An overlay", question)
        add = box.addButton("Add", QMessageBox.ButtonRole.AcceptRole)
        box.addButton(_BUTTON.Cancel)
        box.exec()
        box.deleteLater()
        if box.clickedButton() is add:
            try:
                path = personal.keep(overlay.changed(id=personal.unused_id(overlay.id, Overlay)))
            except InputError as error:
                warn(window, "Cannot add the overlay", str(error))
            else:
                window.toolbox.restocked.emit()
                window.statusBar().showMessage(f"Saved {path}", 3000)

    def _write(self, document: Document, path: Path) -> bool:
        outcome = attempt(self._window, document.file, lambda: document.save(path))
        if outcome == "saved":
            self._window.settings.remember_file(path)
        return self.save_as(document) if outcome == "elsewhere" else outcome == "saved"

    def holder_of(self, path: Path) -> Document | None:
        return next(
            (each.document for each in self._window.editor.canvases if each.document.path == path), None
        )

    def folder(self, for_board: bool = False) -> Path:
        if for_board:
            with suppress(InputError):
                return personal.made_folder()
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        recent = (path.parent for path in self._window.settings.recent_files())
        folders = [*(folder for folder in recent if folder != personal.folder().resolve()), documents]
        return next((folder for folder in folders if folder.is_dir()), Path.home())

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        for path in self._window.settings.recent_files():
            action = self.recent_menu.addAction(caption(path.name))
            action.setStatusTip(str(path))
            action.triggered.connect(lambda _=False, path=path: self.open(path))
        if self.recent_menu.isEmpty():
            self.recent_menu.addAction("No recent files").setEnabled(False)


def _is_a(kind: type[Record], path: Path) -> bool:
    """By its name, or by what it holds."""
    with suppress(InputError):
        return path.suffix.lower() == suffix(kind) or (path.is_file() and bool(files.read(path, kind)))
    return False
