"""Offers the work that an editor left behind when it stopped without closing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from ...api import load
from ...model import recovery
from ...model.errors import FileError, InputError
from ...model.recovery import Copy
from ...model.scenario import Scenario
from ...model.tether import Tether
from ..boards.document import document_of
from ..labels import message_box, warn
from .autosave import lock_on
from .listing import Listing, Role, moment

if TYPE_CHECKING:
    from ..window import MainWindow

_TITLE = "Recover unsaved work"
_WORDS = (
    "Hexwright stopped before this work was saved. Recovering opens it as it was, "
    "and your own files stay as they are until you save."
)


def offer_recovery(window: MainWindow, asked: bool = False) -> None:
    """Unless it is `asked` for, it says nothing when there is nothing to recover."""
    with _abandoned() as copies:
        if not copies:
            if asked:
                box = message_box(
                    window, QMessageBox.Icon.Information, _TITLE, "There is nothing to recover."
                )
                box.exec()
                box.deleteLater()
            return
        dialog = _Offer(window, copies)
        chosen = dialog.ticked() if dialog.exec() else []
        dialog.deleteLater()
        # A game covers the documents, so it comes last.
        for copy in sorted(chosen, key=lambda copy: (copy.note.kind == "game", copy.when)):
            try:
                is_open = _recover(window, copy)
            except InputError as error:
                advice = "The copy has been kept. File > Open a backup may have an earlier version."
                warn(
                    window,
                    "Cannot recover",
                    f"“{copy.note.name}” cannot be recovered.\n\n{error}\n\n{advice}",
                )
                continue
            # Not before this editor has a copy of its own.
            if is_open and window.safety.autosave.keep_now():
                recovery.drop(copy.path)


@contextmanager
def _abandoned() -> Iterator[list[Copy]]:
    """The newest first. While they are on offer here, no other editor can take them."""
    with ExitStack() as held:
        copies = []
        for run in recovery.runs():
            if lock := lock_on(run):
                held.callback(lock.unlock)
                held.callback(recovery.clear_if_empty, run)
                copies += recovery.copies(run)
        yield sorted(copies, key=lambda copy: copy.when, reverse=True)


def _recover(window: MainWindow, copy: Copy) -> bool:
    note = copy.note
    file = Tether(Path(note.original), note.digest) if note.original else Tether()
    if note.kind == "game":
        return window.filing.games.recover(copy.path, file)
    scenario = load(copy.path)
    if not isinstance(scenario, Scenario):
        raise FileError(copy.path, "it is not a recovery copy")
    document = document_of(scenario, note.kind == "board")
    with suppress(InputError):
        document.edit_variants(note.editing)
    if not window.leave_play():
        return False
    # One file has one tab. If that has work of its own, this opens beside it, with no file.
    holder = window.filing.holder_of(file.path) if file.path else None
    if holder is None or not holder.is_modified:
        document.file = file
    document.mark_unsaved()
    window.edit(document)
    if holder and not holder.is_modified:
        window.editor.remove(holder)
    return True


class _Offer(Listing):
    def __init__(self, parent: QWidget, copies: list[Copy]) -> None:
        super().__init__(
            parent, _TITLE, _WORDS, ("Work", "Kind", "As it was at", "Its file"), recovery.folder()
        )
        self.setObjectName("recovery")
        self._copies = {}
        for copy in copies:
            note = copy.note
            row = self.add(
                note.name, note.kind.capitalize(), moment(copy.when), note.original or "Never saved"
            )
            row.setCheckState(0, Qt.CheckState.Checked)
            self._copies[copy] = row
        self.fit()
        self.rows.setToolTip("Tick the work to recover or discard. The rest is kept for later")
        self._recover = self.offer("&Recover", "Open the ticked work", Role.AcceptRole)
        self._discard = self.offer("&Discard…", "Delete the ticked copies for good", Role.ActionRole)
        self.offer("Decide &later", "Keep it all. It is offered again at the next start", Role.RejectRole)
        self._discard.clicked.connect(self._ask_to_discard)
        self.rows.itemChanged.connect(self._follow)

    def ticked(self) -> list[Copy]:
        return [copy for copy, row in self._copies.items() if row.checkState(0) == Qt.CheckState.Checked]

    def _follow(self) -> None:
        for button in (self._recover, self._discard):
            button.setEnabled(bool(self.ticked()))

    def _ask_to_discard(self) -> None:
        names = ", ".join(f"“{copy.note.name}”" for copy in self.ticked())
        question = f"Discard the unsaved work in {names}? This cannot be undone."
        box = message_box(self, QMessageBox.Icon.Question, "Discard unsaved work", question)
        discard = box.addButton("Discard", QMessageBox.ButtonRole.DestructiveRole)
        discard.setToolTip("Delete these recovery copies. Your own files are left alone")
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        box.exec()
        box.deleteLater()
        if box.clickedButton() is not discard:
            return
        for copy in self.ticked():
            recovery.drop(copy.path)
            self.rows.takeTopLevelItem(self.rows.indexOfTopLevelItem(self._copies.pop(copy)))
        self._follow()
        if not self._copies:
            self.reject()
