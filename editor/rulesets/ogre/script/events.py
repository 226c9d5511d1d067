"""What a scenario's own rules report."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ....engine.game import Event
from ....engine.places import Place
from ....engine.roster import Fate
from ....model.scenario import OptionValue

# Cited in place of a section of the rulebook.
RULE = "scenario"


@dataclass(frozen=True, slots=True)
class Thrown(Event):
    type: ClassVar[str] = "dice"
    rolls: tuple[int, ...]
    total: int


@dataclass(frozen=True, slots=True)
class Triggered(Event):
    type: ClassVar[str] = "trigger"
    trigger: str


@dataclass(frozen=True, slots=True)
class Announced(Event):
    type: ClassVar[str] = "announce"
    text: str


@dataclass(frozen=True, slots=True)
class Alerted(Event):
    type: ClassVar[str] = "alert"
    unit: int
    roll: int | None
    released: bool


@dataclass(frozen=True, slots=True)
class Awarded(Event):
    type: ClassVar[str] = "award"
    side: str
    points: int


@dataclass(frozen=True, slots=True)
class RuleChanged(Event):
    type: ClassVar[str] = "rule"
    option: str
    value: OptionValue


@dataclass(frozen=True, slots=True)
class Reshaped(Event):
    """The hex's damage is gone, and with `terrain` it has new ground."""

    type: ClassVar[str] = "reshape"
    at: Place
    terrain: str | None


@dataclass(frozen=True, slots=True)
class Recalled(Event):
    """The scenario takes a unit out of play without a fight."""

    type: ClassVar[str] = "recall"
    unit: int
    at: Place | None
    fate: Fate


@dataclass(frozen=True, slots=True)
class MarkerMoved(Event):
    """A marker changes hands, is picked up or put down, or, with no place and no carrier, escapes."""

    type: ClassVar[str] = "marker"
    marker: str
    holder: str | None
    at: Place | None
    carrier: int | None


@dataclass(frozen=True, slots=True)
class Parleyed(Event):
    """A side offers to end the game, or answers the offer."""

    type: ClassVar[str] = "parley"
    side: str
    willing: bool
