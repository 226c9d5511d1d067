"""How a defense fires on an Ogre: at the treads, or at its weapons with the longest range first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from .....engine.places import DISTANCE
from ... import fire
from ...actions import Attack, Shot
from ...kinds import TREADS, Weapon, column
from ...state import State
from ...unit import Unit
from .front import SHORT_RANGE, Phase

# The most guns that are tried together against one weapon.
_LARGEST_VOLLEY = 4


class Gun(NamedTuple):
    """One weapon, or one squad."""

    strength: float
    unit: Unit
    weapon: Weapon


def guns_on(view: State, units: Iterable[Unit], ogre: Unit) -> list[Gun]:
    """Those that can still fire on it."""
    assert ogre.at is not None
    return [
        Gun(strength, unit, weapon)
        for unit in units
        if unit.at is not None
        for weapon in unit.kind.weapons.values()
        if DISTANCE[unit.at - ogre.at] <= weapon.range and (count := unit.unfired(weapon))
        if (strength := fire.strength(weapon, ogre)) and not fire.why_silent(view, unit)
        for _ in range(count)
    ]


def next_attack(view: State, guns: Sequence[Gun], ogre: Unit, phase: Phase) -> Attack | None:
    arms = [each for each in ogre.kind.weapons.values() if ogre.weapons[each.id]]
    arms.sort(key=lambda each: (each.antipersonnel or not ogre.usable(each), -each.range))
    # Antipersonnel guns, and racks with nothing to fire, are left until the treads have gone.
    dangerous = [each.id for each in arms if not each.antipersonnel and ogre.usable(each)]
    parts = [
        *(dangerous if phase == "disarm" else ()),
        *[TREADS] * bool(ogre.treads),
        *(each.id for each in arms),
    ]
    for part in parts:
        volley = _at_treads(guns) if part == TREADS else _at_weapon(guns, fire.defense(view, ogre, part))
        if volley:
            counts = Counter((gun.unit.id, gun.weapon.id) for gun in volley)
            return Attack(tuple(Shot(*gun, count) for gun, count in counts.items()), ogre.id, part)
    return None


def _at_treads(guns: Sequence[Gun]) -> list[Gun]:
    """Rule 7.132: one unit at a time. Those of short range go first, as the others suit weapons better."""
    able = [gun for gun in guns if gun.strength >= 1]
    first = min(able, key=lambda gun: gun.weapon.range > SHORT_RANGE, default=None)
    return [gun for gun in able if first and gun.unit is first.unit and gun.weapon is first.weapon]


def _at_weapon(guns: Sequence[Gun], defense: int) -> list[Gun]:
    stock = Counter(gun.strength for gun in guns)
    wanted = Counter(
        _thriftiest(tuple(sorted((k, min(n, _LARGEST_VOLLEY)) for k, n in stock.items())), defense)
    )
    volley = []
    for gun in guns:
        if wanted[gun.strength]:
            wanted[gun.strength] -= 1
            volley.append(gun)
    return volley


@lru_cache(maxsize=1024)
def _thriftiest(stock: tuple[tuple[float, int], ...], defense: int) -> tuple[float, ...]:
    """The strengths that give the best chance of an X for each point spent; the fewest guns that do."""
    best, most, held = tuple[float, ...](), 0.0, dict(stock)
    for size in range(1, _LARGEST_VOLLEY + 1):
        for volley in combinations_with_replacement(held, size):
            odds = column(sum(volley), defense)
            rate = odds.x / sum(volley) if odds else 0
            if rate > most + 1e-9 and all(volley.count(each) <= held[each] for each in volley):
                best, most = volley, rate
    return best
