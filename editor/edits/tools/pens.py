"""Tools that draw lines. Dragging back over a line takes it back; with Ctrl held they erase."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from ...hexes import Hex, Hexside, line
from ...hexes.corners import Corner
from ...hexes.geometry import HEIGHT, centre, midpoint
from ...model.problems import counted
from ...model.scenario import Scenario
from ..routing import route
from ..terrain import add_links, remove_links, set_features
from .base import Bench, Gesture, Ghost, Pointer, both_hexes, both_sides, on_map

Stop = TypeVar("Stop")

# A road enters a hex only near its middle, so that clipping a corner does not make it zigzag.
_CORE = HEIGHT * 0.42


def _walk(trail: list[Stop], stop: Stop) -> None:
    if len(trail) > 1 and trail[-2] == stop:
        trail.pop()
    else:
        trail.append(stop)


@dataclass(frozen=True, slots=True)
class HexsidePen:
    # None erases.
    feature: str | None

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        if pointer.hex not in bench.hexmap:
            return Ghost()
        erasing = pointer.ctrl or self.feature is None
        return Ghost(
            hexsides=both_sides(bench.mirror, [pointer.hexside]), paint=self.feature, erasing=erasing
        )

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        before, feature = bench.scenario, None if pointer.ctrl else self.feature
        pressed, trail = pointer.hexside, [Corner.nearest(pointer.point)]
        # A drag that starts on a corner may leave by any of its three sides.
        on_corner = math.dist(pointer.point, trail[0].point) < math.dist(pointer.point, midpoint(pressed))

        def draw(sides: list[Hexside]) -> None:
            bench.draft(set_features(before, both_sides(bench.mirror, sides), feature))

        draw([pressed])
        while moved := (yield Ghost()):
            end = trail[-1]
            while (step := trail[-1].towards(moved.point)) != trail[-1]:
                _walk(trail, step)
            if trail[-1] != end:
                sides = [a.side_to(b) for a, b in pairwise(trail)]
                draw(sides if on_corner and sides else [pressed, *sides])
        bench.commit(f"Draw {feature}" if feature else "Erase hexsides", bench.scenario)


@dataclass(frozen=True, slots=True)
class LinkPen:
    """A drag draws where it goes. Two clicks find a way between them; Shift goes on from the second."""

    kind: str
    costs: Mapping[str, float]

    def _drawn(self, bench: Bench, scenario: Scenario, path: list[Hex], erasing: bool = False) -> Scenario:
        sides = both_sides(bench.mirror, (Hexside.between(a, b) for a, b in pairwise(path)))
        return (remove_links if erasing else add_links)(scenario, sides, self.kind)

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        here, start = on_map(bench, both_hexes(bench.mirror, [pointer.hex])), bench.memory.route_start
        if start is None or pointer.ctrl:
            return Ghost(here, paint=self.kind, erasing=pointer.ctrl)
        path = route(bench.hexmap, start, pointer.hex, self.kind, self.costs)
        if not path or len(path) == 1:
            return Ghost(
                (start,), paint=self.kind, note="Click where it should lead" if path else "No way there"
            )
        hexes = on_map(bench, both_hexes(bench.mirror, path))
        return Ghost(
            hexes, after=self._drawn(bench, bench.scenario, path), note=counted(len(path) - 1, "hex", "hexes")
        )

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        before, trail, dragged = bench.scenario, [pointer.hex], False

        def extend(to: Hex) -> None:
            if to != trail[-1]:
                for at in line(trail[-1], to)[1:]:
                    _walk(trail, at)
                bench.draft(self._drawn(bench, before, trail, pointer.ctrl))

        last = pointer
        while moved := (yield None):
            last, dragged = moved, dragged or moved.hex != pointer.hex
            if math.dist(moved.point, centre(moved.hex)) < _CORE:
                extend(moved.hex)
        extend(last.hex)
        start, bench.memory.route_start = bench.memory.route_start, None
        if dragged:
            bench.commit(f"{'Erase' if pointer.ctrl else 'Draw'} {self.kind}", bench.scenario)
        elif pointer.ctrl:
            sides = both_sides(bench.mirror, pointer.hex.sides())
            bench.commit(f"Erase {self.kind}", remove_links(before, sides, self.kind))
        elif pointer.hex in bench.hexmap:
            path = None if start is None else route(bench.hexmap, start, pointer.hex, self.kind, self.costs)
            if path:
                bench.commit(f"Route {self.kind}", self._drawn(bench, before, path))
            if start is None or pointer.shift:
                bench.memory.route_start = pointer.hex
