"""What happens in any game built from the kit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from ..game import Event, Result
from .state import AnyState


@dataclass(frozen=True, slots=True)
class Change(Event):
    """An event that knows what it does to a position."""

    def follow(self, state: Any) -> None:
        """Nothing, for one that only tells."""


@dataclass(frozen=True, slots=True)
class Rolled(Change):
    """The dice that the scenario's numbers call for."""

    type: ClassVar[str] = "opening_rolls"
    totals: tuple[int, ...]

    def follow(self, state: AnyState) -> None:
        state.ledger = state.ledger._replace(rolls=self.totals)


@dataclass(frozen=True, slots=True)
class Staged(Change):
    """A step of set-up begins."""

    type: ClassVar[str] = "stage"
    step: int
    side: str

    def follow(self, state: AnyState) -> None:
        state.staged, state.side = self.step, self.side


@dataclass(frozen=True, slots=True)
class Mustered(Change):
    """A unit of the scenario's, its `origin`, or else a bought one, joins the game."""

    type: ClassVar[str] = "muster"
    unit: int
    kind: str
    name: str
    group: str
    origin: str | None
    budget: str | None

    def follow(self, state: AnyState) -> None:
        setting = state.setting
        force, listed = setting.forces[self.group], setting.listed.get(self.origin)
        state.mustered = self.unit
        state.units[self.unit] = setting.unit(
            id=self.unit,
            kind=setting.catalogue[self.kind],
            name=self.name,
            side=force.side,
            group=self.group,
            origin=self.origin,
            tags=(*force.tags, *(listed.tags if listed else ())),
            budget=self.budget,
        )


@dataclass(frozen=True, slots=True)
class Sold(Change):
    type: ClassVar[str] = "sell"
    unit: int
    name: str

    def follow(self, state: AnyState) -> None:
        del state.units[self.unit]


@dataclass(frozen=True, slots=True)
class TimedOut(Change):
    type: ClassVar[str] = "time_out"
    side: str

    def follow(self, state: AnyState) -> None:
        state.ledger = state.ledger._replace(late=self.side)


@dataclass(frozen=True, slots=True)
class Ended(Change):
    type: ClassVar[str] = "end"
    finished: bool
    winner: str | None
    level: str | None
    points: tuple[tuple[str, int], ...]

    def follow(self, state: AnyState) -> None:
        state.result = Result(self.finished, self.winner, self.level, self.turn, dict(self.points))


EVENTS = (Rolled, Staged, Mustered, Sold, TimedOut, Ended)
