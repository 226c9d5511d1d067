"""Rule 5.02: set-up zones too small for the forces that must fit into them."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ....engine.places import Place
from ....model.forces import Group, OwnZone
from ....model.problems import Problem, capital, counted, error, listed
from ..kinds import SLOT
from ..unit import Unit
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


def to_place(opening: Opening, group: Group) -> list[Unit]:
    """The given units for which its player must find hexes. Cargo needs none of its own."""
    waiting = [unit for unit in opening.given if unit.group == group.id and unit.at is None]
    return [] if group.arrival else [unit for unit in waiting if not opening.trains_for(unit)]


def _needs(opening: Opening, group: Group) -> Iterator[_Need]:
    if group.arrival or not opening.setting.areas[group.zone].places:
        return
    for unit in to_place(opening, group):
        yield _Need(group, opening.sites(unit), unit.bulk, int(unit.kind.bulk == SLOT))
    for budget in opening.budgets(group):
        on_sale = opening.on_sale[group.id, budget.id]
        units = [unit for unit in on_sale if opening.sites(unit)] or on_sale
        if units and not any(map(opening.trains_for, on_sale)):
            prices = {unit.kind: opening.price(budget, unit.type) or 1 for unit in units}
            left = opening.left(group, budget, most=False)
            if all(kind.id in budget.caps for kind in prices):
                left = min(left, sum(budget.caps[kind.id] * price for kind, price in prices.items()))
            cheapest = min(prices.values())
            left = (left + 1e-9) // cheapest * cheapest
            # The dearest units take the least room.
            bulk = ceil(left * min(kind.bulk / price for kind, price in prices.items()) - 1e-9)
            vehicles = ceil(bulk / SLOT) if all(kind.bulk == SLOT for kind in prices) else 0
            sites = frozenset[Place]().union(*set(map(opening.sites, units)))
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
    places = [at for group in groups for at in opening.setting.areas[group.zone].places]
    zone = survey.zone_name(first.zone, "the set-up zone")
    if own := [each.zone for each in first.constraints if isinstance(each, OwnZone) and not each.also]:
        holders = [each for each in own if sites <= opening.setting.areas[each].places]
        if holders:
            zone = survey.zone_name(holders[0], "the zone kept for some units")
            places = list(opening.setting.areas[holders[0]].places)
    names = listed([f"“{group.name}”" for group in groups])
    spending = ", even if the budget goes on the dearest units" * any(need.is_budget for need in needs)
    usable = counted(len(sites), "usable hex", "usable hexes")
    message = (
        f"{capital(zone)} is too small for {names}. It has {usable} and needs at least "
        f"{short:,} more{spending}. Enlarge the zone, or shrink the force."
    )
    return error("zone-too-small", message, opening.where("group", first.id, places))
