"""The log of the game, and the briefing."""

from __future__ import annotations

from typing import Literal

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from ...engine.ruleset import Ruleset
from ...engine.survey import Survey
from ...model.base import find
from ...model.expressions import ALWAYS
from ...model.scenario import Scenario
from .. import theme
from .aims import Aims, sentence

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


def briefing(scenario: Scenario, ruleset: Ruleset) -> Pages:
    pages = Pages("Briefing", follow=False)
    pages.write("heading", scenario.title)
    for paragraph in filter(str.strip, scenario.briefing.splitlines()):
        pages.write("line", paragraph)
    for parameter in scenario.parameters:
        pages.write("line", f"{parameter.name}: {parameter.value}")
    aims, victory = Aims(Survey(scenario, ruleset)), scenario.victory
    pages.write("heading", "The game ends")
    pages.write("line", "When no more than one side has units left.")
    for end in victory.ends:
        pages.write("line", f"When {aims.condition(end)}.")
    if victory.last_turn is not None:
        pages.write("line", f"After turn {aims.number(victory.last_turn)}.")
    if victory.standard_points or victory.scoring:
        pages.write("heading", "Victory points")
    if victory.standard_points:
        pages.write("line", "Each side scores the value of the enemy units that it destroys.")
    names = {side.id: side.name for side in scenario.sides}
    for score in victory.scoring:
        earns = f"{names[score.side]} scores {aims.number(score.points)}"
        pages.write("line", f"{earns} for each of {aims.units(score.units)}." if score.units else f"{earns}.")
    pages.write("heading", "The result is the first of these that holds")
    for level in victory.levels:
        winner = find(scenario.sides, level.winner)
        outcome = f"{winner.name} wins" if winner else "a draw"
        pages.write("strong", level.name, f"({outcome})", winner.colour if winner else "")
        pages.write(
            "line", "Any other outcome." if level.when == ALWAYS else sentence(aims.condition(level.when))
        )
    if all(level.when != ALWAYS for level in victory.levels):
        pages.write("strong", victory.draw)
        pages.write("line", "Any other outcome.")
    pages.moveCursor(QTextCursor.MoveOperation.Start)
    return pages
