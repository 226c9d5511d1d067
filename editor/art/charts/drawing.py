"""A chart laid out for one width: what to paint, and what each part of it stands for. Units are pixels."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from ...model.problems import Where
from ..canvas import saved
from ..words import SANS, Typeface, one_line

Align = Literal["left", "centre", "right"]
# A side's place in the palette, or the name of an ink.
Hue = int | Literal["paper", "text", "muted", "plain", "faint", "alarm", "caution", "good"]
BODY, STRONG = Typeface(SANS, 13), Typeface(SANS, 13, bold=True)
SMALL, HEADING = Typeface(SANS, 11), Typeface(SANS, 14, bold=True)
LARGE = Typeface(SANS, 22, bold=True)
_LEADING = 1.35


@dataclass(frozen=True, slots=True)
class Palette:
    paper: str
    text: str
    muted: str
    # Bars that belong to no side, and then grid lines and empty tracks.
    plain: str
    faint: str
    alarm: str
    caution: str
    good: str
    # Okabe and Ito's colours, which stay apart in every common colour blindness.
    sides: tuple[str, ...]

    def __getitem__(self, hue: Hue) -> QColor:
        return QColor(self.sides[hue % len(self.sides)] if isinstance(hue, int) else getattr(self, hue))


LIGHT = Palette(
    paper="#ffffff",
    text="#22252a",
    muted="#63666b",
    plain="#9a9da3",
    faint="#e7e5e0",
    alarm="#b3261e",
    caution="#946200",
    good="#2a7a3b",
    sides=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
)
DARK = Palette(
    paper="#33373e",
    text="#e6e7ea",
    muted="#a3a8b1",
    plain="#858b96",
    faint="#454a53",
    alarm="#ff8a80",
    caution="#f2c14e",
    good="#7fd08e",
    sides=("#56b4e9", "#f08a3c", "#2fbf96", "#d98fb8", "#f0e442", "#3d8fd1"),
)


@dataclass(frozen=True, slots=True)
class Spot:
    """A part that can be pointed at."""

    box: QRectF
    says: str
    # The index of a game that shows it.
    game: int | None = None
    # On a curve, the setting that it stands for.
    value: int | None = None
    # The part of the scenario that it is about.
    where: Where | None = None


class Chart(Protocol):
    def draw(self, drawing: Drawing) -> None:
        """From the top left corner. It sets the drawing's height."""


def _font(face: Typeface) -> tuple[QFont, QFontMetricsF]:
    return _own_font(face, threading.get_ident())


@lru_cache(maxsize=32)
def _own_font(face: Typeface, thread: int) -> tuple[QFont, QFontMetricsF]:
    """A report is drawn on another thread than the screen, and Qt's fonts must not be shared."""
    font = face.font()
    return font, QFontMetricsF(font)


def width_of(text: str, face: Typeface = BODY) -> float:
    return _font(face)[1].horizontalAdvance(one_line(text))


def wrapped(text: str, room: float, face: Typeface = BODY) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(longer := f"{lines[-1]} {word}", face) <= room:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def ticks(low: float, high: float, most: float, whole: bool = False) -> list[float]:
    """Round numbers from `low` to `high`."""
    rough = max(high - low, 1e-9) / max(most, 1)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = max(next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough), whole)
    return [step * n for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def number(value: float, places: int = 0, signed: bool = False) -> str:
    """With a true minus sign."""
    rounded = round(value, places) + 0.0
    return f"{rounded:{'+' if signed and rounded else ''},.{places}f}".replace("-", "−")


class Drawing:
    def __init__(self, width: float, palette: Palette) -> None:
        self.width, self.palette, self.height = width, palette, 0.0
        self.spots: list[Spot] = []
        # Every line of text, for those who cannot see it.
        self.words: list[str] = []
        self._strokes: list[Callable[[QPainter], None]] = []

    def paint(self, painter: QPainter) -> None:
        with saved(painter):
            for stroke in self._strokes:
                stroke(painter)

    def add(self, stroke: Callable[[QPainter], None]) -> None:
        self._strokes.append(stroke)

    def place(self, chart: Chart, x: float, y: float, width: float) -> float:
        """Another chart within this one. Returns its bottom."""
        inner = drawn(chart, width, self.palette)

        def stroke(painter: QPainter) -> None:
            with saved(painter):
                painter.translate(x, y)
                inner.paint(painter)

        self.add(stroke)
        self.spots += (replace(spot, box=spot.box.translated(x, y)) for spot in inner.spots)
        self.words += inner.words
        return y + inner.height

    def text(
        self,
        text: str,
        x: float,
        y: float,
        face: Typeface = BODY,
        hue: Hue | QColor = "text",
        align: Align = "left",
        room: float = math.inf,
    ) -> None:
        """One line, whose capitals are centred on `y`. It is cut short to fit `room`."""
        (font, metrics), ink, shown = _font(face), self._ink(hue), one_line(text)
        self.words.append(shown)
        if width_of(shown, face) > room + 0.01:
            shown = metrics.elidedText(shown, Qt.TextElideMode.ElideRight, room)
        left = x - width_of(shown, face) * {"left": 0, "centre": 0.5, "right": 1}[align]

        def stroke(painter: QPainter) -> None:
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(QPointF(left, y + metrics.capHeight() / 2), shown)

        self.add(stroke)

    def paragraph(self, text: str, x: float, top: float, face: Typeface = BODY, hue: Hue = "text") -> float:
        """Wrapped at the right edge. Returns its bottom."""
        step = round(face.pixels * _LEADING)
        for line in wrapped(text, self.width - x, face):
            self.text(line, x, top + step / 2, face, hue, room=self.width - x)
            top += step
        return top

    def box(self, box: QRectF, hue: Hue | QColor, radius: float = 0, opacity: float = 1) -> None:
        path = QPainterPath()
        radius = min(radius, box.width() / 2, box.height() / 2)
        path.addRoundedRect(box, radius, radius)
        ink = self._ink(hue, opacity)
        self.add(lambda painter: painter.fillPath(path, ink))

    def dot(self, x: float, y: float, radius: float, hue: Hue | QColor) -> None:
        self.box(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), hue, radius)

    def area(self, points: Iterable[tuple[float, float]], hue: Hue, opacity: float = 1) -> None:
        path, ink = _path(points), self._ink(hue, opacity)
        self.add(lambda painter: painter.fillPath(path, ink))

    def line(
        self, points: Iterable[tuple[float, float]], hue: Hue | QColor, width: float = 1, dashed: bool = False
    ) -> None:
        path, pen = _path(points), QPen(self._ink(hue), width, c=Qt.PenCapStyle.FlatCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dashed:
            pen.setDashPattern([4 / width, 3 / width])
        self.add(lambda painter: painter.strokePath(path, pen))

    def whisker(self, left: float, right: float, y: float, hue: Hue = "text") -> None:
        self.line([(left, y), (right, y)], self._ink("paper", 0.55), 3.5)
        self.line([(left, y), (right, y)], hue, 1.3)
        for x in (left, right):
            self.line([(x, y - 3.5), (x, y + 3.5)], hue, 1.3)

    def key(self, entries: Sequence[tuple[str, Hue]], top: float) -> float:
        """A legend that wraps. Returns its bottom."""
        x = 0.0
        for name, hue in entries:
            span = min(width_of(name, SMALL) + 14, self.width)
            if x and x + span > self.width:
                x, top = 0, top + 16
            self.box(QRectF(x, top + 3.5, 9, 9), hue, 2)
            self.text(name, x + 14, top + 8, SMALL, "muted", room=span - 14)
            x += span + 14
        return top + 16 * bool(entries)

    def _ink(self, hue: Hue | QColor, opacity: float = 1) -> QColor:
        ink = QColor(hue) if isinstance(hue, QColor) else self.palette[hue]
        ink.setAlphaF(ink.alphaF() * opacity)
        return ink


def drawn(chart: Chart, width: float, palette: Palette) -> Drawing:
    drawing = Drawing(width, palette)
    chart.draw(drawing)
    return drawing


def _path(points: Iterable[tuple[float, float]]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))
    return path
