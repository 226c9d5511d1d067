"""A rule set: a plain record of the parts that the editor, validator and play-test screen use."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any

from ..model.base import Record, find
from ..model.board import Board
from ..model.designs import TerrainDesign, TerrainRule, UnitDesign
from ..model.forces import Budget, Side, Unit
from ..model.layout import Layout
from ..model.problems import Problem
from ..model.scenario import OptionValue, Scenario
from ..model.tabletop import Lie
from ..model.victory import Victory
from .bots import BotProfile
from .deeds import Recorder
from .display import Counter, Presenter, Sheet
from .game import Bot, Chronicler, Game
from .reference import Reference
from .sandbox import Sandbox, Scorer
from .templates import Template

_REMEMBERED_DESIGNS = 16


@dataclass(frozen=True, slots=True)
class Term:
    """Something a scenario names by id: a terrain, a currency, a class of unit."""

    id: str
    name: str
    # One or two plain sentences, for tooltips and the status bar.
    help: str = ""

    @property
    def noun(self) -> str:
        """Its name within a sentence. Initials, such as ECV, keep their capitals."""
        return self.name if self.name.isupper() else self.name.lower()


@dataclass(frozen=True, slots=True)
class Stat:
    """A figure that a designer may set on one unit."""

    id: str
    name: str
    default: int
    lowest: int
    highest: int
    # The heading that it appears under. Figures of one weapon share a heading.
    group: str = ""
    # It is the first turn on which the unit may move, so the timeline shows it.
    freezes: bool = False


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
    short: str = ""
    # The stock type that it was made from; its own id if it is one.
    like: str = ""
    size: int = 0
    # Its movement class, and the classes that a design may give it: none, if it can never move freely.
    mobility: str | None = None
    mobilities: tuple[str, ...] = ()
    # What `UnitDesign.figures` may set; each `default` is the value that this type has.
    figures: tuple[Stat, ...] = ()
    # The counters that one usually comes as, in order, and the kind of link along which they stand.
    sections: tuple[str, ...] = ()
    runs_on: str | None = None
    # Its parts that face their own way.
    turrets: tuple[Term, ...] = ()
    # The enemy is not told where it is.
    hidden: bool = False
    # It is never placed: its group's zone is where it is fired from.
    off_map: bool = False
    # A fresh one, or one squad, in each of the rule set's measures.
    measures: Mapping[str, float] = field(default_factory=dict)
    # In games whose units are more than a few figures, the whole of it, as in `UnitDesign`.
    blueprint: Record | None = None

    def under(self, options: Mapping[str, OptionValue]) -> UnitType:
        """The type as it is priced in a scenario with these options."""
        for option, costs in self.optional_costs.items():
            if options.get(option):
                return replace(self, costs=costs)
        return self

    def price(self, budget: Budget) -> Fraction | None:
        """None when this budget cannot buy the type."""
        barred = self.id in budget.deny or (budget.allow and self.id not in budget.allow)
        if barred:
            return None
        own = budget.prices.get(self.id)
        return Fraction(own) if own else self.costs.get(budget.currency)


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
    # While it is on, the enemy is not told what units of these classes are.
    conceals: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TerrainFigures:
    """A terrain in the terms of a `TerrainDesign`."""

    costs: Mapping[str, int | None]
    defense: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Designed:
    """The parts of a rule set that a scenario's designs change."""

    catalogue: Mapping[str, UnitType]
    counter: Callable[[Unit, str], Counter]
    sheet: Callable[[Unit, str], Sheet | None]
    terrains: tuple[Term, ...]
    terrain_figures: Mapping[str, TerrainFigures]
    road_costs: Mapping[str, float]
    # Those that the designs add to the rule set's.
    classes: tuple[Term, ...] = ()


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
    # Each takes the game, the bot's side and its own random stream, and any of its settings by keyword.
    bots: Mapping[str, Callable[..., Bot[Any, Any]]]
    presenter: Callable[[Any], Presenter[Any, Any]]
    scorer: Scorer
    # By a bot's name: how it plays, and its settings.
    bot_profiles: Mapping[str, BotProfile] = field(default_factory=dict)
    # Without it, a play-test has no hints, dice by hand or edits to the position.
    sandbox: Sandbox | None = None
    # Shows a recorded game that today's rules would play otherwise.
    chronicler: Callable[[Any], Chronicler[Any]] | None = None
    # Without it, the balance lab has results, but nothing about units, ground or objectives.
    recorder: Recorder | None = None
    # A sentence that goes with every measured figure.
    caveat: str = ""
    # The page of the manual that says how to play it on screen.
    manual: str = "playtest.md"
    # It is played on an open table, not on boards.
    on_table: bool = False
    # Where on the table a unit of this side starts; None if it starts off it.
    lie: Callable[[Scenario, str, Unit], Lie | None] = lambda scenario, side, unit: unit.lie
    # The fields of a scenario that it does not play, such as `Group.camouflaged`. The editor hides them,
    # and the validator refuses a scenario that sets one.
    omits: frozenset[str] = frozenset()
    # What an empty scenario with these sides starts with, where the rules themselves say how to win.
    usual_victory: Callable[[Sequence[Side]], Victory] = lambda sides: Victory()
    # The options that a new scenario on this map starts with.
    usual_options: Callable[[Layout], Mapping[str, OptionValue]] = lambda layout: {}
    # What a new budget starts at.
    usual_budget: int = 6
    # How far an army of these types may exceed its budget.
    bonus: Callable[[Scenario, Sequence[str]], Fraction] = lambda scenario, types: Fraction()
    # Says so, under a budget.
    budget_note: str = ""
    # What a new scenario can start from.
    templates: tuple[Template, ...] = ()
    # The record sheet of a fresh unit, if its type has one.
    sheet: Callable[[Unit, str], Sheet | None] = lambda unit, colour: None
    # Without it, a printed scenario has no reference sheet, and only the record sheets of `sheet`.
    reference: Reference | None = None
    # The faces of its die, and whether each unit faces a hexside.
    die: int = 6
    facings: bool = False
    # What designs are made of: movement classes, the keys of `TerrainDesign.defense`, its patterns and
    # its entry effects, and those of the effects that have a strength.
    mobilities: tuple[Term, ...] = ()
    defense_kinds: tuple[Term, ...] = ()
    patterns: tuple[Term, ...] = ()
    entry_effects: tuple[Term, ...] = ()
    attacking_effects: tuple[str, ...] = ()
    # Each size, with some of the units that have it.
    sizes: tuple[tuple[int, str], ...] = ()
    terrain_figures: Mapping[str, TerrainFigures] = field(default_factory=dict)
    # Local terrain rules to start from.
    example_rules: tuple[TerrainRule, ...] = ()
    # It leaves out whatever in the designs makes no sense; the validator reports that.
    design: Callable[[tuple[UnitDesign, ...], tuple[TerrainDesign, ...]], Designed] | None = None
    _stock: Ruleset | None = field(default=None, repr=False, compare=False)
    _adapted: dict[object, Ruleset] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def stock(self) -> Ruleset:
        """The rule set without any scenario's designs. A design is `like` one of its types or terrains."""
        return self._stock or self

    def for_scenario(self, scenario: Scenario) -> Ruleset:
        """The rule set with the scenario's own unit types and terrain; the same one while those stay."""
        stock, designs = self.stock, (scenario.unit_types, scenario.map.terrains)
        if stock.design is None or not any(designs):
            return stock
        adapted = stock._adapted.get(designs)
        if adapted is None:
            if len(stock._adapted) >= _REMEMBERED_DESIGNS:
                stock._adapted.clear()
            made = stock.design(*designs)
            parts = {each.name: getattr(made, each.name) for each in fields(made)}
            parts["classes"] = (*stock.classes, *made.classes)
            adapted = stock._adapted[designs] = replace(stock, _stock=stock, **parts)
        return adapted

    def suits(self, board: Board) -> bool:
        """It knows all that is drawn on the board."""
        links = (kind for kinds in board.links.values() for kind in kinds)
        drawn = (
            (board.legend.values(), self.terrains),
            (board.hexsides.values(), self.features),
            (links, self.links),
        )
        return all(find(terms, name) for names, terms in drawn for name in names)

    def catalogue_for(self, scenario: Scenario) -> Mapping[str, UnitType]:
        """The catalogue at the prices that the scenario's options give."""
        catalogue = self.for_scenario(scenario).catalogue
        return {type_id: kind.under(scenario.options) for type_id, kind in catalogue.items()}
