"""The log of the game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from .. import theme

Style = Literal["heading", "line", "strong"]
# A run of this many routine lines is folded into one.
_FOLD = 4


class _Line(NamedTuple):
    style: Style
    text: str
    aside: str = ""
    colour: str = ""


@dataclass(slots=True)
class _Run:
    # What its lines are, such as "moves"; nothing for a line on its own.
    name: str
    lines: list[_Line] = field(default_factory=list)
    opened: bool = False
    # Where it begins in the document.
    start: int = 0

    @property
    def folds(self) -> bool:
        return len(self.lines) >= _FOLD


class Pages(QTextEdit):
    """Plain text under headings, each line with an aside in a fainter ink."""

    def __init__(self, name: str, follow: bool) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setObjectName(name.lower())
        self.setAccessibleName(name)
        self.setToolTip("Scroll back through it, or select some of it to copy")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(8)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._runs: list[_Run] = []
        self._held = False
        self._following = follow
        if follow:
            self.verticalScrollBar().rangeChanged.connect(self._follow)
            self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def write(self, style: Style, text: str, aside: str = "", colour: str = "", run: str = "") -> None:
        """Lines that follow each other with the same `run` fold together under that name."""
        if not (run and self._runs and self._runs[-1].name == run):
            self._runs.append(_Run(run, start=self.document().characterCount() - 1))
        self._runs[-1].lines.append(_Line(style, text, aside, colour))
        if not self._held:
            self._set_from(len(self._runs) - 1)

    @contextmanager
    def in_one_go(self) -> Iterator[None]:
        self._held = True
        try:
            yield
        finally:
            self._held = False
            self._set_from(0)

    def wipe(self) -> None:
        self._runs = []
        self.clear()
        self.document().setDocumentMargin(8)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and not self.document().isEmpty():
            self._set_from(0)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        link = self.anchorAt(event.position().toPoint())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if link else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if link := self.anchorAt(event.position().toPoint()):
            self._runs[int(link)].opened ^= True
            self._refold(int(link))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Space:
            super().keyPressEvent(event)
            return
        opened = not all(run.opened for run in self._runs if run.folds)
        for run in self._runs:
            run.opened = opened
        self._refold(0)

    def _refold(self, first: int) -> None:
        """What was under the pointer stays there."""
        bar = self.verticalScrollBar()
        place, self._following = bar.value(), False
        self._set_from(first)
        self.document().size()
        bar.setValue(place)
        self._following = bar.value() == bar.maximum()

    def _set_from(self, first: int) -> None:
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.setPosition(self._runs[first].start if first else 0)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for number, run in enumerate(self._runs[first:], first):
            run.start = cursor.position()
            if run.folds:
                last = "" if run.opened else f"The last: {run.lines[-1].text}"
                title = f"{'▾' if run.opened else '▸'} {len(run.lines)} {run.name}."
                self._set(cursor, _Line("line", title, last), link=str(number))
            for line in run.lines if run.opened or not run.folds else ():
                self._set(cursor, line, indent=14 * run.folds)
        cursor.endEditBlock()

    def _set(self, cursor: QTextCursor, line: _Line, link: str = "", indent: int = 0) -> None:
        block = QTextBlockFormat()
        block.setTopMargin(10 if line.style == "heading" else 4)
        block.setLeftMargin(indent)
        if cursor.position():
            cursor.insertBlock(block)
        chip, words, faint = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        if line.colour:
            chip.setForeground(QColor(line.colour))
            cursor.insertText("■ ", chip)
        words.setFontWeight(QFont.Weight.Normal if line.style == "line" else QFont.Weight.DemiBold)
        if link:
            words.setAnchor(True)
            words.setAnchorHref(link)
            words.setForeground(self.palette().link())
        cursor.insertText(line.text, words)
        if line.aside:
            faint.setForeground(QColor(theme.colours().muted))
            cursor.insertText(f" {line.aside}", faint)

    def _follow(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self, value: int) -> None:
        self._following = value == self.verticalScrollBar().maximum()
