"""Rules 10.02 and 10.05: launching cruise missiles, and flying them."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from ....engine.game import IllegalAction
from ....engine.places import AROUND, DISTANCE, Place
from ..actions import Fly, Launch
from ..agenda import Interception, Missile, Steering
from ..events import Flew, Launched, MissileLost
from ..kinds import CONSTANTS
from ..play import Play
from ..state import State
from ..terrain import Ground
from ..unit import Unit
from . import blast, interception


def launchers(state: State) -> list[Unit]:
    """The crawlers and off-board missiles that can be fired now."""
    if state.phase != "fire" or state.agenda or state.player in state.launched:
        return []
    able = [u for u in state.units.values() if u.kind.role == "missile" or u.kind.figures.unloaded]
    return [unit for unit in able if state.commands(unit) and _is_loaded(state, unit)] if able else []


def steps(state: State) -> list[Place]:
    """The hexes that the missile being steered can enter next."""
    task = state.decision
    return _steps(state, task.missile, task.missile.at) if isinstance(task, Steering) else []


def course(state: State, via: Place | None = None) -> tuple[Place, ...]:
    """The shortest route to the target, or to another hex; it ends early if it crosses the target."""
    task = state.decision
    if not isinstance(task, Steering):
        return ()
    missile = task.missile
    goal = missile.target if via is None else via
    assert goal is not None
    away = _distances(state.setting.ground, goal, state.blasts)
    path: list[Place] = []
    at = missile.at
    while at not in (goal, missile.target):
        onward = [to for to in _steps(state, missile, at) if to in away]
        if not onward:
            return ()
        path.append(at := min(onward, key=away.__getitem__))
    return tuple(path)


def launch(play: Play, action: Launch) -> None:
    state = play.state
    if state.phase != "fire":
        raise IllegalAction("Cruise missiles are fired in their own side's fire phase", "10.02")
    if state.player in state.launched:
        raise IllegalAction("All of a turn's cruise missiles are declared together", "10.021")
    units = [state.own(strike.unit) for strike in action.strikes]
    if not units or len({unit.id for unit in units}) < len(units):
        raise IllegalAction("A launch lists each of its missiles once, and has at least one", "10.021")
    for unit, strike in zip(units, action.strikes, strict=True):
        if not _is_loaded(state, unit):
            raise IllegalAction(f"{unit.name} has no cruise missile that it can fire now", "10.02")
        if state.ground.terrain[strike.at] is None or strike.at == unit.at:
            raise IllegalAction("A missile's target is a hex of the map other than its crawler's", "10.02")
    state.launched += (state.player,)
    missiles = [
        Missile(unit.id, unit.side, unit.at, strike.at, off_board=unit.at is None)
        for unit, strike in zip(units, action.strikes, strict=True)
    ]
    for unit in units:
        _unload(play, unit)
    state.push(*(Steering(state.side, missile) for missile in missiles))


def fly(play: Play, action: Fly) -> None:
    state = play.state
    task = state.decision
    if not isinstance(task, Steering):
        raise IllegalAction("There is no cruise missile to steer", "10.02")
    missile, at = task.missile, task.missile.at
    if not action.path or missile.target in action.path[:-1]:
        raise IllegalAction("A missile flies at least one hex, and no farther than its target", "10.02")
    for to in action.path:
        if to not in _steps(state, missile, at):
            if _is_fouled(to, state.blasts):
                raise IllegalAction(
                    "No missile may pass within six hexes of an explosion this turn", "10.021"
                )
            if at is None:
                raise IllegalAction("An off-board missile enters from its origin area", "10.05")
            raise IllegalAction("A missile flies over the map one hex at a time", "10.02")
        at = to
    state.settle(Steering(task.side, replace(missile, route=action.path)))


def steer(play: Play, task: Steering) -> bool:
    """Flies the missile as far as it has been told, or until an enemy can fire at it."""
    state, missile = play.state, task.missile
    if missile.at == missile.target:
        state.settle()
        blast.detonate(play, missile, None)
        return False
    if not missile.route:
        if _steps(state, missile, missile.at) and not _is_fouled(missile.at, state.blasts):
            return True
        state.settle()
        play.events.append(MissileLost(state.turn, "10.021", missile.unit, missile.at, None))
        return False
    defender = None
    while missile.route and defender is None:
        missile = replace(missile, at=missile.route[0], route=missile.route[1:], flown=missile.flown + 1)
        defender = interception.next_defender(state, missile)
    path = task.missile.route[: missile.flown - task.missile.flown]
    play.events.append(Flew(state.turn, "10.02", missile.unit, task.missile.at, path))
    state.settle(Interception(defender, missile) if defender else Steering(task.side, missile))
    return False


def _is_loaded(state: State, unit: Unit) -> bool:
    if unit.dormant:
        return False
    if unit.kind.role == "missile":
        return unit.fate == "waiting" and state.setting.forces[unit.group].first_turn(state) <= state.turn
    return bool(unit.kind.figures.unloaded) and unit.at is not None and not (unit.disabled or unit.berth)


def _unload(play: Play, unit: Unit) -> None:
    """Rule 10.06: the enemy scores a missile when it is fired."""
    state, empty = play.state, unit.kind.figures.unloaded
    play.reveal(unit)
    play.events.append(Launched(state.turn, "10.02" if empty else "10.05", unit.id, unit.at, empty))
    points = min(unit.points, CONSTANTS.cruise_missile_points) if empty else unit.points
    unit.tolls = {state.rival(unit.side): points}
    if empty is None:
        play.remove(unit, "destroyed")
        return
    if unit.name == unit.kind.figures.name:
        unit.name = state.setting.kinds[empty].figures.name
    unit.kind, unit.points = state.setting.kinds[empty], unit.points - points
    play.eventful = True


def _steps(state: State, missile: Missile, at: Place | None) -> list[Place]:
    assert missile.target is not None
    away = _distances(state.setting.ground, missile.target, state.blasts)
    if at is None:
        return [to for to in state.setting.forces[state.units[missile.unit].group].area.ordered if to in away]
    return [at + offset for offset in AROUND if at + offset in away]


def _is_fouled(at: Place | None, blasts: tuple[Place, ...]) -> bool:
    return at is not None and any(DISTANCE[at - each] <= CONSTANTS.fratricide_range for each in blasts)


@lru_cache(8)
def _distances(ground: Ground, goal: Place, blasts: tuple[Place, ...]) -> Mapping[Place, int]:
    """From each hex that has a way to the goal clear of this turn's explosions."""
    away: dict[Place, int] = {}
    pending = deque([(goal, 0)])
    while pending:
        at, distance = pending.popleft()
        if at not in away and ground.terrain[at] is not None and not _is_fouled(at, blasts):
            away[at] = distance
            pending.extend((at + offset, distance + 1) for offset in AROUND if at + offset not in away)
    return away
