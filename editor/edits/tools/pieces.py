"""Tools that place, select and move counters."""

from __future__ import annotations

from dataclasses import dataclass

from ...model.forces import Unit
from ...model.problems import Where
from ..units import find_unit, new_unit, put_unit
from .base import Bench, Gesture, Ghost, Pointer


def _carry(bench: Bench, start: Pointer, group: str, unit: Unit) -> Gesture:
    """The unit follows the pointer, and stays in the last hex of the map that it touched."""
    pointer: Pointer | None = start
    while pointer:
        if pointer.hex in bench.hexmap and (
            unit.at is None or bench.hexmap.frame.hex(unit.at) != pointer.hex
        ):
            unit = unit.changed(at=bench.hexmap.frame.spot(pointer.hex))
            bench.draft(put_unit(bench.scenario, group, unit))
        pointer = yield


@dataclass(frozen=True, slots=True)
class UnitStamp:
    group: str
    model: Unit
    name: str

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return (
            Ghost((pointer.hex,), unit=(self.model, self.group)) if pointer.hex in bench.hexmap else Ghost()
        )

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        if pointer.hex in bench.hexmap:
            unit = new_unit(bench.scenario, self.model)
            yield from _carry(bench, pointer, self.group, unit)
            bench.commit(f"Place {self.name}", bench.scenario)
            bench.select(Where(part="unit", id=unit.id))


@dataclass(frozen=True, slots=True)
class Select:
    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return Ghost((pointer.hex,)) if pointer.hex in bench.hexmap else Ghost()

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        found = find_unit(bench.scenario, pointer.token)
        bench.select(Where(part="unit", id=pointer.token) if found else Where(part="scenario"))
        if found:
            yield from _carry(bench, pointer, found[0].id, found[1])
            bench.commit("Move unit", bench.scenario)
