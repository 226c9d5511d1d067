"""The hit dice, and the chance that they reach a number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from ...engine.game import Dice
from ...model.scenario import OptionValue

_TEN, _CHOKE = 10, 4
# More tens in a row than this are too rare to show in a chance.
_MOST_TENS = 6


class Roll(NamedTuple):
    dice: tuple[int, ...]
    spread: tuple[int, ...]
    luck: Literal["choke", "lucky", "instant_death"] | None

    def reaches(self, need: int) -> bool:
        return self.luck != "choke" and sum(self.dice) + sum(self.spread) >= need


def roll(dice: Dice, hit_dice: tuple[int, ...], spread: int, options: Mapping[str, OptionValue]) -> Roll:
    """Each hit die in turn, a ten-sided one again for as long as it shows 10; then the spreadfire dice."""
    rolled, tens = [], 0
    for faces in hit_dice:
        rolled.append(dice.roll(faces))
        while faces == rolled[-1] == _TEN:
            rolled.append(dice.roll(faces))
            tens += 1
    sweep = tuple(dice.roll(6) for _ in range(spread))
    if options["instant_death"] and tens >= 4:
        return Roll(tuple(rolled), sweep, "instant_death")
    if options["lucky"] and tens >= 2:
        return Roll(tuple(rolled), sweep, "lucky")
    return Roll(tuple(rolled), sweep, "choke" if options["choke"] and sum(rolled) <= _CHOKE else None)


@lru_cache(maxsize=4096)
def chance(hit_dice: tuple[int, ...], need: int, spread: int = 0, choke: bool = False) -> float:
    totals = {total: share for total, share in _totals(hit_dice).items() if total > _CHOKE or not choke}
    sweeps = _totals((6,) * spread)
    return sum(a * b for total, a in totals.items() for more, b in sweeps.items() if total + more >= need)


@lru_cache(maxsize=64)
def _totals(dice: tuple[int, ...]) -> Mapping[int, float]:
    if not dice:
        return {0: 1}
    faces = dict.fromkeys(range(1, dice[0] + 1), 1 / dice[0])
    if dice[0] == _TEN:
        faces = {
            _TEN * tens + face: 0.1 ** (tens + 1) for tens in range(_MOST_TENS) for face in range(1, _TEN)
        }
    totals: dict[int, float] = defaultdict(float)
    for face, share in faces.items():
        for rest, other in _totals(dice[1:]).items():
            totals[face + rest] += share * other
    return totals
