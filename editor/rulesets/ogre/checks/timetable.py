"""How soon a unit could get somewhere, with the best of luck and no enemy in the way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from ....engine.places import AROUND, Place
from ..routes import Route, extended
from ..terrain import Footing, Going, Step


class Traveller(NamedTuple):
    going: Going
    # Its movement points in each of a turn's movement phases.
    phases: tuple[int, ...]
    # Footings, or the gates by which it enters.
    origins: frozenset[Footing] | tuple[str, ...]
    # The first on which it may move.
    turn: int

    @property
    def stride(self) -> int:
        """No fewer than the hexes that it can go in a turn."""
        return sum(points + 1 for points in self.phases)


class _Time(NamedTuple):
    turn: int
    phase: int
    spent: int
    strayed: bool


def arrival(traveller: Traveller, goals: frozenset[Place], leaving: bool, deadline: int) -> int | None:
    """A turn, no later than the deadline, on which it can be in one of the places, or leave the map from one.

    If there is none: the first later turn, or None if it never can.
    """
    hexes_left = distances(goals, traveller.going, traveller.stride * max(0, deadline - traveller.turn + 1))

    def hopeful(time: _Time, at: Place) -> float | None:
        left = hexes_left.get(at)
        if left is None or time.turn > deadline or left > (deadline - time.turn + 1) * traveller.stride:
            return None
        return 2 * left + time.turn * traveller.stride + time.spent

    for rank in (hopeful, _by_the_clock):
        best = None
        for time, at in _journeys(traveller, rank):
            if best is not None and time.turn >= best:
                break
            if at in goals:
                way_off = traveller.going.way_off(at) if leaving else None
                turn = _after(traveller, time, way_off).turn if way_off else time.turn
                if turn <= deadline:
                    return turn
                best = None if rank is hopeful else min(turn, best or turn)
    return best


def first_move(traveller: Traveller) -> set[Place]:
    """Where it can be when it first fires."""

    def in_phase(time: _Time, at: Place) -> float | None:
        return time.spent if time[:2] <= (traveller.turn, 0) else None

    return {at for _, at in _journeys(traveller, in_phase)}


def distances(places: Iterable[Place], going: Going, furthest: int) -> dict[Place, int]:
    """To the nearest of the places, over any hexes of the map."""
    found = dict.fromkeys(places, 0)
    rim, terrain = list(found), going.ground.terrain
    for at in rim:
        for offset in AROUND if found[at] < furthest else ():
            if at + offset not in found and terrain[at + offset]:
                found[at + offset] = found[at] + 1
                rim.append(at + offset)
    return found


def _by_the_clock(time: _Time, at: Place) -> float:
    return time.turn * 1000 + time.phase * 500 + time.spent


def _journeys(
    traveller: Traveller, rank: Callable[[_Time, Place], float | None]
) -> Iterator[tuple[_Time, Place]]:
    """Each place as it is reached, and again if it is reached sooner. What has no rank is not followed up."""
    start, steps = _Time(traveller.turn, 0, 0, False), traveller.going.steps
    soonest: dict[tuple[Footing, bool], _Time] = {}
    pending: list[tuple[float, Footing, _Time, bool]] = []

    def offer(time: _Time, to: Footing, stops: bool) -> None:
        ready = _Time(time.turn + 1, 0, 0, False) if stops else time
        known = soonest.get((to, ready.strayed))
        if (known is None or ready < known) and (order := rank(time, to // 2)) is not None:
            soonest[to, ready.strayed] = ready
            heappush(pending, (order, to, time, stops))

    def onward(time: _Time, origin: Footing | str) -> None:
        for step in steps[origin].values():
            offer(_after(traveller, time, step), step.to * 2 + step.wet, step.stop)

    for origin in traveller.origins:
        if isinstance(origin, str):
            onward(start, origin)
        else:
            offer(start, origin, False)
    while pending:
        _, at, time, stops = heappop(pending)
        ready = _Time(time.turn + 1, 0, 0, False) if stops else time
        if soonest[at, ready.strayed] == ready:
            # One that has had to stop is there this turn, but can leave only in the next.
            yield (time._replace(phase=len(traveller.phases) - 1, spent=499) if stops else time), at // 2
            onward(ready, at)


def _after(traveller: Traveller, time: _Time, step: Step) -> _Time:
    """When it completes a step: in this phase if it can, or else as the first of the next."""
    turn, phase, spent, strayed = time
    route = extended(Route(0, spent, strayed, (), 0), step, traveller.phases[phase])
    if route:
        return _Time(turn, phase, route.spent, route.strayed)
    turn, phase = (turn, phase + 1) if phase + 1 < len(traveller.phases) else (turn + 1, 0)
    return _Time(turn, phase, step.cost, not step.lane)
