"""The table as a player sizes it up: dice are discs, and sight is judged by eye."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ....hexes.geometry import Point
from ....maps.table import toward
from .. import geometry
from ..geometry import Lie
from ..sight import Weapon
from ..state import State, Unit
from .worth import Worth

# How much of a die's next shot counts now, in an army with a Command Post and in one without.
_READY, _IDLE = 0.6, 0.2
# How much a risk counts when another die already runs a greater one; likewise by the enemy's Command Post.
_SPILL, _NO_SPILL = 0.5, 0.15
# The weight of a point that it may lose, against one that it may gain.
_CAUTION = 1.2
# For each inch by which an Ogre nears the enemy's Command Post, as a share of the post's worth.
_APPROACH = 0.05


class Gun(NamedTuple):
    """A Weapon where it lies."""

    weapon: Weapon
    owner: Unit
    x: float
    y: float
    radius: float
    # The way that each arrow points; none if it sees all round.
    arrows: tuple[Point, ...]

    def reach(self, x: float, y: float, radius: float) -> float | None:
        """How far off a disc is, if it is in sight."""
        east, south, behind = x - self.x, y - self.y, -self.radius / 2 - 0.93 * radius
        for arrow in self.arrows:
            if east * arrow.x + south * arrow.y > behind:
                break
        else:
            if self.arrows:
                return None
        return math.hypot(east, south) - 0.75 * radius


class Disc(NamedTuple):
    unit: Unit
    x: float
    y: float
    radius: float
    face: int


def disc(unit: Unit, lie: Lie) -> Disc:
    radius = geometry.radius(unit.die.edge) if unit.die else geometry.CARD_DEPTH / 2
    return Disc(unit, lie.x, lie.y, radius, lie.face)


@lru_cache(maxsize=1024)
def _arrows(lie: Lie, corners: tuple[int | None, ...]) -> tuple[Point, ...]:
    pointed = [toward(geometry.bearing(lie, corner)) for corner in corners if corner is not None]
    return () if None in corners else tuple(pointed)


class Outlook:
    """For one decision of the side that is to act."""

    def __init__(self, view: State, worth: Worth) -> None:
        self.view, self.worth = view, worth
        discs = [disc(unit, unit.place) for unit in view.fielded()]
        self.dice = [each for each in discs if each.unit.die]
        self.allies = [each for each in discs if each.unit.side == view.side]
        self.enemies = [each for each in discs if each.unit.side != view.side]
        self.ready = _READY if any(each.unit.die is None for each in self.allies) else _IDLE
        self._commanded = any(each.unit.die is None for each in self.enemies)
        self._throwers = list(
            {each.type: each for each in view.hand(view.setting.opponent(view.side))}.values()
        )
        self._from_hand: dict[tuple[int, int], float] = {}

    def guns(self, unit: Unit, lie: Lie) -> list[Gun]:
        radius = geometry.radius(unit.edge)
        return [
            Gun(weapon, unit, lie.x, lie.y, radius, _arrows(lie, weapon.corners))
            for weapon in self.worth.weapons(unit, lie.face)
        ]

    def prospect(self, unit: Unit, lie: Lie, targets: list[Disc]) -> float:
        """The best shot that it would have."""
        best = 0.0
        for gun in self.guns(unit, lie):
            seen = _seen(gun, targets)
            hit = seen[:1] if gun.weapon.range == "short" else seen
            values = [self.worth.hit(gun.weapon, each.unit, each.face) for _, each in hit]
            best = max(best, sum(values) if gun.weapon.range == "all" else max(values, default=0))
        return best

    def menace(self, enemy: Unit, lie: Lie) -> float:
        """What it costs to leave an enemy lying so."""
        return (_READY if self._commanded else _IDLE) * self.prospect(enemy, lie, self.allies)

    def standing(self, unit: Unit, lie: Lie) -> float:
        """What it is worth to have an ally lying so, when the turn ends."""
        assert unit.die
        place = disc(unit, lie)
        value = self.ready * self.prospect(unit, lie, self.enemies) - self.cost(unit, *self._risk(place))
        if self._is_pinned(place, lie):
            value -= self.worth.prize(unit) * (0.9 if unit.is_ogre else 0.15)
        if unit.is_ogre:
            value += self.worth.health(unit, unit.die.faces[lie.face].number)
            for post in (each for each in self.enemies if each.unit.die is None):
                value -= _APPROACH * self.worth.prize(post.unit) * math.hypot(post.x - lie.x, post.y - lie.y)
        return value

    def cost(self, unit: Unit, aimed: float, blanket: float) -> float:
        """Of the risks that an ally runs. The enemy can take only so many of its chances."""
        other = max((risk for number, risk in self._risks.items() if number != unit.id), default=0)
        spill = _SPILL if self._commanded else _NO_SPILL
        return _CAUTION * max(max(aimed - other, 0) + spill * min(aimed, other), blanket * _SPILL)

    def threats(self, unit: Unit | None, x: float, y: float, radius: float) -> Iterator[Gun]:
        """The enemy's Weapons that could hit an ally there."""
        for gun, screen in self._guns:
            away = gun.reach(x, y, radius)
            if away is not None and all(near > away or each.unit is unit for near, each in screen):
                yield gun

    def from_hand(self, unit: Unit, face: int) -> float:
        """What the enemy can expect from throwing a die at an ally."""
        key = unit.id, face
        if key not in self._from_hand:
            landings = (self.worth.landing(each, unit, face) for each in self._throwers)
            self._from_hand[key] = max((sum(each) / len(each) for each in landings), default=0)
        return self._from_hand[key]

    def room(self, x: float, y: float) -> float:
        """To the nearest edge or obstacle; less than nothing off the table."""
        table = self.view.setting.table
        top = table.tabletop
        if top.shape == "round":
            room = top.width / 2 - math.hypot(x, y)
        else:
            room = min(top.width / 2 - abs(x), top.depth / 2 - abs(y))
        return min(room, table.room(Point(x, y))) if table.obstacles else room

    @cached_property
    def _guns(self) -> list[tuple[Gun, list[tuple[float, Disc]]]]:
        """The enemy's, each with the allies that draw its fire by being closest."""
        guns = (
            gun for each in self.enemies if each.unit.die for gun in self.guns(each.unit, each.unit.place)
        )
        return [(gun, _seen(gun, self.allies)[:2] if gun.weapon.range == "short" else []) for gun in guns]

    @cached_property
    def _risks(self) -> dict[int, float]:
        return {each.unit.id: self._risk(each)[0] for each in self.allies if each.unit.die}

    def _risk(self, ally: Disc) -> tuple[float, float]:
        """The worst that one shot at it would do, and the worst that an all-range shot would."""
        if ally.unit.is_ogre:
            # Its side is already counted, as its health.
            return 0, 0
        aimed, blanket = self.from_hand(ally.unit, ally.face), 0.0
        for gun in self.threats(ally.unit, ally.x, ally.y, ally.radius):
            hit = self.worth.hit(gun.weapon, ally.unit, ally.face)
            aimed, blanket = max(aimed, hit), max(blanket, hit * (gun.weapon.range == "all"))
        return max(aimed, ally.unit.points * self.underfoot(ally.x, ally.y, ally.radius)), blanket

    def underfoot(self, x: float, y: float, radius: float) -> float:
        """The chance that an Ogre, of either side, soon rolls over a die there."""
        gaps = (
            (math.hypot(each.x - x, each.y - y) - radius) / each.radius
            for each in self.dice
            if each.unit.is_ogre
        )
        return min(max(1 - (min(gaps, default=9) - 1.5) / 2.5, 0), 1)

    def _is_pinned(self, ally: Disc, lie: Lie) -> bool:
        unit = ally.unit
        assert unit.die
        others = [each for each in self.dice if each.unit is not unit and each.unit.is_ogre >= unit.is_ogre]
        for corner in unit.die.faces[lie.face].red[:1]:
            x, y = toward(geometry.bearing(lie, corner), ally.radius, lie.centre)
            if any(math.hypot(each.x - x, each.y - y) < each.radius + ally.radius for each in others):
                return True
            return not unit.is_ogre and self.room(x, y) < ally.radius
        return False


def _seen(gun: Gun, targets: list[Disc]) -> list[tuple[float, Disc]]:
    """The closest first, less those that Dodge."""
    seen = [
        (away if each.unit.die else math.inf, each)
        for each in targets
        if (away := gun.reach(each.x, each.y, each.radius)) is not None
    ]
    seen.sort(key=lambda each: each[0])
    return seen[:1] + [each for each in seen[1:] if not _dodges(each[1])]


def _dodges(target: Disc) -> bool:
    return target.unit.die is not None and target.unit.die.faces[target.face].effect == "dodge"
