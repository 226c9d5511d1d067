"""Selectors, numbers and conditions: how a scenario asks about a game. They are data, never code."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from .base import Id, Record
from .zones import Zone

# `surviving` is waiting, on the map or escaped. `destroyed` includes captured. `gone` is neither
# waiting nor on the map. `immobile` is on the map and never able to move again.
UnitState = Literal["waiting", "on_map", "escaped", "destroyed", "captured", "surviving", "gone", "immobile"]


class Selector(Record):
    """The units that pass every filter given. A rule set's catalogue names the classes."""

    side: Id | None = None
    group: Id | None = None
    unit: Id | None = None
    tag: Id | None = None
    types: tuple[Id, ...] = ()
    classes: tuple[Id, ...] = ()
    state: UnitState | None = None
    # Escaped by this exit.
    exit: Id | None = None
    # On the map, in this zone.
    zone: Zone | None = None


class ParameterValue(Record):
    kind: Literal["parameter"] = "parameter"
    parameter: Id


class Turn(Record):
    """The game turn. In a scoring rule, the turn on which the unit was destroyed or escaped."""

    kind: Literal["turn"] = "turn"


class Points(Record):
    kind: Literal["points"] = "points"
    side: Id


class Lead(Record):
    """A side's victory points less those of its best opponent."""

    kind: Literal["lead"] = "lead"
    side: Id


class Total(Record):
    """A measure summed over units: `count` (each squad is one) or the rule set's own, such as `attack`."""

    kind: Literal["total"] = "total"
    measure: Id = "count"
    units: Selector


class Step(Record):
    up_to: int
    value: int


class Steps(Record):
    """The value of the first step that `of` does not exceed."""

    kind: Literal["steps"] = "steps"
    of: Number
    steps: tuple[Step, ...]
    beyond: int = 0


def _number_kind(value: Any) -> Any:
    if isinstance(value, dict):
        return value.get("kind")
    return getattr(value, "kind", "constant")


Number = Annotated[
    Annotated[int | float, Field(ge=-1_000_000, le=1_000_000), Tag("constant")]
    | Annotated[ParameterValue, Tag("parameter")]
    | Annotated[Turn, Tag("turn")]
    | Annotated[Points, Tag("points")]
    | Annotated[Lead, Tag("lead")]
    | Annotated[Total, Tag("total")]
    | Annotated[Steps, Tag("steps")],
    Discriminator(_number_kind),
]


class Compare(Record):
    kind: Literal["compare"] = "compare"
    left: Number
    test: Literal["<", "<=", "=", ">=", ">"]
    right: Number


class UnitsAre(Record):
    """Whether all, any or none of the units are in a state. `all` is false when there are no such units."""

    kind: Literal["units"] = "units"
    quantifier: Literal["all", "any", "none"]
    units: Selector
    state: UnitState
    # Narrows `escaped`.
    exit: Id | None = None
    # Narrows `on_map`.
    zone: Zone | None = None


class Logic(Record):
    """And, or and not. With no conditions, `all` and `none` hold and `any` does not."""

    kind: Literal["logic"] = "logic"
    of: Literal["all", "any", "none"] = "all"
    conditions: tuple[Condition, ...] = ()


Condition = Annotated[Compare | UnitsAre | Logic, Field(discriminator="kind")]

Steps.model_rebuild()
Compare.model_rebuild()
Logic.model_rebuild()

ALWAYS = Logic()
