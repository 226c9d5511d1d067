"""A game of Diceland as it stands."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import shapely

from ...engine.kit import state as kit
from ...hexes.geometry import Point
from ...maps.table import table_of
from ...model.diceland.dice import Die, Face
from ...model.scenario import Scenario
from . import geometry
from .geometry import Lie
from .kinds import TREADS, bonus, kinds, whole
from .palette import OPTIONS

# After set-up: the smaller army chooses who goes first, that side places a die, and play begins.
CHOICE, OPENING, PLAY = "choice", "opening", "play"


@dataclass(slots=True, kw_only=True)
class Unit(kit.Unit):
    """It is in play while it has a `lie`. Off the table it is in reserve until `back`, and then in hand."""

    # A Command Post is a card, and has none.
    die: Die | None
    # What it has yet to scratch off, as in `kinds.whole`.
    left: Mapping[str, int]
    lie: Lie | None = None
    # The `State.round` at whose start it returns to its owner's hand.
    back: int | None = None

    @property
    def is_ogre(self) -> bool:
        return self.die is not None and self.die.card is not None

    @property
    def in_hand(self) -> bool:
        return self.fate == "waiting" and self.back is None and self.die is not None

    @property
    def points(self) -> int:
        return self.die.points if self.die else 0

    @property
    def place(self) -> Lie:
        """Of a unit in play."""
        assert self.lie is not None
        return self.lie

    @property
    def edge(self) -> float:
        assert self.die is not None
        return self.die.edge

    @property
    def face(self) -> Face:
        """Of a die in play."""
        assert self.die is not None
        return self.die.faces[self.place.face]

    @property
    def outline(self) -> shapely.Polygon:
        return geometry.outline(self.place, self.die.edge) if self.die else geometry.card(self.place)

    @property
    def rim(self) -> tuple[Point, ...]:
        return geometry.rim(self.place, self.die.edge) if self.die else geometry.card_rim(self.place)

    @property
    def lines_lost(self) -> int:
        """How many of an Ogre's lines of treads are wholly scratched off."""
        lines = self.die.card.treads if self.die and self.die.card else ()
        lost = sum(lines) - self.left.get(TREADS, 0)
        return sum(end <= lost for end in accumulate(lines))

    @property
    def immobile(self) -> bool:
        return self.die is None or bool(self.die.card and self.die.card.treads and not self.left[TREADS])


class Activation(NamedTuple):
    """A die that may act before anything else happens."""

    unit: int
    # `shot`: it has used the first half of Shoot and Move, and may only maneuver.
    cause: Literal["landed", "commanded", "shot"]


class Setting(kit.Setting[Unit]):
    def __init__(self, scenario: Scenario) -> None:
        assert scenario.tabletop is not None
        made = kinds(scenario.unit_types)
        super().__init__(scenario, made.types, OPTIONS)
        self.dice = made.dice
        self.table = table_of(scenario.tabletop)

    def unit(self, **basics: Any) -> Unit:
        die, listed = self.dice.get(basics["kind"].id), self.listed.get(basics["origin"])
        lost = listed.damage if listed else {}
        return Unit(
            die=die, left={part: most - lost.get(part, 0) for part, most in whole(die).items()}, **basics
        )

    def bonus(self, types: Sequence[str]) -> Fraction:
        return bonus(self.scenario, types)

    def opponent(self, side: str) -> str:
        return next(other for other in self.sides if other != side)


@dataclass(slots=True)
class State(kit.State[Setting, Unit]):
    # The side that went first, and how many turns the two have begun between them.
    first: str | None = None
    round: int = 0
    # The side has taken this turn's primary action.
    acted: bool = False
    active: Activation | None = None
    # The dice with Command Flags, in order, and those that have given a Command in this turn.
    flags: tuple[int, ...] = ()
    commanders: tuple[int, ...] = ()
    throws: int = 0
    # Turns passed in a row.
    passes: int = 0

    def hand(self, side: str) -> list[Unit]:
        return [each for each in self.units.values() if each.side == side and each.in_hand]

    def reserve(self, side: str) -> list[Unit]:
        return [each for each in self.units.values() if each.side == side and each.back is not None]

    def dice(self) -> list[Unit]:
        """Those in play, of both sides."""
        return [each for each in self.units.values() if each.lie and each.die]

    def is_present(self, side: str) -> bool:
        return any(each.side == side and each.die and each.survives for each in self.units.values())
