"""A tally as plain data: what the Python API returns, and `--json` prints."""

from __future__ import annotations

from dataclasses import dataclass
from math import isfinite
from typing import Any

from . import figures
from .findings import findings
from .intervals import Estimate
from .provenance import provenance
from .tally import Tally

Fields = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Balance:
    """docs/commands.md describes the fields."""

    games: int
    wins: dict[str, int]
    draws: int
    unfinished: int
    crashed: int
    seconds: float
    win_rates: dict[str, Fields]
    levels: list[Fields]
    margin: Fields | None
    turns: Fields | None
    first_player: Fields | None
    units: list[Fields]
    findings: list[Fields]
    examples: list[Fields]
    bots: dict[str, str]
    seed: int
    provenance: str


def interval(estimate: Estimate | None) -> Fields | None:
    """JSON has no infinity, so an end that is not known is None."""
    if estimate is None:
        return None
    return {name: value if isfinite(value) else None for name, value in estimate._asdict().items()}


def summary(tally: Tally) -> Balance:
    series = tally.series

    def seed(index: int | None) -> int | None:
        return None if index is None else series.seed_of(index)

    return Balance(
        games=tally.games,
        wins=dict(tally.wins),
        draws=tally.draws,
        unfinished=tally.unfinished,
        crashed=tally.crashed,
        seconds=round(tally.seconds, 3),
        win_rates={bar.side: bar.share._asdict() for bar in figures.outcomes(tally) if bar.side},
        levels=[
            {"name": bar.label, "winner": bar.side, "games": bar.count, "seed": seed(bar.example)}
            for bar in figures.levels(tally)
        ],
        margin=interval(figures.margin(tally)),
        turns=interval(figures.length(tally)),
        first_player=interval(figures.first_player(tally)),
        units=[row._asdict() for row in figures.units(tally)],
        findings=[
            {"code": each.code, "text": each.text, "warning": each.warning, "seed": seed(each.example)}
            for each in findings(tally)
        ],
        examples=[{"name": each.label, "seed": seed(each.index)} for each in figures.examples(tally)],
        bots=series.players,
        seed=series.seed,
        provenance=provenance(series, tally.games),
    )
