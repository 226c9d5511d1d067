"""How soon a vehicle could be somewhere, if it could turn as it liked and nothing were in the way."""

from __future__ import annotations

from heapq import heappop, heappush
from math import inf

from ....engine.places import AROUND, Place
from ..deployment import first_speeds
from ..driving import drowns, multiplier
from ..palette import PAVEMENT, TERRAINS
from ..state import Unit
from .muster import Muster


class Routes:
    def __init__(self, muster: Muster) -> None:
        self._muster = muster
        self._costs: dict[tuple[str, frozenset[Place]], dict[Place, int]] = {}
        self._turns: dict[object, float] = {}

    def soonest(self, unit: Unit, goals: frozenset[Place], leaving: bool = False) -> float:
        """The turn; infinite if never. Leaving the map takes one step more."""
        muster = self._muster
        speed, starts = first_speeds(muster.view, unit)[-1], muster.starts(unit)
        key = unit.group, unit.type, speed, starts, goals, leaving
        if key not in self._turns:
            if (unit.type, goals) not in self._costs:
                self._costs[unit.type, goals] = self._costs_to(unit, goals)
            costs = self._costs[unit.type, goals]
            least = min((costs.get(at, inf) for at in starts), default=inf)
            self._turns[key] = self._turn(unit, speed, least + _step(unit) if leaving else least)
        return self._turns[key]

    def _turn(self, unit: Unit, speed: int, points: float) -> float:
        muster, turn = self._muster, self._muster.first_turn(unit)
        if not points:
            return turn
        top = len(unit.vehicle.paces) - 1 if muster.setting.ground.paved else unit.vehicle.top_speed
        if (released := muster.first_move(unit)) > turn:
            turn, speed = released, 0
        if points == inf or unit.immobile or not (speed or unit.sheet.acceleration):
            return inf
        while (points := points - (speed := min(speed + unit.sheet.acceleration, top))) > 0:
            turn += 1
        return turn

    def _costs_to(self, unit: Unit, goals: frozenset[Place]) -> dict[Place, int]:
        """The movement points from each place that has a way there."""
        ground, step, prices = self._muster.setting.ground, _step(unit), {}
        for terrain in (each.id for each in TERRAINS):
            top = len(unit.vehicle.paces) - 1 if terrain == PAVEMENT else unit.vehicle.top_speed
            if 0 < (cost := step * multiplier(unit, terrain)) <= top and not drowns(unit, terrain):
                prices[terrain] = int(cost)
        costs, pending = dict[Place, int](), [(0, at) for at in sorted(goals)]
        while pending:
            spent, to = heappop(pending)
            if to not in costs:
                costs[to] = spent
                for at in (to + offset for offset in AROUND):
                    if at not in costs and at in ground.terrain:
                        price = prices.get(ground.surface(at, to) or "")
                        if price:
                            heappush(pending, (spent + price, at))
        return costs


def _step(unit: Unit) -> float:
    """Its cheapest direction."""
    return min(filter(None, unit.sheet.movement), default=inf)
