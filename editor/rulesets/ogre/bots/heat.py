"""Sums over the whole map at the cost of a few operations: one long integer holds a number for each hex."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from sys import byteorder

from ....engine.places import Lazy, Place, hex_of, place_of
from ....hexes import Hex

# The offsets of the hexes within each radius.
DISC: Lazy[int, tuple[int, ...]] = Lazy(lambda radius: tuple(sorted(map(place_of, Hex(0, 0).within(radius)))))
# No disc is wider, so this much margin keeps a disc from wrapping round the map.
WIDEST = 12
_BITS = 16


class Grid:
    """Numbers the hexes of a map, column by column."""

    def __init__(self, hexes: Iterable[Hex]) -> None:
        qs, rs = zip(*hexes, strict=True)
        q0, r0 = min(qs), min(rs)
        height: int = max(rs) - r0 + 1 + WIDEST
        margin = WIDEST * height + WIDEST

        def number(at: Place) -> int:
            q, r = hex_of(at)
            return q * height + r

        self._margin = margin
        self._bytes = ((max(qs) - q0 + 1) * height + 2 * margin + 1) * _BITS // 8
        # Where a hex of the map is in a heat map.
        self.slot: Lazy[Place, int] = Lazy(lambda at: number(at) - q0 * height - r0 + margin)
        # A shape has a 1 for each hex that it covers, and can be laid with its centre on any hex.
        self.discs: Lazy[int, int] = Lazy(
            lambda radius: sum(1 << _BITS * (number(each) + margin) for each in DISC[min(radius, WIDEST)])
        )

    def shape(self, centre: Place, places: Iterable[Place], radius: int) -> int:
        """The hexes within a radius of any of these. None may be farther than `WIDEST` from the centre."""
        disc, slot, shape = self.discs[radius], self.slot, 0
        for at in places:
            shift = _BITS * (slot[at] - slot[centre])
            shape |= disc << shift if shift > 0 else disc >> -shift
        return shape

    def heat(self, shapes: Iterable[tuple[Place, int, int]]) -> Sequence[int]:
        """By slot, the sum of the weights of the shapes (centre, shape, weight) over a hex, to 16 bits."""
        total, slot, margin = 0, self.slot, self._margin
        for at, shape, weight in shapes:
            total += shape * weight << _BITS * (slot[at] - margin)
        sums = array("H", total.to_bytes(self._bytes, "little"))
        if byteorder == "big":
            sums.byteswap()
        return sums
