"""The window's labs, one for each document that has asked for it, and their commands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from ...model.problems import Where
from ..commands import Command
from ..document import Document

if TYPE_CHECKING:
    from ..window import MainWindow
    from .page import LabPage


class Labs:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._pages: dict[Document, LabPage] = {}
        window.editor.removed.connect(self._close)

    def find(self, widget: QWidget) -> LabPage | None:
        return next((page for page in self._pages.values() if page is widget), None)

    def commands(self) -> Iterator[Command]:
        window = self._window

        def can_open() -> bool:
            document = window.workspace.document
            return bool(window.lab or (window.is_editing and document and not document.is_board))

        yield Command(
            "lab.open",
            "Balance &lab",
            "Have bots play it many times, and see whether it is fair",
            lambda: window.lab.play() if window.lab else self._open(),
            ("F6",),
            "scale-balance",
            can_open,
            short="Balance",
        )
        yield Command(
            "lab.leave",
            "L&eave the lab",
            "Go back to the editor; games in hand go on",
            window.show_editor,
            ("Shift+F6",),
            enabled=lambda: window.lab is not None,
        )

    def _open(self) -> None:
        # The window starts sooner without the lab's code.
        from .page import LabPage

        window, document = self._window, self._window.workspace.document
        assert document is not None and window.editor.canvas is not None
        window.editor.canvas.cancel_gesture()
        if document not in self._pages:
            page = self._pages[document] = LabPage(document, window.filing.folder)
            page.left.connect(window.show_editor)
            page.located.connect(self._locate)
        window.show_lab(self._pages[document])
        self._pages[document].run.setFocus()

    def _locate(self, where: Where, variants: tuple[str, ...]) -> None:
        self._window.show_editor()
        self._window.editor.go_to(where, variants)

    def _close(self, document: Document) -> None:
        if page := self._pages.pop(document, None):
            page.bench.shut_down()
            page.deleteLater()
