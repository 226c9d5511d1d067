"""Counters and markers as VASSAL pieces: a picture wrapped in traits."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from ...art.canvas import blank_image, painting
from ...art.counters import COUNTER_SIZE, draw_counter
from ...art.markers import draw_marker
from ...art.motif import BLACK, pen, polygon
from ...art.swatches import draw_damage
from ...engine.display import Counter, Sheet
from ...engine.survey import Survey
from ...hexes.geometry import RADIUS
from ...model.forces import Side
from ...model.overlay import Damage
from ...model.victory import Marker
from .. import countermix
from .encoding import WIDGET, add, plain, sequence

_FACINGS = 6
_NOBODY = "null"
# In scene units. A counter with a facing has an arrow at its front.
_MARKER, _POINTED = 34.0, COUNTER_SIZE + 14


class Trait(NamedTuple):
    type: str
    state: str = ""


@dataclass(frozen=True, slots=True)
class Piece:
    name: str
    image: str
    pixels: int
    # From the inside out. A trait changes the look of only those before it.
    traits: tuple[Trait, ...]


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def seat(side: Side) -> str:
    """The name under which a player takes it."""
    name = plain(side.name) or side.id
    return name.title() if name == _NOBODY else name


class Box:
    """Makes a module's pieces, and keeps their pictures."""

    def __init__(self, survey: Survey, scale: float) -> None:
        self._survey, self._scale = survey, scale
        self._names: dict[object, str] = {}
        self.images: dict[str, bytes] = {}
        self.slots = 0

    def unit(
        self,
        pile: countermix.Pile,
        side: Side,
        facing: int | None = None,
        note: str = "",
        is_secret: bool = False,
    ) -> Piece:
        """A secret one starts masked or hidden, from all but its side."""
        rules, unit, traits = self._survey.rules, pile.unit, []
        kind, name, faces = rules.catalogue[unit.type], pile.name, [(pile.front, "")]
        level = 0
        if pile.back and pile.back.disabled:
            faces.append((pile.back, " (disabled)"))
            level = int(rules.counter(unit, side.colour).disabled)
        elif kind.most > 1:
            sizes = range(kind.most, 0, -1)
            faces = [(rules.counter(unit.changed(count=size), side.colour), f" ×{size}") for size in sizes]
            name, level = unit.name or kind.name, kind.most - unit.count
        turns = rules.facings or facing is not None
        images = [self._counter(face, turns) for face, _ in faces]
        if len(faces) > 1:
            command = "Flip" if kind.most == 1 else "Lose a squad"
            traits.append(_layer(command, images, [suffix for _, suffix in faces], level))
        if turns:
            rotate = sequence(
                ";", "rotate", _FACINGS, _ctrl("]"), _ctrl("["), "Turn right", "Turn left", "", "", ""
            )
            traits.append(Trait(rotate, str(facing or 0)))
        reference, scenario = rules.reference, self._survey.scenario
        sheet = reference.record(scenario, unit, side.colour) if reference else rules.sheet(unit, side.colour)
        if sheet:
            traits.append(_record(sheet))
        keeper = seat(side) if is_secret else _NOBODY
        concealed = (each for rule in rules.options for each in rule.conceals)
        masks = pile.camouflaged or any(each in kind.classes for each in concealed)
        if masks:
            cover = self._counter(countermix.cover(side.colour), False)
            mask = sequence(";", "obs", _ctrl("M"), cover, "Mask", "I", "?", "side:")
            traits.append(Trait(mask, sequence(";", _NOBODY if kind.hidden else keeper, "")))
        # A secret that no mask keeps is one of a blind set-up.
        if kind.hidden or (is_secret and not masks):
            traits.append(Trait(sequence(";", "hide", _ctrl("H"), "Hide", "0,0,0", "side:"), keeper))
        label = f"{side.name}: {name}" + (f" ({note})" if note else "")
        return Piece(
            label, images[0], self._pixels(_POINTED if turns else COUNTER_SIZE), (*traits, *_HANDLING)
        )

    def marker(self, marker: Marker) -> Piece:
        holders = [None, *self._survey.scenario.sides]
        images = []
        for colour in (side.colour if side else None for side in holders):
            paint = partial(draw_marker, centre=QPointF(), size=_MARKER, colour=colour)
            images.append(self._image(("marker", colour), _MARKER, paint))
        level = next((number for number, side in enumerate(holders) if side and side.id == marker.held_by), 0)
        layer = _layer("Change hands", images, [f" ({side.name})" if side else "" for side in holders], level)
        return Piece(marker.name, images[0], self._pixels(_MARKER), (layer, *_HANDLING))

    def damage(self, damage: Damage) -> Piece:
        """No larger than a counter, so that the terrain under it still shows."""
        frame = self._survey.map.frame

        def paint(painter: QPainter) -> None:
            painter.scale(COUNTER_SIZE / (2 * RADIUS + 2), COUNTER_SIZE / (2 * RADIUS + 2))
            draw_damage(painter, damage, frame.ground(min(frame)))

        image = self._image(damage, COUNTER_SIZE, paint)
        return Piece(countermix.DAMAGE_NAMES[damage], image, self._pixels(COUNTER_SIZE), _HANDLING)

    def add_slot(self, parent: Element, piece: Piece) -> None:
        self.slots += 1
        name = plain(piece.name)
        kind, state = sequence(";", "piece", "", "", piece.image, name), f"null;0;0;{self.slots};0"
        for trait in piece.traits:
            kind, state = sequence("\t", trait.type, kind), sequence("\t", trait.state, state)
        size = piece.pixels
        slot = add(parent, WIDGET + "PieceSlot", entryName=name, gpid=self.slots, width=size, height=size)
        slot.text = sequence("/", "+", "null", kind, state)

    def _counter(self, counter: Counter, pointed: bool) -> str:
        def paint(painter: QPainter) -> None:
            half = COUNTER_SIZE / 2
            draw_counter(painter, QRectF(-half, -half, COUNTER_SIZE, COUNTER_SIZE), counter)
            if pointed:
                arrow = polygon([(-6, 1 - half), (0, -6 - half), (6, 1 - half)])
                painter.strokePath(arrow, pen("#ffffff", 2))
                painter.fillPath(arrow, QColor(BLACK))

        return self._image((counter, pointed), _POINTED if pointed else COUNTER_SIZE, paint)

    def _image(self, key: object, size: float, paint: Callable[[QPainter], None]) -> str:
        """Files are numbered, so that no name of the user's has to be a file's."""
        if key not in self._names:
            pixels = self._pixels(size)
            image = blank_image(pixels, pixels)
            with painting(image) as painter:
                painter.translate(pixels / 2, pixels / 2)
                painter.scale(self._scale, self._scale)
                paint(painter)
            name = self._names[key] = f"piece-{len(self._names) + 1}.png"
            self.images[name] = png(image)
        return self._names[key]

    def _pixels(self, size: float) -> int:
        return 2 * math.ceil(size * self._scale / 2)


def _ctrl(key: str) -> str:
    """Java's code for the key, and its two masks for Ctrl."""
    return f"{ord(key)},130"


def _layer(command: str, images: Sequence[str], suffixes: Sequence[str], level: int) -> Trait:
    """Always on. Ctrl+F steps through its pictures and round again, and each adds to the piece's name."""
    names = sequence(",", *(f"+ {plain(suffix)}" if suffix else "" for suffix in suffixes))
    commands = "", 2, "", command, 2, "", "", 2, "", "", "", 1
    looks = False, 0, 0, sequence(",", *images), names, True, "Face"
    keys = "", "", False, "", 1, 1, True, "", _ctrl("F"), ""
    return Trait(sequence(";", "emb2", *commands, *looks, *keys), str(level + 1))


def _record(sheet: Sheet) -> Trait:
    """A text field (kind 0) for each row, holding what is left."""
    labels = (plain(f"{row.name} ({row.figures})" if row.figures else row.name) for row in sheet.rows)
    fields = sequence("~", *(f"0{label}" for label in labels))
    kind = sequence(";", "propertysheet", fields, "Record sheet", "R", 0, "", "", "")
    return Trait(kind, sequence("~", *(row.left for row in sheet.rows)))


_HANDLING = (
    Trait(sequence(";", "clone", "Copy", _ctrl("C"))),
    Trait(sequence(";", "delete", "Remove", _ctrl("D"))),
)
