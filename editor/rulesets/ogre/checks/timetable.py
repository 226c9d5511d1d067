"""How soon a unit could get somewhere, with the best of luck and no enemy in the way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from ....engine.places import AROUND, Place
from ..routes import Route, extended
from ..terrain import Footing, Going, Ground, Step

# For heading straight at the goal. After that, a search that need not be exact assumes the best.
_MOST_TRIES = 4000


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


def arrival(
    traveller: Traveller, hexes_left: Mapping[Place, int], leaving: bool, deadline: int, exact: bool
) -> int | None:
    """A turn, no later than the deadline, on which it can be at a goal, or leave the map from one.

    If there is none: the first later turn if `exact`, or else None. `hexes_left` is from `distances`.
    """

    def hopeful(time: _Time, at: Place) -> float | None:
        left = hexes_left.get(at)
        if left is None or time.turn > deadline or left > (deadline - time.turn + 1) * traveller.stride:
            return None
        return 2 * left + time.turn * traveller.stride + time.spent

    for rank in (hopeful, _by_the_clock) if exact else (hopeful,):
        best = None
        for tries, (time, at) in enumerate(_journeys(traveller, rank)):
            if rank is hopeful and tries > _MOST_TRIES:
                if not exact:
                    return deadline
                break
            if best is not None and time.turn >= best:
                break
            if hexes_left.get(at) == 0:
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


def distances(places: Iterable[Place], ground: Ground) -> dict[Place, int]:
    """To the nearest of the places, over any hexes of the map."""
    found = dict.fromkeys(places, 0)
    rim, terrain = list(found), ground.terrain
    for at in rim:
        for offset in AROUND:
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
