"""A position: every unit, and whose phase it is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from itertools import chain
from operator import attrgetter
from typing import Literal

from ...engine.game import IllegalAction, Result
from ...engine.places import Place
from ...engine.roster import Fate
from ...model.base import EMPTY
from .kinds import Kind, Weapon
from .setting import Setting

Phase = Literal["setup", "move", "fire", "second_move"]
# What disabled a unit. One `worn` out by ramming buildings never recovers (11.043).
Cause = Literal["fire", "terrain", "worn"]


@dataclass(slots=True)
class Unit:
    """One counter. Its mappings are replaced, never changed, so that copies can share them."""

    id: int
    kind: Kind
    side: str
    group: str
    name: str
    # Printed; for infantry, that of one squad.
    defense: int
    points: int
    structure: int
    treads: int
    internal_missiles: int
    # Intact weapons by id; for infantry, those of one squad.
    weapons: Mapping[str, int]
    count: int = 1
    origin: str | None = None
    tags: tuple[str, ...] = ()
    # The budget that paid for it, if its player chose it.
    budget: str | None = None
    # The scenario put it on the map, so its player cannot move it during set-up.
    fixed: bool = False

    fate: Fate = "waiting"
    fate_turn: int | None = None
    at: Place | None = None
    # In the water of its hex, rather than on land or a bridge.
    wet: bool = False
    exit: str | None = None
    # The victory points that each enemy side has earned from it.
    tolls: Mapping[str, int] = EMPTY

    disabled: Cause | None = None
    # Own turns that it has still to miss, when disabled by fire.
    turns_down: int = 0
    stuck: bool = False
    # Rule 7.121: infantry counters with the same team defend as one, unless told to stand apart.
    team: int = -1
    apart: bool = False

    # Movement points used in this phase.
    spent: int = 0
    # It has left the road in this phase.
    strayed: bool = False
    # It may move no more this turn.
    stopped: bool = False
    # It rolls for being disabled when this movement phase ends.
    at_risk: bool = False
    rams: int = 0
    fired: Mapping[str, int] = EMPTY
    # Rule 7.051: the teams that its antipersonnel weapons have attacked this turn.
    swept: tuple[int, ...] = ()

    @staticmethod
    def fresh(unit_id: int, kind: Kind, side: str, group: str) -> Unit:
        figures = kind.figures
        return Unit(
            unit_id,
            kind,
            side,
            group,
            figures.name,
            figures.defense,
            figures.points,
            figures.structure,
            figures.treads,
            figures.internal_missiles,
            {weapon.id: weapon.count for weapon in kind.weapons.values()},
            team=unit_id,
        )

    def copy(self) -> Unit:
        return Unit(*_UNIT_FIELDS(self))

    @property
    def type(self) -> str:
        return self.kind.id

    @property
    def classes(self) -> tuple[str, ...]:
        return self.kind.classes

    @property
    def speed(self) -> int:
        """Its movement allowance. Rule 3.042: an Ogre's falls with its treads."""
        kind = self.kind
        return -(-kind.move * self.treads // kind.figures.treads) if kind.role == "ogre" else kind.move

    @property
    def immobile(self) -> bool:
        return self.stuck or self.disabled == "worn" or not self.speed

    @property
    def submerged(self) -> bool:
        return self.wet and self.kind.water == "submerges"

    @property
    def bulk(self) -> int:
        return self.kind.bulk * self.count

    def usable(self, weapon: Weapon) -> int:
        """How many of a weapon it could fire in one turn."""
        intact = self.weapons[weapon.id] * self.count
        return min(intact, self.internal_missiles) if weapon.missile == "rack" else intact

    def unfired(self, weapon: Weapon) -> int:
        """How many of a weapon it can still fire this turn."""
        idle = self.weapons[weapon.id] * self.count - self.fired.get(weapon.id, 0)
        return min(idle, self.internal_missiles) if weapon.missile == "rack" else idle

    def measure(self, name: str) -> int:
        if name == "attack":
            return sum(self._strength(weapon) for weapon in self.kind.weapons.values())
        return self.count * (self.points if name == "points" else 1)

    def _strength(self, weapon: Weapon) -> int:
        intact = self.weapons[weapon.id]
        if weapon.missile == "rack":
            return weapon.attack * self.internal_missiles if intact else 0
        # A Superheavy's printed strength leaves out its antipersonnel weapons.
        return 0 if weapon.antipersonnel and self.kind.role != "ogre" else weapon.attack * intact * self.count


_UNIT_FIELDS = attrgetter(*(each.name for each in fields(Unit)))


@dataclass(slots=True)
class State:
    setting: Setting = field(compare=False, repr=False)
    # Turn 0 is set-up.
    turn: int = 0
    side: str = ""
    phase: Phase = "setup"
    result: Result | None = None
    # Every counter by id, whatever its fate.
    units: dict[int, Unit] = field(default_factory=dict)
    # Squads lost from counters that fought on.
    casualties: tuple[Unit, ...] = ()
    next_id: int = 1
    # What players have spent, by group and budget, the scenario's own purchases included.
    spent: dict[tuple[str, str], Fraction] = field(default_factory=dict)
    # Rule 5.03: a unit that has paused in a full hex, and must move on before anything else happens.
    passing: int | None = None
    # The units on the map, by hex and by side.
    stacks: dict[Place, list[Unit]] = field(default_factory=dict)
    fielded: dict[str, list[Unit]] = field(default_factory=dict)

    def copy(self) -> State:
        units = {unit_id: unit.copy() for unit_id, unit in self.units.items()}
        return State(
            self.setting,
            self.turn,
            self.side,
            self.phase,
            self.result,
            units,
            self.casualties,
            self.next_id,
            dict(self.spent),
            self.passing,
            {at: [units[unit.id] for unit in stack] for at, stack in self.stacks.items()},
            {side: [units[unit.id] for unit in force] for side, force in self.fielded.items()},
        )

    def roster(self) -> Iterable[Unit]:
        return chain(self.units.values(), self.casualties)

    def stack(self, at: Place | None) -> Sequence[Unit]:
        return () if at is None else self.stacks.get(at, ())

    def waiting(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.fate == "waiting" and unit.side == side]

    def enemies(self, side: str) -> Iterator[Unit]:
        """The units on the map that are not this side's."""
        return chain.from_iterable(force for other, force in self.fielded.items() if other != side)

    def is_present(self, side: str) -> bool:
        return bool(self.fielded[side]) or self.expects_help(side)

    def expects_help(self, side: str) -> bool:
        """It has a unit waiting. One that cannot move will never arrive, so it does not count."""
        return any(unit.kind.move for unit in self.waiting(side))

    def standard_points(self, side: str) -> int:
        return sum(unit.tolls.get(side, 0) for unit in self.roster())

    def has_room(self, unit: Unit, at: Place) -> bool:
        """Rule 5.02."""
        stack = self.stacks.get(at)
        if not stack or not unit.kind.bulk:
            return True
        others = sum(each.bulk for each in stack if each.side == unit.side and each is not unit)
        return others + unit.bulk <= self.setting.room

    def own(self, unit_id: int) -> Unit:
        """A unit of the side that is acting, waiting or on the map."""
        unit = self.units.get(unit_id)
        if unit is None or unit.fate not in ("waiting", "on_map"):
            raise IllegalAction("That unit is not in play", "4.01")
        if unit.side != self.side:
            raise IllegalAction(f"{unit.name} belongs to another side", "4.01")
        return unit

    def enemy(self, unit_id: int) -> Unit:
        unit = self.units.get(unit_id)
        if unit is None or unit.at is None or unit.side == self.side:
            raise IllegalAction("The target must be an enemy unit on the map", "7.07")
        return unit

    def enlist(self, unit: Unit) -> None:
        self.units[unit.id] = unit
        self.next_id = unit.id + 1

    def put(self, unit: Unit, at: Place | None, wet: bool = False) -> None:
        """Moves a counter, or lifts it off the map to wait."""
        if unit.at is not None:
            self.stacks[unit.at] = [each for each in self.stacks[unit.at] if each is not unit]
            if not self.stacks[unit.at]:
                del self.stacks[unit.at]
            if at is None:
                self.fielded[unit.side] = [each for each in self.fielded[unit.side] if each is not unit]
        elif at is not None:
            self.fielded[unit.side] = [*self.fielded[unit.side], unit]
        if at is not None:
            self.stacks[at] = [*self.stacks.get(at, ()), unit]
        unit.at, unit.wet, unit.fate = at, wet, "waiting" if at is None else "on_map"
