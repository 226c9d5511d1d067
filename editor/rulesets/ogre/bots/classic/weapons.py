"""How the 1986 Ogre shares out its weapons. The same steps value a hex and fire from it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from ... import fire
from ...kinds import Weapon
from ...unit import Unit
from .marks import SQUAD, Mark

# After 1-2 from the bottom of the list, these odds from the top, and whether a defense of 1 is included.
_PASSES = ((1, True), (2, False), (3, False), (4, False), (2, True), (3, True), (4, True))
_CERTAIN = 1 - 1e-9

# A defender within range of some weapon, and its distance.
Sighting = tuple[Mark, int]


class Aim(NamedTuple):
    weapon: Weapon
    guns: int
    mark: Mark
    chance: float


@lru_cache(maxsize=4096)
def share_antipersonnel(guns: int, defenses: tuple[int, ...], attack: float = 1) -> tuple[int, ...]:
    """The guns for each target, given the strongest first. A step that cannot be afforded is skipped."""
    shares = [0] * len(defenses)
    order = range(len(defenses))
    steps = [(0.5, each) for each in reversed(order)]
    steps += [(odds, each) for odds, ones in _PASSES for each in order if ones or defenses[each] > 1]
    for odds, each in steps:
        more = max(1, ceil(odds * defenses[each] / attack)) - shares[each]
        if 0 < more <= guns:
            shares[each] += more
            guns -= more
            if not guns:
                break
    if shares:
        shares[-1] += guns
    return tuple(shares)


class Arsenal:
    """What an Ogre has yet to fire in this turn."""

    def __init__(self, ogre: Unit, release: float) -> None:
        self._release, self._swept = release, ogre.swept
        ready = [(each, count) for each in ogre.kind.weapons.values() if (count := ogre.unfired(each))]
        ready.sort(key=lambda each: each[0].range)
        self._antipersonnel = [each for each in ready if each[0].antipersonnel]
        self._missiles = [each for each in ready if each[0].missile]
        self._batteries = [each for each in ready if not (each[0].antipersonnel or each[0].missile)]
        self.has_missiles = bool(self._missiles)
        self.range = ready[-1][0].range if ready else -1

    def deploy(
        self, sighted: Sequence[Sighting], threats: Sequence[Mark]
    ) -> tuple[list[Aim], dict[Mark, float]]:
        """The shots in order, and each sighted defender's chance of being hit.

        Of equally valuable defenders the first is chosen. `threats` are those that can fire on the hex.
        """
        aims: list[Aim] = []
        hits = {mark: mark.hit for mark, _ in sighted}
        for weapon, count in self._antipersonnel:
            if marks := [mark for mark, distance in sighted if distance <= weapon.range]:
                self._sweep(weapon, count, marks, aims, hits)
        if batteries := self._batteries:
            shortest, longest = batteries[0][0].range, batteries[-1][0].range
            # Main batteries wait only if they have a target that the secondaries cannot reach.
            if not any(shortest < distance <= longest for _, distance in sighted):
                batteries = batteries[::-1]
            for weapon, count in batteries:
                if marks := [mark for mark, distance in sighted if distance <= weapon.range]:
                    _one_by_one(weapon, count, marks, aims, hits, 0)
        if self._missiles:
            endangered = exposure(threats, hits) >= self._release
            for weapon, count in self._missiles:
                marks = [m for m, distance in sighted if distance <= weapon.range and (m.prime or endangered)]
                # The manual's doctrine forbids a missile for a single squad.
                _one_by_one(weapon, count, marks, aims, hits, SQUAD)
        return aims, hits

    def _sweep(
        self,
        weapon: Weapon,
        count: int,
        marks: list[Mark],
        aims: list[Aim],
        hits: dict[Mark, float],
    ) -> None:
        marks = [
            mark
            for mark in marks
            if mark.hit < 1 and not mark.unit.hidden
            if fire.strength(weapon, mark.unit) and mark.unit.team not in self._swept
        ]
        if not marks:
            return
        # Rule 7.051: one gun is sure of an unarmored target such as the command post.
        bare = sorted((mark for mark in marks if not mark.defense), key=lambda mark: -mark.value)[:count]
        marks = sorted((mark for mark in marks if mark.defense), key=lambda mark: -mark.defense)
        shares = share_antipersonnel(
            count - len(bare), tuple([mark.defense for mark in marks]), weapon.attack
        )
        for mark, guns in zip(bare + marks, (1,) * len(bare) + shares, strict=True):
            if chance := mark.chance_of(guns * weapon.attack):
                aims.append(Aim(weapon, guns, mark, chance))
                hits[mark] += (1 - hits[mark]) * chance


def exposure(threats: Sequence[Mark], hits: dict[Mark, float]) -> float:
    """The attack strength of the defenders, less the share of each that the Ogre expects to hit."""
    return sum([mark.strength * (1 - hits.get(mark, mark.hit)) for mark in threats])


def _one_by_one(
    weapon: Weapon, count: int, marks: list[Mark], aims: list[Aim], hits: dict[Mark, float], least: float
) -> None:
    """Each weapon takes the defender with most value left, if that is more than `least`."""
    marks = [mark for mark in marks if mark.chance(weapon)]
    left = [mark.value * (1 - hits[mark]) for mark in marks]
    for _ in range(count if marks else 0):
        most = max(left)
        number = left.index(most)
        mark = marks[number]
        if most <= least or hits[mark] > _CERTAIN:
            return
        chance = mark.chance(weapon)
        # Damage to a building adds up; other shots are independent tries.
        hit = hits[mark] + chance * (1 if mark.unit.structure else 1 - hits[mark])
        hits[mark] = hit = min(1, hit)
        left[number] = mark.value * (1 - hit)
        aims.append(Aim(weapon, 1, mark, chance))
