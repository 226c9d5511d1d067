"""Trying set-up actions on a copy of a position."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ....engine.ledger import Ledger
from .. import actions as a
from .. import riders, setup, squads
from ..play import Play
from ..setting import Setting
from ..state import State
from . import packages

_RULES: Mapping[type, Callable[[Play, Any], None]] = {
    a.Buy: setup.buy,
    a.Deploy: setup.deploy,
    a.Sell: setup.sell,
    a.Take: packages.take,
    a.Split: squads.split,
    a.Combine: squads.combine,
    a.Mount: riders.mount,
    a.Dismount: riders.dismount,
}


class _NoDice:
    def roll(self, faces: int = 6) -> int:
        raise AssertionError("set-up needs no dice")


class Rehearsal:
    """A position of its own, and the actions that led to it."""

    def __init__(self, view: State) -> None:
        self.state = view.copy()
        self.play = Play(self.state, _NoDice())
        self.actions: list[a.Action] = []

    @staticmethod
    def opening(setting: Setting, ledger: Ledger) -> Rehearsal:
        """The units that the scenario gives, with every group free to set up."""
        trial = Rehearsal(State(setting, fielded={side: [] for side in setting.sides}, ledger=ledger))
        setup.muster(trial.play)
        return trial

    def branch(self) -> Rehearsal:
        other = Rehearsal(self.state)
        other.actions = list(self.actions)
        return other

    def do(self, action: a.Action, rule: Callable[[Play, Any], None] | None = None) -> None:
        """Raises IllegalAction."""
        (rule or _RULES[type(action)])(self.play, action)
        self.actions.append(action)

    def do_for(self, side: str, action: a.Action) -> None:
        self.state.side = side
        self.do(action)
