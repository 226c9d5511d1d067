"""What is said of a two-game match."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ....engine.rematch import rivals, standing, totals
from ....engine.ruleset import Ruleset
from ....model.base import find
from ....model.replay import Leg
from ....model.scenario import Scenario


class Report(NamedTuple):
    title: str
    lines: tuple[str, ...]


def report(scenario: Scenario, rules: Ruleset, bots: Mapping[str, str], first: Leg, second: Leg) -> Report:
    """`bots` are by their seats in the second game."""
    other, names = rivals(scenario), {side.id: side.name for side in scenario.sides}

    def player(seat: str) -> str:
        """One person against one bot needs no more of a name."""
        if len(bots) == 1:
            return f"the {bots[seat].partition(':')[0]} bot" if seat in bots else "you"
        return f"the player who began as {names[other[seat]]}"

    def game(number: str, leg: Leg) -> str:
        if not leg.finished:
            return f"{number} game: unfinished."
        if leg.winner is None:
            return f"{number} game: {leg.level or 'a draw'}, won by neither."
        return f"{number} game: {leg.level}, of degree {leg.degree}, for {player(leg.winner)}."

    result = standing(first, second, list(other))
    lines = [" ".join((game("First", first), *first.caveats)), game("Second", second)]
    if result.decided and second.tallies and (result.by_tie_break or not result.winner):
        rematch = scenario.victory.rematch
        measure = find(rules.measures, rematch.tie_break) if rematch else None
        what = f"enemy units destroyed ({measure.noun})" if measure else "victory points"
        scores = (f"{player(seat)} {total:g}" for seat, total in totals((first, second), list(other)).items())
        lines.append(f"Tie-break, by {what}: {', '.join(scores)}.")
    if result.winner:
        title = f"The match goes to {player(result.winner)}" + " on the tie-break" * result.by_tie_break
    else:
        title = "The match is drawn" if result.decided else "The match is undecided"
    return Report(title, tuple(lines))
