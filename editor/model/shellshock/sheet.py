"""A Shellshock record sheet. One that contradicts itself still loads; the validator says what is wrong."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from ..base import EMPTY, Frozen, Id, Record, require_unique

Figure = Annotated[int, Field(ge=0, le=999)]
# Clockwise from the front.
Six = Annotated[tuple[Figure, ...], Field(min_length=6, max_length=6)]
# An item's place in the Internal Location Chart, such as `B` or `aa`.
Letter = Annotated[str, StringConstraints(pattern=r"^[A-Za-z]{1,2}$")]
DefenseType = Literal["ballistic", "energy", "missile", "indirect", "small_arms"]
# A `drive` is a tread, a leg, a set of wheels or a lift fan. `power` is a battery or auxiliary unit.
# `suppressor` is a Halon system or the like.
Purpose = Literal[
    "engine", "power", "fuel", "drive", "turret", "sensors", "computer", "sealing", "pontoons", "ram_plate",
    "suppressor", "other",
]  # fmt: skip
BODY = "body"
ROWS = 20


class Pace(Record):
    """A row of the speed table; its place in the table is the speed."""

    # The hexes to go before each change of facing.
    turn: Figure
    kreigs: Figure


class Dsp(Record):
    damage: float = Field(default=0, ge=0, le=999)
    shock: float = Field(default=0, ge=0, le=999)
    penetration: float = Field(default=0, ge=0, le=999)


class Punch(Record):
    high: Dsp
    mid: Dsp
    low: Dsp


class Defense(Record):
    # The front and the rear.
    ends: Figure
    sides: Figure


class Armor(Record):
    front: Figure
    right: Figure
    rear: Figure
    left: Figure


class Section(Record):
    """A turret, or an arm that swings. The body is a section too, and is not listed."""

    id: Id
    name: str


class Equipment(Record):
    letter: Letter
    name: str
    purpose: Purpose = "other"
    # A drive always takes two.
    hits: int = Field(default=1, ge=1, le=9)
    # The section that a turret turns, or the crew member whom a computer serves.
    serves: Id | None = None
    # What a computer adds to the roll, or the kreigs that a power unit gives each turn.
    bonus: Figure = 0


class Bin(Record):
    letter: Letter
    # The kind of round.
    name: str
    rounds: int = Field(ge=1, le=999)
    # Special ammunition has its own.
    punch: Punch | None = None
    indirect: bool | None = None
    incendiary: bool = False
    # It has a deflector, or is pre-stressed.
    protected: bool = False


class Weapon(Record):
    letter: Letter
    name: str
    section: Id = BODY
    against: DefenseType
    punch: Punch
    kreigs: Figure = 0
    spreadfire: bool = False
    indirect: bool = False
    grenade: bool = False
    incendiary: bool = False
    # With none it needs no ammunition.
    bins: tuple[Bin, ...] = Field(default=(), max_length=9)


class Crewman(Record):
    id: Id
    letter: Letter
    name: str
    # The first to have piloting is the pilot.
    piloting: int | None = Field(default=None, ge=0, le=20)
    gunnery: int | None = Field(default=None, ge=0, le=20)


class RecordSheet(Record):
    kind: Literal["sheet"] = "sheet"
    ecv: int = Field(ge=1, le=999_999)
    # From speed 0. `road_speeds` goes on from the last.
    speeds: tuple[Pace, ...] = Field(min_length=1, max_length=61)
    road_speeds: tuple[Pace, ...] = Field(default=(), max_length=60)
    acceleration: Figure
    deceleration: Figure
    # The cost of a step in each direction; 0 if it cannot.
    movement: Six
    free_facings: int = Field(default=0, ge=0, le=3)
    # By terrain, what multiplies that cost; 0 or absent if it cannot enter.
    terrain: Frozen[Id, Figure] = EMPTY
    defense: Frozen[DefenseType, Defense] = EMPTY
    physical: Figure
    armor: Armor
    shock: Figure
    penetration: Six
    # For each point of a ram's speed.
    ram: Dsp = Dsp()
    # The piloting that it takes to drive it.
    msrp: Figure = 0
    hit_dice: tuple[Annotated[int, Field(ge=2, le=20)], ...] = Field(
        default=(10, 10), min_length=1, max_length=4
    )
    sections: tuple[Section, ...] = Field(default=(), max_length=6)
    weapons: tuple[Weapon, ...] = Field(default=(), max_length=24)
    equipment: tuple[Equipment, ...] = Field(default=(), max_length=52)
    crew: tuple[Crewman, ...] = Field(default=(), max_length=12)
    # The Internal Amount chart: the least internal damage for one line, for two, and so on; and for a kill.
    lines: tuple[Figure, ...] = Field(default=(2, 3, 4, 6, 7, 8, 10, 11, 13), max_length=ROWS)
    rip: Figure = 14
    # The Internal Location Chart, from row 1.
    locations: tuple[Annotated[tuple[Letter, ...], Field(max_length=8)], ...] = Field(
        min_length=ROWS, max_length=ROWS
    )

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        require_unique("sections", self.sections)
        require_unique("crew members", self.crew)
        return self
