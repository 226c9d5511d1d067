"""The document in front. Docks listen here, so that they need not follow each document."""

from __future__ import annotations

from PySide6.QtCore import QObject, Signal, SignalInstance

from .document import Document


class Workspace(QObject):
    switched = Signal()
    # Each also follows a switch.
    changed = Signal()
    selected = Signal()
    marked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document: Document | None = None

    def switch(self, document: Document | None) -> None:
        if document is self.document:
            return
        for source, relay in self._relays():
            source.disconnect(relay)
        self.document = document
        for source, relay in self._relays():
            source.connect(relay)
        self.switched.emit()
        self.changed.emit()
        self.selected.emit()
        self.marked.emit()

    def _relays(self) -> list[tuple[SignalInstance, SignalInstance]]:
        document = self.document
        if document is None:
            return []
        return [
            (document.changed, self.changed),
            (document.selected, self.selected),
            (document.marked, self.marked),
        ]
