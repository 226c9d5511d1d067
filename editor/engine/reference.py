"""What a rule set gives the players at a table: charts, record sheets and the counters to fetch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..model.designs import UnitDesign
from ..model.forces import Unit
from ..model.scenario import Scenario
from .display import Sheet

if TYPE_CHECKING:
    # The card reads a rule set, which holds a Reference.
    from .card import Section, Words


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
