"""A scenario compiled, its units, and a position."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ...maps.assemble import assemble
from ...model import forces
from ...model.base import EMPTY
from ...model.expressions import Roll
from ...model.scenario import OptionValue, Scenario
from ..forces import Force, Step, setup_steps
from ..game import Result
from ..ledger import Ledger
from ..places import Place, areas
from ..questions import with_separate_rolls
from ..referee import Referee
from ..roster import Fate, Site
from ..ruleset import Option, UnitType

SETUP = "setup"


@dataclass(slots=True, kw_only=True)
class Unit:
    """Its fields are replaced, never changed, so that a shallow copy is a whole one."""

    id: int
    kind: UnitType
    # Different for each unit of a side.
    name: str
    side: str
    group: str
    origin: str | None
    tags: tuple[str, ...]
    # The budget that paid for it.
    budget: str | None
    fate: Fate = "waiting"
    fate_turn: int | None = None
    at: Place | None = None
    exit: str | None = None
    lost_to: str | None = None
    visited: frozenset[Place] = frozenset()
    count: int = 1
    dormant: bool = False
    stranded: bool = False

    @property
    def type(self) -> str:
        return self.kind.id

    @property
    def classes(self) -> tuple[str, ...]:
        return self.kind.classes

    @property
    def size(self) -> int:
        return self.kind.size

    @property
    def immobile(self) -> bool:
        return False

    @property
    def survives(self) -> bool:
        return self.fate in ("waiting", "on_map")

    def measure(self, name: str) -> int:
        return int(self.kind.measures.get(name, 0))


U = TypeVar("U", bound=Unit)


class Setting(ABC, Generic[U]):
    """What never changes during a game."""

    def __init__(
        self, scenario: Scenario, catalogue: Mapping[str, UnitType], options: Iterable[Option]
    ) -> None:
        self.scenario = scenario = with_separate_rolls(scenario)
        self.catalogue = catalogue
        self.options: Mapping[str, OptionValue] = {
            each.id: scenario.options.get(each.id, each.default) for each in options
        }
        self.map = assemble(scenario.map)
        self.areas = areas(scenario, self.map)
        self.referee = Referee(scenario, self.areas)
        self.sides = tuple(side.id for side in scenario.sides)
        self.side_names = {side.id: side.name for side in scenario.sides}
        self.colours = {side.id: side.colour for side in scenario.sides}
        ask = self.referee.questions
        self.forces = {group.id: Force(group, ask, self.areas, catalogue) for group in scenario.groups}
        self.steps = setup_steps(scenario)
        self.listed: Mapping[str | None, forces.Unit] = {unit.id: unit for _, unit in scenario.units()}

    @abstractmethod
    def unit(self, **basics: Any) -> U:
        """A fresh one, from the fields that every `Unit` has."""

    def bonus(self, types: Sequence[str]) -> Fraction:
        """How far an army of these types may exceed its budget."""
        return Fraction()


S = TypeVar("S", bound=Setting[Any])


class Kill(NamedTuple):
    unit: int
    scorer: str
    points: int


@dataclass(slots=True)
class State(Generic[S, U]):
    """Apart from `units`, its fields are replaced, never changed."""

    setting: S = field(repr=False)
    units: dict[int, U] = field(default_factory=dict)
    turn: int = 0
    phase: str = SETUP
    # The side that must act.
    side: str = ""
    # How many steps of set-up are over.
    staged: int = 0
    mustered: int = 0
    ledger: Ledger = field(default_factory=Ledger)
    # By side, for its enemies' losses.
    scored: Mapping[str, int] = EMPTY
    kills: tuple[Kill, ...] = ()
    result: Result | None = None

    def copy(self) -> Self:
        other = copy(self)
        other.units = {number: copy(unit) for number, unit in self.units.items()}
        return other

    @property
    def step(self) -> Step | None:
        steps = self.setting.steps
        return steps[self.staged] if self.phase == SETUP and self.staged < len(steps) else None

    def fielded(self, side: str | None = None) -> list[U]:
        """The units in play, of one side or of all."""
        return [each for each in self.units.values() if each.fate == "on_map" and side in (None, each.side)]

    def enemies(self, side: str) -> list[U]:
        return [each for each in self.units.values() if each.fate == "on_map" and each.side != side]

    def score(self, side: str, points: int, unit: int) -> None:
        self.kills = (*self.kills, Kill(unit, side, points))
        self.scored = {**self.scored, side: self.scored.get(side, 0) + points}

    def roster(self) -> Iterable[U]:
        return self.units.values()

    def is_present(self, side: str) -> bool:
        return any(each.side == side and each.survives for each in self.units.values())

    def standard_points(self, side: str) -> int:
        return self.scored.get(side, 0)

    def occupier(self, at: Place) -> str | None:
        return next((each.side for each in self.fielded() if each.at == at), None)

    def whereabouts(self, unit: int) -> Place | None:
        return self.units[unit].at

    def sites(self, what: str, state: str) -> Iterable[Site]:
        return ()

    def rail_exits(self, at: Place) -> frozenset[Place]:
        return frozenset()

    def throw(self, roll: Roll) -> int:
        raise ValueError("only a trigger rolls dice for a number during play")

    @property
    def schedule(self) -> Mapping[str, int]:
        return EMPTY


AnyState = State[Any, Any]
