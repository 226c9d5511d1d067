"""What lies beside the map during play: record sheets and the reference sheet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...art.sheets import draw_sheet, sheet_height
from ...engine.card import Grid, Words
from ...engine.card.components import known_units, record_sheets
from ...engine.display import Sheet
from ..paper import MM
from .flow import Flow, Strip, height_of, together
from .lines import NOTE, Style, write_in
from .setting import section
from .tables import is_comfortable

# A sheet's width in its own units, at which a box is about 3.5 mm: room for a pencil.
_SHEET_WIDTH = 290
# A chart that is shorter than this is never split.
_SHORT_CHART = 120 * MM


def set_records(flow: Flow, words: Words, style: Style) -> bool:
    """Whether there were any."""
    scale = flow.column / _SHEET_WIDTH

    def strip(sheet: Sheet) -> Strip:
        rect = QRectF(0, 0, _SHEET_WIDTH, sheet_height(sheet, _SHEET_WIDTH))

        def paint(painter: QPainter) -> None:
            painter.scale(scale, scale)
            draw_sheet(painter, rect, sheet, write_in, style.ink_saving)

        return Strip(rect.height() * scale, paint, 5 * MM)

    tallest = (flow.room - 5 * MM) / scale
    strips = [strip(part) for sheet in record_sheets(words) for part in _split(sheet, tallest)]
    flow.pour(strips)
    return bool(strips)


def _split(sheet: Sheet, tallest: float) -> Iterator[Sheet]:
    part = replace(sheet, rows=())
    for row in sheet.rows:
        longer = replace(part, rows=(*part.rows, row))
        if part.rows and sheet_height(longer, _SHEET_WIDTH) > tallest:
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
