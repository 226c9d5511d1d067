"""What shared code knows of a game's units: whose they are, and what has become of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, Protocol

from .places import Place

# A unit that is yet to be set up, or yet to enter, is waiting.
Fate = Literal["waiting", "on_map", "escaped", "destroyed", "captured"]


class Piece(Protocol):
    side: str
    group: str
    # The scenario's id for it; None for one that was bought.
    origin: str | None
    tags: tuple[str, ...]
    # Squads; 1 for anything else.
    count: int
    fate: Fate
    # The turn on which it was lost or escaped.
    fate_turn: int | None
    at: Place | None
    exit: str | None

    @property
    def type(self) -> str: ...

    @property
    def classes(self) -> tuple[str, ...]: ...

    @property
    def immobile(self) -> bool:
        """It will never move again."""
        ...

    def measure(self, name: str) -> int: ...


class Position(Protocol):
    turn: int

    def roster(self) -> Iterable[Piece]:
        """Every unit, lost ones included. Squads lost from a counter are pieces of their own."""
        ...

    def is_present(self, side: str) -> bool:
        """The side has a unit on the map or waiting."""
        ...

    def standard_points(self, side: str) -> int:
        """What the rule set awards the side for its enemies' losses."""
        ...
