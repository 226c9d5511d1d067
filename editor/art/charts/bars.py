"""Charts that are read row by row."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from ...balance.intervals import Estimate
from ...model.problems import Where
from ..lettering import ink_for
from ..words import Typeface
from .drawing import BODY, SMALL, STRONG, Chart, Drawing, Hue, Spot, width_of, wrapped

_ROW = 24


@dataclass(frozen=True, slots=True)
class Bar:
    name: str
    share: Estimate
    hue: Hue
    # Beside the bar, and in its tooltip.
    figure: str
    says: str
    game: int | None = None


@dataclass(frozen=True, slots=True)
class Bars:
    """Shares, each with its interval."""

    bars: tuple[Bar, ...]

    def draw(self, drawing: Drawing) -> None:
        names = min(max((width_of(bar.name) for bar in self.bars), default=0), drawing.width * 0.45)
        # Wide enough for most figures, so that the bars keep still as games come in.
        figures = max([width_of("00% (00–00)"), *(width_of(bar.figure) for bar in self.bars)])
        left, span = names + 10, drawing.width - names - figures - 20
        for row, bar in enumerate(self.bars):
            y, (value, low, high) = (row + 0.5) * _ROW, bar.share
            ink: Hue = "text" if value else "muted"
            if width_of(bar.name) <= names:
                drawing.text(bar.name, 0, y, hue=ink)
            else:
                first, *rest = wrapped(bar.name, names, SMALL)
                drawing.text(first, 0, y - 5.5 * bool(rest), SMALL, ink, room=names)
                drawing.text(" ".join(rest), 0, y + 5.5, SMALL, ink, room=names)
            drawing.box(QRectF(left, y - 7, span, 14), "faint", 3, 0.6)
            if value:
                drawing.box(QRectF(left, y - 7, max(span * value, 2), 14), bar.hue, 3)
                drawing.whisker(left + span * low, left + span * high, y)
            drawing.text(bar.figure, drawing.width, y, hue=ink, align="right")
            drawing.spots.append(Spot(QRectF(0, row * _ROW, drawing.width, _ROW), bar.says, bar.game))
        drawing.height = len(self.bars) * _ROW


@dataclass(frozen=True, slots=True)
class Split:
    """One bar shared among the outcomes, with a mark at its middle."""

    parts: tuple[Bar, ...]

    def draw(self, drawing: Drawing) -> None:
        x, width, tall = 0.0, drawing.width, 34
        if not any(part.share.value for part in self.parts):
            drawing.box(QRectF(0, 7, width, tall), "faint", 4)
        for part in self.parts:
            span = width * part.share.value
            if not span:
                continue
            box = QRectF(x, 7, max(span - 1.5, 1.5), tall)
            drawing.box(box, part.hue, 4)
            percent = f"{part.share.value:.0%}"
            texts = (f"{part.name}  {percent}", percent)
            if text := next((each for each in texts if width_of(each, STRONG) + 12 < span), ""):
                ink = ink_for(drawing.palette[part.hue])
                drawing.text(text, box.center().x(), box.center().y(), STRONG, ink, "centre")
            drawing.spots.append(Spot(box, part.says, part.game))
            x += span
        middle = width / 2
        drawing.area([(middle - 4, 0), (middle + 4, 0), (middle, 6)], "text")
        drawing.area([(middle - 4, tall + 14), (middle + 4, tall + 14), (middle, tall + 8)], "text")
        drawing.height = tall + 14


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    # The length of a bar beside it, from 0 to 1.
    share: float | None = None
    # Of the bar, if not its row's.
    hue: Hue | None = None


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    hue: Hue | None
    cells: tuple[Cell, ...]
    is_heading: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    # The first is over the rows' names.
    heads: tuple[str, ...]
    rows: tuple[Row, ...]

    def draw(self, drawing: Drawing) -> None:
        columns = list(zip(*(row.cells for row in self.rows), strict=True))
        texts = [max(width_of(cell.text) for cell in cells) for cells in columns]
        barred = [any(cell.share is not None for cell in cells) for cells in columns]
        widths = [
            max(text + 30 * has_bar, width_of(head, SMALL)) + 16
            for text, has_bar, head in zip(texts, barred, self.heads[1:], strict=False)
        ]
        longest = max(
            [width_of(self.heads[0], SMALL), *(width_of(row.name, STRONG) + 15 for row in self.rows)]
        )
        names = max(min(longest, drawing.width - sum(widths)), 60)
        spare = max(drawing.width - names - sum(widths), 0)
        takers = barred if any(barred) else [True] * len(columns)
        x = names
        drawing.text(self.heads[0], 0, 9, SMALL, "muted", room=names)
        for index, cells in enumerate(columns):
            left, x = x + 16, x + widths[index] + spare * takers[index] / sum(takers)
            right = left + texts[index] if barred[index] else x
            head = self.heads[index + 1]
            if barred[index]:
                drawing.text(head, left, 9, SMALL, "muted")
            else:
                drawing.text(head, x, 9, SMALL, "muted", "right")
            for number, (row, cell) in enumerate(zip(self.rows, cells, strict=True)):
                y = 20 + (number + 0.5) * _ROW
                drawing.text(cell.text, right, y, BODY, align="right")
                if cell.share:
                    hue: Hue = cell.hue if cell.hue is not None else "plain" if row.hue is None else row.hue
                    drawing.box(QRectF(right + 6, y - 5, max((x - right - 6) * cell.share, 1), 10), hue, 2)
        for number, row in enumerate(self.rows):
            top = 20 + number * _ROW
            drawing.line([(0, top + 0.5), (drawing.width, top + 0.5)], "faint")
            if row.hue is not None:
                drawing.box(QRectF(0, top + 7.5, 9, 9), row.hue, 2)
            face, room = (STRONG, drawing.width) if row.is_heading else (BODY, names)
            indent = 15 * any(each.hue is not None for each in self.rows)
            drawing.text(row.name, indent, top + _ROW / 2, face, room=room - indent)
        drawing.height = 20 + len(self.rows) * _ROW


@dataclass(frozen=True, slots=True)
class Change:
    name: str
    before: str
    after: str
    difference: Estimate
    figure: str
    # It is more than noise.
    is_real: bool


@dataclass(frozen=True, slots=True)
class Changes:
    """Differences about a line at none. Each row has its own scale, since their units differ."""

    heads: tuple[str, str]
    rows: tuple[Change, ...]

    def draw(self, drawing: Drawing) -> None:
        width, tall = drawing.width, 30
        before, after, left, right = width * 0.32, width * 0.43, width * 0.46, width * 0.63
        middle = (left + right) / 2
        for head, x in zip(self.heads, (before, after), strict=True):
            drawing.text(head, x, 9, SMALL, "muted", "right", room=width * 0.105)
        drawing.text("no change", middle, 9, SMALL, "muted", "centre")
        drawing.text("Difference (95% interval)", right + 12, 9, SMALL, "muted")
        for number, row in enumerate(self.rows):
            top = 20 + number * tall
            y = top + tall / 2
            hue: Hue = "text" if row.is_real else "muted"
            drawing.line([(0, top + 0.5), (width, top + 0.5)], "faint")
            drawing.line([(middle, top), (middle, top + tall)], "plain")
            drawing.text(row.name, 0, y, room=width * 0.24)
            drawing.text(row.before, before, y, align="right")
            drawing.text(row.after, after, y, align="right")
            value, low, high = row.difference
            if (reach := max(-low, high)) < float("inf"):
                scale = (right - middle) / (reach or 1)
                drawing.whisker(middle + low * scale, middle + high * scale, y, hue)
                drawing.dot(middle + value * scale, y, 4, hue)
            verdict, face = ("real", STRONG) if row.is_real else ("noise", BODY)
            drawing.text(row.figure, right + 12, y, hue=hue, room=width - right - 52)
            drawing.text(verdict, width, y, face, hue, "right")
            meaning = "More than noise" if row.is_real else "It could be noise"
            says = f"{row.name}: {row.before}, then {row.after}. {meaning}: {row.figure}."
            drawing.spots.append(Spot(QRectF(0, top, width, tall), says))
        drawing.height = 20 + len(self.rows) * tall


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    hue: Hue = "muted"
    game: int | None = None
    # At its right, in grey.
    aside: str = ""
    where: Where | None = None


@dataclass(frozen=True, slots=True)
class Notes:
    """Sentences. One with a game has a play sign for its bullet."""

    notes: tuple[Note, ...]

    def draw(self, drawing: Drawing) -> None:
        top = 0.0
        for note in self.notes:
            y = top + 12
            if note.game is None:
                drawing.dot(5, y, 3.5, note.hue)
            else:
                drawing.area([(1, y - 5), (10, y), (1, y + 5)], note.hue)
            aside = min(width_of(note.aside), drawing.width * 0.65)
            drawing.text(note.aside, drawing.width, y, hue="muted", align="right", room=aside)
            room = drawing.width - 18 - aside - 10 * bool(aside)
            bottom = drawing.place(Prose(note.text), 18, top + 3, room) + 3
            if note.game is not None or note.where:
                says = ": ".join(filter(None, (note.text, note.aside)))
                box = QRectF(0, top, drawing.width, bottom - top)
                drawing.spots.append(Spot(box, says, note.game, where=note.where))
            top = bottom
        drawing.height = top


@dataclass(frozen=True, slots=True)
class Prose:
    text: str
    face: Typeface = BODY
    hue: Hue = "text"

    def draw(self, drawing: Drawing) -> None:
        drawing.height = drawing.paragraph(self.text, 0, 0, self.face, self.hue)


@dataclass(frozen=True, slots=True)
class Stack:
    charts: tuple[Chart, ...]
    gap: float = 6

    def draw(self, drawing: Drawing) -> None:
        top = 0.0
        for chart in self.charts:
            drawing.height = drawing.place(chart, 0, top, drawing.width)
            top = drawing.height + self.gap * (drawing.height > top)
