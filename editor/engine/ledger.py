"""What a game remembers for its scenario's sake, apart from the units."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..model.base import EMPTY
from ..model.scenario import OptionValue
from .places import Place


class Flag(NamedTuple):
    """An objective marker. While it is carried, or once it has escaped, it has no place of its own."""

    at: Place | None
    holder: str | None = None
    carrier: int | None = None
    # The turn on which it left the map.
    escaped: int | None = None


class Blame(NamedTuple):
    turn: int
    # None for the work of a trigger.
    side: str | None


class Firing(NamedTuple):
    times: int
    # The turn, and the side whose turn it was, when it last fired.
    last: tuple[int, str]


class Ledger(NamedTuple):
    """Its mappings are replaced, never changed, so that copies of a position can share it."""

    # The dice thrown before set-up, in the order of `questions.opening_rolls`.
    rolls: tuple[int, ...] = ()
    # Those that bidding has set.
    parameters: Mapping[str, int] = EMPTY
    # Those that triggers have changed.
    options: Mapping[str, OptionValue] = EMPTY
    fired: Mapping[str, Firing] = EMPTY
    # By side, the points that triggers have given.
    awarded: Mapping[str, int] = EMPTY
    # The latest turn with combat.
    fought: int = 0
    # The turn, and the side, of the latest offer to end the game.
    offered: tuple[int, str] | None = None
    # A trigger, or the sides' consent, has ended the game.
    ended: bool = False
    # The side whose clock has run out.
    late: str | None = None
    # For the latest damage to each hex (with None), or to the bridge between two.
    blame: Mapping[tuple[Place, Place | None], Blame] = EMPTY
    # The last side to have each hex to itself, where the scenario asks.
    held: Mapping[Place, str] = EMPTY
    flags: Mapping[str, Flag] = EMPTY
