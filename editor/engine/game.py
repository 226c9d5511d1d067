"""The loop that every game shares: start, see who acts, apply an action."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, TypeVar

State = TypeVar("State")
Action = TypeVar("Action")
View_co = TypeVar("View_co", covariant=True)
View_contra = TypeVar("View_contra", contravariant=True)
Action_co = TypeVar("Action_co", covariant=True)


class IllegalAction(Exception):
    """A refusal. It changes nothing, and names the reason and the rule."""

    def __init__(self, reason: str, rule: str) -> None:
        super().__init__(f"{reason} (rule {rule})")
        self.reason = reason
        self.rule = rule


class CannotSetUp(Exception):
    """A side has no legal way to finish its set-up. The message says why."""

    def __init__(self, reason: str, group: str) -> None:
        super().__init__(reason)
        self.group = group


class Dice(Protocol):
    def roll(self, faces: int = 6) -> int: ...


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. Subclasses set `type` and add plain fields."""

    type: ClassVar[str]
    turn: int
    rule: str


@dataclass(frozen=True, slots=True)
class Result:
    """A game stopped by the turn cap is not `finished`, and has no winner and no level."""

    finished: bool
    winner: str | None
    level: str | None
    turns: int
    points: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Status:
    # Turn 0 is set-up.
    turn: int
    # The side that must act, in its own turn or another's; None once there is a result.
    side: str | None
    result: Result | None = None
    # A player's seat is named by the side that it had when the game was opened. A bid may give it another
    # side; these are the seats that now play such sides, by side.
    seats: Mapping[str, str] = field(default_factory=dict)

    @property
    def seat(self) -> str | None:
        """The seat that must act."""
        return None if self.side is None else self.seats.get(self.side, self.side)


class Game(Protocol[State, View_co, Action]):
    """One scenario, compiled. It holds no position, so many games can share it. A state has `copy()`."""

    def start(self, dice: Dice) -> tuple[State, Sequence[Event]]: ...

    def status(self, state: State) -> Status: ...

    def apply(self, state: State, action: Action, dice: Dice) -> Sequence[Event]:
        """Changes the state in place, or raises IllegalAction and leaves it and the dice alone."""
        ...

    def view(self, state: State, side: str | None) -> View_co:
        """What one side knows or, with None, everything. It is good until the next `apply`."""
        ...

    def shown(self, state: State, side: str | None, events: Sequence[Event]) -> Sequence[Event]:
        """The events that led to this state, without what is secret from the side."""
        ...

    def automatic(self, view: Any) -> Action | None:
        """A sensible answer to the decision that interrupts play; None if there is no such decision."""
        ...

    def write(self, item: Action | Event) -> dict[str, Any]:
        """An action or event as JSON, with a `type` and with hexes as labels."""
        ...

    def read_action(self, fields: Mapping[str, Any]) -> Action:
        """The inverse of `write`. Raises ValueError with the cause."""
        ...


class Chronicler(Protocol[State]):
    """Rebuilds positions from a recording's events, without the rules. They are fit only to be shown."""

    def blank(self) -> State:
        """The position before the first event."""
        ...

    def read_event(self, fields: Mapping[str, Any]) -> Event:
        """The inverse of `Game.write`. Raises ValueError with the cause."""
        ...

    def follow(self, state: State, event: Event) -> None:
        """Changes the state in place. Raises ValueError if the event makes no sense there."""
        ...


class Bot(Protocol[View_contra, Action_co]):
    def decide(self, view: View_contra) -> Action_co:
        """The next action of the side that must act. May raise CannotSetUp."""
        ...
