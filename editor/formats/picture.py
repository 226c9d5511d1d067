"""A scenario's hex map as a picture, for every export."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QTransform

from ..art.areas import Area, print_area
from ..art.canvas import Canvas, saved
from ..art.counters import draw_counter
from ..art.grid import paint_numbers
from ..art.labels import label_words
from ..art.mapart import MapStyle, paint_map
from ..art.markers import draw_marker
from ..art.motif import is_raster
from ..art.plates import Plate, arranged
from ..art.shapes import pen, point_of, region
from ..art.stacks import FACE, draw_badge, draw_facing, spread
from ..art.survey import Survey as ArtSurvey
from ..art.words import SANS, Typeface, Words, one_line
from ..edits.tools.markers import ALONE, CORNER, CORNERED
from ..engine.survey import Survey
from ..hexes import Hex
from ..hexes.geometry import COLUMN_STEP, HEIGHT, RADIUS, Box, bounds
from ..model.board import Ground
from ..model.designs import TerrainDesign
from ..model.errors import InputError
from ..model.scenario import Scenario
from ..rulesets import ruleset
from . import picture_marks as marks
from .boardnames import BoardNames
from .options import LAYERS

EVERYTHING = frozenset(LAYERS)
# What a printed board has, without what the scenario adds.
BOARD = EVERYTHING - {"zones", "entries", "markers", "units"}
# Scene units from one flat side of a hex to the other.
ACROSS_FLATS = HEIGHT
# Pixels to a scene unit, at which the art has all its detail and its finest lines.
FINE = 2.0
_PLAIN = MapStyle()
_ART = ("terrain", "hexsides", "links", "damage")
# Plates are laid out in the pixels of this face, and then enlarged.
_PLATE_FACE, _PLATE_SCALE = Typeface(SANS, 13, bold=True), 1.5


@dataclass(frozen=True, slots=True)
class Key:
    """A line of a legend. `art.swatches.swatch` draws the first three kinds from `id` and `design`."""

    kind: Literal["terrain", "hexside", "link", "damage", "zone", "entry", "marker"]
    id: str
    name: str
    colour: str = ""
    design: TerrainDesign | None = None


class Picture(ABC):
    """Whatever a scenario is played on, in scene units."""

    # What a resolution is given by, in scene units and in words: a hex across its flats, say.
    unit: float
    unit_name: str

    @property
    @abstractmethod
    def bounds(self) -> QRectF: ...

    @property
    @abstractmethod
    def words(self) -> list[Words]: ...

    @abstractmethod
    def paint(
        self, painter: QPainter, area: QRectF | None = None, detail: float = FINE, words: bool = True
    ) -> None: ...

    @abstractmethod
    def grid_lines(self, scale: float) -> list[str]: ...

    def fitting(self, target: QRectF) -> QTransform:
        """From the scene to the middle of `target`, as large as fits."""
        whole = self.bounds
        scale = min(target.width() / whole.width(), target.height() / whole.height())
        shift = target.center() - whole.center() * scale
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())

    def paint_into(self, painter: QPainter, target: QRectF, detail: float = FINE) -> None:
        with saved(painter):
            painter.setTransform(self.fitting(target), combine=True)
            self.paint(painter, detail=detail)


class MapPicture(Picture):
    """It paints in scene units, and looks the same whatever part is asked for."""

    unit, unit_name = ACROSS_FLATS, "hex"

    def __init__(
        self,
        scenario: Scenario,
        layers: Collection[str] = EVERYTHING,
        *,
        side: str | None = None,
        hexes: Iterable[Hex] | None = None,
        style: MapStyle = _PLAIN,
        lettering: float = 1,
    ) -> None:
        """`side` leaves out its enemies' secrets, and `lettering` enlarges names. `layers` overrides what
        `style` shows. Raises InputError if none of `hexes` is on the map."""
        survey = Survey(scenario, ruleset(scenario.ruleset))
        self.rules, self.hexmap, self.layers = survey.rules, survey.map, frozenset(layers)
        self.is_whole = hexes is None
        self.hexes = frozenset(
            self.hexmap.frame if hexes is None else (at for at in hexes if at in self.hexmap)
        )
        if not self.hexes:
            raise InputError("None of the chosen hexes is on the map.")
        self._box: Box = self.hexmap.frame.box if self.is_whole else bounds(self.hexes)
        self._lettering = lettering
        hidden = frozenset(_ART) - self.layers
        self.style = replace(style, grid="grid" in layers, numbers="numbers" in layers, hidden=hidden)
        zones = list(marks.zones(survey)) if "zones" in layers else []
        entries = list(marks.entries(survey)) if "entries" in layers else []
        # A zone is outlined whole, so that the edge of a selection does not pass for its border.
        self._outlined = [each for each in (*zones, *entries) if not each.hexes.isdisjoint(self.hexes)]
        self._zones, self._entries = self._within(zones), self._within(entries)
        self._flags = [each for each in marks.flags(survey) if each.at in self.hexes and "markers" in layers]
        self._stacks: dict[Hex, list[marks.Piece]] = {}
        for piece in marks.pieces(survey, side) if "units" in layers else ():
            if piece.at in self.hexes:
                self._stacks.setdefault(piece.at, []).append(piece)

    @property
    def bounds(self) -> QRectF:
        """Just around the hexes. The line along the map's edge reaches under a unit further."""
        box = self._box
        return QRectF(box.left, box.top, box.right - box.left, box.bottom - box.top)

    @property
    def ground(self) -> Ground:
        return self.hexmap.frame.ground(min(self.hexes))

    def grid_lines(self, scale: float) -> list[str]:
        """What a virtual tabletop asks for, of an image of `bounds` at `scale` pixels to a scene unit."""
        first = min(self.hexes, key=lambda at: (at.q, at.r))
        centre = (point_of(first) - self.bounds.topLeft()) * scale
        high, wide, step, x, y = (
            f"{round(each, 2):g}"
            for each in (HEIGHT * scale, 2 * RADIUS * scale, COLUMN_STEP * scale, centre.x(), centre.y())
        )
        low = "first" if round(2 * centre.y() / (HEIGHT * scale)) % 2 == 0 else "second"
        return [
            f"Grid: flat-topped hexes, {high} pixels high and {wide} wide, in columns {step} apart.",
            f"Offset: the centre of hex {self.hexmap.frame.label(first)} is at x {x}, y {y}. "
            f"The {low} column is the low one.",
        ]

    def paint(
        self, painter: QPainter, area: QRectF | None = None, detail: float = FINE, words: bool = True
    ) -> None:
        """The caller sets the transform, and clips to `area`. Lower `detail` for a small picture: towards 0.5
        hex numbers and the grid grow to stay legible, and below that the numbers go."""
        area = self._needed(painter, area)
        if area.isEmpty():
            return
        with saved(painter):
            with saved(painter):
                if not self.is_whole:
                    painter.setClipPath(region(self.hexes), Qt.ClipOperation.IntersectClip)
                self._paint_board(painter, area, detail)
            if not self.is_whole:
                painter.strokePath(region(self.hexes), pen("#3a3226", 1.5))
            self._paint_pieces(painter, area)
            for plate, corner in self._plates.items():
                with saved(painter):
                    painter.translate(corner)
                    painter.scale(self._plate_scale, self._plate_scale)
                    plate.draw_ground(painter)
            for line in self.words if words else ():
                if line.bounds().intersects(area):
                    line.draw(painter)

    @cached_property
    def words(self) -> list[Words]:
        """All the text that users wrote, which lies over everything else."""
        found, scale = list(self._labels), self._plate_scale
        for plate, corner in self._plates.items():
            drop = QFontMetricsF(_PLATE_FACE.font()).capHeight() / 2
            at = corner + (plate.room.center() + QPointF(0, drop)) * scale
            found += [Words(plate.text, _PLATE_FACE, at.x(), at.y(), plate.ink, scale)] if plate.text else []
        return found

    def legend(self) -> list[Key]:
        """Only what the picture shows, in the rule set's order."""
        return list(self._keys())

    def _keys(self) -> Iterator[Key]:
        hexmap, rules, hexes = self.hexmap, self.rules, self.hexes
        if "terrain" in self.layers:
            used = {hexmap.terrain[at] for at in hexes}
            for term in rules.terrains:
                if term.id in used:
                    yield Key("terrain", term.id, term.name, design=hexmap.designs.get(term.id))
        if "hexsides" in self.layers:
            used = {kind for side, kind in hexmap.all_features() if not hexes.isdisjoint(side)}
            yield from (Key("hexside", term.id, term.name) for term in rules.features if term.id in used)
        if "links" in self.layers:
            used = {kind for side, kind in hexmap.all_links() if not hexes.isdisjoint(side)}
            yield from (Key("link", term.id, term.name) for term in rules.links if term.id in used)
        if "damage" in self.layers:
            for damage in sorted({damage for at, damage in hexmap.damage.items() if at in hexes}):
                yield Key("damage", damage, damage.replace("_", " ").capitalize())
        yield from (Key("zone", each.name, each.name, each.colour) for each in self._zones)
        yield from (Key("entry", each.name, each.name, each.colour) for each in self._entries if each.name)
        yield from (Key("marker", each.name, each.name, each.colour or "") for each in self._flags)

    def _within(self, areas: Iterable[Area]) -> list[Area]:
        return [replace(area, hexes=kept) for area in areas if (kept := area.hexes & self.hexes)]

    def _needed(self, painter: QPainter, area: QRectF | None) -> QRectF:
        """No more than can show, so that a tile or a zoomed preview costs only its share."""
        needed = self.bounds.adjusted(-RADIUS, -RADIUS, RADIUS, RADIUS) if area is None else area
        if painter.hasClipping():
            needed = needed & painter.clipBoundingRect()
        if is_raster(painter):
            back = painter.worldTransform().inverted()[0]
            needed = needed & back.mapRect(QRectF(painter.viewport()))
            spare = back.mapRect(QRectF(0, 0, 2, 2)).width()
            return needed if needed.isEmpty() else needed.adjusted(-spare, -spare, spare, spare)
        return needed

    @property
    def _plate_scale(self) -> float:
        return _PLATE_SCALE * self._lettering

    @cached_property
    def _labels(self) -> list[Words]:
        found = []
        for at, text in sorted(self.hexmap.labels.items()) if "labels" in self.layers else ():
            if text.strip() and at in self.hexes:
                line = label_words(point_of(at), text, self._lettering)
                # A name by the edge moves in, rather than being cut off.
                box, edge = line.bounds(), self._box
                shift = max(edge.left - box.left(), min(0, edge.right - box.right()))
                found.append(replace(line, x=line.x + shift))
        return found

    @cached_property
    def _plates(self) -> dict[Plate, QPointF]:
        named = [Area(frozenset([each.at]), each.colour or "#6b6f76", each.name) for each in self._flags]
        plates = [
            Plate(_PLATE_FACE.font(), each.hexes, each.colour, one_line(each.name), each.faces, bold=True)
            for each in (*self._zones, *self._entries, *named)
            if each.name or each.faces
        ]
        taken = [line.bounds() for line in self._labels]
        taken += (FACE.translated(point_of(at)) for at in (*self._stacks, *(each.at for each in self._flags)))
        return arranged(plates, 1 / self._plate_scale, self._box, taken, enclosed=True)

    def _paint_board(self, painter: QPainter, area: QRectF, detail: float) -> None:
        """Hex numbers go over the zones' outlines, which run just where they are."""
        style = self.style
        paint_map(painter, self.hexmap, area, detail, replace(style, numbers=False))
        if style.numbers and self.is_whole:
            self._board_names.paint(painter, area)
        for zone in self._outlined:
            print_area(painter, zone, self._lettering**0.5, style.ink_saving)
        if style.numbers:
            canvas, seen = Canvas(painter, area, detail), ArtSurvey(self.hexmap, area, detail)
            paint_numbers(canvas, seen, style.shows, style.ink_saving, self._bordering)

    @cached_property
    def _board_names(self) -> BoardNames:
        return BoardNames(self.hexmap.frame)

    @cached_property
    def _bordering(self) -> set[Hex]:
        return {
            at for each in self._outlined for at in each.hexes if not each.hexes.issuperset(at.neighbours())
        }

    def _paint_pieces(self, painter: QPainter, area: QRectF) -> None:
        near = area.adjusted(-2 * RADIUS, -2 * RADIUS, 2 * RADIUS, 2 * RADIUS)
        for at, stack in self._stacks.items():
            if not near.contains(point_of(at)):
                continue
            for piece, (offset, scale) in zip(stack, spread(len(stack)), strict=True):
                with saved(painter):
                    painter.translate(point_of(at) + offset)
                    painter.scale(scale, scale)
                    draw_counter(painter, FACE, piece.counter, ink_saving=self.style.ink_saving)
                    draw_facing(painter, piece.counter)
                    if piece.package:
                        draw_badge(painter, FACE.topLeft(), piece.package, "#f7cf3c", "#1b1b1b")
                    if piece.copies > 1:
                        corner = FACE.topRight() - QPointF(6, 0)
                        draw_badge(painter, corner, f"×{piece.copies}", "#ffffff", "#1b1b1b")
        for flag in self._flags:
            crowded = flag.at in self._stacks
            centre = point_of(flag.at) + (QPointF(*CORNER) if crowded else QPointF())
            draw_marker(painter, centre, CORNERED if crowded else ALONE, flag.colour)
