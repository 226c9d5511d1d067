"""The editor's pages for how a vehicle moves, and for what protects it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from ...model.shellshock.sheet import Defense, DefenseType
from ...rulesets.shellshock import sheetedits as edits
from ...rulesets.shellshock.kinds import ARMOR_SIDES
from ...rulesets.shellshock.sheetwords import DEFENSES, HEXSIDES, STAND_INS, TERRAIN_NAMES
from ..forms.layout import column, heading, note, row
from ..labels import label
from .sheetbench import SheetBench, grid

# Rows and columns, clockwise from the front.
_AROUND = {6: ((0, 1), (1, 2), (3, 2), (4, 1), (3, 0), (1, 0)), 4: ((0, 1), (2, 2), (4, 1), (2, 0))}
_SPEEDS_ACROSS = 12


def _around(boxes: Sequence[QWidget]) -> QWidget:
    """As on the sheet, with the front at the top."""
    widget = QWidget()
    layout = QGridLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(2)
    for box, (line, index) in zip(boxes, _AROUND[len(boxes)], strict=True):
        layout.addWidget(box, line, index, 2, 1)
    layout.addWidget(label("▲", "muted"), 2, 1, 2, 1, Qt.AlignmentFlag.AlignCenter)
    for line in range(6):
        layout.setRowMinimumHeight(line, boxes[0].sizeHint().height() // 2)
    layout.setColumnStretch(3, 1)
    return widget


def _beside(*columns: QWidget) -> QWidget:
    widget = QWidget()
    layout = QHBoxLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(22)
    for each in columns:
        layout.addWidget(each, 0, Qt.AlignmentFlag.AlignTop)
    layout.addStretch()
    return widget


def movement_page(bench: SheetBench) -> QWidget:
    handling = grid(
        (),
        ("Acceleration", bench.figure(("acceleration",), "Acceleration")),
        ("Deceleration", bench.figure(("deceleration",), "Deceleration")),
        (
            "Free facings",
            bench.figure(("free_facings",), "Free facings", (0, 3)),
        ),
    )
    costs = [
        bench.figure(("movement", way), f"Cost of a step to the {name}") for way, name in enumerate(HEXSIDES)
    ]
    cells = [(name, _terrain(bench, terrain)) for terrain, name in TERRAIN_NAMES.items()]
    half = (len(cells) + 1) // 2
    terrains = ((*left, *right) for left, right in zip_longest(cells[:half], cells[half:], fillvalue=()))
    return column(
        _beside(
            column(heading("Handling"), handling),
            column(heading("Cost of a step"), _around(costs)),
            column(
                heading("Multiplied for terrain by"),
                grid((), *terrains),
            ),
        ),
        note("With a cost of 0, it cannot go that way or enter that terrain."),
        _water(bench),
        heading("Speed table"),
        row("Top speed", _top(bench, "speeds"), "   On roads", _top(bench, "road_speeds")),
        bench.part(lambda: (len(bench.record.speeds), len(bench.record.road_speeds)), _paces),
        note(
            "Turn is the hexes to go before each change of facing. Kreigs are the power left for weapons. "
            "A speed marked “rd” needs a road or pavement."
        ),
    )


def _water(bench: SheetBench) -> QWidget:
    def fate() -> str:
        fitted = {each.purpose for each in bench.record.equipment}
        if "pontoons" in fitted:
            return "It floats on deep water, since its equipment has pontoons."
        if "sealing" in fitted:
            return "It goes under deep water, since its equipment has sealing."
        return "Deep water destroys it, unless you add pontoons or sealing to its equipment."

    return bench.form.live(fate)


def _terrain(bench: SheetBench, terrain: str) -> QWidget:
    def get() -> int:
        costs = bench.record.terrain
        return costs.get(terrain, costs.get(STAND_INS.get(terrain, ""), 0))

    what, help = (
        f"Cost of {TERRAIN_NAMES[terrain].lower()}",
        "It multiplies a step's cost. 0 bars the terrain.",
    )
    if like := STAND_INS.get(terrain):
        help += f" Until you set it, it is as for {TERRAIN_NAMES[like].lower()}."
    return bench.figure(("terrain", terrain), what, help=help, get=get)


def _top(bench: SheetBench, field: str) -> QWidget:
    on_road = field == "road_speeds"

    def get() -> int:
        return len(bench.record.speeds) - 1 + len(bench.record.road_speeds) * on_road

    def put(speed: int) -> None:
        record = bench.record
        top, road = len(record.speeds) - 1, len(record.road_speeds)
        road = min(max(speed - top, 0), edits.most(record, "road_speeds")) if on_road else road
        bench.put(edits.with_speeds(record, top if on_road else speed, road), "top speed", field)

    most = edits.most(bench.record, "speeds") - 1
    what = "Top speed on roads and pavement" if on_road else "Top speed across country"
    box = bench.figure((field,), what, (0, most * (1 + on_road)), get=get, put=put)
    # Typing 12 must not cut the table down to speed 1 on the way.
    box.setKeyboardTracking(False)
    return box


def _paces(bench: SheetBench) -> QWidget:
    record, widget = bench.record, QWidget()
    layout = QGridLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(3)
    fields = [
        (name, index) for name in ("speeds", "road_speeds") for index in range(len(getattr(record, name)))
    ]
    for line, (part, title) in enumerate((("", "Speed"), ("turn", "Turn"), ("kreigs", "Kreigs"))):
        for speed, field in enumerate(fields):
            block, index = divmod(speed, _SPEEDS_ACROSS)
            if not index:
                layout.addWidget(label(title, "" if part else "muted"), 4 * block + line, 0)
            name = f"{speed} rd" if field[0] == "road_speeds" else str(speed)
            cell = bench.figure((*field, part), f"{title} at speed {speed}") if part else label(name, "muted")
            layout.addWidget(cell, 4 * block + line, index + 1, Qt.AlignmentFlag.AlignHCenter)
    for block in range(1, -(-len(fields) // _SPEEDS_ACROSS)):
        layout.setRowMinimumHeight(4 * block - 1, 6)
    layout.setColumnStretch(_SPEEDS_ACROSS + 1, 1)
    return widget


def defense_page(bench: SheetBench) -> QWidget:
    values = grid(
        ("Against", "Front, rear ", "Sides"),
        *(
            (name, _defense(bench, kind, "ends"), _defense(bench, kind, "sides"))
            for kind, name in DEFENSES.items()
        ),
        ("Physical", bench.figure(("physical",), "Physical defense value")),
    )
    armor = [bench.figure(("armor", side), f"{side.title()} armor") for side in ARMOR_SIDES]
    penetration = [
        bench.figure(("penetration", way), f"Penetration value at the {name}")
        for way, name in enumerate(HEXSIDES)
    ]
    return column(
        heading("Defense values"),
        note("What an attacker's hit dice must total. Higher is harder to hit."),
        values,
        _beside(
            column(heading("Armor"), _around(armor)),
            column(heading("Shock threshold"), row(bench.figure(("shock",), "Shock threshold"))),
            column(heading("Penetration"), _around(penetration)),
        ),
        note(
            "A hit's damage wears armor away; its shock and penetration are compared with figures that never "
            "change. Whatever is left over of the three is internal damage."
        ),
    )


def _defense(bench: SheetBench, kind: DefenseType, side: str) -> QWidget:
    def values() -> Defense:
        return bench.record.defense.get(kind, Defense(ends=0, sides=0))

    def put(value: int) -> None:
        defense = {**bench.record.defense, kind: values().changed(**{side: value})}
        bench.put(bench.record.changed(defense=defense), "defense value", (kind, side))

    what = f"{DEFENSES[kind]} defense value, {'front and rear' if side == 'ends' else side}"
    return bench.figure(("defense", kind, side), what, get=lambda: getattr(values(), side), put=put)
