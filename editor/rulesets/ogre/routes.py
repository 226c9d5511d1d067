"""The search for every path that a unit's movement points allow."""

from __future__ import annotations

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from ...engine.places import Place
from .kinds import FIGURES
from .terrain import Footing, Going, Step

HAZARD_CHANCE = FIGURES.constants.hazard_roll / 6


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
    return Route(
        rolls + (hazard is not None), spent + cost, strayed, (*path, to), to * 2 + wet, stop, attacks
    )


def spread(
    going: Going, start: Route, allowance: int, barred: frozenset[Footing], crowded: frozenset[Place]
) -> Spread:
    """It enters no `barred` footing, and does not risk sticking in a `crowded` place."""
    best: dict[Place, Route] = {}
    routes = []
    cheapest: dict[tuple[Footing | str, bool], int] = {}
    pending = [start]
    while pending:
        route = heappop(pending)
        key = route.footing, route.strayed or route.stopped
        if cheapest.get(key, 99) <= route.spent:
            continue
        # A route that has to stop is no substitute for one that can go on.
        if not route.stopped:
            cheapest[key] = route.spent
        routes.append(route)
        if route.path and route.footing != start.footing:
            best.setdefault(route.path[-1], route)
        if route.spent >= allowance + (not route.strayed):
            continue
        for step in going.steps[route.footing].values():
            longer = extended(route, step, allowance)
            if longer is None or longer.footing in barred or (step.to in crowded and step.may_halt):
                continue
            if cheapest.get((longer.footing, longer.strayed), 99) > longer.spent:
                heappush(pending, longer)
    return Spread(best, tuple(routes))
