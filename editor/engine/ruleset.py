"""A rule set: a plain record of the parts that the editor, validator and play-test screen use."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import Any

from ..model.forces import Budget, Unit
from ..model.problems import Problem
from ..model.scenario import OptionValue, Scenario
from .display import Counter, Presenter
from .game import Bot, Game


@dataclass(frozen=True, slots=True)
class Term:
    """Something a scenario names by id: a terrain, a currency, a class of unit."""

    id: str
    name: str
    # One or two plain sentences, for tooltips and the status bar.
    help: str = ""


@dataclass(frozen=True, slots=True)
class Stat:
    """A figure that a designer may set on one unit."""

    id: str
    name: str
    default: int
    lowest: int
    highest: int


@dataclass(frozen=True, slots=True)
class UnitType:
    id: str
    name: str
    help: str
    # Ids of the rule set's classes; the first is the palette heading that it appears under.
    classes: tuple[str, ...]
    # The price of one (one squad, for infantry) in each currency that can buy it.
    costs: Mapping[str, Fraction]
    # Squads that fit in one counter.
    most: int = 1
    stats: tuple[Stat, ...] = ()
    # What it can lose and still be in play, for `Unit.damage`; `highest` is all that it has.
    parts: tuple[Stat, ...] = ()
    # By the id of a yes-or-no option, the prices that hold instead while it is on.
    optional_costs: Mapping[str, Mapping[str, Fraction]] = field(default_factory=dict)

    def under(self, options: Mapping[str, OptionValue]) -> UnitType:
        """The type as it is priced in a scenario with these options."""
        for option, costs in self.optional_costs.items():
            if options.get(option):
                return replace(self, costs=costs)
        return self

    def price(self, budget: Budget) -> Fraction | None:
        """None when this budget cannot buy the type."""
        barred = self.id in budget.deny or (budget.allow and self.id not in budget.allow)
        return None if barred else self.costs.get(budget.currency)


@dataclass(frozen=True, slots=True)
class Option:
    """A rule that a scenario may switch. A yes-or-no option has no `choices`."""

    id: str
    name: str
    help: str
    default: OptionValue
    choices: tuple[tuple[OptionValue, str], ...] = ()
    # A trigger may change it during a game.
    changeable: bool = False


@dataclass(frozen=True, slots=True)
class Ruleset:
    id: str
    name: str
    terrains: tuple[Term, ...]
    features: tuple[Term, ...]
    links: tuple[Term, ...]
    # What a new road pays to enter each terrain and cross each feature. It avoids terrain that is not listed.
    road_costs: Mapping[str, float]
    classes: tuple[Term, ...]
    currencies: tuple[Term, ...]
    # What a `Total` or a `Limit` can add up, `count` included.
    measures: tuple[Term, ...]
    # What a `Features` can count.
    sites: tuple[Term, ...]
    options: tuple[Option, ...]
    catalogue: Mapping[str, UnitType]
    # The face of a fresh unit, in its side's colour.
    counter: Callable[[Unit, str], Counter]
    # Problems that only these rules can see. Called once the scenario's references are known to be sound.
    checks: Callable[[Scenario], Iterable[Problem]]
    game: Callable[[Scenario], Game[Any, Any, Any]]
    # Each takes the game, the bot's side and its own random stream.
    bots: Mapping[str, Callable[[Any, str, Random], Bot[Any, Any]]]
    presenter: Callable[[Any], Presenter[Any, Any]]

    def for_scenario(self, scenario: Scenario) -> Ruleset:
        """The rule set with the scenario's own unit types and terrain."""
        return self

    def catalogue_for(self, scenario: Scenario) -> Mapping[str, UnitType]:
        """The catalogue at the prices that the scenario's options give."""
        return {type_id: kind.under(scenario.options) for type_id, kind in self.catalogue.items()}
