"""A scenario's own terrain that attacks whatever enters it."""

from __future__ import annotations

from .play import Play
from .script.harm import strike
from .unit import Unit

RULE = "5.08"


def assail(play: Play, unit: Unit, strength: int) -> bool:
    """Attacks a unit, or an Ogre's treads, and says whether that ends its move."""
    speed = unit.speed
    strike(play, unit, strength, RULE)
    return unit.at is None or unit.disabled is not None or unit.speed != speed
