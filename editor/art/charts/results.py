"""The figures for one series of games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from PySide6.QtGui import QColor

from ...balance import figures
from ...balance.findings import ENOUGH, findings
from ...balance.games import Series
from ...balance.intervals import Estimate
from ...balance.provenance import source
from ...balance.tally import Tally
from ...model.base import find
from ...model.problems import counted
from ...model.scenario import Scenario
from .bars import Bar, Bars, Cell, Note, Notes, Row, Split, Stack, Table
from .drawing import LARGE, Hue, number
from .figure import Figure
from .heat import Heat, Kind
from .plots import Column, Histogram, Mark

Hues = Mapping[str | None, Hue]
# Each one's name, meaning and unit.
HEATS: dict[Kind, tuple[str, str, str]] = {
    "visits": ("Where units go", "Darker ground is busier.", "Visits a game"),
    "deaths": ("Where they die", "Larger, darker spots mark more losses.", "Losses a game"),
    "unused": ("Ground nobody uses", "No unit came here in any game.", "Never used"),
}
_COLOURS = "Colour shows who won most."


def hues(scenario: Scenario) -> Hues:
    """The sides' own colours may be red and green. Of the first two, the bluer is given the blue."""
    sides = sorted(scenario.sides, key=lambda side: side.neutral)
    sides[:2] = sorted(sides[:2], key=lambda side: QColor(side.colour).red() - QColor(side.colour).blue())
    return {None: "plain", **{side.id: place for place, side in enumerate(sides)}}


def result_figures(tally: Tally) -> list[Figure]:
    """Those that have something to show, each naming its games."""
    if not tally.games:
        return []
    line = source(tally.series, tally.games)
    return [replace(figure, source=line) for figure in _figures(tally, hues(tally.series.scenario))]


def heat_of(tally: Tally, kind: Kind, side: str | None = None) -> Heat:
    values = (
        dict.fromkeys(figures.unused(tally), 1.0) if kind == "unused" else figures.heat(tally, kind, side)
    )
    return Heat(kind, values, HEATS[kind][2])


def heat_figure(tally: Tally, heat: Heat, side: str | None = None) -> Figure:
    """Its title and its legend."""
    name, meaning, _ = HEATS[heat.kind]
    whose = find(tally.series.scenario.sides, side) if side and heat.kind != "unused" else None
    if not heat.values:
        meaning = "There is none: units came everywhere." if heat.kind == "unused" else "None in these games."
    title = f"{name}: {whose.name}" if whose else name
    return Figure(heat.kind, title, heat, meaning, source(tally.series, tally.games))


def wins_chart(tally: Tally) -> Stack:
    """Games that nobody won lie between the first side's and the others'."""
    hue = hues(tally.series.scenario)
    shown = [bar for bar in figures.outcomes(tally) if bar.side or bar.count]
    won, rest = (
        [_bar(bar, hue) for bar in shown if bar.side],
        [_bar(bar, hue) for bar in shown if not bar.side],
    )
    return Stack((Split((*won[:1], *rest, *won[1:])), Bars((*won, *rest))))


def _figures(tally: Tally, hue: Hues) -> Iterator[Figure]:
    verdict, *remarks = findings(tally)
    headline, stop, detail = verdict.text.partition(". ")
    detail += " Brackets and whiskers are 95% intervals."
    yield Figure("wins", headline + stop.strip(), wins_chart(tally), detail, wide=True, face=LARGE)
    if tally.faults:
        yield _faults(tally)
    notes = tuple(
        Note(each.text, "caution" if each.warning else "muted", each.example, where=each.where)
        for each in remarks
        if each.code != "crashed"
    )
    nothing = Note("Nothing stands out.", "good") if tally.played >= ENOUGH else Note("Too few games to say.")
    yield Figure("findings", "Findings", Notes(notes or (nothing,)))
    if levels := figures.levels(tally):
        yield _levels(levels, tally.series.sides, hue)
    if (margin := figures.margin(tally)) and (bins := figures.margins(tally)):
        name = figures.margin_name(tally)
        lead = f"{name} averages {figures.give_or_take(margin, signed=True)}. {_COLOURS}"
        yield Figure("margin", "Margin", _histogram(bins, hue, name, margin), lead)
    if (length := figures.length(tally)) and (bins := figures.lengths(tally)):
        lead = f"On average {figures.give_or_take(length)} turns. {_COLOURS}"
        yield Figure("length", "Game length", _histogram(bins, hue, "Turns", length), lead)
    if first := figures.first_player(tally):
        yield _first_player(first, 1 / len(tally.wins))
    if examples := figures.examples(tally):
        games = tuple(Note(each.label, "text", each.index, f"game {each.index + 1:,}") for each in examples)
        yield Figure("examples", "Games to watch", Notes(games))
    if units := figures.units(tally):
        yield _units(units, tally.series, hue)


def _bar(bar: figures.Bar, hue: Hues) -> Bar:
    share = figures.percent(bar.share)
    says = f"{bar.label}: {counted(bar.count, 'game')}, {share}"
    return Bar(bar.label, bar.share, hue.get(bar.side, "plain"), share, says, bar.example)


def _levels(levels: list[figures.Bar], sides: Mapping[str, str], hue: Hues) -> Figure:
    """In the order of the split bar. A name that two sides share is given its side's."""
    order, names = [*list(sides)[:1], None, *list(sides)[1:]], Counter(each.label for each in levels)
    named = (
        each._replace(label=f"{sides[each.side]}: {each.label}")
        if each.side and each.side in sides and names[each.label] > 1
        else each
        for place in dict.fromkeys([*order, *(each.side for each in levels)])
        for each in levels
        if each.side == place
    )
    return Figure("levels", "Victory levels", Bars(tuple(_bar(each, hue) for each in named)))


def _histogram(bins: list[figures.Bar], hue: Hues, axis: str, mean: Estimate) -> Histogram:
    bars = ((each, _bar(each, hue)) for each in bins)
    columns = tuple(
        Column(each.low, each.high, bar.share.value, bar.hue, bar.says, bar.game) for each, bar in bars
    )
    return Histogram(columns, axis, (Mark(mean.value, "average"),))


def _first_player(first: Estimate, fair: float) -> Figure:
    share = figures.percent(first)
    if first.low <= fair <= first.high:
        lead = f"No advantage shows: the interval includes {fair:.0%}."
    else:
        lead = f"Moving first is {'an advantage' if first.value > fair else 'a handicap'}."
    bar = Bar("First player wins", first, "plain", share, f"The first player won {share} of decided games.")
    return Figure("first", "The toss", Bars((bar,)), lead)


def _faults(tally: Tally) -> Figure:
    notes = tuple(
        Note(f"Game {fault.index + 1:,}: {fault.message}", "alarm", fault.index) for fault in tally.faults
    )
    lead = "They count for neither side. Each replay goes as far as its game did."
    if tally.crashed > len(notes):
        lead += f" These are the first {len(notes)}."
    return Figure("faults", f"{counted(tally.crashed, 'game')} crashed", Notes(notes), lead, wide=True)


def _units(units: list[figures.UnitRow], series: Series, hue: Hues) -> Figure:
    returns = bool(series.rules.recorder and series.rules.recorder.returns)
    most = max(1, *(unit.loss_rate for unit in units)) if returns else None
    rate = "Times each is lost" if returns else "Share lost"
    heads = ("Unit", "Cost", "Fielded", "Lost", rate, "Kills", "Harm done", "Harm for its cost")
    best = max((unit.payback or 0 for unit in units), default=0) or 1
    rows = []
    for side in series.scenario.sides:
        if own := [_unit(unit, best, most, hue[side.id]) for unit in units if unit.side == side.id]:
            rows += [Row(side.name, hue[side.id], (Cell(""),) * len(heads[1:]), is_heading=True), *own]
    lead = "Averages a game. Harm is the worth of what they destroyed: above 1×, they pay for themselves."
    lead += " A unit that is lost comes back, and may be lost again." * returns
    return Figure("units", "Losses and kills against cost", Table(heads, tuple(rows)), lead, wide=True)


def _unit(unit: figures.UnitRow, best: float, most: float | None, hue: Hue) -> Row:
    """`most` is the highest rate of loss, where units come back."""
    rate = unit.loss_rate
    cells = (
        Cell(number(unit.cost, 0 if unit.cost == round(unit.cost) else 1) if unit.cost else "–"),
        Cell(number(unit.fielded, 1)),
        Cell(number(unit.lost, 1)),
        Cell(f"{rate:.0%}", min(rate, 1), hue) if most is None else Cell(number(rate, 1), rate / most, hue),
        Cell(number(unit.kills, 1)),
        Cell(number(unit.harm, 1)),
        Cell("–") if unit.payback is None else Cell(f"{unit.payback:.2f}×", unit.payback / best, hue),
    )
    return Row(unit.name, None, cells)
