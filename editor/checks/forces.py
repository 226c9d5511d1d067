"""Sides, and what they spend."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ..engine.survey import Survey
from ..model.forces import Budget, Group
from ..model.problems import Problem, Where, error, figure, warning


def side_problems(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    if len(scenario.sides) < 2:
        have = "only one" if scenario.sides else "none"
        message = f"A game needs at least two sides, and this scenario has {have}. Add a side."
        yield error("too-few-sides", message, Where(part="side"))
    armed = {group.side for group in scenario.groups if group.units or group.budgets}
    for side in scenario.sides:
        if side.id not in armed:
            message = f"{side.name} has no forces. Place a unit for it, or give it a budget to spend."
            yield error("no-forces", message, Where(part="side", id=side.id))


def budget_problems(survey: Survey) -> Iterator[Problem]:
    for group in survey.scenario.groups:
        for budget in group.budgets:
            yield from _budget(survey, group, budget)


def _budget(survey: Survey, group: Group, budget: Budget) -> Iterator[Problem]:
    currency = next(term.name.lower() for term in survey.rules.currencies if term.id == budget.currency)
    subject = f"{survey.group_name(group)} has a budget of {currency}"
    charged = [unit for unit in group.units if unit.budget == budget.id]
    spent = Fraction()
    for unit in charged:
        price = survey.rules.catalogue[unit.type].under(survey.scenario.options).price(budget)
        if price is None:
            message = (
                f"{survey.unit_name(group, unit)} is charged to a budget of {currency} that cannot buy it. "
                "Charge it to another budget, or make it free."
            )
            yield error("wrong-budget", message, survey.unit_where(unit))
        else:
            spent += price * unit.count

    amount = survey.value(budget.amount)
    where = Where(part="group", id=group.id)
    prices = [
        price
        for kind in survey.rules.catalogue_for(survey.scenario).values()
        if (price := kind.price(budget)) is not None
    ]
    if amount is not None and amount < 0:
        yield error("negative-budget", f"{subject} of {figure(amount)}. Make it 0 or more.", where)
    elif amount is not None and float(spent) > amount + 1e-9:
        message = (
            f"{survey.group_name(group)} is over budget: its units cost {figure(spent)}, and it has "
            f"{figure(amount)} ({currency}). Remove some units, or raise the budget."
        )
        hexes = survey.map.frame.hexes(unit.at for unit in charged if unit.at)
        yield error("over-budget", message, survey.where("group", group.id, hexes))
    elif not prices:
        message = f"{subject} that allows no unit priced that way. Allow more types, or remove the budget."
        yield warning("budget-buys-nothing", message, where)
    elif amount is not None and amount + 1e-9 < min(prices):
        message = (
            f"{subject} that buys nothing: it is {figure(amount)}, and the cheapest unit costs "
            f"{figure(min(prices))}. Raise the budget, or remove it."
        )
        yield warning("budget-buys-nothing", message, where)


def parameter_problems(survey: Survey) -> Iterator[Problem]:
    for parameter in survey.scenario.parameters:
        if not parameter.lowest <= parameter.value <= parameter.highest:
            message = (
                f"The parameter “{parameter.name}” is {parameter.value}, outside its range of "
                f"{parameter.lowest} to {parameter.highest}. Change the value or the range."
            )
            yield error("parameter-out-of-range", message, Where(part="scenario", id=parameter.id))
