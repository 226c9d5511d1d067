"""Set-up and entry zones that cannot take their vehicles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from copy import copy
from math import floor

from ....engine.places import Place
from ....model.forces import Group
from ....model.problems import Problem, counted, error, figure, listed, warning
from ..deployment import first_speeds
from ..palette import ECV
from ..state import Unit
from .muster import Muster

_Wants = Counter[frozenset[Place]]


def room_problems(muster: Muster) -> Iterator[Problem]:
    taken = {unit.place for unit in muster.fixed}
    wants: dict[str, _Wants] = {}
    for group in muster.groups.values():
        own = [unit for unit in muster.everyone if unit.group == group.id]
        loose = [unit for unit in own if unit.at is None]
        yield from _limits(muster, group, own)
        if loose and _is_usable(muster, group):
            yield from _closed(muster, group, loose)
            if not group.arrival:
                wants[group.id] = _wants(muster, [unit for unit in loose if muster.starts(unit)])
    everybody = sum(wants.values(), _Wants())
    for name, own_wants in wants.items():
        for places in (*own_wants, frozenset[Place]().union(*own_wants)):
            need = sum(count for zone, count in everybody.items() if zone <= places)
            if need > (room := len(places - taken)):
                group, mine = muster.groups[name], sum(n for zone, n in own_wants.items() if zone <= places)
                shared = f", and other forces need {need - mine}" * (need > mine)
                message = (
                    f"{_subject(muster, group)}, which has {counted(room, 'free hex', 'free hexes')} that "
                    f"its vehicles can stand in. It needs {mine}{shared}. Enlarge the zone, or clear it."
                )
                yield error("zone-too-small", message, muster.where("group", name, places))
                break


def _is_usable(muster: Muster, group: Group) -> bool:
    """A zone with no hexes, or an entry with none at the edge, is reported for every game."""
    places = muster.setting.forces[group.id].area.places
    return any(map(muster.setting.ground.is_edge, places)) if group.arrival else bool(places)


def _subject(muster: Muster, group: Group) -> str:
    verb = "enters at" if group.arrival else "sets up in"
    return f"{muster.survey.group_name(group)} {verb} {muster.survey.zone_name(group.zone, 'a zone')}"


def _closed(muster: Muster, group: Group, loose: list[Unit]) -> Iterator[Problem]:
    """It is only a warning when the owner could buy something else."""
    if not (barred := [unit for unit in loose if not muster.starts(unit)]):
        return
    needed = [unit for unit in barred if unit.origin or len(barred) == len(loose)]
    shown = needed or barred
    names = listed(list(dict.fromkeys(unit.kind.name for unit in shown)))
    is_fast = any(first_speeds(muster.view, unit)[0] > unit.vehicle.top_speed for unit in shown)
    deed = "start at a road speed" if is_fast else "stand"
    message = (
        f"{_subject(muster, group)}, where the {names} cannot {deed}. "
        f"Change the zone or its terrain{'' if needed else ', or bar that from the budget'}."
    )
    where = muster.where("group", group.id, muster.setting.forces[group.id].area.places)
    code, fix = "cannot-enter" if group.arrival else "closed-zone", None
    if not needed and len(group.budgets) == 1:
        budget = group.budgets[0]
        deny = tuple(dict.fromkeys((*budget.deny, *(unit.type for unit in barred))))
        fix = muster.survey.mend.change("Bar it from the budget", budget, deny=deny)
    yield (error if needed else warning)(code, message, where, fix)


def _wants(muster: Muster, loose: list[Unit]) -> _Wants:
    """How many vehicles must stand in each set of places. A budget is spent on the dearest."""
    wants, shelves = _Wants(), dict[str | None, list[Unit]]()
    for unit in loose:
        if unit.origin:
            wants[muster.starts(unit)] += unit.count
        else:
            shelves.setdefault(unit.budget, []).append(unit)
    for shelf in shelves.values():
        dearest, caps = max(shelf, key=muster.price), muster.budget(shelf[0]).caps
        count = floor(max(muster.left(dearest).low, 0) / muster.price(dearest) + 1e-9)
        most = sum(caps.get(unit.type, count) for unit in shelf)
        wants[frozenset[Place]().union(*map(muster.starts, shelf))] += min(count, most)
    return +wants


def _limits(muster: Muster, group: Group, own: list[Unit]) -> Iterator[Problem]:
    for limit, cap in zip(group.limits, muster.setting.forces[group.id].caps, strict=True):
        load = 0
        for unit in map(copy, own):
            starts = muster.starts(unit)
            if starts and starts <= cap.places and not (group.arrival and unit.at is None):
                unit.at, unit.fate = min(starts), "on_map"
                load += cap.load(unit) * unit.count
        if load > (most := muster.at_setup(limit.most).low):
            zone = muster.survey.zone_name(limit.zone, "a zone")
            allowed = f"{figure(most)} ECV" if limit.measure == ECV else counted(most, "vehicle")
            message = (
                f"{muster.survey.group_name(group)} may have {allowed} in {zone}, but {figure(load)} must "
                "start there. Raise the limit, or give them somewhere else."
            )
            is_plain = isinstance(limit.most, int | float) and load <= 1_000_000
            fix = (
                muster.survey.mend.change(f"Raise it to {figure(load)}", limit, most=load)
                if is_plain
                else None
            )
            yield error("over-limit", message, muster.where("group", group.id, cap.places), fix)
