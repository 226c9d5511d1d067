"""The damage that a layout's ruins do to a map."""

from __future__ import annotations

from collections.abc import Iterable

from ..hexes import Hexside
from ..model.layout import Ruin
from .hexmap import WATER, HexMap, Marks
from .zones import Zones

BRIDGE = "bridge"


def ruined(hexmap: HexMap, ruins: Iterable[Ruin]) -> Marks:
    """Where two meet, the ruin of a hex's terrain shows rather than that of its road; else the later."""
    zones, marks = Zones(hexmap, ()), Marks()
    for ruin in ruins:
        hexes = zones.hexes(ruin.zone).difference(hexmap.frame.hexes(ruin.spared))
        if ruin.what == BRIDGE:
            for bridge in hexmap.bridges():
                # One end of a stream bridge may be off the map.
                ends = [at for at in bridge.hexes if at in hexmap]
                if bridge.kind == "river" and bridge.hexes[0] in hexes:
                    marks.damage[bridge.hexes[0]] = "bridge_out"
                elif bridge.kind == "stream" and hexes.issuperset(ends):
                    marks.bridges_out.add(Hexside.between(*bridge.hexes))
            continue
        linked = {at for side, kind in hexmap.all_links() if kind == ruin.what for at in side}
        for at in hexes:
            if hexmap.terrain[at] == ruin.what:
                marks.damage[at] = ruin.damage
            elif at in linked:
                # Rubble in a river would make a ford of it.
                marks.damage.setdefault(at, "bridge_out" if hexmap.terrain[at] == WATER else ruin.damage)
    marks.damage.update(hexmap.damage)
    return marks
