"""The figures for a sweep, for fitted victory levels and for a comparison."""

from __future__ import annotations

from ...balance import figures
from ...balance.comparing import Comparison, Difference
from ...balance.provenance import source
from ...balance.sweeps import Sweep
from ...balance.tally import Tally
from ...balance.thresholds import Fit
from ...model.problems import capital
from .bars import Cell, Change, Changes, Note, Notes, Row, Table
from .drawing import LARGE
from .figure import Figure
from .plots import Curve, Line, Mark
from .results import hues, wins_chart


def sweep_figures(
    sweep: Sweep, span: tuple[int, int] | None = None, is_changed: bool = False
) -> list[Figure]:
    """`span` holds the axis still while the values come in. `is_changed` if another has been applied."""
    points = [point for point in sweep.points if point.tally.games]
    skipped = Notes(
        tuple(Note(f"{value:,}: {why}", "caution") for value, why in sorted(sweep.skipped.items()))
    )
    found = [Figure("skipped", "Values that cannot be played", skipped, wide=True)] if sweep.skipped else []
    if not points:
        return found
    dial, hue = sweep.dial, hues(sweep.series.scenario)
    values = tuple(point.value for point in points)
    outcomes = [figures.outcomes(point.tally) for point in points]
    columns = [
        bars for bars in zip(*outcomes, strict=False) if bars[0].side or any(bar.count for bar in bars)
    ]
    lines = tuple(
        Line(bars[0].label, hue.get(bars[0].side, "plain"), tuple(bar.share for bar in bars))
        for bars in columns
    )
    says = tuple(
        f"At {value:,}: " + "; ".join(f"{line.name} {figures.percent(line.shares[row])}" for line in lines)
        for row, value in enumerate(values)
    )
    written = "before" if is_changed else "as written"
    marks = {dial.value: Mark(dial.value, written)}
    if (even := sweep.even_at) is not None:
        marks[even] = Mark(
            even, f"{written}, and nearest to even" if even == dial.value else "nearest to even"
        )
    ends = (*values, *(span or ()))
    curve = Curve(dial.name, (min(ends), max(ends)), values, says, lines, tuple(marks.values()))
    rows = tuple(
        Row(
            f"{point.value:,}",
            None,
            (
                Cell(f"{point.tally.games:,}"),
                *(
                    Cell(figures.percent(each.shares[row]), each.shares[row].value, each.hue)
                    for each in lines
                ),
            ),
        )
        for row, point in enumerate(points)
    )
    table = Table((dial.name, "Games", *(line.name for line in lines)), rows)
    line = source(sweep.series, sweep.games)
    title = "So far: " * (sweep.games < sweep.planned) + sweep.verdict()
    return [
        Figure("curve", title, curve, "The bands are 95% intervals.", line, wide=True),
        Figure("points", "Each value", table, source=line, wide=True),
        *found,
    ]


def fit_figure(fit: Fit, tally: Tally) -> Figure:
    hue = hues(tally.series.scenario)
    rows = tuple(
        Row(
            row.name,
            hue.get(row.side, "plain"),
            (
                Cell(row.before),
                Cell(f"{row.share_before:.0%}", row.share_before),
                Cell(row.after),
                Cell(f"{row.share_after:.0%}", row.share_after),
            ),
        )
        for row in fit.rows
    )
    table = Table(("Level", "As written", "Games", "Fitted", "Games"), rows)
    line = source(tally.series, tally.games)
    return Figure("fit", "Victory levels that fit these games", table, fit.summary, line, wide=True)


def comparison_figures(comparison: Comparison) -> list[Figure]:
    if not comparison.games:
        return []
    pair = {"before": comparison.before, "after": comparison.after}
    lines = [source(tally.series, comparison.games) for tally in pair.values()]
    both = lines[0] if lines[0] == lines[1] else f"Before: {lines[0]}. After: {lines[1]}."
    seen = (each for each in comparison.differences() if each.before or each.after or not each.is_share)
    changes = Changes(("Before", "After"), tuple(map(_change, seen)))
    headline, _, detail = comparison.verdict().partition(": ")
    lead = f"{capital(detail)} Both versions played the same seeds."
    found = [Figure("changes", headline.rstrip(".") + ".", changes, lead, both, wide=True, face=LARGE)]
    for (key, tally), line in zip(pair.items(), lines, strict=True):
        title = ": ".join(filter(None, (capital(key), tally.series.label)))
        found.append(Figure(key, title, wins_chart(tally), tally.series.scenario.title, line))
    return found


def _change(difference: Difference) -> Change:
    before, after, change = difference.shown()
    return Change(difference.name, before, after, difference.change, change, difference.real)
