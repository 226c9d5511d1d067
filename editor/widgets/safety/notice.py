"""A strip across the window that says something important without interrupting."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from ..labels import label

# The same in both themes, so that it cannot be overlooked in either.
_STYLE = """
QFrame#notice { background: #ffc9a3; border-bottom: 1px solid #b8601a; }
QFrame#notice QLabel { color: #2b1505; }
"""


class Notice(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setAccessibleName(name)
        self.setStyleSheet(_STYLE)
        self.words = label(wrap=True)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(10, 3, 6, 3)
        self._row.addWidget(self.words, 1)
        self.hide()

    def offer(self, text: str, help: str, run: Callable[[], object]) -> QPushButton:
        button = QPushButton(text)
        button.setToolTip(help)
        button.clicked.connect(lambda: run())
        self._row.addWidget(button)
        return button

    def say(self, text: str) -> None:
        """Nothing hides it."""
        self.words.setText(text)
        self.setVisible(bool(text))
