"""File > Open a backup."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...model import personal
from ...model.personal import BACKUPS_KEPT, Backup
from .listing import Listing, Role, moment

if TYPE_CHECKING:
    from ..window import MainWindow

_WORDS = (
    f"Each save keeps the version that it replaces, up to {BACKUPS_KEPT} for a file. "
    "A backup opens as a copy: to go back to it, save it over the file."
)
_NONE = "There are no backups yet. One is kept whenever a save replaces a file."


def choose_backup(window: MainWindow) -> None:
    """Those of the work on show come first."""
    work = window.keeper or window.workspace.document
    here = work.path if work else None
    backups = sorted(personal.backups(), key=lambda each: not (here and each.is_of(here)))
    known = [*window.settings.recent_files(), *(each.document.path for each in window.editor.canvases)]
    columns = ("File", "As it was saved at", "From the folder")
    dialog = Listing(window, "Open a backup", _WORDS if backups else _NONE, columns, personal.backup_folder())
    dialog.setObjectName("backups")
    for backup in backups:
        dialog.add(backup.name, moment(backup.when), _origin(backup, known))
    dialog.fit()
    dialog.rows.setToolTip("Earlier versions of the files that you have saved")
    dialog.rows.itemDoubleClicked.connect(dialog.accept)
    dialog.offer("&Open", "Open a copy of the chosen version", Role.AcceptRole).setEnabled(bool(backups))
    dialog.offer("Cancel", "Open nothing", Role.RejectRole)
    row = dialog.rows.currentIndex().row() if dialog.exec() else -1
    dialog.deleteLater()
    if row >= 0:
        window.filing.open(backups[row].path)


def _origin(backup: Backup, known: list[Path | None]) -> str:
    return next((str(path.parent) for path in known if path and backup.is_of(path)), "")
