"""The search for every path that a unit's movement points allow."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from heapq import heappop, heappush
from typing import NamedTuple

from ...engine.memo import Memo
from ...engine.places import DISTANCE, Place
from .kinds import FIGURES
from .terrain import Footing, Going, Step

HAZARD_CHANCE = FIGURES.constants.hazard_roll / 6
# In routes: of searches that met nothing but the map as the game began, and of the rest, which seldom recur.
_CLEAR, _HINDERED = 25_000, 10_000
# What remembering a search costs besides its routes, in routes.
_OVERHEAD = 4


class Route(NamedTuple):
    """A path, and the state in which it leaves the unit. Better routes sort first."""

    # Rolls for being stuck, disabled or attacked along it.
    rolls: int
    # Movement points used in this phase, those of earlier actions included.
    spent: int
    # It has left the road, and so lost the road bonus.
    strayed: bool
    path: tuple[Place, ...]
    # A waiting unit's footing is its group's id.
    footing: Footing | str
    stopped: bool = False
    # Those of its rolls that are attacks by the terrain.
    attacks: int = 0

    @property
    def risk(self) -> float:
        """The chance of being stuck or disabled, attacks aside."""
        return 1 - (1 - HAZARD_CHANCE) ** max(0, self.rolls - self.attacks)


# A route's fields in a plain tuple, which is quicker to make and to take apart.
_Fields = tuple[int, int, bool, tuple[Place, ...], Footing | str, bool, int]
as_route: Callable[[_Fields], Route] = partial(tuple.__new__, Route)


class Spread(NamedTuple):
    # The safest, and then the cheapest, way to each place.
    best: Mapping[Place, Route]
    # Every route that no other betters, best first, starting with the one that stays put.
    routes: tuple[Route, ...]


def extended(route: Route, step: Step, allowance: int) -> Route | None:
    """The route with one more step, if the unit may take it."""
    rolls, spent, strayed, path, _, stopped, attacks = route
    to, cost, wet, lane, first_only, stop, hazard, attack = step
    strayed = strayed or not lane
    # Rule 5.09: a first step is always affordable. Rule 5.071: the road gives one more.
    if stopped or (spent and (first_only or spent + cost > allowance + (not strayed))):
        return None
    if attack:
        rolls, attacks = rolls + 1, attacks + 1
    return as_route(
        (rolls + (hazard is not None), spent + cost, strayed, (*path, to), to * 2 + wet, stop, attacks)
    )


def radius(going: Going, start: Route, allowance: int) -> tuple[Place | None, int]:
    """Where a search starts, unless that is off the map, and the most steps that it can take from there."""
    here = start.footing
    bonus = not start.strayed and going.ways[here].lane
    return None if isinstance(here, str) else here // 2, allowance - start.spent + bonus


class Searches:
    """Remembers what `spread` finds. A search outlasts any scar that is out of its reach."""

    def __init__(self) -> None:
        self._clear: Memo[Hashable, Spread] = Memo(_CLEAR)
        self._hindered: Memo[Hashable, Spread] = Memo(_HINDERED)

    def spread(
        self,
        going: Going,
        start: Route,
        allowance: int,
        barred: frozenset[Footing],
        crowded: frozenset[Place],
    ) -> Spread:
        changes = going.ground.changes
        if changes:
            origin, reach = radius(going, start, allowance)
            if origin is not None:
                # A change next door may be what has cut the road, and so shortened the reach.
                reach = max(reach, 1)
                changes = frozenset([each for each in changes if DISTANCE[each[0] - origin] <= reach])
        key = going.original, start, allowance, barred, crowded, changes
        memo = self._hindered if barred or crowded or changes or start.spent else self._clear
        found = memo[key]
        if found is None:
            found = spread(going, start, allowance, barred, crowded)
            memo.keep(key, found, len(found.routes) + _OVERHEAD)
        return found


def spread(
    going: Going, start: Route, allowance: int, barred: frozenset[Footing], crowded: frozenset[Place]
) -> Spread:
    """It enters no `barred` footing, and does not risk sticking in a `crowded` place.

    Play spends more time here than anywhere, so `extended` is written out in the loop.
    """
    best: dict[Place, Route] = {}
    routes = []
    # By whether a route has strayed and then by footing: the least spent by one that was taken, and the last
    # that was queued. A route that has to stop is no substitute for one that can go on, and is in neither.
    cheapest: tuple[dict[Footing | str, int], ...] = {}, {}
    queued: tuple[dict[Footing, _Fields], ...] = {}, {}
    ways, origin = going.ways, start.footing
    pending: list[_Fields] = [start]
    while pending:
        fields = heappop(pending)
        rolls, spent, strayed, path, here, stopped, attacks = fields
        if cheapest[strayed or stopped].get(here, 99) <= spent:
            continue
        routes.append(route := as_route(fields))
        if path and here != origin:
            best.setdefault(path[-1], route)
        if stopped:
            continue
        cheapest[strayed][here] = spent
        if spent >= allowance + (not strayed):
            continue
        hops = ways[here].hops
        for to, there, cost, off_road, first_only, stop, more_rolls, more_attacks, may_halt in hops:
            total, astray = spent + cost, strayed or off_road
            if cheapest[astray].get(there, 99) <= total or there in barred:
                continue
            if (spent and (first_only or total > allowance + (not astray))) or (may_halt and to in crowded):
                continue
            rival = None if stop else queued[astray].get(there)
            if rival and rival[1] < total and rival[0] <= rolls:
                continue
            longer = rolls + more_rolls, total, astray, path + (to,), there, stop, attacks + more_attacks  # noqa: RUF005
            if rival and rival[1] <= total and rival < longer:
                continue
            if not stop:
                queued[astray][there] = longer
            heappush(pending, longer)
    return Spread(best, tuple(routes))
