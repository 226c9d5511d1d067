"""What the validator has found. Clicking a problem goes to its place, and its buttons mend or show it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListView,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from ...model.problems import Problem, counted
from ..labels import caption, label, tooltip
from ..replay.viewer import open_replay
from ..theme import colours, icon
from ..validation import Validation

_Index = QModelIndex | QPersistentModelIndex
_INDENT = 26


def summary(validation: Validation) -> str:
    errors = sum(problem.severity == "error" for problem in validation.problems)
    warnings = len(validation.problems) - errors
    counts = [counted(number, noun) for number, noun in ((errors, "error"), (warnings, "warning")) if number]
    return ", ".join(counts) or ("Checking…" if validation.stage == "checking" else "No problems")


class _Wrapped(QStyledItemDelegate):
    """Qt's own wrapping forgets the icon's width, and cuts off the last line. Buttons go under the text."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        width = self._view.viewport().width() - 2 * self._view.spacing()
        room = QRect(0, 0, width - self._view.iconSize().width() - 18, 0)
        text = self._view.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, index.data())
        buttons = self._view.indexWidget(index)
        return QSize(width, text.height() + 6 + (buttons.sizeHint().height() if buttons else 0))

    def initStyleOption(self, option: QStyleOptionViewItem, index: _Index) -> None:
        super().initStyleOption(option, index)
        top = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft
        option.displayAlignment = option.decorationAlignment = top

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: _Index) -> None:
        row = option.rect
        editor.setGeometry(row.adjusted(_INDENT, row.height() - editor.sizeHint().height(), 0, 0))


class Problems(QWidget):
    # Carries a Where, and the ids of the variants in which to look.
    chosen = Signal(object, object)

    def __init__(self, validation: Validation) -> None:
        super().__init__()
        self._validation = validation
        self._listed: list[Problem] = []
        self.progress = label(role="muted", wrap=True)
        self.progress.setContentsMargins(8, 3, 8, 3)
        self.list = QListWidget()
        self.list.setAccessibleName("Problems")
        self.list.setToolTip("Click a problem to go to it. Errors stop a play-test; warnings do not")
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
        self.list.currentRowChanged.connect(self._order_tabs)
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
            item = QListWidgetItem(pictures[problem.severity], problem.message)
            self.list.addItem(item)
            if problem.fix:
                self._offer(item, "fix", f"Fix: {problem.fix.label}", partial(self._fix, problem))
            elif problem.replay:
                self._offer(item, "replay", "Open replay", partial(self._watch, problem))
        self.list.doItemsLayout()
        self._order_tabs()

    def button(self, row: int) -> QPushButton | None:
        holder = self.list.itemWidget(self.list.item(row))
        return holder.findChild(QPushButton) if holder else None

    def _offer(self, item: QListWidgetItem, name: str, text: str, command: Callable[[], None]) -> None:
        button = QPushButton(caption(text), autoDefault=True)
        button.setObjectName(name)
        button.setToolTip(tooltip(text))
        button.setAccessibleDescription(item.text())
        button.clicked.connect(lambda: command())
        holder = QWidget()
        row = QHBoxLayout(holder)
        row.setContentsMargins(0, 0, 4, 4)
        row.addWidget(button)
        row.addStretch()
        self.list.setItemWidget(item, holder)

    def _order_tabs(self) -> None:
        """Tab goes from the list to the button of the current row, and on down."""
        if self.list.hasFocus() or self.list.currentRow() < 0:
            rows, first = range(self.list.count()), max(0, self.list.currentRow())
            buttons = filter(None, map(self.button, [*rows[first:], *rows[:first]]))
            for before, after in pairwise([self.list, *buttons]):
                QWidget.setTabOrder(before, after)

    def _fix(self, problem: Problem) -> None:
        # Its button is about to go.
        self.list.setFocus()
        if not self._validation.fix(problem):
            self.progress.setText("Not fixed: the scenario has changed since it was checked. Checking again…")

    def _watch(self, problem: Problem) -> None:
        assert problem.replay
        open_replay(self.window(), problem.replay, problem.message, at_end=True)

    def _follow(self) -> None:
        validation = self._validation
        trials = f" Bots played {counted(validation.games, 'trial game')}." if validation.games else ""
        trials += " Rules in words were not simulated." if trials and validation.has_prose else ""
        self.progress.setText(
            {
                "checking": "Checking…",
                "playing": f"{summary(validation)} so far. Checking further…",
                "done": f"{summary(validation)}.{trials}",
            }[validation.stage]
        )
        if validation.problems != self._listed:
            self._listed = validation.problems
            self.rebuild()

    def _choose(self, item: QListWidgetItem) -> None:
        problem = self._listed[self.list.row(item)]
        self.chosen.emit(problem.where, problem.variants)
