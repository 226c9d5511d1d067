"""Standing orders: what a bot does with a force, whatever else the scenario rewards. People are not bound."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from .base import Id, Record
from .expressions import Selector
from .zones import Zone


class Charge(Record):
    """Makes for the nearest of these enemies, heedless of danger, and fires at them before others."""

    kind: Literal["charge"] = "charge"
    target: Selector = Selector()


class Hold(Record):
    """Goes to the zone, and fights without leaving it."""

    kind: Literal["hold"] = "hold"
    zone: Zone


class HitAndRun(Record):
    """Attacks the nearest of these enemies, and keeps out of the enemy's reach where it can."""

    kind: Literal["hit_and_run"] = "hit_and_run"
    target: Selector = Selector()


class Escape(Record):
    """Leaves the map by this exit; with none, by the nearest."""

    kind: Literal["escape"] = "escape"
    exit: Id | None = None


Orders = Annotated[Charge | Hold | HitAndRun | Escape, Field(discriminator="kind")]
