"""Rules 12.02 and 12.03: a laser's line of fire."""

from __future__ import annotations

from itertools import pairwise

from ...engine.places import Place, hex_of, place_of
from ...hexes import Hex, Hexside
from .state import State, Unit
from .terrain import RIDGE, Ground

# Enough to put a line that runs along a hexside into the hex on one side of it.
_NUDGE = 1e-6


def sees(state: State, laser: Unit, at: Place, missile: bool = False) -> bool:
    """Whether terrain lets it fire at a unit in a hex, or at a missile over it. Range is another matter."""
    assert laser.at is not None
    ground = state.ground
    if at == laser.at:
        return True
    if laser.kind.figures.laser == "tower":
        return missile or not ground.cover[at].raised
    return any(_is_clear(ground, hex_of(laser.at), hex_of(at), nudge) for nudge in (_NUDGE, -_NUDGE))


def _is_clear(ground: Ground, start: Hex, end: Hex, nudge: float) -> bool:
    steps = start.distance(end)
    dq, dr = (end.q - start.q) / steps, (end.r - start.r) / steps
    line = (Hex.nearest(start.q + nudge + dq * n, start.r + 2 * nudge + dr * n) for n in range(steps + 1))
    return not any(
        ground.cover[place_of(there)].raised or ground.map.feature(Hexside.between(here, there)) == RIDGE
        for here, there in pairwise(line)
    )
