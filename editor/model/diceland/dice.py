"""A paper die: an octahedron whose faces are numbered 0 to 7, and whose corners are 0, 1 and 2.

Each bit of a face's place says which end of one axis it touches. So pressing corner `c` of face `f` turns up
face `f ^ (1 << c)`, and the corners run clockwise on faces with an even number of bits set.
"""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ..base import Id, Record, require_unique

FACES, CORNERS = range(8), range(3)
# On a face, on a tracking card, and of treads.
MOST_ARROWS, MOST_SYSTEMS, MOST_LINES = 12, 8, 9
Corner = Annotated[int, Field(ge=0, le=2)]
Hue = Literal["yellow", "red", "orange", "green", "light_blue", "dark_blue", "purple", "black"]
Range = Literal["short", "long", "all"]
Effect = Literal["call", "command", "dodge", "jump", "shoot_and_move"]
COMMAND_COLOUR: Hue = "dark_blue"


def beyond(face: int, corner: int) -> int:
    """The face that comes up when this corner is pressed. It lies across the opposite edge."""
    return face ^ (1 << corner)


def winding(face: int) -> int:
    """1 if its corners run clockwise, and otherwise -1."""
    return -1 if face.bit_count() % 2 else 1


class Arrow(Record):
    """Arrows of one colour are one shot. One with no strength is the sight of the face's Command."""

    # None sees all round.
    corner: Corner | None = 0
    range: Range = "short"
    colour: Hue = "yellow"
    strength: int | None = Field(default=1, ge=1, le=99)


class Dot(Record):
    """A green dot."""

    corner: Corner
    # On an Ogre, the line of treads with which it is lost, from 1.
    line: int | None = Field(default=None, ge=1, le=9)


class Face(Record):
    number: int = Field(ge=1, le=8)
    # A Side 1 has none.
    block: int | None = Field(default=None, ge=1, le=99)
    # The colour of its shield.
    immune: Hue | None = None
    arrows: tuple[Arrow, ...] = Field(default=(), max_length=MOST_ARROWS)
    effect: Effect | None = None
    # The class of die that its Call brings; with None, any.
    calls: Id | None = None
    green: tuple[Dot, ...] = Field(default=(), max_length=3)
    # Damage takes the first that is not blocked.
    red: tuple[Corner, ...] = Field(default=(), max_length=3)


class System(Record):
    """A Weapon on a tracking card. It fires the arrows of its colour."""

    id: Id
    name: str
    colour: Hue
    block: int = Field(ge=1, le=99)
    circles: int = Field(ge=1, le=20)
    # Each shot uses up a circle, as missiles do.
    expended: bool = False


class TrackingCard(Record):
    systems: tuple[System, ...] = Field(default=(), max_length=MOST_SYSTEMS)
    # The dots in each line of treads, in the order in which they are scratched off.
    treads: tuple[Annotated[int, Field(ge=1, le=40)], ...] = Field(default=(), max_length=MOST_LINES)

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        require_unique("systems", self.systems)
        return self


class Die(Record):
    kind: Literal["die"] = "die"
    points: int = Field(ge=1, le=999)
    # Its class, which a Call may ask for.
    family: Id
    team: str = "Ogre"
    # In inches.
    edge: float = Field(default=2, ge=0.5, le=12)
    faces: tuple[Face, ...] = Field(min_length=8, max_length=8)
    # A die with one is an Ogre.
    card: TrackingCard | None = None
