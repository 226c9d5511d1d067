"""Armor, infantry and buildings."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from ..silhouette import Silhouette
from .parts import fan, gun, missile, skirt, tracks, wheel


def _heavy_tank(s: Silhouette) -> None:
    s.shape("2,38 5,27 62,27 82,35 80,40")
    s.shape("15,25.6 12,17 22,12 46,12 60,19 57,25.6")
    s.box(26, 8.5, 11, 4, 1.5)
    s.line("18,15 14,2", 1.2)
    gun(s, 54, 19.5, 42, 4.2)
    tracks(s, 3, 80, 6, 14)


def _missile_tank(s: Silhouette) -> None:
    s.shape("6,40 8,31 58,31 62,24 74,24 84,36 82,41")
    s.shape("65,26.5 73,26.5 76.5,31 63,31", cut=True)
    s.shape("24,32 29,20 38,18 42,32")
    missile(s, 12, 26, 56, 5.6, 22)
    missile(s, 8, 16.5, 56, 5.6, 22)
    s.line("31,22 27,9", 4)
    tracks(s, 7, 82, 6, 12)


def _light_tank(s: Silhouette) -> None:
    s.shape("10,41 14,32 52,32 69,39 67,43")
    s.shape("26,30.7 29,22 43,21 50,26 49,30.7")
    s.line("30,23 27,11", 1.2)
    gun(s, 47, 26, 26, 2.8)
    tracks(s, 11, 67, 4, 11.5)


def _superheavy(s: Silhouette) -> None:
    s.shape("0,38 2,24 72,24 94,33 93,40")
    s.shape("14,22.6 11,11 20,5 52,5 66,12 64,22.6")
    s.box(24, 1, 14, 5, 2)
    gun(s, 58, 11, 42, 3.8)
    gun(s, 60, 18.5, 42, 3.8)
    for x in (16, 30):
        s.disc(x, 29, 2.2, cut=True)
    tracks(s, 1, 46, 3, 15)
    tracks(s, 48.5, 94, 3, 15)


def _howitzer(s: Silhouette) -> None:
    gun(s, 30, 31, 64, 4.8, 33)
    s.shape("18,41 19,27 28,19 40,19 50,30 50,41")
    s.disc(34, 30, 5, cut=True)
    s.disc(34, 30, 2.4)
    s.shape("14,47 19,42.4 50,42.4 55,47")
    s.line("1,50 18,44", 3.4)
    s.line("68,50 51,44", 3.4)
    s.box(-3, 48.5, 13, 3)
    s.box(59, 48.5, 13, 3)


def _mobile_howitzer(s: Silhouette) -> None:
    s.shape("4,41 5,31 68,31 82,38 80,42")
    s.shape("7,29.6 8,16 30,13 42,21 43,29.6")
    gun(s, 32, 21, 62, 4.2, 20)
    s.disc(26, 22, 3.2, cut=True)
    s.line("6,35 -4,49", 3.4)
    s.line("68,32 63,12", 1.6)
    tracks(s, 5, 81, 7, 11.5)


def _gev(s: Silhouette) -> None:
    s.shape("7,36.6 9,28 34,26 58,24 72,27 91,36.6")
    s.shape("60,27 70,29 76,32.4 60,32.4", cut=True)
    s.shape("36,25 39,16.5 52,16 57,23")
    gun(s, 52, 19.4, 26, 2.8)
    fan(s, 18, 18, 12)
    skirt(s, 3, 94)


def _light_gev(s: Silhouette) -> None:
    s.shape("16,36.6 18,30 40,29 46,23.5 56,24 77,36.6")
    s.shape("47.5,26 55,26.3 62,31 44,31", cut=True)
    s.shape("18,31 11,14 19,14 32,30")
    gun(s, 62, 31, 20, 2.2)
    skirt(s, 13, 79)


def _gev_pc(s: Silhouette) -> None:
    s.shape("5,36.6 7,22 14,18 70,18 82,24 92,36.6")
    for x in (28, 41, 54):
        s.box(x, 23, 9, 6.5, 1.5, cut=True)
    s.shape("70,22.5 79,26.5 82,30 70,30", cut=True)
    s.shape("48,17 50,11.5 59,11.5 62,17")
    gun(s, 59, 14, 15, 2)
    fan(s, 13, 15, 9.5)
    skirt(s, 2, 96)


def _truck(s: Silhouette) -> None:
    s.box(4, 11, 54, 23, 3)
    for x in (17.5, 31, 44.5):
        s.line(f"{x},13.5 {x},30", 1.2, cut=True)
    s.shape("4,42 4,35.4 60,35.4 60,17 74,17 80,27 90,29 91,42")
    s.shape("64,20.5 72,20.5 76,27.5 64,27.5", cut=True)
    for x in (17, 35, 76):
        wheel(s, x)


def _hovertruck(s: Silhouette) -> None:
    s.box(20, 13, 42, 18, 3)
    for x in (34, 48):
        s.line(f"{x},15.5 {x},28.5", 1.2, cut=True)
    s.shape("6,36.6 6,32.4 64,32.4 64,18 78,18 89,31 90,36.6")
    s.shape("68,21.5 76.5,21.5 82,28.5 68,28.5", cut=True)
    fan(s, 10, 24, 8.6)
    skirt(s, 2, 93)


def _infantry(s: Silhouette) -> None:
    """One trooper in powered armor."""
    s.disc(15, 6, 5.4)
    s.line("15.5,5.8 21,5.8", 1.9, cut=True)
    s.shape("7,12.4 20,12.4 20,21 17.5,30 8.5,30")
    s.box(1, 11, 6.4, 14, 2)
    s.line("15,29 21,37.5 20,47", 5.6, flat=False)
    s.line("11,29 8.5,39 3,47", 5.6, flat=False)
    s.box(17.5, 46.5, 9, 3.5, 1)
    s.box(0, 46.5, 8, 3.5, 1)
    s.line("14,21 33,17", 3.4)
    s.line("17,16 23,23 26,19", 3, flat=False)


def _marines(s: Silhouette) -> None:
    """A trooper wading, rifle held high."""
    s.disc(15, 9, 5.4)
    s.disc(17, 8.8, 2.3, cut=True)
    s.shape("7,15.4 20,15.4 20,25 19,37 8,37")
    s.box(1, 12, 5.4, 18, 2.7)
    s.line("3.5,13 3.5,3 7,1.5", 1.7)
    s.line("18,27 31,6", 3.4)
    s.line("17,19 25,23 26,15", 3, flat=False)
    for y in (40, 47):
        s.line(f"0,{y} 4,{y + 2} 8,{y} 12,{y - 2} 16,{y} 20,{y + 2} 24,{y} 28,{y - 2} 32,{y}", 3, flat=False)


def _dish(s: Silhouette, x: float, y: float) -> None:
    bowl = QPainterPath(QPointF(x - 8, y - 11))
    bowl.cubicTo(x - 14, y + 2, x - 2, y + 10, x + 10, y + 4)
    s.add(bowl)
    s.line(f"{x},{y - 2} {x + 6},{y - 9.5}", 1.5)
    s.disc(x + 6.5, y - 10, 2)
    s.line(f"{x - 3},{y + 3} {x - 3},{y + 14}", 4)


def _command_post(s: Silhouette) -> None:
    s.shape("6,50 16,32 74,32 84,50")
    s.shape("24,30.6 28,23 62,23 66,30.6")
    for x in (22, 55):
        s.box(x, 37, 13, 3.6, cut=True)
    s.box(40.5, 38, 9, 12.5, 1, cut=True)
    _dish(s, 41, 10)
    s.line("70,33 70,4", 1.7)
    s.shape("70,4 84,8.5 70,13")


def _mobile_cp(s: Silhouette) -> None:
    s.shape("5,41 5,23 9,20 66,20 76,24 86,36 84,42")
    for x in (14, 28, 42):
        s.box(x, 26, 9, 4, cut=True)
    s.shape("66,24.5 74,27.5 77.5,32 66,32", cut=True)
    _dish(s, 30, 8)
    s.line("54,21 54,0", 1.4)
    s.line("61,21 61,8", 1.4)
    tracks(s, 5, 85, 6, 12)


def _admin(s: Silhouette) -> None:
    s.shape("10,50 10,22 32,22 32,4 60,4 60,28 82,28 82,50")
    s.line("52,5 52,-4", 1.4)
    for x, top in ((14, 27), (23, 27), (36, 9), (43.5, 9), (51, 9), (64, 33), (73, 33)):
        for y in range(top, 42, 8):
            s.box(x, y, 5, 4.4, cut=True)
    s.box(4, 48, 84, 2.4)


def _strongpoint(s: Silhouette) -> None:
    s.shape("4,50 14,29 78,29 88,50")
    s.shape("24,27.6 24,10 32,10 32,15 42,15 42,10 50,10 50,15 60,15 60,10 68,10 68,27.6")
    s.box(35, 20, 22, 3.2, cut=True)
    for x in (19, 39, 59):
        s.box(x, 36, 14, 4, 1, cut=True)


def _reactor(s: Silhouette) -> None:
    tower = QPainterPath(QPointF(6, 50))
    tower.cubicTo(16, 30, 18, 18, 15, 4)
    tower.lineTo(41, 4)
    tower.cubicTo(38, 18, 40, 30, 50, 50)
    s.add(tower)
    s.line("14,10 42,10", 1.6, cut=True)
    s.box(52, 20, 32, 30, 15)
    s.box(52, 36, 32, 14)
    s.line("51,35 85,35", 1.4, cut=True)
    s.box(2, 48, 88, 2.4)
    s.disc(28, 34, 9.5, cut=True)
    fan(s, 28, 34, 10.5)


UNITS: dict[str, Callable[[Silhouette], None]] = {
    "heavy_tank": _heavy_tank,
    "missile_tank": _missile_tank,
    "light_tank": _light_tank,
    "superheavy": _superheavy,
    "howitzer": _howitzer,
    "mobile_howitzer": _mobile_howitzer,
    "gev": _gev,
    "light_gev": _light_gev,
    "gev_pc": _gev_pc,
    "infantry": _infantry,
    "marines": _marines,
    "truck": _truck,
    "hovertruck": _hovertruck,
    "command_post": _command_post,
    "mobile_cp": _mobile_cp,
    "admin": _admin,
    "strongpoint": _strongpoint,
    "reactor": _reactor,
}
