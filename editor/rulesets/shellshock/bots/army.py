"""Buying an army."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean

from ....engine.forces import Force, Purse
from ....engine.kit import muster
from ....model.limits import MAX_UNITS
from .. import deployment
from ..state import State, Unit
from .odds import Odds, stations

# It draws so many armies, and takes the strongest. More would make every game's army the same.
_DRAWS = 6
# The meetings by which a type is rated: the side struck, and the range.
_MEETINGS = ((0, 6), (1, 9), (0, 14), (1, 18))
_CRUISING = 5
_SLIGHT = 0.01


def shopping_list(view: State, force: Force, purse: Purse, odds: Odds, random: Random) -> list[str]:
    models = {kind: _model(view, force, kind) for kind in purse.prices}
    taken = view.standing()
    rooms = {
        kind: sum(force.arrives or at not in taken for at in deployment.hexes_for(view, model))
        for kind, model in models.items()
    }
    rivals = view.enemies(force.side)[:6] or list(models.values())
    strengths = {kind: _strength(view, model, rivals, odds) for kind, model in models.items()}
    had = muster.bought(view, force, purse)
    waiting = sum(each.group == force.id and each.fate == "waiting" for each in view.units.values())

    def draw() -> list[str]:
        army: list[str] = []
        left, caps = purse.amount(view) - muster.cost(purse, had), purse.caps
        while kinds := [
            kind
            for kind, price in purse.prices.items()
            if price <= left
            and rooms[kind] > (0 if force.arrives else waiting + len(army))
            and (kind not in caps or (had + army).count(kind) < caps[kind])
            and len(view.units) + len(army) < MAX_UNITS
        ]:
            army += random.choices(kinds, [strengths[each] / float(purse.prices[each]) for each in kinds])
            left -= purse.prices[army[-1]]
        return army

    return max((draw() for _ in range(_DRAWS)), key=lambda army: sum(strengths[each] for each in army))


def _model(view: State, force: Force, kind: str) -> Unit:
    model = view.setting.unit(
        id=0,
        kind=view.setting.catalogue[kind],
        name="",
        side=force.side,
        group=force.id,
        origin=None,
        tags=force.tags,
        budget=None,
    )
    model.at, model.speed = next(iter(view.setting.ground.terrain)), min(_CRUISING, model.vehicle.top_speed)
    return model


def _strength(view: State, unit: Unit, rivals: Sequence[Unit], odds: Odds) -> float:
    """By Lanchester's square law, it is the root of what it destroys in the time that it lasts."""

    def harm(shooter: Unit, target: Unit) -> float:
        return fmean(
            sum(
                odds.best(view, shooter.vehicle, each, shooter.kreigs, target, *meeting).harm
                for each in armed
            )
            for armed in [stations(shooter)]
            for meeting in _MEETINGS
        )

    dealt = fmean(min(harm(unit, each), 1) * each.sheet.ecv for each in rivals)
    taken = fmean(min(harm(each, unit), 1) for each in rivals)
    return sqrt((dealt + _SLIGHT) / (taken + _SLIGHT))
