"""This package's commands in the Map menu."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu

from ...edits.boards.baking import baked
from ...model import personal
from ...model.errors import InputError
from ...model.scenario import Scenario
from ..commands import Command, editing, on_document
from ..document import Document
from ..labels import warn
from .arrangedialog import ask_for_arrangement
from .document import BoardDocument
from .resizedialog import ask_for_size
from .standins import StandInsDialog

if TYPE_CHECKING:
    from ..window import MainWindow


def fill(window: MainWindow, menu: QMenu) -> None:
    window.commands.declare(_commands(window))
    window.commands.fill(
        menu, "map.arrange map.resize - map.generate map.as_board map.stand_ins map.folder -"
    )


def _commands(window: MainWindow) -> Iterator[Command]:
    def free() -> bool:
        return window.playing is None

    yield Command(
        "map.arrange",
        "&Arrange boards…",
        "Build the map from several boards",
        partial(_arrange, window),
        ("Ctrl+B",),
        "view-grid-plus-outline",
        lambda: free() and not editing(window, lambda document: document.is_board)(),
    )
    yield Command(
        "map.resize",
        "&Resize map…",
        "Grow or shrink a map of one board, at any edge",
        on_document(window, partial(_resize, window)),
        icon="resize",
        enabled=editing(window, _has_one_board),
    )
    yield Command(
        "map.generate",
        "&Generate a board…",
        "Make a geomorphic board from a seed",
        window.filing.generate,
        icon="dice-5-outline",
        enabled=free,
    )
    yield Command(
        "map.as_board",
        "Save this map as a &board…",
        "Keep a map of one board for other scenarios",
        on_document(window, lambda document: window.filing.save_as(BoardDocument(baked(document.committed)))),
        enabled=editing(window, lambda document: _has_one_board(document) and not document.is_board),
    )
    yield Command(
        "map.stand_ins",
        "&Use my boards in place of the stand-ins…",
        "Open library scenarios on boards of your own",
        partial(_choose_stand_ins, window),
    )
    yield Command(
        "map.folder",
        "Show my library &folder",
        "Open the folder that holds your boards and overlays",
        partial(_show_folder, window),
        icon="folder-account-outline",
    )


def _has_one_board(document: Document) -> bool:
    return len(document.committed.map.placements) == 1


def _to_carry(document: Document) -> Scenario:
    """The base takes its variants along. A variant that changes its own map leaves the others alone."""
    return document.committed.changed(variants=()) if document.editing else document.committed


def _carried(document: Document, result: Scenario) -> Scenario:
    return result.changed(variants=document.committed.variants) if document.editing else result


def _arrange(window: MainWindow) -> None:
    document, canvas = window.workspace.document, window.editor.canvas
    if not (window.is_editing and document and canvas):
        window.filing.new_on_boards()
        return
    canvas.cancel_gesture()
    before = _to_carry(document)
    if (arranged := ask_for_arrangement(window, before)) and arranged != before:
        document.commit("Arrange boards", _carried(document, arranged), hexes=frozenset())
        canvas.fit()


def _resize(window: MainWindow, document: Document) -> None:
    canvas = window.editor.canvas
    assert canvas is not None
    canvas.cancel_gesture()
    before = _to_carry(document)
    if (resized := ask_for_size(window, before)) and resized != before:
        document.commit("Resize map", _carried(document, resized))
        canvas.fit()


def _choose_stand_ins(window: MainWindow) -> None:
    dialog = StandInsDialog(window, window.settings)
    dialog.exec()
    dialog.deleteLater()


def _show_folder(window: MainWindow) -> None:
    try:
        folder = personal.made_folder()
    except InputError as error:
        warn(window, "Cannot show the folder", str(error))
        return
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
        warn(window, "Your library folder", f"No file manager opened it. The folder is {folder}")
