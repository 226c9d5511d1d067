"""A scenario's groups and exits, compiled: budgets, set-up limits, arrivals and ways off the map."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple, Protocol

from ..model.forces import Arrival, Budget, Constraint, CoverEvery, Group, Limit, OwnZone, TerrainCounters
from ..model.scenario import Scenario
from ..model.victory import Exit
from ..model.zones import Zone
from .places import Area, Lazy, Place
from .questions import Questions
from .roster import Piece, Position
from .ruleset import UnitType


class Timetable(Position, Protocol):
    @property
    def schedule(self) -> Mapping[str, int]:
        """By group, the turns of arrival that were chosen at set-up, as far as they are known."""
        ...


class Step(NamedTuple):
    """One step of set-up."""

    number: int
    side: str
    groups: tuple[str, ...]
    blind: bool


def setup_steps(scenario: Scenario) -> tuple[Step, ...]:
    """Each group of a side that plays is in exactly one. Those left over follow, the last to move first."""
    playing = [side.id for side in scenario.sides if not side.neutral]
    left = {group.id: group.side for group in scenario.groups}
    named = {group for step in scenario.setup for group in step.groups if left.get(group) == step.side}
    listed = [(step.side, step.groups or set(left) - named, step.blind) for step in scenario.setup]
    steps: list[Step] = []
    for side, wanted, blind in (*listed, *((side, set(left), False) for side in reversed(playing))):
        groups = tuple(group for group, owner in left.items() if owner == side and group in wanted)
        if groups and side in playing:
            steps.append(Step(len(steps), side, groups, blind))
            left = {group: owner for group, owner in left.items() if group not in groups}
    return tuple(steps)


class Purse:
    """A budget, and the price of each type that it can buy."""

    def __init__(self, budget: Budget, ask: Questions, catalogue: Mapping[str, UnitType]) -> None:
        self.id = budget.id
        self.currency = budget.currency
        self.caps, self.cargo, self.package = budget.caps, budget.cargo, budget.package
        prices = {each.id: each.price(budget) for each in catalogue.values()}
        self.prices = {type_id: price for type_id, price in prices.items() if price is not None}
        self._amount = ask.number(budget.amount)

    def amount(self, position: Position) -> Fraction:
        return _as_meant(self._amount(position, position.turn))


@lru_cache(maxsize=256)
def _as_meant(amount: float) -> Fraction:
    """A designer's 0.33 or 0.1 is meant exactly, not as the nearest binary fraction."""
    return Fraction(amount).limit_denominator(1000)


class Cap:
    """A limit on how much of a group sets up in a zone."""

    def __init__(self, limit: Limit, group: str, ask: Questions, areas: Mapping[Zone, Area]) -> None:
        self.limit = limit
        self.places = areas[limit.zone].places
        self._group = group
        self._counts = ask.selector(limit.units)
        self._most = ask.number(limit.most)

    def most(self, position: Position) -> float:
        return self._most(position, position.turn)

    def load(self, piece: Piece) -> int:
        """How much of the limit the piece takes up where it stands."""
        counted = piece.at in self.places and piece.group == self._group and self._counts(piece)
        return piece.measure(self.limit.measure) if counted else 0

    def room(self, position: Position) -> float:
        places = self.places
        return self.most(position) - sum([self.load(each) for each in position.roster() if each.at in places])


class Rule:
    """A constraint on where a group's units set up."""

    def __init__(self, constraint: Constraint, ask: Questions, areas: Mapping[Zone, Area]) -> None:
        self.counts = ask.selector(constraint.units)
        self.also = isinstance(constraint, OwnZone) and constraint.also
        if isinstance(constraint, OwnZone | CoverEvery):
            self.area, self._amount = areas[constraint.zone], ask.number(0)
        else:
            number = constraint.distance if constraint.kind == "spacing" else constraint.most
            self.area, self._amount = Area(frozenset()), ask.number(number)

    def amount(self, position: Position) -> float:
        """The distance of a spacing, or the most counters in a hex."""
        return self._amount(position, position.turn)


class Force:
    """A group: what it may buy, and where and when it comes into play."""

    def __init__(
        self, group: Group, ask: Questions, areas: Mapping[Zone, Area], catalogue: Mapping[str, UnitType]
    ) -> None:
        self.id = group.id
        self.name = group.name
        self.side = group.side
        self.tags = group.tags
        self.player = group.player
        self.dormant = group.dormant
        self.camouflaged = group.camouflaged
        self._uncovered = None if group.uncovered is None else ask.number(group.uncovered)
        self.purses = {budget.id: Purse(budget, ask, catalogue) for budget in group.budgets}
        self.caps = [Cap(limit, group.id, ask, areas) for limit in group.limits]
        self.units, self.terrain = group.units, group.terrain
        self.choices = tuple(choice for choice in group.choices if choice.packages)
        self._counters = {each.id: ask.number(each.count) for each in group.terrain}
        self._own_zones, self.spacings, self.crowdings, self.covers = (
            [Rule(each, ask, areas) for each in group.constraints if each.kind == kind]
            for kind in ("zone", "spacing", "per_hex", "cover")
        )
        self._zones: Lazy[tuple[Rule, ...], Area] = Lazy(self._joined)
        arrival = group.arrival or Arrival(turn=0)
        self.arrives, self.may_wait, self.blocked = (
            group.arrival is not None,
            arrival.may_wait,
            arrival.blocked,
        )
        self._arrival = ask.number(arrival.turn)
        self._latest = None if arrival.latest is None else ask.number(arrival.latest)
        self.held_back = group.moves_from is not None
        self._moves_from = None if group.moves_from is None else ask.number(group.moves_from)
        self._zone = group.zone
        self._areas = areas
        self._area: Area | None = None

    @property
    def area(self) -> Area:
        """Where it sets up or enters. Resolved late, as a group that is already placed never needs it."""
        if self._area is None:
            self._area = self._areas[self._zone]
        return self._area

    def zone_of(self, piece: Piece) -> Area:
        """Where one of its units sets up or enters."""
        own = tuple(rule for rule in self._own_zones if rule.counts(piece)) if self._own_zones else ()
        return self._zones[own] if own else self.area

    def reach(self) -> frozenset[Place]:
        """Everywhere that any of its units might set up."""
        return self.area.places.union(*(rule.area.places for rule in self._own_zones))

    def counters(self, listed: TerrainCounters, position: Position) -> int:
        return max(0, floor(self._counters[listed.id](position, position.turn)))

    def turns(self, position: Position) -> range:
        """Those among which its owner chooses when it arrives. With fewer than two, there is no choice."""
        if self._latest is None:
            return range(0)
        first = max(1, ceil(self._arrival(position, position.turn)))
        return range(first, floor(self._latest(position, position.turn)) + 1)

    def first_turn(self, position: Timetable) -> float:
        """To whoever does not know its secret turn, the earliest that it could be."""
        return position.schedule.get(self.id) or self._arrival(position, position.turn)

    def moves_from(self, position: Position) -> float:
        return 0 if self._moves_from is None else self._moves_from(position, position.turn)

    def is_uncovered(self, position: Position) -> bool:
        return self._uncovered is not None and self._uncovered(position, position.turn) <= position.turn

    def _joined(self, own: tuple[Rule, ...]) -> Area:
        usual = self.area.places if all(rule.also for rule in own) else frozenset()
        return Area(usual.union(*(rule.area.places for rule in own)))


class Gateway:
    """An exit."""

    def __init__(self, way_out: Exit, ask: Questions, areas: Mapping[Zone, Area]) -> None:
        self.id = way_out.id
        self.name = f"{way_out.name} (the unit is lost)" if way_out.lost else way_out.name
        self.lost = way_out.lost
        self.area = areas[way_out.zone]
        self.admits = ask.selector(way_out.units)
        self._gate = ask.condition(way_out.gate)

    def is_open(self, position: Position) -> bool:
        return self._gate(position, position.turn)
