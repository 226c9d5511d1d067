"""Victory conditions that no game of Diceland can meet."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from ...engine.bounds import ANYTHING, Bounds, Span
from ...engine.solving import can_hold
from ...engine.survey import Item, Survey
from ...model import expressions as e
from ...model.problems import Problem, figure, warning
from ...model.victory import Level, Score
from ...model.walk import records
from .state import Setting, Unit

# An ordinary die is never in these, since it comes back when it is killed.
_FOR_GOOD = ("destroyed", "gone")


class Prospects(Bounds):
    def __init__(self, survey: Survey, setting: Setting) -> None:
        super().__init__(survey)
        self._setting = setting
        # Each listed unit, and one of each type that each budget can buy.
        self.everyone = list(self._everyone())

    def units(self, selector: e.Selector) -> list[Unit]:
        """Those that could ever pass it."""
        who = selector.changed(state=None, by=None, unless=())
        return list(filter(self._setting.referee.questions.selector(who), self.everyone))

    def points(self, side: str) -> Span:
        """There is no end to them, unless the enemy has only Ogres that start on the table."""
        victory, listed = self.survey.scenario.victory, self._setting.listed
        if any(score.side == side for score in victory.scoring):
            return ANYTHING
        foes = [unit for unit in self.everyone if unit.side != side and unit.die]
        is_finite = all(unit.is_ogre and unit.origin and listed[unit.origin].lie for unit in foes)
        return Span(
            0, (sum(unit.points for unit in foes) if is_finite else inf) if victory.standard_points else 0
        )

    def _everyone(self) -> Iterator[Unit]:
        setting = self._setting
        for group in setting.scenario.groups:
            listed = [(unit.type, unit.id, unit.tags) for unit in group.units]
            purses = setting.forces[group.id].purses.values()
            sold = [
                (kind, None, ()) for purse in purses for kind in purse.prices if purse.caps.get(kind) != 0
            ]
            for kind, origin, tags in (*listed, *sold):
                yield setting.unit(
                    id=0, kind=setting.catalogue[kind], name="", side=group.side, group=group.id,
                    origin=origin, tags=(*group.tags, *tags), budget=None,
                )  # fmt: skip


def scoring_problems(prospects: Prospects) -> Iterator[Problem]:
    for item in prospects.survey.items():
        if item.part in ("score", "level", "victory"):
            # One cause is enough.
            yield from list(_selectors(prospects, item))[:1] or _never(prospects, item)


def _selectors(prospects: Prospects, item: Item) -> Iterator[Problem]:
    parts = list(records(item.content))
    exceptions = {id(each) for part in parts if isinstance(part, e.Selector) for each in records(part.unless)}
    for part in parts:
        if isinstance(part, e.Selector) and id(part) not in exceptions and not prospects.units(part):
            message = f"{item.name} refers to units that no side has or can get. Change it, or remove it."
            yield warning("no-such-units", message, item.where)
        elif isinstance(part, e.Selector | e.UnitsAre) and part.state in _FOR_GOOD:
            selector = part if isinstance(part, e.Selector) else part.units
            come_back = [bool(unit.die and not unit.is_ogre) for unit in prospects.units(selector)]
            needs_all = isinstance(part, e.UnitsAre) and part.quantifier == "all" and not selector.unless
            if any(come_back) and (needs_all or all(come_back)):
                message = (
                    f"{item.name} waits for dice to be lost for good, but a killed die comes back. Only an "
                    "Ogre or a Command Post is ever destroyed. Ask about points instead."
                )
                yield warning("dice-return", message, item.where)


def _never(prospects: Prospects, item: Item) -> Iterator[Problem]:
    content = item.content
    if isinstance(content, Level):
        asked = [("unreachable-level", f"{item.name} is out of reach", content.when)]
    elif isinstance(content, Score):
        asked = [("never-holds", f"{item.name} never scores", content.when)]
    else:
        ends = enumerate(prospects.survey.scenario.victory.ends, 1)
        asked = [("never-holds", f"Ending {number} never ends the game", end) for number, end in ends]
    for code, fault, condition in asked:
        if not can_hold(condition, prospects):
            sides = dict.fromkeys(
                each.side for each in records(condition) if isinstance(each, e.Points | e.Lead)
            )
            limits = "".join(
                f" {prospects.survey.side_name(side)} can score at most {figure(most)}."
                for side in sides
                if (most := prospects.points(side).high) < inf
            )
            yield warning(code, f"{fault}: its condition cannot hold.{limits}", item.where)
