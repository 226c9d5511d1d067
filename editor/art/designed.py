"""A scenario's own terrains: a wash of the designer's colour under the pattern that was chosen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from PySide6.QtGui import QColor

from ..hexes import Hex
from ..maps.hexmap import WATER
from ..model.designs import TerrainDesign
from .canvas import Canvas, Placed
from .motif import Motif, faded, oval, polygon, seed
from .patterns import CANOPIES, PATTERNS, ink, shaded
from .regions import Region
from .survey import APOTHEM, CORNERS, FORWARD, OUTWARD, Survey, beyond

_VARIANTS = 8


def paint_designed(canvas: Canvas, survey: Survey, afloat: bool) -> None:
    """Those that are like water lie `afloat` on the lakes, so that they share a shore with them."""
    designs = [survey.map.designs[each] for each in sorted(survey.by_design)]
    designs = [design for design in designs if (design.like == WATER) == afloat]
    for design in designs:
        region = Region(survey, survey.by_design[design.id], wobble=2.6, meets_water=not afloat)
        wash = shaded(design.colour, 0.25) if design.pattern in CANOPIES else QColor(design.colour)
        inset = 5.5 if afloat else 2.5
        if canvas.scale > 0.4:
            canvas.painter.fillPath(region.path(inset - 3), faded(shaded(design.colour, 0.12), 0.45))
        canvas.painter.fillPath(region.path(inset), wash)
    for design in designs:
        canvas.stamp(_pattern(survey, design))


def _pattern(survey: Survey, design: TerrainDesign) -> Iterator[Placed]:
    for q, r, x, y in survey.visible(survey.by_design[design.id]):
        variant = seed(q, r) % _VARIANTS
        yield _motif(design.pattern, design.colour, variant), x, y
        for way in FORWARD if design.pattern in CANOPIES else ():
            if survey.map.terrain.get(Hex(*beyond(q, r, way))) == design.id:
                yield _between(design.pattern, design.colour, way, variant % 4), x, y


def sketch_designed(canvas: Canvas, survey: Survey) -> None:
    for terrain, hexes in sorted(survey.by_design.items()):
        design = survey.map.designs[terrain]
        motif = _symbol(design.colour, design.pattern != "plain")
        canvas.stamp((motif, x, y) for _, _, x, y in survey.visible(hexes))


@lru_cache(maxsize=512)
def _motif(pattern: str, colour: str, variant: int) -> Motif:
    motif = Motif()
    PATTERNS.get(pattern, PATTERNS["plain"])(motif, Random(f"{pattern}/{variant}"), colour)
    return motif


@lru_cache(maxsize=256)
def _between(pattern: str, colour: str, way: int, variant: int) -> Motif:
    motif, (dx, dy) = Motif(), OUTWARD[way]
    places = [(dx * APOTHEM - dy * along, dy * APOTHEM + dx * along) for along in (-18, -6, 6, 18)]
    CANOPIES[pattern](motif, Random(f"between/{way}/{variant}"), colour, places)
    return motif


@lru_cache(maxsize=64)
def _symbol(colour: str, dotted: bool) -> Motif:
    motif = Motif()
    # Oversize, so that neighbours leave no gap between them.
    motif.fill(polygon((x * 1.16, y * 1.16) for x, y in CORNERS), colour)
    for x, y in ((-16, -14), (14, -10), (-4, 16)) if dotted else ():
        motif.fill(oval(x, y, 8), ink(colour, 0.3))
    return motif
