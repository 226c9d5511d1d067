"""Where a thrown die, and those that it hits, come to rest. This model is ours; docs/diceland.md gives it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import NormalDist

import shapely

from ...engine.game import Dice
from ...hexes.geometry import Point
from ...maps.table import Stance, bearing_of, toward, turn_between
from . import geometry
from .actions import Throw
from .geometry import Lie
from .state import State, Unit

MOST_FORCE = 10
# How far a throw may slant from straight ahead, in degrees.
SLANT = 60
INCHES_A_FORCE = 1.5
# By skill, from 1.
_UNSTEADINESS = (1.8, 1.35, 1.0, 0.7, 0.45)
_SCATTER, _SCATTER_AN_INCH, _SCATTER_A_FORCE = 0.4, 0.05, 0.1
# The deviations of the roll's bearing, in degrees, and of its length, as a share.
_VEER, _STRETCH = 6, 0.2
# The share of its motion that survives a collision, and the greatest chance of tumbling the struck die.
_BOUNCE, _SUREST = 0.6, 0.95
_GAP, _MOST_CONTACTS = 0.02, 12
# A die of so many faces stands for a bell curve; its middle face is no error at all.
GAUGE = 99


@dataclass(slots=True)
class Motion:
    """One die's part in a throw."""

    unit: Unit
    track: list[Point]
    heading: float
    face: int
    tumbled: bool = False
    # It came down on something that it could not shift.
    perched: bool = False

    @property
    def at(self) -> Point:
        return self.track[-1]

    @property
    def lie(self) -> Lie:
        return geometry.lying(self.at, self.heading, self.face)

    @property
    def radius(self) -> float:
        return geometry.radius(self.unit.edge)


def scatter(stance: Stance, aim: Point, force: int) -> float:
    """The standard deviation of the landing point, each way, in inches."""
    spread = _SCATTER + _SCATTER_AN_INCH * max(stance.depth(aim), 0) + _SCATTER_A_FORCE * force
    return spread * _UNSTEADINESS[stance.line.skill - 1]


def release(stance: Stance, aim: Point, bearing: float) -> Point:
    """Where a throw with this aim and bearing crosses the throwing line."""
    slant = math.radians(turn_between(stance.forward, bearing))
    return toward(bearing + 180, stance.depth(aim) / math.cos(slant), aim)


def fly(view: State, unit: Unit, throw: Throw, dice: Dice) -> list[Motion]:
    """The thrown die first. It rolls four `GAUGE` dice, for east, south, veer and length; then one for its
    face and one for its heading. Each die that it strikes rolls a `GAUGE` die to see whether it tumbles."""
    stance, aim = view.setting.table.stances[unit.side], Point(throw.x, throw.y)
    east, south, veer, stretch = (NormalDist().inv_cdf((dice.roll(GAUGE) - 0.5) / GAUGE) for _ in range(4))
    spread, unsteady = scatter(stance, aim, throw.force), _UNSTEADINESS[stance.line.skill - 1]
    thrown = Motion(unit, [Point(aim.x + east * spread, aim.y + south * spread)], 0, 0)
    _tumble(thrown, dice)
    # An Ogre rolls over smaller dice as if they were not there.
    others = [each for each in view.dice() if each is not unit and (each.is_ogre or not unit.is_ogre)]
    resting = [Motion(each, [each.place.centre], each.place.heading, each.place.face) for each in others]
    bearing = throw.bearing + veer * _VEER * unsteady
    length = throw.force * INCHES_A_FORCE * max(1 + stretch * _STRETCH * unsteady, 0)
    _Collisions(view, [thrown, *resting], dice).land(thrown, bearing, length)
    return [thrown, *(each for each in resting if len(each.track) > 1)]


def _tumble(die: Motion, dice: Dice) -> None:
    die.face, die.heading, die.tumbled = dice.roll(8) - 1, dice.roll(360) - 1, True


class _Collisions:
    """Moving dice meet as the circles that enclose them."""

    def __init__(self, view: State, bodies: list[Motion], dice: Dice) -> None:
        self._table, self._bodies, self._dice = view.setting.table, bodies, dice
        self._contacts = 0

    def land(self, die: Motion, bearing: float, length: float) -> None:
        spot = shapely.Point(die.at)
        if not self._table.top.covers(spot):
            return
        beneath = (each for each in self._bodies if each.radius > die.radius)
        if self._table.obstacle_at(spot) or any(math.dist(each.at, die.at) < each.radius for each in beneath):
            die.perched = True
            return
        for other in self._bodies[1:]:
            overlap = die.radius + other.radius + _GAP - math.dist(die.at, other.at)
            if overlap > 0:
                self._part(
                    die, other, bearing_of(die.at, other.at) if die.at != other.at else bearing, overlap
                )
        self._slide(die, bearing, length)

    def _part(self, die: Motion, other: Motion, normal: float, overlap: float) -> None:
        """A die that comes down on another's flank shoves it aside, or slips off it if that is bigger."""
        if other.radius > die.radius:
            die.track.append(toward(normal + 180, overlap, die.at))
        else:
            self._strike(die, other, normal, overlap)

    def _slide(self, die: Motion, bearing: float, length: float) -> None:
        while length > _GAP:
            free, struck = self._way(die, bearing, length)
            die.track.append(toward(bearing, free, die.at))
            self._contacts += 1
            if struck is None or self._contacts > _MOST_CONTACTS:
                return
            normal = bearing_of(die.at, struck.at)
            glance, left = turn_between(normal, bearing), (length - free) * _BOUNCE
            share = 2 / (1 + (struck.radius / die.radius) ** 3)
            self._strike(die, struck, normal, left * math.cos(math.radians(glance)) * share)
            bearing, length = normal + math.copysign(90.5, glance), left * abs(math.sin(math.radians(glance)))

    def _strike(self, die: Motion, struck: Motion, bearing: float, length: float) -> None:
        heft = min((die.radius / struck.radius) ** 3, 1)
        chance = min(length / (2 * struck.radius), _SUREST) * heft
        if self._dice.roll(GAUGE) > round((1 - chance) * GAUGE):
            _tumble(struck, self._dice)
        struck.track.append(struck.at)
        self._slide(struck, bearing, length)

    def _way(self, die: Motion, bearing: float, length: float) -> tuple[float, Motion | None]:
        """How far it can go, and the die that it then meets. An obstacle stops it dead."""
        ahead, struck = toward(bearing), None
        for other in self._bodies:
            east, south = other.at.x - die.at.x, other.at.y - die.at.y
            along, reach = east * ahead.x + south * ahead.y, die.radius + other.radius + _GAP
            half_chord = reach**2 - (east**2 + south**2 - along**2)
            if along > 0 and half_chord > 0 and (free := max(along - math.sqrt(half_chord), 0)) < length:
                length, struck = free, other
        if length and self._table.obstacles:
            path = shapely.LineString([die.at, toward(bearing, length, die.at)])
            met = path.intersection(self._table.margin(die.radius + _GAP))
            if not met.is_empty:
                return met.distance(shapely.Point(die.at)), None
        return length, struck
