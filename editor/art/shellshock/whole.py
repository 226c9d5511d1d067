"""A whole record sheet, as it is printed."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from ...model.shellshock.sheet import BODY, ROWS, Bin, Punch, RecordSheet, Weapon
from ...rulesets.shellshock import sheetwords as words
from ...rulesets.shellshock.faces import VehicleSheet
from ...rulesets.shellshock.kinds import ARMOR_SIDES, Vehicle
from ..motif import box, pen
from . import diagrams
from .diagrams import NONE
from .pencil import FAINT, INK, ROW, SMALL, TITLE, Area, Pencil

WIDTH = 680.0
_HEADER, _GAP, _LEFT = 46.0, 7.0, 146.0
_DIAGRAMS, _ARMOR_ROW, _STEERING, _LETTER = 104.0, 12.5, 108.0, 11.5
# After a weapon's name: dVT, High, Mid, Low, Kr, S? and I?.
_COLUMNS = (58, 54, 54, 54, 24, 22, 22)
_ACROSS = 3


class _Line(NamedTuple):
    """Of the table of weapons: a section's name, a weapon, one of its bins, or that bin's rounds."""

    section: str
    weapon: Weapon | None = None
    bin: Bin | None = None
    is_rounds: bool = False


def areas(record: RecordSheet) -> dict[Area, QRectF]:
    top, left = _HEADER + _GAP, _LEFT + 2 * _GAP
    defense = QRectF(left, top, WIDTH - left - _GAP, TITLE + _DIAGRAMS + 4 * _ARMOR_ROW + 8)
    paces = len(record.speeds) + len(record.road_speeds) + bool(record.road_speeds) + 1
    moving = TITLE + _STEERING + (len(_terrains(record)) + 1 + paces) * ROW + 9
    firing = TITLE + (math.ceil(len(record.crew) / 2) + len(list(_lines(record))) + 2) * ROW + 12
    bottom = max(top + moving, defense.bottom() + _GAP + firing)
    inside = TITLE + 39 + _chart_height(record) + math.ceil(len(record.equipment) / _ACROSS) * ROW + 11
    return {
        "move": QRectF(_GAP, top, _LEFT, bottom - top),
        "defense": defense,
        "attack": QRectF(left, defense.bottom() + _GAP, defense.width(), bottom - defense.bottom() - _GAP),
        "internal": QRectF(_GAP, bottom + _GAP, WIDTH - 2 * _GAP, inside),
    }


def height(record: RecordSheet) -> float:
    return areas(record)["internal"].bottom() + _GAP


def draw(p: Pencil, sheet: VehicleSheet) -> None:
    ink = diagrams.card(p, sheet, WIDTH, height(sheet.record), _HEADER, 96)
    p.painter.strokePath(box(WIDTH - 95, 7, 88, _HEADER - 14, 4), pen(ink, 1))
    p.text("ECV", WIDTH - 89, _HEADER / 2, 22, size=7.4, ink=ink)
    p.text(f"{sheet.record.ecv:,}", WIDTH - 64, _HEADER / 2, 51, "right", size=13, ink=ink, bold=True)
    places = areas(sheet.record)
    _movement(p, sheet, places["move"])
    _defense(p, sheet, places["defense"])
    _attack(p, sheet, places["attack"])
    _internal(p, sheet, places["internal"])
    diagrams.stamp(p, sheet.marks.stamp, WIDTH / 2, places["defense"].bottom(), 40)


def _terrains(record: RecordSheet) -> list[str]:
    return [each for each in words.TERRAIN_NAMES if each in record.terrain or each not in words.UNLISTED]


def _movement(p: Pencil, sheet: VehicleSheet, rect: QRectF) -> None:
    record, x, y, width = sheet.record, rect.x() + 5, rect.y() + TITLE, rect.width() - 10
    p.panel("move", rect, "MOVEMENT")
    diagrams.hexagon(p, "Cost", record.movement, x + 92, y + 54, 24)
    figures = (
        ("Accel.", record.acceleration),
        ("Decel.", record.deceleration),
        ("Free", record.free_facings),
    )
    for index, (name, number) in enumerate(figures):
        top = y + 6 + index * 33
        p.outline(box(x, top, 40, 29, 3), 0.8)
        p.text(name, x + 2, top + 8, 36, "centre", size=SMALL, ink=p.hue, bold=True)
        p.figure(number, x + 20, top + 20, 9.5)
    y += _STEERING + ROW / 2
    p.text("Terrain", x + 2, y, 60, size=SMALL, ink=p.hue, bold=True)
    p.text("Cost ×", x + width - 42, y, 40, "right", size=SMALL, ink=p.hue, bold=True)
    for index, terrain in enumerate(_terrains(record)):
        y += ROW
        if not index % 2:
            p.band(x, y - ROW / 2, width, ROW)
        p.text(words.TERRAIN_NAMES[terrain], x + 2, y, width - 40)
        p.figure(record.terrain.get(terrain) or "no", x + width - 16, y)
    y += ROW + 5
    widths, now = [width / 3] * 3, sheet.marks.speed
    p.cells(("Speed", "Turn", "Kreigs"), x, y, widths, size=SMALL, ink=p.hue, bold=True)
    for speed, pace in enumerate((*record.speeds, *record.road_speeds)):
        y += ROW
        if speed == len(record.speeds):
            p.text("Road speed", x, y, width, "centre", size=SMALL, ink=p.hue, bold=True)
            y += ROW
        is_now = now is not None and abs(now) == speed
        if is_now:
            p.painter.fillPath(box(x, y - ROW / 2, width, ROW, 3), QColor(p.hue))
        elif not speed % 2:
            p.band(x, y - ROW / 2, width, ROW)
        ink, name = "#ffffff" if is_now else INK, f"{speed}{' rev.' * (is_now and now != speed)}"
        p.cells((name,), x, y, widths[:1], ink=ink, bold=True)
        p.cells((pace.turn, pace.kreigs), x + widths[0], y, widths[1:], ink=ink, bold=is_now)


def _defense(p: Pencil, sheet: VehicleSheet, rect: QRectF) -> None:
    record, x, y = sheet.record, rect.x() + 6, rect.y() + TITLE
    p.panel("defense", rect, "DEFENSE", "What gets past armor, shock or penetration is internal damage")
    diagrams.defense_values(p, record, QRectF(x, y + 3, 164, 7 * ROW), 38, 7.8)
    middle = y + _DIAGRAMS / 2
    diagrams.armor(p, sheet, x + 238, middle, 25)
    p.outline(box(x + 305, middle - 25, 60, 50, 25), 1.3)
    p.text("Shock", x + 311, middle - 11, 48, "centre", size=SMALL, ink=p.hue, bold=True)
    p.figure(record.shock, x + 335, middle + 7, 14)
    diagrams.hexagon(p, "Pen", record.penetration, x + 438, middle, 28)
    for index, (side, left) in enumerate(zip(ARMOR_SIDES, sheet.marks.armor, strict=True)):
        line = y + _DIAGRAMS + 3 + (index + 0.5) * _ARMOR_ROW
        p.text(f"{side.title()} armor", x + 2, line, 58, size=7.2)
        p.tally(x + 64, line, rect.width() - 78, getattr(record.armor, side), left)


def _lines(record: RecordSheet) -> Iterator[_Line]:
    sections = (BODY, *(each.id for each in record.sections), *(each.section for each in record.weapons))
    for section in dict.fromkeys(sections):
        weapons = [each for each in record.weapons if each.section == section]
        if weapons or section != BODY:
            yield _Line(section)
        for weapon in weapons:
            yield _Line(section, weapon)
            for each in weapon.bins:
                if _is_special(each):
                    yield _Line(section, weapon, each)
                yield _Line(section, weapon, each, is_rounds=True)


def _is_special(ammunition: Bin) -> bool:
    return ammunition.punch is not None or ammunition.indirect is not None


def _attack(p: Pencil, sheet: VehicleSheet, rect: QRectF) -> None:
    record, x, y, width = sheet.record, rect.x() + 6, rect.y() + TITLE + 3, rect.width() - 12
    hits, rounds = dict(sheet.marks.hits), dict(sheet.marks.rounds)
    kreigs = "" if sheet.marks.kreigs is None else f"Kreigs left {sheet.marks.kreigs} · "
    p.panel("attack", rect, "ATTACK", f"{kreigs}Hit dice {words.hit_dice(record)} · MSRP {record.msrp}")
    for index, member in enumerate(record.crew):
        left, middle = x + index % 2 * width / 2, y + (index // 2 + 0.5) * ROW
        skills = (("piloting", member.piloting), ("gunnery", member.gunnery))
        able = ", ".join(f"{name} +{skill}" for name, skill in skills if skill is not None)
        p.item(
            member.letter,
            f"{member.name}: {able or 'no skills'}",
            left,
            middle,
            width / 2 - 8,
            member.letter in hits,
        )
    y += (math.ceil(len(record.crew) / 2) + 0.5) * ROW + 4
    figures = x + width - sum(_COLUMNS)
    p.painter.fillPath(box(x, y - ROW / 2 - 2, width, 0.6), QColor(p.hue))
    p.text("Weapons and ammunition", x, y, figures - x, size=SMALL, ink=p.hue, bold=True)
    headings = ("dVT", "High d/s/p", "Mid d/s/p", "Low d/s/p", "Kr", "S?", "I?")
    p.cells(headings, figures, y, _COLUMNS, size=SMALL, ink=p.hue, bold=True)
    for section, weapon, ammunition, is_rounds in _lines(record):
        y += ROW
        if weapon is None:
            p.band(x, y - ROW / 2 + 1, width, ROW - 2, 0.2)
            p.text(words.section_name(record, section), x + 3, y, width - 6, size=7.4, ink=p.hue, bold=True)
        elif ammunition is None:
            name = _noted(weapon.name, grenade=weapon.grenade, incendiary=weapon.incendiary)
            p.item(weapon.letter, name, x, y, figures - x, weapon.letter in hits, bold=True)
            flags = (weapon.kreigs, _yes(weapon.spreadfire), _yes(weapon.indirect))
            # With only special rounds aboard, its own figures are just for comparison.
            is_idle = hits.get(weapon.letter) or (weapon.bins and all(each.punch for each in weapon.bins))
            cells = (words.DEFENSES[weapon.against], *_punch(weapon.punch), *flags)
            p.cells(cells, figures, y, _COLUMNS, ink=FAINT if is_idle else INK)
        else:
            if not (is_rounds and _is_special(ammunition)):
                name = f"{ammunition.rounds} × {ammunition.name}"
                name = _noted(name, protected=ammunition.protected, incendiary=ammunition.incendiary)
                p.item(ammunition.letter, name, x + 12, y, figures - x - 12, ammunition.letter in hits)
            if is_rounds:
                loaded = (
                    0 if hits.get(ammunition.letter) else rounds.get(ammunition.letter, ammunition.rounds)
                )
                p.tally(figures + 4, y, sum(_COLUMNS) - 4, ammunition.rounds, loaded)
            else:
                lobs = "" if ammunition.indirect is None else _yes(ammunition.indirect)
                p.cells(("", *_punch(ammunition.punch or weapon.punch), "", "", lobs), figures, y, _COLUMNS)
    y = rect.bottom() - ROW / 2 - 3
    p.painter.fillPath(box(x, y - ROW / 2 - 1, width, 0.6), QColor(p.hue))
    p.text("Ram, for each point of speed", x, y, figures - x, bold=True)
    p.cells(("Physical", words.dsp(record.ram)), figures, y, (_COLUMNS[0], sum(_COLUMNS[1:4])))


def _punch(punch: Punch) -> Iterator[str]:
    return map(words.dsp, (punch.high, punch.mid, punch.low))


def _yes(flag: bool) -> str:
    return "Y" if flag else NONE


def _noted(name: str, **flags: bool) -> str:
    return ", ".join((name, *(note for note, is_so in flags.items() if is_so and note not in name.lower())))


def _chart_height(record: RecordSheet) -> float:
    return ROW + max(2, *map(len, record.locations)) * _LETTER + 4


def _internal(p: Pencil, sheet: VehicleSheet, rect: QRectF) -> None:
    record, x, y = sheet.record, rect.x() + 6, rect.y() + TITLE + 5
    hits, sturdiness = dict(sheet.marks.hits), Vehicle(record).sturdiness
    p.panel(
        "internal",
        rect,
        "INTERNAL DAMAGE",
        "Cross off lines from a d20's roll towards 20, and then on from 1",
    )
    left, width = x + 50, rect.width() - 62
    headings, spans = zip(*words.amounts(record), strict=True)
    widths = [width / len(spans)] * len(spans)
    p.text("Amount", x, y + ROW, 46, size=7.2, ink=p.hue, bold=True)
    _grid(p, QRectF(left, y, width, 2 * ROW), len(spans))
    p.cells(headings, left, y + ROW / 2, widths, size=7, bold=True)
    p.cells(spans, left, y + 1.5 * ROW, widths)
    y += 34
    chart, pitch = QRectF(left, y, width, _chart_height(record)), width / ROWS
    p.text("Location", x, chart.center().y(), 46, size=7.2, ink=p.hue, bold=True)
    _grid(p, chart, ROWS)
    for index, letters in enumerate(record.locations):
        middle = left + (index + 0.5) * pitch
        p.figure(index + 1, middle, y + ROW / 2, 7)
        for line, letter in enumerate(letters):
            p.text(letter, middle - 12, y + ROW + 2 + (line + 0.5) * _LETTER, 24, "centre")
        if index + 1 in sheet.marks.crossed:
            diagrams.crossed_row(p, QRectF(middle - pitch / 2, y + ROW, pitch, chart.height() - ROW))
    down, column = math.ceil(len(record.equipment) / _ACROSS), (rect.width() - 2) / _ACROSS
    for index, item in enumerate(sorted(record.equipment, key=lambda each: (len(each.letter), each.letter))):
        left, middle = x + index // down * column, chart.bottom() + 4 + (index % down + 0.5) * ROW
        most, taken = sturdiness[item.letter], hits.get(item.letter, 0)
        room = column - 14 - 10 * most
        end = p.item(item.letter, words.equipment_name(item), left, middle, room, taken >= most)
        p.boxes(end + 5, middle, most, most - taken)


def _grid(p: Pencil, rect: QRectF, columns: int) -> None:
    x, y = rect.x(), rect.y()
    frame = box(x, y, rect.width(), rect.height())
    p.outline(frame, 0.8)
    p.band(x + 0.4, y + 0.4, rect.width() - 0.8, ROW - 0.4, 0.2)
    for index in range(1, columns):
        p.painter.fillPath(
            box(x + index * rect.width() / columns - 0.25, y, 0.5, rect.height()), QColor(p.hue)
        )
