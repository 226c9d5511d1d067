"""What the units that a designer has chosen take from a budget."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from ..model.forces import Budget, Deployment, Group, Unit
from .ruleset import UnitType
from .survey import Survey


@dataclass(frozen=True, slots=True)
class Account:
    budget: Budget
    # None if it is known only in a game.
    amount: Fraction | None
    spent: Fraction
    # By type, squads or counters.
    bought: Mapping[str, int]
    # The types that are charged to it and that it cannot buy.
    barred: tuple[str, ...]
    # How far the rules let an army of these types exceed the amount.
    bonus_for: Callable[[Sequence[str]], Fraction] = field(compare=False)

    @property
    def bonus(self) -> Fraction:
        return self.bonus_for(list(self.bought))

    @property
    def left(self) -> Fraction | None:
        return None if self.amount is None else self.amount + self.bonus - self.spent

    @property
    def is_overspent(self) -> bool:
        return self.left is not None and self.left < 0

    @property
    def over_caps(self) -> list[str]:
        return [name for name, cap in self.budget.caps.items() if self.bought.get(name, 0) > cap]

    def affords(self, kind: UnitType, count: int) -> bool:
        price, cap = kind.price(self.budget), self.budget.caps.get(kind.id)
        if price is None or (cap is not None and self.bought.get(kind.id, 0) + count > cap):
            return False
        bonus = self.bonus_for([*self.bought, kind.id])
        return self.amount is None or self.spent + price * count <= self.amount + bonus


def account(survey: Survey, group: Group, budget: Budget, deployment: Deployment | None = None) -> Account:
    """What a deployment buys counts too. With none, the player is taken to choose the dearest packages."""
    charged = [unit for unit in group.units if unit.budget == budget.id]
    if deployment is not None:
        taken = deployment.packages.get(group.id, ())
        bought = [each for each in deployment.pieces if (each.group, each.budget) == (group.id, budget.id)]
        return _account(
            survey, budget, [*_lots(charged, taken), *((each.type, each.count) for each in bought)]
        )

    def alone(package: str) -> Fraction:
        return _account(survey, budget, _lots(charged, [package])).spent

    choices = ([package.id for package in choice.packages] for choice in group.choices)
    return _account(survey, budget, _lots(charged, [max(ids, key=alone) for ids in choices if ids]))


def payer(accounts: Iterable[Account], kind: UnitType, count: int) -> Account | None:
    """The first that can afford so many, or else the first that may buy the type at all."""
    able = [each for each in accounts if kind.price(each.budget) is not None]
    return next((each for each in able if each.affords(kind, count)), next(iter(able), None))


def _lots(units: Iterable[Unit], packages: Iterable[str]) -> list[tuple[str, int]]:
    taken = {None, *packages}
    return [(unit.type, unit.count) for unit in units if unit.package in taken]


def _account(survey: Survey, budget: Budget, lots: Iterable[tuple[str, int]]) -> Account:
    bought: Counter[str] = Counter()
    for type_id, count in lots:
        bought[type_id] += count
    known = (kind for type_id in bought if (kind := survey.rules.catalogue.get(type_id)))
    prices = {kind.id: kind.under(survey.scenario.options).price(budget) for kind in known}
    amount = survey.value(budget.amount)
    return Account(
        budget,
        None if amount is None else Fraction(amount).limit_denominator(1000),
        sum(((price or Fraction()) * bought[type_id] for type_id, price in prices.items()), Fraction()),
        bought,
        tuple(type_id for type_id, price in prices.items() if price is None),
        partial(survey.rules.bonus, survey.scenario),
    )
