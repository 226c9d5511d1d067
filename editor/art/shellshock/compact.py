"""A record sheet for a narrow panel: what changes in a game, and what a shot at it or from it needs."""

from __future__ import annotations

import math

from PySide6.QtCore import QRectF

from ...model.shellshock.sheet import ROWS, Bin, RecordSheet, Weapon
from ...rulesets.shellshock import sheetwords as words
from ...rulesets.shellshock.faces import VehicleSheet
from ...rulesets.shellshock.kinds import Vehicle
from ..motif import box
from . import diagrams
from .pencil import FAINT, INK, LOST, SMALL, Area, Pencil

WIDTH = 260.0
_HEADER, _GAP, _ROW, _TYPE = 32.0, 4.0, 12.5, 7.4


def _lines(record: RecordSheet) -> list[tuple[Weapon, Bin | None]]:
    """A weapon with one bin shares a line with it. With several, each has its own."""
    lines: list[tuple[Weapon, Bin | None]] = []
    for weapon in record.weapons:
        lines.append((weapon, None))
        lines += [(weapon, each) for each in weapon.bins if weapon.bins[1:]]
    return lines


def areas(record: RecordSheet, width: float) -> dict[Area, QRectF]:
    heights: dict[Area, float] = {
        "move": 19,
        "defense": 84,
        "attack": (len(_lines(record)) + 1) * _ROW + 4,
        "internal": 22 + math.ceil((len(record.equipment) + len(record.crew)) / 2) * _ROW,
    }
    places, top = {}, _HEADER + _GAP
    for area, tall in heights.items():
        places[area] = QRectF(_GAP, top, width - 2 * _GAP, tall)
        top += tall + _GAP
    return places


def height(record: RecordSheet) -> float:
    return areas(record, WIDTH)["internal"].bottom() + _GAP + 1


def draw(p: Pencil, sheet: VehicleSheet, width: float) -> None:
    diagrams.card(p, sheet, width, height(sheet.record), _HEADER, 0)
    places = areas(sheet.record, width)
    parts = (_movement, _defense, _attack, _internal)
    for (area, rect), part in zip(places.items(), parts, strict=True):
        p.panel(area, rect)
        part(p, sheet, rect)
    diagrams.stamp(p, sheet.marks.stamp, width / 2, places["defense"].center().y(), 18)


def _movement(p: Pencil, sheet: VehicleSheet, rect: QRectF) -> None:
    record, marks = sheet.record, sheet.marks
    paces, speed = (*record.speeds, *record.road_speeds), marks.speed or 0
    pace = paces[min(abs(speed), len(paces) - 1)]
    figures = (
        f"{'Reverse' if speed < 0 else 'Speed'} {abs(speed)} of {len(record.speeds) - 1}",
        f"+{record.acceleration} \N{MINUS SIGN}{record.deceleration}",
        f"Go {pace.turn} to turn" if pace.turn else "Turns at once",
        f"Kreigs {pace.kreigs if marks.kreigs is None else marks.kreigs}",
    )
    widths = [rect.width() * share for share in (0.33, 0.15, 0.29, 0.23)]
    p.cells(figures, rect.x(), rect.center().y(), widths, ink=p.hue, bold=True)


def _defense(p: Pencil, sheet: VehicleSheet, rect: QRectF) -> None:
    record, x, y = sheet.record, rect.x(), rect.y() + 35
    spare = (rect.width() - WIDTH + 2 * _GAP) / 4
    diagrams.armor(p, sheet, x + 39 + spare, y, 17)
    diagrams.hexagon(p, "Pen", record.penetration, x + 110 + 2 * spare, y, 18)
    shock = f"Shock threshold {record.shock}"
    p.text(shock, x + 4, rect.bottom() - 8, 140 + 3 * spare, "centre", size=_TYPE, ink=p.hue, bold=True)
    table = QRectF(rect.right() - 106 - spare, rect.y() + 2, 103 + spare, rect.height() - 4)
    diagrams.defense_values(p, record, table, 25, 7)


def _attack(p: Pencil, sheet: VehicleSheet, rect: QRectF) -> None:
    record, hits, rounds = sheet.record, dict(sheet.marks.hits), dict(sheet.marks.rounds)
    x, y, widths = rect.x() + 3, rect.y() + 2 + _ROW / 2, (36, 42, 17, 34)
    figures = rect.right() - 2 - sum(widths)
    p.text(f"Hit dice {words.hit_dice(record)}", x, y, figures - x, size=SMALL, ink=p.hue, bold=True)
    p.cells(("Section", "Mid d/s/p", "Kr", "Rounds"), figures, y, widths, size=6.2, ink=p.hue, bold=True)
    for weapon, own in _lines(record):
        y += _ROW
        item, indent = own or weapon, 8 * bool(own)
        feed = own or (weapon.bins[0] if len(weapon.bins) == 1 else None)
        p.item(item.letter, item.name, x + indent, y, figures - x - indent, bool(hits.get(item.letter)))
        punch = feed.punch if feed and feed.punch else weapon.punch
        ink = FAINT if hits.get(weapon.letter) else INK
        cells = (
            "" if own else words.section_name(record, weapon.section),
            words.dsp(punch.mid) if feed or not weapon.bins else "",
            "" if own else weapon.kreigs or "",
        )
        p.cells(cells, figures, y, widths[:3], size=7, ink=ink)
        if feed:
            left = 0 if hits.get(feed.letter) else rounds.get(feed.letter, feed.rounds)
            p.figure(left, rect.right() - 2 - widths[3] / 2, y, _TYPE, ink if left else LOST)


def _internal(p: Pencil, sheet: VehicleSheet, rect: QRectF) -> None:
    record, hits, sturdiness = sheet.record, dict(sheet.marks.hits), Vehicle(sheet.record).sturdiness
    x, y, pitch = rect.x() + 3, rect.y() + 4, (rect.width() - 6) / ROWS
    for index in range(ROWS):
        cell = QRectF(x + index * pitch, y, pitch, 12)
        p.outline(box(cell.x(), y, pitch, 12), 0.5)
        if index + 1 in sheet.marks.crossed:
            diagrams.crossed_row(p, cell)
        else:
            p.cells((index + 1,), cell.x(), y + 6, (pitch,), size=6.2, ink=FAINT)
    items = [(each.letter, each.name + f" (+{each.gunnery})" * bool(each.gunnery)) for each in record.crew]
    items += [(each.letter, words.equipment_name(each)) for each in record.equipment]
    # What has been hit comes first, since the panel may show only the top of the sheet.
    items.sort(key=lambda item: not hits.get(item[0]))
    column = (rect.width() - 4) / 2
    for index, (letter, name) in enumerate(items):
        left, middle = x + index % 2 * column, y + 15 + (index // 2 + 0.5) * _ROW
        most, taken = sturdiness[letter], hits.get(letter, 0)
        room = column - 3 - 8 * most * (most > 1)
        end = p.item(letter, name, left, middle, room, taken >= most, size=7)
        if most > 1:
            p.boxes(end + 3, middle, most, most - taken, 8)
