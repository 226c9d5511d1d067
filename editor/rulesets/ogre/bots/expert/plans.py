"""What the expert chooses among: ways to play the rest of a phase."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from .....engine.places import Place, hex_of, place_of
from ... import fire, movement, overrun, ramming
from ...actions import Action, Approach, Leave, Move, Overrun, Ram
from ...game import OgreGame
from ...state import State
from ...unit import Unit
from ..standard import StandardBot
from ..temper import EVEN_TEMPER, Temper


class Plan(NamedTuple):
    """Its `opening` is played first. The standard bot does the rest, in the plan's temper."""

    # It follows "The plan is to".
    name: str
    opening: tuple[Action, ...] = ()
    temper: Temper = EVEN_TEMPER
    # The units that move no farther in this phase.
    held: frozenset[int] = frozenset()


USUAL = Plan("play as the standard bot would")
_MOVING = (
    Plan("close in, whatever the enemy's fire", temper=Temper(aggression=2, caution=0.25)),
    Plan("keep out of the enemy's fire", temper=Temper(caution=4)),
    Plan("press on, and not stop to fight", temper=Temper(haste=3)),
    Plan("fight where the force stands, and not hurry", temper=Temper(haste=0.3)),
)
_AGAINST_OGRES = (
    Plan("shoot at treads first", temper=Temper(treads=3, weapons=0.5)),
    Plan("shoot at weapons first", temper=Temper(treads=0.6, weapons=2)),
)
_WITH_MISSILES = (
    Plan("use the missiles now", temper=Temper(thrift=0)),
    Plan("save the missiles", temper=Temper(thrift=6)),
)


def tempers(view: State, held: frozenset[int]) -> list[Plan]:
    """Plans for the whole force, the usual one first."""
    plans = [USUAL]
    if view.phase != "fire":
        own = [*view.fielded[view.side], *view.waiting(view.side)]
        if any(unit.id not in held and movement.can_move(view, unit) for unit in own):
            plans += _MOVING
        return [plan._replace(held=held) for plan in plans]
    shots = [
        (weapon, target)
        for unit in view.fielded[view.side]
        for weapon, _ in fire.ready(view, unit)
        for target in fire.targets(view, unit, weapon)
    ]
    if any(target.kind.role == "ogre" for _, target in shots):
        plans += _AGAINST_OGRES
    if any(weapon.missile for weapon, _ in shots):
        plans += _WITH_MISSILES
    return plans


def paths(game: OgreGame, view: State, ogre: Unit, held: frozenset[int], random: Random) -> list[Plan]:
    """Everything that an Ogre could do with its move: the standard bot's choice, then the likeliest."""
    advice = StandardBot(game, view.side, random, leaves=lambda unit: unit.id != ogre.id).advise(view)
    usual = advice.action if _is_order_for(advice.action, ogre) else None
    worth = {place_of(at): value for at, value in advice.values.items()}
    routes = sorted(movement.moves(view, ogre).items(), key=lambda each: (-worth.get(each[0], -1e9), each[0]))
    orders: list[Action | None] = [usual, *_charges(view, ogre)]
    if ogre.at is not None:
        orders.append(None)
    ends = {ogre.at, usual.path[-1] if isinstance(usual, Move) else None}
    orders += [Move(ogre.id, route.path) for at, route in routes if at not in ends]
    return [_plan(view, ogre, order, held) for order in dict.fromkeys(orders)]


def _is_order_for(action: Action, unit: Unit) -> bool:
    if isinstance(action, Overrun):
        return [each.unit for each in action.approaches] == [unit.id]
    return isinstance(action, Move | Ram | Leave) and action.unit == unit.id


def _charges(view: State, ogre: Unit) -> Iterator[Action]:
    for charge in ramming.charges(view, ogre):
        yield Ram(ogre.id, charge.route.path, charge.target.id)
    for at, route in overrun.approaches(view, ogre).items() if view.setting.overruns else ():
        if view.has_room(ogre, at):
            yield Overrun((Approach(ogre.id, route.path),))


def _plan(view: State, ogre: Unit, order: Action | None, held: frozenset[int]) -> Plan:
    match order:
        case None:
            return Plan(f"keep {ogre.name} where it is", held=held | {ogre.id})
        case Move():
            return Plan(
                f"move {ogre.name} to {_label(view, order.path[-1])}", (order,), held=held | {ogre.id}
            )
        case Ram():
            return Plan(f"run {ogre.name} over {view.units[order.target].alias}", (order,), held=held)
        case Overrun():
            return Plan(f"overrun with {ogre.name}", (order,), held=held)
        case _:
            return Plan(f"take {ogre.name} off the map", (order,), held=held)


def _label(view: State, at: Place) -> str:
    return view.map.frame.label(hex_of(at))
