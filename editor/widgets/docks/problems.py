"""What the validator has found. Clicking a problem goes to its place."""

from __future__ import annotations

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from ...model.problems import Problem, counted
from ..labels import label
from ..theme import colours, icon
from ..validation import Validation


def summary(validation: Validation) -> str:
    errors = sum(problem.severity == "error" for problem in validation.problems)
    warnings = len(validation.problems) - errors
    counts = [counted(number, noun) for number, noun in ((errors, "error"), (warnings, "warning")) if number]
    return ", ".join(counts) or ("Checking…" if validation.stage == "checking" else "No problems")


class _Wrapped(QStyledItemDelegate):
    """Qt's own wrapping forgets the icon's width, and cuts off the last line."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        width = self._view.viewport().width() - 2 * self._view.spacing()
        room = QRect(0, 0, width - self._view.iconSize().width() - 18, 0)
        text = self._view.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(width, text.height() + 6)


class Problems(QWidget):
    # Carries a Where.
    chosen = Signal(object)

    def __init__(self, validation: Validation) -> None:
        super().__init__()
        self._validation = validation
        self._listed: list[Problem] = []
        self.progress = label(role="muted", wrap=True)
        self.progress.setContentsMargins(8, 3, 8, 3)
        self.list = QListWidget()
        self.list.setAccessibleName("Problems")
        self.list.setWordWrap(True)
        self.list.setSpacing(2)
        self.list.setIconSize(QSize(18, 18))
        self.list.setItemDelegate(_Wrapped(self.list))
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.progress)
        layout.addWidget(self.list)
        validation.updated.connect(self._follow)

    def rebuild(self) -> None:
        self.list.clear()
        pictures = {
            "error": icon("close-circle", colours().error),
            "warning": icon("alert", colours().warning),
        }
        for problem in self._listed:
            self.list.addItem(QListWidgetItem(pictures[problem.severity], problem.message))

    def _follow(self) -> None:
        validation = self._validation
        trials = f" Bots played {counted(validation.games, 'trial game')}." if validation.games else ""
        self.progress.setText(
            {
                "checking": "Checking…",
                "playing": f"{summary(validation)} so far. Bots are playing it…",
                "done": f"{summary(validation)}.{trials}",
            }[validation.stage]
        )
        if validation.problems != self._listed:
            self._listed = validation.problems
            self.rebuild()

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(self._listed[self.list.row(item)].where)
