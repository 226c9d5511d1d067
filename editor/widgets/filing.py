"""New, open, save and close, with the questions that they ask."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox

from ..api import load
from ..model.board import Board
from ..model.errors import InputError
from ..model.files import suffix
from ..model.scenario import Scenario
from .document import Document
from .labels import caption, message_box, warn
from .newdialog import NewDialog, scenario_on

if TYPE_CHECKING:
    from .window import MainWindow

_BUTTON = QMessageBox.StandardButton
_OPENS = f"Hexwright files (*{suffix(Scenario)} *{suffix(Board)});;All files (*)"


class Filing:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self.recent_menu = QMenu("Open &recent", window)
        self.recent_menu.aboutToShow.connect(self._list_recent)

    def new(self) -> None:
        dialog = NewDialog(self._window)
        if dialog.exec():
            self._window.edit(Document(dialog.scenario()))
            self._window.toolbox.use("terrain")
        dialog.deleteLater()

    def choose_and_open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._folder()), _OPENS)
        if name:
            self.open(Path(name))

    def open(self, target: Path | str) -> None:
        """A library id opens as a copy, with no file of its own."""
        window, path = self._window, target.resolve() if isinstance(target, Path) else None
        if path and (already := self._holder_of(path)):
            window.editor.bring_forward(already)
            window.show_editor()
            return
        try:
            loaded = load(target)
        except InputError as error:
            if path and not path.exists():
                window.settings.forget_file(path)
                window.start.show_recent()
            warn(window, "Cannot open the file", str(error))
            return
        if path:
            window.settings.remember_file(path)
        # Saving a scenario must never write over the board that it began from.
        window.edit(Document(scenario_on(loaded)) if isinstance(loaded, Board) else Document(loaded, path))

    def save(self, document: Document) -> bool:
        return self._write(document, document.path) if document.path else self.save_as(document)

    def save_as(self, document: Document) -> bool:
        ending = suffix(Scenario)
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", document.committed.title).strip(" .")[:80] or "Untitled"
        dialog = QFileDialog(self._window, "Save as", filter=f"Hexwright scenarios (*{ending})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(ending[1:])
        dialog.selectFile(str(document.path or self._folder() / f"{stem}{ending}"))
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            return False
        path = Path(dialog.selectedFiles()[0]).resolve()
        if self._holder_of(path) not in (None, document):
            warn(
                self._window,
                "Cannot save there",
                f"{path.name} is open in another tab. Close that one first.",
            )
            return False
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
            self._window.editor.remove(document)
            if not self._window.editor.canvases:
                self._window.show_start()

    def _write(self, document: Document, path: Path) -> bool:
        try:
            document.save(path)
        except InputError as error:
            box = message_box(
                self._window, QMessageBox.Icon.Warning, "Cannot save", f"{error}\n\nYour work is still open."
            )
            elsewhere = box.addButton("Save as…", QMessageBox.ButtonRole.AcceptRole)
            box.addButton(_BUTTON.Cancel)
            box.exec()
            box.deleteLater()
            return box.clickedButton() is elsewhere and self.save_as(document)
        self._window.settings.remember_file(path)
        self._window.statusBar().showMessage(f"Saved {path}", 3000)
        return True

    def _holder_of(self, path: Path) -> Document | None:
        return next(
            (each.document for each in self._window.editor.canvases if each.document.path == path), None
        )

    def _folder(self) -> Path:
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        folders = [*(path.parent for path in self._window.settings.recent_files()), documents]
        return next((folder for folder in folders if folder.is_dir()), Path.home())

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        for path in self._window.settings.recent_files():
            action = self.recent_menu.addAction(caption(path.name))
            action.setStatusTip(str(path))
            action.triggered.connect(lambda _=False, path=path: self.open(path))
        if self.recent_menu.isEmpty():
            self.recent_menu.addAction("No recent files").setEnabled(False)
