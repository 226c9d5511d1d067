"""Random games under the contract test's checks.

python -m benchmarks.contract [--games N] [--first SEED] [--ruleset ID] [--library [--bot NAME]]
"""

from __future__ import annotations

import argparse
import sys
import time
import traceback
from collections import Counter

from hexwright.engine.match import Match
from hexwright.engine.replay import record
from tests.contract import test_other_games as others
from tests.contract.afresh import replayed_afresh
from tests.library.field import SETUPS, scenario
from tests.rules.chaos import random_scenario
from tests.rules.contract import Ogre

_BATCH = 500
# A two-board game that runs to its turn cap is far longer than any random scenario.
_MOST_ACTIONS = 30_000


_GAMES = {"ogre": (Ogre, random_scenario), **others.GAMES}


def _setup(seed: int, game: str) -> str:
    setups = [each for each in (*SETUPS, *others.SETUPS) if scenario(each).ruleset == game]
    return setups[seed % len(setups)]


def _check(seed: int, arguments: argparse.Namespace) -> Match:
    terms, made = _GAMES[arguments.ruleset]
    if not arguments.library:
        return terms.check_mixed(made(seed), seed)
    played = scenario(_setup(seed, arguments.ruleset))
    bots = {side.id: arguments.bot for side in played.sides}
    return terms.check(played, seed, bots, thoroughness=0.02, most_actions=_MOST_ACTIONS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first game")
    parser.add_argument(
        "--replay-every", type=int, default=10, metavar="N", help="replay every Nth game afresh"
    )
    parser.add_argument(
        "--library", action="store_true", help="play the library's set-ups in turn, not random scenarios"
    )
    parser.add_argument("--ruleset", choices=_GAMES, default="ogre")
    parser.add_argument("--bot", default="random", help="who plays the library's set-ups")
    arguments = parser.parse_args()
    seeds, began = range(arguments.first, arguments.first + arguments.games), time.monotonic()
    actions: Counter[str] = Counter()
    events: Counter[str] = Counter()
    unfinished: Counter[str] = Counter()
    failed = replayed = 0
    for start in range(0, len(seeds), _BATCH):
        kept = []
        for seed in seeds[start : start + _BATCH]:
            try:
                match = _check(seed, arguments)
                if seed % arguments.replay_every == 0:
                    kept.append(record(match))
            except Exception as error:
                failed += 1
                where = traceback.extract_tb(error.__traceback__)[-1]
                name = f" ({_setup(seed, arguments.ruleset)})" if arguments.library else ""
                print(f"seed {seed}{name}: {where.name}, line {where.lineno}: {error!r}"[:400], flush=True)
                continue
            if arguments.library and not match.status.result.finished:
                unfinished[_setup(seed, arguments.ruleset)] += 1
            actions.update(action.type for action in match.actions)
            events.update(event.type for event in match.events)
        replayed += len(kept)
        for line in replayed_afresh(kept):
            if not line.endswith(" same"):
                failed += 1
                print(f"seed {line}", flush=True)
        played, seconds = min(start + _BATCH, len(seeds)), time.monotonic() - began
        print(f"{played} games, {replayed} replayed, {failed} failed, {seconds:.0f} s", flush=True)
    for title, counts in (("Actions", actions), ("Events", events), ("Unfinished", unfinished)):
        if counts:
            print(f"{title}:", ", ".join(f"{name} {count}" for name, count in counts.most_common()))
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
