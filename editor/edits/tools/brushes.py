"""Tools that paint whole hexes. With Ctrl held they erase."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...hexes import Hex, line
from ...model.board import CLEAR
from ...model.scenario import Scenario
from ..terrain import paint
from ..zones import paint_zone
from .base import Bench, Gesture, Ghost, Pointer


def footprint(bench: Bench, centres: Sequence[Hex], radius: int) -> tuple[Hex, ...]:
    hexmap = bench.hexmap
    return tuple(dict.fromkeys(at for centre in centres for at in centre.within(radius) if at in hexmap))


def stroke(
    bench: Bench, start: Pointer, radius: int, label: str, dab: Callable[[Scenario, Sequence[Hex]], Scenario]
) -> Gesture:
    """Dabs every hex between one position and the next, however fast the pointer moves."""
    last = start.hex
    bench.draft(dab(bench.scenario, footprint(bench, [last], radius)))
    while pointer := (yield):
        if pointer.hex != last:
            bench.draft(dab(bench.scenario, footprint(bench, line(last, pointer.hex)[1:], radius)))
            last = pointer.hex
    bench.commit(label, bench.scenario)


@dataclass(frozen=True, slots=True)
class TerrainBrush:
    terrain: str
    radius: int = 0

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return Ghost(footprint(bench, [pointer.hex], self.radius), paint=self.terrain, erasing=pointer.ctrl)

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        terrain, label = (CLEAR, "Erase terrain") if pointer.ctrl else (self.terrain, f"Paint {self.terrain}")
        return stroke(
            bench, pointer, self.radius, label, lambda scenario, hexes: paint(scenario, hexes, terrain)
        )


@dataclass(frozen=True, slots=True)
class ZoneBrush:
    zone: str
    radius: int = 0

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return Ghost(footprint(bench, [pointer.hex], self.radius), zone=self.zone, erasing=pointer.ctrl)

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        def dab(scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
            return paint_zone(scenario, self.zone, hexes, inside=not pointer.ctrl)

        return stroke(bench, pointer, self.radius, "Erase from zone" if pointer.ctrl else "Paint zone", dab)
