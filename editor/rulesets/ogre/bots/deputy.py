"""A bot that knows one job, with `standard` as its deputy for everything else."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ....engine.advice import Advice
from ..actions import Action
from ..game import OgreGame
from ..state import State
from ..unit import Unit
from .outlook import Outlook
from .standard import StandardBot


class Order(NamedTuple):
    action: Action
    # Puts it into words, which only a hint pays for.
    explain: Callable[[], Advice]


class Specialist(ABC):
    """In each phase it acts first. The deputy then plays the other units, and takes every decision."""

    def __init__(self, game: OgreGame, side: str, random: Random) -> None:
        self.game, self._side = game, side
        self._deputy = StandardBot(game, side, random, leaves=self.leads)
        self._outlook: Outlook | None = None
        self._phase: object = None

    @abstractmethod
    def leads(self, unit: Unit) -> bool:
        """The deputy must neither move nor fire it in this phase."""

    @abstractmethod
    def begin_phase(self, view: State) -> None: ...

    @abstractmethod
    def order(self, view: State) -> Order | None:
        """None when it has nothing to do now."""

    def outlook(self, view: State) -> Outlook:
        self._outlook = self._outlook or Outlook(view, self._side)
        return self._outlook

    def decide(self, view: State) -> Action:
        order = self._own_order(view)
        return order.action if order else self._deputy.decide(view)

    def advise(self, view: State) -> Advice:
        if order := self._own_order(view):
            return order.explain()
        return self._deputy.advise(view)

    def _own_order(self, view: State) -> Order | None:
        if view.decision is not None:
            return None
        if self._phase != (phase := (view.turn, view.phase, view.player, view.step)):
            self._phase = phase
            self.begin_phase(view)
        return self.order(view)
