"""A two-game match: the players swap sides, and the greater win takes it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..model.replay import Leg
from ..model.scenario import Scenario
from .match import Match
from .roster import Position


class Standing(NamedTuple):
    # A seat of the second game. None is a drawn match, or one that is not `decided`.
    winner: str | None
    decided: bool = True
    by_tie_break: bool = False


def rivals(scenario: Scenario) -> dict[str, str]:
    """Each side's opponent; empty unless there are just two."""
    sides = [side.id for side in scenario.sides if not side.neutral]
    return dict(zip(sides, reversed(sides), strict=True)) if len(sides) == 2 else {}


def second_seats(match: Match) -> dict[str, str]:
    """The seat that each seat's player has in the second game."""
    return {match.seat(side): other for side, other in rivals(match.scenario).items()}


def leg(match: Match, is_first: bool, caveats: Sequence[str] = ()) -> Leg:
    """Of a game that has a result."""
    result, victory = match.status.result, match.scenario.victory
    assert result is not None
    other = rivals(match.scenario)
    player = other if is_first else {side: match.seat(side) for side in other}
    # A win on time has no level of its own, and is the least of wins.
    degrees = (
        each.degree for each in victory.levels if (each.name, each.winner) == (result.level, result.winner)
    )
    if victory.rematch is None:
        tallies = {side: result.points.get(side, 0) for side in other}
    elif measure := victory.rematch.tie_break:
        tallies = {side: _destroyed(match.view(None), other[side], measure) for side in other}
    else:
        tallies = {}
    return Leg(
        finished=result.finished,
        winner=player[result.winner] if result.winner else None,
        level=result.level or "",
        degree=next(degrees, 1) if result.winner else 0,
        tallies={player[side]: tally for side, tally in tallies.items()},
        caveats=tuple(caveats),
    )


def standing(first: Leg, second: Leg, seats: Sequence[str]) -> Standing:
    if not (first.finished and second.finished):
        return Standing(None, decided=False)
    games = first, second
    degrees = {seat: sum(game.degree for game in games if game.winner == seat) for seat in seats}
    for scores in (degrees, totals(games, seats)):
        if len(set(scores.values())) > 1:
            return Standing(max(seats, key=scores.__getitem__), by_tie_break=scores is not degrees)
    return Standing(None)


def totals(games: Sequence[Leg], seats: Sequence[str]) -> dict[str, float]:
    return {seat: sum(game.tallies.get(seat, 0) for game in games) for seat in seats}


def _destroyed(position: Position, side: str, measure: str) -> int:
    lost = (each for each in position.roster() if each.fate in ("destroyed", "captured"))
    return sum(each.measure(measure) for each in lost if each.side == side)
