"""The vehicles of a scenario: the stock ones, and its own designs."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...engine.ruleset import Stat, Term, UnitType
from ...model.designs import UnitDesign
from ...model.shellshock.catalogue import Entry, catalogue
from ...model.shellshock.sheet import Bin, Crewman, Equipment, Pace, Purpose, RecordSheet, Weapon
from .palette import ECV

SPEED = "speed"
ARMOR_SIDES = ("front", "right", "rear", "left")
_SHORT = 8
Item = Weapon | Bin | Equipment | Crewman


class Vehicle:
    """A record sheet, indexed."""

    def __init__(self, sheet: RecordSheet) -> None:
        self.sheet = sheet
        self.paces: tuple[Pace, ...] = (*sheet.speeds, *sheet.road_speeds)
        self.top_speed = len(sheet.speeds) - 1
        self.weapons = {each.letter: each for each in sheet.weapons}
        self.bins = {each.letter: each for weapon in sheet.weapons for each in weapon.bins}
        self.crew = {each.id: each for each in sheet.crew}
        listed: tuple[Item, ...] = (*sheet.equipment, *sheet.weapons, *self.bins.values(), *sheet.crew)
        self.items = {each.letter: each for each in listed}
        # By letter, the hits that destroy each.
        self.sturdiness = {letter: _sturdiness(item) for letter, item in self.items.items()}
        self._purposes: dict[Purpose, list[Equipment]] = {}
        for each in sheet.equipment:
            self._purposes.setdefault(each.purpose, []).append(each)

    def fitted(self, purpose: Purpose) -> list[Equipment]:
        return self._purposes.get(purpose, [])


class Kinds(NamedTuple):
    types: Mapping[str, UnitType]
    vehicles: Mapping[str, Vehicle]


@lru_cache(maxsize=16)
def kinds(designs: tuple[UnitDesign, ...] = ()) -> Kinds:
    """A design that makes no sense is left out; the validator reports it."""
    stock = {entry.id: entry for entry in catalogue().units}
    entries, types = dict(stock), {entry.id: _unit_type(entry, entry.id, {}) for entry in stock.values()}
    for design in designs:
        if model := stock.get(design.like):
            sheet = design.blueprint if isinstance(design.blueprint, RecordSheet) else model.sheet
            short = design.short or _shortened(design.name)
            about = model.help if sheet == model.sheet else "A vehicle of this scenario's own."
            entries[design.id] = entry = model.changed(
                id=design.id, name=design.name, short=short, help=about, sheet=sheet
            )
            types[design.id] = _unit_type(entry, model.id, design.prices)
    return Kinds(types, {entry.id: Vehicle(entry.sheet) for entry in entries.values()})


def armor_part(side: str) -> str:
    """Its key in a unit's `damage`."""
    return f"{side}_armor"


def _shortened(name: str) -> str:
    """Cut at a word, unless that would leave next to nothing."""
    words = name[: _SHORT + 1].rpartition(" ")[0].rstrip()
    return words if len(name) > _SHORT and len(words) >= 3 else name[:_SHORT].rstrip()


def _sturdiness(item: Item) -> int:
    if not isinstance(item, Equipment):
        return 1
    return 2 if item.purpose == "drive" else item.hits


def _unit_type(entry: Entry, like: str, prices: Mapping[str, str | None]) -> UnitType:
    sheet = entry.sheet
    asked: dict[str, int | str | None] = {ECV: sheet.ecv, **prices}
    fastest = len(sheet.speeds) + len(sheet.road_speeds) - 1
    return UnitType(
        entry.id,
        entry.name,
        entry.help,
        entry.classes,
        {currency: Fraction(price) for currency, price in asked.items() if price},
        stats=(Stat(SPEED, "Starting speed", 0, 0, fastest),),
        parts=tuple(
            Stat(armor_part(side), f"{side.title()} armor", 0, 0, getattr(sheet.armor, side))
            for side in ARMOR_SIDES
        ),
        short=entry.short,
        like=like,
        turrets=tuple(Term(each.id, each.name) for each in sheet.sections),
        blueprint=sheet,
        measures={"count": 1, ECV: sheet.ecv},
    )
