"""A bot that takes legal actions of every kind at random: the yardstick, and the rules' stress test."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from ....engine.forces import Force
from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, Place
from ....model.forces import Choice
from .. import actions as a
from .. import agenda, arrivals, decisions, fire, movement, overrun, ramming, riders, setup, squads
from ..actions import Action, Attack, Buy, Combine, Deploy, EndPhase, Leave, Move, Ram, Sell, Shot, Split
from ..game import OgreGame
from ..kinds import TREADS
from ..missiles import flight
from ..optional import demolition
from ..script import ending, markers
from ..staging import bidding, counters, packages, placement
from ..state import State
from ..train import running, yard
from ..unit import Unit
from .placing import Billeter

# How often it takes an action that is open to it.
_SECOND_THOUGHTS = 0.04
_REGROUP = 0.1
_COMBINE = 0.5
_MOVE = 0.85
_MOVE_AGAIN = 0.2
_RAM = 0.5
_FATAL_RAM = 0.05
_LEAVE = 0.05
_JOIN_FIRE = 0.3
_OVERRUN = 0.5
_RIDE = 0.4
_ORDER = 0.3
_DEMOLISH = 0.15
_LAUNCH = 0.4
_DETOUR = 0.3
_LAY = 0.7
_DECLINE = 0.1
_OFFER = 0.1
# How many units it thinks of rearranging before each step of its set-up.
_FUSS = 2


class RandomBot:
    def __init__(self, game: OgreGame, side: str, random: Random) -> None:
        self._random = random
        self._plan: deque[Action] = deque()
        self._phase: tuple[int, str, str | None] | None = None
        # The units that have yet to be considered in this phase.
        self._agenda: list[int] = []
        # One for each step of set-up.
        self._billeters: dict[object, Billeter] = {}

    def decide(self, view: State) -> Action:
        if view.agenda:
            return self._answer(view)
        if view.phase == "setup":
            return self._set_up(view)
        if view.passing is not None:
            unit = view.units[view.passing]
            return Move(unit.id, self._random.choice(list(movement.moves(view, unit).values())).path)
        if self._phase != (view.turn, view.phase, view.player):
            self._phase = view.turn, view.phase, view.player
            own = (*view.fielded[view.side], *view.waiting(view.side))
            self._agenda = [unit.id for unit in own if view.commands(unit)]
            self._random.shuffle(self._agenda)
            if launch := self._launch(view):
                return launch
        while self._agenda:
            unit_id = self._agenda.pop()
            if unit_id in view.units and view.units[unit_id].fate in ("on_map", "waiting"):
                act = self._fire if view.phase == "fire" else self._move
                if action := act(view, view.units[unit_id]):
                    return action
        for unit in arrivals.due(view):
            if unit.kind.role == "train":
                return running.runs(view, unit)[0].action
            return Move(unit.id, self._random.choice(list(movement.moves(view, unit).values())).path)
        return a.OfferEnd() if ending.can_offer(view) and self._chance(_OFFER) else EndPhase()

    def _answer(self, view: State) -> Action:
        if isinstance(view.decision, agenda.Bidding):
            return a.Bid(self._random.choice(bidding.choices(view)))
        if isinstance(view.decision, agenda.Steering) and not self._chance(_DETOUR):
            return decisions.automatic(view)
        if isinstance(view.decision, agenda.FireRound) and self._chance(_JOIN_FIRE):
            unit = view.units[self._random.choice(view.decision.fighters)]
            if attack := self._attack(view, unit):
                return attack
        return self._random.choice(decisions.answers(view))

    def _sometimes(self, chance: float, options: Callable[[], Sequence[Action]]) -> Action | None:
        return self._random.choice(found) if self._chance(chance) and (found := options()) else None

    def _arrange(self, view: State, unit: Unit) -> Action | None:
        """Whatever a unit can do without moving or firing."""
        if unit.carrier is not None and self._chance(_RIDE) and riders.can_dismount(view, unit):
            return a.Dismount(unit.id)
        if self._chance(_RIDE) and (mounts := riders.mounts(view, unit)):
            return self._random.choice(mounts)
        if view.setting.trains or view.ledger.flags:
            return self._sometimes(_ORDER, lambda: [*yard.orders(view, unit), *markers.orders(view, unit)])
        return None

    def _launch(self, view: State) -> Action | None:
        ready = [unit for unit in flight.launchers(view) if self._chance(_LAUNCH)]
        marks = [enemy.at for enemy in view.enemies(view.side) if enemy.at is not None] if ready else []
        strikes = [a.Strike(unit.id, self._random.choice(marks)) for unit in ready if marks]
        strikes = [strike for strike in strikes if strike.at != view.units[strike.unit].at]
        return a.Launch(tuple(strikes)) if strikes else None

    def _chance(self, chance: float) -> bool:
        return self._random.random() < chance

    def _set_up(self, view: State) -> Action:
        if view.step not in self._billeters:
            self._billeters[view.step] = Billeter(view, self._shuffled, self._any_order)
        billeter = self._billeters[view.step]
        if not self._plan:
            self._plan.extend(billeter.essentials(view))
        if self._plan:
            return self._plan.popleft()
        for force, turns, chosen in arrivals.appointments(view):
            if chosen is None:
                return a.Schedule(force.id, self._random.choice(turns))
        if billeter.thrifty:
            return EndPhase()
        return self._fuss(view, billeter) or self._purchase(view, billeter) or self._lay(view) or EndPhase()

    def _fuss(self, view: State, billeter: Billeter) -> Action | None:
        force = [unit for unit in view.units.values() if view.commands(unit)]
        for unit in self._random.sample(force, min(len(force), _FUSS)):
            if action := self._arrange(view, unit):
                return action
        own = [unit for unit in force if unit.at is not None and not unit.fixed and unit.carrier is None]
        if own and self._chance(_SECOND_THOUGHTS):
            unit = self._random.choice(own)
            on_road = self._chance(0.5) if unit.kind.role == "mine" else None
            return Sell(unit.id) if unit.budget else Deploy(unit.id, billeter.hex_for(view, unit), on_road)
        return self._sometimes(_SECOND_THOUGHTS, lambda: _exchanges(view))

    def _purchase(self, view: State, billeter: Billeter) -> Action | None:
        offers = [offer for offer in setup.offers(view) if offer.most]
        while offers:
            offer = offers.pop(self._random.randrange(len(offers)))
            count = self._random.randint(1, offer.most)
            unit = setup.sample(view, offer.group, offer.kind, count, offer.budget)
            at = billeter.hex_for(view, unit)
            if at is not None or not placement.is_movable(view, unit):
                return Buy(offer.group, offer.budget, offer.kind.id, count, at)
        return None

    def _lay(self, view: State) -> Action | None:
        if (laid := counters.removable(view)) and self._chance(_REGROUP):
            return a.Clear(self._random.choice(laid))
        for stock in counters.stocks(view):
            if (
                stock.left
                and self._chance(_LAY)
                and (hexes := counters.sites(view, stock.group, stock.counters))
            ):
                return a.Lay(stock.group, stock.counters, self._random.choice(hexes))
        return None

    def _any_order(self, force: Force, choice: Choice) -> Sequence[str]:
        return self._random.sample([package.id for package in choice.packages], len(choice.packages))

    def _shuffled(self, view: State, unit: Unit) -> Sequence[Place]:
        """The zone from a random hex on, after a few picks from all over it. Shuffling it all is slow."""
        zone = placement.zone(view, unit).ordered if placement.is_movable(view, unit) else ()
        if not zone:
            return zone
        cut = self._random.randrange(len(zone))
        return (*self._random.choices(zone, k=20), *zone[cut:], *zone[:cut])

    def _move(self, view: State, unit: Unit) -> Action | None:
        if action := self._arrange(view, unit):
            self._agenda.append(unit.id)
            return action
        if unit.ticket and arrivals.can_decline(view, unit) and self._chance(_DECLINE):
            return a.Decline(unit.id)
        if unit.kind.role == "train":
            return self._sometimes(_MOVE, lambda: [run.action for run in running.runs(view, unit)])
        if not movement.can_move(view, unit):
            return None
        if unit.kind.role == "infantry" and (action := self._regroup(view, unit)):
            self._agenda.append(unit.id)
            return action
        if self._chance(_MOVE_AGAIN):
            self._agenda.append(unit.id)
        if self._chance(_LEAVE) and (ways := movement.ways_out(view, unit)):
            way = self._random.choice(ways)
            return Leave(unit.id, way.route.path, way.exit)
        if self._chance(_RAM if unit.kind.role == "ogre" else _FATAL_RAM) and (
            charges := ramming.charges(view, unit)
        ):
            charge = self._random.choice(charges)
            return Ram(unit.id, charge.route.path, charge.target.id)
        if view.setting.overruns and self._chance(_OVERRUN) and (action := self._overrun(view, unit)):
            return action
        if self._chance(_MOVE) and (routes := list(movement.moves(view, unit).values())):
            return Move(unit.id, self._random.choice(routes).path)
        return None

    def _overrun(self, view: State, unit: Unit) -> Action | None:
        hexes = overrun.approaches(view, unit)
        if not hexes:
            return None
        at = self._random.choice(list(hexes))
        party = [a.Approach(unit.id, hexes[at].path)]
        for friend in view.fielded[view.side]:
            near = friend.at is not None and DISTANCE[friend.at - at] <= movement.allowance(view, friend) + 1
            if near and friend is not unit and self._chance(_JOIN_FIRE):
                route = overrun.approaches(view, friend).get(at)
                party += [a.Approach(friend.id, route.path)] if route else []
        return a.Overrun(tuple(party))

    def _regroup(self, view: State, unit: Unit) -> Action | None:
        for other in view.stack(unit.at):
            if squads.can_combine(view, unit, other) and self._chance(_COMBINE):
                return Combine(unit.id, other.id)
        options: list[Action] = [Split(unit.id, count) for count in range(1, unit.count)]
        if view.setting.stacking > 1:
            options.append(a.StandApart(unit.id, not unit.apart))
        return self._random.choice(options) if options and self._chance(_REGROUP) else None

    def _fire(self, view: State, unit: Unit) -> Action | None:
        shelling = self._demolition(view, unit) if self._chance(_DEMOLISH) else None
        action = shelling or self._attack(view, unit)
        if action:
            self._agenda.append(unit.id)
        return action

    def _demolition(self, view: State, unit: Unit) -> Action | None:
        """Any, with equal chances, of those that the unit is strong enough to try alone."""
        if not (view.setting.terrain_damage or view.setting.bridge_damage):
            return None
        aims = [
            (weapon, count, site)
            for weapon, count in fire.ready(view, unit)
            for site in demolition.sites(view, unit, weapon)
        ]
        while aims:
            weapon, count, site = aims.pop(self._random.randrange(len(aims)))
            action = a.Demolish((Shot(unit.id, weapon.id, count),), site.at, site.aim, site.across)
            with suppress(IllegalAction):
                demolition.forecast(view, action)
                return action
        return None

    def _attack(self, view: State, unit: Unit) -> Action | None:
        aims = [
            (weapon, count, target)
            for weapon, count in fire.ready(view, unit)
            for target in fire.targets(view, unit, weapon)
        ]
        while aims:
            weapon, most, target = aims.pop(self._random.randrange(len(aims)))
            part = self._random.choice(fire.parts(target)) if target.kind.role == "ogre" else None
            count = 1 if part == TREADS and unit.kind.role == "ogre" else self._random.randint(1, most)
            shots = [Shot(unit.id, weapon.id, count)]
            for friend in view.fielded[view.side] if part != TREADS and self._chance(_JOIN_FIRE) else ():
                for other, spare in fire.ready(view, friend) if friend is not unit else ():
                    if fire.bears(view, friend, other, target) and self._chance(0.5):
                        shots.append(Shot(friend.id, other.id, spare))
            if fire.is_legal(view, attack := Attack(tuple(shots), target.id, part)):
                return attack
        return None


def _exchanges(view: State) -> list[Action]:
    return [
        a.Take(force.id, choice.id, package.id)
        for force, choice, taken in packages.choices(view)
        for package in choice.packages
        if package.id != taken
    ]
