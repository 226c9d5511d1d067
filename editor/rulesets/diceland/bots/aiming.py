"""Which die to throw, and where."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import NamedTuple

from ....hexes.geometry import Point
from ....maps.table import toward
from ....model.diceland.dice import FACES
from .. import actions as a
from .. import flight, geometry
from ..state import Unit
from .outlook import Disc, Gun, Outlook

_TARGETS, _SPOTS_BESIDE, _SPOTS_ANYWHERE = 3, 2, 4
# A throw at a die lands this many of its radii short, with this force, and so often tumbles it.
_RUN_UP, _RAMMING, _TUMBLES = 3, 4, 0.35
# Inches that it needs behind it, or it may be knocked off the table.
_RUN_OFF = 7
# What a die that Calls or Jumps gains, as a share of a throw.
_CHAIN = 0.8


class Spot(NamedTuple):
    at: Point
    force: int
    # The chance that a die aimed there rests flat.
    safety: float
    # The closest enemy, and the chance of tumbling it.
    target: Disc | None
    tumbles: float
    threats: list[Gun]
    underfoot: float


class Aim:
    """For one decision."""

    def __init__(self, outlook: Outlook, random: Random) -> None:
        self._outlook, self._random, self._worth = outlook, random, outlook.worth
        self._stance = outlook.view.setting.table.stances[outlook.view.side]
        self._best: dict[str, tuple[float, Spot]] = {}
        self._hand = outlook.view.hand(outlook.view.side)

    def throw(self, dice: list[Unit], caller: Unit | None) -> tuple[float, a.Throw]:
        """The best for any of these dice, and its worth."""
        for unit in dice:
            if unit.type not in self._best:
                valued = ((self._value(unit, spot), spot) for spot in self._spots)
                self._best[unit.type] = max(valued, key=lambda each: each[0])
        unit = max(dice, key=lambda each: self._best[each.type][0])
        value, spot = self._best[unit.type]
        return value, a.Throw(
            unit.id, *spot.at, self._stance.forward, spot.force, caller.id if caller else None
        )

    def _value(self, unit: Unit, spot: Spot) -> float:
        assert unit.die
        outlook, worth, target = self._outlook, self._worth, spot.target
        shots = list(worth.landing(unit, target.unit, target.face)) if target else [0.0] * len(FACES)
        if target and spot.tumbles:
            change = spot.tumbles * (worth.against(unit, target.unit) - sum(shots) / len(FACES))
            shots = [each + change for each in shots]
        total = aimed = blanket = 0.0
        for up in FACES:
            shots[up] = max(shots[up], self._from_afar(unit, up))
            hits = [(worth.hit(gun.weapon, unit, up), gun.weapon.range) for gun in spot.threats]
            aimed += max(outlook.from_hand(unit, up), unit.points * spot.underfoot, *(hit for hit, _ in hits))
            blanket += max((hit for hit, reach in hits if reach == "all"), default=0)
            total += shots[up]
        mean = total / len(FACES)
        gain = 0.0
        for shot, face in zip(shots, unit.die.faces, strict=True):
            throws_on = face.effect == "jump" or (face.effect == "call" and self._can_call(unit, face.calls))
            again = _CHAIN * mean * (1 + outlook.ready * (face.effect == "call")) * throws_on
            gain += max(shot, again) / len(FACES)
        risk = outlook.cost(unit, aimed / len(FACES), blanket / len(FACES))
        return spot.safety * (gain + outlook.ready * mean - risk) - (1 - spot.safety) * max(risk, 1)

    def _from_afar(self, unit: Unit, up: int) -> float:
        """What long range and all range can expect, wherever the die lands."""
        ranges = {each.range for each in self._worth.weapons(unit, up)}
        if ranges <= {"short"}:
            return 0
        shots = [self._worth.landing(unit, each.unit, each.face)[up] for each in self._outlook.enemies]
        best = max(shots, default=0)
        return sum(shots) if "all" in ranges else best + min(sum(shots) - best, best) / 3

    def _can_call(self, unit: Unit, family: str | None) -> bool:
        return any(each is not unit and (family is None or family in each.classes) for each in self._hand)

    @cached_property
    def _spots(self) -> list[Spot]:
        spots = [self._spot(*each) for each in self._aims() if self._outlook.room(*each[0]) > 0.1]
        return spots or [self._spot(Point(0, 0), 0, None)]

    def _aims(self) -> Iterator[tuple[Point, int, Disc | None]]:
        outlook, random, top = self._outlook, self._random, self._outlook.view.setting.table.tabletop
        dice = [each for each in outlook.enemies if each.unit.die and not each.unit.is_ogre]
        # The dearest, and of those the weakest.
        dice.sort(key=lambda each: (-each.unit.points, each.unit.face.number))
        for enemy in dice[:_TARGETS]:
            centre = Point(enemy.x, enemy.y)
            for _ in range(_SPOTS_BESIDE):
                yield (
                    _rounded(toward(random.uniform(0, 360), enemy.radius * random.uniform(4, 6), centre)),
                    0,
                    None,
                )
            beyond = toward(self._stance.forward, _RUN_OFF, centre)
            if enemy.unit.face.number > 4 and min(outlook.room(*beyond), outlook.room(*centre) - 3) > 2:
                yield _rounded(toward(self._stance.forward, -_RUN_UP * enemy.radius, centre)), _RAMMING, enemy
        depth = top.width if top.shape == "round" else top.depth
        for _ in range(_SPOTS_ANYWHERE + _SPOTS_BESIDE * (_TARGETS - len(dice[:_TARGETS])) // 2):
            yield (
                _rounded(Point(top.width * random.uniform(-0.4, 0.4), depth * random.uniform(-0.4, 0.4))),
                0,
                None,
            )

    def _spot(self, at: Point, force: int, rammed: Disc | None) -> Spot:
        outlook, radius = self._outlook, geometry.radius(2)
        spread = flight.scatter(self._stance, at, force)
        safety = _below((outlook.room(*at) - radius) / spread)
        target, closest = None, math.inf
        for other in outlook.dice:
            gap = math.hypot(other.x - at.x, other.y - at.y) - other.radius
            if other is not rammed:
                # On an Ogre it would lie tilted; a smaller die is only shoved.
                safety *= 1 - _below((radius - gap) / spread) * (0.7 if other.unit.is_ogre else 0.15)
            if other.unit.side != outlook.view.side and gap < closest:
                target, closest = other, gap
        target = rammed or target or next(iter(outlook.enemies), None)
        # The target will have been shot by then.
        spared = target.unit if target and not target.unit.is_ogre else None
        threats = [gun for gun in outlook.threats(None, *at, radius) if gun.owner is not spared]
        return Spot(
            at, force, safety, target, _TUMBLES * bool(rammed), threats, outlook.underfoot(*at, radius)
        )


def _below(deviations: float) -> float:
    return (1 + math.erf(deviations / math.sqrt(2))) / 2


def _rounded(at: Point) -> Point:
    return Point(round(at.x, 1) + 0.0, round(at.y, 1) + 0.0)
