"""What a side may see of a position and of the events that led to it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....engine.game import Event
from .. import events as e
from ..agenda import Interception, Steering, Task
from ..kinds import UNKNOWN, UNKNOWN_BUILDING, Kind
from ..state import State, Unit
from .camouflage import is_plain


def view(state: State, side: str) -> State:
    """The state itself, if it holds no secret from the side."""
    agenda = tuple(_without_target(task, side) for task in state.agenda)
    secret = [u for u in state.units.values() if u.hidden and u.side != side] if state.setting.secrets else []
    if not secret and agenda == state.agenda:
        return state
    units = dict(state.units)
    for unit in secret:
        if unit.kind.role == "mine":
            del units[unit.id]
        else:
            units[unit.id] = _mask(state, unit)
    forces = state.setting.forces
    return replace(
        state,
        units=units,
        spent={
            key: cost
            for key, cost in state.spent.items()
            if forces[key[0]].side == side or not forces[key[0]].camouflaged
        },
        stacks={at: [units[unit.id] for unit in stack] for at, stack in state.stacks.items()},
        fielded={owner: [units[unit.id] for unit in force] for owner, force in state.fielded.items()},
        agenda=agenda,
    )


def shown(state: State, side: str, events: Sequence[Event]) -> Sequence[Event]:
    if not state.setting.secrets:
        return events
    return [seen for event in events if (seen := _seen(state, side, event))]


def _without_target(task: Task, side: str) -> Task:
    """Rule 10.021: a missile's target is written down, not announced."""
    if isinstance(task, Steering | Interception) and task.missile.side != side:
        return replace(task, missile=replace(task.missile, target=None, route=()))
    return task


def _disguise(state: State, unit: Unit) -> Kind:
    return UNKNOWN_BUILDING if is_plain(state, unit) else UNKNOWN


def _any_group(state: State, side: str) -> str:
    """A unit's own group could tell what it is, so every mask is put in its side's first."""
    return next(force.id for force in state.setting.forces.values() if force.side == side)


def _mask(state: State, unit: Unit) -> Unit:
    mask = Unit.fresh(unit.id, _disguise(state, unit), unit.side, _any_group(state, unit.side))
    mask.at, mask.fate, mask.hidden = unit.at, unit.fate, True
    return mask


def _seen(state: State, side: str, event: Event) -> Event | None:
    if isinstance(event, e.Mustered):
        return _mustered(state, side, event)
    if isinstance(event, e.Sold):
        return event if event.side == side else replace(event, name=UNKNOWN.figures.name)
    unit = state.units.get(getattr(event, "unit", 0))
    if unit is None or not unit.hidden or unit.side == side:
        return event
    if isinstance(event, e.Divided | e.Combined):
        return replace(event, count=1)
    return event if isinstance(event, e.Deployed) and unit.kind.role != "mine" else None


def _mustered(state: State, side: str, event: e.Mustered) -> Event | None:
    unit = state.units.get(event.unit)
    # A counter that was since sold or merged was as secret as its group.
    camouflaged = state.setting.camouflage and state.setting.forces[event.group].camouflaged
    if event.side == side or not (unit.hidden if unit else camouflaged):
        return event
    if unit and unit.kind.role == "mine":
        return None
    kind = _disguise(state, unit) if unit else UNKNOWN
    identity = event.unit, event.side, _any_group(state, event.side), kind.id, kind.figures.name
    return e.Mustered(event.turn, event.rule, *identity, 1, 0, 0, None, event.at)
