"""How far each hex is from a goal, by a movement class's real costs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from ....engine.places import AROUND, Area, Place
from ....maps.hexmap import WATER
from ....model.base import FrozenDict
from ....model.overlay import Damage
from ..land import Scars
from ..setting import Setting
from ..terrain import Footing, Going, Step, footing
from .fields import UNREACHABLE as UNREACHABLE
from .fields import Approach, Network, Numbering
from .fields import Field as Field
from .heat import DISC

# A field may come to hold a cost for every hex, and its frontier takes as much room as so many more.
_REMEMBERED_COSTS = 2_000_000
_FRONTIER = 1200
_FEWEST_FIELDS = 128
_REMEMBERED_GOINGS = 16
_REMEMBERED_SCARS = 2048
# In movement points: what a delay or a gamble is worth going round.
_PAUSE = 1.0
_STOP = 2.0
_HAZARD = {None: 0.0, "disable": 3.0, "stuck": 12.0}
_ROAD_SAVING = 0.2


class Atlas:
    """Fields depend only on the map, so every bot and game of a scenario can share them."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self.numbering = Numbering()
        self._unscarred: dict[Going, Network] = {}
        self._scarred = lru_cache(_REMEMBERED_GOINGS)(self._new_network)
        # Most steps from a hex have the same toll, and can share a record.
        self._approaches: dict[Approach, Approach] = {}
        self._barred_by = lru_cache(_REMEMBERED_SCARS)(self._barred)
        self._goings = lru_cache(_REMEMBERED_GOINGS)(lambda scars: setting.land(scars).goings)
        fields = max(_FEWEST_FIELDS, _REMEMBERED_COSTS // (len(setting.map.frame) + _FRONTIER))
        self.near = lru_cache(fields)(self._near)
        self.into = lru_cache(_FEWEST_FIELDS)(self._into)

    def going(self, scars: Scars, unit_type: str) -> Going:
        """The map with only the scars that open or close a way to the type. Its fields outlive the rest."""
        start = self._setting.goings[unit_type]
        if not scars.remakes:
            hexes = {at: it for at, it in scars.hexes.items() if start in self._barred_by(at, it, None)}
            bridges = [ends for ends in scars.bridges if start in self._barred_by(ends[0], "rubble", ends[1])]
            if not (hexes or bridges):
                return start
            scars = Scars(FrozenDict(hexes), frozenset(bridges))
        going: Going = self._goings(scars)[unit_type]
        return going

    def _barred(self, at: Place, damage: Damage, across: Place | None) -> frozenset[Going]:
        """The unscarred goings in which one scar would change what steps there are."""
        after = self._setting.land(Scars().adding(at, damage, across)).goings
        pairs = {before: after[name] for name, before in self._setting.goings.items()}
        return frozenset(before for before, now in pairs.items() if _ways(before, at) != _ways(now, at))

    def _near(self, going: Going, target: Place, reach: int) -> Field:
        """To anywhere within reach of the target from which the class can fire."""
        dry = going.mobility.water in ("swims", "submerges") and reach > 0
        goals = (each for offset in DISC[reach] for each in _footings(going, target + offset))
        return Field(self._network(going), (goal for goal in goals if not (dry and goal % 2)))

    def _into(self, going: Going, area: Area, edge_only: bool) -> Field:
        places = (at for at in area.ordered if not edge_only or going.way_off(at))
        return Field(self._network(going), (each for at in places for each in _footings(going, at)))

    def _network(self, going: Going) -> Network:
        if going is not going.original:
            return self._scarred(going)
        return self._unscarred.get(going) or self._unscarred.setdefault(going, self._new_network(going))

    def _new_network(self, going: Going) -> Network:
        return Network(self.numbering, partial(self._survey, going))

    def _survey(self, going: Going, to: Footing) -> Sequence[Approach]:
        number = self.numbering.number
        if going is not going.original and to // 2 not in going.ground.disturbed:
            return self._network(going.original).approaches(number(to))
        found = [(number(start), toll) for start, toll in _approaches(going, to)]
        return tuple(map(self._approaches.setdefault, found, found))


def _ways(going: Going, at: Place) -> list[tuple[Footing, Footing]]:
    """The steps into a hex and out of it."""
    starts = (each for offset in (0, *AROUND) for each in _footings(going, at + offset))
    return [
        (start, footing(to, step.wet))
        for start in starts
        for to, step in going.steps[start].items()
        if at in (to, start // 2)
    ]


def _footings(going: Going, at: Place) -> tuple[Footing, ...]:
    terrain = going.ground.terrain[at]
    if terrain != WATER:
        return () if terrain is None else (footing(at, False),)
    return (footing(at, True),) if going.ground.open_water[at] else (footing(at, False), footing(at, True))


def _approaches(going: Going, to: Footing) -> list[tuple[Footing, float]]:
    place = to // 2
    steps = (
        (start, going.steps[start].get(place))
        for offset in AROUND
        for start in _footings(going, place + offset)
    )
    return [(start, _toll(step)) for start, step in steps if step and footing(place, step.wet) == to]


def _toll(step: Step) -> float:
    return (
        step.cost
        + _PAUSE * step.first_only
        + _STOP * step.stop
        + _HAZARD[step.hazard]
        + (_HAZARD["disable"] + step.attack if step.attack else 0)
        - _ROAD_SAVING * step.lane
    )
