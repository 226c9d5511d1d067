"""A board's edits as one flat mapping, so that every layer can be moved alike."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...hexes import Cell
from ...model.layout import Edits
from ...model.places import Border

Entries = Mapping[tuple[str, Cell | Border], Any]


def entries(edits: Edits) -> Entries:
    """By layer and place."""
    layers = {**edits.__dict__, "bridges_out": dict.fromkeys(edits.bridges_out)}
    return {(layer, key): value for layer, marks in layers.items() for key, value in marks.items()}


def edits_of(flat: Entries) -> Edits:
    layers: dict[str, Any] = {layer: {} for layer in Edits.model_fields}
    for (layer, key), value in flat.items():
        layers[layer][key] = value
    return Edits(**{**layers, "bridges_out": tuple(sorted(layers["bridges_out"]))})
