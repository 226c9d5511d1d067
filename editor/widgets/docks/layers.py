"""The map's layers, each with a box to show it and a box to lock it."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from ...edits.layers import LAYERS
from ..toolbox import Toolbox
from ..workspace import Workspace

SHOWN, LOCKED = 1, 2


def _state(on: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if on else Qt.CheckState.Unchecked


class LayerList(QTreeWidget):
    def __init__(self, workspace: Workspace, toolbox: Toolbox) -> None:
        super().__init__()
        self.setAccessibleName("Layers")
        self.setToolTip("Tools leave hidden and locked layers alone. Ctrl+H hides one, and Ctrl+L locks it")
        self.setHeaderLabels(["Layer", "Show", "Lock"])
        self.setRootIsDecorated(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._workspace = workspace
        self._toolbox = toolbox
        self.rows = {layer: QTreeWidgetItem(self, [name]) for layer, name in LAYERS.items()}
        for row in self.rows.values():
            row.setToolTip(SHOWN, "Show or hide it (Ctrl+H). Tools leave a hidden layer alone.")
            row.setToolTip(LOCKED, "Keep the tools from changing it (Ctrl+L)")
        self.itemChanged.connect(self._store)
        self.currentItemChanged.connect(self._choose)
        workspace.marked.connect(self._follow)
        toolbox.changed.connect(self._follow)

    def _follow(self) -> None:
        document = self._workspace.document
        if document is None:
            return
        with QSignalBlocker(self):
            for layer, row in self.rows.items():
                row.setCheckState(SHOWN, _state(layer not in document.layers.hidden))
                row.setCheckState(LOCKED, _state(layer in document.layers.locked))
                row.setHidden(not self._toolbox.suits(layer, document))
            if self.currentItem() is not self.rows[self._toolbox.layer]:
                self.setCurrentItem(self.rows[self._toolbox.layer])
        self.viewport().update()

    def _choose(self, chosen: QTreeWidgetItem) -> None:
        self._toolbox.adjust(layer=next(layer for layer, row in self.rows.items() if row is chosen))

    def _store(self, ticked: QTreeWidgetItem) -> None:
        def having(column: int, on: bool) -> frozenset[str]:
            return frozenset(
                layer for layer, row in self.rows.items() if row.checkState(column) == _state(on)
            )

        if document := self._workspace.document:
            document.set_layers(
                replace(document.layers, hidden=having(SHOWN, False), locked=having(LOCKED, True))
            )
        self._choose(ticked)
