"""A vehicle as a counter, and its record sheet with what has been marked on it."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.display import Counter, Sheet, SheetRow
from ...model.forces import Unit
from ...model.shellshock.sheet import RecordSheet
from . import state
from .kinds import ARMOR_SIDES, SPEED, Kinds, Vehicle, armor_part


@dataclass(frozen=True, slots=True)
class Marks:
    """What a player would pencil in."""

    # What is left, clockwise from the front.
    armor: tuple[int, ...]
    # By letter, the hits taken and the rounds left. A bin that is not listed is full.
    hits: tuple[tuple[str, int], ...] = ()
    rounds: tuple[tuple[str, int], ...] = ()
    # Of the Internal Location Chart, from 1.
    crossed: frozenset[int] = frozenset()
    # Negative in reverse. None before it has one.
    speed: int | None = None
    # Those still to be had in this turn. None outside a game.
    kreigs: int | None = None
    # A word across the sheet, such as "DESTROYED".
    stamp: str = ""


@dataclass(frozen=True, slots=True)
class VehicleSheet(Sheet):
    """It is drawn from its record and marks. Its rows say the same to screen readers and to VASSAL."""

    record: RecordSheet
    silhouette: str
    marks: Marks


def counter(made: Kinds, unit: Unit, colour: str) -> Counter:
    kind, vehicle = made.types[unit.type], made.vehicles[unit.type]
    return Counter(kind.like, kind.short, (f"A{vehicle.sheet.armor.front}", f"M{vehicle.top_speed}"), colour)


def sheet(made: Kinds, unit: Unit, colour: str) -> VehicleSheet | None:
    """As the scenario starts it."""
    if unit.type not in made.types:
        return None
    kind, vehicle = made.types[unit.type], made.vehicles[unit.type]
    armor = tuple(
        max(getattr(vehicle.sheet.armor, side) - int(unit.damage.get(armor_part(side), 0)), 0)
        for side in ARMOR_SIDES
    )
    marks, name = Marks(armor, speed=unit.stats.get(SPEED)), unit.name or kind.name
    subtitle = kind.name if name != kind.name else ""
    return VehicleSheet(
        unit.id, name, subtitle, colour, _rows(vehicle, marks), vehicle.sheet, kind.like, marks
    )


def live_sheet(unit: state.Unit, token: str, colour: str, subtitle: str = "") -> VehicleSheet:
    """As it stands in a game."""
    marks = Marks(
        tuple(unit.armor[side] for side in ARMOR_SIDES),
        tuple((letter, hits) for letter, hits in unit.hits.items() if hits),
        tuple(unit.rounds.items()),
        unit.crossed,
        unit.speed,
        max(unit.kreigs, 0),
        "DESTROYED" * (unit.doomed or unit.wreck),
    )
    rows = _rows(unit.vehicle, marks)
    return VehicleSheet(token, unit.name, subtitle, colour, rows, unit.sheet, unit.kind.like, marks)


def _rows(vehicle: Vehicle, marks: Marks) -> tuple[SheetRow, ...]:
    record, hits, rounds = vehicle.sheet, dict(marks.hits), dict(marks.rounds)
    rows = [
        SheetRow(f"{side.title()} armor", "", getattr(record.armor, side), left)
        for side, left in zip(ARMOR_SIDES, marks.armor, strict=True)
    ]
    rows.append(SheetRow("Speed", "", len(vehicle.paces) - 1, marks.speed or 0))
    for letter, item in vehicle.items.items():
        if ammunition := vehicle.bins.get(letter):
            left = 0 if hits.get(letter) else rounds.get(letter, ammunition.rounds)
            rows.append(SheetRow(f"{letter} {item.name}", "rounds", ammunition.rounds, left))
        else:
            most = vehicle.sturdiness[letter]
            rows.append(SheetRow(f"{letter} {item.name}", "hits", most, max(most - hits.get(letter, 0), 0)))
    return tuple(rows)
