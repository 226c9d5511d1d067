"""What forces spend."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from ..engine.accounts import account
from ..engine.bounds import Bounds
from ..engine.survey import Survey
from ..model.forces import Budget, Group
from ..model.problems import Fix, Problem, Where, error, figure, listed, warning


def budget_problems(survey: Survey) -> Iterator[Problem]:
    for group in survey.scenario.groups:
        for budget in group.budgets:
            currency = next(term.noun for term in survey.rules.currencies if term.id == budget.currency)
            spending = list(_spending(survey, group, budget, currency))
            yield from spending or _shelf(survey, group, budget, currency)


def _spending(survey: Survey, group: Group, budget: Budget, currency: str) -> Iterator[Problem]:
    name, where, mend = survey.group_name(group), Where(part="group", id=group.id), survey.mend
    charged = [unit for unit in group.units if unit.budget == budget.id]
    for unit in charged:
        if survey.rules.catalogue[unit.type].under(survey.scenario.options).price(budget) is None:
            message = (
                f"{survey.unit_name(group, unit)} is charged to a budget of {currency} that cannot buy it. "
                "Charge it to another budget, or make it free."
            )
            fix = mend.change("Make it free", unit, budget=None)
            yield error("wrong-budget", message, survey.unit_where(unit), fix)
    books, amount = account(survey, group, budget), Bounds(survey).at_setup(budget.amount)
    is_known = amount.low == amount.high
    if amount.high < 0:
        message = f"{name} has a budget of {currency} of {figure(amount.high)}. Make it 0 or more."
        yield error(
            "negative-budget",
            message,
            where,
            mend.remove("Remove the budget", budget) if not charged else None,
        )
    elif charged and float(books.spent - books.bonus) > amount.low + 1e-9 and amount.low > -float("inf"):
        message = (
            f"{name} is over budget: its units cost {figure(books.spent)}, and it "
            f"{'has' if is_known else 'may have only'} {figure(amount.low + books.bonus)} ({currency}). "
            "Remove some units, or raise the budget."
        )
        hexes = survey.map.frame.hexes(unit.at for unit in charged if unit.at)
        fix = _raised(survey, budget, books.spent - books.bonus)
        yield error("over-budget", message, survey.where("group", group.id, hexes), fix)
    for type_id in books.over_caps:
        bought = books.bought[type_id]
        message = (
            f"{name} has {bought} × {survey.rules.catalogue[type_id].name} on a budget that may buy only "
            f"{budget.caps[type_id]}. Remove some, or raise the cap."
        )
        fix = mend.change(f"Raise the cap to {bought}", budget, caps={**budget.caps, type_id: bought})
        yield error("over-cap", message, where, fix)


def _shelf(survey: Survey, group: Group, budget: Budget, currency: str) -> Iterator[Problem]:
    subject, where = (
        f"{survey.group_name(group)} has a budget of {currency}",
        Where(part="group", id=group.id),
    )
    catalogue = survey.rules.catalogue_for(survey.scenario)
    prices = {
        kind.id: price
        for kind in catalogue.values()
        if (price := kind.price(budget)) is not None and budget.caps.get(kind.id) != 0
    }
    most = Bounds(survey).at_setup(budget.amount).high
    if not prices:
        message = f"{subject} that allows no unit priced that way. Allow more types, or remove the budget."
        yield warning("budget-buys-nothing", message, where, survey.mend.remove("Remove the budget", budget))
    # A parameter at 0 is how players do without a force.
    elif all(
        most + survey.rules.bonus(survey.scenario, [type_id]) + 1e-9 < price
        for type_id, price in prices.items()
    ) and (most or isinstance(budget.amount, int | float)):
        cheapest = min(prices.values())
        message = (
            f"{subject} that buys nothing: it is {figure(most)}, and the cheapest unit costs "
            f"{figure(cheapest)}. Raise the budget, or remove it."
        )
        yield warning("budget-buys-nothing", message, where, _raised(survey, budget, cheapest))
    elif idle := [type_id for type_id in budget.cargo if type_id not in prices]:
        names = listed([catalogue[type_id].name for type_id in idle])
        message = (
            f"{subject} with free cargo for the {names}, which it cannot buy. Allow it, or drop the cargo."
        )
        cargo = {type_id: lot for type_id, lot in budget.cargo.items() if type_id in prices}
        yield warning("idle-cargo", message, where, survey.mend.change("Drop the cargo", budget, cargo=cargo))


def _raised(survey: Survey, budget: Budget, needed: Fraction) -> Fix | None:
    """Only a plain figure: a parameter or a sum is there for a reason."""
    amount = ceil(needed * 100) / 100 if needed.denominator > 1 else int(needed)
    if not isinstance(budget.amount, int | float) or amount > 1_000_000:
        return None
    return survey.mend.change(f"Raise the budget to {figure(amount)}", budget, amount=amount)
