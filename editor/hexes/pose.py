"""Turning and mirroring a piece of map about one of its hexes."""

from __future__ import annotations

from typing import NamedTuple

from .axial import Hex, Hexside


class Pose(NamedTuple):
    """Mirrored left to right, if at all, and then turned clockwise by sixths of a circle."""

    turns: int = 0
    mirrored: bool = False

    def of(self, offset: Hex) -> Hex:
        q, r = offset
        if self.mirrored:
            q, r = -q, r + q
        for _ in range(self.turns % 6):
            q, r = -r, q + r
        return Hex(q, r)

    def then(self, after: Pose) -> Pose:
        turns = after.turns + (-self.turns if after.mirrored else self.turns)
        return Pose(turns % 6, self.mirrored != after.mirrored)


CLOCKWISE, ANTICLOCKWISE, HALF_TURN = Pose(1), Pose(5), Pose(3)
LEFT_RIGHT, TOP_BOTTOM = Pose(0, True), Pose(3, True)


class Move(NamedTuple):
    """A pose about the hex `start`, which then goes to `end`. It keeps every distance."""

    start: Hex
    end: Hex
    pose: Pose = Pose()

    def hex(self, at: Hex) -> Hex:
        return self.pose.of(at.minus(self.start)).plus(self.end)

    def hexside(self, side: Hexside) -> Hexside:
        return Hexside.between(self.hex(side.a), self.hex(side.b))


ORIGIN = Hex(0, 0)
