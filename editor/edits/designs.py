"""Adding a scenario's own unit types, terrains and terrain rules, and taking them to other documents."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count
from typing import TypeVar

from ..model.base import FrozenDict, HasId, find, fresh_id
from ..model.designs import TerrainDesign, TerrainRule, UnitDesign
from ..model.overlay import Patch
from ..model.problems import Where
from ..model.scenario import Scenario

Design = TypeVar("Design", TerrainDesign, UnitDesign)
_COLOURS = ("#b8a070", "#8f9aa6", "#c9b458", "#b5654a", "#6f9a7a", "#b9d6e2")


def add_unit_type(scenario: Scenario, like: str, taken: Iterable[HasId]) -> tuple[Scenario, Where]:
    """`taken` are the rule set's own types."""
    name = _unused("New type", [each.name for each in scenario.unit_types])
    design = UnitDesign(id=fresh_id(name, (*taken, *scenario.unit_types)), name=name, like=like)
    return scenario.changed(unit_types=(*scenario.unit_types, design)), Where(part="unit_type", id=design.id)


def add_terrain(
    scenario: Scenario, like: str, pattern: str, taken: Iterable[HasId]
) -> tuple[Scenario, Where]:
    own = scenario.map.terrains
    name = _unused("New terrain", [each.name for each in own])
    colour = min(_COLOURS, key=[each.colour for each in own].count)
    design = TerrainDesign(
        id=fresh_id(name, (*taken, *own)), name=name, like=like, colour=colour, pattern=pattern
    )
    return scenario.changed(map=scenario.map.changed(terrains=(*own, design))), Where(
        part="terrain", id=design.id
    )


def add_terrain_rule(scenario: Scenario) -> tuple[Scenario, Where]:
    rules = scenario.terrain_rules
    name = _unused("Local rule", [each.name for each in rules])
    rule = TerrainRule(id=fresh_id(name, rules), name=name)
    return scenario.changed(terrain_rules=(*rules, rule)), Where(part="terrain_rule", id=rule.id)


def _with_terrains(patch: Patch, ids: Mapping[str, str]) -> Patch:
    """The patch with these terrains in place of those."""
    if not ids:
        return patch
    return patch.changed(terrain=FrozenDict({at: ids.get(old, old) for at, old in patch.terrain.items()}))


def plain(patch: Patch, designs: Iterable[TerrainDesign]) -> Patch:
    """For a board or an overlay, which have no terrain of their own: each becomes the one that it is like."""
    return _with_terrains(patch, {design.id: design.like for design in designs})


def _adopted(own: tuple[Design, ...], brought: Iterable[Design]) -> tuple[tuple[Design, ...], dict[str, str]]:
    """A document's designs with those that a paste brings, and the id that each of those now has.

    One that the document has under the same name is taken to be the same, though it was edited since.
    """
    ids = {}
    for design in brought:
        known = find(own, design.id)
        twin = next((each for each in own if (each.name, each.like) == (design.name, design.like)), None)
        if twin is None:
            twin = design.changed(id=fresh_id(design.id, own)) if known else design
            own += (twin,)
        ids[design.id] = twin.id
    return own, ids


def carried(designs: Iterable[Design], used: Iterable[str]) -> tuple[Design, ...]:
    """Those that a copy takes along. A change to a stock type stays, or it would alter every such unit."""
    wanted = set(used)
    return tuple(design for design in designs if design.id in wanted and design.id != design.like)


def welcomed(
    scenario: Scenario, patch: Patch, terrains: tuple[TerrainDesign, ...], types: Iterable[UnitDesign]
) -> tuple[Scenario, Patch, dict[str, str]]:
    """The scenario with a paste's designs, the patch in its terms, and the unit types' new ids."""
    own, ids = _adopted(scenario.map.terrains, terrains)
    if not scenario.sides and own != scenario.map.terrains:
        # It is a board.
        return scenario, plain(patch, terrains), {}
    own_types, type_ids = _adopted(scenario.unit_types, types if scenario.groups else ())
    if (own, own_types) != (scenario.map.terrains, scenario.unit_types):
        scenario = scenario.changed(unit_types=own_types, map=scenario.map.changed(terrains=own))
    return scenario, _with_terrains(patch, ids), type_ids


def _unused(stem: str, names: list[str]) -> str:
    numbered = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in numbered if name not in names)
