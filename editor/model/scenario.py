"""A scenario. It may be unfinished or illegal and still be saved; the validator says what is wrong."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import model_validator

from .base import EMPTY, Frozen, Id, Record, require_unique
from .forces import Group, SetupStep, Side, Unit
from .layout import Layout
from .limits import MAX_UNITS
from .victory import Exit, Level, Score, Victory
from .zones import NamedZone

OptionValue = bool | int | str


class Parameter(Record):
    """A number that players or the command line may set."""

    id: Id
    name: str
    value: int
    lowest: int = 0
    highest: int = 1000


class Variant(Record):
    """A patch. Each item replaces the one with its id, or is added; `remove` lists ids by collection."""

    id: Id
    name: str
    parameters: Frozen[Id, int] = EMPTY
    options: Frozen[Id, OptionValue] = EMPTY
    zones: tuple[NamedZone, ...] = ()
    groups: tuple[Group, ...] = ()
    exits: tuple[Exit, ...] = ()
    scoring: tuple[Score, ...] = ()
    levels: tuple[Level, ...] = ()
    remove: Frozen[Literal["zones", "groups", "exits", "scoring", "levels"], tuple[Id, ...]] = EMPTY


class Scenario(Record):
    format: Literal["hexwright-scenario"] = "hexwright-scenario"
    version: Literal[1] = 1
    title: str
    author: str = ""
    briefing: str = ""
    ruleset: Id
    # The rule set declares its options and their defaults.
    options: Frozen[Id, OptionValue] = EMPTY
    parameters: tuple[Parameter, ...] = ()
    # In turn order.
    sides: tuple[Side, ...] = ()
    # Sides not listed set up afterwards, the last to move first.
    setup: tuple[SetupStep, ...] = ()
    zones: tuple[NamedZone, ...] = ()
    groups: tuple[Group, ...] = ()
    exits: tuple[Exit, ...] = ()
    victory: Victory = Victory()
    variants: tuple[Variant, ...] = ()
    map: Layout

    def units(self) -> Iterator[tuple[Group, Unit]]:
        return ((group, unit) for group in self.groups for unit in group.units)

    def setup_order(self) -> list[str]:
        sides = [side.id for side in reversed(self.sides)]
        return list(dict.fromkeys([step.side for step in self.setup if step.side in sides] + sides))

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        units = [unit for _, unit in self.units()]
        if len(units) > MAX_UNITS:
            raise ValueError(f"a scenario has at most {MAX_UNITS:,} units, and this one has {len(units):,}")
        require_unique("units", units)
        for name in ("parameters", "sides", "zones", "groups", "exits", "variants"):
            require_unique(name, getattr(self, name))
        for group in self.groups:
            require_unique(f"budgets of {group.name!r}", group.budgets)
        require_unique("scoring rules", self.victory.scoring)
        require_unique("victory levels", self.victory.levels)
        return self
