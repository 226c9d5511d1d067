"""How strong the Ogre bots are: python benchmarks/bots.py {titles,armor,classic,expert} [--games N]

Each part prints a table for docs/bots.md. Game n of every pairing has the same seed.
"""

from __future__ import annotations

import argparse
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from hashlib import sha256
from pathlib import Path

from hexwright.balance.games import Series
from hexwright.balance.intervals import Estimate, mean, share
from hexwright.balance.runner import run
from hexwright.engine.game import Result
from hexwright.model import library
from hexwright.model.files import dumps
from hexwright.model.scenario import Scenario
from hexwright.model.variants import configure

SIDES = ("attacker", "defender")


def play(
    scenario: Scenario, bots: Mapping[str, str], games: int, options: argparse.Namespace
) -> list[Result]:
    series = Series(scenario, bots, options.seed)
    name = sha256(f"{dumps(scenario)}{sorted(bots.items())}{options.seed}".encode()).hexdigest()[:16]
    kept = Path(options.keep, f"{name}.jsonl") if options.keep else Path(os.devnull)
    with kept.open("a+") as file:
        file.seek(0)
        done = {index: Result(*fields) for index, fields in map(json.loads, file)}
        for played in run(series, (index for index in range(games) if index not in done), options.jobs):
            if played.result is None:
                raise SystemExit(f"{scenario.title}, {bots}, game {played.index}: {played.fault}")
            done[played.index] = played.result
            print(json.dumps([played.index, astuple(played.result)]), file=file, flush=True)
    return [done[index] for index in range(games)]


def basic(armor: int) -> Scenario:
    return configure(library.scenario("basic"), values={"armor": armor})


def wins(results: Sequence[Result], side: str) -> Estimate:
    """An unfinished game has no winner."""
    return share(sum(result.winner == side for result in results), len(results))


def margin(results: Sequence[Result], side: str) -> Estimate | None:
    """Over the best other side; None where the scenario has no points."""
    leads = [
        result.points[side] - max(points for other, points in result.points.items() if other != side)
        for result in results
        if result.points
    ]
    return mean(leads) if leads else None


def percent(estimate: Estimate) -> str:
    return f"{estimate.value:.0%} ({100 * estimate.low:.0f}–{100 * estimate.high:.0f})"


def points(estimate: Estimate | None) -> str:
    return f"{estimate.value:+.0f} ± {estimate.high - estimate.value:.0f}" if estimate else ""


def unfinished(results: Sequence[Result]) -> int:
    return sum(not result.finished for result in results)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def head(*cells: str) -> None:
    row(*cells)
    print("|---" * len(cells) + "|")


def titles(options: argparse.Namespace) -> None:
    head(
        "Title",
        "Side",
        "`random` wins",
        "`standard` wins",
        "`random` VP",
        "`standard` VP",
        "Better in",
        "Unfinished",
    )
    for name in options.titles or (
        each for each in library.ids("scenarios") if library.scenario(each).ruleset == "ogre"
    ):
        scenario = library.scenario(name)
        chance = {side.id: "random" for side in scenario.sides}
        before = play(scenario, chance, options.games, options)
        for side in scenario.sides:
            after = play(scenario, chance | {side.id: "standard"}, options.games, options)
            won = wins(before, side.id), wins(after, side.id)
            led = margin(before, side.id), margin(after, side.id)
            better = [
                what
                for what, (old, new) in (("wins", won), ("VP", led))
                if old and new and new.low > old.high
            ]
            stopped = f"{unfinished(before)}, {unfinished(after)}"
            row(
                name,
                side.name,
                *map(percent, won),
                *map(points, led),
                ", ".join(better) or "neither",
                stopped,
            )


def armor(options: argparse.Namespace) -> None:
    head("Armor units", "Ogre wins", "Defense wins", "Unfinished")
    for units in options.armor or range(9, 14):
        results = play(basic(units), {}, options.games, options)
        row(units, *(percent(wins(results, side)) for side in SIDES), unfinished(results))


def classic(options: argparse.Namespace) -> None:
    head("Defense", "Armor units", "`classic` wins", "`standard` wins")
    for units in options.armor or (12,):
        for defense in ("howitzer", "gev", "mixed"):
            pairings = ({"attacker": ogre, "defender": defense} for ogre in ("classic", "standard"))
            shares = (wins(play(basic(units), bots, options.games, options), "attacker") for bots in pairings)
            row(f"`{defense}`", units, *map(percent, shares))


def expert(options: argparse.Namespace) -> None:
    """Each seed is played twice, with the sides swapped."""
    head("Armor units", "`expert` plays", "Games", "It wins")
    for units in options.armor or (12,):
        won = 0
        for side in SIDES:
            results = play(basic(units), {side: "expert"}, options.pairs, options)
            won += sum(result.winner == side for result in results)
            row(units, side, options.pairs, percent(wins(results, side)))
        row(units, "both", 2 * options.pairs, percent(share(won, 2 * options.pairs)))


def main() -> None:
    parts = {part.__name__: part for part in (titles, armor, classic, expert)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("titles", nargs="*", help="library ids, for the part `titles`; all by default")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--pairs", type=int, default=30, help="for the part `expert`")
    parser.add_argument("--armor", type=int, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    parser.add_argument(
        "--keep", help="a folder of results to resume from; empty it when a bot or rule changes"
    )
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
