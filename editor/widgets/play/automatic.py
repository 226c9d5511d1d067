"""Switches for the kinds of question that people would rather not be asked."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from ...engine.display import Button
from ..labels import label
from .choices import dress


class Automatic(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        # The ids of those that are switched on.
        self.kinds: set[str] = set()
        self._boxes: dict[str, QCheckBox] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(8, 8, 8, 8)
        self._column.addWidget(label("Decide these for me, without asking:", "muted", wrap=True))
        self._column.addStretch()

    def present(self, questions: Sequence[Button]) -> None:
        for question in questions:
            if question.id not in self._boxes:
                box = self._boxes[question.id] = QCheckBox()
                dress(box, question)
                box.setObjectName(f"automatic:{question.id}")
                box.toggled.connect(self._read)
                self._column.insertWidget(len(self._boxes), box)

    def switch_on(self, question: str) -> None:
        self._boxes[question].setChecked(True)

    def _read(self) -> None:
        self.kinds.clear()
        self.kinds.update(question for question, box in self._boxes.items() if box.isChecked())
        self.changed.emit()
