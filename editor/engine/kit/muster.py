"""Set-up: the scenario's units join the game, and each side in its step buys more."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import Any

from ...model.limits import MAX_UNITS
from ...model.problems import figure
from ..forces import Force, Purse
from ..game import IllegalAction
from ..questions import opening_rolls
from .actions import Buy, Sell
from .events import Mustered, Rolled, Sold, Staged
from .play import SET_UP, Play
from .state import AnyState


def muster(play: Play[Any]) -> None:
    setting = play.state.setting
    if rolls := opening_rolls(setting.scenario):
        totals = (sum(play.dice.roll(each.faces) for _ in range(each.dice)) + each.plus for each in rolls)
        play.emit(Rolled, SET_UP, tuple(totals))
    for group, unit in setting.scenario.units():
        for _ in range(unit.count):
            _join(play, group.id, unit.type, unit.name, unit.id, unit.budget)


def stage(play: Play[Any], step: int) -> bool:
    """Begins this step of set-up, and says whether there is one."""
    steps = play.state.setting.steps
    if step < len(steps):
        play.emit(Staged, SET_UP, step, steps[step].side)
    return step < len(steps)


def forces(view: AnyState) -> list[Force]:
    """Those that are setting up."""
    return [view.setting.forces[group] for group in view.step.groups] if view.step else []


def purses(view: AnyState) -> Iterator[tuple[Force, Purse]]:
    return ((force, purse) for force in forces(view) for purse in force.purses.values())


def bought(view: AnyState, force: Force, purse: Purse) -> list[str]:
    """The type of each unit that the budget has paid for."""
    return [each.type for each in view.units.values() if (each.group, each.budget) == (force.id, purse.id)]


def cost(purse: Purse, types: list[str]) -> Fraction:
    return sum((purse.prices.get(each, Fraction()) for each in types), Fraction())


def allowance(view: AnyState, purse: Purse, types: list[str]) -> Fraction:
    """The most that an army of these types may cost."""
    bonus: Fraction = view.setting.bonus(types)
    return purse.amount(view) + bonus


def why_not(view: AnyState, action: Buy) -> str | None:
    known = ((force, purse) for force, purse in purses(view) if force.id == action.group)
    force, purse = next((each for each in known if each[1].id == action.budget), (None, None))
    if force is None or purse is None:
        return "That budget cannot be spent now"
    if action.kind not in purse.prices:
        return "That budget cannot buy this type"
    name, types = view.setting.catalogue[action.kind].name, [*bought(view, force, purse), action.kind]
    if types.count(action.kind) > purse.caps.get(action.kind, MAX_UNITS):
        return f"The limit for the {name} is {purse.caps[action.kind]}"
    if len(view.units) >= MAX_UNITS:
        return f"A game has at most {MAX_UNITS:,} units"
    if (total := cost(purse, types)) > (most := allowance(view, purse, types)):
        return f"With a {name} the army would cost {figure(total)}, and it may cost {figure(most)}"
    return None


def offers(view: AnyState) -> list[Buy]:
    """Every legal purchase."""
    shelf = (Buy(force.id, purse.id, kind) for force, purse in purses(view) for kind in purse.prices)
    return [each for each in shelf if why_not(view, each) is None]


def buy(play: Play[Any], action: Buy) -> None:
    if reason := why_not(play.state, action):
        raise IllegalAction(reason, SET_UP)
    _join(play, action.group, action.kind, "", None, action.budget)


def can_sell(view: AnyState, number: int) -> bool:
    unit = view.units.get(number)
    return bool(unit and view.step and unit.group in view.step.groups and unit.origin is None)


def sell(play: Play[Any], action: Sell) -> None:
    if not can_sell(play.state, action.unit):
        raise IllegalAction("Only a unit bought in this set-up can be given back", SET_UP)
    play.emit(Sold, SET_UP, action.unit, play.state.units[action.unit].name)


def _join(play: Play[Any], group: str, kind: str, name: str, origin: str | None, budget: str | None) -> None:
    state = play.state
    side, stem = state.setting.forces[group].side, name or state.setting.catalogue[kind].name
    taken = {each.name for each in state.units.values() if each.side == side}
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    free = next(each for each in names if each not in taken)
    play.emit(Mustered, SET_UP, state.mustered + 1, kind, free, group, origin, budget)
