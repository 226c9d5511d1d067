"""Carrying out a tester's edits. They ignore whose turn it is, but leave no position that play could not."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, NoReturn

from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, Place
from ....engine.sandbox import TESTER, Dial
from .. import events as e
from .. import setup
from ..figures import parts_of
from ..kinds import CONSTANTS, DISABLED, GUN, INTERNAL_MISSILES, STRUCTURE, STUCK, TREADS, Kind
from ..play import Play
from ..script import reshaping
from ..state import State
from ..train import running, yard
from ..unit import DECOYS, Unit
from .actions import SQUADS, Add, Adjust, Freed, Remove, Shift, Tampered


def why_closed(state: State) -> str | None:
    if state.result:
        return "The game is over"
    if state.phase == "setup":
        return "Units can be changed once set-up is over"
    if state.agenda or state.passing is not None:
        return "The move, attack or decision in hand must be finished first"
    return None


def can_add(state: State, kind: Kind) -> bool:
    """A game that began with nothing hidden has no way to hide a mine or a dummy."""
    if kind.role in DECOYS:
        return state.setting.secrets and state.setting.admits(kind)
    return kind.id in state.setting.catalogue and kind.role != "missile"


def dials(state: State, unit: Unit) -> list[Dial]:
    kind, found = unit.kind, []
    if kind.figures.squads > 1:
        found.append(Dial(SQUADS, "Squads", unit.count, kind.figures.squads, 1))
    if unit.partial:
        found.append(Dial(GUN, "Guns", unit.weapons[GUN], kind.weapons[GUN].count))
        found.append(Dial(TREADS, "Treads", unit.treads, kind.figures.treads))
    left = {
        **unit.weapons,
        TREADS: unit.treads,
        INTERNAL_MISSILES: unit.internal_missiles,
        DISABLED: int(unit.disabled is not None),
        STUCK: int(unit.stuck),
    }
    for part in parts_of(kind):
        if part.id == STRUCTURE:
            found.append(Dial(part.id, part.name, unit.structure, _built_with(state, unit), 1))
        else:
            switch = part.id in (DISABLED, STUCK)
            found.append(Dial(part.id, part.name, left[part.id], part.highest, switch=switch))
    return found


def add(play: Play, action: Add) -> None:
    state = play.state
    _require_open(state)
    kind = state.setting.kinds.get(action.kind)
    if action.group not in state.setting.forces:
        _refuse("This scenario has no such force")
    if kind is None or not can_add(state, kind):
        _refuse(f"{kind.figures.name if kind else action.kind} cannot be added to this game")
    if not 1 <= action.count <= kind.figures.squads:
        raise IllegalAction(f"A counter of {kind.figures.name} holds 1 to {kind.figures.squads}", "3.02")
    unit = setup.sample(state, action.group, kind, action.count)
    unit.dormant, unit.hidden = unit.side in state.setting.neutral, kind.role in DECOYS
    _require_place(state, unit, action.at)
    _open(play, unit)
    # Play does not look for what the scenario had none of.
    if (kind.role == "train" and not state.setting.trains) or (
        kind.figures.laser and not state.setting.lasers
    ):
        state.setting = copy(state.setting)
        state.setting.trains |= kind.role == "train"
        state.setting.lasers |= bool(kind.figures.laser)
    setup.enlist(play, unit, action.at, TESTER)
    unit.stranded = kind.role == "train" and not state.rail_exits(action.at)


def shift(play: Play, action: Shift) -> None:
    state = play.state
    unit = _on_map(state, action.unit)
    if unit.at == action.at:
        _refuse(f"{unit.name} is already there")
    probe = replace(unit, berth=None, carrier=None)
    _require_place(state, probe, action.at)
    moves = [(unit, action.at)]
    if unit.mate is not None:
        moves.append((state.units[unit.mate], _coupling(state, unit, action.at)))
    tail = None
    if unit.kind.role == "train" and unit.mate is None and unit.car.behind is not None:
        tail = _rails_like(state, unit, action.at)[0]
    _open(play, unit)
    if unit.carrier is not None:
        play.unseat(unit, TESTER)
    for each, at in moves:
        _leave_team(state, each)
        setup.shift(play, each, at, TESTER)
        each.engaged = each.at_risk = False
        if each.kind.role == "train":
            each.car, each.stranded = replace(each.car, behind=tail), not state.rail_exits(at)


def adjust(play: Play, action: Adjust) -> None:
    """The enemy scores damage as usual, and gives the points back for a repair."""
    state = play.state
    unit = _on_map(state, action.unit)
    dial = next((each for each in dials(state, unit) if each.id == action.part), None)
    if dial is None:
        _refuse(f"{unit.name} has no such part")
    if not dial.lowest <= action.value <= dial.most:
        _refuse(f"{dial.name} of {unit.name} must be from {dial.lowest} to {dial.most}")
    if action.value == dial.value:
        _refuse("That would change nothing")
    if dial.switch and action.value and unit.berth:
        _refuse(f"{unit.name} is aboard another unit")
    if dial.id == SQUADS and action.value > unit.count:
        _require_seats(state, unit, action.value - unit.count)
    _open(play, unit)
    if dial.switch:
        _switch(play, unit, dial.id, bool(action.value))
    elif dial.id == SQUADS:
        _set_squads(play, unit, action.value)
    else:
        _set_part(play, unit, dial.id, action.value, dial.value - action.value)


def remove(play: Play, action: Remove) -> None:
    """Its riders go with it."""
    state = play.state
    unit = _on_map(state, action.unit)
    party = (*state.aboard(unit), unit)
    _open(play, *party)
    play.uncouple(unit)
    for each in party:
        if action.scored:
            play.obliterate(each, state.rival(each.side), TESTER)
        else:
            play.remove(each, "destroyed")
            del state.units[each.id]
            play.events.append(e.Sold(state.turn, TESTER, each.id, each.name, each.side))


RULES: Mapping[type, Callable[[Play, Any], None]] = {Add: add, Shift: shift, Adjust: adjust, Remove: remove}


def _refuse(reason: str) -> NoReturn:
    raise IllegalAction(reason, TESTER)


def _require_open(state: State) -> None:
    if reason := why_closed(state):
        _refuse(reason)


def _on_map(state: State, unit_id: int) -> Unit:
    _require_open(state)
    unit = state.units.get(unit_id)
    if unit is None or unit.at is None:
        _refuse("That unit is not on the map")
    return unit


def _open(play: Play, *units: Unit) -> None:
    play.events.append(Tampered(play.state.turn, TESTER, any(unit.hidden for unit in units)))
    play.eventful = True


def _require_place(state: State, unit: Unit, at: Place) -> None:
    terrain = state.ground.terrain[at]
    if terrain is None:
        _refuse("That hex is off the map")
    swims = unit.kind.water == "swims" and state.ground.open_water[at] and reshaping.bears(state, unit, at)
    if not (swims or setup.can_stand(state, unit.kind, at)):
        design = state.ground.design[at]
        if unit.kind.role == "train":
            raise IllegalAction("A train stands on unbroken track", "9.022")
        _refuse(f"{unit.name} cannot stand in {design.name if design else terrain} terrain")
    if any(other.side != unit.side for other in state.stack(at)):
        _refuse("An enemy unit is already there")
    others = sum(each.bulk for each in state.stack(at) if unit.id not in (each.id, each.carrier))
    if unit.bulk and others + state.load(unit) > state.setting.room:
        raise IllegalAction(*setup.full_hex(state))


def _require_seats(state: State, unit: Unit, more: int) -> None:
    assert unit.at is not None
    taken = sum(each.bulk for each in state.stack(unit.at) if each.side == unit.side)
    if unit.berth != "cargo" and taken + more > state.setting.room:
        raise IllegalAction(*setup.full_hex(state))
    if unit.carrier is not None:
        carrier = state.units[unit.carrier]
        seats = carrier.car.capacity if unit.berth == "cargo" else carrier.kind.figures.carries
        if more + sum(each.kind.bulk * each.count for each in state.aboard(carrier)) > seats:
            raise IllegalAction(f"{carrier.name} has no room for more squads", "5.111")


def _rails_like(state: State, unit: Unit, at: Place) -> list[Place]:
    """The track beside a hex, that which best keeps the train's heading first."""
    other = running.trailing(state, unit)
    ideal = at if other is None or unit.at is None else at + other - unit.at
    return sorted(state.ground.rails(at), key=lambda to: (DISTANCE[to - ideal], to))


def _coupling(state: State, unit: Unit, at: Place) -> Place:
    if any(half.at is None for half in yard.halves(state, unit)):
        _refuse(f"{unit.name} is not yet wholly on the map")
    for to in _rails_like(state, unit, at):
        if setup.can_stand(state, unit.kind, to) and all(each.side == unit.side for each in state.stack(to)):
            return to
    raise IllegalAction("There is no room on the track for the other half of the train", "9.01")


def _leave_team(state: State, unit: Unit) -> None:
    stayers = [each for each in state.stack(unit.at) if each.team == unit.id and each is not unit]
    for each in stayers:
        each.team = stayers[0].id
    unit.team = unit.id


def _built_with(state: State, building: Unit) -> int:
    listed = (each for each in state.setting.forces[building.group].units if each.id == building.origin)
    usual = building.kind.figures.structure
    return next((each.stats.get(STRUCTURE, usual) for each in listed), usual)


def _switch(play: Play, unit: Unit, part: str, on: bool) -> None:
    turn = play.state.turn
    if part == STUCK:
        unit.stuck = on
        play.events.append((e.Stranded if on else Freed)(turn, TESTER, unit.id))
    elif on:
        play.disable(unit, "fire", TESTER)
    else:
        unit.disabled, unit.turns_down = None, 0
        play.events.append(e.RecoveryTried(turn, TESTER, unit.id, None, True))


def _set_squads(play: Play, unit: Unit, count: int) -> None:
    state = play.state
    while unit.count > count:
        play.reduce(unit, state.rival(unit.side), TESTER)
    if unit.count < count:
        fallen = [each for each in state.casualties if each.id == unit.id][unit.count - count :]
        state.casualties = tuple(each for each in state.casualties if all(each is not it for it in fallen))
        unit.count = count
        _leave_team(state, unit)
        play.events.append(e.Reduced(state.turn, TESTER, unit.id, count))


def _set_part(play: Play, unit: Unit, part: str, left: int, lost: int) -> None:
    state = play.state
    play.reveal(unit)
    if part in unit.weapons:
        unit.weapons, worth = {**unit.weapons, part: left}, unit.kind.weapons[part].points
    else:
        setattr(unit, part, left)
        worth = CONSTANTS.tread_points if part == TREADS else CONSTANTS.missile_points
    play.events.append(e.Damaged(state.turn, TESTER, unit.id, part, lost, left))
    if unit.kind.role == "ogre" and lost > 0:
        play.score(unit, lost * worth, state.rival(unit.side))
    elif unit.kind.role == "ogre":
        owed, tolls = -lost * worth, dict(unit.tolls)
        for side, toll in unit.tolls.items():
            tolls[side], owed = max(0, toll - owed), max(0, owed - toll)
        unit.tolls = {side: toll for side, toll in tolls.items() if toll}
