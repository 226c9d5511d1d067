"""The forms for a scenario's own unit types, terrain and local terrain rules."""

from __future__ import annotations

from .part import PartForm

PARTS: tuple[PartForm, ...] = ()
