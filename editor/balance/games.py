"""One game of a series. Its index alone decides its seed, so it is the same wherever it is played."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..checks.trials import Interrupted, Stall, Watchdog
from ..checks.validate import problems
from ..engine.bots import spelt
from ..engine.game import CannotSetUp, Game, Result
from ..engine.match import DEFAULT_BOT, Match
from ..engine.replay import record
from ..engine.ruleset import Ruleset
from ..model.errors import InputError
from ..model.problems import ScenarioError, has_errors
from ..model.replay import Replay
from ..model.scenario import Scenario
from ..rulesets import ruleset
from .records import Record, Scribe

# Series with different seeds share no game until one is longer than this.
_SERIES_LENGTH = 1_000_000


@dataclass(frozen=True, slots=True)
class Series:
    """The scenario must have no errors, which `prepare` sees to."""

    scenario: Scenario
    # By side id; the others are played by the default bot.
    bots: Mapping[str, str] = field(default_factory=dict)
    seed: int = 1
    # Takes what is wanted from each finished match. It must be a module's own function, to be pickled.
    observe: Callable[[Match], Any] | None = None
    # Numbers that the scenario was given for this series, in words.
    label: str = ""

    def seed_of(self, index: int) -> int:
        return self.seed * _SERIES_LENGTH + index

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.scenario.ruleset).for_scenario(self.scenario)

    @property
    def sides(self) -> dict[str, str]:
        """The names of those that play, by id."""
        return {side.id: side.name for side in self.scenario.sides if not side.neutral}

    @property
    def players(self) -> dict[str, str]:
        """Every side's bot."""
        return dict.fromkeys(self.sides, DEFAULT_BOT) | dict(self.bots)


@dataclass(frozen=True, slots=True)
class Played:
    index: int
    # None if the game could not be played to its end; `fault` then says why.
    result: Result | None
    observed: Any = None
    fault: str = ""
    # None if the rule set has no recorder.
    record: Record | None = None
    # A worker does not send it back; the runner fills it in.
    series: Series | None = field(default=None, compare=False, repr=False)


def prepare(
    scenario: Scenario, bots: Mapping[str, str] | None = None, seed: int = 1, label: str = ""
) -> Series:
    """Raises InputError for a wrong side or bot, and ScenarioError if the scenario has errors."""
    series = Series(scenario, spelt(ruleset(scenario.ruleset), scenario, bots or {}), seed, label=label)
    found = problems(scenario)
    if has_errors(found):
        raise ScenarioError(scenario.title, found)
    return series


def start(series: Series, index: int) -> Match:
    scenario = series.scenario
    return Match(series.rules, scenario, series.seed_of(index), _compiled(scenario, threading.get_ident()))


def play(series: Series, index: int) -> Played:
    """Never raises: one game's failure must not lose the rest."""
    try:
        match = start(series, index)
        scribe = Scribe(match, match.ruleset.recorder) if match.ruleset.recorder else None
        result = match.play_out(series.bots, Watchdog(match, scribe.new_turn if scribe else None))
        observed = series.observe(match) if series.observe else None
        return Played(index, result, observed, record=scribe.finish(result) if scribe else None)
    except Stall as stall:
        return Played(index, None, fault=f"A bot {stall}")
    except CannotSetUp as refusal:
        return Played(index, None, fault=f"It could not be set up. {refusal}")
    except Exception as failure:
        return Played(index, None, fault=f"{type(failure).__name__}: {failure}")


def replay(series: Series, index: int, between: Callable[[], None] | None = None) -> Replay:
    """Plays a game again from its seed; one that crashes, as far as it goes. `between` may raise.

    Raises InputError if there is nothing to show.
    """
    try:
        return _replay(series, index, between)
    except Interrupted as interrupted:
        raise interrupted.cause from None
    except Exception as failure:
        cause = f"{type(failure).__name__}: {failure}"
        raise InputError(
            f"The game with seed {series.seed_of(index)} cannot be recorded ({cause})."
        ) from failure


def _replay(series: Series, index: int, between: Callable[[], None] | None) -> Replay:
    match = start(series, index)
    with suppress(Exception):
        match.play_out(series.bots, Watchdog(match).and_then(between))
    return record(match, match.by_side(series.players))


@lru_cache(maxsize=2)
def _compiled(scenario: Scenario, thread: int) -> Game[Any, Any, Any]:
    """A game's caches fill as it is played, so threads do not share one."""
    return ruleset(scenario.ruleset).game(scenario)
