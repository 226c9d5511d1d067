"""Where the standard bot sends a unit, and in what spirit."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.places import Place
from .atlas import Field


class Mission(NamedTuple):
    # None for a unit with nowhere to go. It still fights what is near.
    field: Field | None = None
    # The scenario sends it there, so it presses on where a hunter would linger.
    urgent: bool = False
    # It leaves by one of these as soon as it can.
    exits: tuple[str, ...] = ()
    # The enemy to which the field leads.
    quarry: int | None = None
    # Multiplies its fear.
    caution: float = 1.0
    # Once inside, it ends no move outside.
    leash: frozenset[Place] | None = None
    # For hints, to follow the unit's name.
    why: str = ""
