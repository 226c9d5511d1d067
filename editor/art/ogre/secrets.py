"""Mines, dummies, and the backs of counters that the enemy has not identified."""

from __future__ import annotations

from collections.abc import Callable

from ..silhouette import Silhouette


def _mine(s: Silhouette) -> None:
    s.shape("14,44 14,33 22,26 66,26 74,33 74,44")
    s.box(34, 19, 20, 5.6, 1.5)
    for points in ("44,19 44,7", "38,19 30,9", "50,19 58,9"):
        s.line(points, 2.4, flat=False)
    for x in range(20, 66, 11):
        s.shape(f"{x},40 {x + 4},33 {x + 9},33 {x + 5},40", cut=True)
    s.box(2, 46, 84, 2.6)


def _dummy(s: Silhouette) -> None:
    """The outline of a tank, on props."""
    s.line("6,40 2,33 8,26 22,26 26,13 50,13 57,26 76,26 83,33 78,40 6,40", 3, flat=False)
    for start in (57, 68, 79):
        s.line(f"{start},18 {start + 7},18", 3)
    for x in (22, 62):
        s.line(f"{x - 7},50 {x},40 {x + 7},50", 2.4, flat=False)


def _question(s: Silhouette, x: float, y: float, size: float, cut: bool = False) -> None:
    hook = ((-11, 12), (-9, 5), (-4, 1.5), (3, 1.5), (9, 5), (11, 12), (8, 18), (1, 24), (0, 31))
    s.line(" ".join(f"{x + across * size},{y + down * size}" for across, down in hook), 8 * size, cut, False)
    s.disc(x, y + 44 * size, 5 * size, cut)


def _unknown(s: Silhouette) -> None:
    _question(s, 46, 0, 1)


def _unknown_building(s: Silhouette) -> None:
    s.shape("14,50 14,16 46,0 78,16 78,50")
    s.box(6, 48, 80, 2.6)
    _question(s, 46, 13, 0.66, cut=True)


SECRETS: dict[str, Callable[[Silhouette], None]] = {
    "mine": _mine,
    "dummy": _dummy,
    "unknown": _unknown,
    "unknown_building": _unknown_building,
}
