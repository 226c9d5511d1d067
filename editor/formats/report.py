"""The balance lab's figures as a PDF report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from ..art.canvas import painting, saved
from ..art.charts.bars import Prose, Stack
from ..art.charts.drawing import LARGE, LIGHT, SMALL, STRONG, Chart, Drawing, drawn
from ..art.charts.figure import Figure
from ..art.charts.heat import Heat, Kind, ground_of
from ..art.charts.results import heat_figure, heat_of, result_figures
from ..art.charts.studies import comparison_figures, sweep_figures
from ..art.words import SANS, Typeface
from ..balance.comparing import Comparison
from ..balance.provenance import provenance
from ..balance.sweeps import Sweep
from ..balance.tally import Tally
from .headless import ensure_application
from .options import Options
from .paper import MM, PAPERS, Page, inside, pdf
from .picture import EVERYTHING
from .surfaces import picture_of

# Page units to a pixel of a chart, which sets body text at 9 points.
_SCALE = 2.4
_MARGIN, _GAP, _FOOT = 15 * MM, 22, 26
_TITLE = Typeface(SANS, 28, bold=True)
_BACKDROP_PIXELS, _TALLEST_MAP = 1400, 300
_STALE = "The scenario has been changed since these games were played."


@dataclass(frozen=True, slots=True)
class _Section:
    name: str
    about: str
    figures: Sequence[Figure]
    is_stale: bool
    columns: int = 2


class _Backdrop:
    """The map as one image, which the file holds once however many heat maps lie on it."""

    def __init__(self, tally: Tally) -> None:
        scenario = tally.series.scenario
        self.picture = picture_of(scenario, EVERYTHING - {"numbers", "zones", "entries"}, Options())
        self.ground = ground_of(scenario)
        bounds = self.picture.bounds
        scale = _BACKDROP_PIXELS / max(bounds.width(), bounds.height())
        self.image = QImage((bounds.size() * scale).toSize(), QImage.Format.Format_RGB32)
        self.image.fill("white")
        with painting(self.image) as painter:
            self.picture.paint_into(painter, QRectF(self.image.rect()), min(scale, 1))


@dataclass(frozen=True, slots=True)
class _HeatMap:
    backdrop: _Backdrop
    heat: Heat

    def draw(self, drawing: Drawing) -> None:
        bounds = self.backdrop.picture.bounds
        scale = min(drawing.width / bounds.width(), _TALLEST_MAP / bounds.height())
        box = QRectF(QPointF(), bounds.size() * scale)
        drawing.add(partial(self._paint, box))
        drawing.height = drawing.place(self.heat, 0, box.bottom() + 4, box.width())

    def _paint(self, box: QRectF, painter: QPainter) -> None:
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(box, self.backdrop.image)
            painter.setTransform(self.backdrop.picture.fitting(box), combine=True)
            self.heat.paint(painter, self.backdrop.ground)


def report_pdf(
    tally: Tally | None = None,
    sweep: Sweep | None = None,
    comparison: Comparison | None = None,
    *,
    stale: Sequence[object] = (),
    fitted: Figure | None = None,
    paper: str = "a4",
) -> bytes:
    """It needs at least one of the three. Those in `stale` are marked as older than the scenario.

    `fitted` shows victory levels that were fitted to the tally.
    """
    pages = report_pages(tally, sweep, comparison, stale=stale, fitted=fitted, paper=paper)
    return pdf(pages, f"{_title(tally, sweep, comparison)}: balance report")


def report_pages(
    tally: Tally | None = None,
    sweep: Sweep | None = None,
    comparison: Comparison | None = None,
    *,
    stale: Sequence[object] = (),
    fitted: Figure | None = None,
    paper: str = "a4",
) -> list[Page]:
    ensure_application()
    size, title = PAPERS[paper].size(), _title(tally, sweep, comparison)
    room = inside(size, _MARGIN).size() / _SCALE
    head = Stack((Prose("BALANCE REPORT", STRONG, "muted"), Prose(title, _TITLE)), 0)
    rows = [drawn(head, room.width(), LIGHT)]
    for section in _sections(tally, sweep, comparison, stale, fitted):
        rows += _rows(section, room.width())
    sheets = _broken(rows, room.height() - _FOOT)
    return [
        Page(f"Page {number}", size, partial(_paint, sheet, room, _foot(title, number, len(sheets), room)))
        for number, sheet in enumerate(sheets, 1)
    ]


def _title(tally: Tally | None, sweep: Sweep | None, comparison: Comparison | None) -> str:
    measured = (tally, sweep, comparison.after if comparison else None)
    return next(each for each in measured if each is not None).series.scenario.title


def _sections(
    tally: Tally | None,
    sweep: Sweep | None,
    comparison: Comparison | None,
    stale: Sequence[object],
    fitted: Figure | None,
) -> Iterator[_Section]:
    def is_stale(results: object) -> bool:
        return any(results is each for each in stale)

    if tally is not None:
        figures = result_figures(tally) + ([fitted] if fitted else [])
        yield _Section("", provenance(tally.series, tally.games), figures, is_stale(tally))
        if tally.games and tally.recorded:
            backdrop = _Backdrop(tally)
            bounds = backdrop.picture.bounds
            columns = 3 if bounds.width() < bounds.height() else 2
            yield _Section("Heat maps", "", list(_heat_maps(tally, backdrop)), is_stale(tally), columns)
    if sweep is not None:
        about = provenance(sweep.series, sweep.games)
        yield _Section(f"Sweep: {sweep.dial.name}", about, sweep_figures(sweep), is_stale(sweep))
    if comparison is not None:
        about = provenance(comparison.after.series, comparison.games)
        yield _Section("Two versions compared", about, comparison_figures(comparison), is_stale(comparison))


def _heat_maps(tally: Tally, backdrop: _Backdrop) -> Iterator[Figure]:
    sides = [side.id for side in tally.series.scenario.sides if not side.neutral]
    kinds: tuple[Kind, ...] = ("visits", "deaths")
    wanted: list[tuple[Kind, str | None]] = [(kind, side) for kind in kinds for side in (None, *sides)]
    wanted.append(("unused", None))
    for kind, side in wanted:
        heat = heat_of(tally, kind, side)
        yield replace(heat_figure(tally, heat, side), chart=_HeatMap(backdrop, heat))


def _rows(section: _Section, width: float) -> Iterator[Drawing]:
    """The heading is part of the first, so that no page ends with it."""
    heading: list[Chart] = [Prose(section.name, LARGE), Prose(section.about, hue="muted")]
    heading += [Prose(_STALE, STRONG, "caution")] * section.is_stale
    row = Drawing(width, LIGHT)
    row.height = row.place(Stack(tuple(heading), 4), 0, 0, width)
    top, waiting = row.height + 12, list(section.figures)
    while waiting:
        figures = [waiting.pop(0)]
        while waiting and len(figures) < section.columns and not (figures[0].wide or waiting[0].wide):
            figures.append(waiting.pop(0))
        span = width + _GAP if figures[0].wide else (width + _GAP) / section.columns
        for column, figure in enumerate(figures):
            row.line([(column * span, top), ((column + 1) * span - _GAP, top)], "plain", 0.7)
            row.height = max(row.height, row.place(figure, column * span, top + 8, span - _GAP))
        yield row
        row, top = Drawing(width, LIGHT), 0
    if row.height:
        yield row


def _broken(rows: Sequence[Drawing], height: float) -> list[list[Drawing]]:
    """The title always shares its page with the first row."""
    sheets, used = [list(rows[:2])], sum(row.height + _GAP for row in rows[:2])
    for row in rows[2:]:
        if used + row.height > height:
            sheets.append([])
            used = 0
        sheets[-1].append(row)
        used += row.height + _GAP
    return sheets


def _foot(title: str, number: int, pages: int, room: QSizeF) -> Drawing:
    foot, y = Drawing(room.width(), LIGHT), room.height() - 6
    foot.text(title, 0, y, SMALL, "muted", room=room.width() * 0.3)
    foot.text("The lab measures bots, not people.", room.width() / 2, y, SMALL, "muted", "centre")
    foot.text(f"{number} of {pages}", room.width(), y, SMALL, "muted", "right")
    return foot


def _paint(rows: Sequence[Drawing], room: QSizeF, foot: Drawing, painter: QPainter) -> None:
    with saved(painter):
        painter.translate(_MARGIN, _MARGIN)
        painter.scale(_SCALE, _SCALE)
        foot.paint(painter)
        # One row may be taller than a page, as a long table is.
        shrink = min(1, (room.height() - _FOOT) / (sum(row.height + _GAP for row in rows) - _GAP))
        painter.scale(shrink, shrink)
        for row in rows:
            row.paint(painter)
            painter.translate(0, row.height + _GAP)
