"""Ruins: damage to everything of a kind."""

from __future__ import annotations

from collections.abc import Collection

from ..hexes import Hex
from ..maps.assemble import assemble
from ..maps.hexmap import HexMap, Marks
from ..maps.ruins import ruined
from ..model.layout import Ruin
from ..model.scenario import Scenario


def harm_of(hexmap: HexMap, ruin: Ruin) -> Marks:
    """What this ruin alone would do to the map, were it unspoilt."""
    changes = hexmap.changes
    unspoilt = HexMap(hexmap.frame, hexmap.printed, Marks(changes.terrain, changes.hexsides, changes.links))
    return ruined(unspoilt, [ruin])


def spare(scenario: Scenario, hexes: Collection[Hex]) -> Scenario:
    """Each ruin that damages one of the hexes now leaves it out."""
    if not scenario.map.ruins:
        return scenario
    hexmap = assemble(scenario.map)
    ruins = []
    for ruin in scenario.map.ruins:
        saved = sorted(at for at in harm_of(hexmap, ruin).hexes() if at in hexes and at in hexmap)
        ruins.append(ruin.changed(spared=(*ruin.spared, *map(hexmap.frame.spot, saved))) if saved else ruin)
    if tuple(ruins) == scenario.map.ruins:
        return scenario
    return scenario.changed(map=scenario.map.changed(ruins=tuple(ruins)))
