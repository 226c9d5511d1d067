"""What the whole record sheet and the compact one both show."""

from __future__ import annotations

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from ...model.shellshock.sheet import RecordSheet
from ...rulesets.shellshock.faces import VehicleSheet
from ...rulesets.shellshock.kinds import ARMOR_SIDES
from ...rulesets.shellshock.sheetwords import DEFENSES
from ..canvas import saved
from ..lettering import ink_for, text_width
from ..motif import box, faded, pen, polar, polygon
from ..registry import silhouette
from .pencil import FAINT, INK, LOST, PAPER, SMALL, Pencil

NONE = "\N{EN DASH}"


def card(p: Pencil, sheet: VehicleSheet, width: float, height: float, header: float, aside: float) -> QColor:
    """The paper and its heading, with `aside` left free on the right. Gives the heading's ink."""
    shape, ink = box(0.5, 0.5, width - 1, height - 1, 6), ink_for(sheet.colour)
    paper = QColor("#ffffff" if p.ink_saving else sheet.colour)
    if p.ink_saving:
        ink = QColor(INK)
    else:
        p.painter.fillPath(shape, QColor(PAPER))
        p.painter.fillPath(shape.intersected(box(0, 0, width, header)), paper)
    p.painter.strokePath(shape, pen("#7d735c", 1))
    picture = QRectF(8, 0.14 * header, 1.5 * header, 0.72 * header)
    silhouette(sheet.silhouette).draw(p.painter, picture, ink, paper)
    left = picture.right() + 8
    room, middle = width - left - aside - 8, header * (0.35 if sheet.subtitle else 0.5)
    p.text(sheet.title, left, middle, room, size=0.3 * header, ink=ink, bold=True)
    p.text(sheet.subtitle, left, 0.74 * header, room, size=max(7, 0.18 * header), ink=ink)
    return ink


def stamp(p: Pencil, word: str, x: float, y: float, size: float) -> None:
    if not word:
        return
    width = text_width(word, size) + size
    with saved(p.painter):
        p.painter.translate(x, y)
        p.painter.rotate(-9)
        frame = box(-width / 2, -size, width, 2 * size, size / 4)
        p.painter.fillPath(frame, faded("#ffffff", 0.8))
        p.painter.strokePath(frame, pen(LOST, size / 7))
        p.text(word, (size - width) / 2, 0, width - size, "centre", size=size, ink=LOST, bold=True)


def hexagon(p: Pencil, name: str, figures: Sequence[int], x: float, y: float, radius: float) -> None:
    """A figure beyond each side, the front's at the top."""
    p.outline(polygon(polar(radius, step * math.tau / 6, x, y) for step in range(6)), 1.3)
    _nose(p, x, y - 0.866 * radius + 2)
    p.text(name, x - 0.8 * radius, y + 1, 1.6 * radius, "centre", size=SMALL, ink=p.hue, bold=True)
    for side, number in enumerate(figures):
        at = polar(0.866 * radius + (10 if side % 3 else 8), (side / 6 - 0.25) * math.tau, x, y)
        p.figure(number, *at, 9, INK if number else FAINT)


def armor(p: Pencil, sheet: VehicleSheet, x: float, y: float, half: float) -> None:
    """What is left on each side. A side's edge is as long as its share of what it had."""
    p.outline(box(x - half, y - half, 2 * half, 2 * half, 2), 0.8)
    _nose(p, x, y - half + 4.5)
    p.text("Armor", x - half + 4, y + 2, 2 * half - 8, "centre", size=SMALL, ink=p.hue, bold=True)
    for turn, (side, left) in enumerate(zip(ARMOR_SIDES, sheet.marks.armor, strict=True)):
        whole = getattr(sheet.record.armor, side)
        with saved(p.painter):
            p.painter.translate(x, y)
            p.painter.rotate(90 * turn)
            p.painter.fillPath(box(-half, -half - 1, 2 * half, 3.4), faded(LOST, 0.3 * (left < whole)))
            p.painter.fillPath(box(-half, -half - 1, 2 * half * left / (whole or 1), 3.4), QColor(p.hue))
        at = polar(half + (12 if turn % 2 else 9), (turn - 1) * math.tau / 4, x, y)
        p.figure(left, *at, 9.5, LOST if left < whole else INK)


def _nose(p: Pencil, x: float, top: float) -> None:
    p.painter.fillPath(polygon([(x, top), (x + 3.5, top + 4.5), (x - 3.5, top + 4.5)]), QColor(p.hue))


def defense_values(p: Pencil, record: RecordSheet, rect: QRectF, column: float, size: float) -> None:
    rows: list[tuple[object, ...]] = [
        (name, *((values.ends, values.sides) if (values := record.defense.get(kind)) else (NONE, NONE)))
        for kind, name in DEFENSES.items()
    ]
    rows.append(("Physical", record.physical, record.physical))
    pitch, left = rect.height() / (len(rows) + 1), rect.right() - 2 * column
    widths, top = (column, column), rect.top()
    p.text("To hit it", rect.x() + 2, top + pitch / 2, left - rect.x(), size=SMALL, ink=p.hue, bold=True)
    p.cells(("F/R", "Sides"), left, top + pitch / 2, widths, size=SMALL, ink=p.hue, bold=True)
    for index, (name, *figures) in enumerate(rows, 1):
        middle = top + (index + 0.5) * pitch
        if index % 2:
            p.band(rect.x(), middle - pitch / 2, rect.width(), pitch)
        p.text(name, rect.x() + 2, middle, left - rect.x() - 2, size=size)
        p.cells(figures, left, middle, widths, size=size, bold=True)


def crossed_row(p: Pencil, rect: QRectF) -> None:
    p.painter.fillPath(box(rect.x(), rect.y(), rect.width(), rect.height()), faded(LOST, 0.2))
    p.cross(rect.adjusted(1.5, 1.5, -1.5, -1.5), 1)
