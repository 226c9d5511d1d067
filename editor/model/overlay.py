"""An overlay: a two-sided piece laid over a map (2.003)."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from .base import EMPTY, Frozen, Id, Record
from .limits import MAX_LABEL
from .places import OffsetSideText, OffsetText

# Each kind cuts the roads and rails in its hex (2.017, 13.01, 13.021).
Damage = Literal["cut", "damaged", "rubble", "crater", "bridge_out"]
LabelText = Annotated[str, StringConstraints(max_length=MAX_LABEL)]


class Patch(Record):
    """A piece of map, by axial offset from the hex that it is held by. `None` or no links erases."""

    terrain: Frozen[OffsetText, Id] = EMPTY
    hexsides: Frozen[OffsetSideText, Id | None] = EMPTY
    links: Frozen[OffsetSideText, tuple[Id, ...]] = EMPTY
    damage: Frozen[OffsetText, Damage] = EMPTY
    bridges_out: tuple[OffsetSideText, ...] = ()
    labels: Frozen[OffsetText, LabelText] = EMPTY


class Face(Record):
    name: str
    # It hides the links that enter its terrain, and the ridges and streams inside it; otherwise they run on.
    covers: bool = False
    patch: Patch


class Overlay(Record):
    format: Literal["hexwright-overlay"] = "hexwright-overlay"
    version: Literal[1] = 1
    id: Id
    faces: tuple[Face, ...] = Field(min_length=1, max_length=2)

    def face(self, flipped: bool) -> Face:
        return self.faces[-1 if flipped else 0]
