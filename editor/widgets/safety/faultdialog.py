"""The one dialog for faults. Those that come while it is open join it."""

from __future__ import annotations

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from ..labels import label

_CAUSE = "This is a fault in Hexwright, not something that you did. The last action may not have finished. "
_KEPT = "Any unsaved work has a recovery copy, and you can carry on."
_NOT_KEPT = "A recovery copy could not be written, so save your work now, under another name."


class FaultDialog(QDialog):
    def __init__(self, parent: QWidget, about: str) -> None:
        super().__init__(parent)
        self.setObjectName("fault")
        self.setWindowTitle("Something went wrong")
        self.setModal(True)
        self.resize(720, 440)
        self.words = label(wrap=True)
        self.details = QPlainTextEdit(f"{about}\n", readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("Details of the fault")
        self.details.setToolTip("Where in Hexwright it happened. Include this if you report the fault")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox()
        self._copy = buttons.addButton("&Copy the details", QDialogButtonBox.ButtonRole.ActionRole)
        self._copy.setToolTip("Put them on the clipboard, to paste into a report")
        self._copy.clicked.connect(self._to_clipboard)
        carry_on = buttons.addButton("Carry on", QDialogButtonBox.ButtonRole.AcceptRole)
        carry_on.setToolTip("Go back to your work")
        carry_on.setDefault(True)
        buttons.accepted.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 16, 18, 16)
        layout.setSpacing(8)
        layout.addWidget(label("Something went wrong", "title"))
        layout.addWidget(self.words)
        layout.addWidget(self.details, 1)
        layout.addWidget(buttons)
        carry_on.setFocus()

    def add(self, trace: str, is_kept: bool) -> None:
        self.words.setText(_CAUSE + (_KEPT if is_kept else _NOT_KEPT))
        self.details.appendPlainText(trace)
        self._copy.setText("&Copy the details")

    def _to_clipboard(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
        self._copy.setText("&Copied")
