"""Where a waiting unit may come onto the map."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.places import AROUND, Place
from .state import State
from .unit import Unit


def entrances(state: State, unit: Unit) -> Sequence[Place]:
    """The terrain may still bar some of them to the unit."""
    setting, force, ticket = state.setting, state.setting.forces[unit.group], unit.ticket
    if ticket and ticket.at is not None and ticket.turn == state.turn:
        return (ticket.at,)
    places = setting.entry_hexes[force.id, ticket.row] if ticket else force.zone_of(unit).ordered
    if force.blocked != "nearest" or unit.type not in state.goings or unit.kind.role == "train":
        return places
    steps = state.goings[unit.type].steps
    if any(not _is_held(state, unit, at) for at in steps[setting.gate(places)]):
        return places
    return (*places, *_either_side(state, unit, places))


def gate(state: State, unit: Unit) -> str:
    """The name by which the tables of steps know its entrances."""
    return state.setting.gate(entrances(state, unit))


def note(state: State, unit: Unit, at: Place) -> None:
    """As one unit of a roll enters, the others are to follow it through the same hex."""
    if unit.ticket is not None:
        followed = unit.ticket._replace(at=at, turn=state.turn)
        for other in state.waiting(unit.side):
            if other.ticket and other.ticket.roll == followed.roll:
                other.ticket = followed


def _is_held(state: State, unit: Unit, at: Place) -> bool:
    return any(other.side != unit.side for other in state.stack(at))


def _either_side(state: State, unit: Unit, blocked: Sequence[Place]) -> list[Place]:
    """Follows the edge both ways, as far as the first hex with no enemy that the unit can enter."""
    ground, steps = state.ground, state.goings[unit.type].steps
    passed, seen, found = list(blocked), set(blocked), list[Place]()
    for at in passed:
        for to in (at + offset for offset in AROUND):
            if to not in seen and ground.terrain[to] is not None and ground.ways_off[to] is not None:
                seen.add(to)
                free = not _is_held(state, unit, to) and steps[state.setting.gate((to,))]
                (found if free else passed).append(to)
    return sorted(found)
