"""The editor's pages for crew, equipment and the internal charts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from ...edits.paths import Path
from ...model.problems import counted
from ...model.shellshock.sheet import ROWS, Equipment, Purpose
from ...rulesets.shellshock import sheetedits as edits
from ...rulesets.shellshock.sheetwords import PURPOSES
from ..forms.choices import named_choices
from ..forms.controls import Choice
from ..forms.form import name_of_path
from ..forms.layout import Piece, column, heading, note, row, stretched
from ..labels import ElidedLabel, tooltip
from ..theme import icon
from .sheetbench import SheetBench, grid
from .weaponpage import PARTS

_DICE, _MOST_SKILL, _AMOUNTS_ACROSS = (4, 6, 8, 10, 12, 20), 20, 10
_LETTERS = rf"[ ,]*([A-Za-z]{{1,2}}([ ,]+|$)){{0,{edits.ROW_HOLDS}}}"


def crew_page(bench: SheetBench) -> QWidget:
    ram = [
        each
        for part in PARTS
        for each in (bench.figure(("ram", part), f"Ram {part}", decimals=2), f"{part}  ")
    ]
    msrp = bench.figure(("msrp",), "MSRP")
    return column(
        heading("Crew"),
        note("The first with piloting is the pilot, who alone can fire the body's weapons."),
        bench.part(lambda: len(bench.record.crew), _crew),
        row(
            bench.adder(
                ("crew",),
                "Add a crew member",
                "A gunner; or a pilot, if it has none",
                lambda: edits.with_crewman(bench.record),
            )
        ),
        heading("Turrets"),
        note("Each is a section that faces its own way. A gunner fires one section in a turn."),
        bench.part(lambda: len(bench.record.sections), _sections),
        row(
            bench.adder(
                ("sections",), "Add a turret", "With its ring", lambda: edits.with_turret(bench.record)
            )
        ),
        heading("Hit dice and ramming"),
        row(
            "Hit dice",
            *(_die(bench, index) for index in range(edits.most(bench.record, "hit_dice"))),
            "   MSRP",
            msrp,
        ),
        row("A ram does", *ram, "× speed"),
    )


def _crew(bench: SheetBench) -> QWidget:
    def member(path: Path) -> Sequence[Piece]:
        skills = (bench.choice((*path, each), each.title(), levels) for each in ("piloting", "gunnery"))
        return (
            bench.letter(path),
            bench.words((*path, "name"), "Name"),
            *skills,
            bench.remover(path, "this crew member"),
        )

    levels: list[Choice] = [(None, "None"), *((skill, f"+{skill}") for skill in range(_MOST_SKILL + 1))]
    members = (member(("crew", index)) for index in range(len(bench.record.crew)))
    return grid(("Letter", "Name", "Piloting", "Gunnery"), *members, stretch=1)


def _sections(bench: SheetBench) -> QWidget:
    def section(index: int) -> Sequence[Piece]:
        path, what = ("sections", index), "this turret. Its weapons move to the body"
        remover = bench.remover(path, what, lambda: edits.without_section(bench.record, index))
        return bench.words((*path, "name"), "The section's name"), remover

    return grid(*map(section, range(len(bench.record.sections))), stretch=0)


def _die(bench: SheetBench, index: int) -> QWidget:
    def choices() -> list[Choice]:
        faces = sorted({*_DICE, *bench.record.hit_dice})
        none: list[Choice] = [(None, "None")] if index else []
        return [*none, *((each, f"d{each}") for each in faces)]

    def put(faces: int | None) -> None:
        dice = bench.record.hit_dice
        bench.set(("hit_dice",), (*dice[:index], *filter(None, [faces]), *dice[index + 1 :]))

    what = f"Hit die {index + 1}"
    return bench.pick(
        f"hit_dice.{index}", what, choices, lambda: next(iter(bench.record.hit_dice[index:]), None), put
    )


def equipment_page(bench: SheetBench) -> QWidget:
    def add(purpose: Purpose) -> None:
        bench.put(
            edits.with_item(bench.record, ("equipment",), edits.fitting(bench.record, purpose)), "equipment"
        )

    button = QPushButton(icon("plus"), "Add equipment")
    menu = QMenu(button)
    menu.setToolTipsVisible(True)
    for purpose, (name, help) in PURPOSES.items():
        menu.addAction(name, partial(add, purpose)).setToolTip(tooltip(help))
    button.setMenu(menu)
    bench.named(button, "equipment", "Add equipment", "It gets a letter, and a place in the location chart")
    bench.watch(lambda: button.setEnabled(edits.has_room(bench.record, "equipment")))
    return column(
        bench.part(lambda: [each.purpose for each in bench.record.equipment], _equipment), row(button)
    )


def _equipment(bench: SheetBench) -> QWidget:
    items = (_item(bench, ("equipment", index)) for index in range(len(bench.record.equipment)))
    return grid(("Letter", "Name", "What it is", "Hits", "Serves", "Bonus"), *items, stretch=1)


def _item(bench: SheetBench, path: Path) -> Sequence[Piece]:
    def repurpose(purpose: Purpose) -> None:
        if purpose != (old := bench.get(path)).purpose:
            bench.set(path, edits.fitting(bench.record, purpose).changed(letter=old.letter, name=old.name))

    def servable() -> list[Choice]:
        nobody: list[Choice] = [(None, "Nothing")] if bench.get(path).serves is None else []
        return [*nobody, *named_choices(edits.servable(bench.record, item.purpose))]

    item: Equipment = bench.get(path)
    purposes = [(purpose, name) for purpose, (name, _) in PURPOSES.items()]
    kind = bench.pick(
        name_of_path((*path, "purpose")), "What it is", purposes, lambda: item.purpose, repurpose
    )
    kind.setToolTip(tooltip(PURPOSES[item.purpose][1]))
    is_drive = item.purpose == "drive"
    hits = bench.figure(
        (*path, "hits"),
        "Hits",
        (1, 9),
        get=(lambda: 2) if is_drive else None,
    )
    hits.setEnabled(not is_drive)
    serves, has_bonus = item.purpose in ("turret", "computer"), item.purpose in ("power", "computer")
    return (
        bench.letter(path),
        bench.words((*path, "name"), "Name"),
        kind,
        hits,
        bench.choice((*path, "serves"), "Serves", servable) if serves else None,
        bench.figure((*path, "bonus"), "Bonus") if has_bonus else None,
        bench.remover(path, "this equipment"),
    )


def internal_page(bench: SheetBench) -> QWidget:
    def lengthened() -> None:
        record = bench.record
        longer = record.changed(lines=(*record.lines, record.rip), rip=min(record.rip + 1, 999))
        bench.put(longer, "internal amounts")

    more = bench.button(
        "lines.add", "Add a line", "plus", lengthened, "It takes more internal damage to kill"
    )
    fewer = bench.button(
        "lines.remove",
        "Remove a line",
        "minus",
        lambda: bench.set(("lines",), bench.record.lines[:-1]),
        "The last",
    )
    bench.watch(lambda: more.setEnabled(edits.has_room(bench.record, "lines")))
    bench.watch(lambda: fewer.setEnabled(bool(bench.record.lines)))
    fresh = bench.button(
        "lay_out",
        "Lay it out afresh",
        "shuffle-variant",
        lambda: bench.put(edits.laid_out(bench.record), "location chart"),
        "Put every item in the chart, with more rows for engines, drives, turrets and fuel",
    )
    rows, half = [_location(bench, index) for index in range(ROWS)], ROWS // 2
    chart = row(*(stretched(grid((), *part, stretch=2)) for part in (rows[:half], rows[half:])))
    return column(
        heading("Internal amount"),
        note("The least internal damage that crosses off so many lines, and that kills outright (RIP)."),
        bench.part(lambda: len(bench.record.lines), _amounts),
        row(more, fewer),
        heading("Internal location"),
        note("For each roll of the d20, the letters of what is hit, with spaces between."),
        chart,
        row(fresh),
    )


def _amounts(bench: SheetBench) -> QWidget:
    cells = [
        (str(index + 1), bench.figure(("lines", index), counted(index + 1, "line")))
        for index in range(len(bench.record.lines))
    ]
    cells.append(("RIP", bench.figure(("rip",), "RIP")))
    blocks = (
        zip(*cells[at : at + _AMOUNTS_ACROSS], strict=True) for at in range(0, len(cells), _AMOUNTS_ACROSS)
    )
    return column(*(grid(("Lines", *names), ("Damage", *boxes)) for names, boxes in blocks))


def _location(bench: SheetBench, index: int) -> tuple[str, QWidget, QWidget]:
    field = ("locations", index)

    def name() -> None:
        known = {item.letter: item.name for _, item in edits.items(bench.record)}
        names.setText(", ".join(known.get(letter, "?") for letter in bench.get(field)))
        names.setToolTip(tooltip(names.text()))

    box = bench.text(
        name_of_path(field),
        f"Row {index + 1}",
        lambda: " ".join(bench.get(field)),
        lambda text: bench.set(field, tuple(re.findall("[A-Za-z]+", text)), typed=True),
    )
    box.setValidator(QRegularExpressionValidator(QRegularExpression(_LETTERS), box))
    box.setFixedWidth(box.fontMetrics().averageCharWidth() * 12)
    names = ElidedLabel()
    names.setProperty("role", "muted")
    bench.watch(name)
    return str(index + 1), box, names
