"""What lies beside the map during play: record sheets and the reference sheet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...art.sheets import draw_sheet, printed_width, sheet_height
from ...engine.card import Grid, Words
from ...engine.card.components import known_units, record_sheets
from ...engine.display import Sheet
from ..paper import MM
from .flow import Flow, Strip, height_of, together
from .lines import NOTE, Style, write_in
from .setting import section
from .tables import is_comfortable

# A sheet that would be narrower than this in a column, for each of its own units, takes the page's width.
_FINEST = 0.2 * MM
# A chart that is shorter than this is never split.
_SHORT_CHART = 120 * MM


def set_records(flow: Flow, words: Words, style: Style) -> bool:
    """Whether there were any."""
    sheets = record_sheets(words)
    wide = any(flow.column / printed_width(sheet) < _FINEST for sheet in sheets)
    width = flow.width if wide else flow.column

    def strip(sheet: Sheet) -> Strip:
        rect = QRectF(0, 0, printed_width(sheet), sheet_height(sheet, printed_width(sheet)))
        # One that cannot be split is made small enough for the first page, under the masthead.
        scale = min(width / rect.width(), room / rect.height())

        def paint(painter: QPainter) -> None:
            painter.scale(scale, scale)
            draw_sheet(painter, rect, sheet, write_in, style.ink_saving)

        return Strip(rect.height() * scale, paint, 5 * MM)

    room = flow.room - 5 * MM - 1
    parts = (part for sheet in sheets for part in _split(sheet, room * printed_width(sheet) / width))
    flow.pour([strip(part) for part in parts], wide)
    return bool(sheets)


def _split(sheet: Sheet, tallest: float) -> Iterator[Sheet]:
    def height(part: Sheet) -> float:
        return sheet_height(part, printed_width(part))

    part = replace(sheet, rows=())
    for row in sheet.rows:
        longer = replace(part, rows=(*part.rows, row))
        if part.rows and height(longer) > max(tallest, height(part)):
            yield part
            longer = replace(sheet, title=f"{sheet.title}, continued", rows=(row,))
        part = longer
    yield part


def set_reference(flow: Flow, words: Words, style: Style) -> bool:
    """Whether there was any."""
    reference = words.rules.reference
    charts = reference.charts(words, known_units(words)) if reference else ()
    columns: list[list[Strip]] = [[] for _ in range(flow.columns)]
    wide: list[Strip] = []
    for chart in charts:
        fits = all(is_comfortable(each, flow.column) for each in chart.blocks if isinstance(each, Grid))
        strips = section(chart, flow.column if fits else flow.width, style, NOTE)
        place = min(columns, key=height_of) if fits else wide
        place += together(strips) if height_of(strips) < _SHORT_CHART else strips
    flow.pour([strip for column in columns for strip in column])
    flow.pour(wide, wide=True)
    return bool(charts)
