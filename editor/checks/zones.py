"""Zones that cannot serve their purpose, whatever the rules."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ..engine.survey import Item, Survey
from ..hexes import Hex
from ..model import expressions as e
from ..model import forces as f
from ..model.base import Record, find
from ..model.designs import TerrainRule
from ..model.layout import Ruin
from ..model.orders import Hold
from ..model.problems import Fix, Problem, Where, counted, error, warning
from ..model.reinforcements import Table
from ..model.triggers import AddUnits, ChangeMap
from ..model.victory import Exit
from ..model.walk import records
from ..model.zones import Combined, Named, Zone

# Where a zone with no hexes only makes its record idle: what the item does with it.
_USES: dict[type[Record], str] = {
    e.Selector: "counts units in",
    e.UnitsAre: "counts units in",
    f.Limit: "counts units in",
    e.Features: "counts map features in",
    e.HeldHexes: "counts the hexes held in",
    e.Markers: "counts markers in",
    f.CoverEvery: "must cover",
    Hold: "is ordered to hold",
    ChangeMap: "changes",
    TerrainRule: "applies in",
    Ruin: "applies in",
}


def zone_problems(survey: Survey) -> Iterator[Problem]:
    # An open table has no hexes, and so no zones.
    if survey.rules.on_table:
        return
    for item in survey.items():
        for zone, verb, at_edge in _needed(survey, item):
            yield from _usable(survey, item, zone, verb, at_edge)
        for record in records(item.content):
            use = _USES.get(type(record))
            for zone in filter(None, (getattr(record, name, None) for name in ("zone", "reached") if use)):
                if not survey.zones.hexes(zone):
                    message = (
                        f"{item.name} {use} {survey.zone_name(zone, 'a zone')}, which has no hexes. "
                        "Paint the zone, or choose another."
                    )
                    yield warning("empty-zone", message, _to_paint(zone, item))
    yield from _overlaps(survey)


def _is_placed_by_player(group: f.Group) -> bool:
    return bool(group.budgets) or any(unit.at is None for unit in group.units)


def _needed(survey: Survey, item: Item) -> Iterator[tuple[Zone, str, bool]]:
    """Each zone that must have hexes, what the item does there, and whether it must touch the edge."""
    match item.content:
        case f.Group() as group if _is_placed_by_player(group):
            yield group.zone, "enters at" if group.arrival else "sets up in", bool(group.arrival)
            for each in group.constraints:
                if isinstance(each, f.OwnZone) and not each.also:
                    yield each.zone, "puts some of its units in", bool(group.arrival)
        case Table() as table:
            yield from ((row.zone, "brings units on at", True) for row in table.entries)
        case Exit() as way_out:
            yield way_out.zone, "leads off from", True
    for effect in records(item.content) if item.part == "trigger" else ():
        if isinstance(effect, AddUnits) and (host := find(survey.scenario.groups, effect.group)):
            verb = "adds units in" if effect.zone else "adds units that enter at"
            yield effect.zone or host.zone, verb, effect.zone is None


def _usable(survey: Survey, item: Item, zone: Zone, verb: str, at_edge: bool) -> Iterator[Problem]:
    hexes, subject = survey.zones.hexes(zone), f"{item.name} {verb} {survey.zone_name(zone, 'a zone')}"
    if not hexes:
        message = f"{subject}, which has no hexes. Paint the zone, or choose another."
        yield error("empty-zone", message, _to_paint(zone, item))
    elif at_edge and not any(map(survey.map.frame.is_edge, hexes)):
        message = f"{subject}, which does not touch the edge of the map. Extend the zone to an edge."
        yield error("no-edge-hex", message, survey.where(item.part, item.id, hexes))


def _to_paint(zone: Zone, item: Item) -> Where:
    return Where(part="zone", id=zone.zone) if isinstance(zone, Named) else item.where


def _overlaps(survey: Survey) -> Iterator[Problem]:
    groups = [group for group in survey.scenario.groups if not group.arrival and _is_placed_by_player(group)]
    grounds = {group.id: _ground(survey, group) for group in groups}
    for one, other in combinations(groups, 2):
        if one.side != other.side and (shared := grounds[one.id] & grounds[other.id]):
            smaller, larger = sorted((one, other), key=lambda group: len(grounds[group.id]))
            message = (
                f"{survey.group_name(one)} and {survey.group_name(other)} may both set up in "
                f"{counted(len(shared), 'hex', 'hexes')}: {survey.labels(shared)}. Whoever sets up first "
                "can take "
                "them from the other. Part their zones."
            )
            where = survey.where("group", larger.id, shared)
            yield warning("hostile-zones", message, where, _parted(survey, larger, smaller, shared))


def _ground(survey: Survey, group: f.Group) -> frozenset[Hex]:
    own = [each for each in group.constraints if isinstance(each, f.OwnZone)]
    is_replaced = any(each.units == e.Selector() and not each.also for each in own)
    zones = [*([] if is_replaced else [group.zone]), *(each.zone for each in own)]
    return frozenset[Hex]().union(*map(survey.zones.hexes, zones))


def _parted(survey: Survey, larger: f.Group, smaller: f.Group, shared: frozenset[Hex]) -> Fix | None:
    zone = Combined(by="difference", zones=(larger.zone, smaller.zone))
    if not survey.zones.hexes(zone) or not shared.isdisjoint(_ground(survey, larger.changed(zone=zone))):
        return None
    return survey.mend.change(f"Keep {survey.side_name(larger.side)} out of them", larger, zone=zone)
