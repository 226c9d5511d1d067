"""The set-ups that the expert tries out: other purchases, and other places for what it guards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from .....engine.dice import SeededDice
from .....engine.game import CannotSetUp, IllegalAction
from .....engine.places import DISTANCE
from ... import setup
from ...actions import Action, Buy, Deploy, EndPhase
from ...game import OgreGame
from ...kinds import Kind
from ...staging import placement
from ...state import State
from ...unit import Unit
from ..outlook import Outlook, middle
from ..standard import StandardBot
from .plans import Plan

# The standard bot's own set-up differs by whim, so it is asked this many more times.
_REPEATS = 2
# The types that are tried before any others.
_LIKELIEST = ("light_tank", "superheavy", "missile_tank", "heavy_tank", "gev")


class Recipe(NamedTuple):
    # Every budget that can buy these types is shared equally among them.
    mainstays: tuple[Kind, ...] = ()
    # What the enemy has come for is put as far from it as can be.
    corner: bool = False

    @property
    def name(self) -> str:
        if self.mainstays:
            return f"build the force round the {' and the '.join(k.figures.name for k in self.mainstays)}"
        return "put the enemy's objective in a far corner" if self.corner else "set up in the usual way"


def musters(game: OgreGame, view: State, random: Random) -> Iterator[Plan]:
    """Each is a whole step of set-up, but for ending it. The standard bot's own comes first."""
    for number, recipe in enumerate(recipes(view)):
        try:
            yield Plan(recipe.name, tuple(prepared(game, view, recipe, random)))
        except (CannotSetUp, IllegalAction):
            if not number:
                return


def prepared(game: OgreGame, view: State, recipe: Recipe, random: Random) -> list[Action]:
    """What the recipe calls for, and the actions with which the standard bot would finish the step."""
    state, dice = view.copy(), SeededDice(0)
    actions: list[Action] = [*_hiding(view, recipe.corner), *_purchases(view, recipe.mainstays)]
    for action in actions:
        game.apply(state, action, dice)
    bot = StandardBot(game, view.side, random)
    while not isinstance(action := bot.decide(state), EndPhase):
        game.apply(state, action, dice)
        actions.append(action)
    return actions


def recipes(view: State) -> Iterator[Recipe]:
    """The likeliest first, since a small budget tries only the first few."""
    yield Recipe()
    kinds = list(dict.fromkeys(offer.kind for offer in _offers(view) if offer.kind.role != "infantry"))
    likeliest = [kind for like in _LIKELIEST for kind in kinds if kind.id == like]
    yield from (Recipe((kind,)) for kind in likeliest)
    yield from (Recipe(pair) for pair in combinations(likeliest[:3], 2))
    yield from (Recipe((kind,)) for kind in kinds if kind not in likeliest)
    if _ward(view):
        yield Recipe(corner=True)
    yield from [Recipe()] * _REPEATS


def _offers(view: State) -> list[setup.Offer]:
    """Of units that can fight, and can get to the fight."""
    return [
        offer
        for offer in setup.offers(view)
        if offer.most and offer.kind.weapons
        if offer.kind.move or not view.setting.forces[offer.group].arrives
    ]


def _purchases(view: State, mainstays: Sequence[Kind]) -> Iterator[Buy]:
    """The units are left to be placed."""
    for offer in _offers(view) if mainstays else ():
        if offer.kind in mainstays:
            count = setup.budget_left(view, offer.group, offer.budget) // (offer.price * len(mainstays))
            yield from [Buy(offer.group, offer.budget, offer.kind.id)] * min(count, offer.left or count)


def _ward(view: State) -> Unit | None:
    outlook = Outlook(view, view.side)
    return next((unit for unit in setup.unplaced(view) if outlook.is_ward(view, unit)), None)


def _hiding(view: State, corner: bool) -> Iterator[Deploy]:
    ward = _ward(view) if corner else None
    if ward is None or not (threats := Outlook(view, view.side).enemy_places(view)):
        return
    enemy = middle(threats)
    hexes = sorted(placement.zone(view, ward).ordered, key=lambda at: -DISTANCE[at - enemy])
    if (at := next(setup.placements(view, ward, hexes), None)) is not None:
        yield Deploy(ward.id, at)
