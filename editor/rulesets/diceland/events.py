"""What happens in a game of Diceland."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal

from ...engine.kit.events import Change
from .geometry import Lie
from .state import PLAY, Activation, State

# A killed die sits out one turn of each player's, after the one in which it was killed.
_RESERVE = 3


@dataclass(frozen=True, slots=True)
class Choosing(Change):
    """The smaller army is to say who goes first."""

    type: ClassVar[str] = "choosing"
    side: str

    def follow(self, state: State) -> None:
        state.phase, state.side = "choice", self.side


@dataclass(frozen=True, slots=True)
class WentFirst(Change):
    type: ClassVar[str] = "first"
    side: str
    cause: Literal["ogre", "choice", "coin", "order"]

    def follow(self, state: State) -> None:
        state.first = self.side


@dataclass(frozen=True, slots=True)
class Began(Change):
    """A player's turn."""

    type: ClassVar[str] = "phase"
    side: str
    phase: str = PLAY

    def follow(self, state: State) -> None:
        state.turn, state.side, state.phase = self.turn, self.side, self.phase
        state.round += 1
        state.acted, state.active, state.flags, state.commanders, state.throws = False, None, (), (), 0


@dataclass(frozen=True, slots=True)
class Acted(Change):
    """The side takes its primary action, or the active die takes or declines its own."""

    type: ClassVar[str] = "act"
    passed: bool = False

    def follow(self, state: State) -> None:
        if not state.acted:
            state.passes = state.passes + 1 if self.passed else 0
        state.acted, state.active = True, None


@dataclass(frozen=True, slots=True)
class Passed(Acted):
    type: ClassVar[str] = "pass"
    passed: bool = True
    # The die that was left as it is; None for a whole turn.
    unit: int | None = None


@dataclass(frozen=True, slots=True)
class Activated(Change):
    type: ClassVar[str] = "activate"
    unit: int
    cause: Literal["landed", "commanded", "shot"]

    def follow(self, state: State) -> None:
        state.active = Activation(state.units[self.unit].id, self.cause)
        state.flags = tuple(each for each in state.flags if each != self.unit or self.cause != "commanded")


@dataclass(frozen=True, slots=True)
class Commanded(Change):
    type: ClassVar[str] = "command"
    unit: int
    allies: tuple[int, ...]

    def follow(self, state: State) -> None:
        state.flags = (*self.allies, *(each for each in state.flags if each not in self.allies))
        state.commanders += (self.unit,)


@dataclass(frozen=True, slots=True)
class Thrown(Change):
    """It leaves the hand at `release`, and touches down at `landing`."""

    type: ClassVar[str] = "throw"
    unit: int
    caller: int | None
    release: tuple[float, float]
    landing: tuple[float, float]
    force: int

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.lie, unit.fate = None, "waiting"
        state.throws += 1
        state.flags = tuple(each for each in state.flags if each != self.unit)


@dataclass(frozen=True, slots=True)
class Lay(Change):
    """A unit comes to lie somewhere. `track` is where its middle went, from where it was."""

    type: ClassVar[str] = "lie"
    unit: int
    lie: Lie
    cause: Literal["placed", "landed", "pushed", "tumbled", "maneuver", "damage"]
    track: tuple[tuple[float, float], ...] = ()

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        if unit.die and not 0 <= self.lie.face < len(unit.die.faces):
            raise ValueError(f"a die has no face {self.lie.face}")
        unit.lie, unit.fate = self.lie, "on_map"


@dataclass(frozen=True, slots=True)
class Shot(Change):
    """One target's share of a shot. What it did follows."""

    type: ClassVar[str] = "shot"
    unit: int
    target: int
    colour: str
    strength: int
    outcome: Literal["immune", "kill", "pinned", "damage", "armor"]
    # Where the two were.
    line: tuple[tuple[float, float], tuple[float, float]]

    def follow(self, state: State) -> None:
        state.ledger = state.ledger._replace(fought=self.turn)


@dataclass(frozen=True, slots=True)
class Scratched(Change):
    """Circles, tread dots or armor points."""

    type: ClassVar[str] = "scratch"
    unit: int
    part: str
    lost: int
    cause: Literal["hit", "fired", "crushing"]

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.left = {**unit.left, self.part: unit.left[self.part] - self.lost}


@dataclass(frozen=True, slots=True)
class Removed(Change):
    """A unit leaves the table: killed or crushed, or not resting flat after a throw."""

    type: ClassVar[str] = "remove"
    unit: int
    cause: Literal["killed", "crushed", "fell", "leaning"]
    # The die that did it, the side that scores, and how much.
    by: int
    scorer: str | None
    points: int
    track: tuple[tuple[float, float], ...]

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.lie, unit.fate = None, "waiting"
        state.flags = tuple(each for each in state.flags if each != self.unit)
        if self.scorer:
            state.score(self.scorer, self.points, self.unit)
        if self.cause in ("fell", "leaning"):
            return
        if unit.die is None or unit.is_ogre:
            unit.fate, unit.fate_turn, unit.lost_to = "destroyed", self.turn, self.scorer
        else:
            unit.back = state.round + _RESERVE


@dataclass(frozen=True, slots=True)
class Returned(Change):
    """From reserve to hand."""

    type: ClassVar[str] = "return"
    unit: int

    def follow(self, state: State) -> None:
        state.units[self.unit].back = None


EVENTS = (
    Choosing, WentFirst, Began, Acted, Passed, Activated, Commanded, Thrown, Lay, Shot, Scratched, Removed,
    Returned,
)  # fmt: skip
