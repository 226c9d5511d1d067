"""Cruise missiles and their crawlers, lasers and the train."""

from __future__ import annotations

from collections.abc import Callable

from ..silhouette import Silhouette
from .parts import missile, tracks


def _carriage(s: Silhouette) -> None:
    s.shape("0,40 1,32 70,32 72,23 85,23 95,35 94,41")
    s.shape("75,25.6 84,25.6 88,31 74,31", cut=True)
    tracks(s, 1, 46, 4, 11.5)
    tracks(s, 48.5, 94, 4, 11.5)


def _missile_crawler(s: Silhouette) -> None:
    missile(s, 3, 21, 88, 11, 11)
    s.line("62,3 64.5,16", 1.5, cut=True)
    for x, top in ((22, 20), (52, 14)):
        s.line(f"{x},{top} {x},33", 4)
    _carriage(s)


def _crawler(s: Silhouette) -> None:
    """The launching rail stands empty."""
    s.line("4,29 66,17", 2.6)
    s.line("44,22 52,33", 2.6)
    s.line("7,28 7,33", 4)
    _carriage(s)


def _cruise_missile(s: Silhouette) -> None:
    missile(s, 18, 26, 78, 12, 0)
    for side in (-1, 1):
        s.shape(f"48,{26 + 5 * side} 40,{26 + 22 * side} 47,{26 + 22 * side} 65,{26 + 5 * side}")
        s.line(f"5,{26 + 6 * side} 14,{26 + 5 * side}", 2, flat=False)
    s.line("0,26 14,26", 2.6, flat=False)
    s.line("73,19 73,33", 1.5, cut=True)


def _projector(s: Silhouette, x: float, y: float) -> None:
    """A ball mount, with its beam."""
    s.disc(x, y, 10)
    s.box(x, y - 4.5, 22, 9, 1)
    s.box(x + 20, y - 6.5, 4, 13, 1)
    s.disc(x, y, 3.6, cut=True)
    for start in (28, 39, 50):
        s.line(f"{x + start},{y} {x + start + 7},{y}", 2.6)


def _laser(s: Silhouette) -> None:
    s.shape("2,50 12,35 52,35 62,50")
    s.box(22, 28, 20, 8)
    s.box(18, 40, 28, 3.4, cut=True)
    _projector(s, 32, 20)


def _laser_tower(s: Silhouette) -> None:
    for points in ("14,50 25,8", "46,50 35,8", "17,38 43,38 21,23 39,23", "39,23 17,38 46,50", "43,38 14,50"):
        s.line(points, 2.6, flat=False)
    s.box(18, 7, 24, 3.6)
    s.box(8, 48.5, 44, 3)
    _projector(s, 30, -3)


def _bogies(s: Silhouette) -> None:
    for x in (13, 26, 68, 81):
        s.disc(x, 42, 6.8, cut=True)
        s.disc(x, 42, 5.4)
        s.disc(x, 42, 1.8, cut=True)
    s.box(-2, 48.4, 100, 2.2)


def _train(s: Silhouette) -> None:
    s.shape("2,39 2,14 6,11 64,11 78,16 95,33 95,39")
    s.shape("64,16 75,19.5 82,26 64,26", cut=True)
    for x in range(10, 52, 7):
        s.box(x, 17, 3, 10, cut=True)
    s.line("2,31.5 93,31.5", 1.4, cut=True)
    s.box(44, 7, 12, 5, 1.5)
    _bogies(s)


def _train_rear(s: Silhouette) -> None:
    s.box(2, 33, 90, 6)
    s.box(90, 34.5, 8, 3)
    for x in (3, 48):
        s.box(x, 13, 43, 18.5, 2)
        s.line(f"{x + 5},17 {x + 38},28", 1.4, cut=True)
        s.line(f"{x + 5},28 {x + 38},17", 1.4, cut=True)
    _bogies(s)


HEAVIES: dict[str, Callable[[Silhouette], None]] = {
    "missile_crawler": _missile_crawler,
    "crawler": _crawler,
    "cruise_missile": _cruise_missile,
    "laser": _laser,
    "laser_tower": _laser_tower,
    "train": _train,
    "train_rear": _train_rear,
}
