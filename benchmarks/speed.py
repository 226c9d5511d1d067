"""How fast games play, and in how much memory: python benchmarks/speed.py [--games N] [--only PART ...]

Every game is played by the workers of `hexwright.balance.runner`, and has its set-up included.
"""

from __future__ import annotations

import argparse
import resource
import sys
import time
from collections.abc import Callable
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


def play(scenario: Scenario, games: int, bot: str = "standard", jobs: int = 1) -> list[Reading]:
    # A worker finds this function by its module's name, which cannot be `__main__`.
    import speed

    bots = {side.id: bot for side in scenario.sides if not side.neutral}
    readings = []
    for played in runner.run(Series(scenario, bots, observe=speed.read), range(games), jobs):
        if played.fault:
            raise SystemExit(f"Game {played.index} of {scenario.title} failed. {played.fault}")
        readings.append(played.observed)
    return readings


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


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


def speed_and_memory(games: int) -> None:
    """The first game, which includes starting the worker, is timed apart from the rest."""
    table("Scenario", "Bots", "Games", "First game, s", "Games/s a core", "Peak MB by 1/4, 1/2, all of them")
    for scenario_id, bot, count in (
        ("basic", "standard", 4 * games),
        ("raid", "standard", games),
        ("basic", "random", games),
        ("raid", "random", games),
    ):
        first, *_, last = readings = play(title(scenario_id), count, bot)
        peaks = ", ".join(f"{readings[count // part - 1].peak_megabytes:.0f}" for part in (4, 2, 1))
        speed = (count - 1) / (last.seconds - first.seconds)
        row(scenario_id, bot, count, f"{first.seconds:.1f}", f"{speed:.1f}", peaks)


def boards(games: int) -> None:
    table("Raid on", "Games", "Turns a game", "ms a turn", "Against one board", "Peak MB")
    costs = []
    for name, scenario in (("one board", title("raid")), ("four boards", on_four_boards(title("raid")))):
        first, *rest = play(scenario, games)
        turns = sum(each.turns for each in rest)
        costs.append(1000 * (rest[-1].seconds - first.seconds) / turns)
        figures = f"{turns / len(rest):.1f}", f"{costs[-1]:.1f}", f"{costs[-1] / costs[0]:.2f}"
        row(name, games, *figures, f"{rest[-1].peak_megabytes:.0f}")


def workers(games: int) -> None:
    """By the wall clock, so it needs two idle cores. Starting the workers is included."""
    table("Workers", "Basic games", "Seconds", "Against one worker")
    times = []
    for jobs in (1, 2):
        began = time.perf_counter()
        play(title("basic"), 8 * games, jobs=jobs)
        times.append(time.perf_counter() - began)
        row(jobs, 8 * games, f"{times[-1]:.1f}", f"{times[0] / times[-1]:.2f}")


PARTS: dict[str, Callable[[int], None]] = {"speed": speed_and_memory, "boards": boards, "workers": workers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="of Raid; Basic plays more")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    if arguments.games < 4:
        parser.error("--games must be at least 4")
    for part in arguments.only:
        PARTS[part](arguments.games)


if __name__ == "__main__":
    main()
