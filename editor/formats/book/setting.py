"""Sets a card's headings, paragraphs and lists."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ...art.motif import oval
from ...art.words import Typeface
from ...engine.card import Block, Bullets, Grid, Paragraph, Section
from ..paper import MM
from .flow import Strip, kept, spaced
from .lines import BODY, Style, lines, sans, serif
from .tables import table

SECTION_GAP, GAP = 5 * MM, 1.4 * MM
_INDENT = 3.6 * MM
# A name that opens an item of a list, as in "Escort: 2 Heavy Tanks" or "Fog. Ranges are halved".
_LEAD = re.compile(r"([^:.“\d]{1,44}[a-z]{3}\.|(?:(?!\w{3}[.,] )[^:]){1,48}:) (.*)", re.DOTALL)


def lead_of(item: str) -> tuple[str, str]:
    found = _LEAD.fullmatch(item)
    return (found[1], found[2]) if found else ("", item)


def rule(width: float, weight: float, ink: str, gap: float = 0) -> Strip:
    return Strip(weight, lambda painter: painter.fillRect(QRectF(0, 0, width, weight), QColor(ink)), gap)


def masthead(kicker: str, title: str, byline: str, width: float, style: Style, points: float) -> list[Strip]:
    inks = style.inks
    strips = lines(kicker, sans(9, bold=True), width, inks.accent)
    strips += spaced(lines(title, sans(points, bold=True), width, inks.text, leading=1.12), 0.6 * MM)
    strips += lines(byline, serif(10.5, italic=True), width, inks.muted)
    return [*strips, rule(width, 3 if style.ink_saving else 8, inks.accent, 1.8 * MM)]


def heading(text: str, width: float, style: Style, ink: str = "") -> list[Strip]:
    strips = lines(text, sans(11, bold=True), width, ink or style.inks.accent)
    return spaced(kept([*strips, rule(width, 2, style.inks.accent, 2)]), SECTION_GAP)


def section(part: Section, width: float, style: Style, face: Typeface = BODY) -> list[Strip]:
    return heading(part.heading, width, style) + blocks(part.blocks, width, style, face)


def blocks(content: Iterable[Block], width: float, style: Style, face: Typeface = BODY) -> list[Strip]:
    strips: list[Strip] = []
    is_after_table = False
    for block in content:
        match block:
            case Paragraph():
                text = spaced(lines(block.text, face, width, style.inks.text), GAP)
                strips += kept(text) if block.text.endswith(":") else text
            case Bullets():
                strips += (strip for item in block.items for strip in _bullet(item, width, style, face))
            case Grid():
                strips[-1:] = strips[-1:] if is_after_table else kept(strips[-1:])
                strips += spaced(table(block, width, style), (2.5 if is_after_table else 1.5) * GAP)
        is_after_table = isinstance(block, Grid)
    return strips


def _bullet(item: str, width: float, style: Style, face: Typeface) -> list[Strip]:
    lead, text = lead_of(item)
    strips = lines(text, face, width, style.inks.text, lead=lead, indent=_INDENT)
    if not strips:
        return []
    first = strips[0]

    def paint(painter: QPainter) -> None:
        painter.fillPath(oval(MM, first.height * 0.56, 0.5 * MM), QColor(style.inks.accent))
        first.paint(painter)

    return [replace(first, paint=paint, gap=0.8 * GAP), *strips[1:]]
