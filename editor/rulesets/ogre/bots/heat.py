"""Sums over the whole map at the cost of a few operations: one long integer holds a number for each hex."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from sys import byteorder

from ....engine.places import Lazy, Place, hex_of, place_of
from ....hexes import Hex

# The offsets of the hexes within each radius.
DISC: Lazy[int, tuple[int, ...]] = Lazy(lambda radius: tuple(sorted(map(place_of, Hex(0, 0).within(radius)))))
# No disc is wider, so this much margin keeps a disc from wrapping round the map.
WIDEST = 12
_BITS = 16

# The slot of its first hex, counted from its centre's, and from there on a 1 for each hex that it covers.
Shape = tuple[int, int]


@lru_cache(maxsize=1024)
def within(at: Place, radius: int) -> frozenset[Place]:
    return frozenset([at + offset for offset in DISC[radius]])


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

        self._blank = bytes(((max(qs) - q0 + 1) * height + 2 * margin + 1) * _BITS // 8)
        # Where a hex of the map is in a heat map.
        self.slot: Lazy[Place, int] = Lazy(lambda at: number(at) - q0 * height - r0 + margin)

        def disc(radius: int) -> Shape:
            numbers = [number(each) for each in DISC[min(radius, WIDEST)]]
            first = min(numbers)
            return first, sum(1 << _BITS * (each - first) for each in numbers)

        self.discs: Lazy[int, Shape] = Lazy(disc)

    def shape(self, centre: Place, places: Iterable[Place], radius: int) -> Shape:
        """The hexes within a radius of any of these. None may be farther than `WIDEST` from the centre."""
        slots = [self.slot[at] for at in places]
        (start, disc), first, bits = self.discs[radius], min(slots), 0
        for slot in slots:
            bits |= disc << _BITS * (slot - first)
        return start + first - self.slot[centre], bits

    def heat(self, shapes: Iterable[tuple[Place, Shape, int]]) -> Sequence[int]:
        """By slot, the sum of the weights of the shapes (centre, shape, weight) over a hex, to 16 bits."""
        slot, sums = self.slot, array("H", self._blank)
        laid = sorted([(slot[at] + start, bits * weight) for at, (start, bits), weight in shapes])
        if laid:
            # The sum is no longer than the stretch of the map that the shapes cover.
            total, first = 0, laid[0][0]
            for start, bits in laid:
                total += bits << _BITS * (start - first)
            stretch = array("H", total.to_bytes(-(-total.bit_length() // _BITS) * 2, "little"))
            if byteorder == "big":
                stretch.byteswap()
            sums[first : first + len(stretch)] = stretch
        return sums
