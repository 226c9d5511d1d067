"""A scenario's local terrain rules, compiled for play."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.places import Area, Place
from ...model.designs import TerrainRule
from ...model.expressions import Selector
from ...model.scenario import Scenario
from ...model.zones import Combined, Near, OfTerrain, Zone
from .kinds import Kind

# Cited in a refusal, where a rule of the book would give its number.
LOCAL = "scenario"
EXAMPLES = (
    TerrainRule(id="impassable-streams", name="Impassable streams", crossing="stream", barred=True),
    TerrainRule(
        id="heavy-forest",
        name="Heavy forest",
        zone=OfTerrain(terrain="forest"),
        # A Mark III is of size 7.
        units=Selector(largest=6, unless=(Selector(classes=("infantry",)),)),
        barred=True,
    ),
    TerrainRule(
        id="gev-ramps",
        name="GEV ramps",
        zone=Combined(
            by="intersection",
            zones=(OfTerrain(terrain="town"), Near(zone=OfTerrain(terrain="water"), distance=1)),
        ),
        units=Selector(classes=("hovercraft",)),
        acts_as="beach",
    ),
)


class LocalRule(NamedTuple):
    rule: TerrainRule
    places: frozenset[Place]


def local_rules(scenario: Scenario, areas: Mapping[Zone, Area]) -> tuple[LocalRule, ...]:
    return tuple(LocalRule(rule, areas[rule.zone].places) for rule in scenario.terrain_rules)


def selects(units: Selector, kind: Kind) -> bool:
    """By type, class and size alone, since all units of a type share one table of steps."""
    size = kind.figures.size
    return (
        (not units.types or kind.id in units.types)
        and (not units.classes or any(each in kind.classes for each in units.classes))
        and (units.smallest is None or size >= units.smallest)
        and (units.largest is None or size <= units.largest)
        and not any(selects(each, kind) for each in units.unless)
    )
