"""Tools that draw lines. Dragging back over a line takes it back; with Ctrl held they erase."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from ...hexes import Hex, Hexside, line
from ...hexes.corners import Corner
from ...hexes.geometry import HEIGHT, centre, hexside_at, midpoint
from ..terrain import add_links, remove_links, set_features
from .base import Bench, Gesture, Ghost, Pointer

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
        return Ghost(hexsides=(hexside_at(pointer.point),), paint=self.feature, erasing=erasing)

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        before, feature = bench.scenario, None if pointer.ctrl else self.feature
        pressed, trail = hexside_at(pointer.point), [Corner.nearest(pointer.point)]
        # A drag that starts on a corner may leave by any of its three sides.
        on_corner = math.dist(pointer.point, trail[0].point) < math.dist(pointer.point, midpoint(pressed))
        bench.draft(set_features(before, [pressed], feature))
        while moved := (yield):
            end = trail[-1]
            while (step := trail[-1].towards(moved.point)) != trail[-1]:
                _walk(trail, step)
            if trail[-1] != end:
                sides = [a.side_to(b) for a, b in pairwise(trail)]
                bench.draft(
                    set_features(before, sides if on_corner and sides else [pressed, *sides], feature)
                )
        bench.commit(f"Draw {feature}" if feature else "Erase hexsides", bench.scenario)


@dataclass(frozen=True, slots=True)
class LinkPen:
    kind: str

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        hexes = (pointer.hex,) if pointer.hex in bench.hexmap else ()
        return Ghost(hexes, paint=self.kind, erasing=pointer.ctrl)

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        before, trail = bench.scenario, [pointer.hex]
        edit, verb = (remove_links, "Erase") if pointer.ctrl else (add_links, "Draw")

        def extend(to: Hex) -> None:
            if to != trail[-1]:
                for at in line(trail[-1], to)[1:]:
                    _walk(trail, at)
                bench.draft(edit(before, [Hexside.between(a, b) for a, b in pairwise(trail)], self.kind))

        last = pointer
        while moved := (yield):
            last = moved
            if math.dist(moved.point, centre(moved.hex)) < _CORE:
                extend(moved.hex)
        extend(last.hex)
        bench.commit(f"{verb} {self.kind}", bench.scenario)
