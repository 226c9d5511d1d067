"""Which sets of hexes the editor outlines: zones, the selection, the chosen item and faults."""

from __future__ import annotations

from collections.abc import Iterator

from ..edits.overlays import hexes_under
from ..edits.paths import path_of, value_at
from ..model.problems import Where
from ..model.zones import Everywhere
from . import faces
from .document import Document
from .mapview.areas import Area

_EXIT = "#16a34a"
_CHOSEN = "#ffd83d"


def markings(document: Document) -> Iterator[Area]:
    scenario, where, zones = document.scenario, document.selection, document.zones
    if "zones" not in document.layers.hidden:
        for zone in scenario.zones:
            chosen = where == Where(part="zone", id=zone.id)
            yield Area(zones.named(zone.id), zone.colour, zone.name, "hatched" if chosen else "faint")
    path = path_of(scenario, where)
    item = value_at(scenario, path or ())
    if path and where.part in ("group", "exit") and item.zone != Everywhere():
        colour = faces.colour_of(scenario, item) if where.part == "group" else _EXIT
        yield Area(zones.hexes(item.zone), colour, look="hatched")
    if path and where.part == "overlay":
        yield Area(hexes_under(scenario, item), _CHOSEN, look="outlined")
    yield Area(document.hexes, "#ffffff", look="selected")
