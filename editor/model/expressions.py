"""Selectors, numbers and conditions: how a scenario asks about a game. They are data, never code."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from .base import Id, Record
from .zones import Zone

# `surviving` is waiting, on the map or escaped. `destroyed` includes captured. `gone` is neither
# waiting nor on the map. `immobile` is on the map and never able to move again. `stranded` is a train on
# the map with the track cut on both sides of it. `dormant` is yet to be released by a trigger.
UnitState = Literal[
    "waiting", "on_map", "escaped", "destroyed", "captured", "surviving", "gone", "immobile", "stranded",
    "dormant",
]  # fmt: skip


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
    # It has been in this zone, or passed through it, at any time since play began.
    reached: Zone | None = None
    # Destroyed or captured by this side.
    by: Id | None = None
    # By the rule set's table of sizes, both ends included.
    smallest: int | None = None
    largest: int | None = None
    # Units that pass any of these are left out.
    unless: tuple[Selector, ...] = ()


class ParameterValue(Record):
    kind: Literal["parameter"] = "parameter"
    parameter: Id


class Turn(Record):
    """The game turn. In a scoring rule's points, the turn on which the thing scored was lost or escaped."""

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


class QuietTurns(Record):
    """The whole game turns that have gone by since the last combat."""

    kind: Literal["quiet_turns"] = "quiet_turns"


class Features(Record):
    """How many of a kind of thing on the map are in a state. The rule set lists the kinds, such as `town`.

    Damage that was there when play began does not count as `damaged` or `destroyed`, nor is it `intact`.
    """

    kind: Literal["features"] = "features"
    what: Id
    state: Literal["intact", "damaged", "destroyed"] = "destroyed"
    zone: Zone | None = None
    # The side that did the damage.
    by: Id | None = None


class HeldHexes(Record):
    """How many hexes of a zone a side holds: it alone has units there."""

    kind: Literal["held"] = "held"
    side: Id
    zone: Zone
    # It keeps a hex that it has left, until an enemy ends a movement phase there.
    lasting: bool = False


class Markers(Record):
    """How many objective markers are held, carried, or `escaped` with their carrier."""

    kind: Literal["markers"] = "markers"
    # A marker that is carried, or has escaped, is also held.
    state: Literal["held", "carried", "escaped"] = "held"
    side: Id | None = None
    marker: Id | None = None
    # On the map, in this zone.
    zone: Zone | None = None


class TimesFired(Record):
    kind: Literal["fired"] = "fired"
    trigger: Id


class Roll(Record):
    """In a trigger the dice are rolled each time that it asks; elsewhere once, in the open, before set-up."""

    kind: Literal["roll"] = "roll"
    dice: int = Field(default=1, ge=1, le=20)
    faces: int = Field(default=6, ge=2, le=100)
    plus: int = Field(default=0, ge=-1000, le=1000)


class Arithmetic(Record):
    """A difference is the first term less all the others."""

    kind: Literal["arithmetic"] = "arithmetic"
    by: Literal["sum", "difference", "product", "least", "greatest"] = "sum"
    terms: tuple[Number, ...] = Field(min_length=1)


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
    | Annotated[QuietTurns, Tag("quiet_turns")]
    | Annotated[Features, Tag("features")]
    | Annotated[HeldHexes, Tag("held")]
    | Annotated[Markers, Tag("markers")]
    | Annotated[TimesFired, Tag("fired")]
    | Annotated[Roll, Tag("roll")]
    | Annotated[Arithmetic, Tag("arithmetic")]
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


class TrackOpen(Record):
    """Unbroken track leads from one of these trains, on the map, to the exit."""

    kind: Literal["track"] = "track"
    units: Selector = Selector()
    exit: Id


class Logic(Record):
    """And, or and not. With no conditions, `all` and `none` hold and `any` does not."""

    kind: Literal["logic"] = "logic"
    of: Literal["all", "any", "none"] = "all"
    conditions: tuple[Condition, ...] = ()


Condition = Annotated[Compare | UnitsAre | TrackOpen | Logic, Field(discriminator="kind")]

Arithmetic.model_rebuild()
Steps.model_rebuild()
Compare.model_rebuild()
Logic.model_rebuild()

ALWAYS = Logic()
