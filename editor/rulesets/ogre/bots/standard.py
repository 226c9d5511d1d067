"""The default opponent. It plays any side of any scenario, and takes its aims from the scenario's data."""

from __future__ import annotations

from random import Random

from ....engine.places import DISTANCE
from .. import arrivals, decisions, movement, riders
from ..actions import Action, Agree, Bid, Dismount, EndPhase, OfferEnd, Overrun, Ram
from ..agenda import Bidding, Parley
from ..game import OgreGame
from ..script import ending
from ..staging import bidding
from ..state import State, Unit
from ..train import running
from .deploying import Quartermaster
from .gunnery import Gunner
from .manoeuvre import Driver
from .outlook import Outlook
from .railway import Engineer
from .salvo import salvo

# After this many turns with no harm done on either side, it stops caring about danger.
_PATIENCE = 6
# After this many it looks for an exit, and offers to stop if it is not losing; after twice as many, even so.
_RESTLESS = 10
# With no enemy left, it ends the game after this many turns of getting nowhere.
_IDLE = 2
# The most by which a bid undercuts the designer's value, as a share of it.
_DARING = 0.2


class StandardBot:
    def __init__(self, game: OgreGame, side: str, random: Random) -> None:
        self._side = side
        self._random = random
        self._outlook: Outlook | None = None
        self._phase: object = None
        self._staff: Quartermaster | Driver | Gunner | None = None
        # The units that have yet to move, the next one last.
        self._agenda: list[int] = []
        self._harm = 0
        self._last_harm = 0
        # The latest turn in which a unit came nearer to an exit or a zone.
        self._last_progress = 0

    def decide(self, view: State) -> Action:
        if isinstance(view.decision, Bidding):
            return self._bid(view)
        if isinstance(view.decision, Parley) and view.turn - self._last_harm > 2 * _RESTLESS:
            return Agree()
        if view.decision is not None:
            return decisions.automatic(view)
        if self._phase != (view.turn, view.phase, view.player, view.step):
            self._phase = view.turn, view.phase, view.player, view.step
            self._staff = self._brief(view)
        match self._staff:
            case Quartermaster():
                return self._staff.decide(view)
            case Driver():
                return self._next_move(view, self._staff) or self._truce(view) or EndPhase()
            case _:
                assert self._staff is not None
                return self._staff.next_attack(view) or salvo(view, self._staff.outlook) or EndPhase()

    def _bid(self, view: State) -> Bid:
        """The designer's value is taken to be fair, and it dares a little beyond."""
        terms, usual, values = view.setting.scenario.bid, bidding.usual(view).value, bidding.choices(view)
        assert terms is not None
        dare = self._random.randint(0, round(abs(usual) * _DARING))
        return Bid(min(max(usual + (-dare if terms.wins == "lowest" else dare), values[0]), values[-1]))

    def _truce(self, view: State) -> OfferEnd | None:
        if view.phase != "move" or not ending.can_offer(view):
            return None
        quiet = view.turn - self._last_harm
        if not ending.is_alone(view):
            return (
                OfferEnd() if quiet > _RESTLESS * (1 if ending.is_content(view, self._side) else 2) else None
            )
        held = any(
            unit.at is None or unit.dormant or view.turn < max(unit.car.departs, force.moves_from(view))
            for unit in (*view.fielded[self._side], *view.waiting(self._side))
            for force in [view.setting.forces[unit.group]]
        )
        idle = view.turn - max(self._last_harm, self._last_progress)
        return OfferEnd() if idle >= (2 * _RESTLESS if held else _IDLE) else None

    def _brief(self, view: State) -> Quartermaster | Driver | Gunner:
        outlook = self._outlook = self._outlook or Outlook(view, self._side)
        if view.phase == "setup":
            return Quartermaster(view, outlook, self._random)
        if view.phase == "fire":
            return Gunner(view, outlook)
        harm = sum(sum(unit.tolls.values()) + (unit.fate_turn is not None) for unit in view.roster())
        if harm != self._harm:
            self._harm, self._last_harm = harm, view.turn
        enemies = [unit.at for unit in view.enemies(self._side) if unit.at is not None]

        def remoteness(unit: Unit) -> int:
            at = unit.at
            return 10_000 if at is None else min((DISTANCE[at - each] for each in enemies), default=0)

        # Those in front go first, and so make room for those behind.
        own = [
            unit
            for unit in (*view.fielded[self._side], *view.waiting(self._side))
            if movement.can_move(view, unit)
        ]
        self._agenda = [unit.id for unit in sorted(own, key=remoteness, reverse=True)]
        nerve = min(1, max(0, view.turn - self._last_harm - 1) / _PATIENCE)
        return Driver(view, outlook, self._random, nerve, view.turn - self._last_harm > _RESTLESS)

    def _next_move(self, view: State, driver: Driver) -> Action | None:
        if view.passing is not None:
            self._agenda.append(view.passing)
        elif action := self._run_trains(view) or self._unload(view):
            return action
        while self._agenda:
            unit = view.units.get(self._agenda.pop())
            if unit and movement.can_move(view, unit) and (action := driver.order(view, unit)):
                if isinstance(action, Ram | Overrun):
                    self._agenda.append(unit.id)
                self._last_progress = view.turn if driver.progressed else self._last_progress
                return action
        # One that may not wait can find room at its entrance only once others have moved on.
        for unit in arrivals.due(view):
            return (
                running.runs(view, unit)[0].action if unit.kind.role == "train" else driver.order(view, unit)
            )
        return None

    def _run_trains(self, view: State) -> Action | None:
        assert self._outlook is not None
        for unit in view.units.values() if view.setting.trains and view.phase == "move" else ():
            leads = (
                unit.kind.role == "train" and unit.leads and unit.fate_turn is None and view.commands(unit)
            )
            if leads and (action := Engineer(view, unit, self._outlook.own).order()):
                self._last_progress = view.turn
                return action
        return None

    def _unload(self, view: State) -> Dismount | None:
        """Infantry cannot fight from inside a truck, so they get out unless they are bound for an exit."""
        assert self._outlook is not None
        for unit in view.fielded[self._side] if view.phase == "move" else ():
            if unit.berth == "in" and riders.can_dismount(view, unit) and not self._outlook.own.exits(unit):
                return Dismount(unit.id)
        return None
