"""The stock vehicles."""

from __future__ import annotations

from collections.abc import Callable

from ..ogre.parts import fan, gun, missile, skirt, tracks, wheel
from ..silhouette import Silhouette


def _strider(s: Silhouette) -> None:
    for hip, knee, foot in ((34, 16, 26), (46, 62, 52)):
        s.line(f"{hip},22 {knee},35 {foot},48", 5, flat=False)
        s.disc(knee, 35, 4.2)
        s.disc(knee, 35, 1.5, cut=True)
        s.shape(f"{foot - 8},51 {foot - 4},46 {foot + 6},46 {foot + 12},51")
    s.shape("20,13 58,13 66,19 56,27 26,27 18,21")
    s.shape("51,16 58,16 61.5,19.5 51,19.5", cut=True)
    s.shape("27,11.6 29,3 46,3 52,7 51,11.6")
    gun(s, 48, 7, 36, 3.2)
    s.line("60,24 76,24", 2.2)


def _mastiff(s: Silhouette) -> None:
    s.shape("4,38 6,28 64,28 80,35 78,40")
    s.shape("12,26.6 10,19 24,15 50,16 64,24 62,26.6")
    s.box(22, 11.5, 9, 4, 1)
    gun(s, 56, 21, 44, 3.8)
    s.shape("81,32 85,32 92,49 84,49")
    tracks(s, 4, 79, 7, 13)


def _whippet(s: Silhouette) -> None:
    s.shape("6,42 4,33 12,27 56,27 76,36 73,42")
    s.shape("52,29.5 56,29.5 64,33.5 52,33.5", cut=True)
    s.shape("24,25.6 27,17 42,17 47,22 46,25.6")
    gun(s, 44, 21, 27, 2.4)
    s.line("14,28 12,6", 1.3)
    s.disc(12, 6, 2.6)
    for x in (20, 58):
        wheel(s, x)


def _skimmer(s: Silhouette) -> None:
    s.shape("6,36.6 8,30 58,28 86,36.6")
    s.shape("34,26.8 38,19 54,18 62,26")
    for y in (20, 24.5):
        s.line(f"54,{y} 88,{y}", 2.2)
    fan(s, 17, 19, 10)
    skirt(s, 3, 89)


def _quiver(s: Silhouette) -> None:
    s.shape("6,40 7,32 60,32 63,25 73,25 82,36 80,41")
    s.shape("66,27.5 72,27.5 75,31.5 64.5,31.5", cut=True)
    s.line("30,33 28,22", 5)
    s.shape("4,18 38,3 45,19 11,33")
    for x, y in ((36, 9.5), (39, 16.5)):
        missile(s, x, y, 24, 4.6, 24)
    s.line("9,25 40,11.4", 1.1, cut=True)
    tracks(s, 7, 80, 6, 12)


def _thumper(s: Silhouette) -> None:
    s.shape("8,41 9,32 66,32 78,38 76,42")
    s.shape("12,30.6 12,17 18,13 38,13 46,22 46,30.6")
    gun(s, 36, 21, 58, 5.6, 27)
    s.box(17, 19, 9, 8, 1, cut=True)
    s.shape("9,35 -3,44 -5,51 3,49 12,40")
    tracks(s, 9, 77, 6, 12)


VEHICLES: dict[str, Callable[[Silhouette], None]] = {
    "strider": _strider,
    "mastiff": _mastiff,
    "whippet": _whippet,
    "skimmer": _skimmer,
    "quiver": _quiver,
    "thumper": _thumper,
}
