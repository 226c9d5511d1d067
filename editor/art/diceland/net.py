"""An octahedron unfolded, in one piece or several, with its glue tabs. Lengths are in edges."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from PySide6.QtCore import QRectF

from ...hexes.geometry import Point
from ...maps.table import bearing_of, toward
from ...model.diceland.dice import CORNERS, FACES, beyond
from ..motif import polygon
from .face import bearings

# Each face borders on the next. On most stock dice they are Sides 1 to 8.
STRIP = (0, 1, 3, 2, 6, 7, 5, 4)
# From the middle of a face to its corners.
REACH = 1 / math.sqrt(3)


class Laid(NamedTuple):
    """A face as it lies on the paper."""

    face: int
    corners: tuple[Point, ...]

    @property
    def centre(self) -> Point:
        return Point(sum(x for x, _ in self.corners) / 3, sum(y for _, y in self.corners) / 3)

    @property
    def heading(self) -> float:
        return round(bearing_of(self.centre, self.corners[0]), 6)

    def edge(self, corner: int) -> tuple[Point, Point]:
        """The one opposite the corner."""
        return self.corners[(corner + 1) % 3], self.corners[(corner + 2) % 3]

    def outward(self, corner: int) -> float:
        return bearing_of(self.corners[corner], self.centre)


class Seam(NamedTuple):
    """An edge that is cut. Its twin has the same letter, and just one of the two has a tab."""

    laid: Laid
    corner: int
    letter: str
    tab: tuple[Point, ...]


class Piece(NamedTuple):
    faces: tuple[Laid, ...]
    seams: tuple[Seam, ...]

    @property
    def bounds(self) -> QRectF:
        tabs = [point for seam in self.seams for point in seam.tab]
        return polygon([*tabs, *(point for laid in self.faces for point in laid.corners)]).boundingRect()

    def folds(self) -> Iterator[tuple[Point, Point]]:
        for laid, following in pairwise(self.faces):
            yield laid.edge(_hinge(laid.face, following.face))
        yield from (seam.laid.edge(seam.corner) for seam in self.seams if seam.tab)

    def cuts(self) -> Iterator[Sequence[Point]]:
        return (seam.tab or seam.laid.edge(seam.corner) for seam in self.seams)


def unfolded(strip: Sequence[int] = STRIP, heading: float = 0) -> tuple[Laid, ...]:
    """Seen from outside. The first face is about the origin, and its corner 0 has the heading."""
    faces = [Laid(strip[0], tuple(toward(each, REACH) for each in bearings(strip[0], heading)))]
    for face in strip[1:]:
        last = faces[-1]
        hinge, corners = _hinge(last.face, face), list(last.corners)
        corners[hinge] = toward(last.outward(hinge), 2 * REACH, last.centre)
        faces.append(Laid(face, tuple(corners)))
    return tuple(faces)


@lru_cache(maxsize=256)
def pieces(count: int, heading: float, tab: float) -> tuple[Piece, ...]:
    """The die in 1, 2, 4 or 8 pieces, with tabs so deep. Each starts with the heading."""
    length = len(FACES) // count
    strips = [STRIP[first : first + length] for first in range(0, len(FACES), length)]
    parts = [unfolded(strip, heading) for strip in strips]
    owners = {laid.face: (laid, part) for part in parts for laid in part}
    joined = {frozenset(pair) for strip in strips for pair in pairwise(strip)}
    seams: list[Seam] = []
    for face in STRIP:
        for corner in CORNERS:
            if (pair := frozenset((face, beyond(face, corner)))) not in joined:
                joined.add(pair)
                # The tab goes where it takes the least paper.
                tabbed, plain = sorted(pair, key=lambda each: (_jut(*owners[each], corner, tab), each))
                letter = ascii_lowercase[len(seams) // 2]
                seams.append(Seam(owners[tabbed][0], corner, letter, _tab(owners[tabbed][0], corner, tab)))
                seams.append(Seam(owners[plain][0], corner, letter, ()))
    return tuple(Piece(part, tuple(seam for seam in seams if seam.laid in part)) for part in parts)


def _hinge(face: int, neighbour: int) -> int:
    return next(corner for corner in CORNERS if beyond(face, corner) == neighbour)


def _tab(laid: Laid, corner: int, depth: float) -> tuple[Point, ...]:
    """Its ends slope more than a face's edges do, so that it clears the other tabs inside."""
    start, end = laid.edge(corner)
    along, out = bearing_of(start, end), laid.outward(corner)
    return (
        start,
        *(toward(out, depth, toward(along, far, start)) for far in (1.8 * depth, 1 - 1.8 * depth)),
        end,
    )


def _jut(laid: Laid, part: tuple[Laid, ...], corner: int, depth: float) -> float:
    """The area that a tab here would add to its piece's box."""
    box = Piece(part, ()).bounds
    larger = box.united(polygon(_tab(laid, corner, depth)).boundingRect())
    return round(larger.width() * larger.height() - box.width() * box.height(), 6)
