"""Terrain counters: the damage that a player may lay at set-up."""

from __future__ import annotations

from collections.abc import Callable

from ..silhouette import Silhouette


def _crater(s: Silhouette) -> None:
    s.shape("2,30 14,25 22,14 29,16 34,32 46,37 58,32 63,16 70,14 78,25 90,30 90,48 2,48")
    for points in ("46,22 46,4", "39,20 34,5", "53,20 58,5"):
        s.line(points, 2.4, flat=False)


def _rubble(s: Silhouette) -> None:
    s.shape("4,48 12,36 22,38 24,10 32,4 34,16 42,20 44,34 54,28 62,36 72,32 88,48")
    s.box(28, 22, 6, 8, cut=True)
    s.line("66,30 74,12", 3)
    s.line("46,46 52,38 60,44", 2, cut=True)


def _cut(s: Silhouette) -> None:
    s.shape("2,12 40,12 33,21 42,28 34,40 2,40")
    s.shape("56,12 90,12 90,40 50,40 58,28 49,21")
    for x in (7, 21, 62, 76):
        s.box(x, 24.5, 9, 3, cut=True)


SCARS: dict[str, Callable[[Silhouette], None]] = {"crater": _crater, "rubble": _rubble, "cut": _cut}
