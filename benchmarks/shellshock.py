"""The strength and speed of Shellshock's standard bot.

python -m benchmarks.shellshock [--games N]
"""

from __future__ import annotations

import argparse
import time
from collections import Counter

from hexwright.engine.match import Match
from hexwright.model import library
from hexwright.model.forces import Unit
from hexwright.model.scenario import Scenario
from hexwright.model.variants import configure
from hexwright.rulesets.shellshock import SHELLSHOCK


def _to_the_last(platoons: Scenario) -> Scenario:
    """One of each stock vehicle a side, with no objectives and no last turn: only destroying all will do."""
    groups = [
        group.changed(budgets=(), units=[Unit(id=f"{group.id}-{it}", type=it) for it in SHELLSHOCK.catalogue])
        for group in platoons.groups
    ]
    outright = [level for level in platoons.victory.levels if level.when.kind == "logic"]
    victory = platoons.victory.changed(last_turn=None, scoring=(), levels=outright)
    return platoons.changed(groups=groups, markers=(), victory=victory, variants=())


def _series(name: str, scenario: Scenario, games: int, opponent: str) -> None:
    game, sides, began = SHELLSHOCK.game(scenario), [side.id for side in scenario.sides], time.process_time()
    tally: Counter[str] = Counter()
    turns = []
    for number in range(games):
        own, other = sides[number % 2], sides[1 - number % 2]
        seed = number if opponent == "standard" else number // 2
        result = Match(SHELLSHOCK, scenario, seed, game).play_out({other: opponent})
        outcome = {own: "won", other: "lost"}.get(result.winner or "", "drawn")
        tally[outcome if result.finished else "unfinished"] += 1
        turns.append(result.turns)
    counts = ", ".join(f"{tally[each]} {each}" for each in ("won", "lost", "drawn", "unfinished"))
    seconds = (time.process_time() - began) / games
    print(
        f"{name}, against {opponent}: {counts}; at most {max(turns)} turns; {seconds:.2f} s a game",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    platoons = library.scenario("shellshock-platoons")
    platoons = platoons.changed(parameters=[each.changed(value=9000) for each in platoons.parameters])
    _series("Two walkers", configure(library.scenario("shellshock-duel"), ["walkers"]), games, "random")
    _series("Platoons", platoons, games, "random")
    _series(
        "Platoons, every variant", configure(platoons, [it.id for it in platoons.variants]), games, "random"
    )
    for opponent in ("random", "standard"):
        _series("To the last", _to_the_last(platoons), games, opponent)


if __name__ == "__main__":
    main()
