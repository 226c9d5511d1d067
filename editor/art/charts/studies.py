"""The figures for a sweep, for fitted victory levels and for a comparison."""

from __future__ import annotations

from ...balance import figures
from ...balance.comparing import Comparison, Difference
from ...balance.sweeps import Sweep
from ...balance.tally import Tally
from ...balance.thresholds import Fit
from .bars import Cell, Change, Changes, Note, Notes, Row, Table
from .figure import Figure
from .plots import Curve, Line, Mark
from .results import hues, source, wins_chart


def sweep_figures(sweep: Sweep, span: tuple[int, int] | None = None) -> list[Figure]:
    """`span` holds the axis still while the values come in."""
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
    marks = {dial.value: Mark(dial.value, "as written")}
    if (even := sweep.even_at) is not None:
        marks[even] = Mark(
            even, "as written, and nearest to even" if even == dial.value else "nearest to even"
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
    return [
        Figure("curve", sweep.verdict(), curve, "The bands are 95% intervals.", line, wide=True),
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


def comparison_figures(comparison: Comparison, names: tuple[str, str] = ("Before", "After")) -> list[Figure]:
    if not comparison.games:
        return []
    pair = (comparison.before, comparison.after)
    lines = [source(tally.series, comparison.games) for tally in pair]
    both = lines[0] if lines[0] == lines[1] else f"Before: {lines[0]}. After: {lines[1]}."
    changes = Changes(("Before", "After"), tuple(map(_change, comparison.differences())))
    lead = "Both versions played the same seeds. A difference is real if its interval leaves out “no change”."
    found = [Figure("changes", comparison.verdict(), changes, lead, both, wide=True)]
    for key, name, tally, line in zip(("before", "after"), names, pair, lines, strict=True):
        found.append(Figure(key, name, wins_chart(tally), tally.series.scenario.title, line))
    return found


def _change(difference: Difference) -> Change:
    before, after, change = difference.shown()
    return Change(difference.name, before, after, difference.change, change, difference.real)
