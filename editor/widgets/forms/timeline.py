"""The turn timeline, with its dice tables and triggers."""

from __future__ import annotations

from .part import PartForm

PARTS: tuple[PartForm, ...] = ()
