"""Exits, scoring and the ordered outcomes of a game."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from .base import Id, Record
from .expressions import ALWAYS, Condition, Features, HeldHexes, Markers, Number, Selector
from .places import SpotText
from .zones import Zone


class Exit(Record):
    """Rule 5.12: these units may leave the map from the edge hexes of this zone."""

    id: Id
    name: str
    zone: Zone
    units: Selector = Selector()
    gate: Condition = ALWAYS
    # Units that leave here do not escape, but are lost to the enemy.
    lost: bool = False


class Marker(Record):
    """An objective. It is held by the last side to have had its hex to itself as a movement phase ended."""

    id: Id
    name: str
    at: SpotText | None = None
    held_by: Id | None = None
    # These units may pick it up and put it down. It falls where its carrier is lost, and escapes with it.
    carriers: Selector | None = None


class Score(Record):
    """While the condition holds, a side has points for each selected unit (each squad, for infantry), or
    for each of the things that `per` counts. With neither, it has them once."""

    id: Id
    side: Id
    units: Selector | None = None
    per: Annotated[Features | HeldHexes | Markers, Field(discriminator="kind")] | None = None
    points: Number
    when: Condition = ALWAYS


class Level(Record):
    id: Id
    name: str
    # None is a draw.
    winner: Id | None = None
    when: Condition = ALWAYS
    # How great a win it is, from 1 for the least. It compares the two games of a match.
    degree: int = Field(default=1, ge=1, le=9)


class Rematch(Record):
    """The players swap sides for a second game (1.04). The greater win takes the match."""

    # Between equal results: the measure of the enemy units that each player destroyed.
    tie_break: Id | None = None


class Victory(Record):
    """A game ends when at most one side has units on the map or waiting (1.02), when one of `ends` holds, or
    after `last_turn`. The first level that then holds is the result; if none does, it is a draw."""

    # Points for enemy units destroyed, from the catalogue.
    standard_points: bool = True
    scoring: tuple[Score, ...] = ()
    ends: tuple[Condition, ...] = ()
    last_turn: Number | None = None
    # The last side with units plays on alone, as when it has yet to reach an exit.
    plays_on: bool = False
    # After so many turns without combat, the sides may agree to end the game.
    consent: Number | None = None
    levels: tuple[Level, ...] = ()
    draw: str = "Draw"
    # The result when a side's clock runs out. That side loses.
    timeout: str = "Win on time"
    rematch: Rematch | None = None
    # A game still going after this many turns is stopped, and is unfinished rather than drawn.
    turn_cap: int = Field(default=100, ge=1, le=1000)
