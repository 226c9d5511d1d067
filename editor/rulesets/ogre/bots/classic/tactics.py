"""The 1986 Ogre's short-range intelligence: a hex is worth its attack, less its damage, plus its draw."""

from __future__ import annotations

from typing import NamedTuple

from .....engine.places import DISTANCE, Lazy, Place
from ... import movement
from ...state import State
from ...unit import Unit
from ..outlook import Outlook
from .constants import Constants
from .marks import TANK, Mark, is_howitzer, survey
from .paths import Path, Pathfinder
from .strategy import Target, starts
from .weapons import Aim, Arsenal, exposure

# In hexes towards the target: what coming no nearer counts as.
_DAWDLING = -0.5
# An attack is an easy kill if it is worth this much, and the damage is at most this share of it.
_RICH, _SAFE = TANK / 2, 0.1
# With this chance of a hit, the target is as good as dealt with.
_DONE = 0.5 - 1e-9
# The draw of the way out is multiplied by this: it leaves as quickly as it can.
_HOMEWARD = 4


class Appraisal(NamedTuple):
    path: Path
    attack: float
    damage: float
    draw: float

    @property
    def value(self) -> float:
        return self.attack - self.damage + self.draw

    @property
    def end(self) -> Place:
        assert isinstance(self.path.route.footing, int)
        return self.path.route.footing // 2


class Tactician:
    """Good for one look at a position. Progress is measured from `origin`, or else from where the Ogre is."""

    def __init__(
        self,
        view: State,
        outlook: Outlook,
        ogre: Unit,
        targets: list[Target],
        constants: Constants,
        origin: int | None = None,
    ) -> None:
        self._view, self._ogre, self._targets, self._constants = view, ogre, targets, constants
        self._arsenal = Arsenal(ogre, constants.missiles)
        self._origins = starts(view, ogre) if origin is None else [origin]
        moving = view.phase != "fire"
        stride = movement.allowance(view, ogre) + 1 if moving else 0
        # In firing, those out of range matter only to whether its missiles are in danger.
        threats = moving or self._arsenal.has_missiles
        self._marks = marks = survey(view, outlook, ogre, stride + max(0, self._arsenal.range), threats)
        self._quarry = quarry = targets[0].unit if targets else None
        if quarry and (goal := quarry.at) is not None:
            # Of two equally valuable defenders, the one nearer the long-range target is fired on.
            marks.sort(key=lambda mark: DISTANCE[mark.at - goal])
        self._outlooks: Lazy[int, tuple[list[tuple[int, int]], list[int]]] = Lazy(self._look)

    def shots(self) -> list[Aim]:
        """From where it stands, in order."""
        sighted, threats = self._outlooks[self._origins[0]]
        marks = self._marks
        return self._arsenal.deploy([(marks[n], far) for n, far in sighted], [marks[n] for n in threats])[0]

    def appraisals(self) -> list[Appraisal]:
        view, ogre, constants = self._view, self._ogre, self._constants
        entering = ogre.at is None
        distances = [min(map(each.field.cost, self._origins)) + entering for each in self._targets[:2]]
        leaving = bool(self._targets and self._targets[0].exits)
        draw = constants.draw * (_HOMEWARD if leaving else constants.umbrella if self._is_shelled() else 1)
        per_hex = draw / ogre.speed
        found = []
        for path in Pathfinder(view, ogre, self._marks).paths():
            route = path.route
            end = route.footing
            assert isinstance(end, int)
            attack, incoming, dealt_with = self._exchange(path, end)
            attack += constants.tread * path.stripped
            damage = constants.damage * (incoming + path.braved) + constants.tread * path.treads
            if route.rolls:
                # To be stuck is to lose every tread.
                damage += constants.tread * (route.risk * ogre.treads + route.attacks)
            if not distances:
                pull = 0.0
            elif dealt_with and len(distances) > 1:
                pull = draw + per_hex * (distances[1] - self._targets[1].field.cost(end))
            else:
                nearer = distances[0] - self._targets[0].field.cost(end)
                pull = per_hex * (nearer or _DAWDLING)
                if nearer < 0 and not attack:
                    pull -= constants.wimp
            if attack >= _RICH and damage <= _SAFE * attack and not leaving:
                pull += constants.foray * attack
            found.append(Appraisal(path, attack, damage, pull))
        return found

    def _is_shelled(self) -> bool:
        """It begins its move under a howitzer's umbrella."""
        here = self._origins[0] // 2
        guns = (mark for mark in self._marks if is_howitzer(mark.unit))
        return self._ogre.at is not None and any(mark.reach[here] for mark in guns)

    def _look(self, where: int) -> tuple[list[tuple[int, int]], list[int]]:
        """By index, the marks in range of a footing with their distances, and those that can fire on it."""
        at, marks = where // 2, self._marks
        # Rule 7.144: under water it cannot fire, and few can fire on it.
        if where % 2 and self._ogre.kind.water == "submerges":
            return [], [n for n, mark in enumerate(marks) if mark.plunging and mark.reach[at]]
        reach = self._arsenal.range
        return (
            [(n, far) for n, mark in enumerate(marks) if (far := DISTANCE[mark.at - at]) <= reach],
            [n for n, mark in enumerate(marks) if mark.strength and mark.reach[at]],
        )

    def _exchange(self, path: Path, end: int) -> tuple[float, float, bool]:
        """The attack value, the strength left to fire back, and whether the target is as good as hit."""
        marks, attack = self._marks, 0.0
        sighted, threats = self._outlooks[end]
        hits: dict[Mark, float] = {}
        if path.struck:
            marks = marks.copy()
            for number, left in path.struck:
                attack += marks[number].value - left.value
                marks[number], hits[left] = left, left.hit
        firing = [marks[n] for n in threats]
        if sighted:
            hits |= self._arsenal.deploy([(marks[n], far) for n, far in sighted if marks[n].hit < 1], firing)[
                1
            ]
        dealt_with = False
        for mark, hit in hits.items():
            attack += mark.value * hit
            if mark.unit is self._quarry and hit >= _DONE and not mark.part:
                dealt_with = True
        return attack, exposure(firing, hits), dealt_with
