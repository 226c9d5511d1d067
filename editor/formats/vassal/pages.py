"""A card as a page of the old, plain HTML that VASSAL shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape

from ...engine.card import Block, Bullets, Card, Grid, Paragraph
from .encoding import legal


def html(card: Card) -> bytes:
    """All in ASCII, as VASSAL may read it in the system's encoding."""
    parts = [_tag("h1", card.title), *([_tag("p", f"by {card.author}")] if card.author.strip() else [])]
    for section in card.sections:
        parts.append(_tag("h2", section.heading))
        parts += (line for block in section.blocks for line in _lines(block))
    # Without a width, its window would open as wide as the longest paragraph.
    page = ['<html><body style="font-family: sans-serif"><table width="640"><tr><td>', *parts]
    return "\n".join([*page, "</td></tr></table></body></html>\n"]).encode("ascii", "xmlcharrefreplace")


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Paragraph():
            yield _tag("p", block.text)
        case Bullets():
            yield f"<ul>{_tags('li', block.items)}</ul>"
        case Grid():
            yield f'<table border="1" cellspacing="0" cellpadding="4"><tr>{_tags("th", block.headings)}</tr>'
            yield from (f"<tr>{_tags('td', row)}</tr>" for row in block.rows)
            yield "</table>"


def _tag(tag: str, text: str) -> str:
    # VASSAL reads $name$ as a property.
    return f"<{tag}>{escape(legal(text), quote=False).replace('$', '&#36;')}</{tag}>"


def _tags(tag: str, texts: Iterable[str]) -> str:
    return "".join(_tag(tag, text) for text in texts)
