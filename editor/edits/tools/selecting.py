"""Tools that select hexes, and moving what they select. Shift adds, Ctrl subtracts and both intersect."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

from ...hexes import Hex
from ...hexes.geometry import RADIUS, Point
from ...hexes.pose import Move, Pose
from ...maps.hexmap import HexMap
from ..clips import middle, rearrange
from ..regions import connected, in_lasso, in_rectangle, same_terrain
from .base import MOST_PREVIEWED, Bench, Floating, Gesture, Ghost, Pointer, on_map, until_release


def _combine(bench: Bench, pointer: Pointer, hexes: Iterable[Hex]) -> None:
    old = bench.selected
    if pointer.shift:
        bench.select_hexes(old.intersection(hexes) if pointer.ctrl else old.union(hexes))
    else:
        bench.select_hexes(old.difference(hexes) if pointer.ctrl else hexes)


def _floating(bench: Bench) -> Floating:
    last = bench.memory.floating
    if last and last.after is bench.scenario and _landing(bench, last, last.move) == bench.selected:
        return last
    handle = middle(bench.selected)
    return Floating(bench.scenario, bench.selected, Move(handle, handle), bench.scenario)


def _landing(bench: Bench, floating: Floating, move: Move) -> frozenset[Hex]:
    return frozenset(on_map(bench, map(move.hex, floating.hexes)))


def _land(bench: Bench, floating: Floating, move: Move, label: str) -> None:
    if move != floating.move:
        bench.commit(label, rearrange(floating.before, floating.hexes, move), _landing(bench, floating, move))
        bench.memory.floating = floating._replace(move=move, after=bench.scenario)
    else:
        bench.commit(label, floating.after)


def turn_selection(bench: Bench, pose: Pose) -> None:
    floating = _floating(bench)
    move = floating.move._replace(pose=floating.move.pose.then(pose))
    _land(bench, floating, move, "Flip selection" if pose.mirrored else "Turn selection")


def grabs_selection(bench: Bench, pointer: Pointer) -> bool:
    return pointer.hex in bench.selected and not (pointer.shift or pointer.ctrl)


def drag_selection(bench: Bench, pointer: Pointer) -> Gesture:
    floating = _floating(bench)
    move, ghost = floating.move, Ghost()
    while moved := (yield ghost):
        wanted = move._replace(end=floating.move.end.plus(moved.hex.minus(pointer.hex)))
        if wanted != move:
            move = wanted
            ghost = Ghost(tuple(_landing(bench, floating, move)))
            if len(floating.hexes) <= MOST_PREVIEWED:
                bench.draft(rearrange(floating.before, floating.hexes, move))
    _land(bench, floating, move, "Move selection")


def drag_rectangle(bench: Bench, pointer: Pointer) -> Generator[Ghost, Pointer | None, set[Hex]]:
    a = b = pointer.point
    while moved := (yield Ghost(band=(a, Point(b.x, a.y), b, Point(a.x, b.y), a))):
        b = moved.point
    return in_rectangle(bench.hexmap.frame, a, b)


def _drag_lasso(bench: Bench, pointer: Pointer) -> Generator[Ghost, Pointer | None, set[Hex]]:
    points = [pointer.point]
    while moved := (yield Ghost(band=(*points, points[0]))):
        if math.dist(moved.point, points[-1]) > RADIUS / 8:
            points.append(moved.point)
    return in_lasso(bench.hexmap.frame, points)


@dataclass(frozen=True, slots=True)
class Outliner:
    """Selects what a drag encloses. A drag that starts inside the selection moves it."""

    enclose: Callable[[Bench, Pointer], Generator[Ghost, Pointer | None, set[Hex]]]

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        return Ghost(on_map(bench, [pointer.hex]))

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        if grabs_selection(bench, pointer):
            yield from drag_selection(bench, pointer)
        else:
            _combine(bench, pointer, (yield from self.enclose(bench, pointer)))


@dataclass(frozen=True, slots=True)
class Matcher:
    """Selects by the terrain that is clicked."""

    matching: Callable[[HexMap, Hex], set[Hex]]

    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost:
        alike = connected(bench.hexmap, pointer.hex, MOST_PREVIEWED)
        return Ghost(tuple(sorted(alike)) if len(alike) <= MOST_PREVIEWED else (pointer.hex,))

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture:
        _combine(bench, pointer, self.matching(bench.hexmap, pointer.hex))
        yield from until_release(pointer)


RECTANGLE, LASSO = Outliner(drag_rectangle), Outliner(_drag_lasso)
WAND, SAME_TERRAIN = Matcher(connected), Matcher(same_terrain)
