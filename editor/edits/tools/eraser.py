"""The eraser keeps to the kind of thing that it first touched. With Shift it takes everything."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...hexes import Hex, Hexside
from ...hexes.geometry import RADIUS, centre, hexside_at, midpoint
from ...model.board import CLEAR
from ...model.scenario import Scenario
from ..terrain import paint, remove_links, set_features
from ..units import find_unit, remove_units, units_in
from .base import Bench, Gesture, Ghost, Pointer
from .brushes import footprint, stroke
from .pens import HexsidePen

Layer = Literal["everything", "units", "hexsides", "links", "terrain"]


def _sides(hexes: Sequence[Hex]) -> list[Hexside]:
    return [side for at in hexes for side in at.sides()]


def layer_under(bench: Bench, pointer: Pointer) -> Layer:
    """The topmost kind of thing under the pointer."""
    side = hexside_at(pointer.point)
    near_side = math.dist(pointer.point, midpoint(side)) + RADIUS / 4 < math.dist(
        pointer.point, centre(pointer.hex)
    )
    if near_side and bench.hexmap.feature(side):
        return "hexsides"
    if pointer.token:
        return "units"
    return "links" if any(map(bench.hexmap.links, pointer.hex.sides())) else "terrain"


def erase(scenario: Scenario, hexes: Sequence[Hex], layer: Layer = "everything") -> Scenario:
    if layer in ("everything", "units"):
        scenario = remove_units(scenario, units_in(scenario, hexes))
    if layer in ("everything", "hexsides"):
        scenario = set_features(scenario, _sides(hexes), None)
    if layer in ("everything", "links"):
        scenario = remove_links(scenario, _sides(hexes))
    return paint(scenario, hexes, CLEAR) if layer in ("everything", "terrain") else scenario


@dataclass(frozen=True, slots=True)
class Eraser:
    radius: int = 0

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        layer = "everything" if pointer.shift else layer_under(bench, pointer)
        hexes = footprint(bench, [pointer.hex], self.radius)
        if layer == "hexsides":
            return HexsidePen(None).ghost(bench, pointer)
        if layer == "links":
            return Ghost(links=tuple(filter(bench.hexmap.links, _sides(hexes))), erasing=True)
        return Ghost(hexes, erasing=True)

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        layer: Layer = "everything" if pointer.shift else layer_under(bench, pointer)
        if layer == "hexsides":
            return HexsidePen(None).gesture(bench, pointer)
        clicked = find_unit(bench.scenario, pointer.token)

        def dab(scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
            # A click on a stack takes the one counter.
            if layer == "units" and clicked and tuple(hexes) == (pointer.hex,):
                return remove_units(scenario, [clicked[1]])
            return erase(scenario, hexes, layer)

        return stroke(
            bench, pointer, self.radius, f"Erase {'roads and rails' if layer == 'links' else layer}", dab
        )
