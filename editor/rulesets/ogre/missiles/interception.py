"""Rules 10.03, 12.04 and 12.05: firing at cruise missiles, and lasers firing at Ogre missiles."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, Place
from .. import fire, lasers
from ..actions import Attack, Demolish, Intercept
from ..agenda import Interception, LaserDefense, Missile, Steering, Volley
from ..events import Intercepted, MissileLost
from ..kinds import CONSTANTS, GUN, Weapon
from ..play import Play
from ..state import State
from ..unit import Unit
from . import blast

_THROWS = [sum(dice) for dice in product(range(1, 7), repeat=2)]


class Chance(NamedTuple):
    action: Intercept
    # On two dice, after any bonus.
    needs: int
    chance: float


def bonus(missile: Missile) -> int:
    """Rules 10.032 and 10.05."""
    return sum(missile.off_board or missile.flown > distance for distance in CONSTANTS.tracking)


def chances(state: State) -> list[Chance]:
    """Each shot open to the side that must decide, the likeliest first."""
    match state.decision:
        case Interception(side=side, missile=missile):
            shots, plus = _shots(state, side, missile), bonus(missile)
        case LaserDefense() as task:
            shots, plus = _laser_shots(state, task.side, task.at, task.tried), 0
        case _:
            return []
    found = []
    for unit, weapon in shots:
        needs = weapon.intercepts - plus
        chance = sum(throw >= needs for throw in _THROWS) / len(_THROWS)
        found.append(Chance(Intercept(unit.id, weapon.id), needs, chance))
    return sorted(found, key=lambda each: each.needs)


def next_defender(state: State, missile: Missile, after: str | None = None) -> str | None:
    """The next side, in the order of play, that can fire at the missile where it is."""
    sides = state.setting.sides
    later = sides if after is None else sides[sides.index(after) + 1 :]
    return next((side for side in later if side != missile.side and _shots(state, side, missile)), None)


def challenge(play: Play, attack: Attack | Demolish, at: Place) -> bool:
    """Holds up an attack with Ogre missiles that lasers could fire at, and says whether it has."""
    state = play.state
    missiles = tuple(
        (unit.id, weapon.id)
        for unit, weapon, count in fire.listed(state, attack.shots)
        for _ in range(count if weapon.missile else 0)
    )
    # The side under fire has the first claim.
    for side in (*(unit.side for unit in state.stack(at)), *state.setting.sides) if missiles else ():
        if side != state.side and _laser_shots(state, side, at, ()):
            state.push(LaserDefense(side, attack, at, state.side, missiles))
            return True
    return False


def intercept(play: Play, action: Intercept) -> None:
    state = play.state
    task = state.decision
    if not isinstance(task, Interception | LaserDefense):
        raise IllegalAction("There is no missile to fire at", "10.03")
    cruise = isinstance(task, Interception)
    if all(each.action != action for each in chances(state)):
        raise IllegalAction(
            "That weapon is out of range, cannot fire at this missile, or already has",
            "10.031" if cruise else "12.05",
        )
    unit = state.units[action.unit]
    weapon = unit.kind.weapons[action.weapon]
    at, plus = (task.missile.at, bonus(task.missile)) if isinstance(task, Interception) else (task.at, 0)
    assert at is not None
    play.reveal(unit)
    rolls = play.dice.roll(), play.dice.roll()
    hit = sum(rolls) + plus >= weapon.intercepts
    rule = "10.032" if cruise else "12.05"
    play.events.append(
        Intercepted(state.turn, rule, unit.id, weapon.id, at, rolls, plus, weapon.intercepts, hit)
    )
    unit.distracted |= unit.kind.role == "building"
    if isinstance(task, LaserDefense):
        _after_laser(play, task, unit, hit)
    else:
        _after_shot(play, task, unit, weapon, hit)


def hold_fire(play: Play) -> None:
    state = play.state
    match state.decision:
        case Interception(side=side, missile=missile):
            other = next_defender(state, missile, after=side)
            state.settle(Interception(other, missile) if other else Steering(missile.side, missile))
        case LaserDefense() as task:
            state.settle(replace(task, missiles=task.missiles[1:], tried=()))


def wait(play: Play, task: Interception | LaserDefense) -> bool:
    if isinstance(task, LaserDefense) and not task.missiles:
        play.state.settle(Volley(task.attacker, task.attack, task.at))
    elif chances(play.state):
        return True
    else:
        hold_fire(play)
    return False


def _after_shot(play: Play, task: Interception, unit: Unit, weapon: Weapon, hit: bool) -> None:
    state, missile = play.state, task.missile
    if weapon.missile:
        _spend(play, unit, weapon, missile.side)
    if not hit:
        key = unit.id, weapon.id
        tried = {**missile.tried, key: missile.tried.get(key, 0) + 1}
        state.settle(Interception(task.side, replace(missile, tried=tried)))
        return
    assert missile.at is not None
    state.settle()
    roll = play.dice.roll()
    if roll >= CONSTANTS.premature_roll:
        blast.detonate(play, missile, roll)
    else:
        play.events.append(MissileLost(state.turn, "10.033", missile.unit, missile.at, roll))


def _after_laser(play: Play, task: LaserDefense, laser: Unit, hit: bool) -> None:
    state = play.state
    if not hit:
        state.settle(replace(task, tried=(*task.tried, laser.id)))
        return
    ogre, name = state.units[task.missiles[0][0]], task.missiles[0][1]
    _spend(play, ogre, ogre.kind.weapons[name], task.side)
    fewer = (
        replace(shot, count=shot.count - ((shot.unit, shot.weapon) == task.missiles[0]))
        for shot in task.attack.shots
    )
    attack = replace(task.attack, shots=tuple(shot for shot in fewer if shot.count))
    state.settle(replace(task, attack=attack, missiles=task.missiles[1:], tried=()))


def _spend(play: Play, ogre: Unit, weapon: Weapon, by: str) -> None:
    if weapon.missile == "rack":
        ogre.fired = {**ogre.fired, weapon.id: ogre.fired.get(weapon.id, 0) + 1}
    play.expend(ogre, weapon, 1, by)


def _shots(state: State, side: str, missile: Missile) -> list[tuple[Unit, Weapon]]:
    assert missile.at is not None
    return [
        (unit, weapon)
        for unit in state.fielded[side]
        for weapon in unit.kind.weapons.values()
        if _reaches(state, unit, weapon, missile.at)
        and (
            unit.unfired(weapon)
            if weapon.missile
            else unit.usable(weapon) > missile.tried.get((unit.id, weapon.id), 0)
        )
    ]


def _laser_shots(state: State, side: str, at: Place, tried: tuple[int, ...]) -> list[tuple[Unit, Weapon]]:
    return [
        (unit, unit.kind.weapons[GUN])
        for unit in state.fielded[side]
        if unit.kind.figures.laser and unit.id not in tried
        if _reaches(state, unit, unit.kind.weapons[GUN], at)
    ]


def _reaches(state: State, unit: Unit, weapon: Weapon, at: Place) -> bool:
    assert unit.at is not None
    if (
        not weapon.intercepts
        or DISTANCE[unit.at - at] > weapon.range
        or unit.disabled
        or fire.why_unfit(unit)
    ):
        return False
    return not unit.kind.figures.laser or lasers.sees(state, unit, at, missile=True)
