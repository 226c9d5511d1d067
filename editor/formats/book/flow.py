"""Pours strips of type and pictures into the columns of as many pages as they need."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtGui import QPainter

from ...art.canvas import saved
from ..paper import MM

GUTTER = 7 * MM
_COLUMN = 92 * MM
# Columns shorter than this are not begun at the foot of a page.
_STUB = 28 * MM


@dataclass(frozen=True, slots=True)
class Strip:
    """What is never split, such as a line or a table's row. It paints from its own top left corner."""

    height: float
    paint: Callable[[QPainter], None]
    # The space above it, unless it starts a column.
    gap: float = 0
    # It stays with the next strip, if a column can hold them.
    keep: bool = False
    # Repeated above it if it starts a column: its table's headings.
    head: Strip | None = None


class Placed(NamedTuple):
    x: float
    y: float
    strip: Strip


def spaced(strips: Sequence[Strip], gap: float) -> list[Strip]:
    return [replace(strips[0], gap=gap), *strips[1:]] if strips else []


def kept(strips: Iterable[Strip]) -> list[Strip]:
    return [replace(strip, keep=True) for strip in strips]


def together(strips: Sequence[Strip]) -> list[Strip]:
    return [*kept(strips[:-1]), *strips[-1:]]


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips) + sum(strip.gap for strip in strips[1:])


def stacked(strips: Sequence[Strip], x: float = 0, y: float = 0) -> list[Placed]:
    placed: list[Placed] = []
    for strip in strips:
        y += strip.gap if placed else 0
        placed.append(Placed(x, y, strip))
        y += strip.height
    return placed


def paint_all(painter: QPainter, placed: Iterable[Placed]) -> None:
    for x, y, strip in placed:
        with saved(painter):
            painter.translate(x, y)
            strip.paint(painter)


def joined_up(placed: Sequence[Placed], gap: float = 0) -> Strip:
    height = max((each.y + each.strip.height for each in placed), default=0)
    return Strip(height, lambda painter: paint_all(painter, placed), gap)


class Flow:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.columns = max(1, round(width / _COLUMN))
        self.column = (width - GUTTER * (self.columns - 1)) / self.columns
        self.pages: list[list[Placed]] = [[]]
        # How much of the last page is used.
        self.top = 0.0

    @property
    def room(self) -> float:
        return self.height - self.top

    def pour(self, strips: Sequence[Strip], wide: bool = False) -> None:
        """Across the page, or down its columns. Those of the last page end level."""
        count, runs = 1 if wide else self.columns, self._runs(strips)
        while runs:
            top = self.top + (runs[0][0].gap if self.top else 0)
            room = self.height - top
            columns, rest = _filled(runs, count, room)
            if not rest and count > 1:
                columns = _balanced(runs, count, room)
            elif count > 1 and self.top and room < _STUB:
                columns, rest = [], runs
            for index, column in enumerate(columns):
                self.pages[-1] += stacked(column, index * (self.column + GUTTER), top)
                self.top = max(self.top, top + height_of(column))
            if runs := rest:
                self.pages.append([])
                self.top = 0

    def _runs(self, strips: Sequence[Strip]) -> list[list[Strip]]:
        """Strips that stay together. Each run fits an empty column, so that pouring always ends."""
        runs: list[list[Strip]] = []
        for each in strips:
            strip = self._fitting(each)
            if runs and runs[-1][-1].keep and height_of(_headed([*runs[-1], strip])) <= self.height:
                runs[-1].append(strip)
            else:
                runs.append([strip])
        return runs

    def _fitting(self, strip: Strip) -> Strip:
        if height_of(_headed([strip])) <= self.height:
            return strip
        scale = min(1, self.height / strip.height)

        def paint(painter: QPainter) -> None:
            painter.scale(scale, scale)
            strip.paint(painter)

        return replace(strip, height=min(strip.height, self.height), paint=paint, head=None)


def _headed(run: list[Strip]) -> list[Strip]:
    return [run[0].head, *run] if run[0].head else run


def _filled(runs: list[list[Strip]], count: int, room: float) -> tuple[list[list[Strip]], list[list[Strip]]]:
    """The columns, and the runs that are left over."""
    columns: list[list[Strip]] = []
    used = math.inf
    for index, run in enumerate(runs):
        used += run[0].gap + height_of(run)
        if used <= room:
            columns[-1] += run
            continue
        used = height_of(_headed(run))
        if len(columns) == count or used > room:
            return columns, runs[index:]
        columns.append(list(_headed(run)))
    return columns, []


def _balanced(runs: list[list[Strip]], count: int, room: float) -> list[list[Strip]]:
    short, enough = 0.0, room
    while enough - short > 1:
        middle = (short + enough) / 2
        short, enough = (middle, enough) if _filled(runs, count, middle)[1] else (short, middle)
    return _filled(runs, count, enough)[0]
