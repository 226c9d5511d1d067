"""Tools that place, select and move counters and overlays, and stamp what has been copied."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ...hexes import Hex
from ...hexes.pose import ORIGIN, Move, Pose
from ...maps.overlays import footprint
from ...model.forces import Unit
from ...model.layout import PlacedOverlay
from ...model.overlay import Overlay
from ...model.places import Spot
from ...model.problems import Where
from ...model.scenario import Scenario
from ...model.tabletop import Lie
from .. import tabletop
from ..clips import Clip, paste
from ..deployments import Suggested, find_suggested
from ..overlays import add_overlay, hexes_under, move_overlay, overlay_at
from ..units import find_unit, new_unit, put_unit
from .base import MOST_PREVIEWED, Bench, Gesture, Ghost, Pointer, on_map
from .markers import carry_marker, marker_under
from .selecting import drag_selection, grabs_selection


def unit_under(bench: Bench, pointer: Pointer) -> tuple[str, Unit] | None:
    """Its group's id, and the unit."""
    found = None if "units" in bench.guarded else find_unit(bench.scenario, pointer.token)
    return (found[0].id, found[1]) if found else None


def overlay_under(bench: Bench, pointer: Pointer) -> PlacedOverlay | None:
    return None if "overlays" in bench.guarded else overlay_at(bench.scenario, pointer.hex, pointer.hexside)


def _carry(bench: Bench, start: Pointer, group: str, unit: Unit) -> Gesture:
    """The unit follows the pointer, and stays in the last hex of the map that it touched."""
    pointer: Pointer | None = start
    while pointer:
        if pointer.hex in bench.hexmap and (
            unit.at is None or bench.hexmap.frame.hex(unit.at) != pointer.hex
        ):
            unit = unit.changed(at=bench.hexmap.frame.spot(pointer.hex))
            bench.draft(put_unit(bench.scenario, group, unit))
        pointer = yield Ghost()


def _carry_suggested(bench: Bench, start: Pointer, counter: Suggested) -> Gesture:
    last = start.hex
    while moved := (yield Ghost()):
        if moved.hex != last and moved.hex in bench.hexmap:
            last = moved.hex
            bench.draft(counter.moved(bench.scenario, bench.hexmap.frame.spot(last)))


@dataclass(frozen=True, slots=True)
class Drop:
    """A counter that is being dragged to the map from a form."""

    name: str
    put: Callable[[Scenario, Spot | Lie], Scenario]
    # Words about the scenario that it would leave, such as what its budget would have left.
    note: Callable[[Scenario, Hex], str] = lambda after, at: ""
    # On a table, the one that it lands with uppermost.
    face: int = 0

    def place(self, bench: Bench, pointer: Pointer) -> Spot | Lie | None:
        """None off the map or the table."""
        if bench.scenario.tabletop is None:
            return bench.hexmap.frame.spot(pointer.hex) if pointer.hex in bench.hexmap else None
        x, y = tabletop.within(bench.scenario, at := tabletop.inches(pointer.point))
        return Lie(x=x, y=y, face=self.face) if tabletop.is_on(bench.scenario, at) else None

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        if (place := self.place(bench, pointer)) is None:
            return Ghost()
        after = self.put(bench.scenario, place)
        return Ghost(on_map(bench, [pointer.hex]), after=after, note=self.note(after, pointer.hex))

    def land(self, bench: Bench, pointer: Pointer) -> None:
        if place := self.place(bench, pointer):
            bench.commit(f"Place {self.name}", self.put(bench.scenario, place))


@dataclass(frozen=True, slots=True)
class UnitStamp:
    group: str
    model: Unit
    name: str

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        if pointer.hex not in bench.hexmap:
            return Ghost()
        unit = new_unit(bench.scenario, self.model.changed(at=bench.hexmap.frame.spot(pointer.hex)))
        return Ghost((pointer.hex,), after=put_unit(bench.scenario, self.group, unit))

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        if pointer.hex in bench.hexmap:
            unit = new_unit(bench.scenario, self.model)
            yield from _carry(bench, pointer, self.group, unit)
            bench.commit(f"Place {self.name}", bench.scenario)
            bench.select(Where(part="unit", id=unit.id))


@dataclass(frozen=True, slots=True)
class OverlayStamp:
    overlay: Overlay
    pose: Pose
    flipped: bool

    def _pose(self, pointer: Pointer) -> Pose:
        """A piece for a single hexside turns itself to the one nearest the pointer."""
        patch = self.overlay.face(self.flipped).patch
        sides = [*patch.hexsides, *patch.bridges_out]
        if patch.terrain or patch.damage or len(sides) != 1:
            return self.pose
        fitting = (
            Pose(n)
            for n in range(6)
            if Move(ORIGIN, pointer.hex, Pose(n)).hexside(sides[0]) == pointer.hexside
        )
        return next(fitting, self.pose)

    def _laid(self, scenario: Scenario, pointer: Pointer) -> tuple[Scenario, str]:
        return add_overlay(scenario, self.overlay, pointer.hex, self._pose(pointer), self.flipped)

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        if pointer.hex not in bench.hexmap:
            return Ghost()
        hexes = footprint(self.overlay.face(self.flipped), Move(ORIGIN, pointer.hex, self._pose(pointer)))
        after = self._laid(bench.scenario, pointer)[0] if len(hexes) <= MOST_PREVIEWED else None
        return Ghost(on_map(bench, sorted(hexes)), after=after)

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        if pointer.hex not in bench.hexmap:
            return
        before = bench.scenario
        laid, overlay_id = self._laid(before, pointer)
        bench.draft(laid)
        while moved := (yield Ghost()):
            if moved.hex in bench.hexmap and (moved.hex, self._pose(moved)) != (
                pointer.hex,
                self._pose(pointer),
            ):
                pointer = moved
                bench.draft(self._laid(before, pointer)[0])
        bench.commit(f"Place {self.overlay.face(self.flipped).name}", bench.scenario)
        bench.select(Where(part="overlay", id=overlay_id))


@dataclass(frozen=True, slots=True)
class ClipStamp:
    clip: Clip
    pose: Pose
    spare_group: str | None

    def _pasted(self, scenario: Scenario, at: Hex) -> Scenario:
        return paste(scenario, self.clip, at, self.pose, self.spare_group)

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        hexes = on_map(bench, map(Move(ORIGIN, pointer.hex, self.pose).hex, self.clip.patch.terrain))
        return Ghost(
            hexes, after=self._pasted(bench.scenario, pointer.hex) if len(hexes) <= MOST_PREVIEWED else None
        )

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        # Dragging lays a trail of ground, but one set of pieces is enough.
        trails = not (self.clip.units or self.clip.overlays)
        before, last = bench.scenario, pointer.hex
        bench.draft(self._pasted(before, last))
        while moved := (yield Ghost()):
            if moved.hex != last:
                last = moved.hex
                bench.draft(self._pasted(bench.scenario if trails else before, last))
        bench.commit("Stamp", bench.scenario)


@dataclass(frozen=True, slots=True)
class Select:
    """Takes hold of the selected hexes, or else a counter, or else an overlay."""

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        overlay = None if unit_under(bench, pointer) else overlay_under(bench, pointer)
        return Ghost(
            on_map(bench, sorted(hexes_under(bench.scenario, overlay)) if overlay else [pointer.hex])
        )

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        if grabs_selection(bench, pointer):
            yield from drag_selection(bench, pointer)
            return
        bench.select_hexes(())
        if marker := marker_under(bench, pointer):
            yield from carry_marker(bench, pointer, marker)
        elif found := unit_under(bench, pointer):
            bench.select(Where(part="unit", id=pointer.token))
            yield from _carry(bench, pointer, *found)
            bench.commit("Move unit", bench.scenario)
        elif "units" not in bench.guarded and (suggested := find_suggested(bench.scenario, pointer.token)):
            yield from _carry_suggested(bench, pointer, suggested)
            bench.commit("Move a suggested counter", bench.scenario)
        elif overlay := overlay_under(bench, pointer):
            bench.select(Where(part="overlay", id=overlay.id))
            before, last = bench.scenario, pointer.hex
            while moved := (yield Ghost()):
                if moved.hex != last and moved.hex in bench.hexmap:
                    last = moved.hex
                    bench.draft(move_overlay(before, overlay, Move(pointer.hex, last)))
            bench.commit("Move overlay", bench.scenario)
        else:
            bench.select(Where(part="scenario"))
