"""The damage that a layout's ruins do to a map."""

from __future__ import annotations

from collections.abc import Iterable

from ..hexes import Hexside
from ..model.layout import Ruin
from .hexmap import HexMap, Marks
from .zones import Zones

BRIDGE = "bridge"


def ruined(hexmap: HexMap, ruins: Iterable[Ruin]) -> Marks:
    zones, marks = Zones(hexmap, ()), Marks()
    for ruin in ruins:
        hexes = zones.hexes(ruin.zone).difference(hexmap.frame.hexes(ruin.spared))
        if ruin.what == BRIDGE:
            for bridge in hexmap.bridges():
                if bridge.kind == "river" and bridge.hexes[0] in hexes:
                    marks.damage[bridge.hexes[0]] = "bridge_out"
                elif bridge.kind == "stream" and hexes.issuperset(bridge.hexes):
                    marks.bridges_out.add(Hexside.between(*bridge.hexes))
            continue
        linked = {at for side, kind in hexmap.all_links() if kind == ruin.what for at in side}
        for at in hexes:
            if hexmap.terrain[at] == ruin.what:
                marks.damage[at] = ruin.damage
            elif at in linked:
                marks.damage.setdefault(at, ruin.damage)
    marks.damage.update(hexmap.damage)
    return marks
