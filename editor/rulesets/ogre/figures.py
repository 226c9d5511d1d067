"""The figures of a type that a designer may change, and the parts that a unit may start without."""

from __future__ import annotations

from ...engine.ruleset import Stat
from ...model.forces import Unit
from .kinds import DISABLED, FIGURES, INTERNAL_MISSILES, STRUCTURE, STUCK, TREADS, Kind

# A weapon's own id stands for how many there are; these follow it after a dot.
WEAPON_FIGURES = {"attack": "Attack", "range": "Range", "defense": "Defense", "points": "Points"}
RAMMING = "ramming"
# A train keeps to its rails, so no other type may take its class.
FREE_MOBILITIES = ("infantry", "marine", "gev", "light_tracked", "heavy_tracked", "ogre", "wheeled")
_VEHICLES = ("armor", "transport")
_MOVERS = (*_VEHICLES, "infantry", "ogre", "command_post")


def mobilities_of(kind: Kind) -> tuple[str, ...]:
    return FREE_MOBILITIES if kind.role in _MOVERS else ()


def figures_of(kind: Kind) -> tuple[Stat, ...]:
    role, figures = kind.role, kind.figures
    vehicle, ogre = role in _VEHICLES, role == "ogre"
    # The rules for squads, train guns, lasers and a Superheavy's damage all assume a gun.
    gunned = role in ("infantry", "train") or bool(figures.laser or figures.weapons)
    armed = vehicle or role in ("infantry", "building", "train")
    fights = vehicle or role in ("infantry", "command_post", "train")
    offered = (
        (armed, "attack", "Attack", int(gunned), 99),
        (armed, "range", "Range", 0, 99),
        (vehicle, "guns", "Guns", 1, 9),
        (fights, "defense", "Defense", int(role in ("infantry", "train")), 99),
        (role == "building", STRUCTURE, "Structure points", 1, 500),
        (role in _MOVERS, "move", "Movement", int(ogre or role == "infantry"), 12),
        (vehicle, "second_move", "Second move", 0, 12),
        (ogre, TREADS, "Treads", 1, 240),
        (ogre, INTERNAL_MISSILES, "Internal missiles", 0, 99),
        (vehicle, "carries", "Squads carried", 0, 12),
        (role in _MOVERS, "size", "Size", 0, 9),
        (
            role not in ("mine", "dummy"),
            "points",
            "Points if captured" if ogre else "Victory points",
            0,
            1000,
        ),
    )
    found = [
        Stat(key, name, getattr(figures, key), low, high) for has, key, name, low, high in offered if has
    ]
    for stock in FIGURES.weapons if ogre else ():
        weapon = kind.weapons.get(stock.id)
        found.append(Stat(stock.id, "Number", weapon.count if weapon else 0, 0, 40, stock.name))
        found += [
            Stat(
                f"{stock.id}.{key}", name, getattr(weapon or stock, key), int(key != "points"), 99, stock.name
            )
            for key, name in WEAPON_FIGURES.items()
        ]
    ramming = (
        (vehicle, "costs_ogre", "Treads lost ramming it"),
        (vehicle and not figures.ramming.ogre_dice, "harms_ogre", "Treads its ram takes"),
        (ogre, "ogre_dice", "Dice against an Ogre"),
        (ogre, "building_dice", "Dice against a building"),
    )
    found += [
        Stat(f"{RAMMING}.{key}", name, getattr(figures.ramming, key), int(ogre), 20, "Ramming")
        for has, key, name in ramming
        if has
    ]
    return tuple(found)


def parts_of(kind: Kind) -> tuple[Stat, ...]:
    role, figures = kind.role, kind.figures
    parts = [(each.id, each.name, each.count) for each in kind.weapons.values() if role == "ogre"]
    if role == "ogre":
        parts += [(INTERNAL_MISSILES, "Internal missiles", figures.internal_missiles)]
        parts += [(TREADS, "Treads", figures.treads)]
    if role == "building":
        parts += [(STRUCTURE, "Structure points", figures.structure)]
    if role in _VEHICLES or (role == "command_post" and kind.move):
        parts += [(DISABLED, "Disabled", 1)]
    if role in _MOVERS and role != "infantry" and kind.move:
        parts += [(STUCK, "Stuck", 1)]
    return tuple(Stat(part, name, 0, 0, whole) for part, name, whole in parts if whole)


def losses(kind: Kind, unit: Unit) -> dict[str, int]:
    """What a unit starts without, as far as it has it to lose. A building keeps its last point."""
    if not unit.damage:
        return {}
    most = {part.id: part.highest for part in parts_of(kind)}
    if STRUCTURE in most:
        most[STRUCTURE] = unit.stats.get(STRUCTURE, most[STRUCTURE]) - 1
    lost = {part: min(unit.damage.get(part, 0), whole) for part, whole in most.items()}
    return {part: count for part, count in lost.items() if count > 0}


def printed_strength(kind: Kind) -> int:
    """What a fresh one, or one squad, adds to a total of attack strength."""
    return sum(
        each.attack * (kind.figures.internal_missiles if each.missile == "rack" else each.count)
        for each in kind.weapons.values()
        if kind.role == "ogre" or not each.antipersonnel
    )
