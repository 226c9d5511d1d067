"""One attempt to save a document or a game, and the way out when it fails."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from PySide6.QtWidgets import QMainWindow, QMessageBox, QWidget

from ...model.errors import InputError
from ...model.tether import Overtaken, Tether
from ..labels import message_box

Outcome = Literal["saved", "elsewhere", "cancelled"]

_ROLE = QMessageBox.ButtonRole


def attempt(parent: QWidget, file: Tether, write: Callable[[], bool]) -> Outcome:
    """`write` behaves as `Tether.write`. With "elsewhere" the user has asked for Save as."""
    while True:
        try:
            is_backed_up = write()
        except InputError as error:
            if outcome := _ask(parent, file, error):
                return outcome
            file.waive()
            continue
        if isinstance(window := parent.window(), QMainWindow):
            lack = "" if is_backed_up else ". No backup of the previous version could be kept."
            window.statusBar().showMessage(f"Saved {file.path}{lack}", 10_000 if lack else 3000)
        return "saved"


def _ask(parent: QWidget, file: Tether, error: InputError) -> Outcome | None:
    """None to save over what has changed."""
    overtaken = file.path if isinstance(error, Overtaken) else None
    title, text = "Cannot save", f"{error}\n\nYour work is still open."
    if overtaken:
        title = "The file has changed"
        text = (
            f"{overtaken.name} has been changed by another window or program since you opened or saved it."
            "\n\nSave under another name to keep both versions."
        )
    box = message_box(parent, QMessageBox.Icon.Warning, title, text)
    elsewhere = box.addButton("Save as…", _ROLE.AcceptRole)
    elsewhere.setToolTip("Choose another name or place for your version")
    replace = box.addButton("Replace it", _ROLE.DestructiveRole) if overtaken else None
    if replace:
        replace.setToolTip("Save your version over it. The other goes to File > Open a backup")
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(elsewhere)
    box.exec()
    box.deleteLater()
    if replace and box.clickedButton() is replace:
        return None
    return "elsewhere" if box.clickedButton() is elsewhere else "cancelled"
