"""What the standard bot buys: a mix that suits the job which the scenario gives each group."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random

from ....engine.forces import Force
from ....model import orders as o
from ....model.forces import Choice
from .. import setup
from ..kinds import Kind
from ..state import State
from .outlook import Outlook

# Each type's share of a budget, in victory points. Other types are bought only when none of these can be.
Mix = Mapping[str, float]
_BATTLE: Mix = {"heavy_tank": 5, "missile_tank": 2.5, "gev": 3, "infantry": 5}
# To raid, to run for an exit, or to catch a train.
_RACE: Mix = {"gev": 8, "gev_pc": 1, "infantry": 1}
# To catch those who do.
_SCREEN: Mix = {"heavy_tank": 4, "missile_tank": 2, "gev": 4, "infantry": 5}
# A fixed gun earns its price only where the enemy has to come to it.
_GARRISON: Mix = {"heavy_tank": 5, "missile_tank": 4, "gev": 1, "howitzer": 1.5, "infantry": 5}
# An Ogre can keep out of a fixed gun's reach for most of its run.
_AGAINST_OGRES: Mix = {"heavy_tank": 7, "missile_tank": 5, "infantry": 5}
# Packages whose worth differs by less than this share are both taken at times.
_CLOSE = 0.3
# What a laser, and a tower that sees over everything, are worth in a package.
_LASER, _TOWER = 8, 22


def mix_for(view: State, outlook: Outlook, force: Force) -> Mix:
    aims, kinds = outlook.own, view.setting.kinds
    scout = setup.sample(view, force.id, kinds["gev"])
    orders = aims.errand(scout).orders
    if orders:
        return _GARRISON if isinstance(orders, o.Hold) else _BATTLE if isinstance(orders, o.Charge) else _RACE
    foes = [unit for unit in view.units.values() if unit.side != force.side and unit.kind.role != "missile"]
    own = [unit for unit in view.units.values() if unit.side == force.side]
    trains = [unit for unit in foes if unit.kind.role == "train" and aims.is_objective(view, unit)]
    catches = any(unit.at is None and view.setting.forces[unit.group].first_turn(view) < 3 for unit in trains)
    raids = aims.spoils(view).total > 50
    if catches or raids or (aims.exits(scout) and not trains):
        return _RACE
    attacks = any(
        unit.immobile and aims.is_objective(view, unit) for unit in foes if unit.kind.role != "ogre"
    )
    guards = not (force.arrives or attacks) and any(outlook.is_ward(view, unit) for unit in own)
    if foes and all(unit.kind.role == "ogre" for unit in foes):
        return _AGAINST_OGRES
    rivals = [outlook.aims[side] for side in view.setting.playing if side != force.side]
    if any(each.spoils(view).total > 50 for each in rivals) or any(
        outlook.aims[unit.side].exits(unit) for unit in foes if unit.kind.second_move
    ):
        return _SCREEN
    return _GARRISON if guards else _BATTLE


def need(kind: Kind, mix: Mix, owned: float) -> tuple[bool, float]:
    """The least is bought next. `owned` counts the squads or counters that the group has."""
    share = mix.get(kind.like, 0)
    spent = (owned + kind.figures.squads / 2) * max(kind.figures.points, 1)
    if share:
        return False, spent / share
    return True, spent / (1 if kind.move and kind.weapons else 0.01)


def packages(view: State, force: Force, choice: Choice, random: Random) -> list[str]:
    """By their points, counting a budget as what it buys, with a whim between those that are close."""
    kinds = view.setting.kinds

    def worth(package: str) -> float:
        total: float = sum(
            unit.count * (_worth(kinds[unit.type]) + unit.stats.get("defense", 0))
            for unit in force.units
            if unit.package == package
        )
        for purse in force.purses.values():
            if purse.package == package:
                rates = (kinds[each].figures.points / price for each, price in purse.prices.items())
                total += float(purse.amount(view) * max(rates, default=0))
        return total * (1 + _CLOSE * random.random())

    return sorted((package.id for package in choice.packages), key=worth, reverse=True)


def _worth(kind: Kind) -> float:
    if kind.figures.laser:
        return _TOWER if kind.figures.laser == "tower" else _LASER
    return max(kind.figures.points, 1)
