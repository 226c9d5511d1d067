"""The bot that takes any legal action."""

from __future__ import annotations

from random import Random
from typing import Any

import shapely

from ....engine.kit import muster
from ....engine.kit.actions import Done
from ....model.diceland.dice import FACES
from .. import actions as a
from .. import opening, turns
from ..flight import MOST_FORCE, SLANT
from ..game import DicelandGame
from ..state import CHOICE, OPENING, State


def any_throw(view: State, unit: int, caller: int | None, random: Random) -> a.Throw:
    table = view.setting.table
    left, top, right, bottom = table.top.bounds
    while True:
        x, y = round(random.uniform(left, right), 2), round(random.uniform(top, bottom), 2)
        if table.top.covers(shapely.Point(x, y)):
            bearing = (table.stances[view.side].forward + random.randint(1 - SLANT, SLANT - 1)) % 360
            return a.Throw(unit, x, y, bearing, random.randint(0, MOST_FORCE), caller)


def offered(view: State, random: Random) -> list[Any]:
    """Every legal action, with one sample of each throw and of each way to place a die."""
    if view.step:
        return [*muster.offers(view)] or [Done()]
    if view.phase == CHOICE:
        return [a.ChooseFirst(side) for side in view.setting.sides]
    if view.phase == OPENING:
        dice = opening.openers(view, view.side)
        return [a.Place(each.id, random.choice(FACES), random.randrange(360)) for each in dice]
    found: list[Any] = [
        any_throw(view, each.id, None, random) for each in view.hand(view.side) if not view.active
    ]
    for unit in turns.actors(view):
        found += turns.deeds(view, unit)
        found += (any_throw(view, each.id, unit.id, random) for each in turns.calls(view, unit))
    return found + [a.Pass()] * turns.can_pass(view)


class RandomBot:
    def __init__(self, game: DicelandGame, side: str, random: Random) -> None:
        self._random = random

    def decide(self, view: State) -> Any:
        return self._random.choice(offered(view, self._random))
