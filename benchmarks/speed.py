"""How fast games play, and in how much memory: python benchmarks/speed.py [--games N] [--only PART ...]

`standard` plays itself in the balance lab's workers. Set-up and the lab's record of each game are included.
"""

from __future__ import annotations

import argparse
import resource
import sys
import time
from typing import NamedTuple

from hexwright.balance import runner
from hexwright.balance.games import Series
from hexwright.engine.match import Match
from hexwright.model import library
from hexwright.model.layout import Placement
from hexwright.model.scenario import Scenario
from hexwright.model.variants import configure

# What the system counts memory in.
_BYTES = 1 if sys.platform == "darwin" else 1024


class Reading(NamedTuple):
    """Of a worker, as a game ends."""

    turns: int
    # Of processor time, since the worker started.
    seconds: float
    peak_megabytes: float


def read(match: Match) -> Reading:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES / 1e6
    return Reading(match.status.turn, time.process_time(), peak)


class Run(NamedTuple):
    """Its processor time leaves out the first game, which includes starting the worker."""

    readings: list[Reading]
    wall_seconds: float

    @property
    def seconds(self) -> float:
        return self.readings[-1].seconds - self.readings[0].seconds

    @property
    def ms_a_turn(self) -> float:
        return 1000 * self.seconds / sum(each.turns for each in self.readings[1:])


def play(scenario: Scenario, games: int, jobs: int = 1) -> Run:
    # A worker finds this function by its module's name, which cannot be `__main__`.
    import speed

    began, readings = time.perf_counter(), []
    for played in runner.run(Series(scenario, observe=speed.read), range(games), jobs):
        if played.fault:
            raise SystemExit(f"Game {played.index} of {scenario.title} failed. {played.fault}")
        readings.append(played.observed)
    return Run(readings, time.perf_counter() - began)


def title(scenario_id: str) -> Scenario:
    return configure(library.scenario(scenario_id))


def on_four_boards(scenario: Scenario) -> Scenario:
    """Its one board is the south-west of four. Its edges become those of the whole map."""
    (own,) = scenario.map.placements
    others = (
        Placement(id=f"more-{number}", board=own.board, column=own.column + east, row=own.row - north)
        for number, (east, north) in enumerate(((1, 0), (0, 1), (1, 1)))
    )
    return scenario.changed(map=scenario.map.changed(placements=(own, *others)))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def on_one_core(name: str, scenario: Scenario, games: int) -> Run:
    run = play(scenario, games)
    peaks = ", ".join(f"{run.readings[games * part // 4 - 1].peak_megabytes:.0f}" for part in (1, 2, 3, 4))
    row(name, games, f"{(games - 1) / run.seconds:.1f}", f"{run.ms_a_turn:.1f}", peaks)
    return run


def basic(games: int) -> str:
    """Each of two workers plays as many games as the one. It goes by the wall clock, so needs idle cores."""
    games *= 6
    one = games / on_one_core("Basic", title("basic"), games).wall_seconds
    two = 2 * games / play(title("basic"), 2 * games, jobs=2).wall_seconds
    return f"Two workers play Basic {two / one:.2f} times as fast: {two:.1f} games a second to {one:.1f}."


def raid(games: int) -> str:
    one = on_one_core("Raid", title("raid"), games)
    four = on_one_core("Raid's forces on four boards", on_four_boards(title("raid")), games)
    return f"A turn on four boards costs {four.ms_a_turn / one.ms_a_turn:.2f} times as much as on one."


PARTS = {"basic": basic, "raid": raid}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="of Raid; Basic plays six times as many")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    if arguments.games < 4:
        parser.error("--games must be at least 4")
    row(
        "Scenario",
        "Games",
        "Games a second a core",
        "ms a turn",
        "A worker's peak MB, by quarters of the run",
    )
    print("|---" * 5 + "|")
    print("", *[PARTS[part](arguments.games) for part in arguments.only], sep="\n")


if __name__ == "__main__":
    main()
