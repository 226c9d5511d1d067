"""The map as a driver knows it: what each step costs, how far a goal is, and what can be seen."""

from __future__ import annotations

import heapq
from collections.abc import Collection
from functools import lru_cache

from ....engine.places import AROUND, DISTANCE, Lazy, Place
from .. import sight
from ..driving import drowns, multiplier
from ..ground import PASSED, Ground
from ..palette import PAVEMENT
from ..state import State, Unit

# By terrain, what multiplies the cost of a step; 0 where it cannot or must not go.
Going = tuple[tuple[str, int], ...]
_LEVELS = range(3)
# A field is worked out for this many hexes around its goal, and goes by the range beyond them.
_SURVEYED = 4000
_MOST_FIELDS = 400
_DETOUR = 3


class Field(dict[Place, int]):
    """The cost of driving from each place to a goal."""

    def __init__(self, centre: Place) -> None:
        self._centre, self.horizon = centre, 0

    def __missing__(self, at: Place) -> int:
        return self.horizon + _DETOUR * DISTANCE[at - self._centre]


class Roads:
    """For the vehicles that find the going alike."""

    def __init__(self, ground: Ground, going: Going) -> None:
        self._ground, self._costs = ground, dict(going)
        # By place, and then by hexside: 0 for a step that cannot be made. The second keeps to pavement.
        self.steps: Lazy[Place, tuple[int, ...]] = Lazy(lambda at: self._around(at, False))
        self.paved_steps: Lazy[Place, tuple[int, ...]] = Lazy(lambda at: self._around(at, True))
        self._fields: dict[tuple[Place, ...], Field] = {}

    def _around(self, at: Place, paved: bool) -> tuple[int, ...]:
        surfaces = (self._ground.surface(at, at + step) or "" for step in AROUND)
        return tuple(0 if paved and each != PAVEMENT else self._costs.get(each, 0) for each in surfaces)

    def field(self, goal: tuple[Place, ...]) -> Field:
        if (found := self._fields.get(goal)) is None:
            if len(self._fields) > _MOST_FIELDS:
                self._fields.clear()
            found = self._fields[goal] = self._survey(goal)
        return found

    def _survey(self, goal: tuple[Place, ...]) -> Field:
        field, terrain, steps = Field(goal[len(goal) // 2]), self._ground.terrain, self.steps
        frontier = sorted((0, at) for at in goal if at in terrain)
        while frontier and len(field) < _SURVEYED + len(goal):
            cost, at = heapq.heappop(frontier)
            if at not in field:
                field[at] = field.horizon = cost
                for way, step in enumerate(AROUND):
                    if (
                        (start := at - step) not in field
                        and start in terrain
                        and (price := steps[start][way])
                    ):
                        heapq.heappush(frontier, (cost + price, start))
        return field


class Atlas:
    def __init__(self, ground: Ground) -> None:
        self._surfaces = sorted({*ground.terrain.values(), PAVEMENT})
        self._roads: Lazy[Going, Roads] = Lazy(lambda going: Roads(ground, going))
        # By the level of the higher of two vehicles, the places that hide one from the other.
        self.walls = [frozenset(at for at in ground.terrain if ground.top(at) > eye) for eye in _LEVELS]
        self.levels = {at: ground.level(at) for at in ground.terrain}

    def roads(self, unit: Unit) -> Roads:
        return self._roads[
            tuple((each, 0 if drowns(unit, each) else multiplier(unit, each)) for each in self._surfaces)
        ]


class Sightlines:
    """`sight.blocker` for thousands of lines, among vehicles that stand at these places."""

    def __init__(self, view: State, atlas: Atlas, standing: Collection[Place]) -> None:
        self._view, self._standing, self._levels = view, standing, atlas.levels
        self.peeps = bool(view.setting.options["tree_cover"])
        self._walls = [
            walls.union(at for at in standing if atlas.levels[at] >= eye)
            for eye, walls in enumerate(atlas.walls)
        ]

    def is_clear(self, start: Place, end: Place) -> bool:
        walls = self._walls[max(self._levels[start], self._levels[end])]
        crossed, skirted = _line(end - start)
        if walls.isdisjoint(map(start.__add__, crossed)) and not (
            skirted and any(start + one in walls and start + other in walls for one, other in skirted)
        ):
            return True
        return self.peeps and sight.blocker(self._view, start, end, self._standing) is None


@lru_cache(maxsize=16_384)
def _line(offset: int) -> tuple[tuple[int, ...], tuple[tuple[int, ...], ...]]:
    passed = PASSED[offset]
    return tuple(each[0] for each in passed if not each[1:]), tuple(each for each in passed if each[1:])
