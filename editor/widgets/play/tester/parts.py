"""Small pieces that the tester's panels share."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QPushButton, QToolButton

from ... import theme
from ...labels import caption, tooltip


class IconButton(QToolButton):
    def __init__(self, name: str, what: str, picture: str, run: Callable[[], object]) -> None:
        super().__init__()
        self._picture = picture
        self.setObjectName(name)
        self.setAccessibleName(what)
        self.setToolTip(tooltip(what))
        self.setAutoRaise(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIcon(theme.icon(picture))
        self.clicked.connect(lambda: run())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.setIcon(theme.icon(self._picture))


def button(name: str, text: str, help: str, run: Callable[[], object]) -> QPushButton:
    """A click leaves the keyboard with the map."""
    made = QPushButton(caption(text))
    made.setObjectName(name)
    made.setToolTip(tooltip(help))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: run())
    return made


def switch(name: str, text: str, help: str, run: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setText(caption(text))
    made.setCheckable(True)
    made.setProperty("role", "tile")
    made.setObjectName(name)
    made.setToolTip(tooltip(help))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: run())
    return made


def drop_down(name: str, what: str, letters: int) -> QComboBox:
    """It asks for room for so many letters, whatever it holds."""
    box = QComboBox()
    box.setObjectName(name)
    box.setAccessibleName(what)
    box.setToolTip(tooltip(what))
    box.setMinimumContentsLength(letters)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def foot(dialog: QDialog, accept: str) -> QDialogButtonBox:
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    box.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


def accepted(dialog: QDialog) -> bool:
    """Runs it. Its fields can be read until control returns to the event loop."""
    answer = bool(dialog.exec())
    dialog.deleteLater()
    return answer
