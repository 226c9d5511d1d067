"""From choosing a Tiled map to a scenario on it."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from ...edits.tracing.looks import Progress
from ...formats.tiled.importing import Import
from ...formats.tiled.pictures import tile_pictures
from ...formats.tiled.reading import read_tiled
from ...model.errors import InputError
from ...model.scenario import Scenario
from ..labels import warn
from ..tracing.jobs import wait_for
from .dialog import PICTURE, ImportDialog

_OPENS = "Tiled maps (*.tmx *.tmj *.json);;All files (*)"


def choose_tiled_map(parent: QWidget, folder: Path) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, "Import a Tiled map", str(folder), _OPENS)
    return Path(name) if name else None


def ask_to_import(parent: QWidget, path: Path) -> Scenario | None:
    """None if the user cancels, or has been told why the map cannot be used."""
    try:
        found = wait_for(parent, "Reading the map…", partial(_read, path))
    except InputError as error:
        warn(parent, "Cannot import the map", str(error))
        return None
    if found is None:
        return None
    dialog = ImportDialog(parent, *found)
    scenario = dialog.preview.scenario if dialog.exec() else None
    dialog.deleteLater()
    return scenario


def _read(path: Path, progress: Progress) -> tuple[Import, dict[int, QImage]]:
    tiled = read_tiled(path, lambda share: progress(0.8 * share))
    # Every tile's, since another game knows other tiles; twice the size, for dense screens.
    return Import(tiled), tile_pictures(tiled.tiles.values(), 2 * PICTURE, partial(progress, 0.9))
