"""Units that start the game damaged."""

from __future__ import annotations

from ...model import forces
from .figures import losses
from .kinds import DISABLED, INTERNAL_MISSILES, STRUCTURE, STUCK, TREADS
from .unit import Unit


def start_worn(unit: Unit, listed: forces.Unit, arrives: bool) -> None:
    """Nobody scores for it. A unit that `arrives` during play is left able to move, or it never could."""
    lost = losses(unit.kind, listed)
    if not lost:
        return
    unit.weapons = {weapon: count - lost.get(weapon, 0) for weapon, count in unit.weapons.items()}
    unit.internal_missiles -= lost.get(INTERNAL_MISSILES, 0)
    unit.structure -= lost.get(STRUCTURE, 0)
    if TREADS in lost:
        unit.treads = max(unit.treads - lost[TREADS], int(arrives))
    unit.stuck = STUCK in lost and not arrives
    if DISABLED in lost and not arrives:
        # As if hit just before the game: it misses its side's first turn (7.11).
        unit.disabled, unit.turns_down = "fire", 1
