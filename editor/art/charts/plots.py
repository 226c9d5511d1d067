"""Charts with two axes."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QRectF

from ...balance.intervals import Estimate
from .drawing import SMALL, Drawing, Hue, Spot, number, ticks, width_of

_LEFT, _TOP = 36, 18


@dataclass(frozen=True, slots=True)
class Column:
    """The share of the games that fall from `low` to `high`, both included."""

    low: float
    high: float
    share: float
    hue: Hue
    says: str
    game: int | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    at: float
    name: str


@dataclass(frozen=True, slots=True)
class Histogram:
    columns: tuple[Column, ...]
    axis: str
    marks: tuple[Mark, ...] = ()

    def draw(self, drawing: Drawing) -> None:
        plot = QRectF(_LEFT, _TOP, drawing.width - _LEFT - 6, 104)
        low, high = self.columns[0].low - 0.5, self.columns[-1].high + 0.5
        spare = max(0, 6 - len(self.columns)) / 2 * (high - low) / len(self.columns)
        across = _Scale(low - spare, high + spare, plot.left(), plot.right())
        tallest = max(column.share for column in self.columns)
        up = _Scale(0, tallest or 1, plot.bottom(), plot.top())
        _grid(drawing, plot, up, ticks(0, up.high, 4))
        for column in self.columns:
            if column.share:
                left, right = across(column.low - 0.5), across(column.high + 0.5)
                gap, tall = min(1, (right - left) / 8), max(plot.bottom() - up(column.share), 1.5)
                drawing.box(
                    QRectF(left + gap, plot.bottom() - tall, right - left - 2 * gap, tall), column.hue, 1.5
                )
                box = QRectF(left, plot.top(), right - left, plot.height())
                drawing.spots.append(Spot(box, column.says, column.game))
        _marks(drawing, plot, across, self.marks)
        values = ticks(low, high, plot.width() / 44, whole=True)
        drawing.height = _axis(drawing, plot, across, values, self.axis)


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    hue: Hue
    # One for each of the curve's values.
    shares: tuple[Estimate, ...]


@dataclass(frozen=True, slots=True)
class Curve:
    """Shares against a setting, each in a band for its interval."""

    axis: str
    # The ends of the axis, which stay put while the values come in.
    span: tuple[int, int]
    values: tuple[int, ...]
    says: tuple[str, ...]
    lines: tuple[Line, ...]
    marks: tuple[Mark, ...] = ()

    def draw(self, drawing: Drawing) -> None:
        plot = QRectF(_LEFT, _TOP, drawing.width - _LEFT - 6, 210)
        low, high = self.span
        spare = (high - low) * 0.03 or 1
        across = _Scale(low - spare, high + spare, plot.left(), plot.right())
        up = _Scale(0, 1, plot.bottom(), plot.top())
        _grid(drawing, plot, up, [0, 0.25, 0.5, 0.75, 1])
        drawing.line([(plot.left(), up(0.5)), (plot.right(), up(0.5))], "plain")
        xs = [across(value) for value in self.values]
        for line in self.lines:
            points = list(zip(xs, line.shares, strict=True))
            lows = [(x, up(share.low)) for x, share in points]
            drawing.area([(x, up(share.high)) for x, share in points] + lows[::-1], line.hue, 0.17)
            for x, share in points:
                drawing.line([(x, up(share.low)), (x, up(share.high))], line.hue, 0.8)
        _marks(drawing, plot, across, self.marks)
        for line in self.lines:
            middles = [(x, up(share.value)) for x, share in zip(xs, line.shares, strict=True)]
            drawing.line(middles, line.hue, 2.2)
            for x, y in middles:
                drawing.dot(x, y, 5, "paper")
                drawing.dot(x, y, 3.6, line.hue)
        reach = min([32, *((b - a) / 2 for a, b in pairwise(xs))])
        for x, value, says in zip(xs, self.values, self.says, strict=True):
            drawing.spots.append(Spot(QRectF(x - reach, _TOP, 2 * reach, plot.height()), says, value=value))
        bottom = _axis(drawing, plot, across, ticks(low, high, plot.width() / 50, whole=True), self.axis)
        drawing.height = drawing.key([(line.name, line.hue) for line in self.lines], bottom)


@dataclass(frozen=True, slots=True)
class _Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)


def _grid(drawing: Drawing, plot: QRectF, up: _Scale, shares: list[float]) -> None:
    for share in shares:
        drawing.line([(plot.left(), up(share)), (plot.right(), up(share))], "faint")
        drawing.text(f"{round(share * 100, 1):g}%", plot.left() - 5, up(share), SMALL, "muted", "right")


def _axis(drawing: Drawing, plot: QRectF, across: _Scale, values: list[float], name: str) -> float:
    base = plot.bottom()
    drawing.line([(plot.left(), base), (plot.right(), base)], "plain")
    for value in values:
        x, text = across(value), number(value)
        drawing.line([(x, base), (x, base + 3)], "plain")
        x = min(x, drawing.width - width_of(text, SMALL) / 2)
        drawing.text(text, x, base + 11, SMALL, "muted", "centre")
    drawing.text(name, plot.center().x(), base + 26, SMALL, "muted", "centre", plot.width())
    return base + 34


def _marks(drawing: Drawing, plot: QRectF, across: _Scale, marks: tuple[Mark, ...]) -> None:
    """A name moves right, out of the way of the one before."""
    free = 0.0
    for mark in sorted(marks, key=lambda mark: mark.at):
        if across.low <= mark.at <= across.high:
            x, span = across(mark.at), width_of(mark.name, SMALL)
            drawing.line([(x, plot.top() - 4), (x, plot.bottom())], "text", 1, dashed=True)
            left = max(free, min(x - span / 2, drawing.width - span))
            drawing.text(mark.name, left, 7, SMALL, room=drawing.width - left)
            free = left + span + 6
