"""A blueprint editor's list of what is wrong, with a button for the obvious cure."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QWidget

from ...engine.kit import blueprints
from ..labels import label, tooltip
from ..theme import colours, icon
from .bench import Bench
from .layout import column

Flaw = TypeVar("Flaw", bound=blueprints.Flaw)


class FlawList(QWidget, Generic[Flaw]):
    def __init__(
        self,
        bench: Bench,
        noun: str,
        flaws: Callable[[], Sequence[Flaw]],
        visit: Callable[[Flaw, bool], None],
        put: Callable[[Any, str], None],
    ) -> None:
        """`visit` is told whether to take the keyboard there: for a click or Enter, not an arrow key."""
        super().__init__()
        self._noun, self._flaws, self._go, self._put = noun, flaws, visit, put
        self._shown: list[str] | None = None
        self._list = QListWidget()
        self._list.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 10)
        self._list.setWordWrap(True)
        self._list.setIconSize(QSize(16, 16))
        self._list.currentRowChanged.connect(lambda: self._visit(False))
        self._list.itemClicked.connect(lambda: self._visit(True))
        self._list.itemActivated.connect(lambda: self._visit(True))
        self._button = bench.button("fix", "Fix", "auto-fix", self._fix, "")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        bench.named(self._list, "problems", f"The {noun}'s problems", "Click one to go to it")
        layout.addWidget(self._list)
        self._cure = label("", "muted", wrap=True)
        self._cure.setAlignment(Qt.AlignmentFlag.AlignTop)
        aside = column(self._button, self._cure, gap=1)
        aside.setFixedSize(self.fontMetrics().averageCharWidth() * 26, self._list.maximumHeight())
        layout.addWidget(aside)
        bench.watch(self._update)

    def _chosen(self) -> Flaw | None:
        return next(iter(self._flaws()[max(0, self._list.currentRow()) :]), None)

    def _update(self) -> None:
        flaws, theme = self._flaws(), colours()
        if (messages := [flaw.message for flaw in flaws]) != self._shown:
            self._shown = messages
            icons = {"error": icon("alert-circle", theme.error), "warning": icon("alert", theme.warning)}
            with QSignalBlocker(self._list):
                self._list.clear()
                for flaw in flaws:
                    self._list.addItem(QListWidgetItem(icons[flaw.severity], flaw.message))
                if flaws:
                    self._list.setCurrentRow(0)
                else:
                    sound = f"The {self._noun} is sound."
                    self._list.addItem(QListWidgetItem(icon("check-circle", theme.good), sound))
        cure = chosen.cure if (chosen := self._chosen()) else None
        self._button.setEnabled(cure is not None)
        self._cure.setText(cure[0] if cure else "")
        self._button.setToolTip(tooltip(cure[0] if cure else "Choose a problem that has an obvious cure"))

    def _visit(self, takes_focus: bool) -> None:
        if flaw := self._chosen():
            self._go(flaw, takes_focus)

    def _fix(self) -> None:
        if (flaw := self._chosen()) and flaw.cure:
            self._put(flaw.cure[1], self._noun)
