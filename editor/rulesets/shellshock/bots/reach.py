"""Where a vehicle could end its move. `driving.Drive` has the last word on whichever is chosen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from ....engine.places import AROUND, Place
from ..actions import DIRECTIONS, Step
from ..driving import speeds
from ..state import State, Unit
from .atlas import Roads

# The last step, and the trail before it.
Trail = tuple[Step, "Trail"] | None
_FORWARD, _BACKWARD = (0, 1, 5), (3, 2, 4)
_TURNS: tuple[tuple[Step, int], ...] = (("left", -1), ("right", 1))


class Ending(NamedTuple):
    at: Place
    facing: int
    speed: int
    trail: Trail
    # Something is in its way, with movement to spare: the enemy that it could ram, or the map's edge.
    halts: bool = False

    @property
    def steps(self) -> tuple[Step, ...]:
        steps, trail = [], self.trail
        while trail:
            step, trail = trail
            steps.append(step)
        return tuple(reversed(steps))


def endings(view: State, unit: Unit, roads: Roads) -> dict[Place, list[Ending]]:
    """Speeds that turn alike share a search, which keeps only the shortest ways to each hex and facing."""
    found: dict[Place, list[Ending]] = {}
    taken = {at: other for at, other in view.standing().items() if other.id != unit.id}
    legal, vehicle = speeds(view, unit), unit.vehicle
    for sign in (1, -1):
        own = sorted(each * sign for each in legal if each * sign > 0 or (each == 0 and sign > 0))
        gears = groupby(own, lambda speed: (vehicle.paces[speed].turn, speed > vehicle.top_speed))
        for (turn, on_road), gear in gears:
            # An interrupted move has only what is left of its points.
            points = {each if unit.points is None else unit.points: each * sign for each in gear}
            costs = roads.paved_steps if on_road else roads.steps
            must_spend = min(points) if min(map(abs, points.values())) == own[0] else 0
            for ending in _search(unit, points, turn, must_spend, costs, taken):
                found.setdefault(ending.at, []).append(ending)
    return found


def with_free_facings(unit: Unit, ending: Ending) -> Iterator[Ending]:
    yield ending
    for step, hexsides in _TURNS if unit.can_turn else ():
        turned = ending
        for _ in range(unit.sheet.free_facings):
            turned = turned._replace(facing=(turned.facing + hexsides) % 6, trail=(step, turned.trail))
            yield turned


def _search(
    unit: Unit,
    points: Mapping[int, int],
    turn: int,
    must_spend: int,
    costs: Mapping[Place, tuple[int, ...]],
    taken: Mapping[Place, Unit],
) -> Iterator[Ending]:
    """`points` has the speed that gives each number of movement points."""
    least, most, movement = min(points), max(points), unit.sheet.movement
    ways = _BACKWARD if points[most] < 0 else _FORWARD
    onward, turns = ways[0], _TURNS if unit.can_turn else ()
    strides = [(way, movement[way], DIRECTIONS[way]) for way in ways if movement[way]]
    by_cost: list[list[tuple[Place, int, int, Trail]]] = [[] for _ in range(most + 1)]
    by_cost[0].append((unit.place, unit.facing, min(unit.straight, turn), None))
    straightest: dict[tuple[Place, int, int], int] = {}
    for spent, states in enumerate(by_cost):
        wasted = min(spent, must_spend)
        for at, facing, straight, trail in states:
            if straightest.get((at, facing, wasted), -1) >= straight:
                continue
            straightest[at, facing, wasted], prices = straight, costs[at]
            ahead = (facing + onward) % 6
            price = prices[ahead] * movement[onward]
            if spent in points:
                yield Ending(at, facing, points[spent], trail)
            elif spent < least < spent + price:
                yield Ending(at, facing, points[least], trail)
            if spent < most and (not price or at + AROUND[ahead] in taken):
                yield Ending(at, facing, points[most], trail, True)
            if straight >= turn:
                states.extend([(at, (facing + by) % 6, 0, (step, trail)) for step, by in turns])
            for way, effort, step in strides:
                side = (facing + way) % 6
                total = spent + prices[side] * effort
                if spent < total <= most and (to := at + AROUND[side]) not in taken:
                    run = straight + (way == onward and straight < turn)
                    by_cost[total].append((to, facing, run, (step, trail)))
