"""The default opponent. It plays any side of any scenario, and takes its aims from the scenario's data."""

from __future__ import annotations

from random import Random

from ....engine.places import DISTANCE
from .. import decisions, movement
from ..actions import Action, EndPhase, Overrun, Ram
from ..game import OgreGame
from ..state import State, Unit
from .deploying import Quartermaster
from .gunnery import Gunner
from .manoeuvre import Driver
from .outlook import Outlook
from .salvo import salvo

# After this many turns with no harm done on either side, it stops caring about danger.
_PATIENCE = 6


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

    def decide(self, view: State) -> Action:
        if view.decision is not None:
            return decisions.automatic(view)
        if self._phase != (view.turn, view.phase, view.player, view.step):
            self._phase = view.turn, view.phase, view.player, view.step
            self._staff = self._brief(view)
        match self._staff:
            case Quartermaster():
                return self._staff.decide(view)
            case Driver():
                return self._next_move(view, self._staff) or EndPhase()
            case _:
                assert self._staff is not None
                return self._staff.next_attack(view) or salvo(view, self._staff.outlook) or EndPhase()

    def _brief(self, view: State) -> Quartermaster | Driver | Gunner:
        outlook = self._outlook = self._outlook or Outlook(view, self._side)
        if view.phase == "setup":
            return Quartermaster(view, outlook, self._random)
        if view.phase == "fire":
            return Gunner(view, outlook)
        harm = sum(view.standard_points(side) for side in view.setting.sides)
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
        return Driver(view, outlook, self._random, nerve)

    def _next_move(self, view: State, driver: Driver) -> Action | None:
        if view.passing is not None:
            self._agenda.append(view.passing)
        while self._agenda:
            unit = view.units.get(self._agenda.pop())
            if unit and movement.can_move(view, unit) and (action := driver.order(view, unit)):
                if isinstance(action, Ram | Overrun):
                    self._agenda.append(unit.id)
                return action
        return None
