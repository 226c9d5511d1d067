"""The window's safety net, and its commands in the File menu."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ..commands import Command, editing, on_document
from .autosave import Autosave
from .backups import choose_backup
from .recovering import offer_recovery
from .watching import Watch

if TYPE_CHECKING:
    from ..window import MainWindow


class SafetyNet:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self.autosave = Autosave(window)
        self.watch = Watch(window)

    def over(self, pages: QWidget) -> QWidget:
        """The pages, under the strips that speak for it."""
        holder = QWidget()
        layout = QVBoxLayout(holder)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.autosave.notice)
        layout.addWidget(self.watch.notice)
        layout.addWidget(pages, 1)
        return holder

    def follow(self) -> None:
        self.autosave.follow()
        self.watch.present()

    def shut_down(self) -> None:
        self.watch.timer.stop()
        self.autosave.shut_down()

    def commands(self) -> Iterator[Command]:
        window, filing = self._window, self._window.filing
        yield Command(
            "file.reload",
            "Reloa&d",
            "Show the file as it is on disk. Undo brings your version back",
            on_document(window, filing.reload),
            ("Ctrl+R",),
            enabled=editing(window, lambda document: document.path is not None),
        )
        yield Command(
            "file.reopen",
            "Reopen the last closed &tab",
            "Open the document that was closed last",
            filing.reopen,
            ("Ctrl+Shift+T",),
            enabled=lambda: bool(filing.closed) and window.playing is None,
        )
        yield Command(
            "file.backups",
            "Open a &backup…",
            "Open an earlier version of a file that you have saved",
            partial(choose_backup, window),
            icon="history",
        )
        yield Command(
            "file.recover",
            "Recover &unsaved work…",
            "Look for work that was left unsaved when Hexwright stopped",
            partial(offer_recovery, window, True),
        )
