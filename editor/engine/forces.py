"""A scenario's groups and exits, compiled: budgets, set-up limits, arrivals and ways off the map."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from ..model.forces import Budget, Group, Limit
from ..model.victory import Exit
from ..model.zones import Zone
from .places import Area
from .questions import Questions
from .roster import Piece, Position
from .ruleset import UnitType


class Purse:
    """A budget, and the price of each type that it can buy."""

    def __init__(self, budget: Budget, ask: Questions, catalogue: Mapping[str, UnitType]) -> None:
        self.id = budget.id
        self.currency = budget.currency
        prices = {each.id: each.price(budget) for each in catalogue.values()}
        self.prices = {type_id: price for type_id, price in prices.items() if price is not None}
        self._amount = ask.number(budget.amount)

    def amount(self, position: Position) -> Fraction:
        # A designer's 0.33 or 0.1 is meant exactly, not as the nearest binary fraction.
        return Fraction(self._amount(position, position.turn)).limit_denominator(1000)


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
        return self.most(position) - sum(map(self.load, position.roster()))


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
        self.arrives = group.arrival is not None
        self._arrival = ask.number(group.arrival.turn if group.arrival else 0)
        self._zone = group.zone
        self._areas = areas
        self._area: Area | None = None

    @property
    def area(self) -> Area:
        """Where it sets up or enters. Resolved late, as a group that is already placed never needs it."""
        if self._area is None:
            self._area = self._areas[self._zone]
        return self._area

    def first_turn(self, position: Position) -> float:
        return self._arrival(position, position.turn)

    def is_uncovered(self, position: Position) -> bool:
        return self._uncovered is not None and self._uncovered(position, position.turn) <= position.turn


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
