"""Limits and constraints on where a force sets up, each as a sentence."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ....edits.paths import Path, appended
from ....model.forces import Constraint, CoverEvery, Group, Limit, OwnZone, PerHex, Spacing
from ....model.zones import Everywhere, Named, Zone
from ...labels import ElidedLabel
from ..controls import Choice
from ..form import Form
from ..layout import Piece, card, column, note, row
from ..pickers import OWN_GROUP, amount, term_choices, units_picker, zone_picker

_KINDS: list[Choice] = [
    (None, "Add a placement rule…"),
    ("zone", "Some units have their own zone"),
    ("spacing", "Units keep apart"),
    ("per_hex", "Only so many in a hex"),
    ("cover", "Every hex of a zone is filled"),
]


def placement_rules(form: Form, path: Path) -> QWidget:
    group: Group = form.get(path)

    def zone() -> Zone:
        return Named(zone=form.scenario.zones[0].id) if form.scenario.zones else Everywhere()

    def add(kind: str) -> None:
        new = (OwnZone(zone=zone()), Spacing(distance=3), PerHex(), CoverEvery(zone=zone()))
        rule = next(each for each in new if each.kind == kind)
        form.document.commit("Add a placement rule", appended(form.scenario, (*path, "constraints"), rule))

    def new_limit() -> Limit:
        return Limit(zone=zone(), measure=form.rules.measures[0].id, most=10)

    cards = [_limit(form, (*path, "limits", index)) for index in range(len(group.limits))]
    cards += [_constraint(form, (*path, "constraints", index)) for index in range(len(group.constraints))]
    return column(
        *cards or [note("Without any, the player may set up anywhere in the force's zone.")],
        form.pick((*path, "constraints", "add"), "Add a placement rule", _KINDS, None, add)
        if form.plays("Group.constraints")
        else None,
        row(
            form.adder(
                (*path, "limits"), "a limit", new_limit, "Cap how much of the force sets up in one zone"
            )
        ),
    )


def _units(form: Form, path: Path) -> QWidget:
    return column(*units_picker(form, (*path, "units"), OWN_GROUP, depth=1))


def _limit(form: Form, path: Path) -> QWidget:
    measure = form.choice((*path, "measure"), "What is limited", term_choices(form.rules.measures))
    return card(
        row(measure, form.remover(path, "limit")),
        row("of", _units(form, path)),
        row("in", zone_picker(form, (*path, "zone"), "Zone", depth=1)),
        row("is at most", amount(form, (*path, "most"), "Limit", 0, depth=1)),
    )


def _constraint(form: Form, path: Path) -> QWidget:
    rule: Constraint = form.get(path)
    units, rest = _units(form, path), list[Piece]()
    match rule:
        case OwnZone():
            ways: list[Choice] = [(False, "set up only in"), (True, "may also set up in")]
            opening = "These units"
            rest += [units, form.choice((*path, "also"), "Instead of the force's zone, or as well", ways)]
            rest += [zone_picker(form, (*path, "zone"), "Zone", depth=1)]
        case Spacing():
            opening = "Any two of these units"
            rest += [
                units,
                "are at least this many hexes apart:",
                amount(form, (*path, "distance"), "Distance", 1, depth=1),
            ]
        case PerHex():
            opening = "Counters of these units"
            rest += [
                units,
                "in one hex number at most:",
                amount(form, (*path, "most"), "Most in a hex", 1, depth=1),
            ]
        case CoverEvery():
            opening = "Every hex of"
            rest += [
                zone_picker(form, (*path, "zone"), "Zone", depth=1),
                "starts with one of these units:",
                units,
            ]
    return card(row(ElidedLabel(opening), form.remover(path, "placement rule")), *rest)
