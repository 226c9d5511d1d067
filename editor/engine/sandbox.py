"""What a rule set gives a tester: accounts of the score, edits to a position, and a scenario made from it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ..hexes import Hex
from ..model.scenario import Scenario
from .game import Event

if TYPE_CHECKING:
    from .referee import Referee
    from .ruleset import Term, UnitType

# What the events and refusals of a tester's edits give as their rule.
TESTER = "tester"


class Earning(NamedTuple):
    what: str
    points: float


class Dial(NamedTuple):
    """Something of a unit that a tester may set: how many of a part are left, or a state that is 0 or 1."""

    id: str
    name: str
    value: int
    most: int
    lowest: int = 0
    switch: bool = False


class Sketch(NamedTuple):
    """An action that has not been taken, in words and on the map."""

    text: str
    # The hexes of the units that would act, their paths, and what they would aim at.
    actors: tuple[Hex, ...] = ()
    paths: tuple[tuple[Hex, ...], ...] = ()
    targets: tuple[Hex, ...] = ()


class Purpose(NamedTuple):
    """What a die is thrown for, and what came of it where the event says."""

    text: str
    outcome: str = ""
    # The dice that are thrown together.
    dice: int = 1


class Sequel(NamedTuple):
    """A scenario that begins at a position, and what it could not keep, each as a sentence."""

    scenario: Scenario
    lost: tuple[str, ...]


class Scorer(Protocol):
    """What an account of the score needs of a position."""

    def scenario(self, view: Any) -> Scenario:
        """The one from which its referee was compiled."""
        ...

    def referee(self, view: Any) -> Referee: ...

    def standard_points(self, view: Any, side: str) -> Sequence[Earning]:
        """By what the side's enemies have lost."""
        ...


class Sandbox(Protocol):
    """Units are named by their tokens' ids. The edits are actions, for `Game.apply` to take or refuse."""

    @property
    def phases(self) -> Sequence[Term]:
        """Those in which a scenario may begin, in order."""
        ...

    def state_words(self, state: str, value: int) -> str | None:
        """For one of a `Resumption`'s states; None if the rules have no such thing."""
        ...

    def copy(self, view: Any) -> Any:
        """A state or view that shares nothing that an action changes."""
        ...

    def sketch(self, game: Any, view: Any, action: Any) -> Sketch: ...

    def purpose(self, view: Any, event: Event, after: Sequence[Event]) -> Purpose | None:
        """None for an event that reports no dice. `after` is the rest of its action."""
        ...

    def why_closed(self, view: Any) -> str | None:
        """Why no edit can be made now."""
        ...

    def forces(self, view: Any) -> Sequence[Term]:
        """Those that a unit may be added to."""
        ...

    def stock(self, view: Any) -> Sequence[UnitType]: ...

    def dials(self, view: Any, token: str) -> Sequence[Dial]: ...

    def add(self, force: str, kind: str, count: int, at: Hex) -> Any: ...

    def move(self, token: str, at: Hex) -> Any: ...

    def adjust(self, token: str, dial: str, value: int) -> Any: ...

    def remove(self, token: str, scored: bool) -> Any: ...

    def sequel(self, view: Any, title: str) -> Sequel:
        """From the view that hides nothing."""
        ...
