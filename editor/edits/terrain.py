"""Edits to a scenario's map. They lie over its boards, which never change, and under its overlays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ..hexes import Hex, Hexside
from ..maps.assemble import bare
from ..maps.frame import Frame, PlacedBoard
from ..maps.hexmap import Marks
from ..model.base import FrozenDict
from ..model.overlay import Damage
from ..model.scenario import Scenario

Place = TypeVar("Place", Hex, Hexside)


def paint(scenario: Scenario, hexes: Iterable[Hex], terrain: str) -> Scenario:
    return set_terrain(scenario, dict.fromkeys(hexes, terrain))


def set_terrain(scenario: Scenario, terrain: Mapping[Hex, str]) -> Scenario:
    hexmap = bare(scenario.map)

    def printed(at: Hex) -> str | None:
        # Where two boards disagree, even the top one's terrain is a decision worth keeping.
        agreed = len({each.board.terrain_at(each.cell(at)) for each in hexmap.frame.seams.get(at, ())}) < 2
        return hexmap.printed.terrain[at] if agreed else None

    return _recorded(scenario, "terrain", terrain, printed)


def set_features(scenario: Scenario, sides: Iterable[Hexside], feature: str | None) -> Scenario:
    """Puts a ridge or stream on the hexsides; None erases."""
    return _recorded(
        scenario, "hexsides", dict.fromkeys(sides, feature), bare(scenario.map).printed.hexsides.get
    )


def add_links(scenario: Scenario, sides: Iterable[Hexside], kind: str) -> Scenario:
    hexmap = bare(scenario.map)
    return _set_links(scenario, {side: {*hexmap.links(side), kind} for side in sides})


def remove_links(scenario: Scenario, sides: Iterable[Hexside], kind: str | None = None) -> Scenario:
    """Removes one kind of link, or every kind."""
    hexmap = bare(scenario.map)
    return _set_links(scenario, {side: set(hexmap.links(side)) - {kind} if kind else () for side in sides})


def set_labels(scenario: Scenario, labels: Mapping[Hex, str]) -> Scenario:
    """No text erases."""
    printed = bare(scenario.map).printed.labels
    return _recorded(scenario, "labels", labels, lambda at: printed.get(at, ""))


def set_damage(
    scenario: Scenario, damage: Mapping[Hex, Damage | None], out: Mapping[Hexside, bool]
) -> Scenario:
    """`out` says which stream bridges are down."""
    return _recorded(
        _recorded(scenario, "damage", damage, lambda _: None), "bridges_out", out, lambda _: False
    )


def draw_marks(scenario: Scenario, marks: Marks) -> Scenario:
    """Every layer at once."""
    scenario = set_terrain(scenario, marks.terrain)
    scenario = _recorded(scenario, "hexsides", marks.hexsides, bare(scenario.map).printed.hexsides.get)
    scenario = set_labels(_set_links(scenario, marks.links), marks.labels)
    return set_damage(scenario, marks.damage, dict.fromkeys(marks.bridges_out, True))


def _set_links(scenario: Scenario, links: Mapping[Hexside, Iterable[str]]) -> Scenario:
    printed = bare(scenario.map).printed.links
    wanted = {side: tuple(sorted(kinds)) for side, kinds in links.items()}
    return _recorded(scenario, "links", wanted, lambda side: printed.get(side, ()))


def _anchors(frame: Frame, place: Hex | Hexside) -> list[tuple[PlacedBoard, object]]:
    """Each board's name for the place, the board that keeps new edits first."""
    if isinstance(place, Hex):
        return [(placed, placed.cell(place)) for placed in frame.holders(place)]
    holders = [*frame.holders(place.a), *frame.holders(place.b)]
    # A board that has both hexes takes the whole hexside with it when it moves.
    return [
        (placed, placed.border(place)) for placed in sorted(holders, key=lambda each: -holders.count(each))
    ]


def _recorded(
    scenario: Scenario, layer: str, wanted: Mapping[Place, Any], printed: Callable[[Place], Any]
) -> Scenario:
    """Stores only what differs from the board, so that painting a hex back leaves no trace."""
    if not wanted:
        return scenario
    frame = bare(scenario.map).frame
    placements = {placement.id: placement for placement in scenario.map.placements}
    as_list = layer == "bridges_out"
    layers: dict[str, dict[Any, Any]] = {}
    for place, value in wanted.items():
        anchors = _anchors(frame, place)
        for placed, key in anchors:
            if placed.id not in layers:
                old = getattr(placements[placed.id].edits, layer)
                layers[placed.id] = dict.fromkeys(old, True) if as_list else dict(old)
            layers[placed.id].pop(key, None)
        if anchors and value != printed(place):
            layers[anchors[0][0].id][anchors[0][1]] = value
    stored = {
        name: tuple(sorted(entries)) if as_list else FrozenDict(entries) for name, entries in layers.items()
    }
    changed = {
        name: placements[name].changed(edits=placements[name].edits.changed(**{layer: entries}))
        for name, entries in stored.items()
        if entries != getattr(placements[name].edits, layer)
    }
    if not changed:
        return scenario
    return scenario.changed(map=scenario.map.changed(placements=tuple((placements | changed).values())))
