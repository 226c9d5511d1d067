"""Either-or packages."""

from __future__ import annotations

from ....engine.forces import Force
from ....engine.game import IllegalAction
from ....model.base import find
from ....model.forces import Choice
from .. import setup
from ..actions import Take
from ..play import Play
from ..state import State
from ..train import yard
from .events import Taken


def choices(state: State) -> list[tuple[Force, Choice, str | None]]:
    """The choices of this step, each with the package taken so far."""
    return [
        (force, choice, state.packages.get((force.id, choice.id)))
        for force in state.setting_up()
        for choice in force.choices
    ]


def take(play: Play, action: Take) -> None:
    state = play.state
    force = setup.own_group(state, action.group)
    choice = find(force.choices, action.choice)
    package = find(choice.packages, action.package) if choice else None
    if package is None:
        raise IllegalAction(f"{force.name} has no such choice", setup.RULE)
    before = state.packages.get((force.id, action.choice))
    if before == package.id:
        raise IllegalAction(f"{package.name} is already taken", setup.RULE)
    if before is not None:
        _give_back(play, force, before)
    state.packages = {**state.packages, (force.id, action.choice): package.id}
    play.events.append(Taken(state.turn, setup.RULE, force.id, action.choice, package.id))
    first = state.next_id
    for listed in force.units:
        if listed.package == package.id:
            setup.give(play, force, listed)
    for unit in [each for each in state.units.values() if each.id >= first and each.at is not None]:
        setup.make_way(play, unit)


def _give_back(play: Play, force: Force, package: str) -> None:
    state = play.state
    paid = [(force.id, purse.id) for purse in force.purses.values() if purse.package == package]
    for unit in list(state.units.values()):
        if unit.car.payer in paid:
            yard.disarm(play, unit)
    for unit in list(state.units.values()):
        if (unit.group, unit.package) == (force.id, package) and unit.id in state.units:
            setup.withdraw(play, unit)
    for listed in force.units:
        if listed.package == package:
            setup.charge(state, force, listed, -1)
