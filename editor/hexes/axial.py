"""Axial coordinates: q grows to the south-east, r to the south."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple


class Hex(NamedTuple):
    q: int
    r: int

    def plus(self, other: Hex) -> Hex:
        return Hex(self.q + other.q, self.r + other.r)

    def minus(self, other: Hex) -> Hex:
        return Hex(self.q - other.q, self.r - other.r)

    def neighbour(self, direction: int) -> Hex:
        return self.plus(DIRECTIONS[direction % 6])

    def neighbours(self) -> list[Hex]:
        """The six adjacent hexes, clockwise from north."""
        q, r = self
        return [Hex(q + dq, r + dr) for dq, dr in DIRECTIONS]

    def sides(self) -> list[Hexside]:
        """The six hexsides, clockwise from north."""
        return [Hexside.between(self, other) for other in self.neighbours()]

    def direction_to(self, adjacent: Hex) -> int:
        return DIRECTIONS.index(adjacent.minus(self))

    def distance(self, other: Hex) -> int:
        dq, dr = self.q - other.q, self.r - other.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def within(self, radius: int) -> Iterator[Hex]:
        for dq in range(-radius, radius + 1):
            for dr in range(max(-radius, -dq - radius), min(radius, radius - dq) + 1):
                yield Hex(self.q + dq, self.r + dr)

    @staticmethod
    def nearest(q: float, r: float) -> Hex:
        """The hex that holds a point given in fractional coordinates."""
        whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
        off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
        if off_q > off_r and off_q > off_s:
            return Hex(-whole_r - whole_s, whole_r)
        if off_r > off_s:
            return Hex(whole_q, -whole_q - whole_s)
        return Hex(whole_q, whole_r)


# North, north-east, south-east, south, south-west, north-west.
DIRECTIONS = (Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0))


class Hexside(NamedTuple):
    """The boundary of two adjacent hexes. Build it with `between`, so that each has one spelling."""

    a: Hex
    b: Hex

    @staticmethod
    def between(a: Hex, b: Hex) -> Hexside:
        return Hexside(a, b) if a < b else Hexside(b, a)

    def across(self, from_hex: Hex) -> Hex:
        return self.b if from_hex == self.a else self.a


def line(start: Hex, end: Hex) -> list[Hex]:
    """The adjacent hexes from start to end, both included."""
    steps = start.distance(end)
    if steps == 0:
        return [start]
    # The nudge settles a line that runs exactly along a hexside.
    q, r = start.q + 1e-6, start.r + 2e-6
    dq, dr = (end.q - start.q) / steps, (end.r - start.r) / steps
    return [Hex.nearest(q + dq * step, r + dr * step) for step in range(steps + 1)]
