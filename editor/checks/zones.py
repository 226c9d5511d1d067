"""Zones that cannot serve their purpose, whatever the rules."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.survey import Survey
from ..model.expressions import Selector, UnitsAre
from ..model.forces import Limit
from ..model.problems import Part, Problem, Where, error, warning
from ..model.walk import records
from ..model.zones import Named, Zone


def zone_problems(survey: Survey) -> Iterator[Problem]:
    for group in survey.scenario.groups:
        if group.budgets or any(unit.at is None for unit in group.units):
            verb = "enters at" if group.arrival else "sets up in"
            subject = f"{survey.group_name(group)} {verb} {survey.zone_name(group.zone)}"
            yield from _usable(survey, group.zone, subject, "group", group.id, bool(group.arrival))
    for way_out in survey.scenario.exits:
        subject = f"The exit “{way_out.name}” leads off from {survey.zone_name(way_out.zone)}"
        yield from _usable(survey, way_out.zone, subject, "exit", way_out.id, True)
    for item in survey.items():
        for record in records(item.content):
            zone = record.zone if isinstance(record, Selector | UnitsAre | Limit) else None
            if zone and not survey.zones.hexes(zone):
                message = (
                    f"{item.name} counts units in {survey.zone_name(zone, 'a zone')}, which has no hexes. "
                    "Paint the zone, or choose another."
                )
                yield warning("empty-zone", message, _to_paint(zone, item.part, item.id))


def _usable(
    survey: Survey, zone: Zone, subject: str, part: Part, item_id: str, at_edge: bool
) -> Iterator[Problem]:
    hexes = survey.zones.hexes(zone)
    if not hexes:
        message = f"{subject}, which has no hexes. Paint the zone, or choose another."
        yield error("empty-zone", message, _to_paint(zone, part, item_id))
    elif at_edge and not any(map(survey.map.frame.is_edge, hexes)):
        message = f"{subject}, which does not touch the edge of the map. Extend the zone to an edge."
        yield error("no-edge-hex", message, survey.where(part, item_id, hexes))


def _to_paint(zone: Zone, part: Part, item_id: str | None) -> Where:
    return Where(part="zone", id=zone.zone) if isinstance(zone, Named) else Where(part=part, id=item_id)
