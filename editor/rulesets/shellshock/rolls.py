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
Luck = Literal["choke", "lucky", "instant_death"] | None


class Roll(NamedTuple):
    dice: tuple[int, ...]
    spread: tuple[int, ...]
    luck: Luck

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
    return Roll(tuple(rolled), sweep, _luck(sum(rolled), tens, *_switches(options)))


def outcomes(
    hit_dice: tuple[int, ...], spread: int, options: Mapping[str, OptionValue]
) -> Mapping[tuple[int, Luck], float]:
    """The chance of each total, spreadfire included, with each kind of luck."""
    return _outcomes(hit_dice, spread, *_switches(options))


@lru_cache(maxsize=4096)
def chance(hit_dice: tuple[int, ...], need: int, spread: int = 0, choke: bool = False) -> float:
    shares = _outcomes(hit_dice, spread, choke, False, False).items()
    return sum(share for (total, luck), share in shares if total >= need and luck != "choke")


def _switches(options: Mapping[str, OptionValue]) -> tuple[bool, bool, bool]:
    return bool(options["choke"]), bool(options["lucky"]), bool(options["instant_death"])


def _luck(natural: int, tens: int, choke: bool, lucky: bool, instant_death: bool) -> Luck:
    if instant_death and tens >= 4:
        return "instant_death"
    if lucky and tens >= 2:
        return "lucky"
    return "choke" if choke and natural <= _CHOKE else None


@lru_cache(maxsize=256)
def _outcomes(
    hit_dice: tuple[int, ...], spread: int, choke: bool, lucky: bool, instant_death: bool
) -> Mapping[tuple[int, Luck], float]:
    found: dict[tuple[int, Luck], float] = defaultdict(float)
    for (natural, tens), share in _totals(hit_dice).items():
        luck = _luck(natural, tens, choke, lucky, instant_death)
        for (more, _), other in _totals((6,) * spread).items():
            found[natural + more, luck] += share * other
    return dict(found)


@lru_cache(maxsize=64)
def _totals(dice: tuple[int, ...]) -> Mapping[tuple[int, int], float]:
    """By the sum, and the number of tens that were rolled again."""
    if not dice:
        return {(0, 0): 1}
    faces = {(face, 0): 1 / dice[0] for face in range(1, dice[0] + 1)}
    if dice[0] == _TEN:
        faces = {
            (_TEN * tens + face, tens): 0.1 ** (tens + 1)
            for tens in range(_MOST_TENS)
            for face in range(1, _TEN)
        }
    totals: dict[tuple[int, int], float] = defaultdict(float)
    for (face, tens), share in faces.items():
        for (rest, more), other in _totals(dice[1:]).items():
            totals[face + rest, tens + more] += share * other
    return totals
