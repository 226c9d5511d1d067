"""Edits to a scenario's map. They are kept beside its boards, which never change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ..hexes import Hex, Hexside
from ..maps.assemble import assemble
from ..maps.frame import Frame, PlacedBoard
from ..model.base import FrozenDict
from ..model.scenario import Scenario

Place = TypeVar("Place", Hex, Hexside)


def paint(scenario: Scenario, hexes: Iterable[Hex], terrain: str) -> Scenario:
    hexmap = assemble(scenario.map)
    wanted = {at: terrain for at in hexes if at in hexmap}
    return _recorded(scenario, "terrain", wanted, hexmap.printed.terrain.get)


def set_features(scenario: Scenario, sides: Iterable[Hexside], feature: str | None) -> Scenario:
    """Puts a ridge or stream on the hexsides; None erases."""
    hexmap = assemble(scenario.map)
    wanted = {side: feature for side in sides if side.a in hexmap or side.b in hexmap}
    return _recorded(scenario, "hexsides", wanted, hexmap.printed.hexsides.get)


def add_links(scenario: Scenario, sides: Iterable[Hexside], kind: str) -> Scenario:
    return _relinked(scenario, sides, lambda kinds: kinds | {kind})


def remove_links(scenario: Scenario, sides: Iterable[Hexside], kind: str | None = None) -> Scenario:
    """Removes one kind of link, or every kind."""
    return _relinked(scenario, sides, lambda kinds: kinds - {kind} if kind else set())


def _relinked(
    scenario: Scenario, sides: Iterable[Hexside], change: Callable[[set[str]], set[str]]
) -> Scenario:
    hexmap = assemble(scenario.map)
    wanted = {
        side: tuple(sorted(change(set(hexmap.links(side)))))
        for side in sides
        if side.a in hexmap or side.b in hexmap
    }
    return _recorded(
        scenario, "links", wanted, lambda side: tuple(sorted(hexmap.printed.links.get(side, ())))
    )


def _anchor(frame: Frame, place: Hex | Hexside) -> tuple[PlacedBoard, object]:
    if isinstance(place, Hex):
        placed = frame.owner(place)
        return placed, placed.cell(place)
    placed = frame.owner(place.a if place.a in frame else place.b)
    return placed, placed.border(place)


def _recorded(
    scenario: Scenario, layer: str, wanted: Mapping[Place, Any], printed: Callable[[Place], Any]
) -> Scenario:
    """Stores only what differs from the board, so that painting a hex back leaves no trace."""
    frame = assemble(scenario.map).frame
    placements = {placement.id: placement for placement in scenario.map.placements}
    layers: dict[str, dict[object, Any]] = {}
    for place, value in wanted.items():
        placed, key = _anchor(frame, place)
        if placed.id not in layers:
            layers[placed.id] = dict(getattr(placements[placed.id].edits, layer))
        if value == printed(place):
            layers[placed.id].pop(key, None)
        else:
            layers[placed.id][key] = value
    changed = {
        name: placements[name].changed(edits=placements[name].edits.changed(**{layer: FrozenDict(entries)}))
        for name, entries in layers.items()
        if entries != getattr(placements[name].edits, layer)
    }
    if not changed:
        return scenario
    return scenario.changed(map=scenario.map.changed(placements=tuple((placements | changed).values())))
