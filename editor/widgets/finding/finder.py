"""A list that narrows as the user types: of commands to run, or of shortcuts to look up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ..labels import ElidedLabel, tooltip
from .entries import Entry, commands, shortcuts

if TYPE_CHECKING:
    from ..window import MainWindow

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
# In characters.
_COLUMNS = (62, 27, 25)


class Finder(QDialog):
    def __init__(self, parent: QWidget, title: str, entries: Iterable[Entry], runs: bool) -> None:
        """With `runs`, Enter accepts the chosen entry, if its command can be used now."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self._entries, self._runs = list(entries), runs
        self.shown: list[Entry] = []
        self.query = QLineEdit(placeholderText="Type a word or a key, such as zoom or Ctrl+G")
        self.query.setAccessibleName("Search")
        self.query.setToolTip("Only rows that have every word are listed. The arrow keys choose one")
        self.rows = QTreeWidget()
        self.rows.setRootIsDecorated(False)
        self.rows.setUniformRowHeights(True)
        self.rows.setAllColumnsShowFocus(True)
        self.rows.setHeaderLabels(["Command" if runs else "To", "Keys", "Where"])
        self.rows.setAccessibleName(title)
        self.rows.setToolTip("Double-click one to run it" if runs else "Type above to narrow this list")
        for column, width in enumerate(_COLUMNS):
            self.rows.setColumnWidth(column, width * self.fontMetrics().averageCharWidth())
        self.about = ElidedLabel()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for part in (self.query, self.rows, self.about, buttons):
            layout.addWidget(part)
        self.query.textChanged.connect(self._narrow)
        self.rows.currentItemChanged.connect(self._describe)
        self.rows.itemDoubleClicked.connect(self._run)
        self._narrow()
        self.resize(sum(_COLUMNS) * self.fontMetrics().averageCharWidth() + 60, 520)

    @property
    def chosen(self) -> Entry | None:
        row = self.rows.currentIndex().row()
        return self.shown[row] if 0 <= row < len(self.shown) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES and self.query.hasFocus():
            self.rows.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        else:
            super().keyPressEvent(event)

    def _is_off(self, entry: Entry) -> bool:
        return self._runs and not (entry.action and entry.action.isEnabled())

    def _run(self) -> None:
        if self._runs and self.chosen and not self._is_off(self.chosen):
            self.accept()

    def _narrow(self) -> None:
        query = self.query.text()
        ranked = [(each.rank(query) if query.strip() else 0, each) for each in self._entries]
        found = [(self._is_off(each), rank, each) for rank, each in ranked if rank is not None]
        self.rows.clear()
        self.shown = [each for *_, each in sorted(found, key=lambda row: row[:2])]
        faded = QApplication.palette().color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
        for entry in self.shown:
            item = QTreeWidgetItem(self.rows, [entry.name, entry.keys, entry.place])
            for column in range(len(_COLUMNS)):
                item.setToolTip(column, tooltip(entry.name, entry.help))
                if self._is_off(entry):
                    item.setForeground(column, faded)
        self.rows.setCurrentIndex(self.rows.model().index(0, 0))
        self._describe()

    def _describe(self) -> None:
        if entry := self.chosen:
            self.about.setText("It cannot be used just now. " * self._is_off(entry) + entry.help)
        else:
            self.about.setText("Nothing has all those words.")


def find_command(window: MainWindow) -> None:
    window.commands.refresh()
    offered = (
        each
        for each in commands(window.menuBar())
        if each.action and each.action.isVisible() and each.action is not window.commands["help.find"]
    )
    finder = Finder(window, "Find a command", offered, runs=True)
    chosen = finder.chosen if finder.exec() else None
    finder.deleteLater()
    if chosen and chosen.action:
        chosen.action.trigger()


def show_shortcuts(window: MainWindow) -> None:
    finder = Finder(window, "Keyboard shortcuts", shortcuts(window), runs=False)
    finder.exec()
    finder.deleteLater()
