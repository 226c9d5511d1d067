"""The editor's page for weapons and their ammunition."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QMenu, QPushButton, QWidget

from ...edits.paths import Path
from ...model.shellshock.catalogue import catalogue
from ...model.shellshock.sheet import BODY, Bin, Dsp, Punch, Weapon
from ...rulesets.shellshock import sheetedits as edits
from ...rulesets.shellshock.sheetwords import DEFENSES, dsp, section_name
from ..forms.choices import named_choices
from ..forms.form import name_of_path
from ..forms.layout import Piece, card, column, heading, note, row
from ..labels import caption
from ..theme import icon
from .sheetbench import SheetBench, grid

PARTS = ("damage", "shock", "penetration")
_NEW = Weapon(
    letter="A", name="New weapon", against="ballistic", punch=Punch(high=Dsp(), mid=Dsp(), low=Dsp())
)


def _chosen(bench: SheetBench) -> int:
    return min(int(bench.recall("weapon", 0)), len(bench.record.weapons) - 1)


def weapon_page(bench: SheetBench) -> QWidget:
    listing = QListWidget()
    listing.setFixedWidth(listing.fontMetrics().averageCharWidth() * 25)
    listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    listing.setSpacing(3)
    listing.setAlternatingRowColors(True)
    listing.currentRowChanged.connect(lambda index: bench.remember("weapon", max(index, 0)))

    def update() -> None:
        record = bench.record
        names = [
            f"{each.name}\n{section_name(record, each.section)} · {dsp(each.punch.mid)}"
            for each in record.weapons
        ]
        with QSignalBlocker(listing):
            if names != [listing.item(index).text() for index in range(listing.count())]:
                listing.clear()
                listing.addItems(names)
            listing.setCurrentRow(_chosen(bench))

    def shape() -> object:
        index = _chosen(bench)
        return (
            (index, [each.punch is None for each in bench.record.weapons[index].bins]) if index >= 0 else None
        )

    bench.watch(update)
    page = QWidget()
    layout = QHBoxLayout(page)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(12)
    layout.addWidget(
        column(_adder(bench), bench.named(listing, "weapon", "Its weapons", "Choose one to edit it"))
    )
    layout.addWidget(bench.part(shape, _weapon), 1, Qt.AlignmentFlag.AlignTop)
    page.setProperty("fills", True)
    return page


def _adder(bench: SheetBench) -> QWidget:
    def add(weapon: Weapon) -> None:
        record = bench.record
        armed = {each.section for each in record.weapons}
        beside = record.weapons[_chosen(bench)].section if record.weapons else BODY
        section = next((each.id for each in record.sections if each.id not in armed), beside)
        bench.form.remember((*bench.path, "weapon"), len(record.weapons))
        bench.put(edits.with_item(record, ("weapons",), weapon.changed(section=section)), "weapons")

    button = QPushButton(icon("plus"), "Add a weapon")
    menu = QMenu(button)
    menu.addAction("A blank one", lambda: add(_NEW))
    twin = menu.addAction("A copy of the chosen one", lambda: add(bench.record.weapons[_chosen(bench)]))
    menu.addSeparator()
    armory = {weapon.name: weapon for entry in catalogue().units for weapon in entry.sheet.weapons}
    for name, weapon in sorted(armory.items()):
        menu.addAction(f"{caption(name)}\t{dsp(weapon.punch.mid)}", partial(add, weapon))
    button.setMenu(menu)
    bench.watch(lambda: button.setEnabled(edits.has_room(bench.record, "weapons")))
    bench.watch(lambda: twin.setEnabled(bool(bench.record.weapons)))
    bench.named(button, "weapons", "Add a weapon", "A blank one, or one of the stock vehicles'")
    return button


def _weapon(bench: SheetBench) -> QWidget:
    if not bench.record.weapons:
        return note("It has no weapons.")
    path: Path = ("weapons", _chosen(bench))
    bins = (*path, "bins")
    is_idle = bench.get(bins) and all(each.punch for each in bench.get(bins))
    ammunition = Bin(letter="A", name="Ball", rounds=20)
    return column(
        row(
            bench.letter(path),
            bench.words((*path, "name"), "The weapon's name"),
            bench.remover(path, "this weapon"),
        ),
        row(
            "In",
            bench.choice(
                (*path, "section"),
                "Its section",
                lambda: [(BODY, "Body"), *named_choices(bench.record.sections)],
            ),
            "Type",
            bench.choice((*path, "against"), "Type", list(DEFENSES.items())),
            "Kreigs",
            bench.figure((*path, "kreigs"), "Kreigs"),
        ),
        row(
            _punch(bench, (*path, "punch")),
            column(
                bench.flag((*path, "spreadfire"), "Spreadfire", "It may add dice to hit, and do less damage"),
                bench.flag(
                    (*path, "indirect"), "Indirect fire", "It may fire at a target that a spotter sees"
                ),
                bench.flag(
                    (*path, "grenade"), "Grenade", "One may be fired with other weapons, or two alone"
                ),
                bench.flag(
                    (*path, "incendiary"), "Incendiary", "It adds 2 to the roll to explode fuel or ammunition"
                ),
                gap=1,
            ),
        ),
        note("Every bin has its own d/s/p, so these are only for comparison.") if is_idle else None,
        heading("Ammunition"),
        *(
            [_bin(bench, (*bins, index)) for index in range(len(bench.get(bins)))]
            or [note("With no bin, it never runs out.")]
        ),
        row(
            bench.adder(
                bins,
                "Add a bin",
                "Each bin holds one kind of round",
                lambda: edits.with_item(bench.record, bins, ammunition),
            )
        ),
    )


def _punch(bench: SheetBench, path: Path) -> QWidget:
    def box(band: str, part: str) -> QWidget:
        return bench.figure((*path, band, part), f"{band.title()} {part}", decimals=2)

    rows: list[list[Piece]] = [
        [band.title(), *(box(band, part) for part in PARTS)] for band in ("high", "mid", "low")
    ]
    return grid((None, "Damage", "Shock", "Penetration"), *rows)


def _bin(bench: SheetBench, path: Path) -> QWidget:
    def special(on: bool) -> None:
        bench.set((*path, "punch"), bench.get(path[:2]).punch if on else None)

    lobs = [(None, "Indirect: as weapon"), (True, "Indirect: yes"), (False, "Indirect: no")]
    own = bench.tick(
        name_of_path((*path, "special")),
        "Own d/s/p",
        "Special ammunition, with figures that replace the weapon's",
        lambda: bench.get(path).punch is not None,
        special,
    )
    return card(
        row(
            bench.letter(path),
            bench.words((*path, "name"), "The kind of round"),
            bench.figure((*path, "rounds"), "Rounds", (1, 999)),
            "rounds",
            bench.choice((*path, "indirect"), "Indirect fire", lobs),
            bench.remover(path, "this bin"),
        ),
        row(
            bench.flag(
                (*path, "protected"), "Protected", "A deflector adds 2 to the roll against an explosion"
            ),
            bench.flag(
                (*path, "incendiary"), "Incendiary", "They add 2 to the roll to explode fuel or ammunition"
            ),
            own,
        ),
        _punch(bench, (*path, "punch")) if bench.get(path).punch else None,
    )
