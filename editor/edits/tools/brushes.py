"""Tools that paint whole hexes. With Ctrl held they erase."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ...hexes import Hex, line
from ...hexes.pose import Move
from ...model.board import CLEAR
from ...model.problems import counted
from ...model.scenario import Scenario
from ..regions import connected, mirror, ring
from ..terrain import paint
from ..zones import paint_zone
from .base import MOST_PREVIEWED, Bench, Gesture, Ghost, Pointer, both_hexes, on_map, until_release

Dab = Callable[[Scenario, Sequence[Hex]], Scenario]


@dataclass(frozen=True, slots=True)
class Nib:
    radius: int
    mirror: Move | None

    def footprint(self, bench: Bench, centres: Iterable[Hex]) -> tuple[Hex, ...]:
        return on_map(
            bench, both_hexes(self.mirror, (at for each in centres for at in each.within(self.radius)))
        )

    def stroke(self, bench: Bench, first: Sequence[Hex], last: Hex, label: str, dab: Dab) -> Gesture:
        """Dabs `first`, then every hex between one position and the next, however fast the pointer moves."""
        bench.draft(dab(bench.scenario, self.footprint(bench, first)))
        while pointer := (yield None):
            if pointer.hex != last:
                bench.draft(dab(bench.scenario, self.footprint(bench, line(last, pointer.hex)[1:])))
                last = pointer.hex
        bench.memory.last_dab = last
        bench.commit(label, bench.scenario)


def _aimed(bench: Bench, pointer: Pointer) -> list[Hex]:
    """With Shift, a line from the last dab; with Ctrl too, a circle around it."""
    last = bench.memory.last_dab
    if not pointer.shift or last is None:
        return [pointer.hex]
    return ring(last, last.distance(pointer.hex)) if pointer.ctrl else line(last, pointer.hex)


def _erases(pointer: Pointer) -> bool:
    return pointer.ctrl and not pointer.shift


def _painting(terrain: str, pointer: Pointer) -> tuple[str, str]:
    """The terrain to lay, and the name of the step."""
    return (CLEAR, "Erase terrain") if _erases(pointer) else (terrain, f"Paint {terrain}")


@dataclass(frozen=True, slots=True)
class TerrainBrush:
    terrain: str
    radius: int = 0

    def _nib(self, bench: Bench, pointer: Pointer) -> Nib:
        return Nib(self.radius, mirror(bench.hexmap.frame, "turned") if pointer.alt else bench.mirror)

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        hexes = self._nib(bench, pointer).footprint(bench, _aimed(bench, pointer))
        return Ghost(hexes, paint=self.terrain, erasing=_erases(pointer))

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        terrain, label = _painting(self.terrain, pointer)
        return self._nib(bench, pointer).stroke(
            bench,
            _aimed(bench, pointer),
            pointer.hex,
            label,
            lambda scenario, hexes: paint(scenario, hexes, terrain),
        )


@dataclass(frozen=True, slots=True)
class TerrainLine:
    terrain: str
    radius: int = 0

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        hexes = Nib(self.radius, bench.mirror).footprint(bench, [pointer.hex])
        return Ghost(hexes, paint=self.terrain, erasing=_erases(pointer))

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        before, nib, (terrain, label) = (
            bench.scenario,
            Nib(self.radius, bench.mirror),
            _painting(self.terrain, pointer),
        )
        end, moved = None, pointer
        while True:
            if moved.hex != end:
                end = moved.hex
                bench.draft(paint(before, nib.footprint(bench, line(pointer.hex, end)), terrain))
            if not (following := (yield None)):
                break
            moved = following
        bench.commit(f"{label} in a line", bench.scenario)


@dataclass(frozen=True, slots=True)
class Bucket:
    """Fills connected terrain, keeping to the selection if clicked inside it. Shift fills the selection."""

    terrain: str

    def _filled(self, bench: Bench, pointer: Pointer, most: int | None = None) -> tuple[Hex, ...]:
        if pointer.shift and bench.selected:
            hexes = set(bench.selected)
        elif pointer.hex in bench.selected:
            hexes = connected(bench.hexmap, pointer.hex, most) & bench.selected
        else:
            hexes = connected(bench.hexmap, pointer.hex, most)
        return on_map(bench, both_hexes(bench.mirror, sorted(hexes)))

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        hexes = self._filled(bench, pointer, MOST_PREVIEWED)
        if len(hexes) > MOST_PREVIEWED:
            return Ghost(
                on_map(bench, [pointer.hex]), paint=self.terrain, note=f"Over {MOST_PREVIEWED} hexes"
            )
        note = counted(len(hexes), "hex", "hexes") if hexes else ""
        return Ghost(hexes, paint=self.terrain, erasing=_erases(pointer), note=note)

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        terrain = _painting(self.terrain, pointer)[0]
        bench.draft(paint(bench.scenario, self._filled(bench, pointer), terrain))
        yield from until_release(pointer)
        bench.commit(f"Fill with {terrain}", bench.scenario)


@dataclass(frozen=True, slots=True)
class ZoneBrush:
    """It is never mirrored: the far side of a fair map is the other player's zone."""

    zone: str
    radius: int = 0

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        hexes = Nib(self.radius, None).footprint(bench, _aimed(bench, pointer))
        return Ghost(hexes, zone=self.zone, erasing=_erases(pointer))

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        def dab(scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
            return paint_zone(scenario, bench.zones, self.zone, hexes, inside=not _erases(pointer))

        label = "Erase from zone" if _erases(pointer) else "Paint zone"
        return Nib(self.radius, None).stroke(bench, _aimed(bench, pointer), pointer.hex, label, dab)
