"""What a side may see of a position and of the events that led to it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....engine.game import Event
from .. import events as e
from ..agenda import Interception, Steering, Task
from ..kinds import UNKNOWN, UNKNOWN_BUILDING, Kind
from ..staging import events as staged
from ..staging.veil import known, veiled
from ..state import State
from ..unit import DECOYS, Unit
from .camouflage import is_plain


def view(state: State, side: str) -> State:
    """The state itself, if it holds no secret from the side."""
    state = _without_plans(known(state, side), side)
    agenda = tuple([_without_target(task, side) for task in state.agenda])
    secret = [u for u in state.units.values() if u.hidden and u.side != side] if state.setting.secrets else []
    if not secret and agenda == state.agenda:
        return state
    seen = state.twin()
    seen.agenda = agenda
    if secret:
        units = dict(state.units)
        for unit in secret:
            if unit.kind.role == "mine":
                del units[unit.id]
            else:
                units[unit.id] = _mask(state, unit)
        seen.recast(units)
    return seen


def shown(state: State, side: str, events: Sequence[Event]) -> Sequence[Event]:
    groups = veiled(state, side)
    if groups:
        events = [event for event in events if not _is_veiled(state, side, groups, event)]
    if not (state.setting.secrets or state.schedule or state.bids):
        return events
    return [seen for event in events if (seen := _seen(state, side, event))]


def _is_shy(state: State, side: str, group: str) -> bool:
    """What an enemy's camouflaged group has chosen or bought would tell what its units are."""
    return group in state.setting.shy[side]


def _is_told(state: State, side: str, group: str) -> bool:
    return state.setting.forces[group].side == side or group in state.disclosed


def _without_plans(state: State, side: str) -> State:
    """Leaves out others' bids, secret turns and accounts."""
    seen = state
    if state.bids or state.schedule:
        bids = {seat: value for seat, value in state.bids.items() if seat == side}
        schedule = {group: turn for group, turn in state.schedule.items() if _is_told(state, side, group)}
        if (bids, schedule) != (state.bids, state.schedule):
            seen = state.twin()
            seen.bids, seen.schedule = bids, schedule
    shy = state.setting.shy[side]
    if shy and any(group in shy for group, _ in (*state.packages, *state.spent)):
        seen = seen.twin()
        seen.packages = {key: taken for key, taken in state.packages.items() if key[0] not in shy}
        seen.spent = {key: cost for key, cost in state.spent.items() if key[0] not in shy}
    return seen


def _is_veiled(state: State, side: str, groups: frozenset[str], event: Event) -> bool:
    if group := getattr(event, "group", None):
        return group in groups
    if not hasattr(event, "unit"):
        return False
    # There is no telling the group of a counter that was since sold or merged.
    unit = state.units.get(event.unit)
    return unit.group in groups if unit else getattr(event, "side", None) != side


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
        return (
            event
            if event.side == side or not state.setting.secrets
            else replace(event, name=UNKNOWN.figures.name)
        )
    if isinstance(event, staged.BidMade):
        return replace(event, value=None) if state.bids and event.side != side else event
    if isinstance(event, staged.Scheduled):
        return event if _is_told(state, side, event.group) else replace(event, arrival=None)
    if isinstance(event, staged.Taken):
        return None if _is_shy(state, side, event.group) else event
    unit = state.units.get(getattr(event, "unit", 0))
    if unit is None or not unit.hidden or unit.side == side:
        return event
    if isinstance(event, e.Divided | e.Combined):
        return replace(event, count=1)
    return event if isinstance(event, e.Deployed | staged.Unveiled) and unit.kind.role != "mine" else None


def _mustered(state: State, side: str, event: e.Mustered) -> Event | None:
    unit = state.units.get(event.unit)
    # A counter that was since sold or merged was as secret as its group.
    role = state.setting.kinds[event.kind].role
    secret = unit.hidden if unit else role in DECOYS or _is_shy(state, side, event.group)
    if event.side == side or not secret:
        return event
    if role == "mine":
        return None
    kind = _disguise(state, unit) if unit else UNKNOWN
    identity = event.unit, event.side, _any_group(state, event.side), kind.id, kind.figures.name
    return e.Mustered(event.turn, event.rule, *identity, 1, 0, 0, None, event.at)
