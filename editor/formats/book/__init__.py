"""A scenario as a booklet: its card, its record sheets and its reference sheet."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from ...art.canvas import saved
from ...engine.card import Words
from ...engine.card.copies import copy_name, reading
from ...model.scenario import Scenario
from ...rulesets import ruleset
from ..paper import MM, PAPERS, Page, Paper
from ..picture import ACROSS_FLATS
from .aids import set_records, set_reference
from .card import set_card
from .flow import Flow, Placed, paint_all
from .lines import Style, write_in
from .maps import map_picture
from .setting import masthead

PARTS = {"card": "Scenario card", "records": "Record sheets", "reference": "Reference sheet"}
_SIDE, _TOP, _FOOT = 15 * MM, 14 * MM, 19 * MM
# One large sheet: its map's hexes, and its limits. PDF readers refuse a page of over 200 inches.
_SHEET_HEX, _WIDEST_SHEET, _LONGEST_SHEET = 10 * MM, 1189 * MM, 5000 * MM
# A part that runs a little over is set smaller, if that saves a page.
_SCALES = {"card": (1, 0.95, 0.9), "records": (1, 0.92), "reference": (1, 0.94, 0.88)}


class _Leaf(NamedTuple):
    name: str
    size: QSizeF
    scale: float
    placed: Sequence[Placed]


def book_pages(
    scenario: Scenario,
    parts: Collection[str] = tuple(PARTS),
    *,
    paper: Paper | None = PAPERS["a4"],
    side: str | None = None,
    ink_saving: bool = False,
) -> list[Page]:
    """With no `paper`, each part has one sheet of the size that it needs. A part with nothing to show has no
    page. `side` leaves out that side's enemies' secrets. Raises InputError if there is no such side."""
    words, style = reading(scenario, ruleset(scenario.ruleset), side), Style(ink_saving)
    leaves = [leaf for part in PARTS if part in parts for leaf in _leaves(part, paper, words, style)]
    pages = []
    for number, leaf in enumerate(leaves, 1):
        foot = " · ".join(filter(None, (_title(words), leaf.name, copy_name(words))))
        pages.append(
            Page(leaf.name, leaf.size, partial(_paint, leaf, foot, f"{number} of {len(leaves)}", style))
        )
    return pages


def _title(words: Words) -> str:
    return words.scenario.title.strip() or "Untitled"


def _leaves(part: str, paper: Paper | None, words: Words, style: Style) -> list[_Leaf]:
    size = paper.size() if paper else QSizeF(_sheet_width(words, part), _LONGEST_SHEET)
    best: list[_Leaf] = []
    for scale in _SCALES[part]:
        flow = Flow((size.width() - 2 * _SIDE) / scale, (size.height() - _TOP - _FOOT) / scale)
        if not _set(flow, part, words, style):
            break
        if paper is None and len(flow.pages) == 1:
            size.setHeight(math.ceil(flow.top * scale / MM) * MM + _TOP + _FOOT)
        if not best or len(flow.pages) < len(best):
            best = [_Leaf(PARTS[part], size, scale, placed) for placed in flow.pages]
        if len(best) == 1 or flow.top > flow.height / 2:
            break
    return best


def _sheet_width(words: Words, part: str) -> float:
    picture = map_picture(words, Style()) if part == "card" else None
    wanted = picture.bounds.width() * _SHEET_HEX / ACROSS_FLATS + 2 * _SIDE if picture else 0
    return min(max(PAPERS["a3"].width, wanted // MM) * MM, _WIDEST_SHEET)


def _set(flow: Flow, part: str, words: Words, style: Style) -> bool:
    """Whether the part has anything to show."""
    author, is_card = words.scenario.author.strip(), part == "card"
    kicker = " · ".join(filter(None, (words.rules.name if is_card else PARTS[part], copy_name(words))))
    byline = f"by {author}" if author and is_card else ""
    flow.pour(masthead(kicker, _title(words), byline, flow.width, style, 28 if is_card else 17), wide=True)
    if is_card:
        set_card(flow, words, style)
        return True
    return (set_records if part == "records" else set_reference)(flow, words, style)


def _paint(leaf: _Leaf, foot: str, number: str, style: Style, painter: QPainter) -> None:
    width, top = leaf.size.width() - 2 * _SIDE, leaf.size.height() - _TOP - _FOOT + 4 * MM
    ink, line = QColor(style.inks.muted), QRectF(0, top + 2 * MM, width, 1.9 * MM)
    painter.translate(_SIDE, _TOP)
    with saved(painter):
        painter.scale(leaf.scale, leaf.scale)
        paint_all(painter, leaf.placed)
    painter.fillRect(QRectF(0, top, width, 1.5), QColor(style.inks.line))
    write_in(painter, foot, line.adjusted(0, 0, -20 * MM, 0), ink, "left", False)
    write_in(painter, number, line, ink, "right", False)
