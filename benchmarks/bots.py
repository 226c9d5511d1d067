"""How strong and how fast the Ogre bots are: python benchmarks/bots.py [--games N] [--armor 9 10 11]"""

from __future__ import annotations

import argparse
import time
from collections import Counter
from math import sqrt

from hexwright.engine.match import Match
from hexwright.model import library
from hexwright.model.variants import configure
from hexwright.rulesets import ruleset


def interval(wins: int, games: int) -> str:
    """The wins, and Wilson's 95% interval for their share."""
    z, share = 1.96, wins / games
    middle = (share + z * z / (2 * games)) / (1 + z * z / games)
    half = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return f"{wins} ({abs(middle - half):.0%}-{middle + half:.0%})"


def measure(scenario_id: str, attacker: str, defender: str, games: int, armor: int | None = None) -> None:
    """Game n has the seed n. Speed is by processor time, set-up included."""
    scenario = configure(library.scenario(scenario_id), values={} if armor is None else {"armor": armor})
    rules = ruleset(scenario.ruleset)
    began = time.process_time()
    game = rules.game(scenario)
    bots = {"attacker": attacker, "defender": defender}
    results = [Match(rules, scenario, seed, game).play_out(bots) for seed in range(games)]
    speed = games / (time.process_time() - began)
    wins = Counter(result.winner for result in results)
    cells = (
        scenario_id if armor is None else f"{scenario_id}, armor {armor}",
        attacker,
        defender,
        interval(wins["attacker"], games),
        interval(wins["defender"], games),
        sum(not result.finished for result in results),
        f"{sum(result.turns for result in results) / games:.1f}",
        f"{speed:.0f}",
    )
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--armor", type=int, nargs="*", default=[9, 10, 11, 12, 13])
    arguments = parser.parse_args()
    print("| Scenario | Attacker | Defender | Attacker wins | Defender wins | Unfinished | Turns | Games/s |")
    print("|---" * 8 + "|")
    measure("basic", "standard", "random", arguments.games)
    measure("basic", "random", "standard", arguments.games)
    for armor in arguments.armor:
        measure("basic", "standard", "standard", arguments.games, armor)
    measure("advanced", "standard", "standard", arguments.games)


if __name__ == "__main__":
    main()
