"""What is reported of set-up and of reinforcements."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ....engine.game import Event
from ....engine.places import Place
from ....model.overlay import Damage


@dataclass(frozen=True, slots=True)
class BidMade(Event):
    """Other players are not told the `value`."""

    type: ClassVar[str] = "bid"
    side: str
    value: int | None


@dataclass(frozen=True, slots=True)
class BidWon(Event):
    """The player who bid as `seat` now plays `side`. A `roll` settled a tie."""

    type: ClassVar[str] = "bid_won"
    seat: str
    side: str
    value: int
    bids: tuple[tuple[str, int], ...]
    roll: int | None


@dataclass(frozen=True, slots=True)
class Taken(Event):
    type: ClassVar[str] = "take"
    group: str
    choice: str
    package: str


@dataclass(frozen=True, slots=True)
class Laid(Event):
    type: ClassVar[str] = "lay"
    group: str
    at: Place
    damage: Damage


@dataclass(frozen=True, slots=True)
class Cleared(Event):
    """A terrain counter is taken back."""

    type: ClassVar[str] = "clear"
    group: str
    at: Place


@dataclass(frozen=True, slots=True)
class Scheduled(Event):
    """Other sides are not told the turn of `arrival`."""

    type: ClassVar[str] = "schedule"
    group: str
    arrival: int | None


@dataclass(frozen=True, slots=True)
class Disclosed(Event):
    """The turn that was chosen in secret has come."""

    type: ClassVar[str] = "disclose"
    group: str
    arrival: int


@dataclass(frozen=True, slots=True)
class Unveiled(Event):
    """As set-up ends: a unit that was set up blind or, with `damage`, a terrain counter."""

    type: ClassVar[str] = "unveil"
    side: str
    unit: int | None
    at: Place | None
    damage: Damage | None = None


@dataclass(frozen=True, slots=True)
class Collided(Event):
    """Sides have set up in the same hex unawares, and `side` keeps it."""

    type: ClassVar[str] = "collide"
    at: Place
    side: str
    roll: int | None


@dataclass(frozen=True, slots=True)
class Tossed(Event):
    """`side` moves first."""

    type: ClassVar[str] = "toss"
    side: str
    roll: int


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """A roll on a table. `entry` numbers the entry row from 0, and is None if nothing comes."""

    type: ClassVar[str] = "reinforce"
    table: str
    rolls: tuple[int, ...]
    entry_rolls: tuple[int, ...]
    entry: int | None


@dataclass(frozen=True, slots=True)
class Declined(Event):
    """The counter is no longer among the state's units."""

    type: ClassVar[str] = "decline"
    unit: int
    name: str
    side: str
