"""Whether units can be set up so far apart."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.places import DISTANCE, Place

# Beyond these, the search gives the designer the benefit of the doubt.
_MOST_SITES, _MOST_TRIES = 1200, 40_000


def can_space(choices: Sequence[frozenset[Place]], distance: float) -> bool:
    """Each unit takes one of its places. False only when there is certainly no way."""
    choices = sorted(choices, key=lambda places: (len(places), min(places, default=0)))
    if _first_fit(choices, distance):
        return True
    sites = sorted(frozenset[Place]().union(*choices))
    if len(sites) > _MOST_SITES:
        return True
    clear = [sum(1 << n for n, other in enumerate(sites) if DISTANCE[other - at] >= distance) for at in sites]
    masks = {places: sum(1 << n for n, at in enumerate(sites) if at in places) for places in choices}
    return _search([masks[places] for places in choices], clear)


def _first_fit(choices: Sequence[frozenset[Place]], distance: float) -> bool:
    taken: list[Place] = []
    rest = {places: iter(sorted(places)) for places in set(choices)}
    for places in choices:
        found = next(
            (at for at in rest[places] if all(DISTANCE[at - other] >= distance for other in taken)), None
        )
        if found is None:
            return False
        taken.append(found)
    return True


def _search(masks: list[int], clear: list[int]) -> bool:
    """Sites are bits. `clear` has, for each, those that are far enough from it."""
    pending = [(0, (1 << len(clear)) - 1, masks[0])]
    tries = 0
    if _patches(pending[0][1], clear) < len(masks):
        return False
    while pending:
        unit, free, untried = pending.pop()
        if not untried:
            continue
        site = (untried & -untried).bit_length() - 1
        untried &= untried - 1
        pending.append((unit, free, untried))
        tries += 1
        if unit + 1 == len(masks) or tries > _MOST_TRIES:
            return True
        # Units with the same choice take their sites in order.
        open_to_next = untried if masks[unit + 1] == masks[unit] else masks[unit + 1]
        pending.append((unit + 1, free & clear[site], open_to_next & free & clear[site]))
    return False


def _patches(sites: int, clear: list[int]) -> int:
    """Parts the sites into patches that are each too small for two units, and counts them."""
    count = 0
    while sites:
        near, count = sites, count + 1
        while near:
            lowest = near & -near
            sites &= ~lowest
            near &= ~lowest & ~clear[lowest.bit_length() - 1]
    return count
