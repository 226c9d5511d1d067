"""Where the standard bot wants each kind of unit to set up."""

from __future__ import annotations

from functools import cached_property, lru_cache
from random import Random

from ....engine.memo import Memo
from ....engine.places import DISTANCE, Area, Place
from .. import lasers
from ..setting import Setting
from ..staging import placement
from ..state import State
from ..unit import Unit
from .outlook import Outlook, middle, sample, toward
from .railway import Engineer

# How far ahead of what they guard the fixed guns and the rest set up, and how far ahead of those the mines.
_GUN_LINE = 3
_FRONT_LINE = 10
_MINEFIELD = 3
# The front keeps this far from the enemy, if that is more than half way to it.
_BERTH = 9
# Against cruise missiles the guns ring a ward beyond the reach of a blast.
_CORDON = 7
# A zone is surrounded if the enemy's middle is nearer than this share of the way to its nearest unit.
_RINGED = 0.75
# In hexes: how far a unit goes out of its way for each doubling of its defense, by whim, and for a road.
_COVER = 1.5
_WHIM = 1.5
_ROAD = 4
# So many of the best hexes are shuffled by whim, and tried for a laser's line of fire.
_BEST = 36
# A front, a railroad or a raider's prizes are covered from this many posts.
_POSTS = 5
# In hexes, of all the rankings that are kept. A hex that is kept with its score counts as many.
_REMEMBERED = 400_000
_SCORE = 12


@lru_cache(maxsize=2)
def _rankings(setting: Setting) -> Memo[object, tuple[list[tuple[float, Place]], list[Place]]]:
    return Memo(_REMEMBERED)


class Posts:
    """Good for one step of set-up."""

    def __init__(self, view: State, outlook: Outlook, random: Random) -> None:
        self._view, self._outlook, self._random = view, outlook, random
        threats = outlook.enemy_places(view)
        self.enemy = middle(threats) if threats else None
        self._threats = threats
        self._goals: dict[tuple[str, str], Place | None] = {}
        self._orders: dict[object, tuple[list[Place], list[Place]]] = {}
        self._turns: dict[bool, int] = {}
        # Cruise missiles punish a crowd.
        rivals = (unit for unit in view.units.values() if unit.side != view.side)
        self._barrage = any(unit.kind.role == "missile" for unit in rivals)
        self._whim = _WHIM * (2 if self._barrage else 1)
        self._wards: list[int] | None = None

    def hexes(self, view: State, unit: Unit) -> list[Place]:
        """All of its zone, the best first."""
        zone = placement.zone(view, unit)
        if not zone.ordered or self.enemy is None:
            return list(zone.ordered)
        manner, anchor = _manner(unit), self._anchor(view, unit, zone, self.enemy)
        key = zone, manner, anchor
        if key not in self._orders:
            best, rest = self._ranked(view, unit, zone, anchor, self.enemy)
            whim, random = self._whim if unit.kind.move else 1, self._random.random
            self._orders[key] = [at for _, at in sorted([(b + whim * random(), at) for b, at in best])], rest
        shuffled, rest = self._orders[key]
        # A stack draws spillover fire, so empty hexes come first.
        taken = {each.at for each in view.units.values() if each is not unit}
        return sorted(shuffled, key=taken.__contains__) + rest

    @cached_property
    def own_track(self) -> tuple[Place, ...]:
        """That which the side's trains need."""
        view = self._view
        trains = (
            u for u in view.units.values() if u.kind.role == "train" and u.side == view.side and u.leads
        )
        return tuple(at for train in trains for at in Engineer(view, train, self._outlook.own).track())

    def _anchor(self, view: State, unit: Unit, zone: Area, enemy: Place) -> Place | None:
        """The hex round which it sets up; None for as far from the enemy as may be."""
        kind, outlook = unit.kind, self._outlook
        key = unit.group, kind.like if kind.move else ""
        if key not in self._goals:
            sent = kind.move and (any(outlook.own.errand(unit)) or outlook.own.holdings)
            self._goals[key] = outlook.destination(view, unit, _middle(zone)) if sent else None
        if (goal := self._goals[key]) is not None:
            return goal
        if not kind.weapons and kind.role not in ("mine", "dummy"):
            home = _middle(zone)
            surrounded = DISTANCE[enemy - home] < _RINGED * min(DISTANCE[at - home] for at in self._threats)
            return home if surrounded else None
        ward = self._ward(view)
        if kind.figures.laser == "tower" and ward is not None:
            return toward(ward, enemy, 1)
        if posts := self._posts or (self._barrage and ward is not None and _cordon(zone, ward)):
            foot = kind.role == "infantry"
            self._turns[foot] = turn = self._turns.get(foot, -1) + 1
            # One in three stays with what must be guarded.
            if ward is not None and turn % 3 == 2 and not self._barrage:
                return toward(ward, enemy, 1)
            post = posts[turn % len(posts)]
            return toward(post, enemy, _MINEFIELD) if kind.role == "mine" else post
        if ward is None or self._attacks:
            return enemy if kind.move or ward is None else toward(ward, enemy, _GUN_LINE)
        line = _FRONT_LINE if kind.move or not kind.weapons else _GUN_LINE
        line += _MINEFIELD * (kind.role == "mine")
        return toward(
            ward, enemy, min(line, max(DISTANCE[ward - enemy] - _BERTH, DISTANCE[ward - enemy] / 2))
        )

    def _ward(self, view: State) -> Place | None:
        if self._wards is None:
            self._wards = [
                u.id for u in view.units.values() if u.side == view.side and self._is_ward(view, u)
            ]
        units = view.units
        return next((units[each].at for each in self._wards if each in units), None)

    def _is_ward(self, view: State, unit: Unit) -> bool:
        return not unit.kind.weapons and unit.kind.role != "transport" and self._outlook.is_ward(view, unit)

    @cached_property
    def _attacks(self) -> bool:
        return any(unit.kind.role != "ogre" for unit in self._outlook.objectives(self._view, self._view.side))

    @cached_property
    def _posts(self) -> list[Place]:
        """Where it spreads out: along its railroad, over a raider's prizes, or across a runner's way."""
        view, outlook, enemy = self._view, self._outlook, self.enemy
        assert enemy is not None
        if track := self.own_track:
            near = sorted(track, key=lambda at: DISTANCE[at - enemy])[: max(_POSTS, 2 * len(track) // 3)]
            return [toward(at, enemy, 3) for at in _spread(near)]
        if outlook.own.spoils(view).total:
            return []
        for side in view.setting.playing:
            prizes = outlook.aims[side].spoils(view) if side != view.side else None
            if prizes and prizes.hexes:
                top = max(each.destroyed for each in prizes.hexes.values())
                return _spread([at for at, each in prizes.hexes.items() if each.destroyed > top / 2])
        if any(self._is_ward(view, unit) for unit in view.units.values() if unit.side == view.side):
            return []
        runners = (u for u in view.units.values() if u.side != view.side and u.kind.role != "train")
        doors = next((exits for u in runners if (exits := outlook.aims[u.side].exits(u))), [])
        if doors and not self._attacks:
            way = [at for gateway in doors for at in sample(gateway.area)]
            return [toward(at, enemy, DISTANCE[at - enemy] / 3) for at in _spread(way)]
        return []

    def _ranked(
        self, view: State, unit: Unit, zone: Area, anchor: Place | None, enemy: Place
    ) -> tuple[list[tuple[float, Place]], list[Place]]:
        known, manner = _rankings(view.setting), _manner(unit)
        key = zone, manner, anchor, self.own_track, enemy if anchor is None or manner == "laser" else None
        if (ranking := known[key]) is None:
            scored = sorted(self._scored(view, unit, zone, anchor, enemy))
            best = self._sighted(view, unit, scored[:_BEST], enemy) if manner == "laser" else scored[:_BEST]
            ranking = best, [at for _, at in scored[_BEST:]]
            known.keep(key, ranking, len(scored) + _BEST * _SCORE)
        return ranking

    def _scored(
        self, view: State, unit: Unit, zone: Area, anchor: Place | None, enemy: Place
    ) -> list[tuple[float, Place]]:
        """By the map as the scenario gives it, so that every game can share the answer."""
        ground, manner, places = view.setting.ground, _manner(unit), zone.ordered
        if anchor is None:
            # Not in a corner that its guards cannot surround.
            back = middle(sorted(places, key=lambda at: -DISTANCE[at - enemy])[: 1 + len(places) // 5])
            return [
                (0.8 * DISTANCE[at - back] - DISTANCE[at - enemy] - (ground.cover[at].others - 1), at)
                for at in places
            ]
        # Fire at a unit on the track may cut it (13.012).
        track, found = frozenset(self.own_track), []
        for at in places:
            cover, badness = ground.cover[at], float(DISTANCE[at - anchor])
            if manner == "mine":
                badness -= _ROAD * ground.has_road(at)
            elif manner != "hover":
                badness -= _COVER * ((cover.infantry if manner == "foot" else cover.others) - 1)
            # A vehicle may bog down in swamp or rubble, and a hovercraft needs open ground to be fast.
            slow = manner != "foot" and unit.kind.move and ground.terrain[at] in ("swamp", "rubble")
            badness += 3 * bool(slow) + 2 * (manner == "hover" and cover.raised)
            badness += 10 * (ground.open_water[at] or ground.terrain[at] == "crater")
            found.append((badness + (100 if manner == "mine" else 5) * (at in track), at))
        return found

    def _sighted(
        self, view: State, laser: Unit, hexes: list[tuple[float, Place]], enemy: Place
    ) -> list[tuple[float, Place]]:
        """Reordered by how much of the enemy's way in can be seen from each."""
        probe, home, ground = laser.copy(), hexes[0][1], view.ground
        starts = _spread(self._threats)
        marks = [toward(home, at, far) for at in starts for far in (3, 5, 8, 12)]
        marks += _spread(list(self.own_track))
        marks = [at for at in marks if ground.terrain[at] is not None]
        found = []
        for badness, at in hexes:
            probe.at = at
            found.append((badness / 4 - sum(lasers.sees(view, probe, mark) for mark in marks), at))
        return sorted(found)


def _manner(unit: Unit) -> str:
    kind = unit.kind
    if kind.role in ("mine", "infantry"):
        return "mine" if kind.role == "mine" else "foot"
    if not kind.move:
        return "laser" if kind.figures.laser and kind.figures.laser != "tower" else "fixed"
    return "hover" if kind.water == "hovers" else "tracked"


@lru_cache(maxsize=64)
def _middle(zone: Area) -> Place:
    return middle(list(sample(zone)))


@lru_cache(maxsize=64)
def _cordon(zone: Area, ward: Place) -> list[Place]:
    return _spread([at for at in zone.ordered if DISTANCE[at - ward] == _CORDON])


def _spread(places: list[Place]) -> list[Place]:
    """A few of them, each in the middle of its share."""
    ordered = sorted(places)
    count = min(_POSTS, len(ordered))
    return [ordered[(2 * index + 1) * len(ordered) // (2 * count)] for index in range(count)]
