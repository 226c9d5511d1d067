"""The changes to a map that only join its boards up. A card sums them up in a line."""

from __future__ import annotations

from ...hexes import Hex
from ...maps.assemble import assemble
from ...maps.hexmap import WATER, HexMap
from ...maps.seams import mismatches
from ...model.layout import Edits, Layout, Placement

# How far from its seam a route may stray on the way to its fellow.
_DETOUR = 2


class Joins:
    """A file does not say why a change was made, so they are known by the mismatches that they mend."""

    def __init__(self, layout: Layout, hexmap: HexMap) -> None:
        self._frame = hexmap.frame
        self.pairs: list[tuple[str, str]] = []
        self._settled: set[tuple[Hex, str]] = set()
        self._beside: dict[str, set[Hex]] = {}
        if not (hexmap.frame.seams and any(each.edits != Edits() for each in layout.placements)):
            return
        bare = layout.changed(placements=tuple(each.changed(edits=Edits()) for each in layout.placements))
        left = {each.placements for each in mismatches(hexmap)}
        for mended in (each for each in mismatches(assemble(bare)) if each.placements not in left):
            self.pairs.append(mended.placements)
            for at in mended.terrain:
                printed = {each.board.terrain_at(each.cell(at)) for each in self._frame.holders(at)}
                self._settled |= {(at, kind) for kind in printed}
                if WATER in printed:
                    self._settled |= {(each, WATER) for each in at.neighbours()}
            near = {
                at
                for at, holders in self._frame.seams.items()
                if {each.id for each in holders} >= set(mended.placements)
            }
            for _ in range(_DETOUR):
                near |= {each for at in near for each in at.neighbours()}
            for kind in mended.dead_ends:
                self._beside.setdefault(kind, set()).update(near)

    def without(self, placement: Placement) -> Placement:
        """With only its other changes."""
        if not self.pairs:
            return placement
        placed, edits = self._frame.boards[placement.id], placement.edits
        terrain = {
            cell: kind
            for cell, kind in edits.terrain.items()
            if (placed.hex(cell), kind) not in self._settled
        }
        links = {
            border: kinds
            for border, kinds in edits.links.items()
            if not all(
                self._beside.get(kind, set()).intersection(placed.hexside(border))
                for kind in set(kinds) ^ set(placed.board.links.get(border, ()))
            )
        }
        return placement.changed(edits=edits.changed(terrain=terrain, links=links))
