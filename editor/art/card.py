"""A scenario card, set like a page of a scenario book."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextListFormat,
    QTextTableCellFormat,
    QTextTableFormat,
)

from ..engine.card import Bullets, Card, Grid, Paragraph

SERIFS = ("Charter", "Bitstream Charter", "Georgia", "Cambria", "P052", "Noto Serif", "DejaVu Serif", "serif")
_SOLID = QTextFrameFormat.BorderStyle.BorderStyle_Solid
_FULL_WIDTH = QTextLength(QTextLength.Type.PercentageLength, 100)
# A first column of rolls, or the like, leaves the room to the others.
_SHORT, _NARROW = 10, QTextLength(QTextLength.Type.PercentageLength, 20)


@dataclass(frozen=True, slots=True)
class Inks:
    paper: str
    text: str
    muted: str
    accent: str
    line: str
    band: str


PAPER = Inks("#fdfbf5", "#23211d", "#6a655b", "#9c2a1f", "#d9d2c1", "#f0eadb")
NIGHT = Inks("#23252a", "#e6e3dc", "#a8a59d", "#f0937f", "#484b53", "#2f3239")


def card_document(
    card: Card, inks: Inks = PAPER, points: float = 10.5, portable: bool = False
) -> QTextDocument:
    """It has no background, margin or width of its own. No text is ever read as markup.

    A `portable` one has only the formats and fonts that reach a word processor."""
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDocumentMargin(0)
    document.setIndentWidth(18)
    setter = _Setter(document, inks, points, portable)
    setter.title(card)
    for section in card.sections:
        setter.heading(section.heading)
        for block in section.blocks:
            match block:
                case Paragraph():
                    setter.paragraph(block.text)
                case Bullets():
                    setter.bullets(block.items)
                case Grid():
                    setter.grid(block)
    setter.finish()
    return document


class _Setter:
    def __init__(self, document: QTextDocument, inks: Inks, points: float, portable: bool) -> None:
        self._is_portable = portable
        self._cursor, self._inks, self._points = QTextCursor(document), inks, points
        # A document starts with an empty block, and so does whatever follows a table.
        self._is_fresh = True
        self._cursor.beginEditBlock()

    def finish(self) -> None:
        self._cursor.endEditBlock()

    def title(self, card: Card) -> None:
        self._write(card.title.strip() or "Untitled", self._face(self._inks.text, 2.1, display=True), level=1)
        for line in filter(None, (card.author.strip() and f"by {card.author}", card.copy)):
            face = self._face(self._inks.muted)
            face.setFontItalic(True)
            self._write(line, face)

    def heading(self, text: str) -> None:
        if self._is_portable:
            self._write(text, self._face(self._inks.accent, 1.25, display=True), above=16, below=2, level=2)
            return
        face = self._face(self._inks.accent, 1.05, display=True)
        face.setFontCapitalization(QFont.Capitalization.AllUppercase)
        face.setFontLetterSpacing(106)
        self._write(text, face, above=16, below=2)
        rule = QTextBlockFormat()
        rule.setProperty(QTextBlockFormat.Property.BlockTrailingHorizontalRulerWidth, _FULL_WIDTH)
        rule.setBackground(QColor(self._inks.line))
        rule.setBottomMargin(3)
        self._cursor.insertBlock(rule, self._face(self._inks.line, 0.1))

    def paragraph(self, text: str) -> None:
        self._write(text, self._face(self._inks.text), above=4, below=4)

    def bullets(self, items: tuple[str, ...]) -> None:
        listing = None
        for text in items:
            self._write(text, self._face(self._inks.text), above=2, below=2)
            listing = listing or self._cursor.createList(QTextListFormat.Style.ListDisc)
            listing.add(self._cursor.block())

    def grid(self, grid: Grid) -> None:
        style = QTextTableFormat()
        style.setWidth(_FULL_WIDTH)
        style.setBorder(0)
        style.setBorderCollapse(True)
        style.setCellSpacing(0)
        style.setCellPadding(4)
        style.setTopMargin(4)
        style.setBottomMargin(14)
        if all(len(texts[0]) <= _SHORT for texts in (grid.headings, *grid.rows)):
            style.setColumnWidthConstraints([_NARROW, *[QTextLength()] * (len(grid.headings) - 1)])
        style.setHeaderRowCount(1)
        table = self._cursor.insertTable(len(grid.rows) + 1, len(grid.headings), style)
        for row, texts in enumerate((grid.headings, *grid.rows)):
            look = QTextTableCellFormat()
            look.setBottomBorder(1)
            look.setBottomBorderStyle(_SOLID)
            look.setBottomBorderBrush(QColor(self._inks.line))
            if row == 0:
                look.setBackground(QColor(self._inks.band))
            for column, text in enumerate(texts):
                cell = table.cellAt(row, column)
                cell.setFormat(look)
                face = self._face(self._inks.text, 0.95 if row else 0.85, display=row == 0)
                cell.firstCursorPosition().insertText(text, face)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._is_fresh = True

    def _face(self, ink: str, scale: float = 1, display: bool = False) -> QTextCharFormat:
        font = QFont(QGuiApplication.font())
        if display:
            font.setBold(True)
        else:
            font.setFamilies(SERIFS)
            font.setStyleHint(QFont.StyleHint.Serif)
        if self._is_portable:
            font.setFamilies(["Arial" if display else "Times New Roman"])
        font.setPointSizeF(self._points * scale)
        face = QTextCharFormat()
        face.setFont(font)
        face.setForeground(QColor(ink))
        return face

    def _write(
        self, text: str, face: QTextCharFormat, above: int = 0, below: int = 0, level: int = 0
    ) -> None:
        block = QTextBlockFormat()
        block.setHeadingLevel(level)
        block.setTopMargin(above)
        block.setBottomMargin(below)
        block.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if self._is_fresh:
            self._cursor.setBlockFormat(block)
            self._cursor.setBlockCharFormat(face)
        else:
            self._cursor.insertBlock(block, face)
        self._cursor.insertText(text, face)
        self._is_fresh = False
