"""Small controls that the lab's tabs share."""

from __future__ import annotations

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QWidget

from .. import theme
from ..labels import label, tooltip

# The height of a primary button, which the controls beside one share.
TALL = 28


def button(text: str, hint: str, primary: bool = False) -> QPushButton:
    """Enter presses it while it has the focus."""
    made = QPushButton(text, autoDefault=True)
    made.setToolTip(tooltip(hint))
    made.setMinimumHeight(TALL)
    if primary:
        made.setProperty("role", "primary")
    return made


class Strip(QWidget):
    """A sentence across the page, with what can be done about it. It hides when it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self._sign, self._words = label(), label(wrap=True)
        card = QFrame()
        card.setProperty("role", "card")
        self._row = QHBoxLayout(card)
        self._row.setContentsMargins(12, 6, 8, 6)
        self._row.addWidget(self._sign)
        self._row.addWidget(self._words, 1)
        outer = QHBoxLayout(self)
        outer.setContentsMargins(10, 8, 10, 2)
        outer.addWidget(card)
        self.hide()

    @property
    def text(self) -> str:
        return self._words.text()

    def add(self, text: str, hint: str, primary: bool = False) -> QPushButton:
        made = button(text, hint, primary)
        self._row.addWidget(made)
        return made

    def say(self, text: str, icon: str = "", colour: str = "") -> None:
        self._words.setText(text)
        if text:
            self._sign.setPixmap(theme.icon(icon, colour).pixmap(22))
        self.setVisible(bool(text))
