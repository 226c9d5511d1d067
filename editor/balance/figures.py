"""A tally's totals as bars, means, tables and heat, ready to show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from math import isfinite
from typing import Literal, NamedTuple

from ..engine.places import hex_of
from ..hexes import Hex
from .intervals import Estimate, mean_of_counts, share
from .records import Entry
from .tally import Outcome, Spread, Tally


class Bar(NamedTuple):
    label: str
    count: int  # type: ignore[assignment]
    # Of the games that did not crash or, for margins and lengths, of those that finished.
    share: Estimate
    # The side that won these games, or most of them.
    side: str | None
    # The index of one of them.
    example: int | None
    # In a histogram, the values that it stands for, both included.
    low: int = 0
    high: int = 0


class UnitRow(NamedTuple):
    """Means for a game, in squads, but for `cost`, which is one squad's worth."""

    side: str
    type: str
    name: str
    cost: float
    fielded: float
    lost: float
    kills: float
    # The worth of what they destroyed, damage included.
    harm: float

    @property
    def spent(self) -> float:
        return self.cost * self.fielded

    @property
    def loss_rate(self) -> float:
        return self.lost / self.fielded

    @property
    def payback(self) -> float | None:
        """Worth destroyed for each point of their own."""
        return self.harm / self.spent if self.spent else None


class Example(NamedTuple):
    label: str
    index: int  # type: ignore[assignment]


def percent(estimate: Estimate) -> str:
    return f"{estimate.value:.0%} ({100 * estimate.low:.0f}–{100 * estimate.high:.0f})"


def give_or_take(estimate: Estimate, signed: bool = False) -> str:
    value, half = f"{estimate.value:{'+' * signed}z.1f}", estimate.high - estimate.value
    return f"{value} ± {half:.1f}" if isfinite(half) else value


def outcomes(tally: Tally) -> list[Bar]:
    """Each side's wins, then draws, then unfinished games."""
    wins = [
        _bar(tally, name, side, [each for each in tally.turns if each.winner == side])
        for side, name in tally.series.sides.items()
    ]
    return [
        *wins,
        _bar(tally, "Draw", None, [each for each in tally.turns if each.finished and not each.winner]),
        _bar(tally, "Unfinished", None, [each for each in tally.turns if not each.finished]),
    ]


def levels(tally: Tally) -> list[Bar]:
    """The scenario's levels in order, those that never came up included; then any other result."""
    listed = [Outcome(True, each.winner, each.name) for each in tally.series.scenario.victory.levels]
    others = sorted(tally.turns, key=lambda each: (not each.finished, each.level or "", each.winner or ""))
    return [
        _bar(tally, (each.level or "Finished") if each.finished else "Unfinished", each.winner, [each])
        for each in dict.fromkeys([*listed, *others])
    ]


def _bar(tally: Tally, label: str, side: str | None, among: Iterable[Outcome]) -> Bar:
    seen = [each for each in among if each in tally.turns]
    games = sum(tally.turns[each].counts.total() for each in seen)
    return Bar(label, games, share(games, tally.played), side, _typical(tally, seen))


def _typical(tally: Tally, among: list[Outcome]) -> int | None:
    """A game of the commonest outcome, with its median margin, or else its median length."""
    if not among:
        return None
    commonest = max(among, key=lambda each: tally.turns[each].counts.total())
    spread = tally.margins.get(commonest) or tally.turns[commonest]
    return spread.examples[spread.median()]


def margin_name(tally: Tally) -> str:
    return f"{next(iter(tally.series.sides.values()), 'The first side')}'s lead in victory points"


def margin(tally: Tally) -> Estimate | None:
    """The first side's mean lead in finished games."""
    return _mean(tally.margins)


def length(tally: Tally) -> Estimate | None:
    """The mean turns of finished games."""
    return _mean(tally.turns)


def _mean(spreads: Mapping[Outcome, Spread]) -> Estimate | None:
    counts = _pooled(spreads).counts
    return mean_of_counts(counts) if counts else None


def _pooled(spreads: Mapping[Outcome, Spread], wanted: Callable[[Outcome], bool] = bool) -> Spread:
    """Of finished games."""
    pool = Spread()
    for outcome, spread in spreads.items():
        if outcome.finished and wanted(outcome):
            pool.counts.update(spread.counts)
            pool.examples = spread.examples | pool.examples
    return pool


def margins(tally: Tally, most: int = 20) -> list[Bar]:
    return _histogram(tally.margins, most, "{} to {}")


def lengths(tally: Tally, most: int = 20) -> list[Bar]:
    return _histogram(tally.turns, most, "{}–{}")


def _histogram(spreads: Mapping[Outcome, Spread], most: int, span: str) -> list[Bar]:
    pool = _pooled(spreads)
    if not pool.counts:
        return []
    low, high = min(pool.counts), max(pool.counts)
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < max(2, most))
    bars = []
    for start in range(low // width * width, high + 1, width):
        values = [value for value in pool.counts if start <= value < start + width]
        winners: Counter[str | None] = Counter()
        for outcome, spread in spreads.items():
            if outcome.finished:
                winners[outcome.winner] += sum(spread.counts[value] for value in values)
        games = winners.total()
        bars.append(
            Bar(
                span.format(start, start + width - 1) if width > 1 else str(start),
                games,
                share(games, pool.counts.total()),
                winners.most_common(1)[0][0] if games else None,
                min((pool.examples[value] for value in values), default=None),
                start,
                start + width - 1,
            )
        )
    return bars


def first_player(tally: Tally) -> Estimate | None:
    """Of the games that somebody won, the share won by the side that won the toss."""
    return share(tally.tosses[True], tally.tosses.total()) if tally.tosses else None


def units(tally: Tally) -> list[UnitRow]:
    """By side, those on which most was spent first."""
    catalogue, sides = tally.series.rules.catalogue, [side.id for side in tally.series.scenario.sides]
    rows = []
    for entry, fielded in tally.units.items():
        if entry.column == "fielded" and fielded > 0:
            spent, lost, kills, harm = (
                tally.units.get(Entry(entry.side, entry.type, column), 0)
                for column in ("spent", "lost", "kills", "harm")
            )
            means = (each / tally.played for each in (fielded, lost, kills, harm))
            rows.append(UnitRow(entry.side, entry.type, catalogue[entry.type].name, spent / fielded, *means))
    return sorted(rows, key=lambda row: (sides.index(row.side), -row.spent, row.name))


def heat(tally: Tally, kind: Literal["visits", "deaths"], side: str | None = None) -> dict[Hex, float]:
    """How often in a game a unit is set up in a hex or enters it, or a squad is lost there."""
    total: Counter[int] = Counter()
    for each, places in (tally.visits if kind == "visits" else tally.deaths).items():
        if side in (None, each):
            total.update(places)
    return {hex_of(place): times / tally.played for place, times in total.items()}


def ground(tally: Tally) -> set[Hex]:
    recorder = tally.series.rules.recorder
    return set(recorder.ground(tally.series.scenario)) if recorder and tally.recorded else set()


def unused(tally: Tally) -> set[Hex]:
    """Ground on which a unit could have stood, and none did in any game."""
    return ground(tally).difference(heat(tally, "visits"))


def examples(tally: Tally) -> list[Example]:
    """A typical game, and the extremes."""
    found = [("A typical game", _typical(tally, list(tally.turns)))]
    for place, (side, name) in enumerate(tally.series.sides.items()):
        won = [each for each in tally.turns if each.winner == side]
        leads, turns = _pooled(tally.margins, won.__contains__), _pooled(tally.turns, won.__contains__)
        # Margins are the first side's, so they rank another's wins only where there are two.
        if leads.counts and (not place or len(tally.wins) == 2):
            found.append((f"{name}'s best score", leads.examples[(min if place else max)(leads.counts)]))
        elif turns.counts:
            found.append((f"{name}'s quickest win", turns.examples[min(turns.counts)]))
    turns = _pooled(tally.turns)
    if turns.counts:
        found.append(("The shortest game", turns.examples[min(turns.counts)]))
        found.append(("The longest game", turns.examples[max(turns.counts)]))
    found.append(("An unfinished game", outcomes(tally)[-1].example))
    found.append(("A game that crashed", tally.faults[0].index if tally.faults else None))
    return [Example(label, index) for label, index in found if index is not None]
