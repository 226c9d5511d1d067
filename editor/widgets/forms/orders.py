"""The standing orders of a force, or of a dice table."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...model.expressions import Selector
from ...model.forces import Group
from ...model.orders import Charge, Escape, HitAndRun, Hold, Orders
from ...model.reinforcements import Table
from ...model.zones import Everywhere, Named
from .controls import Choice
from .form import Form
from .layout import column, heading, note, row
from .pickers import reference, units_picker, zone_picker

_KINDS: list[Choice] = [
    (None, "None: play to win"),
    ("charge", "Charge a target"),
    ("hold", "Hold a zone"),
    ("hit_and_run", "Hit and run"),
    ("escape", "Escape"),
]
_CONDUCT = {
    None: "Orders tell a bot how to play these units, as for a solitaire game.",
    "charge": "A bot sends these units at the nearest target, heedless of danger.",
    "hold": "A bot takes these units to the zone, and fights without leaving it.",
    "hit_and_run": "A bot attacks with these units, and keeps them out of reach where it can.",
    "escape": "A bot takes these units off the map as fast as it can.",
}


def standing_orders(form: Form, owner: Path) -> QWidget:
    path = (*owner, "orders")
    orders: Orders | None = form.get(path)
    kind = orders.kind if orders else None

    def give(chosen: str | None) -> None:
        scenario = form.scenario
        force: Group | Table = form.get(owner)
        rivals = [side.id for side in scenario.sides if side.id != force.side and not side.neutral]
        target = Selector(side=rivals[0] if len(rivals) == 1 else None)
        if isinstance(force.orders, Charge | HitAndRun):
            target = force.orders.target
        zone = force.zone if isinstance(force, Group) and not force.arrival else Everywhere()
        if zone == Everywhere() and scenario.zones:
            zone = Named(zone=scenario.zones[0].id)
        every = (Charge(target=target), Hold(zone=zone), HitAndRun(target=target), Escape())
        form.set(path, next((each for each in every if each.kind == chosen), None), "orders")

    detail = None
    match orders:
        case Charge() | HitAndRun():
            detail = row("Target", column(*units_picker(form, (*path, "target"), depth=1)))
        case Hold():
            detail = zone_picker(form, (*path, "zone"), "Zone to hold", depth=1)
        case Escape():
            exits = form.scenario.exits
            detail = row("by", reference(form, (*path, "exit"), "Exit to take", exits, "the nearest exit"))
    return column(
        heading("Standing orders"),
        form.pick(path, "Standing orders", _KINDS, kind, give),
        detail,
        note(_CONDUCT[kind]),
    )
