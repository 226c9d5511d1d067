"""The layers of a map, which can be hidden and locked."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from ..model.scenario import Scenario

# Topmost first.
LAYERS = {
    "units": "Counters",
    "labels": "Text",
    "zones": "Zones",
    "overlays": "Overlays and damage",
    "links": "Roads and rails",
    "hexsides": "Ridges and streams",
    "terrain": "Terrain",
}
_EDITS = {
    "labels": ("labels",),
    "overlays": ("damage", "bridges_out"),
    "links": ("links",),
    "hexsides": ("hexsides",),
    "terrain": ("terrain",),
}


@dataclass(frozen=True, slots=True)
class Layers:
    hidden: frozenset[str] = frozenset()
    locked: frozenset[str] = frozenset()

    @property
    def guarded(self) -> frozenset[str]:
        """What cannot be seen is not changed either."""
        return self.hidden | self.locked


def keep_layers(before: Scenario, after: Scenario, layers: Collection[str]) -> Scenario:
    """`after`, but with these layers as they were. Both have the same boards."""
    if not layers:
        return after
    fields = [field for layer in layers for field in _EDITS.get(layer, ())]
    placements = tuple(
        new
        if new is old
        else new.changed(edits=new.edits.changed(**{name: getattr(old.edits, name) for name in fields}))
        for old, new in zip(before.map.placements, after.map.placements, strict=True)
    )
    overlaid = before.map if "overlays" in layers else after.map
    return after.changed(
        map=after.map.changed(
            placements=placements,
            overlays=overlaid.overlays,
            own_overlays=overlaid.own_overlays,
            ruins=overlaid.ruins,
        ),
        groups=(before if "units" in layers else after).groups,
        zones=(before if "zones" in layers else after).zones,
    )
