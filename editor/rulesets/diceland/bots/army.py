"""Buying an army."""

from __future__ import annotations

from random import Random
from statistics import fmean

from ....engine.kit import muster
from ....engine.kit.actions import Buy
from ....model.diceland.dice import FACES
from ..state import State, Unit
from .worth import Worth

# What a face that Calls adds to a die's merit, with a Command Post to use the crowd and without.
_COMMANDED, _CALLER = 0.25, 0.05
_POST = 1.0
_SWEPT = 1.0
# The higher, the more it keeps to the best buys.
_KEENNESS = 3


class Buyer:
    """It favours dice that score more than they give away, with a taste of its own in each game."""

    def __init__(self, view: State, random: Random) -> None:
        self._random = random
        worth = Worth(view)
        shelf = [_sample(view, each) for each in muster.offers(view)]
        known = {each.type: each for each in view.units.values() if each.side != view.side and each.die}
        foes = list(known.values()) or [each for each in shelf if each.die]
        has_post = any(each.die is None for each in view.fielded(view.side))
        caller = _COMMANDED if has_post else _CALLER
        self._liking = {
            each.type: _merit(worth, each, foes, caller) ** _KEENNESS * random.expovariate(1)
            for each in shelf
        }

    def choose(self, view: State, offers: list[Buy]) -> Buy:
        # Dice first: a side that has none has lost.
        offers = [each for each in offers if each.kind in view.setting.dice] or offers
        weights = [self._liking.get(each.kind, 0) + 1e-9 for each in offers]
        return self._random.choices(offers, weights)[0]


def _sample(view: State, offer: Buy) -> Unit:
    """Its id is no real unit's, nor another type's."""
    kind, number = view.setting.catalogue[offer.kind], list(view.setting.catalogue).index(offer.kind)
    return view.setting.unit(
        id=-1 - number,
        kind=kind,
        name="",
        side=view.side,
        group=offer.group,
        origin=None,
        tags=(),
        budget=None,
    )


def _merit(worth: Worth, unit: Unit, foes: list[Unit], caller: float) -> float:
    if unit.die is None:
        return _POST
    calls = sum(face.effect == "call" for face in unit.die.faces)
    gain = fmean(worth.against(unit, foe) for foe in foes) * (1 + caller * calls)
    return gain / (1 + fmean(_loss(worth, unit, foe) for foe in foes))


def _loss(worth: Worth, unit: Unit, foe: Unit) -> float:
    """An Ogre's all-range Weapon comes on top, since it hits a whole crowd of weak dice."""
    sweeps = [each for up in FACES for each in worth.weapons(foe, up) if foe.is_ogre and each.range == "all"]
    swept = sum(worth.hit(each, unit, up) for each in sweeps for up in FACES) / len(FACES) ** 2
    return worth.against(foe, unit) + _SWEPT * swept
