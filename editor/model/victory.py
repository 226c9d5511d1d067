"""Exits, scoring and the ordered outcomes of a game."""

from __future__ import annotations

from pydantic import Field

from .base import Id, Record
from .expressions import ALWAYS, Condition, Number, Selector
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


class Score(Record):
    """A side earns points for each selected unit (each squad, for infantry); the selector gives the state."""

    id: Id
    side: Id
    units: Selector
    points: Number


class Level(Record):
    id: Id
    name: str
    # None is a draw.
    winner: Id | None = None
    when: Condition = ALWAYS


class Victory(Record):
    """A game ends when at most one side has units on the map or waiting (1.02), when one of `ends` holds, or
    after `last_turn`. The first level that then holds is the result; if none does, it is a draw."""

    # Points for enemy units destroyed, from the catalogue.
    standard_points: bool = True
    scoring: tuple[Score, ...] = ()
    ends: tuple[Condition, ...] = ()
    last_turn: Number | None = None
    levels: tuple[Level, ...] = ()
    draw: str = "Draw"
    # A game still going after this many turns is stopped, and is unfinished rather than drawn.
    turn_cap: int = Field(default=100, ge=1, le=1000)
