"""Naming an export's file, and making it while the window goes on answering."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ...edits.tracing.looks import Progress
from ...formats.exports.writing import Occupied, require_room, write_files
from ...model.base import find
from ...model.errors import InputError
from ...model.scenario import Scenario
from ..labels import message_box, warn
from ..tracing.jobs import wait_for
from .request import DRAWING, Request


def choose_file(parent: QWidget, scenario: Scenario, request: Request, folder: Path) -> Path | None:
    """The user has agreed to replace it, if it exists."""
    kind = request.kind
    dialog = QFileDialog(parent, "Export", filter=f"{kind.name} (*{kind.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(kind.suffix[1:])
    dialog.selectFile(str(folder / f"{_stem(scenario, request)}{kind.suffix}"))
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    path = Path(dialog.selectedFiles()[0])
    if path.suffix.lower() == kind.suffix:
        return path
    # Qt takes the end of a name such as "Raid 1.2" for its suffix.
    path = path.with_name(path.name + kind.suffix)
    return path if not path.exists() or _may_replace(parent, path) else None


def save(parent: QWidget, scenario: Scenario, request: Request, path: Path, agreed: Collection[Path]) -> bool:
    """False if the user cancels, or has been told why it cannot be done."""
    try:
        require_room(path)
        made = wait_for(parent, "Exporting…", partial(_made, scenario, request, path))
        while made is not None:
            try:
                write_files(made, agreed)
            except Occupied as error:
                if not _may_replace(parent, error.path):
                    break
                agreed = [*agreed, error.path]
            else:
                return True
    except InputError as error:
        warn(parent, "Cannot export", str(error))
    return False


def _made(scenario: Scenario, request: Request, path: Path, progress: Progress) -> Mapping[Path, bytes]:
    with DRAWING:
        progress(0)
        return request.plan(scenario).files(path, lambda done, total: progress(done / max(total, 1)))


def _stem(scenario: Scenario, request: Request) -> str:
    """Each PDF, set-up and side's copy has a name of its own."""
    side = find(scenario.sides, request.options.side) if request.options.side else None
    variants = (each.name for each in scenario.variants if each.id in request.variants)
    kind = request.kind.name.lower() if request.kind.is_printable else ""
    parts = (scenario.title[:60], ", ".join(variants)[:40], kind, side.name[:30] if side else "")
    stem = " - ".join(filter(None, parts))
    return " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", stem).split()).strip(" .") or "Untitled"


def _may_replace(parent: QWidget, path: Path) -> bool:
    question = f"{path.name} already holds other work. Replace it?"
    box = message_box(parent, QMessageBox.Icon.Warning, "Replace the file", question)
    replace = box.addButton("Replace", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is replace
