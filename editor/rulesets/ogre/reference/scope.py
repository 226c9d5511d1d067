"""What a scenario's reference sheet has to cover."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.card import Words
from ....engine.ruleset import Option
from ....model.forces import Unit
from ....model.scenario import OptionValue, Scenario
from ....model.triggers import ChangeRule
from ....model.walk import records
from .. import palette
from ..designs import kinds_of
from ..kinds import Kind

NOTHING = "–"


def is_on(scenario: Scenario, option: Option) -> bool:
    return bool(scenario.options.get(option.id, option.default))


def is_partial(scenario: Scenario, kind: Kind) -> bool:
    """Rule 13.07."""
    option = palette.PARTIAL_SUPERHEAVIES
    return is_on(scenario, option) and option.id in kind.figures.optional_costs


class Scope:
    def __init__(self, words: Words, units: Sequence[Unit]) -> None:
        self.words, self.scenario = words, words.scenario
        self.every_kind = kinds_of(self.scenario)
        order = list(self.every_kind)
        self.units = sorted(units, key=lambda unit: order.index(unit.type))
        self.kinds = list(dict.fromkeys(self.every_kind[unit.type] for unit in self.units))
        self._changes = [each for each in records(self.scenario.triggers) if isinstance(each, ChangeRule)]

    def has(self, role: str) -> bool:
        return any(kind.role == role for kind in self.kinds)

    def start(self, option: Option) -> OptionValue:
        return self.scenario.options.get(option.id, option.default)

    def values(self, option: Option) -> set[OptionValue]:
        """As the game begins, and as any trigger may leave it."""
        return {self.start(option), *(each.value for each in self._changes if each.option == option.id)}

    def ever(self, option: Option) -> bool:
        return any(self.values(option))
