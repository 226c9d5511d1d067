"""How the standard bot finds its way to an enemy, and heads off one that is going somewhere."""

from __future__ import annotations

from functools import lru_cache

from ....engine.places import DISTANCE, Place, hex_of, place_of
from ....hexes import Hex
from .. import fire, ramming
from ..kinds import Kind
from ..state import State
from ..unit import Unit
from .atlas import UNREACHABLE
from .mission import Mission
from .outlook import Outlook, toward

# A farther target is steered for by rough waypoints, so that no field need cover a huge map.
_FAR = 30
_ROUGHLY = 8
# The same rough hexes stand for a moving target this far off.
_DISTANT = 16
# Beyond this many turns' travel, targets that are close together share a field.
_TURNS_OFF = 2
_NEARLY = 3
# How many of the nearest enemies are tried for one that can be reached.
_TRIES = 4
# With this much nerve it stops guessing where the enemy is going, and goes where it is.
_DISILLUSION = 0.5


class Errands:
    """Where the enemy's units are bound, other than for a fight. Good for one phase."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._wards: dict[str, list[Unit]] = {}
        self._tracks: dict[int, tuple[Place, ...]] = {}

    def wards(self, view: State, side: str) -> list[Unit]:
        if side not in self._wards:
            self._wards[side] = self._outlook.wards(view, side)
        return self._wards[side]

    def track(self, view: State, enemy: Unit) -> tuple[Place, ...]:
        """Where it should be after each of its turns; empty if it is going nowhere."""
        track = self._tracks.get(enemy.id)
        if track is None:
            track, at = (), enemy.at
            if at is not None and not (enemy.immobile or enemy.disabled or enemy.dormant):
                goal = self._outlook.bound_for(enemy, at, self.wards(view, enemy.side))
                if goal is not None:
                    track = _track(at, goal, enemy.speed + enemy.kind.second_move)
            self._tracks[enemy.id] = track
        return track


@lru_cache(maxsize=4096)
def _track(start: Place, end: Place, speed: int) -> tuple[Place, ...]:
    length = min(DISTANCE[end - start], _FAR)
    return tuple(toward(start, end, hexes) for hexes in range(speed, length + speed, speed))


class Pursuit:
    """Good for one movement phase."""

    def __init__(self, view: State, outlook: Outlook) -> None:
        self._outlook = outlook
        self._errands = Errands(outlook)
        self._guesses = outlook.pace.nerve(view) < _DISILLUSION
        self._reaches: dict[tuple[Kind | int, int], int | None] = {}

    def hunt(self, view: State, unit: Unit, start: Place, enemies: list[Unit]) -> Mission | None:
        """The way to the nearest of these that the unit can both reach and harm."""
        prey = []
        for each in enemies:
            if each.at is not None:
                prey.append((DISTANCE[each.at - start], each.id, each.at, each))
        prey.sort()
        hunter, tries = unit.id if unit.treads and len(unit.weapons) > 1 else unit.kind, 0
        for distance, enemy_id, at, enemy in prey:
            if (pair := (hunter, enemy_id)) not in self._reaches:
                self._reaches[pair] = _reach(unit, enemy)
            if (reach := self._reaches[pair]) is None:
                continue
            going, near = self._outlook.going(view, unit), self._outlook.atlas.near
            track = self._errands.track(view, enemy) if self._guesses else ()
            for spot, how_near in _spots(unit, start, enemy, at, distance, reach, track):
                field = near(going, spot, how_near)
                if unit.at is None or field.cost(start * 2 + unit.wet) < UNREACHABLE:
                    return Mission(field, False, (), enemy_id, 1.0, None, "goes after the enemy")
            if (tries := tries + 1) == _TRIES:
                break
        return None


def _spots(
    unit: Unit, start: Place, enemy: Unit, at: Place, distance: int, reach: int, track: tuple[Place, ...]
) -> tuple[tuple[Place, int], ...]:
    """Where to make for, and how near to come, with the best first."""
    if distance > _FAR:
        return ((_rounded(toward(start, at, _FAR), _ROUGHLY), _ROUGHLY),)
    speed = unit.speed + unit.kind.second_move
    meeting, covered = at, reach + speed
    for meeting in track:
        covered += speed
        if DISTANCE[meeting - start] <= covered:
            break
    away = DISTANCE[meeting - start] if enemy.kind.move else 0
    if away > _DISTANT:
        return (_rounded(meeting, _ROUGHLY), _ROUGHLY - 2), (at, reach)
    if away > _TURNS_OFF * speed + reach + _NEARLY:
        return (_rounded(meeting, _NEARLY), max(reach, _NEARLY - 1)), (at, reach)
    return (meeting, reach), (at, reach)


@lru_cache(maxsize=4096)
def _rounded(at: Place, step: int) -> Place:
    q, r = hex_of(at)
    return place_of(Hex(round(q / step) * step, round(r / step) * step))


def _reach(unit: Unit, enemy: Unit) -> int | None:
    """How close the unit must come to harm the enemy; None if it cannot."""
    ranges = [
        each.range for each in unit.kind.weapons.values() if unit.usable(each) and fire.strength(each, enemy)
    ]
    if ranges:
        return min(ranges) if unit.kind.role == "ogre" else max(ranges)
    if unit.kind.role == "ogre" and ramming.impact(unit, enemy):
        return 0
    # A submerged enemy will have to come up some time.
    return 2 if enemy.submerged and unit.kind.weapons else None
