"""What a designer adds to a rule set, or changes in it: unit types, terrain, and local terrain rules."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from .base import EMPTY, Frozen, Id, Record
from .diceland.dice import Die
from .expressions import Selector
from .forces import Price
from .shellshock.sheet import RecordSheet
from .zones import Colour, Everywhere, Zone

Cost = Annotated[int, Field(ge=1, le=99)]


class UnitDesign(Record):
    """A type that is `like` one of the catalogue's but for what is given. With that id, it replaces it."""

    id: Id
    name: str
    like: Id
    # For its counter.
    short: str = ""
    # The rule set lists the figures that a type has, an Ogre's weapons among them.
    figures: Frozen[Id, int] = EMPTY
    # By currency; with None, that currency cannot buy it.
    prices: Frozen[Id, Price | None] = EMPTY
    # Its movement class.
    mobility: Id | None = None
    # In games whose units are more than a few figures, the whole of it.
    blueprint: Annotated[Die | RecordSheet, Field(discriminator="kind")] | None = None


class TerrainDesign(Record):
    """A terrain that is `like` one of the rule set's but for what is given."""

    id: Id
    name: str
    like: Id
    colour: Colour
    pattern: Id
    # By movement class; with None, that class cannot enter.
    costs: Frozen[Id, Cost | None] = EMPTY
    # What it multiplies defense by, for each kind of unit that the rule set lists.
    defense: Frozen[Id, Annotated[int, Field(ge=1, le=9)]] = EMPTY
    # One of the rule set's effects on a unit that enters, and its strength if it is an attack.
    entry: Id | None = None
    strength: int = Field(default=1, ge=1, le=99)


class TerrainRule(Record):
    """How these units move in one part of the map. Only their type, class and size select them."""

    id: Id
    name: str
    zone: Zone = Everywhere()
    # It is about crossing this hexside feature between two hexes of the zone, not about entering a hex.
    crossing: Id | None = None
    units: Selector = Selector()
    barred: bool = False
    cost: Cost | None = None
    # For movement, the hexes count as this terrain.
    acts_as: Id | None = None
    # Otherwise roads and bridges are as good as ever.
    on_roads: bool = False
