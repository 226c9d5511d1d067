"""The chits that order the moves."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import TypeVar

from ...engine.game import Dice, IllegalAction
from ...engine.kit.play import Play
from . import rulebook as r
from .actions import Assign
from .events import Assigned, Drew, Ordered, Shared
from .state import RED, State, Unit

T = TypeVar("T")
_SHARES = {"halves": 2, "thirds": 3, "fourths": 4}


def shares(view: State) -> int | None:
    """With a chit for each side, the number of times that the moves go round."""
    return _SHARES.get(str(view.setting.options["initiative"]))


def chitless(view: State, side: str) -> list[Unit]:
    return [each for each in view.fielded(side) if each.chit is None]


def bag(view: State) -> list[int]:
    """The red chit takes the place of the highest number."""
    units = view.fielded()
    return [chit for chit in (*range(1, len(units)), RED) if all(each.chit != chit for each in units)]


def begin(play: Play[State]) -> None:
    state = play.state
    sides = [side for side in state.setting.sides if state.fielded(side)]

    def strength(side: str) -> int:
        return 0 if shares(state) else len(state.fielded(side))

    order = [
        side
        for _, tied in groupby(sorted(sides, key=strength), strength)
        for side in _shuffled(list(tied), play.dice)
    ]
    play.emit(Ordered, r.VARIANTS if shares(state) else r.INITIATIVE, tuple(order))
    if order and not shares(state):
        _draw(play, 0)


def assign(play: Play[State], action: Assign) -> None:
    state = play.state
    if state.drawn is None or all(each.id != action.unit for each in chitless(state, state.side)):
        raise IllegalAction(
            "The chit that you have drawn goes to one of your vehicles that has none", r.INITIATIVE
        )
    play.emit(Assigned, r.INITIATIVE, action.unit, state.drawn)
    _draw(play, state.order.index(state.side) + 1)


def next_share(play: Play[State], after: str | None) -> bool:
    """With a chit for each side, passes the move to the next. Says whether any has vehicles to move."""
    state, rounds = play.state, shares(play.state) or 1
    start = 0 if after is None else state.share * len(state.order) + state.order.index(after) + 1
    for turn in range(start, rounds * len(state.order)):
        share, side = turn // len(state.order), state.order[turn % len(state.order)]
        force = state.fielded(side)
        if waiting := sum(not each.moved for each in force):
            owed = waiting if share == rounds - 1 else min(ceil(len(force) / rounds), waiting)
            play.emit(Shared, r.VARIANTS, side, share, owed)
            return True
    return False


def _draw(play: Play[State], start: int) -> None:
    """The sides pick in turn, until one has a choice to make or every vehicle has a chit."""
    state = play.state
    while any(chitless(state, side) for side in state.order):
        side, start = state.order[start % len(state.order)], start + 1
        if units := chitless(state, side):
            chit = _picked(bag(state), play.dice)
            play.emit(Drew, r.INITIATIVE, side, chit)
            if len(units) > 1:
                return
            play.emit(Assigned, r.INITIATIVE, units[0].id, chit)


def _picked(things: Sequence[T], dice: Dice) -> T:
    return things[dice.roll(len(things)) - 1] if len(things) > 1 else things[0]


def _shuffled(sides: list[str], dice: Dice) -> list[str]:
    return [sides.pop(sides.index(_picked(sides, dice))) for _ in range(len(sides))]
