"""What a side wants of each unit, its own and its enemies', read from the scenario's data."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from ....engine.forces import Gateway
from ....engine.places import Area, place_of
from ....engine.questions import Filter, Test
from ....engine.reinforcements import as_group
from ....model import expressions as e
from ....model import orders as o
from ..setting import Setting
from ..state import State
from ..unit import Unit
from .spoils import Appraiser, Spoils
from .wishes import LOST, Wish, wishes

# An enemy that a rule singles out for at least this much is an objective, not merely a target.
_OBJECTIVE_WORTH = 10
# What standing orders add to the worth of their target.
_ORDERED_WORTH = 6
# How many turns ahead it looks for a value that falls, or a gate that opens or shuts.
_HORIZON = 15
# The attacks that stray onto a hex for each unit that is destroyed in it, times their chance (13.012).
_STRAY = 1 / 3


class Errand(NamedTuple):
    """What the scenario asks of one of the side's own units."""

    exits: list[Gateway]
    # Each with whether it need only be passed through.
    zones: list[tuple[Area, bool]]
    orders: o.Orders | None
    # The enemies that its orders name.
    target: Filter | None


class _Bounty(NamedTuple):
    passes: Filter
    wish: Wish
    singled_out: bool


class _Reading:
    """The part of a side's aims that is the same in every game of a scenario."""

    def __init__(self, view: State, side: str) -> None:
        self._setting, self._side = setting, _ = view.setting, side
        ask, every = setting.referee.questions, wishes(view, side)
        self.bounties: list[_Bounty] = []
        self.penalties: list[tuple[Filter, Wish]] = []
        self.leavings: list[tuple[Filter, str | None, Wish]] = []
        self.zones: list[tuple[Filter, Area, bool]] = []
        for wish in every:
            if isinstance(wish.thing, e.Selector):
                self._file(wish, wish.thing)
        self.varies = any(each.wish.varies for each in self.bounties) or any(
            wish.varies for _, wish in self.penalties
        )
        self.terrain = Appraiser(setting, side, every)
        self.holdings = [
            wish.thing
            for wish in every
            if isinstance(wish.thing, e.HeldHexes | e.Markers)
            # Its own to gain, or a rival's to be denied.
            if wish.thing.side is None or wish.wanted == (wish.thing.side == side)
        ]
        self.ground = self._ground()
        self.gates: dict[str, Test] = {
            each.id: ask.condition(each.gate) for each in setting.scenario.exits if each.gate != e.ALWAYS
        }
        forces = (*setting.scenario.groups, *map(as_group, setting.scenario.tables))
        self.orders = {each.id: each.orders for each in forces if each.side == side and each.orders}
        self.targets = {
            name: ask.selector(orders.target)
            for name, orders in self.orders.items()
            if isinstance(orders, o.Charge | o.HitAndRun)
        }
        self.errands: dict[object, Errand] = {}

    def errand(self, unit: Unit) -> Errand:
        setting, orders = self._setting, self.orders.get(unit.group)
        gateways = [each for each in setting.gateways.values() if each.admits(unit)]
        ways = [way for passes, way, wish in self.leavings if wish.wanted and passes(unit)]
        exits = [each for each in gateways if not each.lost and (None in ways or each.id in ways)]
        zones = [(area, visit) for passes, area, visit in self.zones if area.places and passes(unit)]
        if isinstance(orders, o.Escape):
            named = [each for each in gateways if each.id == orders.exit]
            exits, zones = named or [each for each in gateways if not each.lost], []
        elif isinstance(orders, o.Hold) and setting.areas[orders.zone].places:
            exits, zones = [], [(setting.areas[orders.zone], False)]
        return Errand(exits, zones, orders, self.targets.get(unit.group))

    def _file(self, wish: Wish, units: e.Selector) -> None:
        setting = self._setting
        whoever = units.changed(state=None, exit=None, zone=None, reached=None, by=None)
        passes = setting.referee.questions.selector(whoever)
        leaves = units.state == "escaped" or units.exit is not None
        if leaves:
            self.leavings.append((passes, units.exit, wish))
        if wish.wanted and leaves:
            return
        if wish.wanted and units.zone is not None:
            self.zones.append((passes, setting.areas[units.zone], False))
        elif wish.wanted and units.reached is not None:
            self.zones.append((passes, setting.areas[units.reached], True))
        elif units.by not in (None, self._side):
            return
        elif wish.wanted == (units.state in LOST or (units.state is None and units.by is not None)):
            self.bounties.append(_Bounty(passes, wish, whoever.changed(side=None) != e.Selector()))
        elif not wish.shared or (units.side in setting.neutral):
            self.penalties.append((passes, wish))

    def _ground(self) -> Area:
        """The hexes, and the markers' first hexes, that the side is asked to take."""
        setting = self._setting
        held = [setting.areas[each.zone].places for each in self.holdings if isinstance(each, e.HeldHexes)]
        named = {each.marker for each in self.holdings if isinstance(each, e.Markers)}
        spots = [m.at for m in setting.scenario.markers if m.at and not named.isdisjoint((None, m.id))]
        return Area(frozenset(map(place_of, setting.map.frame.hexes(spots))).union(*held))


@lru_cache(maxsize=4)
def _readings(setting: Setting) -> dict[object, _Reading]:
    return {}


class Aims:
    def __init__(self, view: State, side: str) -> None:
        self._setting, self._side = view.setting, side
        known = _readings(view.setting)
        key = side, view.ledger.rolls, tuple(view.ledger.parameters.items())
        reading = self._reading = known.get(key) or known.setdefault(key, _Reading(view, side))
        # The hexes and markers that it is asked to take, or to deny to a rival.
        self.holdings = reading.holdings
        self.has_penalties = bool(reading.penalties)
        self.minds_terrain = reading.terrain.matters
        # Once play has begun, no unit's prize changes.
        self.steady = not (reading.varies or self.minds_terrain)
        self._prizes: dict[tuple[int, str], tuple[float, bool]] = {}
        self._sharers: dict[tuple[Filter, str], int] = {}
        self._turn = 0

    def prize(self, view: State, enemy: Unit) -> float:
        """What destroying an enemy is worth beyond its strength. It is negative if that is penalised."""
        if self.steady and (known := self._prizes.get((enemy.id, enemy.kind.id))):
            return known[0]
        worth = self._prize(view, enemy)[0]
        if self.minds_terrain and view.mover == self._side and enemy.at is not None:
            worth += _STRAY * self.spoils(view).penalties.get(enemy.at, 0)
        return worth

    def is_objective(self, view: State, enemy: Unit) -> bool:
        if self.steady and (known := self._prizes.get((enemy.id, enemy.kind.id))):
            return known[1]
        return self._prize(view, enemy)[1]

    def objectives(self, view: State, enemies: list[Unit]) -> list[Unit]:
        if not view.turn:
            # Nothing is remembered during set-up, so it pays to rule most units out first.
            enemies = [each for each in enemies if self._stands_out(each)]
        known = {} if self._reading.varies else self._prizes
        return [u for u in enemies if (known.get((u.id, u.kind.id)) or self._prize(view, u))[1]]

    def is_perishable(self, view: State, enemy: Unit) -> bool:
        """It will be worth less if it is left."""
        return self._reading.varies and any(
            passes(enemy) and wish.points(view, view.turn + _HORIZON) < wish.points(view, view.turn)
            for passes, wish, _ in self._reading.bounties
        )

    def spoils(self, view: State) -> Spoils:
        """What the terrain that still stands is worth destroyed."""
        return self._reading.terrain.spoils(view)

    def errand(self, unit: Unit) -> Errand:
        errands, key = self._reading.errands, (unit.kind, unit.group, unit.origin, unit.car.rear)
        return errands.get(key) or errands.setdefault(key, self._reading.errand(unit))

    def exits(self, unit: Unit) -> list[Gateway]:
        """The exits by which the side would like this unit of its own to leave."""
        return self.errand(unit).exits

    def zone(self, unit: Unit) -> Area | None:
        """Where the side would like this unit of its own to be."""
        errand = self.errand(unit)
        if errand.zones and (zone := self.post(unit)):
            return zone
        ground = self._reading.ground
        return ground if ground.places and not errand.orders and unit.measure("attack") else None

    def post(self, unit: Unit) -> Area | None:
        """A zone that a rule or an order names for this unit, and that it has yet to be done with."""
        for area, visit in self.errand(unit).zones:
            if not visit or area.places.isdisjoint(unit.visited):
                return area
        return None

    def only_visits(self, zone: Area) -> bool:
        return any(visit and area is zone for _, area, visit in self._reading.zones)

    def forfeit(self, view: State, unit: Unit, gateway: Gateway) -> float:
        """The points that it would give away by taking this unit off by this exit."""
        return sum(
            wish.points(view, view.turn)
            for passes, way, wish in self._reading.leavings
            if not (wish.wanted or wish.decisive) and way in (None, gateway.id) and passes(unit)
        )

    def opens(self, view: State, gateway: Gateway) -> bool:
        """It is open, or time alone will open it."""
        gate = self._reading.gates.get(gateway.id)
        return gate is None or any(gate(view, view.turn + later) for later in range(_HORIZON))

    def deadline(self, view: State, unit: Unit, gateway: Gateway) -> float | None:
        """The last turn on which the unit can leave by the exit for all that it is now worth."""
        last, now = view.setting.referee.last_turn(view), view.turn
        gate = self._reading.gates.get(gateway.id)
        values = [
            wish.points
            for passes, way, wish in self._reading.leavings
            if wish.varies and wish.wanted and way in (None, gateway.id) and passes(unit)
        ]
        for turn in range(now, now + _HORIZON) if gate or values else ():
            shuts = gate is not None and gate(view, turn) and not gate(view, turn + 1)
            if shuts or any(value(view, turn + 1) < value(view, turn) for value in values):
                return turn if last is None else min(turn, last)
        return last

    def _stands_out(self, enemy: Unit) -> bool:
        return enemy.kind.role in ("building", "command_post") or any(
            singled_out and passes(enemy) for passes, _, singled_out in self._reading.bounties
        )

    def _prize(self, view: State, enemy: Unit) -> tuple[float, bool]:
        reading = self._reading
        if reading.varies and view.turn != self._turn:
            self._turn, self._prizes = view.turn, {}
        # A hidden unit's type changes when it is revealed.
        key = enemy.id, enemy.kind.id
        if found := self._prizes.get(key):
            return found
        scores = self._setting.scenario.victory.standard_points and enemy.side not in self._setting.neutral
        earned = enemy.points if scores and enemy.kind.role in ("building", "command_post") else 0.0
        objective, denied = earned >= _OBJECTIVE_WORTH, 0.0
        for passes, wish, singled_out in reading.bounties:
            if passes(enemy):
                worth = self._each(view, enemy, passes, wish)
                objective |= singled_out and worth >= _OBJECTIVE_WORTH
                if wish.wanted or wish.decisive:
                    earned = max(earned, worth)
                else:
                    denied = max(denied, worth)
        best = earned + denied
        for passes, wish in reading.penalties:
            best -= self._each(view, enemy, passes, wish) if passes(enemy) else 0
        if reading.targets and any(passes(enemy) for passes in reading.targets.values()):
            best = max(best, 0) + _ORDERED_WORTH
        found = best, objective and best > 0
        # Units are still being bought during set-up, so shares are not yet final.
        if view.turn:
            self._prizes[key] = found
        return found

    def _each(self, view: State, enemy: Unit, passes: Filter, wish: Wish) -> float:
        points = wish.points(view, max(1, view.turn))
        if not wish.shared:
            return points
        sharers = self._sharers.get((passes, enemy.side))
        if sharers is None:
            sharers = sum([unit.count for unit in view.roster() if unit.side == enemy.side and passes(unit)])
            if view.turn:
                self._sharers[passes, enemy.side] = sharers
        return points / max(sharers, 1)
