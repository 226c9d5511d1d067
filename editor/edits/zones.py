"""Painting hexes into and out of a zone."""

from __future__ import annotations

from collections.abc import Iterable

from ..hexes import Hex
from ..maps.assemble import assemble
from ..maps.zones import Zones
from ..model.base import find, put
from ..model.scenario import Scenario


def paint_zone(
    scenario: Scenario, zones: Zones, zone_id: str, hexes: Iterable[Hex], inside: bool
) -> Scenario:
    """Stores only what differs from the zone's shape."""
    zone = find(scenario.zones, zone_id)
    assert zone is not None
    hexmap = assemble(scenario.map)
    shape = zones.hexes(zone.shape) if zone.shape else frozenset()
    painted = [at for at in hexes if at in hexmap]
    touched = [spot for at in painted for spot in hexmap.frame.spots(at)]
    differing = {hexmap.frame.spot(at) for at in painted if (at in shape) != inside}
    plus, minus = set(zone.plus).difference(touched), set(zone.minus).difference(touched)
    (plus if inside else minus).update(differing)
    if plus == set(zone.plus) and minus == set(zone.minus):
        return scenario
    return scenario.changed(zones=put(scenario.zones, zone.changed(plus=sorted(plus), minus=sorted(minus))))
