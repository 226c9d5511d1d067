"""Making and changing suggested deployments."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from ..model.base import find, fresh_id, put
from ..model.forces import Deployed, Deployment, Group, Laid, Unit
from ..model.places import Spot
from ..model.problems import Where
from ..model.scenario import Scenario
from .paths import Path, removed, replaced
from .units import remove_units


class Suggested(NamedTuple):
    """One counter of a deployment."""

    deployment: str
    among: Literal["pieces", "terrain"]
    number: int

    @property
    def token(self) -> str:
        """No unit's id has a stroke in it."""
        return "/".join(map(str, self))

    def path(self, scenario: Scenario) -> Path:
        return "deployments", [each.id for each in scenario.deployments].index(self.deployment), *self[1:]

    def moved(self, scenario: Scenario, to: Spot) -> Scenario:
        return replaced(scenario, (*self.path(scenario), "at"), to)

    def removed(self, scenario: Scenario) -> Scenario:
        return removed(scenario, self.path(scenario))


def counters(deployment: Deployment) -> Iterator[tuple[Suggested, Deployed | Laid]]:
    for number, piece in enumerate(deployment.pieces):
        yield Suggested(deployment.id, "pieces", number), piece
    for number, laid in enumerate(deployment.terrain):
        yield Suggested(deployment.id, "terrain", number), laid


def find_suggested(scenario: Scenario, token: str | None) -> Suggested | None:
    deployment = find(scenario.deployments, (token or "").partition("/")[0])
    return (
        next((each for each, _ in counters(deployment) if each.token == token), None) if deployment else None
    )


def charged_units(scenario: Scenario, side_id: str) -> list[tuple[Group, Unit]]:
    """Those that a budget pays for, and that are on the map or have no need to be."""
    return [
        (group, unit)
        for group, unit in scenario.units()
        if group.side == side_id and find(group.budgets, unit.budget) and (unit.at or group.arrival)
    ]


def add_deployment(scenario: Scenario, side_id: str) -> tuple[Scenario, Where]:
    """An empty one, which takes the first package of each choice."""
    side = find(scenario.sides, side_id)
    number = 1 + sum(each.side == side_id for each in scenario.deployments)
    name = f"{side.name if side else 'Side'}'s plan {number}"
    deployment = emptied(
        scenario, Deployment(id=fresh_id(name, scenario.deployments), name=name, side=side_id)
    )
    return put_deployment(scenario, deployment), Where(part="deployment", id=deployment.id)


def emptied(scenario: Scenario, deployment: Deployment) -> Deployment:
    taken = {
        group.id: tuple(choice.packages[0].id for choice in group.choices if choice.packages)
        for group in scenario.groups
        if group.side == deployment.side and group.choices
    }
    return deployment.changed(packages=taken, pieces=(), terrain=())


def save_charged(scenario: Scenario, side_id: str, most: Callable[[str], int]) -> tuple[Scenario, Where]:
    """The side's charged units become a deployment, and leave their budgets free to be spent again.

    `most` is how many of a type fit in one counter. Of packages that exclude each other, the first to have
    such a unit is taken, and the units of the others stay as they are.
    """
    charged = charged_units(scenario, side_id)
    scenario, where = add_deployment(scenario, side_id)
    deployment = scenario.deployments[-1]
    for group, unit in reversed(charged):
        for package in _needs(group, unit):
            deployment = _taking(deployment, group, package)
    saved = [
        (group, unit)
        for group, unit in charged
        if all(package in deployment.packages.get(group.id, ()) for package in _needs(group, unit))
    ]
    pieces = [
        Deployed(
            group=group.id,
            type=unit.type,
            count=min(most(unit.type), unit.count - taken),
            budget=unit.budget,
            at=None if group.arrival else unit.at,
        )
        for group, unit in saved
        for taken in range(0, unit.count, most(unit.type))
    ]
    scenario = remove_units(scenario, [unit for _, unit in saved])
    return put_deployment(scenario, deployment.changed(pieces=pieces)), where


def put_deployment(scenario: Scenario, deployment: Deployment) -> Scenario:
    return scenario.changed(deployments=put(scenario.deployments, deployment))


def is_taken(deployment: Deployment, group: Group, package: str | None) -> bool:
    return package is None or package in deployment.packages.get(group.id, ())


def take_package(deployment: Deployment, group: Group, package: str) -> Deployment:
    """It replaces the other of its choice, whose counters leave the deployment."""
    after = _taking(deployment, group, package)

    def stays(piece: Deployed) -> bool:
        source = find(group.budgets, piece.budget) or find(group.units, piece.unit)
        return piece.group != group.id or source is None or is_taken(after, group, source.package)

    return after.changed(pieces=tuple(filter(stays, after.pieces)))


def still_to_place(deployment: Deployment, group: Group) -> list[Unit]:
    """The group's unplaced units, less those for which the deployment has a hex."""
    left = []
    for unit in () if group.arrival else group.units:
        count = unit.count - sum(piece.count for piece in deployment.pieces if piece.unit == unit.id)
        if unit.at is None and count > 0 and is_taken(deployment, group, unit.package):
            left.append(unit.changed(count=count))
    return left


def _needs(group: Group, unit: Unit) -> list[str]:
    budget = find(group.budgets, unit.budget)
    return [package for package in (unit.package, budget.package if budget else None) if package]


def _taking(deployment: Deployment, group: Group, package: str) -> Deployment:
    choice = next((choice for choice in group.choices if find(choice.packages, package)), None)
    if choice is None:
        return deployment
    others = [each for each in deployment.packages.get(group.id, ()) if not find(choice.packages, each)]
    return deployment.changed(packages={**deployment.packages, group.id: (*others, package)})
