"""How the standard bot goes through a step of set-up."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import filterfalse
from random import Random

from ....engine.forces import Force, Purse
from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, Place
from .. import arrivals, riders, setup
from ..actions import Action, ArmTrain, Buy, Deploy, EndPhase, Lay, Mount, Schedule
from ..kinds import Kind
from ..staging import counters, placement
from ..staging.rehearsal import Rehearsal
from ..state import State
from ..train import yard
from ..unit import DECOYS, Unit
from . import buying
from .outlook import Outlook, middle, toward
from .placing import Billeter
from .posts import Posts

# In hexes: how far a terrain counter goes out of its way to block a road, and a bridge's approach.
_ROAD = 4
_BRIDGE = 3
# Rule 9.031: each is paid for once and fitted to both halves, but is no use if the track is cut.
_TRAIN_GUNS = 2


class Quartermaster:
    """Good for one step of set-up."""

    def __init__(self, view: State, outlook: Outlook, random: Random) -> None:
        self._outlook, self._random = outlook, random
        self._posts = Posts(view, outlook, random)
        # Nothing refers back to it, so a finished game is freed without waiting for the collector.
        self._billeter = Billeter(
            view,
            partial(_hexes, self._posts),
            lambda force, choice: buying.packages(view, force, choice, random),
        )
        self._plan: list[Action] = []
        self._mixes: dict[str, buying.Mix] = {}
        self._purses: list[tuple[Force, Purse]] | None = None
        # The packages that opened those budgets. Someone else may take others.
        self._taken: object = None
        # By group and budget, the types that it cannot pay for or find room for.
        self._refused: set[tuple[str, str, str]] = set()
        self._billeted = False
        self._unsettled: list[int] = []

    def decide(self, view: State) -> Action:
        if self._plan and not _is_legal(view, self._plan[-1]):
            # Someone else has had a hand in this set-up.
            self._billeted = False
        if not self._billeted:
            self._billeted, self._plan = True, self._billeter.essentials(view)[::-1]
            self._unsettled = [each.unit for each in self._plan if isinstance(each, Deploy)]
        if self._plan:
            return self._plan.pop()
        if shift := self._shift(view):
            return shift
        thrifty = self._billeter.thrifty
        if not thrifty and (action := self._train_guns(view) or self._purchase(view)):
            return action
        # Purchases may have brought free cargo to be placed.
        self._plan = self._billeter.essentials(view)[::-1]
        if self._plan:
            return self._plan.pop()
        for force, turns, chosen in arrivals.appointments(view):
            if chosen is None:
                # Early gives the enemy less time to get ready, but it must not be sure.
                return Schedule(force.id, min(self._random.choice(turns), self._random.choice(turns)))
        return self._cargo(view) or self._obstacle(view) or EndPhase()

    def _shift(self, view: State) -> Deploy | None:
        """Given units were placed all at once. Each looks again, now that it can see where the others are."""
        while self._unsettled:
            unit = view.units.get(self._unsettled.pop())
            if unit is None or unit.at is None or not placement.is_movable(view, unit):
                continue
            settled = unit.kind.role == "train" or not (unit.kind.weapons or unit.kind.role in DECOYS)
            if not (settled or view.setting.forces[unit.group].covers):
                at = self._billeter.hex_for(view, unit)
                if at not in (None, unit.at):
                    return Deploy(unit.id, at)
        return None

    def _purchase(self, view: State) -> Buy | None:
        if self._purses is None or self._taken != view.packages:
            self._taken = dict(view.packages)
            # Infantry are slow, so where room at the front is limited they have the first claim on it.
            kinds = view.setting.kinds
            self._purses = sorted(
                setup.purses(view),
                key=lambda each: any(kinds[it].role != "infantry" for it in each[1].prices),
            )
        while self._purses:
            if action := self._from(view, *self._purses[0]):
                return action
            del self._purses[0]
        return None

    def _from(self, view: State, force: Force, purse: Purse) -> Buy | None:
        money, kinds = setup.budget_left(view, force.id, purse.id), view.setting.kinds
        if money <= 0:
            return None
        if force.id not in self._mixes:
            self._mixes[force.id] = buying.mix_for(view, self._outlook, force)
        mix, owned = self._mixes[force.id], dict[str, int]()
        for unit in view.units.values():
            if unit.group == force.id:
                owned[unit.kind.id] = owned.get(unit.kind.id, 0) + unit.count
        for usual in (True, False):
            listed = [kinds[each] for each in purse.prices if bool(mix.get(kinds[each].like)) == usual]
            for kind in sorted(listed, key=lambda each: buying.need(each, mix, owned.get(each.id, 0))):
                if (force.id, purse.id, kind.id) in self._refused or not view.setting.admits(kind):
                    continue
                cap = setup.cap_left(view, force, purse, kind.id)
                most = min(money // purse.prices[kind.id], kind.figures.squads, 99 if cap is None else cap)
                if most > 0 and (action := self._buy(view, force, purse, kind, most)):
                    return action
                self._refused.add((force.id, purse.id, kind.id))
        return None

    def _buy(self, view: State, force: Force, purse: Purse, kind: Kind, most: int) -> Buy | None:
        if force.arrives or kind.role == "missile":
            return Buy(force.id, purse.id, kind.id, most) if kind.move or kind.role == "missile" else None
        for count in range(most, 0, -1):
            at = self._billeter.hex_for(view, setup.sample(view, force.id, kind, count, purse.id))
            if at is not None:
                return Buy(force.id, purse.id, kind.id, count, at)
        return None

    def _train_guns(self, view: State) -> ArmTrain | None:
        for unit in view.units.values() if view.setting.armed_train else ():
            if unit.kind.role == "train" and unit.leads and not unit.car.bought:
                for order in yard.orders(view, unit):
                    if isinstance(order, ArmTrain) and order.guns == _TRAIN_GUNS:
                        return order
        return None

    def _cargo(self, view: State) -> Mount | None:
        """Those that are wanted at an exit go by train if they may."""
        for unit in view.units.values() if view.setting.trains else ():
            if unit.side == view.side and unit.kind.role != "train" and self._outlook.own.exits(unit):
                for mount in riders.mounts(view, unit):
                    if view.units[mount.carrier].kind.role == "train":
                        return mount
        return None

    def _obstacle(self, view: State) -> Lay | None:
        """A counter goes between the sides, on a road or by a bridge, but not in its own train's way."""
        stocks = [stock for stock in counters.stocks(view) if stock.left]
        enemy = self._posts.enemy
        if not stocks or enemy is None:
            return None
        own = [unit.at for unit in view.fielded[view.side] if unit.at is not None]
        ground, home = view.setting.ground, middle(own) if own else enemy
        anchor = toward(home, enemy, DISTANCE[home - enemy] / 3)
        banks = {at for span in ground.spans.values() for at in span.places}
        railway = any(unit.kind.role == "train" and unit.side == view.side for unit in view.units.values())

        def badness(at: Place) -> tuple[float, Place]:
            # A second counter does little for a road that is already blocked.
            blocked = any(DISTANCE[at - each.at] <= 2 for each in view.laid)
            return DISTANCE[at - anchor] - (_ROAD * ground.has_road(at) + _BRIDGE * (at in banks)) * (
                not blocked
            ), at

        for stock in stocks:
            sites = counters.sites(view, stock.group, stock.counters)
            if hexes := [at for at in sites if not (railway and ground.rails(at))]:
                return Lay(stock.group, stock.counters, min(hexes, key=badness))
        return None


def _hexes(posts: Posts, view: State, unit: Unit) -> Iterable[Place]:
    """For a purchase, it leaves out the zones whose limit is used up, as each refusal is slow."""
    hexes: Iterable[Place] = posts.hexes(view, unit)
    for cap in view.setting.forces[unit.group].caps if unit.id not in view.units else ():
        room = max(cap.room(view), 0)
        if unit.measure(cap.limit.measure) <= room:
            continue
        probe = unit.copy()
        probe.at, probe.fate = min(cap.places, default=None), "on_map"
        if cap.load(probe) > room:
            hexes = filterfalse(cap.places.__contains__, hexes)
    return hexes


def _is_legal(view: State, action: Action) -> bool:
    try:
        Rehearsal(view).do(action)
    except IllegalAction:
        return False
    return True
