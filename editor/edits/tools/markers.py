"""Taking hold of an objective marker on the map."""

from __future__ import annotations

import math

from ...hexes.geometry import Point, centre
from ...model.base import put
from ...model.problems import Where
from ...model.victory import Marker
from .base import Bench, Gesture, Ghost, Pointer

# A marker that shares its hex is drawn small, in the hex's north-east corner.
ALONE, CORNERED = 46, 28
CORNER = Point(20, -19)


def marker_under(bench: Bench, pointer: Pointer) -> Marker | None:
    middle = centre(pointer.hex)
    in_corner = math.dist(pointer.point, (middle.x + CORNER.x, middle.y + CORNER.y)) <= CORNERED / 2
    if "units" in bench.guarded or (pointer.token and not in_corner):
        return None
    frame = bench.hexmap.frame
    return next(
        (m for m in reversed(bench.scenario.markers) if m.at and frame.hex(m.at) == pointer.hex), None
    )


def carry_marker(bench: Bench, start: Pointer, marker: Marker) -> Gesture:
    bench.select(Where(part="marker", id=marker.id))
    last = start.hex
    while pointer := (yield Ghost()):
        if pointer.hex != last and pointer.hex in bench.hexmap:
            last = pointer.hex
            moved = marker.changed(at=bench.hexmap.frame.spot(last))
            bench.draft(bench.scenario.changed(markers=put(bench.scenario.markers, moved)))
    bench.commit("Move marker", bench.scenario)
