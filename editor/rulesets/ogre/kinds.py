"""The catalogue, compiled to plain records for play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ...model.ogre.catalogue import Effect, Role, UnitFigures, catalogue
from ...model.ogre.catalogue import Weapon as WeaponFigures

FIGURES = catalogue()
CONSTANTS = FIGURES.constants
# The weapon of a unit that has no record sheet; each squad has one.
GUN = "gun"
# What can be lost besides weapons.
TREADS = "treads"
STRUCTURE = "structure"
INTERNAL_MISSILES = "internal_missiles"
# States in which a unit may start, which `Unit.damage` counts among its parts.
DISABLED = "disabled"
STUCK = "stuck"
# Rule 7.051: the tag with which a scenario lets antipersonnel weapons harm a unit.
SOFT = "soft"
# Rule 5.022 counts stacks in squads: any other unit takes the room of three.
SLOT = 3


class Column(NamedTuple):
    """A column of the Combat Results Table."""

    name: str
    ratio: float
    results: tuple[Effect, ...]
    # The chances of an X and of a D.
    x: float
    d: float


@dataclass(frozen=True, slots=True)
class Weapon:
    id: str
    name: str
    attack: int
    range: int
    # How many a fresh unit has.
    count: int
    defense: int = 0
    points: int = 0
    antipersonnel: bool = False
    missile: str | None = None
    plunging: bool = False
    intercepts: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    """A type of unit. `figures` has its name and whatever else play seldom needs."""

    id: str
    role: Role
    classes: tuple[str, ...]
    weapons: Mapping[str, Weapon]
    # Its weapons, and the one that a command post has in an overrun (8.02).
    arms: Mapping[str, Weapon]
    move: int
    second_move: int
    mobility: str | None
    # How it takes to water, from its movement class.
    water: str | None
    # The room that one (one squad, for infantry) takes in a stack.
    bulk: int
    figures: UnitFigures
    # The stock type that it was made from, whose drawing it has.
    like: str


_GUARDS = Weapon(GUN, "Guards", CONSTANTS.command_post_attack, 0, 1)
_BULKY = ("armor", "ogre", "transport", "command_post", "unknown")


def kind_of(unit: UnitFigures, arsenal: Sequence[WeaponFigures] = FIGURES.weapons, like: str = "") -> Kind:
    weapons = {}
    if unit.attack:
        name = "Squad" if unit.role == "infantry" else "Laser" if unit.laser else "Gun"
        weapons[GUN] = Weapon(
            GUN, name, unit.attack, unit.range, unit.guns, plunging=unit.plunging, intercepts=unit.intercepts
        )
    for each in arsenal:
        if each.id in unit.weapons:
            weapons[each.id] = Weapon(
                **each.__dict__, count=unit.weapons[each.id], plunging=each.missile is not None
            )
    return Kind(
        id=unit.id,
        role=unit.role,
        classes=(unit.role, *unit.classes),
        weapons=weapons,
        arms={GUN: _GUARDS} if unit.role == "command_post" else weapons,
        move=unit.move,
        second_move=unit.second_move,
        mobility=unit.mobility,
        water=FIGURES.mobility[unit.mobility].water if unit.mobility else None,
        bulk=1 if unit.role == "infantry" else SLOT if unit.role in _BULKY else 0,
        figures=unit,
        like=like or unit.id,
    )


KINDS: Mapping[str, Kind] = {unit.id: kind_of(unit) for unit in FIGURES.units}
# What an enemy sees in place of a hidden unit.
UNKNOWN, UNKNOWN_BUILDING = KINDS["unknown"], KINDS["unknown_building"]
COLUMNS = tuple(
    Column(
        f"{each.attack}-{each.defense}",
        each.attack / each.defense,
        each.results,
        each.results.count("X") / len(each.results),
        each.results.count("D") / len(each.results),
    )
    for each in FIGURES.combat
)
COLUMN_NAMED = {each.name: each for each in COLUMNS}
_BEST_FIRST = COLUMNS[::-1]


@lru_cache(maxsize=4096)
def column(attack: float, defense: float) -> Column | None:
    """Rule 7.10: odds round in the defender's favor. None when they are too poor to have any effect."""
    if attack > 0:
        for each in _BEST_FIRST:
            if attack >= each.ratio * defense:
                return each
    return None


def pace(hexes: int) -> int:
    """Rule 9.02: the speed, named by its lesser distance, at which a train may run so many hexes."""
    return max(speed for speed in CONSTANTS.train_speeds if speed <= hexes)
