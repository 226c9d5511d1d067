"""What the user has asked to export, and how the choices are remembered."""

from __future__ import annotations

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QLocale

from ...formats.exports.kind import Kind, Plan
from ...formats.options import Options
from ...model.scenario import Scenario
from ...model.variants import configure
from ..settings import Settings

# The art's shapes are shared, and Qt does not guard them, so previews and exports take turns.
DRAWING = threading.Lock()
# Kept for all kinds together, so that the counters suit the poster. The rest belong to one scenario.
_SHARED = ("paper", "ink_saving", "pixels", "hex_size", "overlap", "counter_size", "backs")
_EACH = ("parts", "layers")


@dataclass(frozen=True, slots=True)
class Request:
    kind: Kind
    options: Options
    variants: tuple[str, ...] = ()
    # Parameters' ids, each with the value that it has for this export.
    values: tuple[tuple[str, int], ...] = ()

    def plan(self, scenario: Scenario) -> Plan:
        return self.kind.plan(configure(scenario, self.variants, dict(self.values)), self.options)


def remember(settings: Settings, request: Request) -> None:
    kind = request.kind
    settings.set("export/kind", kind.id)
    for name in kind.options:
        if name in (*_SHARED, *_EACH):
            settings.set(_key(kind, name), json.dumps(getattr(request.options, name), default=sorted))


def recalled(settings: Settings, kind: Kind) -> Options:
    inches = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    options = Options(paper="letter" if inches else "a4")
    for name in (*_SHARED, *_EACH):
        with suppress(ValueError):
            value: Any = json.loads(settings.text(_key(kind, name)))
            if _fits(name, value):
                options = replace(options, **{name: value})
    return options


def _key(kind: Kind, name: str) -> str:
    return f"export/{kind.id}/{name}" if name in _EACH else f"export/{name}"


def _fits(name: str, value: object) -> bool:
    if name in _EACH:
        return isinstance(value, list)
    if name in ("hex_size", "overlap", "counter_size", "pixels"):
        return isinstance(value, int | float) and 0 <= value < 10_000
    return isinstance(value, type(getattr(Options(), name)))
