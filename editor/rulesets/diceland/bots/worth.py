"""What a hit is worth to whoever lands it, in points. These are a player's estimates, not rules."""

from __future__ import annotations

import math
from collections.abc import Iterator
from statistics import fmean

from ....model.diceland.dice import FACES, Face, beyond
from .. import sight
from ..kinds import ARMOR, POST_ARMOR, TREADS
from ..shooting import TREAD_BLOCK
from ..sight import Weapon
from ..state import State, Unit

_POST, _DECISIVE = 12, 60
# As shares of a die's value: a step of damage, and the step that leaves it on Side 1.
_DENT, _LAST_DENT = 0.1, 0.3
# As shares of an Ogre's value: all its treads, and the scale of its side numbers.
_TREADS, _HEALTH = 0.3, 0.9
# A Weapon is worth so many of its shots, and an all-range shot hits so many dice.
_WEAPON, _CROWD = 1.5, 3
# By its number of arrows, the chance that a die lands seeing a given target.
_SEES = (0.0, 0.6, 0.88, 1.0)
_FURTHEST_GOAL = 300


def chance_to_see(weapon: Weapon) -> float:
    return 1.0 if None in weapon.corners else _SEES[len(set(weapon.corners))]


def is_killed(face: Face, weapon: Weapon, is_ogre: bool) -> bool:
    return face.immune != weapon.colour and (
        not face.red or (not is_ogre and weapon.strength >= (face.block or 0))
    )


class Worth:
    """For one game, once the armies are known."""

    def __init__(self, view: State) -> None:
        self._prizes = {
            unit.id: _prize(view, unit) for unit in view.units.values() if unit.is_ogre or unit.die is None
        }
        self._dice = [unit for unit in view.units.values() if unit.die and not unit.is_ogre]
        self._tolls: dict[tuple[int, str], float] = {}
        self._weapons: dict[object, list[Weapon]] = {}
        self._hits: dict[object, float] = {}
        self._landings: dict[object, list[float]] = {}

    def prize(self, unit: Unit) -> float:
        """For killing it."""
        return self._prizes.get(unit.id, unit.points)

    def weapons(self, unit: Unit, face: int) -> list[Weapon]:
        key = _state_of(unit), face
        if key not in self._weapons:
            self._weapons[key] = sight.weapons(unit, face)
        return self._weapons[key]

    def health(self, ogre: Unit, number: int) -> float:
        """Of an Ogre on this side. The low sides are the ones that matter."""
        return self.prize(ogre) * (1 - 1 / math.sqrt(number)) * _HEALTH

    def hit(self, weapon: Weapon, target: Unit, face: int) -> float:
        """If the target is not pinned."""
        key = weapon.strength, weapon.colour, _state_of(target), face
        if key not in self._hits:
            self._hits[key] = self._hit(weapon, target, face)
        return self._hits[key]

    def scratches(self, strength: int, ogre: Unit) -> Iterator[tuple[float, str | None]]:
        """For aiming at the treads, and at each system that would lose a circle."""
        assert ogre.die and ogre.die.card
        card = ogre.die.card
        yield self.treads(ogre, min(max(strength - TREAD_BLOCK, 0), ogre.left[TREADS])), None
        for system in card.systems:
            if ogre.left[system.id] and strength >= system.block:
                # A Weapon works until its last circle goes, but a missile is only one shot.
                share = 0.15 if system.expended else 1 / ogre.left[system.id]
                yield _WEAPON * self._toll(ogre, system.colour) * share, system.id

    def treads(self, ogre: Unit, dots: int) -> float:
        assert ogre.die and ogre.die.card
        return self.prize(ogre) * _TREADS * dots / sum(ogre.die.card.treads) if dots else 0

    def landing(self, unit: Unit, target: Unit, face: int) -> list[float]:
        """For each face on which a die may land, what it can expect from shooting the target."""
        key = _state_of(unit), _state_of(target), face
        if key not in self._landings:
            self._landings[key] = [
                max(
                    (chance_to_see(each) * self.hit(each, target, face) for each in self.weapons(unit, up)),
                    default=0,
                )
                for up in FACES
            ]
        return self._landings[key]

    def against(self, unit: Unit, target: Unit) -> float:
        """What it can expect from a throw, whichever way up the two are."""
        return fmean(sum(self.landing(unit, target, face)) for face in FACES) / len(FACES)

    def _toll(self, ogre: Unit, colour: str) -> float:
        """What one shot of an Ogre's Weapon takes from the army that faces it."""
        if (ogre.id, colour) not in self._tolls:
            foes = [each for each in self._dice if each.side != ogre.side]
            weapons = [each for up in FACES for each in self.weapons(ogre, up) if each.colour == colour]
            hits = [
                self.hit(weapon, foe, up) * (_CROWD if weapon.range == "all" else 1)
                for weapon in weapons[::3]
                for foe in foes
                for up in FACES
            ]
            self._tolls[ogre.id, colour] = fmean(hits) if hits else 0
        return self._tolls[ogre.id, colour]

    def _hit(self, weapon: Weapon, target: Unit, up: int) -> float:
        prize = self.prize(target)
        if target.die is None:
            armor = target.left[ARMOR]
            return prize if weapon.strength >= armor else prize * weapon.strength / (POST_ARMOR + armor)
        face = target.die.faces[up]
        if face.immune == weapon.colour:
            return 0
        if is_killed(face, weapon, target.is_ogre):
            return prize
        after = target.die.faces[beyond(up, face.red[0])]
        if not target.is_ogre:
            return prize * (_DENT if after.red else _LAST_DENT)
        step = self.health(target, face.number) - self.health(target, after.number)
        return step + max(value for value, _ in self.scratches(weapon.strength, target))


def _state_of(unit: Unit) -> object:
    """The same for units that are alike in all but where they lie."""
    return (unit.id, *unit.left.values()) if unit.left else unit.kind.id


def _prize(view: State, unit: Unit) -> float:
    """An Ogre or a Command Post is lost for good, so the scenario's victory may turn on it."""
    referee, enemy, trial = view.setting.referee, view.setting.opponent(unit.side), view.copy()
    usual = unit.points if unit.die else _POST
    lost = trial.units[unit.id]
    lost.fate, lost.fate_turn, lost.lost_to = "destroyed", view.turn, enemy
    result = referee.result_now(trial)
    if unit.die is None and result and result.winner == enemy:
        return _DECISIVE
    return usual + max(referee.points(trial, enemy) - referee.points(view, enemy), 0)


def goal(view: State, side: str) -> float:
    """The score, from dice killed, at which the side wins."""
    trial = view.copy()
    for points in range(view.standard_points(side), _FURTHEST_GOAL):
        trial.scored = {side: points}
        if (result := view.setting.referee.result_now(trial)) and result.winner == side:
            return points
    return float("inf")
