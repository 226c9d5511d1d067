"""The log of the game."""

from __future__ import annotations

from typing import Literal

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from .. import theme

Style = Literal["heading", "line", "strong"]


class Pages(QTextEdit):
    """Plain text under headings, each line with an aside in a fainter ink."""

    def __init__(self, name: str, follow: bool) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setObjectName(name.lower())
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(8)
        self._lines: list[tuple[Style, str, str, str]] = []
        self._following = follow
        if follow:
            self.verticalScrollBar().rangeChanged.connect(self._follow)
            self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def write(self, style: Style, text: str, aside: str = "", colour: str = "") -> None:
        self._lines.append((style, text, aside, colour))
        cursor, block = QTextCursor(self.document()), QTextBlockFormat()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        block.setTopMargin(10 if style == "heading" else 4)
        if not self.document().isEmpty():
            cursor.insertBlock(block)
        chip, words, faint = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        if colour:
            chip.setForeground(QColor(colour))
            cursor.insertText("■ ", chip)
        words.setFontWeight(QFont.Weight.Normal if style == "line" else QFont.Weight.DemiBold)
        cursor.insertText(text, words)
        if aside:
            faint.setForeground(QColor(theme.colours().muted))
            cursor.insertText(f" {aside}", faint)

    def wipe(self) -> None:
        self._lines = []
        self.clear()
        self.document().setDocumentMargin(8)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and not self.document().isEmpty():
            lines = self._lines
            self.wipe()
            for line in lines:
                self.write(*line)

    def _follow(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self, value: int) -> None:
        self._following = value == self.verticalScrollBar().maximum()
