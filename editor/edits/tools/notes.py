"""The text tool and the ruler."""

from __future__ import annotations

from dataclasses import dataclass

from ...hexes import Hex, line
from ...hexes.geometry import centre
from ...model.limits import MAX_LABEL
from ...model.problems import counted
from ..terrain import set_labels
from .base import Bench, Gesture, Ghost, Pointer, on_map, until_release


@dataclass(frozen=True, slots=True)
class Lettering:
    """A click writes or rewrites a hex's label, and a drag moves it."""

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        if pointer.hex not in bench.hexmap:
            return Ghost()
        return Ghost(
            (pointer.hex,), note="Change or drag it" if bench.hexmap.labels.get(pointer.hex) else "Add text"
        )

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        at, end = pointer.hex, (yield from until_release(pointer)).hex
        old = bench.hexmap.labels.get(at, "")
        if end not in bench.hexmap:
            return
        if end != at and old:
            bench.commit(
                "Move text", set_labels(bench.scenario, {at: bench.hexmap.labels.get(end, ""), end: old})
            )
        elif end == at and (text := bench.ask(f"Text in {bench.hexmap.frame.label(at)}", old)) is not None:
            bench.commit("Write text", set_labels(bench.scenario, {at: " ".join(text.split())[:MAX_LABEL]}))


@dataclass(frozen=True, slots=True)
class Ruler:
    def _measured(self, bench: Bench, start: Hex, end: Hex) -> Ghost:
        note = counted(start.distance(end), "hex", "hexes")
        return Ghost(on_map(bench, line(start, end)), band=(centre(start), centre(end)), note=note)

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return bench.memory.measured or Ghost(on_map(bench, [pointer.hex]))

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        end = pointer.hex
        while moved := (yield self._measured(bench, pointer.hex, end)):
            end = moved.hex
        bench.memory.measured = self._measured(bench, pointer.hex, end) if end != pointer.hex else None
