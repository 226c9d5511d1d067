"""Rule 5.02: set-up zones too small for the forces that must fit into them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ....engine.places import Place
from ....model.forces import Group
from ....model.problems import Problem, counted, error, listed
from .. import setup
from ..kinds import SLOT
from .opening import Opening


class _Need(NamedTuple):
    """The least room, in squads, that part of a group takes up somewhere among `sites`."""

    group: Group
    sites: frozenset[Place]
    bulk: int
    # How many whole slots that includes: a vehicle cannot share one with a squad.
    vehicles: int
    is_budget: bool = False


def room_problems(opening: Opening) -> Iterator[Problem]:
    """Whatever can stand only within a set of hexes must fit into it, whichever group it is in."""
    needs = [need for group in opening.survey.scenario.groups for need in _needs(opening, group)]
    reported: set[str] = set()
    for sites in sorted(dict.fromkeys(need.sites for need in needs), key=len):
        inside = [need for need in needs if need.sites is sites or need.sites <= sites]
        groups = list({need.group.id: need.group for need in inside}.values())
        # With no hexes at all, the groups have nothing to do with each other.
        for sharing in [groups] if sites else [[group] for group in groups]:
            ids = {group.id for group in sharing}
            theirs = [need for need in inside if need.group.id in ids]
            if reported.isdisjoint(ids) and (problem := _shortage(opening, sharing, sites, theirs)):
                reported |= ids
                yield problem


def _needs(opening: Opening, group: Group) -> Iterator[_Need]:
    force = opening.setting.forces[group.id]
    waiting = [unit for unit in opening.given if unit.group == group.id and unit.at is None]
    # Cargo needs no hex of its own.
    waiting = [unit for unit in waiting if not opening.trains_for(unit)]
    if force.arrives or not (waiting or group.budgets) or not force.area.places:
        return
    for kind, count in Counter(unit.kind for unit in waiting for _ in range(unit.count)).items():
        yield _Need(group, opening.sites(group.id, kind), count * kind.bulk, count * (kind.bulk == SLOT))
    for purse in force.purses.values():
        kinds = [unit.kind for unit in opening.on_sale[group.id, purse.id]]
        kinds = [kind for kind in kinds if opening.sites(group.id, kind)] or kinds
        if kinds and not any(map(opening.trains_for, opening.on_sale[group.id, purse.id])):
            left = setup.budget_left(opening.state, group.id, purse.id)
            left -= left % min(purse.prices[kind.id] for kind in kinds)
            # The dearest units take the least room.
            bulk = ceil(left * min(kind.bulk / purse.prices[kind.id] for kind in kinds))
            vehicles = ceil(bulk / SLOT) if all(kind.bulk == SLOT for kind in kinds) else 0
            sites = frozenset[Place]().union(*{opening.sites(group.id, kind) for kind in kinds})
            yield _Need(group, sites, max(bulk, vehicles * SLOT), vehicles, is_budget=True)


def _shortage(
    opening: Opening, groups: list[Group], sites: frozenset[Place], needs: list[_Need]
) -> Problem | None:
    room, stacks = opening.setting.room, opening.state.stacks
    shared = [max(0, room - sum(unit.bulk for unit in stacks[at])) for at in sites.intersection(stacks)]
    empty = (len(sites) - len(shared)) * room
    lacking_bulk = sum(need.bulk for need in needs) - empty - sum(shared)
    lacking_slots = sum(need.vehicles for need in needs) - sum(free // SLOT for free in [empty, *shared])
    # Even a building, which takes no room, needs a hex.
    short = max(ceil(max(lacking_bulk, lacking_slots * SLOT) / room), int(not sites))
    if short <= 0:
        return None
    survey, first = opening.survey, groups[0]
    zone = survey.zone_name(first.zone, "the set-up zone")
    names = listed([f"“{group.name}”" for group in groups])
    spending = ", even if the budget goes on the dearest units" * any(need.is_budget for need in needs)
    usable = counted(len(sites), "usable hex", "usable hexes")
    message = (
        f"{zone[0].upper()}{zone[1:]} is too small for {names}. It has {usable} and needs at least "
        f"{short:,} more{spending}. Enlarge the zone, or shrink the force."
    )
    places = [at for group in groups for at in opening.setting.forces[group.id].area.places]
    return error("zone-too-small", message, opening.where("group", first.id, places))
