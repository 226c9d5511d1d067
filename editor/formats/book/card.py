"""The scenario card as pages of a scenario book."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...art.bodies import draw_body, outline
from ...art.counters import draw_counter
from ...engine.card import COMPONENTS, MAP, SITUATION, Grid, Section, Words, bullets, card, sentence
from ...engine.card.components import counters_of, equipment, other_counters
from ...engine.card.english import joined
from ...engine.card.ground import map_blocks
from ...engine.display import Body, Counter
from ...engine.faces import body_of, face
from ...engine.reference import wording
from ...model.forces import Side, Unit
from ..paper import MM
from ..picture import ACROSS_FLATS, Picture
from .boards import Assembly
from .flow import GUTTER, Flow, Placed, Strip, height_of, joined_up, kept, spaced, stacked
from .lines import BODY, NOTE, SMALL, Style, lines, serif
from .maps import legend, map_picture, map_strip
from .setting import GAP, SECTION_GAP, blocks, heading, section
from .tables import is_comfortable

_COUNTER, _COUNTER_PITCH = 11 * MM, 20 * MM
_WORDY = 70
# Beside a tall map there is a column of at least this width.
_ASIDE = 54 * MM
_LARGEST_HEX = 11 * MM
# A longer briefing is set in columns, after the map.
_STANDFIRST = serif(11, italic=True)
_LONGEST_STANDFIRST, _WIDEST_STANDFIRST = 42 * MM, 200 * MM


def set_card(flow: Flow, words: Words, style: Style) -> None:
    sections = list(card(words.survey, words.reader, components=True).sections)
    if sections[0].heading == SITUATION:
        opening = blocks(sections[0].blocks, min(flow.width, _WIDEST_STANDFIRST), style, _STANDFIRST)
        if height_of(opening) <= _LONGEST_STANDFIRST:
            flow.pour(spaced(opening, 3 * MM), wide=True)
            del sections[0]
    _set_map(flow, words, style, map_picture(words, style), sections)
    assembly, waiting = Assembly(words, style), []
    for part in sections:
        if not _spans(part, flow):
            waiting += _section(part, words, flow.column, style)
        else:
            flow.pour(waiting)
            flow.pour(_section(part, words, flow.width, style), wide=True)
            waiting = []
    flow.pour(waiting)
    if assembly.overlays:
        notes, width = assembly.notes(), flow.width
        diagram = assembly.diagram(width, min(0.55 * flow.height, 0.8 * width))
        flow.pour([*heading(notes.heading, width, style), diagram], wide=True)
        wide = flow.columns <= 3
        text = blocks(notes.blocks, width if wide else flow.column, style, NOTE)
        flow.pour(spaced(text, 3 * MM), wide)


def _spans(part: Section, flow: Flow) -> bool:
    """Whether it has a table that needs the whole width. Sentences read badly across a wide page."""
    grids = [each for each in part.blocks if isinstance(each, Grid)]
    is_wordy = any(len(cell) > _WORDY for grid in grids for row in grid.rows for cell in row)
    return (is_wordy and flow.columns <= 3) or not all(is_comfortable(each, flow.column) for each in grids)


def _set_map(flow: Flow, words: Words, style: Style, picture: Picture, sections: list[Section]) -> None:
    """Takes from `sections` those that it sets beside the map."""
    size, room = picture.bounds.size(), max(flow.room - SECTION_GAP, flow.height / 2)
    largest = _LARGEST_HEX / ACROSS_FLATS
    below = spaced(legend(words, picture, flow.width, style), 3 * MM)
    under = max(room - height_of(below) - 3 * MM - 1, room / 2)
    across = min(flow.width / size.width(), under / size.height(), largest)
    beside = min((flow.width - _ASIDE - GUTTER) / size.width(), (room - 1) / size.height(), largest)
    width = flow.width - beside * size.width() - GUTTER
    keys = spaced(legend(words, picture, width, style), GAP)
    aside = heading("Legend", width, style) + keys if keys else []
    if beside < 0.85 * across or height_of(aside) > beside * size.height():
        left = (flow.width - across * size.width()) / 2
        flow.pour([joined_up([Placed(left, 0, map_strip(words, style, across))], 4 * MM), *below], wide=True)
        return
    strip = map_strip(words, style, beside)
    while sections:
        more = aside + _section(sections[0], words, width, style)
        if height_of(more) > strip.height or any(isinstance(each, Grid) for each in sections[0].blocks):
            break
        aside = more
        del sections[0]
    flow.pour([joined_up([Placed(0, 0, strip), *stacked(aside, flow.width - width)], 4 * MM)], wide=True)


def _section(part: Section, words: Words, width: float, style: Style) -> list[Strip]:
    if part.heading == COMPONENTS:
        strips = heading(part.heading, width, style) + blocks(bullets(equipment(words)), width, style)
        return strips + [
            each for side in words.scenario.sides for each in _counters(words, side, width, style)
        ]
    if part.heading == MAP:
        strips, assembly = heading(MAP, width, style), Assembly(words, style)
        if assembly.is_needed and not assembly.overlays:
            strips += kept([assembly.diagram(width, 55 * MM)])
            strips += blocks(assembly.notes().blocks, width, style, NOTE)
        later = bullets(["The overlays are shown at the end of this card."] * bool(assembly.overlays))
        return strips + blocks([*map_blocks(words, overlays=False), *later], width, style)
    return section(part, width, style)


def _counters(words: Words, side: Side, width: float, style: Style) -> Iterator[Strip]:
    fixed, others = list(counters_of(words, side).items()), other_counters(words, side)
    if not (fixed or others):
        return
    needs = joined([f"the {wording(words).pieces} shown"] * bool(fixed) + others)
    text = blocks(bullets([sentence(f"{words.side(side.id)}: {needs}")]), width, style, BODY)
    yield from kept(text) if fixed else text
    across = max(1, int(width // _COUNTER_PITCH))
    pitch = width / across
    for first in range(0, len(fixed), across):
        row: list[Placed] = []
        for index, (type_id, count) in enumerate(fixed[first : first + across]):
            unit = Unit(id="any", type=type_id)
            counter, body = face(words.rules, unit, side.colour), body_of(words.rules, unit)
            picture = Strip(_COUNTER, partial(_draw_piece, counter, body, style))
            row.append(Placed((index + 0.5) * pitch - _COUNTER / 2, 0, picture))
            name = words.lot(type_id, count)
            caption = lines(name, SMALL, pitch - 4, style.inks.text, align="centre", leading=1.1)
            row += stacked(caption, index * pitch + 2, _COUNTER + 0.5 * MM)
        yield joined_up(row, GAP)


def _draw_piece(counter: Counter, body: Body | None, style: Style, painter: QPainter) -> None:
    if body is None:
        draw_counter(painter, QRectF(0, 0, _COUNTER, _COUNTER), counter, ink_saving=style.ink_saving)
        return
    bounds = outline(body).boundingRect()
    scale = min(_COUNTER / bounds.height(), 0.9 * _COUNTER_PITCH / bounds.width())
    painter.translate(_COUNTER / 2, _COUNTER / 2)
    painter.scale(scale, scale)
    painter.translate(-bounds.center())
    draw_body(painter, body, counter, style.ink_saving)
