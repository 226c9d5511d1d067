"""The steps that each movement class can take from each hex. Tables fill when read."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ...engine.game import IllegalAction
from ...engine.memo import Memo
from ...engine.places import AROUND, WITHIN, Lazy, Place
from .ground import BEACH as BEACH
from .ground import CRATER as CRATER
from .ground import RAIL as RAIL
from .ground import RIDGE as RIDGE
from .ground import WRECK as WRECK
from .ground import Ground as Ground
from .ground import Span as Span
from .surveyor import Footing as Footing
from .surveyor import Step as Step
from .surveyor import Surveyor
from .surveyor import footing as footing

_REMEMBERED_WAYS = 400
_SHARED_STEPS = 16_384

# A step as the search for routes reads it: `to`, the footing there, `cost`, not `lane`, `first_only`, `stop`,
# the rolls that it calls for, those of them that are attacks, and `may_halt`.
Hop = tuple[Place, Footing, int, bool, bool, bool, int, int, bool]


class Ways(NamedTuple):
    """The legal steps from one footing."""

    steps: Mapping[Place, Step]
    hops: Sequence[Hop]
    # One of them keeps the road bonus.
    lane: bool


@lru_cache(_SHARED_STEPS)
def _shared(step: Step) -> tuple[Step, Hop]:
    """Most steps into a hex are alike, from whichever side and for whichever class, and can be one record."""
    return step, _hop(step)


def _hop(step: Step) -> Hop:
    to, cost, wet, lane, first_only, stop, hazard, attack = step
    if not (hazard or attack):
        return to, to * 2 + wet, cost, not lane, first_only, stop, 0, 0, False
    attacks = int(attack > 0)
    rolls = attacks + (hazard is not None)
    return to, footing(to, wet), cost, not lane, first_only, stop, rolls, attacks, step.may_halt


class Going:
    """The map as one movement class finds it."""

    def __init__(self, surveyor: Surveyor, original: Going | None = None) -> None:
        self._surveyor = surveyor
        self.ground, self.mobility = surveyor.ground, surveyor.mobility
        # A step over a bare hexside depends on nothing but `ground.terrain` on either side.
        self.uniform = surveyor.uniform
        # The values of `ground.terrain` at which a step `may_halt`.
        self.sticky: frozenset[str] = original.sticky if original else surveyor.sticky()
        # The same class on the map as the game began. Goings have the same steps if they share it and their
        # grounds' `changes`, and otherwise differ only in those into and out of the places that are named.
        self.original: Going = original or self
        # By a footing and what has been done in and around its hex, the ways from it in any game.
        self._rebuilt: Memo[Hashable, Ways] = original._rebuilt if original else Memo(_REMEMBERED_WAYS)
        # The legal steps from a footing or, given a group's id, onto the map.
        ways: Lazy[Footing | str, Ways] = Lazy(partial(_ways, surveyor, original))
        self.ways = ways
        self.steps: Lazy[Footing | str, Mapping[Place, Step]] = Lazy(lambda origin: ways[origin].steps)

    def over(self, ground: Ground) -> Going:
        """The same class on scarred ground."""
        return Going(self._surveyor.on(ground), self.original)

    def refusal(self, origin: Footing | str, to: Place) -> IllegalAction:
        """Why `steps` does not have this one."""
        if isinstance(origin, str):
            found = self._surveyor.entry(to)
            if isinstance(found, Step):
                return IllegalAction(f"Its force does not enter at {self.ground.label(to)}", "5.01")
        elif to - origin // 2 not in AROUND:
            return IllegalAction("Each hex of a path must be next to the one before", "5.01")
        else:
            found = self._surveyor.step(origin, to)
        assert not isinstance(found, Step)
        return IllegalAction(*found)

    def way_off(self, place: Place) -> Step | None:
        """Rule 5.12: leaving costs 1, and the road bonus may pay where a road leaves too."""
        links = self.ground.ways_off[place]
        if links is None:
            return None
        return Step(place, 1, lane=self._surveyor.is_road(links) and self.mobility.road_bonus)


def _ways(surveyor: Surveyor, original: Going | None, origin: Footing | str) -> Ways:
    if original is None:
        return _survey(surveyor, origin, None)
    if isinstance(origin, str):
        places: Sequence[Place] = surveyor.entrances(origin)
    elif origin // 2 in surveyor.ground.disturbed:
        places = [origin // 2 + offset for offset in WITHIN[1]]
    else:
        return original.ways[origin]
    key = origin, tuple(map(surveyor.ground.altered.get, places))
    if not any(key[1]):
        return original.ways[origin]
    ways = original._rebuilt[key]
    if ways is None:
        original._rebuilt.keep(key, ways := _survey(surveyor, origin, original))
    return ways


def _survey(surveyor: Surveyor, origin: Footing | str, original: Going | None) -> Ways:
    found: Sequence[Step | tuple[str, str] | None]
    altered = surveyor.ground.altered
    if isinstance(origin, str):
        found = [surveyor.entry(to) for to in surveyor.entrances(origin)]
    elif original is None or origin // 2 in altered:
        found = [surveyor.step(origin, origin // 2 + offset) for offset in AROUND]
    else:
        usual, near = original.steps[origin], [origin // 2 + offset for offset in AROUND]
        found = [surveyor.step(origin, to) if to in altered else usual.get(to) for to in near]
    records = [_shared(step) for step in found if isinstance(step, Step)]
    steps = {step.to: step for step, _ in records}
    return Ways(steps, tuple([hop for _, hop in records]), any(step.lane for step in steps.values()))
