"""A scenario. It may be unfinished or illegal and still be saved; the validator says what is wrong."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import model_validator

from .base import EMPTY, Frozen, Id, Record, require_unique
from .designs import TerrainRule, UnitDesign
from .forces import Bid, Deployment, Group, SetupStep, Side, Unit
from .layout import NO_BOARDS, Layout
from .limits import MAX_UNITS
from .patches import Change
from .reinforcements import Table
from .resumption import Resumption
from .tabletop import Tabletop
from .triggers import OptionValue as OptionValue
from .triggers import Trigger
from .victory import Exit, Marker, Victory
from .zones import NamedZone

_LISTS = (
    "parameters", "unit_types", "terrain_rules", "special_rules", "sides", "zones", "deployments", "triggers",
    "markers", "exits", "variants",
)  # fmt: skip


def excess_of_units(count: int) -> str | None:
    return (
        f"a scenario has at most {MAX_UNITS:,} units, and this one has {count:,}"
        if count > MAX_UNITS
        else None
    )


class Parameter(Record):
    """A number that players or the command line may set."""

    id: Id
    name: str
    value: int
    lowest: int = 0
    highest: int = 1000


class Variant(Record):
    """Changes to the scenario. Those that are played together apply in the order of the scenario's list."""

    id: Id
    name: str
    help: str = ""
    # Variants of one family, such as "Map", exclude each other.
    family: str = ""
    # It builds on these, which come with it and so are not excluded.
    needs: tuple[Id, ...] = ()
    # An optional rule that suits any set-up, rather than a set-up of its own.
    extra: bool = False
    changes: tuple[Change, ...] = ()


class SpecialRule(Record):
    """A rule in words alone. It is on the card, and results say that it was not simulated."""

    id: Id
    name: str
    text: str = ""


class Scenario(Record):
    format: Literal["hexwright-scenario"] = "hexwright-scenario"
    version: Literal[1] = 1
    title: str
    author: str = ""
    # The story, and advice to the players.
    briefing: str = ""
    notes: str = ""
    ruleset: Id
    # The rule set declares its options and their defaults.
    options: Frozen[Id, OptionValue] = EMPTY
    parameters: tuple[Parameter, ...] = ()
    unit_types: tuple[UnitDesign, ...] = ()
    # The last that covers entering a hex decides that, and likewise for a crossing.
    terrain_rules: tuple[TerrainRule, ...] = ()
    special_rules: tuple[SpecialRule, ...] = ()
    # In turn order.
    sides: tuple[Side, ...] = ()
    # After set-up a die picks the side that moves first, and the others follow in order.
    toss: bool = False
    bid: Bid | None = None
    resumption: Resumption | None = None
    # Sides not listed set up afterwards, the last to move first.
    setup: tuple[SetupStep, ...] = ()
    zones: tuple[NamedZone, ...] = ()
    groups: tuple[Group, ...] = ()
    deployments: tuple[Deployment, ...] = ()
    tables: tuple[Table, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    markers: tuple[Marker, ...] = ()
    exits: tuple[Exit, ...] = ()
    victory: Victory = Victory()
    variants: tuple[Variant, ...] = ()
    # It has one or the other.
    map: Layout = NO_BOARDS
    tabletop: Tabletop | None = None

    def units(self) -> Iterator[tuple[Group, Unit]]:
        return ((group, unit) for group in self.groups for unit in group.units)

    @model_validator(mode="after")
    def _has_one_surface(self) -> Self:
        if self.tabletop and self.map != NO_BOARDS:
            raise ValueError("a scenario has a 'map' or a 'tabletop', not both")
        if not (self.tabletop or self.map.placements):
            raise ValueError("'map' is missing, or places no board")
        return self

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        units = [unit for _, unit in self.units()]
        if excess := excess_of_units(len(units)):
            raise ValueError(excess)
        require_unique("units", units)
        for name in _LISTS:
            require_unique(name.replace("_", " "), getattr(self, name))
        require_unique("groups or tables", (*self.groups, *self.tables))
        for group in self.groups:
            for name in ("budgets", "choices", "terrain"):
                require_unique(f"{name} of {group.name!r}", getattr(group, name))
            packages = (package for choice in group.choices for package in choice.packages)
            require_unique(f"packages of {group.name!r}", packages)
        require_unique("scoring rules", self.victory.scoring)
        require_unique("victory levels", self.victory.levels)
        return self
