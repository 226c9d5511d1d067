"""Widgets that show users' text as text, never as markup or mnemonics."""

from __future__ import annotations

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QInputDialog, QLabel, QMessageBox, QSizePolicy, QWidget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """The theme styles the roles `title`, `heading`, `muted` and `error`."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def tooltip(*lines: str) -> str:
    """Qt reads a tooltip as HTML if it looks like HTML, so it always is."""
    return "<qt>" + "<br>".join(html.escape(line) for line in lines if line) + "</qt>" if any(lines) else ""


def caption(text: str) -> str:
    """For a button, tab or menu item, where & would mark a mnemonic."""
    return text.replace("&", "&&")


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
    box = QMessageBox(icon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def warn(parent: QWidget | None, title: str, text: str) -> None:
    box = message_box(parent, QMessageBox.Icon.Warning, title, text)
    box.exec()
    box.deleteLater()


class ElidedLabel(QLabel):
    """One line that shortens itself instead of widening the window."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        painter = QPainter(self)
        painter.drawText(room, self.alignment(), shown)
        painter.end()


def ask_text(parent: QWidget, title: str, question: str, answer: str = "") -> str | None:
    """None if the user cancels."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(f"<qt>{html.escape(question)}</qt>")
    dialog.setTextValue(answer)
    dialog.resize(360, 0)
    text = dialog.textValue() if dialog.exec() else None
    dialog.deleteLater()
    return text
