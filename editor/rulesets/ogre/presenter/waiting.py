"""The list of units that are off the map, with like units as one button."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ....engine.display import EVERYONE, Button, Section, Tally
from .. import arrivals, movement
from ..state import State
from ..unit import Unit
from .pieces import times, unit_button

_MOST_NUMBERS = 17


def alike(view: State, units: Iterable[Unit]) -> list[list[Unit]]:
    """Units that a player has no reason to tell apart."""
    lots: dict[object, list[Unit]] = {}
    for unit in units:
        # Whoever rides, or has a record sheet, is an individual.
        single = unit.carrier is not None or unit.kind.role in ("ogre", "train")
        aboard = tuple((rider.type, rider.count) for rider in view.aboard(unit))
        figures = unit.type, unit.name, unit.count, unit.defense, unit.treads, unit.tags, unit.hidden
        terms = unit.group, unit.budget, unit.ticket, unit.dormant, unit.player
        zone = id(view.setting.forces[unit.group].zone_of(unit))
        lots.setdefault(unit.id if single else (figures, terms, aboard, zone), []).append(unit)
    return list(lots.values())


def lots(view: State) -> list[list[Unit]]:
    waiting = view.waiting(view.side) if view.phase == "move" else []
    return alike(view, (unit for unit in waiting if unit.kind.role != "missile" and view.commands(unit)))


def lot_of(view: State, unit: Unit) -> list[Unit]:
    return next((lot for lot in lots(view) if any(each is unit for each in lot)), [unit])


def lot_button(view: State, lot: list[Unit], note: str, hint: str, held: Collection[int]) -> Button:
    shown = next((unit for unit in lot if unit.id in held), lot[0])
    button = unit_button(view, shown, note, hint, shown.id in held)
    return replace(button, label=times(len(lot), shown.name))


def sections(
    view: State, held: Collection[int], ready: Collection[int], usable: Collection[int]
) -> Iterator[Section]:
    buttons, tallies, due = [], [], arrivals.due(view)
    for lot in lots(view):
        unit = lot[0]
        turn = view.setting.forces[unit.group].first_turn(view)
        note = "May enter now" if turn <= view.turn else f"From turn {turn:g}"
        if unit.dormant or unit in due:
            note = "Not yet called" if unit.dormant else "Must enter now"
        if unit.carrier is not None:
            note = f"On {view.units[unit.carrier].name}"
        hint = "Select it, then click a marked hex. Shift+click adds all of these to the selection."
        button = lot_button(view, lot, note, hint, held)
        if unit.id not in usable:
            reason, rule = movement.why_still(view, unit) or (
                f"{unit.name} has no open hex to enter by",
                "5.01",
            )
            button = replace(button, enabled=False, why=(reason, rule))
        buttons.append(button)
        chosen = sum(each.id in held for each in lot)
        if chosen and len(lot) > 1 and unit.id in ready:
            numbers = tuple(
                Button(
                    f"lot:{unit.id}:{count}",
                    str(count),
                    f"Bring on {count} together",
                    checked=count == chosen,
                )
                for count in dict.fromkeys((*range(1, min(len(lot), _MOST_NUMBERS) + 1), len(lot)))
            )
            tallies.append(Tally(f"{unit.name}: how many at a click", numbers))
    if sum(unit.id in ready for lot in lots(view) for unit in lot) > 1:
        hint = "Selects every unit that may enter now, so that one click brings them all on."
        buttons.append(Button(f"{EVERYONE}:waiting", "All of them", hint, note="Enter together", key="B"))
    if buttons:
        yield Section("Waiting to enter", tuple(buttons), tuple(tallies))
