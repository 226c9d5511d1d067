"""A scenario's own terrain that attacks whatever enters it."""

from __future__ import annotations

from .kinds import TREADS, column
from .play import Play
from .state import Unit

RULE = "5.08"
# Rule 7.132.
_TREAD_ODDS = "1-1"


def assail(play: Play, unit: Unit, strength: int) -> bool:
    """Attacks a unit's printed defense, or an Ogre's treads, and says whether that ends its move."""
    assert unit.at is not None
    by, speed = play.state.rival(unit.side), unit.speed
    if unit.kind.role == "ogre":
        if play.roll_at(unit, unit.at, TREADS, _TREAD_ODDS, RULE) == "X":
            play.lose_treads(unit, strength, by, RULE)
    elif odds := column(strength, unit.defense * unit.count):
        play.suffer([unit], play.roll_at(unit, unit.at, None, odds.name, RULE), by, RULE)
    return unit.at is None or unit.disabled is not None or unit.speed != speed
