"""A vehicle as a counter."""

from __future__ import annotations

from ...engine.display import Counter
from ...model.forces import Unit
from .kinds import Kinds


def counter(made: Kinds, unit: Unit, colour: str) -> Counter:
    kind, vehicle = made.types[unit.type], made.vehicles[unit.type]
    return Counter(kind.like, kind.short, (f"A{vehicle.sheet.armor.front}", f"M{vehicle.top_speed}"), colour)
