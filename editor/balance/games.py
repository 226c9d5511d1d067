"""One game of a series. Its index alone decides its seed, so it is the same wherever it is played."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..engine.game import Game, Result
from ..engine.match import Match
from ..model.scenario import Scenario
from ..rulesets import ruleset

# Series with different seeds share no game until one is longer than this.
_SERIES_LENGTH = 1_000_000


@dataclass(frozen=True, slots=True)
class Series:
    """The scenario must have no errors."""

    scenario: Scenario
    # By side id; the others are played by the default bot.
    bots: Mapping[str, str] = field(default_factory=dict)
    seed: int = 1
    # Takes what is wanted from each finished match. It must be a module's own function, to be pickled.
    observe: Callable[[Match], Any] | None = None

    def seed_of(self, index: int) -> int:
        return self.seed * _SERIES_LENGTH + index


@dataclass(frozen=True, slots=True)
class Played:
    index: int
    # None if the game could not be played to its end; `fault` then says why.
    result: Result | None
    observed: Any = None
    fault: str = ""


def start(series: Series, index: int) -> Match:
    scenario = series.scenario
    rules = ruleset(scenario.ruleset).for_scenario(scenario)
    return Match(rules, scenario, series.seed_of(index), _compiled(scenario))


def play(series: Series, index: int) -> Played:
    """Never raises: one game's failure must not lose the rest."""
    try:
        match = start(series, index)
        result = match.play_out(series.bots)
        return Played(index, result, series.observe(match) if series.observe else None)
    except Exception as failure:
        return Played(index, None, fault=f"{type(failure).__name__}: {failure}")


@lru_cache(maxsize=2)
def _compiled(scenario: Scenario) -> Game[Any, Any, Any]:
    return ruleset(scenario.ruleset).game(scenario)
