"""What a game is begun with, apart from its scenario."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...engine.history import History
from ...model.replay import Leg, Replay
from ...model.scenario import Scenario
from ...model.variants import configure


@dataclass(frozen=True, slots=True)
class Saved:
    """A game to go on with."""

    replay: Replay
    # It has been read from the replay, and stands at the position to be shown.
    match: History
    path: Path | None
    # Play begins there, even if the line goes on.
    at_once: bool = False


@dataclass(frozen=True, slots=True)
class Seating:
    """A seat is named by the side that it has when the game opens."""

    # A bot's name by seat. People have the others.
    bots: Mapping[str, str]
    seed: int
    # By parameter id.
    values: Mapping[str, int] = field(default_factory=dict)
    variants: tuple[str, ...] = ()
    # The seats of people who play by file.
    absent: tuple[str, ...] = ()
    # The seconds on every side's clock, in place of the scenario's.
    clock: int | None = None
    # It is a game of a two-game match, and if the second, this is how the first ended.
    rematch: bool = False
    first: Leg | None = None
    saved: Saved | None = None

    def stage(self, scenario: Scenario) -> Scenario:
        """The scenario as it is played."""
        if self.saved:
            return self.saved.replay.scenario
        scenario = configure(scenario, self.variants, self.values)
        if self.clock is None:
            return scenario
        sides = (side if side.neutral else side.changed(clock=self.clock) for side in scenario.sides)
        return scenario.changed(sides=tuple(sides))


def fresh_seed() -> int:
    return random.randrange(1, 1_000_000)
