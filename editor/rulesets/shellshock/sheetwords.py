"""What the parts of a record sheet are called, on the sheet, in its editor and in its checks."""

from __future__ import annotations

from collections.abc import Mapping

from ...model.base import find
from ...model.problems import figure
from ...model.shellshock.sheet import BODY, DefenseType, Dsp, Equipment, Purpose, RecordSheet
from .palette import BUILDING, DEEP, OPEN, PAVEMENT, SHALLOW, TERRAINS

DEFENSES: Mapping[DefenseType, str] = {
    "ballistic": "Ballistic",
    "energy": "Energy",
    "missile": "Missile",
    "indirect": "Indirect",
    "small_arms": "Small arms",
}
# Each with what it does in a game.
PURPOSES: Mapping[Purpose, tuple[str, str]] = {
    "engine": ("Engine", "With every engine destroyed, it neither moves nor has the speed table's kreigs."),
    "power": ("Power unit", "A battery or auxiliary unit. It adds its bonus to the kreigs of each turn."),
    "fuel": ("Fuel tank", "It may explode when hit. With every tank destroyed, the engine stops."),
    "drive": ("Drive", "A tread, leg, set of wheels or fan. With one destroyed, the vehicle can only turn."),
    "turret": ("Turret ring", "When it is destroyed, its section is locked as it faces."),
    "sensors": ("Sensors", "Indirect fire needs them, in both the shooter and the spotter."),
    "computer": ("Targeting computer", "It adds its bonus to one gunner's roll. Indirect fire needs one."),
    "sealing": ("Sealing", "It lets the vehicle go under deep water. Once it is hit, any water is fatal."),
    "pontoons": ("Pontoons", "They float the vehicle on deep water."),
    "ram_plate": ("Ram plate", "With it, the target of a ram does not ram back."),
    "suppressor": ("Fire suppressor", "It adds 2 to the roll against fuel and ammunition explosions."),
    "other": ("Other", "It takes a hit, and has no effect on play."),
}
# Clockwise, as `movement` and `penetration` are.
HEXSIDES = ("front", "front right", "rear right", "rear", "rear left", "front left")
TERRAIN_NAMES = {each.id: each.name for each in TERRAINS}
# The terrain whose multiplier holds where a sheet has none.
STAND_INS = {PAVEMENT: OPEN, DEEP: SHALLOW}
# A sheet lists these only if it has a figure for them.
UNLISTED = (*STAND_INS, BUILDING)


def dsp(figures: Dsp) -> str:
    return "/".join(map(figure, (figures.damage, figures.shock, figures.penetration)))


def hit_dice(record: RecordSheet) -> str:
    return " + ".join(f"d{faces}" for faces in record.hit_dice)


def section_name(record: RecordSheet, section: str) -> str:
    listed = find(record.sections, section)
    return listed.name if listed else "Body" if section == BODY else section


def equipment_name(item: Equipment) -> str:
    """With what it adds."""
    gives = {"computer": f" (+{item.bonus})", "power": f" (+{item.bonus} Kr)"}
    return item.name + gives.get(item.purpose, "")


def amounts(record: RecordSheet) -> list[tuple[str, str]]:
    """The Internal Amount chart: each heading, and the internal damage that comes under it."""
    columns = []
    for count, least in enumerate(record.lines, 1):
        most = min((*record.lines[count : count + 1], record.rip)) - 1
        span = "\N{EN DASH}" if most < least else f"{least}\N{EN DASH}{most}" if most > least else str(least)
        columns.append((f"{count} line{'s' * (count > 1)}", span))
    return [*columns, ("RIP", f"{record.rip}+")]
