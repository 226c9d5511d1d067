"""The dice editor's list of what is wrong with the die."""

from __future__ import annotations

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QWidget

from ...rulesets.diceland.soundness import Flaw
from ..labels import tooltip
from ..theme import colours, icon
from .dicebench import DieBench


class Problems(QWidget):
    def __init__(self, bench: DieBench) -> None:
        super().__init__()
        self._bench = bench
        self._shown: list[Flaw] | None = None
        self._list = QListWidget()
        self._list.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 10)
        self._list.setWordWrap(True)
        self._list.setIconSize(QSize(16, 16))
        self._list.currentRowChanged.connect(self._visit)
        self._list.itemClicked.connect(self._visit)
        self._button = bench.button("fix", "Fix", "auto-fix", self._fix, "")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(bench.named(self._list, "problems", "The die's problems", "Click one to go to it"))
        layout.addWidget(self._button)
        bench.form.watch(self._update)

    def _chosen(self) -> Flaw | None:
        return next(iter(self._bench.flaws[max(0, self._list.currentRow()) :]), None)

    def _update(self) -> None:
        flaws, theme = self._bench.flaws, colours()
        if flaws != self._shown:
            self._shown = flaws
            icons = {"error": icon("alert-circle", theme.error), "warning": icon("alert", theme.warning)}
            with QSignalBlocker(self._list):
                self._list.clear()
                for flaw in flaws:
                    self._list.addItem(QListWidgetItem(icons[flaw.severity], flaw.message))
                if flaws:
                    self._list.setCurrentRow(0)
                else:
                    self._list.addItem(QListWidgetItem(icon("check-circle", theme.good), "The die is sound."))
        cure = chosen.cure if (chosen := self._chosen()) else None
        self._button.setEnabled(cure is not None)
        self._button.setToolTip(tooltip(cure[0] if cure else "Choose a problem that has an obvious cure"))

    def _visit(self) -> None:
        if flaw := self._chosen():
            self._bench.remember("tab", int(flaw.on_card))
            self._bench.choose(self._bench.place if flaw.face is None else flaw.face)

    def _fix(self) -> None:
        if (flaw := self._chosen()) and flaw.cure:
            self._bench.put(flaw.cure[1], "die")
