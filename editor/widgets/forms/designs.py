"""The forms for a scenario's own unit types, terrain and local terrain rules."""

from __future__ import annotations

from ...edits import designs
from .localrules import rule_form
from .part import PartForm
from .terrains import terrain_form
from .unittypes import type_form

PARTS: tuple[PartForm, ...] = (
    PartForm(
        "unit_type",
        "Unit type",
        type_form,
        "tank",
        "Add a unit type",
        lambda old, rules: designs.add_unit_type(
            old, next(iter(rules.stock.catalogue)), rules.stock.catalogue.values()
        ),
    ),
    PartForm(
        "terrain",
        "Custom terrain",
        terrain_form,
        "terrain",
        "Add a terrain",
        lambda old, rules: designs.add_terrain(
            old, rules.stock.terrains[0].id, rules.patterns[1].id, rules.stock.terrains
        ),
    ),
    PartForm(
        "terrain_rule",
        "Local terrain rule",
        rule_form,
        "sign-caution",
        "Add a local terrain rule",
        lambda old, rules: designs.add_terrain_rule(old),
    ),
)
