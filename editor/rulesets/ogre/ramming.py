"""Section 6 and rules 9.05 and 11.043."""

from __future__ import annotations

from operator import itemgetter
from typing import NamedTuple

from ...engine.game import IllegalAction
from ...engine.places import DISTANCE
from . import attacks, movement
from .actions import Ram
from .events import Rammed
from .kinds import CONSTANTS
from .play import Play
from .routes import Route, extended
from .setup import full_hex
from .state import State
from .terrain import Step
from .unit import Unit

_ONCE_A_TURN = ("ogre", "building")


class Impact(NamedTuple):
    """What a ram will do, known before any roll."""

    rule: str
    # To the rammer: treads lost, or its own destruction. One that bounces ends its move next to the target.
    own_treads: int = 0
    fatal: bool = False
    bounces: bool = False
    # To the target, one of: the chance of destruction (otherwise it is disabled); a flat loss or dice of
    # treads or structure points; an attack of this strength. With none of them, it loses a squad.
    kill_chance: float = 0
    loss: int = 0
    dice: int = 0
    strength: int = 0
    # Or, on a train, an attack at these odds.
    odds: str | None = None


class Charge(NamedTuple):
    """A ram that a unit can make now, as `Ram(unit.id, route.path, target.id)`."""

    target: Unit
    route: Route
    impact: Impact


def impact(unit: Unit, target: Unit) -> Impact | None:
    """None when the one cannot ram the other."""
    figures, role = unit.kind.figures.ramming, target.kind.role
    if target.hidden or target.berth:
        return None
    if role == "train":
        if unit.kind.role == "ogre":
            return Impact("9.05", -(-unit.treads // 2), kill_chance=1)
        return Impact("9.05", fatal=True, odds=figures.train) if figures.train else None
    if unit.partial and (role == "ogre" or target.partial):
        treads = CONSTANTS.ram_larger_treads if role == "ogre" else CONSTANTS.ram_smaller_treads
        return Impact("13.07", treads, bounces=True, dice=figures.ogre_dice)
    if role == "building":
        if not figures.building_dice:
            return None
        if figures.crash:
            return Impact("11.043", fatal=True, dice=figures.building_dice)
        return Impact("11.043", CONSTANTS.ram_larger_treads, bounces=True, dice=figures.building_dice)
    if unit.kind.role != "ogre":
        if role == "ogre" and (figures.harms_ogre or figures.ogre_dice):
            return Impact("6.071", fatal=True, loss=figures.harms_ogre, dice=figures.ogre_dice)
        return (
            Impact("6.072", fatal=True, strength=figures.crash) if role == "armor" and figures.crash else None
        )
    if role == "ogre" or (target.partial and target.treads):
        larger = target.kind.figures.size > unit.kind.figures.size
        treads = CONSTANTS.ram_larger_treads if larger else CONSTANTS.ram_smaller_treads
        return Impact("6.05", treads, bounces=True, dice=figures.ogre_dice)
    if role == "infantry":
        return Impact("6.06") if movement.can_reduce(unit) else None
    if role == "command_post":
        return Impact("6.03", target.defense, kill_chance=1)
    certain = target.disabled or target.immobile or not target.defense
    chance = 1 if certain else (7 - CONSTANTS.ram_kill_roll) / 6
    return Impact("6.02", target.kind.figures.ramming.costs_ogre, kill_chance=chance)


def charges(state: State, unit: Unit) -> list[Charge]:
    """Every ram open to a unit, each by its best route. An Ogre's reductions of infantry are among them."""
    if movement.why_still(state, unit):
        return []
    return [found for target in state.enemies(unit.side) if (found := charge(state, unit, target))]


def charge(state: State, unit: Unit, target: Unit) -> Charge | None:
    """The best way for a unit to ram one enemy on the map, if it has any."""
    at, points = target.at, movement.allowance(state, unit)
    assert at is not None
    if unit.at is not None and DISTANCE[at - unit.at] > points + 1:
        return None
    blow = impact(unit, target)
    if blow is None or not _is_allowed(state, target):
        return None
    ways, options = state.goings[unit.type].ways, []
    for route in movement.search(state, unit).routes:
        in_place = not route.path and unit.at == at
        step = movement.in_place(unit) if in_place else ways[route.footing].steps.get(at)
        if step and (whole := extended(route, step, points)):
            if in_place or blow.fatal or blow.bounces:
                whole = whole._replace(rolls=route.rolls, path=() if in_place else whole.path)
            options.append((whole, route, step, in_place))
    for whole, route, step, in_place in sorted(options, key=itemgetter(0)):
        if _refusal(state, unit, target, blow, route, step, in_place) is None:
            return Charge(target, whole, blow)
    return None


def ram(play: Play, action: Ram) -> None:
    state = play.state
    unit, target = state.own(action.unit), state.enemy(action.target)
    _, steps = movement.walk(state, unit, action.path, ramming=True)
    if target.hidden:
        raise IllegalAction("A unit cannot ram what it has not identified", "13.05")
    if not _is_allowed(state, target):
        raise IllegalAction(
            "With overruns, only trains and buildings are rammed outside a fire round", "8.00"
        )
    blow = impact(unit, target)
    if blow is None:
        raise _cannot(unit, target)
    if (action.path[-1] if action.path else unit.at) != target.at:
        raise IllegalAction("A unit rams by moving into its target's hex", "6.01")
    approach, _ = movement.walk(state, unit, action.path[:-1])
    last = steps[-1] if steps else movement.in_place(unit)
    movement.pay(state, unit, approach, last)
    if refusal := _refusal(state, unit, target, blow, approach, last, in_place=not steps):
        raise IllegalAction(*refusal)

    reducing = target.kind.role == "infantry"
    if not steps:
        play.reveal(unit)
        unit.spent += last.cost
        state.passing = None
        if reducing:
            play.reduce(target, unit.side, blow.rule)
    elif blow.bounces:
        if not movement.drive(play, unit, steps[:-1]) or unit.immobile or unit.disabled:
            return
        unit.spent += last.cost
        unit.stopped = True
    else:
        # A unit that is about to be wrecked need not roll for the ground that it is wrecked on.
        steps[-1] = last._replace(hazard=None) if blow.fatal else last
        if not movement.drive(play, unit, steps, target if reducing else None, charging=True):
            return
    # A mine under the target may have brought down the bridge that it stood on.
    if not reducing and target.at is not None:
        unit.rams += 1
        collide(play, unit, target, blow)


def collide(play: Play, unit: Unit, target: Unit, blow: Impact) -> None:
    assert target.at is not None
    play.reveal(unit)
    # Rule 9.06: a train may hit a unit of its own side.
    friendly = unit.side == target.side
    scorer, enemy = (play.state.rival(unit.side),) * 2 if friendly else (unit.side, target.side)
    rolls = tuple(play.dice.roll() for _ in range(1 if 0 < blow.kill_chance < 1 else blow.dice))
    play.events.append(Rammed(play.state.turn, blow.rule, unit.id, target.id, target.at, rolls))
    if blow.kill_chance:
        if not rolls or rolls[0] >= CONSTANTS.ram_kill_roll:
            play.destroy(target, scorer, blow.rule)
        else:
            play.disable(target, "fire", blow.rule)
    elif blow.strength:
        attacks.strike(play, target, blow.strength, blow.rule)
    elif blow.odds:
        play.suffer([target], play.roll_at(target, target.at, None, blow.odds, blow.rule), scorer, blow.rule)
    elif target.kind.role == "building":
        play.lose_structure(target, sum(rolls), unit.side, blow.rule)
    else:
        play.lose_treads(target, blow.loss + sum(rolls), unit.side, blow.rule)
    if blow.fatal:
        play.destroy(unit, enemy, blow.rule)
        return
    play.lose_treads(unit, blow.own_treads, enemy, blow.rule)
    if target.kind.role == "train" and blow.own_treads:
        unit.stopped = True
        play.batter(unit, CONSTANTS.train_ram_odds, enemy, blow.rule)


def _is_allowed(state: State, target: Unit) -> bool:
    return not state.setting.overruns or target.kind.role in ("train", "building")


def _refusal(
    state: State, unit: Unit, target: Unit, blow: Impact, approach: Route, step: Step, in_place: bool
) -> tuple[str, str] | None:
    role = target.kind.role
    if not movement.in_contact(target, unit, step.wet):
        return "A submerged unit and one on the surface cannot ram each other", "7.144"
    if role != "infantry" and unit.rams >= (1 if role in _ONCE_A_TURN else CONSTANTS.rams_a_turn):
        return "An Ogre may ram twice in a turn, or ram one Ogre or building", "6.011"
    if blow.fatal:
        return None
    end = step.to
    if blow.bounces:
        before = approach.path[-1] if approach.path else unit.at
        if in_place or before is None:
            return "This ram starts from a hex of the map next to the target", blow.rule
        end = before
    elif not in_place:
        enemies = [each for each in state.stack(end) if each.side != unit.side]
        blockers = [each for each in enemies if movement.blocks(each, unit, step.wet, state.setting.overruns)]
        first = [each for each in blockers if each.kind.role == "ogre"] or blockers
        if first and not any(each is target for each in first):
            return f"{first[0].name} is in that hex, and must be rammed to enter it", "5.03"
    return None if state.has_room(unit, end) else full_hex(state)


def _cannot(unit: Unit, target: Unit) -> IllegalAction:
    if (unit.kind.role, target.kind.role) == ("ogre", "infantry"):
        return IllegalAction("An Ogre needs an antipersonnel weapon to reduce infantry", "6.06")
    rule = "11.043" if target.kind.role == "building" else "6.073"
    return IllegalAction(f"{unit.name} cannot ram {target.name}", rule)
