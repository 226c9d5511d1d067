"""A scenario that takes up a game in the middle of a turn."""

from __future__ import annotations

from pydantic import Field

from .base import EMPTY, Frozen, Id, Record
from .places import SpotText


class Resumption(Record):
    """Turn 1 is already under way. Whatever here names something that is gone is ignored."""

    # Whose turn it is. Its recovery, opening triggers and rolls are over, and the sides before it have
    # played. With None the turn begins as usual.
    side: Id | None = None
    # One of the rule set's phases; None for the first.
    phase: Id | None = None
    # Which of the side's players is acting, if it has several.
    player: str = ""
    # By unit, the unit that carries it.
    riders: Frozen[Id, Id] = EMPTY
    # By unit, what it has done this turn and whatever else its damage does not say. The rule set names these.
    states: Frozen[Id, Frozen[Id, int]] = EMPTY
    # By marker, the unit that carries it.
    carried: Frozen[Id, Id] = EMPTY
    # By side, the hexes that it was the last to hold.
    held: Frozen[Id, tuple[SpotText, ...]] = EMPTY
    # The repeating triggers that have already fired in this side's turn.
    fired: tuple[Id, ...] = ()
    # The latest turn with combat. Turn 0 is the one before the first.
    last_combat: int = Field(default=0, ge=-1000, le=1)
