"""A small map with everything on it, and ways to render and compare pictures."""

from __future__ import annotations

import math
from itertools import pairwise

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage

from hexwright.art.canvas import blank_image, painting
from hexwright.art.mapart import MapStyle, paint_map
from hexwright.hexes import Cell, Hex, Hexside
from hexwright.maps.frame import Frame, PlacedBoard
from hexwright.maps.hexmap import HexMap, Marks
from hexwright.model.board import Board, Ground

LEGEND = {
    ".": "clear",
    "O": "crater",
    "#": "town",
    "T": "forest",
    "%": "swamp",
    "~": "water",
    "x": "rubble",
    ":": "beach",
    "?": "lava",
}
ROWS = (
    "TT....~....TTT....",
    "TTT...~.....TT..O.",
    ".T....~..##.......",
    "......~~.###...T..",
    "..##....~.#.......",
    "..#.....~.....x.?.",
    "........~....##...",
    ".%%....T~~...T....",
    "%%%%...:~~~:......",
    ".%....::~~~~~..TT.",
    "...O..:~~~.~~~%TTT",
    "......~~~~~~~~%%T.",
)
LINKS = (
    ("road", "0005 0105 0205 0305 0405 0506 0606 0706 0806 0906 1005 1105"),
    (
        "road",
        "1105 1104 1204 1304 1404 1505 1604 1705 1805 1905",
    ),
    ("road", "0305 0306 0307 0407 0508 0509 0510 0511 0512 0513"),
    ("road", "1104 1103 1002 1001 1000"),
    ("road", "1404 1405 1406 1407 1508 1608 1709 1809 1909"),
    ("rail", "0400 0401 0402 0503 0603 0703 0803 0903 1003 1104 1204 1304 1404 1504 1603 1703 1803 1903"),
    ("rail", "0503 0504 0505 0506 0507 0607 0608"),
)
HEXSIDES = (
    ("stream", "1207-1307 1207-1308 1208-1308 1208-1309 1206-1307 1206-1306 1205-1306 1205-1305 1204-1305"),
    ("stream", "1204-1304 1203-1304 1203-1303 1208-1209"),
    ("stream", "0408-0409 0409-0509 0509-0510 0509-0609 0608-0609 0609-0709 0709-0710"),
    ("ridge", "1501-1601 1502-1601 1502-1602 1503-1602 1602-1603 1707-1708 1707-1807 1607-1708 0211-0311"),
)
DAMAGE = {
    "0205": "cut",
    "1407": "damaged",
    "0306": "rubble",
    "1608": "crater",
    "0703": "bridge_out",
    "1710": "damaged",
}


def at(label: str) -> Hex:
    return Cell.parse(label).to_hex("even")


def side(text: str) -> Hexside:
    return Hexside.between(*map(at, text.split("-")))


def frame_of(rows: tuple[str, ...], ground: Ground = "green") -> tuple[Frame, Marks]:
    board = Board(id="sample", name="Sample", ground=ground, low_columns="even", legend=LEGEND, terrain=rows)
    placed = PlacedBoard("main", board)
    return Frame([placed]), Marks(dict(placed.terrain()))


def sample(changes: Marks | None = None, ground: Ground = "green") -> HexMap:
    frame, marks = frame_of(ROWS, ground)
    for kind, labels in LINKS:
        for a, b in pairwise(map(at, labels.split())):
            assert a.distance(b) == 1, (kind, Cell.of(a, "even"), Cell.of(b, "even"))
            link = Hexside.between(a, b)
            marks.links[link] = (*marks.links.get(link, ()), kind)
    for feature, sides in HEXSIDES:
        marks.hexsides.update((side(text), feature) for text in sides.split())
    marks.damage.update((at(label), damage) for label, damage in DAMAGE.items())
    marks.bridges_out.add(side("0509-0510"))
    return HexMap(frame, marks, changes or Marks())


def whole(hexmap: HexMap, scale: float) -> QRect:
    """The pixels of the map and a margin around it."""
    left, top, right, bottom = (math.floor(edge * scale) for edge in hexmap.frame.box.grown(20))
    return QRect(left, top, right - left, bottom - top)


def render(
    hexmap: HexMap, scale: float, pixels: QRect | None = None, style: MapStyle | None = None
) -> QImage:
    pixels = pixels or whole(hexmap, scale)
    image = blank_image(pixels.width(), pixels.height())
    with painting(image) as painter:
        painter.translate(-pixels.x(), -pixels.y())
        painter.scale(scale, scale)
        area = QRectF(*(value / scale for value in pixels.getRect()))
        paint_map(painter, hexmap, area, scale, style or MapStyle())
    return image


def channels(image: QImage) -> bytes:
    converted = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return bytes(converted.constBits())


def differing(a: QImage, b: QImage, tolerance: int = 0) -> list[tuple[int, int]]:
    """The pixels at which some channel differs by more than the tolerance."""
    assert a.size() == b.size()
    first, second, stride = channels(a), channels(b), 4 * a.width()
    found = set()
    for y in range(a.height()):
        mine, theirs = first[y * stride : (y + 1) * stride], second[y * stride : (y + 1) * stride]
        if mine != theirs:
            pairs = enumerate(zip(mine, theirs, strict=True))
            found.update((index // 4, y) for index, (m, t) in pairs if abs(m - t) > tolerance)
    return sorted(found)


def grey(image: QImage) -> QImage:
    return image.convertToFormat(QImage.Format.Format_Grayscale8)
