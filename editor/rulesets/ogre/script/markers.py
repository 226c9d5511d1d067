"""Objective markers and held hexes."""

from __future__ import annotations

from ....engine.game import IllegalAction
from ....engine.ledger import Flag
from ....engine.places import place_of
from ..actions import Carry, Drop
from ..play import Play
from ..state import State
from ..unit import Unit
from .events import RULE


def set_out(play: Play) -> None:
    state = play.state
    for marker in state.setting.scenario.markers:
        at = state.setting.map.frame.hex(marker.at) if marker.at else None
        if at is not None:
            play.flag(marker.id, Flag(place_of(at), marker.held_by))


def take_ground(play: Play) -> None:
    """As play begins, and as each movement phase ends."""
    state = play.state
    watched = state.setting.script.contested
    if watched and (
        taken := {at: side for at in state.stacks if at in watched and (side := state.occupier(at))}
    ):
        state.ledger = state.ledger._replace(held={**state.ledger.held, **taken})
    for name, flag in state.ledger.flags.items():
        side = None if flag.at is None else state.occupier(flag.at)
        if side not in (None, flag.holder):
            play.flag(name, Flag(flag.at, side))


def orders(state: State, unit: Unit) -> list[Carry | Drop]:
    """What a unit can pick up or put down now."""
    if not state.ledger.flags or state.agenda or state.passing is not None or not state.commands(unit):
        return []
    if _why_not(state, unit):
        return []
    flags = state.ledger.flags.items()
    return [
        *(Drop(unit.id, name) for name, flag in flags if flag.carrier == unit.id),
        *(Carry(unit.id, name) for name, _ in flags if not _why_not_carry(state, unit, name)),
    ]


def carry(play: Play, action: Carry) -> None:
    unit = play.state.own(action.unit)
    if reason := _why_not(play.state, unit) or _why_not_carry(play.state, unit, action.marker):
        raise IllegalAction(reason, RULE)
    play.reveal(unit)
    play.flag(action.marker, Flag(None, unit.side, unit.id))


def drop(play: Play, action: Drop) -> None:
    unit = play.state.own(action.unit)
    flag = play.state.ledger.flags.get(action.marker)
    if reason := _why_not(play.state, unit):
        raise IllegalAction(reason, RULE)
    if flag is None or flag.carrier != unit.id:
        raise IllegalAction(f"{unit.name} is not carrying that", RULE)
    play.flag(action.marker, Flag(unit.at, unit.side))


def _why_not(state: State, unit: Unit) -> str | None:
    if state.phase not in ("move", "second_move") or unit.at is None:
        return "Markers are picked up and put down on the map, in a movement phase"
    if unit.disabled or unit.dormant or unit.kind.role in ("dummy", "mine"):
        return f"{unit.name} cannot handle a marker now"
    return None


def _why_not_carry(state: State, unit: Unit, name: str) -> str | None:
    flag, may_carry = state.ledger.flags.get(name), state.setting.script.carriers.get(name)
    if flag is None or may_carry is None or not may_carry(unit):
        return f"{unit.name} may not carry that marker"
    if flag.at is None or flag.at != unit.at:
        return "A unit picks up only a marker that lies in its hex"
    if state.occupier(flag.at) != unit.side:
        return "A marker cannot be picked up while an enemy is in its hex"
    return None
