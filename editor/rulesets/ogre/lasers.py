"""Rules 12.02 and 12.03: a laser's line of fire."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ...engine.places import DISTANCE, Place, hex_of, place_of
from ...hexes import Hex, Hexside
from .state import State
from .terrain import RIDGE, Ground
from .unit import Unit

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
    return any(_is_clear(ground, laser.at, line) for line in _lines(at - laser.at))


def _is_clear(ground: Ground, start: Place, line: Sequence[Place]) -> bool:
    here = start
    for offset in line:
        there = start + offset
        if ground.cover[there].raised:
            return False
        if there in ground.marked[here] and ground.map.feature(_side(here, there)) == RIDGE:
            return False
        here = there
    return True


def _side(one: Place, other: Place) -> Hexside:
    return Hexside.between(hex_of(one), hex_of(other))


@lru_cache(maxsize=4096)
def _lines(offset: Place) -> tuple[tuple[Place, ...], ...]:
    """From place 0 to this one, as the places that each enters. There are two if it runs along a hexside."""
    end = hex_of(offset)
    steps = DISTANCE[offset]
    dq, dr = end.q / steps, end.r / steps
    lines = (
        tuple(place_of(Hex.nearest(nudge + dq * n, 2 * nudge + dr * n)) for n in range(1, steps + 1))
        for nudge in (_NUDGE, -_NUDGE)
    )
    return tuple(dict.fromkeys(lines))
