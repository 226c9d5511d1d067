"""Overlays laid on a map."""

from __future__ import annotations

from functools import lru_cache

from ..hexes import Hex
from ..hexes.pose import ORIGIN, Move, Pose
from ..model import library
from ..model.base import find
from ..model.layout import Layout, PlacedOverlay
from ..model.overlay import Face, Overlay, Patch
from .frame import Frame
from .hexmap import Marks


def overlay_of(layout: Layout, overlay_id: str) -> Overlay:
    return find(layout.own_overlays, overlay_id) or library.overlay(overlay_id)


def face_of(layout: Layout, placed: PlacedOverlay) -> Face:
    return overlay_of(layout, placed.overlay).face(placed.flipped)


def move_of(frame: Frame, placed: PlacedOverlay) -> Move | None:
    """From the overlay's offsets to the map's hexes; None when its hex is not on the map."""
    at = frame.hex(placed.at)
    if at is None:
        return None
    return Move(ORIGIN, at, Pose(placed.turns, placed.mirrored).then(frame.boards[placed.at.placement].pose))


def patch_marks(patch: Patch, move: Move) -> Marks:
    return Marks(
        {move.hex(at): terrain for at, terrain in patch.terrain.items()},
        {move.hexside(side): feature for side, feature in patch.hexsides.items()},
        {move.hexside(side): kinds for side, kinds in patch.links.items()},
        {move.hex(at): damage for at, damage in patch.damage.items()},
        {move.hexside(side) for side in patch.bridges_out},
        {move.hex(at): text for at, text in patch.labels.items()},
    )


@lru_cache(maxsize=1024)
def face_marks(face: Face, move: Move) -> Marks:
    marks = patch_marks(face.patch, move)
    for side in (side for at in marks.terrain for side in at.sides()) if face.covers else ():
        marks.links.setdefault(side, ())
        if side.a in marks.terrain and side.b in marks.terrain:
            marks.hexsides.setdefault(side, None)
    return marks


def footprint(face: Face, move: Move) -> frozenset[Hex]:
    """The hexes that it lies on. A piece for hexsides alone lies on the hexes to both sides."""
    marks = patch_marks(face.patch, move)
    whole = frozenset({*marks.terrain, *marks.damage})
    return whole or frozenset({move.end, *marks.labels}).union(
        *marks.hexsides, *marks.links, *marks.bridges_out
    )
