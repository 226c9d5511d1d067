"""Putting vehicles on the map, at set-up and as they arrive."""

from __future__ import annotations

from copy import copy

from ...engine.faces import facing_on_map
from ...engine.game import IllegalAction
from ...engine.kit.play import SET_UP, Play
from ...engine.places import Place, place_of
from .actions import Deploy
from .driving import drowns, multiplier
from .events import Deployed, Held
from .kinds import SPEED
from .movement import check_turrets
from .palette import PAVEMENT
from .state import ENTRY, State, Unit


def set_out(play: Play[State]) -> None:
    """The vehicles and markers that the scenario places."""
    state, frame = play.state, play.state.setting.map.frame
    for unit in state.units.values():
        listed = state.setting.listed[unit.origin]
        if listed.at and (at := frame.hex(listed.at)) is not None:
            play.emit(
                Deployed,
                SET_UP,
                unit.id,
                place_of(at),
                facing_on_map(frame, listed),
                first_speeds(state, unit)[0],
            )
    for marker in state.setting.scenario.markers:
        if marker.at and (at := frame.hex(marker.at)) is not None:
            play.emit(Held, SET_UP, place_of(at), marker.held_by, marker.id)


def first_speeds(view: State, unit: Unit) -> range:
    """Those at which it may start."""
    listed, top = view.setting.listed.get(unit.origin), unit.vehicle.top_speed
    if listed and SPEED in listed.stats:
        return range(listed.stats[SPEED], listed.stats[SPEED] + 1)
    return {"full": range(top, top + 1), "choice": range(top + 1)}.get(
        str(view.setting.options["start"]), range(1)
    )


def is_fixed(view: State, unit: Unit) -> bool:
    listed = view.setting.listed.get(unit.origin)
    return listed is not None and listed.at is not None


def arrivals(view: State, side: str) -> list[Unit]:
    """The side's reinforcements that may enter in this turn."""
    waiting = (each for each in view.units.values() if each.side == side and each.fate == "waiting")
    return [each for each in waiting if view.setting.forces[each.group].first_turn(view) <= view.turn]


def deployable(view: State) -> list[Unit]:
    """Those that may be placed now, or placed again. Of a fixed one only the speed is open."""
    if view.phase == ENTRY:
        return arrivals(view, view.side) + [it for it in view.fielded(view.side) if it.entered == view.turn]
    groups = [each for each in view.step.groups if not view.setting.forces[each].arrives] if view.step else []
    units = (each for each in view.units.values() if each.group in groups)
    return [each for each in units if not is_fixed(view, each) or len(first_speeds(view, each)) > 1]


def owed(view: State) -> list[Unit]:
    """Those that must be placed before the side is done."""
    waiting = [each for each in deployable(view) if each.fate == "waiting"]
    if view.phase != ENTRY:
        return waiting
    return [each for each in waiting if not view.setting.forces[each.group].may_wait and sites(view, each)]


def can_stand(view: State, unit: Unit, at: Place) -> bool:
    ground = view.setting.ground
    terrain = PAVEMENT if at in ground.paved else ground.terrain[at]
    return multiplier(unit, terrain) > 0 and not drowns(unit, terrain)


def hexes_for(view: State, unit: Unit) -> list[Place]:
    """Those of its zone that would take it if they were free. A reinforcement enters at the map's edge, and
    a vehicle that starts at a road speed does so on pavement."""
    setting, force = view.setting, view.setting.forces[unit.group]
    is_speeding = first_speeds(view, unit)[0] > unit.vehicle.top_speed
    return [
        at
        for at in force.zone_of(unit).ordered
        if (not force.arrives or setting.ground.is_edge(at))
        and (not is_speeding or at in setting.ground.paved)
        and can_stand(view, unit, at)
    ]


def sites(view: State, unit: Unit) -> list[Place]:
    if is_fixed(view, unit):
        return [unit.place]
    force, taken, trial = view.setting.forces[unit.group], view.standing(), copy(unit)
    rooms = [(cap, cap.room(view) + cap.load(unit)) for cap in force.caps]
    found = []
    for trial.at in hexes_for(view, unit):
        at = trial.place
        if taken.get(at, unit) is unit:
            found += [at] * all(cap.load(trial) <= max(room, 0) for cap, room in rooms)
    return found


def deploy(play: Play[State], action: Deploy) -> None:
    state = play.state
    unit = next((each for each in deployable(state) if each.id == action.unit), None)
    if unit is None:
        raise IllegalAction("That vehicle cannot be placed now", SET_UP)
    if action.at not in sites(state, unit):
        raise IllegalAction(_why_not(state, unit, action.at), SET_UP)
    if action.facing not in range(6) or (is_fixed(state, unit) and action.facing != unit.facing):
        raise IllegalAction(f"{unit.name} cannot face that way", SET_UP)
    legal = first_speeds(state, unit)
    if action.speed is not None and action.speed not in legal:
        raise IllegalAction(f"{unit.name} cannot start at that speed", SET_UP)
    check_turrets(unit, action.turrets)
    if is_fixed(state, unit) and any(unit.turrets.get(name, 0) != way for name, way in action.turrets):
        raise IllegalAction(f"The scenario says how the turrets of {unit.name} face", SET_UP)
    speed = legal[0] if action.speed is None else action.speed
    play.emit(Deployed, SET_UP, unit.id, action.at, action.facing, speed, action.turrets)


def _why_not(view: State, unit: Unit, at: Place) -> str:
    if is_fixed(view, unit):
        return f"The scenario says where {unit.name} starts"
    force = view.setting.forces[unit.group]
    if at not in force.zone_of(unit).places:
        return f"That hex is outside the zone of {unit.name}"
    if other := view.standing().get(at):
        return f"{other.name} is there"
    if force.arrives and not view.setting.ground.is_edge(at):
        return f"{unit.name} must enter at the edge of the map"
    if not can_stand(view, unit, at):
        return f"{unit.name} cannot stand in that terrain"
    if at not in hexes_for(view, unit):
        return f"{unit.name} starts at a road speed, so it must be on pavement"
    return "That would break a set-up limit"
