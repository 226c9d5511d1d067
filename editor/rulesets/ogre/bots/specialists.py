"""What the standard bot does besides ordinary movement and fire. Each call gives one action, or None."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from .. import arrivals, decisions, riders
from ..actions import Action, Agree, Bid, Dismount, OfferEnd
from ..agenda import Bidding, Parley
from ..script import ending
from ..staging import bidding
from ..state import State, Unit
from ..train import running
from .deploying import Quartermaster
from .outlook import RESTLESS, Outlook
from .railway import Engineer
from .salvo import salvo

# With no enemy left, it ends the game after this many turns of getting nowhere.
_IDLE = 2
# The most by which a bid undercuts the designer's value, as a share of it.
_DARING = 0.2


class Specialists:
    def __init__(self, view: State, outlook: Outlook, random: Random, leaves: Callable[[Unit], bool]) -> None:
        self._outlook, self._random, self._leaves = outlook, random, leaves
        self._side = outlook.side
        self._quartermaster: tuple[object, Quartermaster] | None = None
        # The reason for the latest action.
        self.why = ""

    def answer(self, view: State) -> Action:
        if isinstance(view.decision, Bidding):
            return self._bid(view)
        if isinstance(view.decision, Parley) and self._outlook.pace.quiet(view) > 2 * RESTLESS:
            return Agree()
        return decisions.automatic(view)

    def set_up(self, view: State) -> Action:
        step = view.player, view.step
        if self._quartermaster is None or self._quartermaster[0] != step:
            self._quartermaster = step, Quartermaster(view, self._outlook, self._random)
        return self._quartermaster[1].decide(view)

    def before_moves(self, view: State) -> Action | None:
        return self._run_trains(view) or self._unload(view)

    def after_moves(self, view: State) -> Action | None:
        for unit in arrivals.due(view) if view.setting.trains else ():
            if unit.kind.role == "train":
                return running.runs(view, unit)[0].action
        return self._truce(view)

    def before_fire(self, view: State) -> Action | None:
        return None

    def after_fire(self, view: State) -> Action | None:
        return salvo(view, self._outlook)

    def reserves(self, view: State, unit: Unit) -> bool:
        """Ordinary movement is to leave this unit alone in this phase."""
        return False

    def _bid(self, view: State) -> Bid:
        """The designer's value is taken to be fair, and it dares a little beyond."""
        terms, usual, values = view.setting.scenario.bid, bidding.usual(view).value, bidding.choices(view)
        assert terms is not None
        dare = self._random.randint(0, round(abs(usual) * _DARING))
        return Bid(min(max(usual + (-dare if terms.wins == "lowest" else dare), values[0]), values[-1]))

    def _truce(self, view: State) -> OfferEnd | None:
        if view.phase != "move" or not ending.can_offer(view):
            return None
        quiet = view.turn - self._outlook.pace.last_harm
        if not ending.is_alone(view):
            return (
                OfferEnd() if quiet > RESTLESS * (1 if ending.is_content(view, self._side) else 2) else None
            )
        held = any(
            unit.at is None or unit.dormant or view.turn < max(unit.car.departs, force.moves_from(view))
            for unit in (*view.fielded[self._side], *view.waiting(self._side))
            for force in [view.setting.forces[unit.group]]
        )
        idle = view.turn - max(self._outlook.pace.last_harm, self._outlook.pace.last_progress)
        return OfferEnd() if idle >= (2 * RESTLESS if held else _IDLE) else None

    def _run_trains(self, view: State) -> Action | None:
        for unit in view.units.values() if view.setting.trains and view.phase == "move" else ():
            leads = (
                unit.kind.role == "train" and unit.leads and unit.fate_turn is None and view.commands(unit)
            )
            if leads and (action := Engineer(view, unit, self._outlook.own).order()):
                self._outlook.pace.last_progress = view.turn
                return action
        return None

    def _unload(self, view: State) -> Dismount | None:
        """Infantry cannot fight from inside a truck, so they get out unless they are bound for an exit."""
        for unit in view.fielded[self._side] if view.phase == "move" else ():
            if unit.berth == "in" and riders.can_dismount(view, unit) and not self._outlook.own.exits(unit):
                return Dismount(unit.id)
        return None
