"""The pickers that forms share: for sides, zones, units and numbers."""

from __future__ import annotations

from .choices import EDGES, STATES, named_choices, reference, side_choices, term_choices, type_choices
from .numbers import amount, number_parts
from .selectors import ALL_FILTERS, BY_KIND, OWN_GROUP, state_picker, units_picker
from .zonepicker import zone_picker

__all__ = [
    "ALL_FILTERS", "BY_KIND", "EDGES", "OWN_GROUP", "STATES", "amount", "named_choices", "number_parts",
    "reference", "side_choices", "state_picker", "term_choices", "type_choices", "units_picker",
    "zone_picker",
]  # fmt: skip
