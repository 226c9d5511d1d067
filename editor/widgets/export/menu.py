"""The File menu's exports. What they need is imported on first use, so that the window opens sooner."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QMenu, QWidget

from ...model.scenario import Scenario
from ..commands import Command, editing, on_document
from ..document import Document

if TYPE_CHECKING:
    from ..window import MainWindow
    from .request import Request


class _Last(NamedTuple):
    request: Request
    path: Path
    written: int | None


class Exporting:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._last: WeakKeyDictionary[Document, _Last] = WeakKeyDictionary()
        self.menu = QMenu("&Export", window)
        self.menu.aboutToShow.connect(self._list_kinds)

    def commands(self) -> Iterator[Command]:
        window, enabled = self._window, editing(self._window)
        yield Command(
            "file.export",
            "E&xport as…",
            "Make a PDF, an image, a document, a VASSAL module or a Tiled map",
            on_document(window, self._ask),
            ("Ctrl+Shift+E",),
            "file-export-outline",
            enabled,
        )
        yield Command(
            "file.export_again",
            "Export a&gain",
            "Repeat this document's last export, to the same file",
            on_document(window, self._repeat),
            ("Ctrl+E",),
            enabled=enabled,
        )
        yield Command(
            "file.print",
            "&Print…",
            "Print the scenario card, the map or the counters",
            on_document(window, partial(self._ask, to_print=True)),
            ("Ctrl+P",),
            "printer-outline",
            enabled,
        )

    def _list_kinds(self) -> None:
        from ...formats.exports.kinds import suited

        self.menu.clear()
        document = self._window.workspace.document
        if not (document and self._window.is_editing):
            self.menu.addAction("Nothing is being edited").setEnabled(False)
            return
        for kind in suited(_subject(document)):
            action = self.menu.addAction(f"{kind.name}…")
            action.setStatusTip(kind.help)
            action.triggered.connect(lambda _=False, kind=kind: self._ask(document, kind.id))

    def _ask(self, document: Document, kind_id: str = "", to_print: bool = False) -> None:
        from .dialog import ExportDialog

        if canvas := self._window.editor.canvas:
            canvas.cancel_gesture()
        frame = document.hexmap.frame
        dialog = ExportDialog(
            self._window,
            self._window.settings,
            _subject(document),
            document.editing,
            [frame.label(at) for at in sorted(document.hexes) if at in frame],
            save=partial(self._save_as, document),
            send=partial(self._print, document),
            kind_id=kind_id,
            to_print=to_print,
        )
        dialog.exec()
        dialog.deleteLater()

    def _repeat(self, document: Document) -> None:
        if last := self._last.get(document):
            untouched = [last.path] if _written(last.path) == last.written else []
            self._save(document, self._window, last.request, last.path, untouched)
        else:
            self._ask(document)

    def _save_as(self, document: Document, parent: QWidget, request: Request) -> bool:
        from .saving import choose_file

        kept = Path(self._window.settings.text("export/folder"))
        folder = kept if kept.is_absolute() and kept.is_dir() else self._window.filing.folder()
        path = choose_file(parent, document.base, request, folder)
        return path is not None and self._save(document, parent, request, path, [path])

    def _save(
        self, document: Document, parent: QWidget, request: Request, path: Path, agreed: list[Path]
    ) -> bool:
        from .saving import save

        if not save(parent, _subject(document), request, path, agreed):
            return False
        self._last[document] = _Last(request, path, _written(path))
        self._window.settings.set("export/folder", str(path.parent))
        self._window.statusBar().showMessage(f"Exported {path}", 5000)
        return True

    def _print(self, document: Document, parent: QWidget, request: Request) -> bool:
        from .printing import print_out

        if sent := print_out(parent, _subject(document), request):
            self._window.statusBar().showMessage("Sent to the printer", 5000)
        return sent


def _subject(document: Document) -> Scenario:
    return document.base.changed(sides=(), groups=()) if document.is_board else document.base


def _written(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
