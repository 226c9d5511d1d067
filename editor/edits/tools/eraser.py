"""The eraser keeps to the kind of thing that it first touched. With Shift it takes everything."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...hexes import Hex
from ...hexes.geometry import RADIUS, centre, midpoint
from ...model.scenario import Scenario
from ..clips import clear
from ..layers import LAYERS
from ..overlays import hexes_under, remove_overlays
from ..units import remove_units
from .base import Bench, Gesture, Ghost, Pointer, both_hexes, on_map, until_release
from .brushes import Nib
from .pens import HexsidePen
from .pieces import overlay_under, unit_under
from .selecting import drag_rectangle


def layer_under(bench: Bench, pointer: Pointer) -> str:
    """The topmost layer that has something under the pointer and may be changed."""
    hexmap, at, side = bench.hexmap, pointer.hex, pointer.hexside
    near_side = math.dist(pointer.point, midpoint(side)) + RADIUS / 4 < math.dist(pointer.point, centre(at))
    on_feature = near_side and hexmap.feature(side)
    found = {
        "units": unit_under(bench, pointer) and not on_feature,
        "overlays": overlay_under(bench, pointer)
        or at in hexmap.damage
        or (near_side and hexmap.is_bridge_out(side)),
        "hexsides": on_feature,
        "labels": hexmap.labels.get(at),
        "links": any(map(hexmap.links, at.sides())),
    }
    return next((layer for layer, there in found.items() if there and layer not in bench.guarded), "terrain")


@dataclass(frozen=True, slots=True)
class Eraser:
    radius: int = 0

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        layer = None if pointer.shift else layer_under(bench, pointer)
        hexes = Nib(self.radius, bench.mirror).footprint(bench, [pointer.hex])
        if layer == "hexsides":
            return HexsidePen(None).ghost(bench, pointer)
        if layer == "links":
            links = tuple(side for at in hexes for side in at.sides() if bench.hexmap.links(side))
            return Ghost(links=links, erasing=True)
        if layer == "overlays" and (overlay := overlay_under(bench, pointer)):
            hexes = on_map(bench, sorted(hexes_under(bench.scenario, overlay)))
        return Ghost(hexes, erasing=True)

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        layer = None if pointer.shift else layer_under(bench, pointer)
        clicked = unit_under(bench, pointer)

        def dab(scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
            # A click on a stack takes the one counter.
            if layer == "units" and clicked and tuple(hexes) == (pointer.hex,):
                return remove_units(scenario, [clicked[1]])
            return clear(scenario, hexes, [layer] if layer else LAYERS)

        if layer == "hexsides":
            yield from HexsidePen(None).gesture(bench, pointer)
        elif layer == "overlays" and (overlay := overlay_under(bench, pointer)):
            bench.draft(remove_overlays(bench.scenario, [overlay]))
            yield from until_release(pointer)
            bench.commit("Remove overlay", bench.scenario)
        else:
            label = f"Erase {LAYERS[layer].lower() if layer else 'everything'}"
            yield from Nib(self.radius, bench.mirror).stroke(bench, [pointer.hex], pointer.hex, label, dab)


def erase_rectangle(bench: Bench, pointer: Pointer) -> Gesture:
    hexes = yield from drag_rectangle(bench, pointer)
    bench.commit(
        "Erase a rectangle", clear(bench.scenario, set(on_map(bench, both_hexes(bench.mirror, hexes))))
    )
