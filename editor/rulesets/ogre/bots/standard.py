"""The default opponent. It plays any side of any scenario, and takes its aims from the scenario's data."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from random import Random

from ....engine.advice import Advice
from ....engine.places import nearest
from .. import arrivals, movement
from ..actions import Action, Attack, EndPhase, Overrun, Ram
from ..game import OgreGame
from ..state import State
from ..unit import Unit
from . import reasons
from .gunnery import Gunner
from .manoeuvre import Driver
from .outlook import Outlook
from .specialists import Specialists
from .temper import EVEN_TEMPER, Temper

_END = EndPhase()
# A unit that is off the map moves after all those that are on it.
_FAR_BEHIND = 10_000
_CHARGES = (Ram, Overrun)


class StandardBot:
    """It neither moves nor fires the units that it `leaves`, unless the rules insist."""

    def __init__(
        self,
        game: OgreGame,
        side: str,
        random: Random,
        leaves: Callable[[Unit], bool] | None = None,
        temper: Temper = EVEN_TEMPER,
    ) -> None:
        self._game, self._side, self._random, self._temper = game, side, random, temper
        self._leaves = leaves or (lambda unit: False)
        self._staff: tuple[Outlook, Specialists] | None = None
        self._phase: object = None
        self._driver: Driver | None = None
        self._gunner: Gunner | None = None
        # The units that have yet to move, the next one last.
        self._agenda: list[int] = []
        # There may still be an overrun worth making in this phase.
        self._storming = False
        # Who chose the latest action.
        self._author: object = None

    def decide(self, view: State) -> Action:
        outlook, specialists = self._staff or self._muster(view)
        self._author = specialists
        if view.agenda:
            return specialists.answer(view)
        if view.phase == "setup":
            return specialists.set_up(view)
        if self._phase != (view.turn, view.phase, view.player):
            self._phase = view.turn, view.phase, view.player
            self._driver = self._gunner = None
        if view.phase == "fire":
            action = (
                specialists.before_fire(view) or self._attack(view, outlook) or specialists.after_fire(view)
            )
        else:
            action = self._move(view, outlook, specialists) or specialists.after_moves(view)
        if action is None:
            self._phase = self._author = None
        return action or _END

    def advise(self, view: State) -> Advice:
        """It asks a twin, so that a hint changes nothing."""
        twin = StandardBot(self._game, self._side, copy(self._random), self._leaves, self._temper)
        outlook, specialists = twin._muster(view)
        if self._staff:
            outlook.pace = copy(self._staff[0].pace)
        action = twin.decide(view)
        driver, gunner = twin._driver, twin._gunner
        if gunner and twin._author is gunner and isinstance(action, Attack):
            return reasons.of_attack(view, action, gunner.gain)
        if driver and twin._author is driver:
            if driver.verdict:
                unit = driver.verdict.unit
                open_to = {*movement.moves(view, unit), *(() if unit.at is None else (unit.at,))}
                return reasons.of_order(view, outlook.grid, action, driver.verdict, open_to)
            assert isinstance(action, Overrun)
            return reasons.of_assault(action, driver.gain)
        if twin._author is None:
            done = "No attack worth making is left." if gunner else "No unit would gain by moving farther."
            return Advice(action, (done,))
        return Advice(action, (specialists.why,) if specialists.why else ())

    def _muster(self, view: State) -> tuple[Outlook, Specialists]:
        outlook = Outlook(view, self._side, self._temper)
        self._staff = outlook, Specialists(view, outlook, self._random, self._leaves)
        return self._staff

    def _attack(self, view: State, outlook: Outlook) -> Action | None:
        self._gunner = gunner = self._gunner or Gunner(view, outlook, self._leaves)
        attack = gunner.next_attack(view)
        self._author = gunner if attack else self._author
        return attack

    def _move(self, view: State, outlook: Outlook, specialists: Specialists) -> Action | None:
        if self._driver is None:
            outlook.pace.note(view)
        if view.passing is None and (action := specialists.before_moves(view)):
            return action
        driver = self._driver or self._brief(view, outlook)
        action = self._next_order(view, driver, specialists)
        self._author = driver if action else self._author
        return action

    def _brief(self, view: State, outlook: Outlook) -> Driver:
        self._driver = driver = Driver(view, outlook, self._random)
        enemies, second = driver.threats.places, view.phase == "second_move"
        # Those in front go first, and so make room for those behind.
        order = []
        for unit in (*view.fielded[self._side], *(() if second else view.waiting(self._side))):
            if (unit.kind.second_move if second else unit.kind.move) and not self._leaves(unit):
                order.append((_FAR_BEHIND if unit.at is None else nearest(unit.at, enemies), unit.id))
        self._agenda = [unit_id for _, unit_id in sorted(order, reverse=True)]
        self._storming = view.setting.overruns
        return driver

    def _assault(self, view: State, driver: Driver, specialists: Specialists) -> Overrun | None:
        waiting = (view.units[each] for each in self._agenda if each in view.units)
        return driver.assault(view, waiting, lambda unit: not specialists.reserves(view, unit))

    def _next_order(self, view: State, driver: Driver, specialists: Specialists) -> Action | None:
        agenda, units = self._agenda, view.units
        if view.passing is not None:
            return driver.order(view, units[view.passing])
        if self._storming:
            if assault := self._assault(view, driver, specialists):
                return assault
            self._storming = False
        while agenda:
            unit = units.get(agenda.pop())
            if unit and movement.can_move(view, unit) and not specialists.reserves(view, unit):
                action = driver.order(view, unit)
                if isinstance(action, _CHARGES):
                    agenda.append(unit.id)
                if action:
                    return action
        # One that may not wait can find room at its entrance only once others have moved on.
        for unit in arrivals.due(view):
            if unit.kind.role != "train" and (action := driver.order(view, unit)):
                return action
        return None
