"""Edits to a scenario's overlays, which stay objects until they are merged."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..hexes import Hex, Hexside
from ..hexes.pose import Move, Pose
from ..maps.assemble import assemble
from ..maps.frame import Frame
from ..maps.overlays import face_marks, face_of, footprint, move_of
from ..model import library
from ..model.base import find, fresh_id, put, without
from ..model.layout import PlacedOverlay
from ..model.overlay import Overlay
from ..model.scenario import Scenario
from .terrain import draw_marks


def anchored(frame: Frame, at: Hex, pose: Pose) -> dict[str, object]:
    """The fields of an overlay that lies at this hex of the map, in this pose."""
    relative = pose.then(frame.owner(at).pose)
    return {"at": frame.spot(at), "turns": relative.turns, "mirrored": relative.mirrored}


def add_overlay(
    scenario: Scenario, overlay: Overlay, at: Hex, pose: Pose, flipped: bool
) -> tuple[Scenario, str]:
    """Lays it on top, and returns its id on the map."""
    layout = scenario.map
    own = layout.own_overlays
    known = find(own, overlay.id) or (
        library.overlay(overlay.id) if overlay.id in library.ids("overlays") else None
    )
    if known != overlay:
        twin = next((each for each in own if each.faces == overlay.faces), None)
        overlay = twin or (overlay.changed(id=fresh_id(f"own {overlay.id}", own)) if known else overlay)
        own = put(own, overlay)
    fields = {"id": fresh_id(overlay.id, layout.overlays), "overlay": overlay.id, "flipped": flipped}
    placed = PlacedOverlay.model_validate(fields | anchored(assemble(layout).frame, at, pose))
    return scenario.changed(
        map=layout.changed(overlays=(*layout.overlays, placed), own_overlays=own)
    ), placed.id


def put_overlay(scenario: Scenario, placed: PlacedOverlay) -> Scenario:
    return scenario.changed(map=scenario.map.changed(overlays=put(scenario.map.overlays, placed)))


def move_overlay(scenario: Scenario, placed: PlacedOverlay, move: Move) -> Scenario:
    """It stays where it is rather than leave the map."""
    frame = assemble(scenario.map).frame
    now = move_of(frame, placed)
    if now is None or move.hex(now.end) not in frame or (move.hex(now.end), move.pose) == (now.end, Pose()):
        return scenario
    return put_overlay(
        scenario, placed.changed(**anchored(frame, move.hex(now.end), now.pose.then(move.pose)))
    )


def turn_overlay(scenario: Scenario, placed: PlacedOverlay, pose: Pose) -> Scenario:
    at = assemble(scenario.map).frame.hex(placed.at)
    return scenario if at is None else move_overlay(scenario, placed, Move(at, at, pose))


def remove_overlays(scenario: Scenario, overlays: Iterable[PlacedOverlay]) -> Scenario:
    kept = without(scenario.map.overlays, *(placed.id for placed in overlays))
    if len(kept) == len(scenario.map.overlays):
        return scenario
    own = tuple(
        each for each in scenario.map.own_overlays if any(placed.overlay == each.id for placed in kept)
    )
    return scenario.changed(map=scenario.map.changed(overlays=kept, own_overlays=own))


def merge_overlay(scenario: Scenario, placed: PlacedOverlay) -> Scenario:
    """Draws it into the map, where the brushes can change it."""
    move = move_of(assemble(scenario.map).frame, placed)
    drawn = draw_marks(scenario, face_marks(face_of(scenario.map, placed), move)) if move else scenario
    return remove_overlays(drawn, [placed])


def laid(scenario: Scenario) -> Iterator[tuple[PlacedOverlay, Move]]:
    """The overlays that are on the map, lowest first."""
    frame = assemble(scenario.map).frame
    return ((placed, move) for placed in scenario.map.overlays if (move := move_of(frame, placed)))


def hexes_under(scenario: Scenario, placed: PlacedOverlay) -> frozenset[Hex]:
    move = move_of(assemble(scenario.map).frame, placed)
    return footprint(face_of(scenario.map, placed), move) if move else frozenset()


def overlay_at(scenario: Scenario, at: Hex, nearest_side: Hexside) -> PlacedOverlay | None:
    """The topmost one. A piece for hexsides alone is picked by one of its hexsides."""
    for placed, move in reversed(list(laid(scenario))):
        marks = face_marks(face_of(scenario.map, placed), move)
        if marks.terrain or marks.damage:
            if at in marks.terrain or at in marks.damage:
                return placed
        elif at in marks.labels or any(
            nearest_side in sides for sides in (marks.hexsides, marks.links, marks.bridges_out)
        ):
            return placed
    return None
