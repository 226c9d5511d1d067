"""What a rule set tells the balance lab of a game: who took part, where they went, and who harmed whom."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ..hexes import Hex
from ..maps.assemble import assemble
from ..model.scenario import Scenario
from .game import Event
from .places import Place
from .referee import Referee
from .roster import Position


class Who(Protocol):
    """A unit. Any `Piece` will do."""

    @property
    def side(self) -> str: ...

    @property
    def group(self) -> str: ...

    @property
    def type(self) -> str: ...


class Joined(NamedTuple):
    who: Who
    # Squads; less than nothing for a unit that is taken back.
    squads: int = 1
    # Of one squad, if it is not the catalogue's.
    worth: float | None = None


class Went(NamedTuple):
    """It was set up in a hex, on turn 0, or it entered these."""

    who: Who
    turn: int
    places: Sequence[Place]


class Harmed(NamedTuple):
    who: Who
    at: Place | None
    # Those who did it, each with its weight in the credit. Friends get none.
    by: Sequence[tuple[Who, float]] = ()
    # Squads that were lost; 0 for damage that the unit outlives.
    lost: int = 1
    # What was destroyed, if it is not the catalogue's worth of those squads.
    worth: float | None = None


class WonToss(NamedTuple):
    side: str


Deed = Joined | Went | Harmed | WonToss


def everyone(position: Position) -> Iterator[Joined]:
    """For a game whose units keep their types."""
    return (Joined(piece, piece.count) for piece in position.roster())


@dataclass(frozen=True, slots=True)
class Recorder:
    # Takes the last position, which must be a `Position`, and all the events.
    deeds: Callable[[Any, Sequence[Event]], Iterable[Deed]]
    # Takes a position.
    referee: Callable[[Any], Referee] = lambda state: state.setting.referee
    # Where a unit might be. An open table is divided into hexes for this.
    ground: Callable[[Scenario], Iterable[Hex]] = lambda scenario: assemble(scenario.map).terrain
    # The measure of a `UnitType` that says what one is worth.
    worth: str = "points"
    # A unit that is lost comes back, and so may be lost many times in a game.
    returns: bool = False
