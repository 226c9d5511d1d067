"""What the lists of recovery copies and of backups have in common."""

from __future__ import annotations

from datetime import date, datetime
from pathlib import Path

from PySide6.QtCore import QDate, QLocale, Qt, QTime, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ..labels import label, tooltip

Role = QDialogButtonBox.ButtonRole
_WIDEST_NAME = 280


def moment(when: datetime) -> str:
    locale, days = QLocale(), (date.today() - when.date()).days
    day = {0: "Today", 1: "Yesterday"}.get(days) or locale.toString(
        QDate(when.year, when.month, when.day), "d MMM yyyy"
    )
    return f"{day}, {QTime(when.hour, when.minute, when.second).toString('HH:mm:ss')}"


class Listing(QDialog):
    def __init__(
        self, parent: QWidget, title: str, words: str, columns: tuple[str, ...], folder: Path
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(760, 360)
        self.rows = QTreeWidget()
        self.rows.setAccessibleName(title)
        self.rows.setHeaderLabels(columns)
        self.rows.setRootIsDecorated(False)
        self.rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.buttons = QDialogButtonBox()
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        show = self.offer("Show the &folder", f"Open {folder}", Role.HelpRole)
        show.setEnabled(folder.is_dir())
        show.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder))))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 16, 18, 16)
        layout.setSpacing(8)
        layout.addWidget(label(title, "title"))
        layout.addWidget(label(words, wrap=True))
        layout.addWidget(self.rows, 1)
        layout.addWidget(self.buttons)
        self.rows.setFocus()

    def offer(self, text: str, help: str, role: Role) -> QPushButton:
        button = self.buttons.addButton(text, role)
        button.setToolTip(tooltip(help))
        button.setAutoDefault(False)
        if role == Role.AcceptRole:
            button.setDefault(True)
        return button

    def add(self, *cells: str) -> QTreeWidgetItem:
        row = QTreeWidgetItem(self.rows, list(cells))
        for column, text in enumerate(cells):
            row.setToolTip(column, tooltip(text))
        return row

    def fit(self) -> None:
        self.rows.setCurrentIndex(self.rows.model().index(0, 0))
        for column in range(self.rows.columnCount() - 1):
            self.rows.resizeColumnToContents(column)
            self.rows.setColumnWidth(column, min(self.rows.columnWidth(column) + 18, _WIDEST_NAME))
