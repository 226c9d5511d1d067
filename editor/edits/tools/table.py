"""The tools for an open table."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from ...hexes.geometry import Point
from ...model.forces import Unit
from ...model.problems import Where, figure
from ...model.scenario import Scenario
from ...model.tabletop import Lie, Obstacle
from .. import tabletop as table
from ..items import add_obstacle, remove_item
from ..paths import path_of, replaced, value_at
from ..units import new_unit, put_unit
from .base import Bench, Gesture, Ghost, Pointer

# A shorter drag, in inches, is a click.
_SLIP = 0.3
_NOUNS = {"unit": "unit", "obstacle": "obstacle", "line": "throwing line"}
# Gives how a unit or an obstacle lies now.
LieOf = Callable[[Where], Lie | None]


def under(bench: Bench, pointer: Pointer) -> Where | None:
    if pointer.token and "units" not in bench.guarded:
        return Where(part="unit", id=pointer.token)
    return table.fixture_at(bench.scenario, table.inches(pointer.point))


def _drag(
    bench: Bench, pointer: Pointer, label: str, edit: Callable[[Pointer], tuple[Scenario, str]]
) -> Gesture:
    """`edit` gives the scenario for a place of the pointer, and words to show beside it."""
    start, after, note = table.inches(pointer.point), None, ""
    while moved := (yield Ghost(note=note)):
        if after or math.dist(start, table.inches(moved.point)) > _SLIP:
            after, note = edit(moved)
            bench.draft(after)
    if after:
        bench.commit(label, after)


@dataclass(frozen=True, slots=True)
class TableSelect:
    selection: Where
    lie_of: LieOf

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return Ghost(note="Drag to resize") if self._gripped(bench, pointer) else Ghost()

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        before, start = bench.scenario, table.inches(pointer.point)
        obstacle, where = self._gripped(bench, pointer), under(bench, pointer)

        def resize(now: Pointer) -> tuple[Scenario, str]:
            assert obstacle is not None
            grown = table.resized(obstacle, table.within(before, table.inches(now.point)))
            return replaced(before, path_of(before, self.selection) or (), grown), _size(grown)

        def move(now: Pointer) -> tuple[Scenario, str]:
            assert where is not None
            at = table.inches(now.point)
            if lie is None:
                return table.line_through(before, where, at), ""
            if pointer.shift:
                heading = table.heading_to(Point(lie.x, lie.y), at)
                return table.placed(before, where, lie.changed(heading=heading)), f"{heading:g}°"
            x, y = table.within(before, Point(lie.x + at.x - start.x, lie.y + at.y - start.y))
            return table.placed(before, where, lie.changed(x=x, y=y)), ""

        if obstacle:
            yield from _drag(bench, pointer, "Resize obstacle", resize)
            return
        bench.select(where or Where(part="map"))
        if where:
            lie = self.lie_of(where)
            verb = "Turn" if pointer.shift and lie else "Move"
            yield from _drag(bench, pointer, f"{verb} {_NOUNS[where.part]}", move)

    def _gripped(self, bench: Bench, pointer: Pointer) -> Obstacle | None:
        path = path_of(bench.scenario, self.selection) if self.selection.part == "obstacle" else None
        obstacle: Obstacle | None = value_at(bench.scenario, path) if path else None
        near = obstacle and math.dist(table.grip(obstacle), table.inches(pointer.point)) <= table.NEAR
        return obstacle if near else None


@dataclass(frozen=True, slots=True)
class TableStamp:
    """A click lays a unit, and a drag from there turns it."""

    group: str
    model: Unit
    name: str
    face: int

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        is_free = table.is_on(bench.scenario, table.inches(pointer.point)) and not pointer.token
        return Ghost(after=self._put(bench.scenario, pointer, pointer)[0]) if is_free else Ghost()

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        before = bench.scenario
        if not table.is_on(before, table.inches(pointer.point)):
            return
        after, unit = self._put(before, pointer, pointer)
        bench.draft(after)
        while moved := (yield Ghost()):
            after, unit = self._put(before, pointer, moved)
            bench.draft(after)
        bench.commit(f"Place {self.name}", after)
        if "units" not in bench.guarded:
            bench.select(Where(part="unit", id=unit.id))

    def _put(self, scenario: Scenario, pressed: Pointer, now: Pointer) -> tuple[Scenario, Unit]:
        at, towards = table.within(scenario, table.inches(pressed.point)), table.inches(now.point)
        heading = table.heading_to(at, towards) if math.dist(at, towards) > table.NEAR else 0
        unit = new_unit(
            scenario, self.model.changed(lie=Lie(x=at.x, y=at.y, heading=heading, face=self.face))
        )
        return put_unit(scenario, self.group, unit), unit


class ObstacleTool:
    """A click lays one of the usual size, and a drag one of any. With Shift it is round."""

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return Ghost()

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        before, shape = bench.scenario, "round" if pointer.shift else "rectangle"
        start = table.within(before, table.inches(pointer.point))
        if not table.is_on(before, table.inches(pointer.point)):
            return
        (after, where), note = add_obstacle(before, shape=shape, x=start.x, y=start.y), ""
        while moved := (yield Ghost(note=note)):
            end = table.within(before, table.inches(moved.point))
            if end != start:
                middle = Point((start.x + end.x) / 2, (start.y + end.y) / 2)
                grown = table.resized(Obstacle(id="new", name="", shape=shape, x=middle.x, y=middle.y), end)
                (after, where), note = (
                    add_obstacle(before, **grown.model_dump(exclude={"id", "name"})),
                    _size(grown),
                )
                bench.draft(after)
        bench.commit("Add an obstacle", after)
        bench.select(where)


class TableEraser:
    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        where = under(bench, pointer)
        return Ghost(note=f"Remove this {_NOUNS[where.part]}" if where else "")

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        if where := under(bench, pointer):
            bench.commit(f"Remove {_NOUNS[where.part]}", remove_item(bench.scenario, where))
        yield None


class TableRuler:
    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return bench.memory.measured or Ghost()

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        bench.memory.measured = None
        while moved := (yield bench.memory.measured):
            length = math.dist(table.inches(pointer.point), table.inches(moved.point))
            bench.memory.measured = Ghost(band=(pointer.point, moved.point), note=f"{length:.1f} inches")


def _size(obstacle: Obstacle) -> str:
    depth = "" if obstacle.shape == "round" else f" by {figure(obstacle.depth)}"
    return f"{figure(obstacle.width)}{depth} inches"
