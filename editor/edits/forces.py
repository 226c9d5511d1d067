"""Edits to a force's budgets and packages, and to the order of set-up."""

from __future__ import annotations

from collections.abc import Collection
from string import ascii_uppercase

from ..model.base import find, fresh_id, put, without
from ..model.forces import Choice, Group, Package, SetupStep
from ..model.scenario import Scenario


def packages(group: Group) -> list[Package]:
    return [package for choice in group.choices for package in choice.packages]


def package_letters(group: Group) -> dict[str, str]:
    """What marks each package's counters on the map."""
    return {each.id: ascii_uppercase[index % 26] for index, each in enumerate(packages(group))}


def add_choice(group: Group) -> Group:
    """It starts with two packages, as one would be no choice."""
    choice = Choice(id=fresh_id("choice", group.choices), name=f"Choice {len(group.choices) + 1}")
    group = group.changed(choices=(*group.choices, choice))
    return add_package(add_package(group, choice.id), choice.id)


def add_package(group: Group, choice_id: str) -> Group:
    choice = find(group.choices, choice_id)
    assert choice is not None
    package = Package(id=fresh_id("package", packages(group)), name=f"Package {len(packages(group)) + 1}")
    return group.changed(choices=put(group.choices, choice.changed(packages=(*choice.packages, package))))


def remove_packages(scenario: Scenario, group: Group, ids: Collection[str]) -> Scenario:
    """Their units and budgets go too, and so does a choice that has nothing left."""
    choices = [choice.changed(packages=without(choice.packages, *ids)) for choice in group.choices]
    budgets = [budget for budget in group.budgets if budget.package not in ids]
    gone = {budget.id for budget in group.budgets} - {budget.id for budget in budgets}
    after = group.changed(
        choices=[
            choice
            for choice, old in zip(choices, group.choices, strict=True)
            if choice.packages or not old.packages
        ],
        budgets=budgets,
        units=[unit for unit in group.units if unit.package not in ids and unit.budget not in gone],
    )
    return with_group(scenario, after)


def pack_budget(group: Group, budget_id: str, package: str | None) -> Group:
    """The units that it pays for go into the package with it."""
    budgets = [each.changed(package=package) if each.id == budget_id else each for each in group.budgets]
    units = [
        each.changed(package=package) if package and each.budget == budget_id else each
        for each in group.units
    ]
    return group.changed(budgets=budgets, units=units)


def remove_budget(scenario: Scenario, group: Group, budget_id: str) -> Scenario:
    """The units that it paid for stay, and are free."""
    units = [unit.changed(budget=None) if unit.budget == budget_id else unit for unit in group.units]
    return with_group(scenario, group.changed(budgets=without(group.budgets, budget_id), units=units))


def with_group(scenario: Scenario, group: Group) -> Scenario:
    """Replaces the group. Suggested deployments give up whatever it no longer has."""
    deployments = [
        each.changed(
            packages={
                owner: tuple(one for one in taken if owner != group.id or find(packages(group), one))
                for owner, taken in each.packages.items()
            },
            pieces=[
                piece
                for piece in each.pieces
                if piece.group != group.id
                or find(group.budgets, piece.budget)
                or find(group.units, piece.unit)
            ],
            terrain=[
                laid for laid in each.terrain if laid.group != group.id or find(group.terrain, laid.counters)
            ],
        )
        for each in scenario.deployments
    ]
    return scenario.changed(groups=put(scenario.groups, group), deployments=deployments)


def shown_steps(scenario: Scenario) -> list[SetupStep]:
    """The steps that are written, and then those that go without saying."""
    named = {group_id for step in scenario.setup for group_id in step.groups}

    def is_left(side_id: str) -> bool:
        own = [step for step in scenario.setup if step.side == side_id]
        unnamed = any(group.side == side_id and group.id not in named for group in scenario.groups)
        return not own or (unnamed and all(step.groups for step in own))

    others = (side for side in reversed(scenario.sides) if not side.neutral and is_left(side.id))
    return [*scenario.setup, *(SetupStep(side=side.id) for side in others)]


def moving_first(scenario: Scenario, side_id: str) -> Scenario:
    """The others follow it in the same round as before."""
    index = [side.id for side in scenario.sides].index(side_id)
    return scenario.changed(sides=(*scenario.sides[index:], *scenario.sides[:index]), toss=False)
