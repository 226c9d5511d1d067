"""Sets a table, a row to a strip."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ...art.lettering import Align
from ...engine.card import Grid
from ..paper import MM
from .flow import Placed, Strip, height_of, paint_all, stacked
from .lines import Style, advance, lines, sans

_HEAD, _CELL = sans(7.6, bold=True), sans(8.2)
_PAD, _ABOVE = 1.3 * MM, 0.75 * MM
# A column of entries this short is centred, and one that is wider than this reads well when wrapped.
_SHORT, _ROOMY = 22, 24 * MM
# A table of so few rows is never split.
_FEW = 12


def _columns(grid: Grid) -> list[tuple[str, ...]]:
    return list(zip(grid.headings, *grid.rows, strict=False))


def _measures(column: tuple[str, ...]) -> tuple[float, float, float]:
    """The widths that break no word, that break no entry, and that break not even the heading."""
    head, cells = column[0], set(column[1:])
    words = [advance(word, _HEAD) for word in head.split()]
    words += (advance(word, _CELL) for word in {word for cell in cells for word in cell.split()})
    least = min(max(words, default=0), 1.5 * _ROOMY)
    whole = max([least, *(advance(cell, _CELL) for cell in cells)])
    spare = 2 * _PAD + 2
    return least + spare, whole + spare, max(whole, advance(head, _HEAD)) + spare


def is_comfortable(grid: Grid, width: float) -> bool:
    return sum(max(least, min(whole, _ROOMY)) for least, whole, _ in map(_measures, _columns(grid))) <= width


def _widths(grid: Grid, width: float) -> list[float]:
    least, whole, full = zip(*map(_measures, _columns(grid)), strict=True)
    roomy = [max(low, min(high, _ROOMY)) for low, high in zip(least, whole, strict=True)]
    widths: Sequence[float] = least
    # Beside a wide column of sentences, the other entries keep to one line.
    brief = [max(low, min(high, width / len(whole))) for low, high in zip(roomy, whole, strict=True)]
    for wanted in (roomy, brief, whole, full):
        if sum(wanted) > width >= sum(widths):
            share = (width - sum(widths)) / (sum(wanted) - sum(widths))
            return [low + (high - low) * share for low, high in zip(widths, wanted, strict=True)]
        widths = wanted
    return [each + (width - sum(full)) / len(full) for each in full]


def table(grid: Grid, width: float, style: Style) -> list[Strip]:
    needs = [least for least, _, _ in map(_measures, _columns(grid))]
    if sum(needs) > width:
        return _halved(grid, width, style) if len(needs) > 2 else _rows(grid, [width / 2] * 2, style)
    return _rows(grid, _widths(grid, width), style)


def _halved(grid: Grid, width: float, style: Style) -> list[Strip]:
    """Two tables, each with the first column."""
    middle, strips = (len(grid.headings) + 1) // 2, []
    for part in (slice(1, middle), slice(middle, None)):
        headings, *rows = ((row[0], *row[part]) for row in (grid.headings, *grid.rows))
        head, *rest = table(Grid(headings, tuple(rows)), width, style)
        strips += [replace(head, gap=2 * MM), *rest]
    return strips


def _rows(grid: Grid, widths: list[float], style: Style) -> list[Strip]:
    inks, width = style.inks, sum(widths)
    short = _SHORT if len(widths) > 4 else _SHORT // 2
    aligns: list[Align] = [
        "centre" if index and all(len(cell) <= short for cell in column[1:]) else "left"
        for index, column in enumerate(_columns(grid))
    ]

    def row(number: int, texts: tuple[str, ...]) -> Strip:
        face = _CELL if number else _HEAD
        ink = inks.text if number or style.ink_saving else "#ffffff"
        cells = [
            lines(text, face, room - 2 * _PAD, ink, align=align, leading=1.2)
            for text, room, align in zip(texts, widths, aligns, strict=False)
        ]
        inner = max(face.pixels * 1.2, *map(height_of, cells))
        height = inner + 2 * _ABOVE
        placed: list[Placed] = []
        for index, cell in enumerate(cells):
            placed += stacked(cell, sum(widths[:index]) + _PAD, _ABOVE + (inner - height_of(cell)) / 2)

        def paint(painter: QPainter) -> None:
            if not style.ink_saving and number % 2 == 0:
                painter.fillRect(QRectF(0, 0, width, height), QColor(inks.band if number else inks.text))
            if number in (0, len(grid.rows)):
                painter.fillRect(QRectF(0, height - 2, width, 2), QColor(inks.text))
            elif style.ink_saving:
                painter.fillRect(QRectF(0, height - 1, width, 1), QColor(inks.line))
            paint_all(painter, placed)

        left = len(grid.rows) - number
        return Strip(height, paint, keep=left > 0 and (len(grid.rows) <= _FEW or number < 2 or left == 1))

    head = row(0, grid.headings)
    return [head, *(replace(row(number, texts), head=head) for number, texts in enumerate(grid.rows, 1))]
