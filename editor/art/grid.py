"""The hex grid and the hex numbers, whose digits are drawn here so that they need no font."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from functools import cache

from PySide6.QtGui import QPainterPath, QTransform

from ..hexes import Hex
from ..hexes.geometry import RADIUS
from ..maps.hexmap import WATER
from ..model.board import CLEAR, Ground
from .canvas import Canvas, Placed
from .ground import COLOURS
from .motif import BLACK, WHITE, Motif, box, faded, mixed, polyline
from .relief import LEVELS, PAVEMENT
from .survey import CORNERS, DEEP_WATER, Survey, hexside
from .terrain import FOREST

_SMALLEST_GRID, _SMALLEST_NUMBERS = 0.13, 0.49
# Strokes in a box 4 wide and 7 high: two numbers draw a line (the first pair moves), six a curve.
_DIGITS = {
    "0": "2 0, 3.5 0 4 1.5 4 3.5, 4 5.5 3.5 7 2 7, .5 7 0 5.5 0 3.5, 0 1.5 .5 0 2 0",
    "1": ".7 1.4, 2.5 0, 2.5 7",
    "2": ".2 1.6, .4 -.5 3.8 -.6 3.8 1.8, 3.8 3.4 1.4 4.8 .1 7, 4 7",
    "3": ".3 1.1, 1 -.5 3.7 -.3 3.7 1.6, 3.7 2.8 2.7 3.3 1.7 3.3, 3 3.3 4 3.8 4 5.1, 4 7.4 .7 7.6 .1 5.8",
    "4": "3.1 7, 3.1 0, 0 5, 4.2 5",
    "5": "3.6 0, .7 0, .4 3.2, 1.8 2.1 4 2.7 4 4.8, 4 7.4 .8 7.6 .1 5.9",
    "6": "3.5 .5, 1.4 -.9 0 1 0 4.2, 0 6.1 .8 7 2.1 7, 4.6 7 4.6 2.7 2.1 2.7, 1.2 2.7 .3 3.3 0 4.4",
    "7": "0 0, 4 0, 2.6 2 1.7 4.4 1.5 7",
    "8": "2 3.2, -.3 3.2 -.3 0 2 0, 4.3 0 4.3 3.2 2 3.2, -.7 3.2 -.7 7 2 7, 4.7 7 4.7 3.2 2 3.2",
    "9": ".5 6.5, 2.6 7.9 4 6 4 2.8, 4 .9 3.2 0 1.9 0, -.6 0 -.6 4.3 1.9 4.3, 2.8 4.3 3.7 3.7 4 2.6",
}
_ADVANCE = 5.7
# Zoomed out, numbers grow to stay about six pixels high, for as long as the hex has room.
_SIZE, _LEGIBLE, _ROOM = 0.92, 0.8, 7.0
# The ink and its halo.
_DARK, _LIGHT, _ON_PLATE = ("#3c3626", "#88f6f1dc"), ("#f8fae6", "#e0203c20"), ("#28241a", "")
_TOP = -28.4
# On other terrain, and under a road or ridge, a number needs a plate behind it.
_QUIET = (CLEAR, WATER, FOREST, "beach", *LEVELS, PAVEMENT)


def paint_grid(canvas: Canvas, survey: Survey, ink_saving: bool = False) -> None:
    """Each hex draws its three northern sides. The map's border closes the rest."""
    scale = canvas.scale
    if scale < _SMALLEST_GRID:
        return
    hexes = survey.visible(survey.hexes, RADIUS + 1)
    if ink_saving:
        motif = _grid_lines(max(0.6, 0.7 / round(scale, 1)), 1, "#8c8c8c")
        canvas.join((motif, x, y) for _, _, x, y in hexes)
    elif scale <= 0.4:
        motif = _grid_lines(0.8 / round(scale, 2), min(0.24, scale * 0.8))
        canvas.stamp((motif, x, y) for _, _, x, y in hexes)
    else:
        motif = _grid_lines(max(0.7, 0.9 / round(scale, 1)), 0.3)
        canvas.trace((motif, x, y) for _, _, x, y in hexes)


@cache
def _grid_lines(width: float, opacity: float, colour: str = "#33301c") -> Motif:
    motif = Motif()
    motif.band(polyline([CORNERS[5], *CORNERS[:3]]), faded(colour, opacity), width)
    return motif


def paint_numbers(
    canvas: Canvas,
    survey: Survey,
    shows: Callable[[str], bool],
    ink_saving: bool = False,
    busy: Container[Hex] = (),
) -> None:
    """The `busy` hexes have something else drawn where the number goes."""
    if canvas.scale >= _SMALLEST_NUMBERS:
        canvas.stamp(_numbers(survey, shows, max(_SIZE, round(_LEGIBLE / canvas.scale, 1)), ink_saving, busy))


def _numbers(
    survey: Survey, shows: Callable[[str], bool], wanted: float, ink_saving: bool, busy: Container[Hex]
) -> Iterator[Placed]:
    hexmap = survey.map
    for q, r, x, y in survey.visible(survey.hexes, 36):
        number = hexmap.frame.number(Hex(q, r))
        size = min(wanted, _ROOM / len(number))
        terrain = survey.terrain((q, r)) if shows("terrain") else CLEAR
        north = hexside(q, r, 0)
        inks = (
            _LIGHT
            if terrain == FOREST or (terrain == WATER and hexmap.terrain[Hex(q, r)] == DEEP_WATER)
            else _DARK
        )
        if ink_saving:
            inks = BLACK, ""
            yield _plate(len(number), size, None), x, y + _TOP
        elif (
            terrain not in _QUIET
            or Hex(q, r) in busy
            or (shows("terrain") and hexmap.terrain[Hex(q, r)] in hexmap.designs)
            or (shows("links") and hexmap.links(north))
            or (shows("hexsides") and hexmap.feature(north))
            or (shows("damage") and hexmap.damage.get(Hex(q, r)) in ("rubble", "crater", "damaged"))
        ):
            inks = _ON_PLATE
            yield _plate(len(number), size, survey.ground((q, r))), x, y + _TOP
        # Column and row are separate motifs: a map has few of each, but many of their pairs.
        half = len(number) // 2
        yield _digits(number[:half], -len(number) / 2, size, *inks), x, y + _TOP
        yield _digits(number[half:], half - len(number) / 2, size, *inks), x, y + _TOP


@cache
def _plate(digits: int, size: float, ground: Ground | None) -> Motif:
    """With no ground, it is bare paper."""
    motif, width = Motif(), digits * _ADVANCE * size + 2.4
    colour = faded(mixed(COLOURS[ground], "#fbf6e4", 0.5), 0.9) if ground else WHITE
    motif.fill(box(-width / 2, -1.5, width, 7 * size + 3, 2.6), colour)
    return motif


@cache
def _digits(digits: str, start: float, size: float, ink: str, halo: str) -> Motif:
    path = QPainterPath()
    for index, digit in enumerate(digits):
        path.addPath(_glyph(digit).translated((start + index) * _ADVANCE + (_ADVANCE - 4) / 2, 0))
    path = QTransform.fromScale(size, size).map(path)
    motif = Motif()
    if halo:
        motif.stroke(path, halo, 2.7 * size)
    motif.stroke(path, ink, 1.1 * size)
    return motif


@cache
def _glyph(digit: str) -> QPainterPath:
    first, *strokes = ([float(number) for number in part.split()] for part in _DIGITS[digit].split(","))
    path = QPainterPath()
    path.moveTo(*first)
    for numbers in strokes:
        (path.lineTo if len(numbers) == 2 else path.cubicTo)(*numbers)
    return path
