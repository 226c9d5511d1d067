"""The controls for an Ogre's tracking card."""

from __future__ import annotations

from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from ...model.base import fresh_id
from ...model.diceland.dice import MOST_LINES, MOST_SYSTEMS, Die, Hue, System, TrackingCard
from ...rulesets.diceland.faceedits import without_card
from ..forms.layout import column, heading, note, row
from ..labels import label
from .dicebench import COLOURS, DieBench

_BLANK = System(id="weapon", name="Weapon", colour="yellow", block=5, circles=1)
_TREADS = 8


def card_panel(bench: DieBench) -> QWidget:
    def toggled(on: bool) -> None:
        card = bench.stock.card or _first_card(bench.die)
        bench.put(bench.die.changed(card=card) if on else without_card(bench.die), "tracking card")

    def add_system() -> None:
        _put(bench, systems=(*_card(bench).systems, _system(bench.die, _card(bench).systems)))

    def add_line() -> None:
        treads = _card(bench).treads
        _put(bench, treads=(*treads, treads[-1] if treads else _TREADS))

    help = "An Ogre crushes smaller dice, and loses Weapons and treads as it is hit"
    switch = bench.tick(
        "card", "It is an Ogre, with a tracking card", help, lambda: bool(bench.die.card), toggled
    )
    systems = bench.rows(
        ("Name", "Colour", "Block", "Circles", "Lost as fired", ""),
        lambda: len(_card(bench).systems),
        lambda index: _system_row(bench, index),
    )
    more_systems = bench.button(
        "add_system", "Add Weapon", "plus", add_system, "It fires the arrows of its colour"
    )
    lines = bench.rows(
        ("Line", "Dots", ""), lambda: len(_card(bench).treads), lambda index: _line_row(bench, index)
    )
    more_lines = bench.button("add_line", "Add line", "plus", add_line, "One more line of tread dots")
    bench.form.watch(lambda: more_systems.setEnabled(len(_card(bench).systems) < MOST_SYSTEMS))
    bench.form.watch(lambda: more_lines.setEnabled(len(_card(bench).treads) < MOST_LINES))
    body = column(
        heading("Weapons"),
        systems,
        row(more_systems),
        heading("Treads"),
        note("Line 1 is scratched off first. Green dots go with the line whose number they bear."),
        lines,
        row(more_lines),
    )
    return column(switch, bench.show_if(body, lambda: bench.die.card is not None))


def _card(bench: DieBench) -> TrackingCard:
    return bench.die.card or TrackingCard()


def _put(bench: DieBench, typed: object = None, **changes: Any) -> None:
    bench.put(bench.die.changed(card=_card(bench).changed(**changes)), "tracking card", typed)


def _fired(die: Die) -> list[Hue]:
    return list(dict.fromkeys(each.colour for face in die.faces for each in face.arrows if each.strength))


def _system(die: Die, others: tuple[System, ...]) -> System:
    """For a colour that the faces fire, if one is left."""
    taken = [each.colour for each in others]
    colour = next(hue for hue in (*_fired(die), *get_args(Hue)) if hue not in taken)
    return _BLANK.changed(id=fresh_id(_BLANK.id, others), name=f"Weapon {len(others) + 1}", colour=colour)


def _first_card(die: Die) -> TrackingCard:
    systems: tuple[System, ...] = ()
    for _ in _fired(die):
        systems += (_system(die, systems),)
    return TrackingCard(systems=systems, treads=(_TREADS,))


def _system_row(bench: DieBench, index: int) -> list[QWidget]:
    def get() -> System:
        return next(iter(_card(bench).systems[index:]), _BLANK)

    def instead(*new: System, typed: object = None) -> None:
        systems = _card(bench).systems
        _put(bench, typed, systems=(*systems[:index], *new, *systems[index + 1 :]))

    def typing(**changes: Any) -> None:
        instead(get().changed(**changes), typed=(index, *changes))

    key, what = f"system.{index}", f"Weapon {index + 1}"
    name = bench.text(f"{key}.name", f"{what}: its name", lambda: get().name, lambda name: typing(name=name))
    name.setFixedWidth(name.fontMetrics().averageCharWidth() * 21)
    return [
        name,
        bench.pick(
            f"{key}.colour",
            f"{what}: the colour of its arrows",
            COLOURS,
            lambda: get().colour,
            lambda hue: instead(get().changed(colour=hue)),
        ),
        bench.number(
            f"{key}.block",
            f"{what}: the Attack that scratches off a circle",
            (1, 99),
            lambda: get().block,
            lambda block: typing(block=block),
        ),
        bench.number(
            f"{key}.circles",
            f"{what}: its circles",
            (1, 20),
            lambda: get().circles,
            lambda circles: typing(circles=circles),
        ),
        bench.tick(
            f"{key}.expended",
            "",
            f"{what}: each shot uses up a circle, as missiles do",
            lambda: get().expended,
            lambda on: instead(get().changed(expended=on)),
        ),
        bench.form.tool(("die", key, "remove"), f"Remove {what}", "close", instead),
    ]


def _line_row(bench: DieBench, index: int) -> list[QWidget]:
    def instead(*new: int) -> None:
        treads = _card(bench).treads
        _put(bench, ("treads", index) if new else None, treads=(*treads[:index], *new, *treads[index + 1 :]))

    return [
        label(str(index + 1)),
        bench.number(
            f"treads.{index}",
            f"The dots in line {index + 1} of treads",
            (1, 40),
            lambda: next(iter(_card(bench).treads[index:]), 1),
            instead,
        ),
        bench.form.tool(("die", "treads", index, "remove"), f"Remove line {index + 1}", "close", instead),
    ]
