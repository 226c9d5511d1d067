"""Counter sheets, with the overlays in use. Each back lies behind its front when printed on both sides."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from ..art.counters import card_colour, draw_emblem, print_counter
from ..art.lettering import fitted, ink_for
from ..art.markers import draw_marker
from ..art.motif import BLACK, WHITE, oval, pen, polyline
from ..engine.display import Counter
from ..engine.survey import Survey
from ..model.errors import InputError
from ..model.forces import Side
from ..model.scenario import Scenario
from ..rulesets import ruleset
from . import countermix, margins
from .cutouts import Cutout, terrain_cutouts
from .lengths import COUNTER_RANGE, HEX_MM, HEX_RANGE, both_ways, require_within
from .paper import MARGIN, MM, PAPERS, Page, Paper

# Of a hex's width. A larger square would not fit inside it.
_COUNTER_SHARE = 0.6
_HEADER, _HEADING, _GAP = 9 * MM, 6 * MM, 5 * MM
# Colour runs this far beyond a block, and the ticks to cut by start there.
_BLEED, _TICK = 1.0 * MM, 1.5 * MM
_INDENT = _BLEED + _TICK
_ENDLESS = 1e12
_LIST_POINTS, _LONGEST_LIST = 7.5, 900
_DUPLEX = "Print at 100% on both sides, flipped on the long edge. Held to the light, the crosses should meet."

_Paint = Callable[[QPainter, QRectF], None]


@dataclass(frozen=True, slots=True)
class _Face:
    paint: _Paint
    # What runs past its edge, if it is in colour.
    bleed: QColor | None = None


@dataclass(frozen=True, slots=True)
class _Block:
    heading: str
    contents: str
    # The front and back of each counter.
    counters: Sequence[tuple[_Face, _Face]]
    emblem: int | None = None


def counter_pages(
    scenario: Scenario,
    paper: Paper | None,
    hex_mm: float = HEX_MM,
    *,
    counter_mm: float | None = None,
    backs: bool = True,
    side: str | None = None,
    ink_saving: bool = False,
) -> list[Page]:
    """With no `paper`, one sheet as large as it takes. `side` leaves out its enemies' secrets."""
    require_within("A hex", hex_mm, HEX_RANGE)
    if counter_mm is None:
        counter_mm = min(max(round(hex_mm * _COUNTER_SHARE), COUNTER_RANGE[0]), COUNTER_RANGE[1])
    require_within("A counter", counter_mm, COUNTER_RANGE)
    survey, edge = Survey(scenario, ruleset(scenario.ruleset)), counter_mm * MM
    blocks = [
        _forces(survey, each, side, number if ink_saving else None)
        for number, each in enumerate(scenario.sides)
    ]
    blocks += (_markers(scenario, ink_saving), _chits(survey, ink_saving))
    if paper:
        size = paper.size()
    else:
        area = sum(len(block.counters) for block in blocks) * edge**2
        size = QSizeF(max(PAPERS["a3"].size().width(), math.sqrt(area)), _ENDLESS)
    sheets = _Sheets(size)
    for block in blocks:
        sheets.add_counters(block, edge)
    sheets.add_cutouts(terrain_cutouts(survey, hex_mm, sheets.largest, ink_saving))
    if not sheets.filled:
        raise InputError("This scenario has no forces or overlays yet, so there are no counters to print.")
    if paper is None:
        # Upright, so that it too flips on its long edge.
        size = QSizeF(size.width(), max(size.width() + MM, sheets.bottom + margins.FOOTER + MARGIN))
    margins.require_printable(size, len(sheets.filled))
    note = f"Counters {both_ways(counter_mm)}" + ("" if scenario.tabletop else f", hexes {both_ways(hex_mm)}")

    def page(number: int, cutouts: list[tuple[QPointF, Cutout]], is_back: bool) -> Page:
        name = f"Counters {number}" + (", backs" if is_back else ", fronts" if backs else "")

        def paint(painter: QPainter) -> None:
            _paint_header(painter, size, _DUPLEX if backs else "")
            for corner, cutout in cutouts:
                rect = QRectF(corner, cutout.size)
                if is_back:
                    rect.moveRight(size.width() - corner.x())
                (cutout.back if is_back else cutout.front)(painter, rect)
            margins.draw_footer(painter, size, name, scenario.title, note)

        return Page(name, size, paint)

    turns = (False, True) if backs else (False,)
    return [page(number, each, is_back) for number, each in enumerate(sheets.filled, 1) for is_back in turns]


def _forces(survey: Survey, side: Side, reader: str | None, emblem: int | None) -> _Block:
    def face(counter: Counter) -> _Face:
        counter = replace(counter, facing=0) if survey.rules.facings else counter
        paint = partial(print_counter, counter=counter, emblem=emblem)
        return _Face(paint, card_colour(counter) if emblem is None else None)

    piles = countermix.piles(survey, side, reader)
    counters = [
        (face(each.front), face(each.back or each.front)) for each in piles for _ in range(each.copies)
    ]
    contents = [f"{each.name}\N{NO-BREAK SPACE}({each.copies})" for each in piles]
    if covers := countermix.covers(survey, side):
        cover = face(countermix.cover(side.colour))
        counters += [(cover, cover)] * covers
        contents.append(f"Camouflage ({covers})")
    return _Block(side.name, ", ".join(contents), counters, emblem)


def _markers(scenario: Scenario, ink_saving: bool) -> _Block:
    """A flag for each side that might hold each one. Its back is nobody's."""

    def paint(number: int | None, painter: QPainter, rect: QRectF) -> None:
        colour = WHITE if ink_saving else None if number is None else scenario.sides[number].colour
        draw_marker(painter, rect.center(), rect.width() * 0.85, colour)
        if ink_saving and number is not None:
            draw_emblem(
                painter, QRectF(rect.center() + QPointF(0, rect.height() / 12), rect.size() / 6), number
            )

    holders = [number for number, side in enumerate(scenario.sides) if not side.neutral]
    flags = [(_Face(partial(paint, number)), _Face(partial(paint, None))) for number in holders]
    names = ", ".join(marker.name for marker in scenario.markers)
    return _Block("Objective markers", names, flags * len(scenario.markers))


def _chits(survey: Survey, ink_saving: bool) -> _Block:
    """Their backs are blank, so that they can be drawn face down."""

    def paint(mark: str, colour: str, painter: QPainter, rect: QRectF) -> None:
        disc = oval(rect.center().x(), rect.center().y(), 0.42 * rect.width())
        painter.fillPath(disc, QColor(WHITE if ink_saving else colour))
        painter.strokePath(disc, pen(BLACK, rect.width() / 40))
        across, down = 0.22 * rect.width(), 0.32 * rect.height()
        letters = fitted(mark, rect.adjusted(across, down, -across, -down))
        painter.fillPath(letters, ink_for(WHITE if ink_saving else colour))

    blank = _Face(lambda painter, rect: None)
    return _Block("Chits", "", [(_Face(partial(paint, *each)), blank) for each in countermix.chits(survey)])


class _Sheets:
    """Fills sheets from the top. It places fronts; a back is in the mirror image of its front's place."""

    def __init__(self, size: QSizeF) -> None:
        self._left, self._width = MARGIN + _INDENT, size.width() - 2 * (MARGIN + _INDENT)
        self._top, self._limit = MARGIN + _HEADER, size.height() - MARGIN - margins.FOOTER
        self.largest = QSizeF(self._width, self._limit - self._top - _HEADING)
        self.filled: list[list[tuple[QPointF, Cutout]]] = []
        self.bottom: float = self._top

    def add_counters(self, block: _Block, edge: float) -> None:
        across, left = int(self._width // edge), list(block.counters)
        contents = block.contents[:_LONGEST_LIST] + "…" * (len(block.contents) > _LONGEST_LIST)
        while left:
            above = _HEADING + (
                margins.paragraph_height(contents, self._width, _LIST_POINTS) if contents else 0
            )
            self._make_room(above + edge + 2 * _INDENT)
            self._add_row(
                [_heading(block.heading, contents, block.emblem, QSizeF(self._width, above))], _INDENT
            )
            down = int(
                min((self._limit - self.bottom - _INDENT) / edge + 1e-6, math.ceil(len(left) / across))
            )
            counters, left, contents = left[: across * down], left[across * down :], ""
            size = QSizeF(min(across, len(counters)) * edge, down * edge)
            fronts, backs = (partial(_paint_block, counters, edge, is_back) for is_back in (False, True))
            self._add_row([Cutout(size, fronts, backs)], _GAP)

    def add_cutouts(self, cutouts: Sequence[Cutout]) -> None:
        for number, row in enumerate(self._rows(cutouts)):
            self._make_room(max(each.size.height() for each in row) + (0 if number else _HEADING))
            if not number:
                self._add_row([_heading("Overlays", "", None, QSizeF(self._width, _HEADING))], 0)
            self._add_row(row, _GAP / 2)

    def _rows(self, cutouts: Sequence[Cutout]) -> Iterator[list[Cutout]]:
        row: list[Cutout] = []
        for cutout in sorted(cutouts, key=lambda each: -each.size.height()):
            if row and sum(each.size.width() + _GAP / 2 for each in row) + cutout.size.width() > self._width:
                yield row
                row = []
            row.append(cutout)
        if row:
            yield row

    def _make_room(self, height: float) -> None:
        if not self.filled or self.bottom + height > self._limit:
            self.filled.append([])
            self.bottom = self._top

    def _add_row(self, row: Sequence[Cutout], below: float) -> None:
        x: float = self._left
        for cutout in row:
            self.filled[-1].append((QPointF(x, self.bottom), cutout))
            x += cutout.size.width() + _GAP / 2
        self.bottom += max(each.size.height() for each in row) + below


def _heading(heading: str, contents: str, emblem: int | None, size: QSizeF) -> Cutout:
    def paint(text: str, painter: QPainter, rect: QRectF) -> None:
        line = QRectF(rect.topLeft(), QSizeF(rect.width(), _HEADING - MM))
        if emblem is not None:
            draw_emblem(painter, QRectF(line.left(), line.top() + MM, 3 * MM, 3 * MM), emblem)
            line.adjust(5 * MM, 0, 0, 0)
        margins.write_line(painter, line, heading, 11, bold=True)
        margins.write_paragraph(painter, rect.adjusted(0, _HEADING - MM, 0, 0), text, _LIST_POINTS)

    return Cutout(size, partial(paint, contents), partial(paint, ""))


def _paint_header(painter: QPainter, size: QSizeF, advice: str) -> None:
    if advice:
        line = QRectF(MARGIN + 8 * MM, MARGIN, size.width() - 2 * MARGIN - 16 * MM, 6 * MM)
        margins.write_line(painter, line, advice, 8, centred=True)
        for x in (MARGIN + 3 * MM, size.width() - MARGIN - 3 * MM):
            margins.draw_cross(painter, QPointF(x, line.center().y()))


def _paint_block(
    counters: Sequence[tuple[_Face, _Face]], edge: float, is_back: bool, painter: QPainter, rect: QRectF
) -> None:
    """Neighbours share a cut. Only the fronts have lines, so that a back that is a little off shows none."""
    across, placed = round(rect.width() / edge), []
    for number, faces in enumerate(counters):
        row, column = divmod(number, across)
        x = rect.right() - (column + 1) * edge if is_back else rect.left() + column * edge
        placed.append((faces[is_back], QRectF(x, rect.top() + row * edge, edge, edge)))
    for face, square in placed:
        if face.bleed:
            painter.fillRect(square.adjusted(-_BLEED, -_BLEED, _BLEED, _BLEED), face.bleed)
    for face, square in placed:
        face.paint(painter, square)
    if not is_back:
        down, last = round(rect.height() / edge), (len(counters) - 1) % across + 1
        lines = []
        for column in range(across + 1):
            x, end = rect.left() + column * edge, rect.bottom() - edge * (column > last)
            lines.append([(x, rect.top() - _INDENT), (x, end + _INDENT)])
        for row in range(down + 1):
            y, end = rect.top() + row * edge, rect.left() + edge * (last if row == down else across)
            lines.append([(rect.left() - _INDENT, y), (end + _INDENT, y)])
        painter.strokePath(polyline(*lines), pen("#303030", 0.1 * MM, flat=True))
