"""What shared code knows of a game's units: whose they are, and what has become of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

from ..model.expressions import Roll
from .ledger import Blame, Ledger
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
    # The side that destroyed or captured it.
    lost_to: str | None
    # Where it has been, of the places that the scenario asks about.
    visited: frozenset[Place]
    dormant: bool
    # It is a train with no unbroken track off the map.
    stranded: bool

    @property
    def size(self) -> int: ...

    @property
    def type(self) -> str: ...

    @property
    def classes(self) -> tuple[str, ...]: ...

    @property
    def immobile(self) -> bool:
        """It will never move again."""
        ...

    def measure(self, name: str) -> int: ...


class Site(NamedTuple):
    """A town hex, a bridge or the like."""

    places: tuple[Place, ...]
    # None while it is intact.
    blame: Blame | None = None


class Position(Protocol):
    turn: int
    ledger: Ledger

    def roster(self) -> Iterable[Piece]:
        """Every unit, lost ones included. Squads lost from a counter are pieces of their own."""
        ...

    def is_present(self, side: str) -> bool:
        """The side has a unit on the map or waiting."""
        ...

    def standard_points(self, side: str) -> int:
        """What the rule set awards the side for its enemies' losses."""
        ...

    def sites(self, what: str, state: str) -> Iterable[Site]:
        """Those of a kind that are intact, or that play has damaged or destroyed."""
        ...

    def occupier(self, at: Place) -> str | None:
        """The side that has the place to itself."""
        ...

    def whereabouts(self, unit: int) -> Place | None: ...

    def rail_exits(self, at: Place) -> frozenset[Place]:
        """The places from which unbroken track that runs through this one leaves the map."""
        ...

    def throw(self, roll: Roll) -> int:
        """Only while a trigger is being played."""
        ...
