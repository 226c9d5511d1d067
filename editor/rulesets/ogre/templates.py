"""The scenarios that a new one can start from."""

from __future__ import annotations

from ...engine.templates import Template

TEMPLATES: tuple[Template, ...] = ()
