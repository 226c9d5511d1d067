"""An open table, for games with no grid. Lengths are inches from its middle, with y growing to the south;
bearings are degrees clockwise from north."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .base import Id, Record, require_unique
from .zones import Colour

# Scene units to an inch.
INCH = 20.0
SMALLEST_TABLE, LARGEST_TABLE = 12, 1200
MOST_OBSTACLES = 500
Inches = Annotated[float, Field(ge=-LARGEST_TABLE, le=LARGEST_TABLE)]
Length = Annotated[float, Field(ge=0.25, le=LARGEST_TABLE)]
Bearing = Annotated[float, Field(ge=0, lt=360)]
Outline = Literal["rectangle", "round"]


class Obstacle(Record):
    """A mug, a book or the like. A round one is `width` across."""

    id: Id
    name: str
    shape: Outline = "rectangle"
    x: Inches = 0
    y: Inches = 0
    width: Length = 4
    depth: Length = 4
    heading: Bearing = 0


class ThrowingLine(Record):
    """A side throws from behind this straight line, which touches the table unless it is set back."""

    id: Id
    side: Id
    # Of the player, from the middle of the table.
    bearing: Bearing = 180
    setback: float = Field(default=0, ge=0, le=120)
    # From 1, a beginner, to 5.
    skill: int = Field(default=3, ge=1, le=5)


class Lie(Record):
    """How a piece lies on the table."""

    x: Inches
    y: Inches
    # Of a die's first corner, or a card's top.
    heading: Bearing = 0
    # The uppermost, by its place in the die's list of faces.
    face: int = Field(default=0, ge=0, le=7)


class Tabletop(Record):
    """A round one is `width` across."""

    shape: Outline = "rectangle"
    width: float = Field(default=36, ge=SMALLEST_TABLE, le=LARGEST_TABLE)
    depth: float = Field(default=48, ge=SMALLEST_TABLE, le=LARGEST_TABLE)
    cloth: Colour = "#3f6b4a"
    obstacles: tuple[Obstacle, ...] = Field(default=(), max_length=MOST_OBSTACLES)
    lines: tuple[ThrowingLine, ...] = ()

    def seating(self, sides: Sequence[str]) -> Tabletop:
        """With a throwing line for each side, evenly spaced from the south."""
        step = 360 / (len(sides) or 1)
        lines = (
            ThrowingLine(id=side, side=side, bearing=(180 + step * n) % 360) for n, side in enumerate(sides)
        )
        return self.changed(lines=tuple(lines))

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        require_unique("obstacles", self.obstacles)
        require_unique("throwing lines", self.lines)
        return self
