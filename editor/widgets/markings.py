"""What the editor marks on the map: zones, objective markers, the chosen item's areas and the selection."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, get_args

from ..edits.dice import roll_words, rolls_of
from ..edits.overlays import hexes_under
from ..edits.paths import path_of, value_at
from ..edits.ruins import harm_of
from ..hexes import Hex
from ..model import zones as z
from ..model.base import Record, find
from ..model.expressions import Features, HeldHexes, Markers
from ..model.forces import CoverEvery, Limit, OwnZone
from ..model.problems import Where, counted
from ..model.reinforcements import EntryRow, Table
from ..model.triggers import AddUnits, ChangeMap
from ..model.walk import records
from .document import Document
from .mapview.areas import Area, Flag, Line, Marking

_EXIT, _HARM, _ASKED, _CHOSEN = "#16a34a", "#d9483d", "#9b59d0", "#ffd83d"
_INSETS = (4, 11, 18)
_SHAPES = get_args(get_args(z.Zone)[0])
# What a zone is for, by the record that holds it. The rest ask where units are.
_USES: dict[type, str] = {
    Limit: "Limit",
    OwnZone: "Own zone",
    CoverEvery: "To be covered",
    ChangeMap: "Map change",
    AddUnits: "New units",
    Features: "Counted here",
    HeldHexes: "To be held",
    Markers: "Markers here",
}


def markings(document: Document) -> Iterator[Marking]:
    scenario, where, zones = document.scenario, document.selection, document.zones
    path = path_of(scenario, where)
    item = value_at(scenario, path) if path and where.part not in ("map", "variant") else None
    inner = _inner_zones(item)
    for index, zone in enumerate(scenario.zones):
        if where == Where(part="zone", id=zone.id) or inner.pop(z.Named(zone=zone.id), "") != "":
            yield _counted(zones.named(zone.id), zone.colour, zone.name)
        elif "zones" not in document.layers.hidden:
            yield Area(zones.named(zone.id), zone.colour, zone.name, inset=_INSETS[index % len(_INSETS)])
    if "units" not in document.layers.hidden:
        yield from _flags(document)
    if item is not None:
        yield from _own_areas(document, item)
    for index, (shape, use) in enumerate(inner.items()):
        colour = _HARM if use == _USES[ChangeMap] else _ASKED
        yield _counted(zones.hexes(shape), colour, use, _INSETS[index % len(_INSETS)])
    for part in records(item):
        if isinstance(part, z.Beside):
            yield Line(tuple(zones.line(part)), tuple(document.hexmap.frame.hexes(part.line)))
    yield Area(document.hexes, "#ffffff", look="selected")


def _flags(document: Document) -> Iterator[Flag]:
    scenario, frame = document.scenario, document.hexmap.frame
    if scenario.markers:
        crowded = set(frame.hexes(unit.at for _, unit in scenario.units() if unit.at))
        for marker in scenario.markers:
            if marker.at and (at := frame.hex(marker.at)) is not None:
                holder = find(scenario.sides, marker.held_by)
                selected = document.selection == Where(part="marker", id=marker.id)
                yield Flag(at, holder.colour if holder else None, marker.name, at in crowded, selected)


def _counted(hexes: frozenset[Hex], colour: str, name: str, inset: float = 0) -> Area:
    return Area(hexes, colour, f"{name}: {counted(len(hexes), 'hex', 'hexes')}", "hatched", inset)


def _own_areas(document: Document, item: Any) -> Iterator[Area]:
    scenario, zones, part = document.scenario, document.zones, document.selection.part
    side = find(scenario.sides, getattr(item, "side", None))
    colour = side.colour if side else _ASKED
    if part == "overlay":
        yield Area(hexes_under(scenario, item), _CHOSEN, look="outlined")
    elif part == "ruin":
        harmed = frozenset(at for at in harm_of(document.hexmap, item).hexes() if at in document.hexmap)
        yield Area(harmed, _HARM, look="outlined")
        yield Area(frozenset(document.hexmap.frame.hexes(item.spared)), _EXIT, "Spared", "outlined")
        if item.zone != z.Everywhere():
            yield _counted(zones.hexes(item.zone), _HARM, "Ruined within")
    elif part == "table":
        yield from _entries(document, item, colour)
    elif part == "exit":
        edge = frozenset(filter(document.hexmap.frame.is_edge, zones.hexes(item.zone)))
        yield _counted(edge, _HARM if item.lost else _EXIT, item.name)
    elif getattr(item, "zone", None) not in (None, z.Everywhere()):
        yield _counted(zones.hexes(item.zone), colour, getattr(item, "name", "Area"))


def _entries(document: Document, table: Table, colour: str) -> Iterator[Area]:
    for entry, rolls in zip(table.entries, rolls_of(table.entries, table.entry_dice), strict=True):
        hexes = frozenset(filter(document.hexmap.frame.is_edge, document.zones.hexes(entry.zone)))
        if len(table.entries) == 1:
            yield _counted(hexes, colour, table.name)
        elif table.entry_dice == 1:
            yield Area(hexes, colour, look="hatched", faces=tuple(rolls))
        else:
            yield Area(hexes, colour, roll_words(rolls), "hatched")


def _inner_zones(item: object) -> dict[z.Zone, str]:
    """The zones of its conditions, limits and effects, each with what it is for."""
    found: dict[z.Zone, str] = {}
    for owner in records(item):
        if owner is not item and not isinstance(owner, (*_SHAPES, EntryRow)):
            for zone in _zones_of(owner):
                found.setdefault(zone, _USES.get(type(owner), "Units here"))
    found.pop(z.Everywhere(), None)
    return found


def _zones_of(owner: Record) -> list[Any]:
    return [value for value in owner.__dict__.values() if isinstance(value, _SHAPES)]
