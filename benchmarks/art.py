"""Times the map's art on a busy map of 48,731 hexes. Run: python benchmarks/art.py"""

from __future__ import annotations

import math
import os
import statistics
import time
from itertools import pairwise
from random import Random

from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication

from hexwright.art.canvas import blank_image, painting
from hexwright.art.mapart import paint_map
from hexwright.hexes import Cell, Hexside
from hexwright.maps.frame import Frame, PlacedBoard
from hexwright.maps.hexmap import HexMap, Marks
from hexwright.model.board import Board

# Each terrain's share of the map, and how many hexes a patch of it has.
PATCHES = {"forest": (0.2, 8), "town": (0.08, 4), "water": (0.1, 25), "swamp": (0.04, 4), "crater": (0.01, 1)}
SCALES = (3, 2, 1, 0.7, 0.5, 0.41, 0.3, 0.25, 0.22, 0.2, 0.13, 0.1, 0.0625)


def busy_map() -> HexMap:
    rng = Random(1)
    # The size of ten by ten geomorphic boards.
    cells = {Cell(column, row): "clear" for column in range(1, 222) for row in range(1, 221 + column % 2)}
    placed = PlacedBoard("main", Board.from_cells(cells, id="busy", name="Busy", low_columns="even"))
    marks = Marks(dict(placed.terrain()))
    hexes = list(marks.terrain)

    def walk(steps: int, turns: tuple[int, ...]) -> list:
        path, way = [rng.choice(hexes)], rng.randrange(6)
        while len(path) < steps and (ahead := path[-1].neighbour(way)) in marks.terrain:
            path.append(ahead)
            way += rng.choice(turns)
        return path

    for terrain, (share, size) in PATCHES.items():
        for _ in range(int(len(hexes) * share * 1.3 / size)):
            marks.terrain.update(dict.fromkeys(walk(size, (-1, 0, 1, 1, 2)), terrain))
    for kind, count in (("road", 250), ("rail", 70)):
        for _ in range(count):
            for a, b in pairwise(walk(30, (-1, 0, 0, 0, 1))):
                side = Hexside.between(a, b)
                marks.links[side] = tuple(sorted({kind, *marks.links.get(side, ())}))
    for feature, count in (("stream", 500), ("ridge", 200)):
        for _ in range(count):
            for at in walk(5, (0,)):
                marks.hexsides.update(dict.fromkeys(at.sides()[1:3], feature))
    return HexMap(Frame([placed]), marks, Marks())


def milliseconds(hexmap: HexMap, width: int, height: int, scale: float, shift: float = 0) -> float:
    """Processor time, which other programs disturb less than they do the clock."""
    box = hexmap.frame.box
    left = math.floor((box.right / 2 + shift) * scale - width / 2)
    top = math.floor(box.bottom / 2 * scale - height / 2)
    image = blank_image(width, height)
    start = time.process_time()
    with painting(image) as painter:
        painter.translate(-left, -top)
        painter.scale(scale, scale)
        paint_map(painter, hexmap, QRectF(left / scale, top / scale, width / scale, height / scale), scale)
    return (time.process_time() - start) * 1000


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QGuiApplication([])
    hexmap = busy_map()
    print(f"{len(hexmap.frame):,} hexes; a view of 1600 x 1000, in ms of processor time")
    print(f"{'scale':>8}{'first':>8}{'again':>8}")
    for scale in (1, *(scale for scale in SCALES if scale != 1)):
        first, *later = (milliseconds(hexmap, 1600, 1000, scale) for _ in range(3))
        print(f"{scale:8}{first:8.0f}{min(later):8.0f}")
    milliseconds(hexmap, 1600, 1000, 1)
    repaints = [milliseconds(hexmap, 250, 250, 1, shift) for shift in range(-660, 660, 30)]
    print(f"250 x 250 at scale 1: median {statistics.median(repaints):.1f}, worst {max(repaints):.1f}")
    application.quit()


if __name__ == "__main__":
    main()
