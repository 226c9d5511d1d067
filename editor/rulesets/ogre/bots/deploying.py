"""How the standard bot buys a force and sets it up."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ....engine.forces import Force
from ....engine.places import DISTANCE, Area, Place
from ....model.forces import Choice
from .. import arrivals, setup
from ..actions import Action, Buy, EndPhase, Lay, Schedule
from ..staging import counters, placement
from ..state import DECOYS, State, Unit
from .outlook import Outlook, middle, toward
from .placing import Billeter

# Each type's share of a budget, in victory points. Other types are bought only when none of these can be.
_MIX = {"heavy_tank": 3.0, "missile_tank": 3.0, "gev": 4.0, "infantry": 5.0}
# A fixed gun earns its price only where the enemy has to come to it.
_GARRISON_MIX = {**_MIX, "howitzer": 1.5}
# How far ahead of what they guard the fixed guns and the rest set up.
_GUN_LINE = 3
_FRONT_LINE = 7
# In hexes: how far a unit goes out of its way for each doubling of its defense, and by whim.
_COVER = 1.5
_WHIM = 1.5
# In hexes: how far a terrain counter goes out of its way to block a road.
_ROAD = 4
# Packages whose worth differs by less than this share are both taken at times.
_CLOSE = 0.3


class Quartermaster:
    """Good for one step of set-up."""

    def __init__(self, view: State, outlook: Outlook, random: Random) -> None:
        self._outlook = outlook
        self._random = random
        self._plan: list[Action] = []
        self._orders: dict[tuple[Area, str, Place | None], list[Place]] = {}
        self._billeter = Billeter(
            view, self._preferred, lambda force, choice: self._by_worth(view, force, choice)
        )

    def decide(self, view: State) -> Action:
        if not self._plan:
            self._plan = self._billeter.essentials(view)[::-1]
        if self._plan:
            return self._plan.pop()
        for force, turns, chosen in arrivals.appointments(view):
            if chosen is None:
                return Schedule(force.id, self._random.choice(turns))
        return (
            (None if self._billeter.thrifty else self._purchase(view)) or self._obstacle(view) or EndPhase()
        )

    def _by_worth(self, view: State, force: Force, choice: Choice) -> list[str]:
        """By their points, counting a budget as what it buys, with a whim between those that are close."""

        def worth(package: str) -> float:
            kinds = view.setting.kinds
            total: float = sum(
                unit.count * max(kinds[unit.type].figures.points, 1)
                for unit in force.units
                if unit.package == package
            )
            for purse in force.purses.values():
                if purse.package == package:
                    rates = (kinds[each].figures.points / price for each, price in purse.prices.items())
                    total += float(purse.amount(view) * max(rates, default=0))
            return total * (1 + _CLOSE * self._random.random())

        return sorted((package.id for package in choice.packages), key=worth, reverse=True)

    def _obstacle(self, view: State) -> Lay | None:
        """A counter goes between the sides, on a road if one is near, but not in its own train's way."""
        stocks = [stock for stock in counters.stocks(view) if stock.left]
        own = [unit.at for unit in view.fielded[view.side] if unit.at is not None]
        if not stocks or not (threats := self._outlook.enemy_places(view)):
            return None
        ground, enemy = view.ground, middle(threats)
        home = middle(own) if own else enemy
        anchor = toward(home, enemy, DISTANCE[home - enemy] / 2)
        railway = any(unit.kind.role == "train" and unit.side == view.side for unit in view.units.values())
        for stock in stocks:
            sites = counters.sites(view, stock.group, stock.counters)
            if hexes := [at for at in sites if not (railway and ground.rails(at))]:
                best = min(
                    hexes,
                    key=lambda at: (
                        DISTANCE[at - anchor] - _ROAD * ground.has_road(at) + _WHIM * self._random.random()
                    ),
                )
                return Lay(stock.group, stock.counters, best)
        return None

    def _purchase(self, view: State) -> Buy | None:
        owned: dict[tuple[str, str], int] = {}
        for unit in view.units.values():
            owned[unit.group, unit.type] = owned.get((unit.group, unit.type), 0) + unit.count
        guarding = self._ward(view) is not None

        def need(offer: setup.Offer) -> tuple[bool, float]:
            kind = offer.kind
            mix = _GARRISON_MIX if guarding and not view.setting.forces[offer.group].arrives else _MIX
            spent = (owned.get((offer.group, kind.id), 0) + offer.most / 2) * kind.figures.points
            return kind.like not in mix, spent / mix.get(kind.like, 1.0 if kind.move else 0.1)

        for offer in sorted((offer for offer in setup.offers(view) if offer.most), key=need):
            if view.setting.forces[offer.group].arrives or offer.kind.role == "missile":
                if offer.kind.move or offer.kind.role == "missile":
                    return Buy(offer.group, offer.budget, offer.kind.id, offer.most)
                continue
            for count in range(offer.most, 0, -1):
                at = self._billeter.hex_for(
                    view, setup.sample(view, offer.group, offer.kind, count, offer.budget)
                )
                if at is not None:
                    return Buy(offer.group, offer.budget, offer.kind.id, count, at)
        return None

    def _ward(self, view: State) -> Place | None:
        own = view.fielded[view.side]
        return next((u.at for u in own if not u.kind.weapons and self._outlook.is_ward(view, u)), None)

    def _preferred(self, view: State, unit: Unit) -> Sequence[Place]:
        ward = self._ward(view)
        key = placement.zone(view, unit), unit.type, ward
        if key not in self._orders:
            self._orders[key] = self._ranked(view, unit, ward)
        return self._orders[key]

    def _ranked(self, view: State, unit: Unit, ward: Place | None) -> list[Place]:
        ground, whim = view.ground, self._random.random
        zone = placement.zone(view, unit).ordered
        threats = self._outlook.enemy_places(view)
        if not zone or not threats:
            return list(zone)
        enemy, home = middle(threats), middle(list(zone[:: 1 + len(zone) // 200]))
        goal = self._outlook.destination(view, unit, home) if unit.kind.move else None
        going = view.goings.get(unit.type)
        if goal is None and not unit.kind.weapons and unit.kind.role not in DECOYS:
            # As far from the enemy as may be, and not in a corner that its guards cannot surround.
            anchor = middle(sorted(zone, key=lambda at: -DISTANCE[at - enemy])[: 1 + len(zone) // 5])
            return sorted(zone, key=lambda at: 0.8 * DISTANCE[at - anchor] - DISTANCE[at - enemy] + whim())
        if ward is not None:
            line = min(
                _GUN_LINE if unit.kind.weapons and not unit.kind.move else _FRONT_LINE,
                DISTANCE[ward - enemy] / 2,
            )
            anchor = toward(ward, enemy, line)
        else:
            anchor = enemy if goal is None else goal

        def badness(at: Place) -> float:
            cover = ground.cover[at].infantry if unit.kind.role == "infantry" else ground.cover[at].others
            awkward = ground.open_water[at] or (going and not going.steps[at * 2])
            return DISTANCE[at - anchor] - _COVER * (cover - 1) + 10 * bool(awkward) + _WHIM * whim()

        return sorted(zone, key=badness)
