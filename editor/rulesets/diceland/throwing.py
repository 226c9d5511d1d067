"""Throwing a die, and clearing away what does not rest flat."""

from __future__ import annotations

import math
from typing import Literal

import shapely

from ...engine.game import IllegalAction
from ...engine.kit.play import Play
from ...hexes.geometry import Point
from ...maps.table import turn_between
from . import flight, geometry, tipping
from . import rulebook as r
from .actions import Throw
from .events import Lay, Removed, Thrown
from .flight import MOST_FORCE, SLANT, Motion
from .state import State, Unit

# Dice that Jump from every side would otherwise never stop.
MOST_JUMPS_AND_THROWS = 60


def throwable(view: State, caller: Unit | None) -> list[Unit]:
    """The dice that the side may throw as its primary action, or that this die may Call or Jump."""
    if caller is None:
        return view.hand(view.side)
    if caller.die is None or view.throws >= MOST_JUMPS_AND_THROWS:
        return []
    face = caller.face
    if face.effect != "call":
        return [caller] if face.effect == "jump" else []
    return [each for each in view.hand(caller.side) if face.calls is None or face.calls in each.classes]


def check(view: State, action: Throw, caller: Unit | None) -> Unit:
    """The die to be thrown. Raises IllegalAction."""
    unit = next((each for each in throwable(view, caller) if each.id == action.unit), None)
    if unit is None:
        raise _not_throwable(view, view.units.get(action.unit), caller)
    table = view.setting.table
    if not (math.isfinite(action.x + action.y) and table.top.covers(shapely.Point(action.x, action.y))):
        raise IllegalAction("Aim at the table", r.THROWING)
    if not abs(turn_between(table.stances[unit.side].forward, action.bearing)) <= SLANT:
        raise IllegalAction(
            f"A throw comes from behind your line, at most {SLANT}° off straight ahead", r.THROWING
        )
    if not 0 <= action.force <= MOST_FORCE:
        raise IllegalAction(f"The force of a throw is from 0 to {MOST_FORCE}", r.THROWING)
    return unit


def throw(play: Play[State], unit: Unit, action: Throw) -> None:
    state = play.state
    motions = flight.fly(state, unit, action, play.dice)
    start = flight.release(state.setting.table.stances[unit.side], Point(action.x, action.y), action.bearing)
    rule = r.THROWING if action.caller is None else r.JUMP if action.caller == unit.id else r.CALL
    start_at, landing = _rounded([start, motions[0].track[0]])
    play.emit(Thrown, rule, unit.id, action.caller, start_at, landing, action.force)
    ends = {each.unit.id: each for each in motions}
    faults = [_fault(state, each, ends) for each in motions]
    for motion, fault in zip(motions, faults, strict=True):
        die, track = motion.unit, _rounded(motion.track)
        if fault:
            scorer = None if die is unit else state.setting.opponent(unit.side)
            play.emit(
                Removed, r.OFF_TABLE, die.id, fault, unit.id, scorer, die.points if scorer else 0, track
            )
        elif die is unit:
            play.emit(Lay, r.THROWING, die.id, motion.lie, "landed", track)
        else:
            play.emit(Lay, r.THROWING, die.id, motion.lie, "tumbled" if motion.tumbled else "pushed", track)
    if unit.is_ogre and unit.lie:
        path = shapely.LineString([*motions[0].track, motions[0].at]).buffer(motions[0].radius)
        tipping.crush(
            play, unit, tipping.crushable(unit, tipping.touched(state, unit, path, unit.lie, math.inf))
        )


def _fault(view: State, motion: Motion, moved: dict[int, Motion]) -> Literal["fell", "leaning"] | None:
    """Of two dice that lean together, it is the thrown one, or else the one that moved, that is not flat."""
    table, unit, lie = view.setting.table, motion.unit, motion.lie
    if not table.top.covers(geometry.foot(lie, unit.edge)):
        return "fell"
    shape = geometry.outline(lie, unit.edge)
    thrown = next(iter(moved.values())).unit
    for other in view.dice():
        place = moved[other.id].lie if other.id in moved else other.place
        crushes = unit is thrown and unit.is_ogre and not other.is_ogre
        is_apart = (
            other is unit
            or other is thrown
            or crushes
            or math.dist(place.centre, lie.centre) > other.edge + unit.edge
        )
        if not is_apart and shape.intersects(geometry.outline(place, other.edge)):
            return "leaning"
    return "leaning" if motion.perched or table.obstacle_at(shape) else None


def _rounded(points: list[Point]) -> tuple[tuple[float, float], ...]:
    return tuple(geometry.lying(each, 0, 0)[:2] for each in points)


def _not_throwable(view: State, unit: Unit | None, caller: Unit | None) -> IllegalAction:
    if unit and unit.side == view.side and unit.back is not None:
        return IllegalAction(f"{unit.name} is in reserve", r.PLACES)
    if caller is None:
        return IllegalAction("Only a die in your hand can be thrown", r.THROWING)
    if view.throws >= MOST_JUMPS_AND_THROWS:
        return IllegalAction(f"A turn has at most {MOST_JUMPS_AND_THROWS} throws", r.JUMP)
    if unit is caller:
        return IllegalAction(f"{caller.name} does not show Jump", r.JUMP)
    return IllegalAction(f"{caller.name} cannot Call that die", r.CALL)
