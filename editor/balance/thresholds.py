"""Victory thresholds that fit the margins of the games played."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..engine import ladder
from ..engine.survey import Survey
from ..model import expressions as e
from ..model.errors import InputError
from ..model.scenario import Scenario
from ..model.victory import Level
from ..rulesets import ruleset
from .findings import ENOUGH
from .tally import Tally

# The share of games that a ladder's drawn levels get between them, at most.
_DRAWN = 0.2


class Row(NamedTuple):
    name: str
    side: str | None
    # The scores that give it, such as "21 to 49".
    before: str
    after: str
    # Of the finished games, by their scores alone.
    share_before: float
    share_after: float


@dataclass(frozen=True, slots=True)
class Fit:
    rows: list[Row]
    summary: str
    # The levels, with their new thresholds.
    levels: tuple[Level, ...]

    def applied(self, scenario: Scenario) -> Scenario:
        return scenario.changed(victory=scenario.victory.changed(levels=self.levels))


def ladder_of(scenario: Scenario) -> tuple[e.Lead | e.Points, list[ladder.Band], list[str | None]]:
    """The scale, its bands from the bottom up, and who wins in each. Raises InputError if there is none."""
    survey = Survey(scenario, ruleset(scenario.ruleset))
    scale, bands = ladder.scale(survey), ladder.bands(survey)[::-1]
    winners = [None if band.level is None else scenario.victory.levels[band.level].winner for band in bands]
    if scale is None or len(set(winners) - {None}) < 2 or len(ladder.playing(survey)) != 2:
        raise InputError(
            "Thresholds can be fitted only where there are two sides, and the victory levels of both go by "
            "one scale of victory points. Sweep a parameter or a budget instead."
        )
    stops = (ladder.threshold(survey, fact) for end in scenario.victory.ends for fact in ladder.facts_of(end))
    if any(each and isinstance(each.number, e.Lead | e.Points) for each in stops):
        raise InputError(
            "The game ends when a score is reached, so its margins say nothing of other thresholds. Sweep a "
            "parameter or a budget instead."
        )
    return scale, bands, winners


def require_enough(games: int) -> None:
    if games < ENOUGH:
        raise InputError(f"Fitting thresholds needs at least {ENOUGH} finished games, not {games}.")


def fit(tally: Tally) -> Fit:
    """Each side gets an equal share of the games, split equally among its levels. Raises InputError."""
    scenario = tally.series.scenario
    survey, levels = Survey(scenario, ruleset(scenario.ruleset)), scenario.victory.levels
    scale, bands, winners = ladder_of(scenario)
    scores = (tally.leads if scale.kind == "lead" else tally.points).get(scale.side, Counter())
    require_enough(scores.total())

    old = [band.low for band in bands[1:] if band.low is not None]
    new = _cuts(scores, _targets(winners))
    moves = dict(zip(old, new, strict=True))
    rows = [
        Row(
            scenario.victory.draw if band.level is None else levels[band.level].name,
            winner,
            _span(*was),
            _span(*now),
            _share(scores, *was),
            _share(scores, *now),
        )
        for band, winner, was, now in zip(
            bands, winners, pairwise([None, *old, None]), pairwise([None, *new, None]), strict=True
        )
    ][::-1]
    name = f"{survey.side_name(scale.side)}'s {'lead in ' * (scale.kind == 'lead')}victory points"
    shares = " and ".join(
        f"{title} {sum(row.share_after for row in rows if row.side == side):.0%}"
        for side, title in tally.series.sides.items()
    )
    summary = (
        f"Fitted to {name} in {scores.total():,} finished games, of which these thresholds would give "
        f"{shares}{', by points alone' * any(band.unless for band in bands)}. Bots play for the "
        "thresholds, so measure again."
    )
    moved = (level.changed(when=_moved(survey, level.when, scale, moves)) for level in levels)
    return Fit(rows, summary, tuple(moved))


def _targets(winners: Sequence[str | None]) -> list[float]:
    """The share of games that should fall below each threshold."""
    rungs = Counter(winners)
    drawn = min(_DRAWN, rungs[None] / len(winners))
    each_side = (1 - drawn) / len(rungs.keys() - {None})
    return list(accumulate((each_side if side else drawn) / rungs[side] for side in winners[:-1]))


def _cuts(scores: Counter[int], targets: Sequence[float]) -> list[int]:
    """The lowest score of each band but the first, rising."""
    values = sorted(scores)
    below = [0, *accumulate(scores[value] for value in values)]
    # Midway between two scores that came up.
    places = [values[0], *((low + high) // 2 + 1 for low, high in pairwise(values)), values[-1] + 1]
    cuts: list[int] = []
    for target in targets:
        wanted = target * scores.total()
        nearest = min(range(len(places)), key=lambda each: abs(below[each] - wanted))
        cuts.append(max(places[nearest], cuts[-1] + 1) if cuts else places[nearest])
    return cuts


def _moved(survey: Survey, condition: e.Condition, scale: e.Number, moves: dict[int, int]) -> e.Condition:
    if isinstance(condition, e.Logic):
        parts = tuple(_moved(survey, each, scale, moves) for each in condition.conditions)
        return condition.changed(conditions=parts)
    test = ladder.threshold(survey, condition)
    if test is None or test.number != scale:
        return condition
    assert isinstance(condition, e.Compare)
    values = ladder.samples([test])[::-1]
    # The lowest score on the far side of each change in its answer.
    edges = [high for low, high in pairwise(values) if test.holds(low) != test.holds(high)]
    # It keeps the side that it was written for.
    other = isinstance(condition.left, e.Lead) and condition.left != scale
    parts = tuple(
        _at_least(condition.left if other else scale, _shifted(edge, moves), test.holds(edge), other)
        for edge in edges
    )
    return parts[0] if len(parts) == 1 else e.Logic(conditions=parts) if parts else condition


def _shifted(edge: int, moves: dict[int, int]) -> int:
    """One that parts no two bands goes with the next that does."""
    cuts = sorted(moves)
    near = cuts[min(bisect_left(cuts, edge), len(cuts) - 1)]
    return moves[near] + edge - near


def _at_least(number: e.Number, least: int, holds: bool, negated: bool) -> e.Compare:
    """Whether the scale is at least so much `holds`. If `negated`, the number is the other side's lead."""
    figure = least if holds else least - 1
    return e.Compare(
        left=number, test=">=" if holds != negated else "<=", right=-figure if negated else figure
    )


def _span(low: int | None, beyond: int | None) -> str:
    if beyond is None:
        return f"{low} or more"
    if low is None:
        return f"{beyond - 1} or less"
    return f"{low} to {beyond - 1}" if beyond - 1 > low else str(low)


def _share(scores: Counter[int], low: int | None, beyond: int | None) -> float:
    inside = (each for each in scores if (low is None or low <= each) and (beyond is None or each < beyond))
    return sum(scores[each] for each in inside) / scores.total()
