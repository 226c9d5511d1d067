"""Zones: sets of hexes, read from the printed map (before damage)."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from .base import Id, Record
from .places import SpotText

Compass = Literal["north", "east", "south", "west"]
OPPOSITE: dict[Compass, Compass] = {"north": "south", "south": "north", "east": "west", "west": "east"}
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]


class Everywhere(Record):
    """The whole map, or one placed board."""

    kind: Literal["everywhere"] = "everywhere"
    placement: Id | None = None


class Hexes(Record):
    kind: Literal["hexes"] = "hexes"
    hexes: tuple[SpotText, ...] = ()


class Band(Record):
    """Printed rows or columns, both ends included."""

    kind: Literal["band"] = "band"
    of: Literal["rows", "columns"]
    first: int
    last: int
    placement: Id | None = None


class Edge(Record):
    """One edge of the map or of a placed board; `first` and `last` are printed columns or rows along it."""

    kind: Literal["edge"] = "edge"
    edge: Compass
    first: int | None = None
    last: int | None = None
    placement: Id | None = None


class OfTerrain(Record):
    kind: Literal["terrain"] = "terrain"
    terrain: Id


class Landmark(Record):
    """Hexes that a board names."""

    kind: Literal["landmark"] = "landmark"
    name: Id
    placement: Id | None = None


class Near(Record):
    """A radius around a hex, or a buffer around any zone."""

    kind: Literal["near"] = "near"
    zone: Zone
    distance: int = Field(ge=0, le=2000)


class Beside(Record):
    """On, or to one side of, the line through these hexes. If it crosses one board, it divides that."""

    kind: Literal["beside"] = "beside"
    line: tuple[SpotText, ...] = Field(min_length=2)
    side: Compass
    # From each of its hexes to the next the line follows this kind of link, such as `road`; otherwise, or
    # where no such link joins them, it runs straight.
    along: Id | None = None


class Combined(Record):
    """A difference is the first zone less all the others."""

    kind: Literal["combined"] = "combined"
    by: Literal["union", "intersection", "difference"]
    zones: tuple[Zone, ...] = Field(min_length=1)


class Named(Record):
    kind: Literal["named"] = "named"
    zone: Id


Zone = Annotated[
    Everywhere | Hexes | Band | Edge | OfTerrain | Landmark | Near | Beside | Combined | Named,
    Field(discriminator="kind"),
]


class NamedZone(Record):
    """A zone that shows on the map: a shape, with hexes painted in and out of it."""

    id: Id
    name: str
    colour: Colour = "#3d7fd9"
    shape: Zone | None = None
    plus: tuple[SpotText, ...] = ()
    minus: tuple[SpotText, ...] = ()


Near.model_rebuild()
Combined.model_rebuild()
