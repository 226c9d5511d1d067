"""Victory conditions that no game can meet, for a game built from the kit."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import Generic

from ...model import expressions as e
from ...model.problems import Problem, figure, warning
from ...model.victory import Exit, Level, Score
from ...model.walk import records
from ..bounds import Bounds, identity
from ..solving import can_hold
from ..survey import Item, Survey
from .state import Setting, U


class Prospects(Bounds, Generic[U]):
    def __init__(self, survey: Survey, setting: Setting[U]) -> None:
        super().__init__(survey)
        self._ask = setting.referee.questions
        # Each listed unit, and one of each type that each budget can buy.
        self.everyone = list(_everyone(setting))

    def units(self, selector: e.Selector) -> list[U]:
        """Those that could ever pass it."""
        return list(filter(self._ask.selector(identity(selector)), self.everyone))


def _selectors(item: Item) -> list[e.Selector]:
    """Those that are not exceptions to another."""
    found = [each for each in records(item.content) if isinstance(each, e.Selector)]
    exceptions = {id(each) for selector in found for each in records(selector.unless)}
    return [each for each in found if id(each) not in exceptions]


def missing_units(prospects: Prospects[U], item: Item) -> Iterator[Problem]:
    if not all(map(prospects.units, _selectors(item))):
        message = f"{item.name} refers to units that no side has or can get. Change it, or remove it."
        yield warning("no-such-units", message, item.where)


def never_holding(prospects: Bounds, item: Item) -> Iterator[Problem]:
    match item.content:
        case Level(when=when):
            asked = [("unreachable-level", f"{item.name} is out of reach", when)]
        case Score(when=when):
            asked = [("never-holds", f"{item.name} never scores", when)]
        case Exit(gate=when):
            asked = [("never-holds", f"{item.name} never opens", when)]
        case _:
            ends = enumerate(prospects.survey.scenario.victory.ends, 1)
            asked = [("never-holds", f"Ending {number} never ends the game", end) for number, end in ends]
    for code, fault, condition in asked:
        if not can_hold(condition, prospects):
            sides = dict.fromkeys(it.side for it in records(condition) if isinstance(it, e.Points | e.Lead))
            limits = "".join(
                f" {prospects.survey.side_name(side)} can score at most {figure(most)}."
                for side in sides
                if (most := prospects.points(side).high) < inf
            )
            yield warning(code, f"{fault}: its condition cannot hold.{limits}", item.where)


def _everyone(setting: Setting[U]) -> Iterator[U]:
    for group in setting.scenario.groups:
        listed = [(unit.type, unit.id, unit.tags, unit.budget) for unit in group.units]
        sold = [
            (kind, None, (), purse.id)
            for purse in setting.forces[group.id].purses.values()
            for kind in purse.prices
            if purse.caps.get(kind) != 0
        ]
        for kind, origin, tags, budget in (*listed, *sold):
            yield setting.unit(
                id=0, kind=setting.catalogue[kind], name="", side=group.side, group=group.id,
                origin=origin, tags=(*group.tags, *tags), budget=budget,
            )  # fmt: skip
