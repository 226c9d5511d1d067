"""A selection of several units in a movement phase."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....engine.display import Button, Highlight, Screen, Section
from ....engine.places import Place, hex_of
from .. import movement, overrun
from ..state import State
from ..unit import Unit
from .marching import March, way_out
from .pieces import counted, roll_call, unit_button

LEAVE = "leave_together"


class Company:
    def __init__(self, units: Sequence[Unit] = ()) -> None:
        self._ids = list(dict.fromkeys(unit.id for unit in units))
        self._march: March | None = None

    def watch(self, march: March) -> None:
        """If the march is halted, those that have not set off are the selection."""
        self._march = march

    def units(self, view: State) -> list[Unit]:
        held = self._march.left if self._march and self._march.halted else self._ids
        return [view.units[each] for each in held if each in view.units]

    def leader(self, view: State) -> int | None:
        return next((unit.id for unit in self.units(view) if movement.can_move(view, unit)), None)

    def dress(self, view: State, units: list[Unit], shown: Screen) -> Screen:
        marks: dict[Place, Highlight] = {}
        for unit in units:
            for at, route in movement.moves(view, unit).items():
                if marks.get(at) != "move" and all(each.side == unit.side for each in view.stack(at)):
                    marks[at] = "risky" if route.rolls else "move"
        marks.update((at, "ram") for unit in units for at in overrun.approaches(view, unit))
        ways = [way for unit in units if (way := way_out(view, unit))]
        marks.update((way.at, "exit") for way in ways)
        hint = "Those that can do so without a roll leave for good. The others stay where they are."
        leave = Button(LEAVE, "Leave the map", hint, note=counted(len(ways), "unit"), key="O")
        hint = "Selects it alone. Shift+click drops it from the selection."
        tray = tuple(
            unit_button(view, unit, view.ground.label(unit.at), hint, None)
            for unit in units
            if unit.at is not None
        )
        halt = "The others stopped short, at a roll or a discovery. " * bool(
            self._march and self._march.halted
        )
        return replace(
            shown,
            prompt=f"{halt}Click a hex for {roll_call(units)}. Each goes as near to it as it can.",
            highlights={hex_of(at): kind for at, kind in marks.items()},
            sections=(
                *[Section("", (leave,))] * bool(ways),
                *[Section("Moving together", tray, tray=True)] * bool(tray),
                *shown.sections,
            ),
            legend={
                "move": "At least one can move here",
                "risky": "They must roll for the terrain",
                "exit": "O takes them off the map from here",
                "ram": "They can overrun this hex",
            },
        )
