"""Running gear and guns that several units share. The ground is at y = 50."""

from __future__ import annotations

import math

from ..motif import polygon, turned
from ..silhouette import Silhouette


def tracks(s: Silhouette, left: float, right: float, wheels: int, height: float = 13) -> None:
    top, radius = 50 - height, height / 2
    s.box(left - 1.4, top - 1.4, right - left + 2.8, height + 2.8, radius + 1.4, cut=True)
    s.box(left, top, right - left, height, radius)
    for step in range(wheels):
        x = left + radius + (right - left - height) * step / (wheels - 1)
        s.disc(x, top + radius, radius * 0.6, cut=True)
        s.disc(x, top + radius, radius * 0.24)


def wheel(s: Silhouette, x: float) -> None:
    s.disc(x, 42.5, 9.2, cut=True)
    s.disc(x, 42.5, 7.5)
    s.disc(x, 42.5, 2.8, cut=True)


def skirt(s: Silhouette, left: float, right: float) -> None:
    """An air cushion, riding clear of the ground."""
    s.box(left, 38, right - left, 7.5, 3.7)
    for x in range(round(left) + 9, round(right) - 5, 9):
        s.line(f"{x},41 {x - 1},46", 1.1, cut=True)
    for x in range(round(left) + 2, round(right) - 12, 17):
        s.line(f"{x},49 {x + 11},49", 1.7, flat=False)


def fan(s: Silhouette, x: float, y: float, radius: float) -> None:
    s.disc(x, y, radius)
    s.disc(x, y, radius * 0.72, cut=True)
    for blade in range(3):
        points = [(-1, 0), (radius * 0.8, -radius * 0.3), (radius * 0.8, radius * 0.3)]
        s.add(polygon(turned(points, blade * math.tau / 3 + 0.5, x, y)))


def gun(s: Silhouette, x: float, y: float, length: float, bore: float, raised: float = 0) -> None:
    """A barrel with a sleeve and a muzzle brake, raised by so many degrees."""
    for start, end, share in ((0, length, 0.5), (0, length * 0.35, 0.75), (length - bore * 1.6, length, 0.8)):
        half = bore * share
        s.add(
            polygon(
                turned(
                    [(start, -half), (end, -half), (end, half), (start, half)], -math.radians(raised), x, y
                )
            )
        )


def missile(s: Silhouette, x: float, y: float, length: float, width: float, raised: float) -> None:
    half = width / 2
    side = [(0, width * 0.85), (width * 1.2, half), (length - width * 1.8, half)]
    outline = [*side, (length, 0), *((px, -py) for px, py in reversed(side))]
    s.add(polygon(turned(outline, -math.radians(raised), x, y)))
