"""Editing zones: painting them, and reshaping them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..hexes import Hex
from ..hexes.geometry import centre
from ..maps.assemble import assemble
from ..maps.frame import Frame
from ..maps.zones import Zones
from ..model.base import find, fresh_id, put
from ..model.expressions import ALWAYS, Selector
from ..model.places import Spot
from ..model.scenario import Scenario
from ..model.victory import Exit
from ..model.walk import records
from ..model.zones import Beside, Everywhere, Named, NamedZone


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


def toggled(frame: Frame, spots: Sequence[Spot], at: Hex) -> tuple[Spot, ...]:
    """Without the hex if they have it, under any board's name; otherwise with it."""
    others = tuple(spot for spot in spots if frame.hex(spot) != at)
    return others if len(others) < len(spots) else (*spots, frame.spot(at))


def rerouted(frame: Frame, zone: Beside, line: Sequence[Spot]) -> Beside:
    """With another line. A side that the line does not have, such as north of one that runs north, turns."""
    first, last = (centre(at) for at in frame.hexes((line[0], line[-1])))
    across, down = abs(first.x - last.x), abs(first.y - last.y)
    side = zone.side
    if side in ("north", "south") and down > 2 * across:
        side = "west"
    elif side in ("east", "west") and across > 2 * down:
        side = "north"
    return zone.changed(line=tuple(line), side=side)


def leads_to(zones: Sequence[NamedZone], start: str, goal: str) -> bool:
    """Whether the one zone is the other, or is built from it."""
    reached = [start]
    for zone_id in reached:
        parts = records(find(zones, zone_id))
        reached += sorted({part.zone for part in parts if isinstance(part, Named)}.difference(reached))
    return goal in reached


def loses_all(way_out: Exit) -> bool:
    """Whether it is the exit by which any unit may leave any edge, and be lost (5.12)."""
    return (way_out.zone, way_out.units, way_out.gate, way_out.lost) == (
        Everywhere(),
        Selector(),
        ALWAYS,
        True,
    )


def lose_at_other_edges(scenario: Scenario, lost: bool) -> Scenario:
    exits = tuple(each for each in scenario.exits if not loses_all(each))
    other = Exit(id=fresh_id("other edges", exits), name="Any other edge", zone=Everywhere(), lost=True)
    return scenario.changed(exits=(*exits, other) if lost else exits)
