"""Victory conditions that no game of Diceland can meet."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from ...engine.bounds import ANYTHING, Span
from ...engine.kit import prospects as kit
from ...engine.survey import Item, Survey
from ...model import expressions as e
from ...model.problems import Problem, warning
from ...model.walk import records
from .state import Setting, Unit

# An ordinary die is never in these, since it comes back when it is killed.
_FOR_GOOD = ("destroyed", "gone")


class Prospects(kit.Prospects[Unit]):
    def __init__(self, survey: Survey, setting: Setting) -> None:
        super().__init__(survey, setting)
        self._setting = setting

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


def scoring_problems(prospects: Prospects) -> Iterator[Problem]:
    for item in prospects.survey.items():
        if item.part in ("score", "level", "victory"):
            # One cause is enough.
            causes = [*kit.missing_units(prospects, item), *_returning(prospects, item)]
            yield from causes[:1] or kit.never_holding(prospects, item)


def _returning(prospects: Prospects, item: Item) -> Iterator[Problem]:
    for part in records(item.content):
        if isinstance(part, e.Selector | e.UnitsAre) and part.state in _FOR_GOOD:
            selector = part if isinstance(part, e.Selector) else part.units
            come_back = [bool(unit.die and not unit.is_ogre) for unit in prospects.units(selector)]
            needs_all = isinstance(part, e.UnitsAre) and part.quantifier == "all" and not selector.unless
            if any(come_back) and (needs_all or all(come_back)):
                message = (
                    f"{item.name} waits for dice to be lost for good, but a killed die comes back. Only an "
                    "Ogre or a Command Post is ever destroyed. Ask about points instead."
                )
                yield warning("dice-return", message, item.where)
