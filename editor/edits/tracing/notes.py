"""What is remembered of a document's picture. It stays in the user's own folder, never in the document."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationError

from ...hexes import Cell, Hex
from ...hexes.geometry import Point
from ...maps.frame import Frame
from ...model import files
from ...model.base import Record
from ...model.personal import home
from .alignment import POINTS, Alignment

_Count = Annotated[int, Field(ge=-(10**6), le=10**6)]
_Share = Annotated[float, Field(ge=0, le=1)]
# A placed board, a column and a row. Unlike a Spot, it may lie off the board, as after a crop.
Anchor = tuple[str, _Count, _Count]


class Note(Record):
    """Hexes are named by printed cell, since a resized board reopens at other axial coordinates."""

    picture: str
    anchors: tuple[Anchor, ...] = Field(min_length=POINTS, max_length=POINTS)
    points: tuple[tuple[_Share, _Share], ...] = Field(min_length=POINTS, max_length=POINTS)
    opacity: int = Field(ge=0, le=100)
    shown: bool
    samples: tuple[tuple[Anchor, str], ...]

    @classmethod
    def of(
        cls,
        frame: Frame,
        picture: Path,
        alignment: Alignment,
        samples: Mapping[Hex, str],
        opacity: int,
        shown: bool,
    ) -> Self:
        """The frame is that of the document as its file has it."""
        return cls(
            picture=str(picture),
            anchors=tuple(_anchor(frame, at) for at in alignment.hexes),
            points=alignment.points,
            opacity=opacity,
            shown=shown,
            samples=tuple((_anchor(frame, at), kind) for at, kind in sorted(samples.items())),
        )

    def alignment_on(self, frame: Frame) -> Alignment | None:
        """None if the file no longer has the boards that it had."""
        hexes = tuple(at for anchor in self.anchors if (at := _hex(frame, anchor)) is not None)
        return Alignment(hexes, tuple(Point(*each) for each in self.points)) if len(hexes) == POINTS else None

    def samples_on(self, frame: Frame) -> dict[Hex, str]:
        return {at: kind for anchor, kind in self.samples if (at := _hex(frame, anchor)) is not None}


def recall(document: Path) -> Note | None:
    """A note that cannot be read is no note: it must never keep a map from opening."""
    try:
        return Note.model_validate_json(_file(document).read_bytes())
    except (OSError, ValidationError):
        return None


def keep(document: Path, note: Note | None) -> None:
    """None forgets. Raises FileError."""
    path = _file(document)
    if note is None:
        with suppress(OSError):
            path.unlink()
    elif note != recall(document):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        files.write_bytes(note.model_dump_json().encode(), path)


def _file(document: Path) -> Path:
    return home() / "tracing" / f"{hashlib.sha256(os.fsencode(document.resolve())).hexdigest()[:32]}.json"


def _anchor(frame: Frame, at: Hex) -> Anchor:
    placed = frame.owner(at) if at in frame else frame.stacked[0]
    return placed.id, *placed.cell(at)


def _hex(frame: Frame, anchor: Anchor) -> Hex | None:
    placed = frame.boards.get(anchor[0])
    return placed.hex(Cell(*anchor[1:])) if placed else None
