"""Writes docs/measured.md: python benchmarks/measured.py --keep DIR [--jobs N] [--page-only]

Every game's result is kept in DIR, so a run that is stopped goes on where it left off. The games are played
in rounds, so that `--page-only` gives a whole page at any time. Empty DIR after a change to rules or bots.
"""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import astuple
from hashlib import sha256
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

from hexwright.balance import figures
from hexwright.balance.comparing import Comparison
from hexwright.balance.figures import give_or_take, percent
from hexwright.balance.games import Played, Series
from hexwright.balance.intervals import Estimate
from hexwright.balance.runner import Job, Workers
from hexwright.balance.sweeps import edge
from hexwright.balance.tally import Tally
from hexwright.engine.game import Result
from hexwright.model import library
from hexwright.model.variants import configure, setups

PAGE = Path(__file__).parents[1] / "docs" / "measured.md"
ROUNDS = (10, 30, 60, 100, 200, 400)
AGREES, DISAGREES, UNDECIDED = "Agrees", "Disagrees", "Undecided"
OPENING = """\
# Measured balance

How the [library](library.md)'s Ogre scenarios come out in the [balance lab](balance.md). **The lab measures
bots, not people**, and it plays on our [boards](boards.md), not the published ones. A figure that differs
from a rulebook may say more about the [bots](bots.md#limits) or the board than about the scenario.

Both sides are the `standard` bot unless a command names another, and the seed is 1. Brackets and ± give 95%
intervals. `python benchmarks/measured.py --keep DIR` writes this page.

## The {count} set-ups

To reproduce a row, run `hexwright balance SET-UP --games GAMES`. **Lead** is the first side's mean lead in
victory points, and **Turns** the mean length, both of finished games. An unfinished game reached the turn
cap, and is neither a win nor a draw. In {uneven} set-ups, one side wins more than the other beyond noise.

| Set-up | Games | First side wins | Second side wins | Draws | Unfinished | Lead | Turns |
|---|---|---|---|---|---|---|---|
{rows}
{twins}
## The rulebooks' claims

Each claim is in our words, and its test is ours. Against a band, a claim agrees when the whole interval is
inside and disagrees when none of it is. `standard` stands in for an experienced player, but has not been
measured against one.

{verdicts}"""


class Run:
    """One series, with what has been played of it."""

    def __init__(
        self,
        keep: Path,
        title: str,
        variants: Sequence[str],
        armor: int | None,
        bots: Mapping[str, str],
    ) -> None:
        values = {} if armor is None else {"armor": armor}
        self.series = Series(configure(library.scenario(title), variants, values), bots)
        options = [f"--variant {each}" for each in variants]
        options += (f"--set {name}={value}" for name, value in values.items())
        options += (f"--bot {side}={bot}" for side, bot in bots.items())
        self.arguments = " ".join([title, *options])
        self.wanted = 0
        self._path = keep / f"{sha256(self.arguments.encode()).hexdigest()[:16]}.jsonl"
        self.tally, self.seconds = Tally(self.series), 0.0
        self.games: list[Played] = []
        for line in self._path.read_text().splitlines() if self._path.exists() else ():
            fields, fault, seconds = json.loads(line)
            self._add(Played(self.tally.games, fields and Result(*fields), fault=fault), seconds)

    def wins(self, side: str) -> Estimate:
        return figures.outcomes(self.tally)[list(self.tally.wins).index(side)].share

    def play(self, workers: Workers, games: int) -> None:
        began = time.perf_counter()
        with self._path.open("a") as file:
            for played in workers.play(Job(self.series, index) for index in range(self.tally.games, games)):
                seconds, began = time.perf_counter() - began, time.perf_counter()
                line = [played.result and astuple(played.result), played.fault, round(seconds, 3)]
                print(json.dumps(line), file=file, flush=True)
                self._add(Played(played.index, played.result, fault=played.fault), seconds)

    def _add(self, played: Played, seconds: float) -> None:
        self.games.append(played)
        self.tally.add(played)
        self.seconds += seconds


class Runs:
    def __init__(self, keep: Path) -> None:
        self._keep = keep
        self.all: dict[str, Run] = {}

    def __call__(
        self, title: str, *variants: str, games: int = 100, armor: int | None = None, **bots: str
    ) -> Run:
        run = Run(self._keep, title, variants, armor, bots)
        run = self.all.setdefault(run.arguments, run)
        run.wanted = max(run.wanted, games)
        return run


class Claim(NamedTuple):
    source: str
    claim: str
    test: str
    runs: Sequence[Run]
    # The verdict, and the figures.
    judge: Callable[[], tuple[str, str]]
    # Added to the first run's command, it does the work of them all.
    option: str = ""


def inside(estimate: Estimate | None, low: float, high: float) -> str:
    if estimate and low <= estimate.low and estimate.high <= high:
        return AGREES
    return DISAGREES if estimate and (estimate.high < low or high < estimate.low) else UNDECIDED


def falling(*estimates: Estimate) -> str:
    """Each is below the one before."""
    pairs = list(pairwise(estimates))
    if any(later.low > earlier.high for earlier, later in pairs):
        return DISAGREES
    in_order = all(later.value < earlier.value for earlier, later in pairs)
    return AGREES if in_order and estimates[-1].high < estimates[0].low else UNDECIDED


def claims(run: Runs) -> Iterator[Claim]:
    def defense(source: str, claim: str, of: Run, low: float, high: float) -> Claim:
        def judge() -> tuple[str, str]:
            wins = of.wins("defender")
            return inside(wins, low, high), f"The defender wins {percent(wins)}."

        return Claim(source, claim, f"The defender wins {low:.0%} to {high:.0%}", [of], judge)

    def order(source: str, claim: str, side: str, named: Mapping[str, Run]) -> Claim:
        def judge() -> tuple[str, str]:
            wins = {name: each.wins(side) for name, each in named.items()}
            listed = "; ".join(f"{percent(each)} {name}" for name, each in wins.items())
            return falling(*wins.values()), f"The {side} wins {listed}."

        test = "The shares fall in this order, and the intervals of the first and last do not overlap"
        return Claim(source, claim, test, list(named.values()), judge)

    def par(title: str, low: int, high: int) -> Claim:
        of = run(title, games=200)

        def judge() -> tuple[str, str]:
            lead = figures.margin(of.tally)
            return inside(lead, low, high), f"The attacker's mean lead is {lead and give_or_take(lead)}."

        claim = (
            f"An even game of {of.series.scenario.title} ends with the attacker {low} to {high} points ahead"
        )
        return Claim("its victory levels", claim, "The mean lead is in that band", [of], judge)

    basic = {armor: run("basic", games=400, armor=armor) for armor in (8, 10, 14, 16)}
    basic[12] = run("basic", games=400)
    yield defense(
        "rule 1.04", "An experienced defender nearly always wins the Basic Scenario", basic[12], 0.8, 1
    )
    yield defense("rule 1.04", "With two armor units fewer, Basic is about even", basic[10], 0.4, 0.6)
    by_armor = {f"against {armor}": basic[armor] for armor in sorted(basic)}
    yield order("rule 1.04", "The number of armor units serves as a handicap", "attacker", by_armor)
    walls = {"against a Mark III": "basic", "against a Mark V": "advanced"}
    yield order(
        "1986 manual",
        "A wall of howitzers does better against a Mark III than against a Mark V",
        "defender",
        {name: run(title, games=200, defender="howitzer") for name, title in walls.items()},
    )
    yield order(
        "1986 manual",
        "A mixed defense troubles the Ogre more than one built on howitzers",
        "defender",
        {f"as `{bot}`": run("basic", games=200, defender=bot) for bot in ("mixed", "howitzer")},
    )
    doctrines = {"spending them": 0, "hoarding them": 1000}
    yield order(
        "1986 manual",
        "An Ogre does better to spend its missiles than to hoard them",
        "attacker",
        {name: run("basic", games=400, attacker=f"classic:missiles={at}") for name, at in doctrines.items()},
    )
    yield par("breakthrough", 0, 20)
    yield par("raid", 80, 109)

    ceasefire = run("ceasefire-collapse", games=200)

    def even() -> tuple[str, str]:
        found = edge(ceasefire.tally)
        return inside(found, 0.4, 0.6), f"Combine takes {percent(found)} of the games that have a winner."

    test = "Each side takes 40% to 60% of the wins"
    yield Claim("Creating New Scenarios", "Ceasefire Collapse is even", test, [ceasefire], even)

    nuts = run("nuts"), run("nuts", "bridges")

    def changed() -> tuple[str, str]:
        both = Comparison(nuts[0].series, nuts[1].series)
        for old, new in zip(nuts[0].games, nuts[1].games, strict=False):
            both.add(old, new)
        wins = both.differences()[:2]
        if wins and all(each.change.low >= -0.15 and each.change.high <= 0.15 for each in wins):
            return DISAGREES, both.verdict()
        return AGREES if any(each.real for each in wins) else UNDECIDED, both.verdict()

    claim = "Letting bridges be destroyed changes “Nuts!” a great deal"
    test = "Wins change by more than noise, and not surely by under 15 points. Tactics are not measured"
    yield Claim("its variants", claim, test, nuts, changed, " --compare-variant bridges")


def set_ups(run: Runs) -> list[Run]:
    titles = {name: library.scenario(name) for name in library.ids("scenarios")}
    return [
        run(name, *variants)
        for name, title in titles.items()
        if title.ruleset == "ogre"
        for variants in setups(title)
    ]


def set_up_row(run: Run) -> str:
    tally, lead, turns = run.tally, figures.margin(run.tally), figures.length(run.tally)
    cells = [
        f"`{run.arguments}`",
        str(tally.games),
        *(f"{bar.label} {percent(bar.share)}" for bar in figures.outcomes(tally)[:2]),
        str(tally.draws),
        str(tally.unfinished) + f", and {tally.crashed} crashed" * bool(tally.crashed),
        give_or_take(lead, signed=True) if lead else "",
        f"{turns.value:.1f}" if turns else "",
    ]
    return f"| {' | '.join(cells)} |"


def twins(runs: Sequence[Run]) -> str:
    same = [
        f"- `{later.arguments}` and `{earlier.arguments}`\n"
        for earlier, later in combinations(runs, 2)
        if all(one == other for one, other in zip(earlier.games, later.games, strict=False))
    ]
    lead = "\nIn these pairs every game ends alike, so the bots make no use of what the variant offers:\n\n"
    return lead + "".join(same) if same else ""


def page(library_runs: Sequence[Run], tested: Sequence[Claim]) -> str:
    edges = [edge(each.tally) for each in library_runs]
    uneven = sum(not each.low <= 0.5 <= each.high for each in edges)
    judged = [claim.judge() for claim in tested]
    count = {word: sum(verdict == word for verdict, _ in judged) for word in (AGREES, DISAGREES, UNDECIDED)}
    opening = OPENING.format(
        count=len(library_runs),
        uneven=uneven,
        twins=twins(library_runs),
        rows="\n".join(map(set_up_row, library_runs)),
        verdicts=" ".join(f"{word}: {number}." for word, number in count.items()),
    )
    lines = [opening]
    for claim, (verdict, found) in zip(tested, judged, strict=True):
        lines += ["", f"### {claim.claim} ({claim.source})"]
        lines += ["", f"**{verdict}.** {found}", "", f"Test: {claim.test[0].lower()}{claim.test[1:]}.", ""]
        commands = [f"hexwright balance {each.arguments} --games {each.tally.games}" for each in claim.runs]
        lines += ["```", *([commands[0] + claim.option] if claim.option else commands), "```"]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, required=True, help="The folder for the games' results.")
    parser.add_argument("--jobs", type=int, help="Worker processes: one a core unless given; 0 for none.")
    parser.add_argument("--page-only", action="store_true", help="Play nothing.")
    options = parser.parse_args()
    options.keep.mkdir(parents=True, exist_ok=True)
    runs = Runs(options.keep)
    library_runs, tested = set_ups(runs), list(claims(runs))
    with Workers(options.jobs) as workers:
        for games in () if options.page_only else ROUNDS:
            for run in runs.all.values():
                if run.tally.games < min(games, run.wanted):
                    run.play(workers, min(games, run.wanted))
                    print(f"{run.arguments}: {run.tally.games} games, {run.seconds:.0f} s", flush=True)
    PAGE.write_text(page(library_runs, tested), encoding="utf-8")
    left = sum(max(0, run.wanted - run.tally.games) for run in runs.all.values())
    print(f"Wrote {PAGE.name}. {left:,} games are still to play.")


if __name__ == "__main__":
    main()
