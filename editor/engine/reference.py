"""What a rule set gives the players at a table: charts, record sheets and the counters to fetch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..model.designs import UnitDesign
from ..model.forces import Group, Unit
from ..model.scenario import Scenario
from .display import Sheet

if TYPE_CHECKING:
    # The card reads a rule set, which holds a Reference.
    from .card import Section, Words


@dataclass(frozen=True, slots=True)
class Wording:
    """Where a game's card cannot use the usual words. Each function gives sentences."""

    pieces: str = "counters"
    standard_points: str = "Each side scores the standard points for the enemy units that it destroys."
    # What follows a budget's amount, such as "+X".
    bonus: Callable[[Scenario], str] = lambda scenario: ""
    # Where a group's units start, if they have no place of their own.
    start: Callable[[Words, Group], Iterable[str]] | None = None
    # Who goes first, and whatever else ends the set-up.
    opening: Callable[[Words], Iterable[str]] | None = None


@dataclass(frozen=True, slots=True)
class Reference:
    # The sections of the reference sheet. The units are one of each kind that the reader knows may be in
    # play, and the charts must give away no others.
    charts: Callable[[Words, Sequence[Unit]], Sequence[Section]]
    # The paper record of a unit in its side's colour, if it needs one in this scenario.
    record: Callable[[Scenario, Unit, str], Sheet | None]
    # The types of counter that a unit of a type calls for, its own first; none if an option leaves it out.
    counters: Callable[[Scenario, str], tuple[str, ...]]
    # What the card says of a design's blueprint, to follow "but with".
    blueprint: Callable[[UnitDesign], str] = lambda design: "a design of this scenario's own"
    wording: Wording = Wording()
    # What else players must fetch, such as unusual dice: a phrase for each kind, given the same units.
    supplies: Callable[[Words, Sequence[Unit]], Iterable[str]] = lambda words, known: ()
    # Each chit's mark and colour, for a game of at most so many units.
    chits: Callable[[Scenario, int], Sequence[tuple[str, str]]] = lambda scenario, units: ()
    # The count and the faces of each throw that the rules call for, besides `Ruleset.die`.
    throws: Callable[[Scenario], Iterable[tuple[int, int]]] = lambda scenario: ()


def wording(words: Words) -> Wording:
    return words.rules.reference.wording if words.rules.reference else Wording()
