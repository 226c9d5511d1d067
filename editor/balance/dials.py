"""The numbers of a scenario that the lab can turn: its parameters and its budgets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..engine.survey import Survey
from ..model.base import find, put
from ..model.errors import InputError, choices
from ..model.expressions import ParameterValue
from ..model.names import id_meant
from ..model.scenario import Scenario
from ..model.walk import records
from ..rulesets import ruleset

_LARGEST_BUDGET = 10_000


class Dial(NamedTuple):
    # A parameter's id, or `group/budget`.
    id: str
    name: str
    value: int
    lowest: int
    highest: int

    def around(self) -> range:
        """At most nine values, from about half the present one to about half as much again."""
        step = max(1, round(abs(self.value) / 8))
        below = min(4, max(0, self.value - self.lowest) // step)
        return range(self.value - below * step, min(self.highest, self.value + 4 * step) + 1, step)


def dials(scenario: Scenario) -> list[Dial]:
    """A budget is left out if a parameter stands for it and for nothing else."""
    parts = tuple(value for name, value in scenario if name not in ("variants", "map"))
    uses = Counter(each.parameter for each in records(parts) if isinstance(each, ParameterValue))
    named = {
        f"{group.id}/{budget.id}"
        for group in scenario.groups
        for budget in group.budgets
        if isinstance(budget.amount, ParameterValue) and uses[budget.amount.parameter] == 1
    }
    return [each for each in _all(scenario) if each.id not in named]


def dial(scenario: Scenario, name: str) -> Dial:
    every = list(_all(scenario))
    found = find(every, id_meant(name, every))
    if found is None:
        known = [each.id for each in dials(scenario)]
        raise InputError(f"{scenario.title} has no parameter or budget {name!r}. {choices(name, known)}")
    return found


def turned(scenario: Scenario, name: str, value: int) -> Scenario:
    """A budget that followed a parameter no longer does."""
    limits = dial(scenario, name)
    if not limits.lowest <= value <= limits.highest:
        raise InputError(f"{name} must be from {limits.lowest} to {limits.highest}, not {value}.")
    if parameter := find(scenario.parameters, limits.id):
        return scenario.changed(parameters=put(scenario.parameters, parameter.changed(value=value)))
    group_id, _, budget_id = limits.id.partition("/")
    group = find(scenario.groups, group_id)
    assert group is not None
    budgets = tuple(each.changed(amount=value) if each.id == budget_id else each for each in group.budgets)
    return scenario.changed(groups=put(scenario.groups, group.changed(budgets=budgets)))


def _all(scenario: Scenario) -> Iterator[Dial]:
    for each in scenario.parameters:
        yield Dial(each.id, each.name, each.value, each.lowest, each.highest)
    survey = Survey(scenario, ruleset(scenario.ruleset))
    for group in scenario.groups:
        for budget in group.budgets:
            if (amount := survey.value(budget.amount)) is not None:
                currency = find(survey.rules.currencies, budget.currency)
                name = f"{currency.name if currency else budget.id} of {survey.group_name(group)}"
                yield Dial(
                    f"{group.id}/{budget.id}", name, round(amount), 0, max(_LARGEST_BUDGET, round(amount))
                )
