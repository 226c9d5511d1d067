"""The scenario card as a document to edit: Markdown, or OpenDocument text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QTextCursor, QTextDocument, QTextImageFormat

from ..art.card import card_document
from ..engine.card import Block, Bullets, Card, Grid, Paragraph, Section, Words, card
from ..engine.card.copies import copy_name, reading
from ..model.scenario import Scenario
from ..rulesets import ruleset
from .book.lines import Style
from .book.maps import detail_at, map_picture
from .book.setting import lead_of
from .opendocument import written
from .paper import MM
from .picture import ACROSS_FLATS

_MARKUP = re.compile(r"[\\`*_\[\]|~$]|#(?=#*$)")
# Entities, because not every dialect of Markdown takes a backslash before these.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# What would start a heading, a list or a rule.
_OPENING = re.compile(r"^(?:(\d+)(?=[.)](?: |$))|(?=[#+=-]))")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# The map's room on the page and its largest hex, in millimetres, and its pixels to each.
_MAP_WIDTH, _MAP_HEIGHT, _LARGEST_HEX, _PIXELS = 165, 150, 12, 8
# Qt's writer takes a length to be in pixels, 96 to the inch.
_DOTS = 96 / 25.4


def _card(words: Words) -> Card:
    whole = card(words.survey, words.reader, components=True)

    def clean(text: str) -> str:
        return " ".join(_UNPRINTABLE.sub("", text).split())

    def block(each: Block) -> Block:
        match each:
            case Paragraph():
                return Paragraph(clean(each.text))
            case Bullets():
                return Bullets(tuple(map(clean, each.items)))
            case Grid():
                headings, *rows = (tuple(map(clean, row)) for row in (each.headings, *each.rows))
                return Grid(headings, tuple(rows))

    sections = tuple(Section(clean(each.heading), tuple(map(block, each.blocks))) for each in whole.sections)
    title, author = clean(whole.title) or "Untitled", clean(whole.author)
    return replace(whole, title=title, author=author, sections=sections, copy=clean(copy_name(words)))


def markdown(scenario: Scenario, side: str | None = None) -> str:
    """`side` leaves out that side's enemies' secrets. Raises InputError if there is no such side."""
    return "\n\n".join(_markdown(_card(reading(scenario, ruleset(scenario.ruleset), side)))) + "\n"


def _markdown(whole: Card) -> Iterator[str]:
    yield f"# {_escaped(whole.title)}"
    yield from (f"*{_escaped(line)}*" for line in (whole.author and f"by {whole.author}", whole.copy) if line)
    for section in whole.sections:
        yield f"## {_escaped(section.heading)}"
        for block in section.blocks:
            match block:
                case Paragraph():
                    yield _escaped(block.text)
                case Bullets():
                    yield "\n".join(map(_item, block.items))
                case Grid():
                    head, *rows = (" | ".join(map(_escaped, row)) for row in (block.headings, *block.rows))
                    rule = " | ".join(["---"] * len(block.headings))
                    yield "\n".join(f"| {row} |" for row in (head, rule, *rows))


def _item(text: str) -> str:
    lead, rest = lead_of(text)
    return f"- **{_escaped(lead)}** {_escaped(rest)}" if lead else f"- {_escaped(text)}"


def _escaped(text: str) -> str:
    return _OPENING.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text)).translate(_ENTITIES)


def odt(scenario: Scenario, side: str | None = None) -> bytes:
    """As `markdown`, with a picture of the map."""
    words = reading(scenario, ruleset(scenario.ruleset), side)
    whole = _card(words)
    document = card_document(whole, points=11, portable=True)
    _add_map(document, words, 1 + bool(whole.author) + bool(whole.copy))
    return written(document)


def _add_map(document: QTextDocument, words: Words, after: int) -> None:
    """After so many paragraphs."""
    plain = map_picture(words, Style())
    whole = plain.bounds.size()
    size = whole.scaled(_MAP_WIDTH, _MAP_HEIGHT, Qt.AspectRatioMode.KeepAspectRatio)
    size = size.boundedTo(whole * _LARGEST_HEX / ACROSS_FLATS)
    scale = size.width() * MM / whole.width()
    image = QImage((size * _PIXELS).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        picture = map_picture(words, Style(), scale)
        picture.paint_into(painter, QRectF(image.rect()).adjusted(2, 2, -2, -2), detail_at(scale))
    document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl("map"), image)
    frame = QTextImageFormat()
    frame.setName("map")
    frame.setWidth(size.width() * _DOTS)
    frame.setHeight(size.height() * _DOTS)
    cursor = QTextCursor(document.findBlockByNumber(after - 1))
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
    block = cursor.blockFormat()
    block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    block.setHeadingLevel(0)
    block.setTopMargin(10)
    block.setLineHeight(0, 0)
    cursor.insertBlock(block)
    cursor.insertImage(frame)
