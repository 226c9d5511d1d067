"""A recorded game. It holds its scenario and its events, so it shows the same game after a rule changes."""

from __future__ import annotations

from typing import Literal

from pydantic import ConfigDict

from .base import EMPTY, Frozen, Id, Record
from .scenario import Scenario


class RecordedAction(Record):
    """Its other fields are the rule set's own."""

    model_config = ConfigDict(extra="allow")

    type: str


class RecordedEvent(Record):
    """Its other fields are the rule set's own."""

    model_config = ConfigDict(extra="allow")

    type: str
    turn: int
    rule: str
    # Its line in the game's log, if it had one.
    log: str = ""


class Outcome(Record):
    """A game stopped by the turn cap, or saved before its end, is not `finished`."""

    finished: bool
    winner: Id | None
    level: str | None
    turns: int
    points: Frozen[Id, int] = EMPTY


class Note(Record):
    # Turn 0 is set-up.
    turn: int
    # A hex's label.
    at: str | None = None
    text: str
    # Only this side's player, and a referee, are shown it.
    side: Id | None = None


class Leg(Record):
    """The first game of a match."""

    result: Outcome


class Replay(Record):
    format: Literal["hexwright-replay"] = "hexwright-replay"
    version: Literal[1] = 1
    seed: int
    # By side; a person played any other.
    bots: Frozen[Id, str] = EMPTY
    result: Outcome
    # With its variants applied and its parameters set.
    scenario: Scenario
    actions: tuple[RecordedAction, ...]
    # Every die rolled, in order.
    dice: tuple[int, ...]
    events: tuple[RecordedEvent, ...]
