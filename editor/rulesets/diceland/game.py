"""The Diceland rules, behind the interface that every game shares."""

from __future__ import annotations

from collections.abc import Mapping

from ...engine.kit.actions import Done
from ...engine.kit.game import KitGame, Rule
from ...engine.kit.play import Play
from ...model.scenario import Scenario
from . import actions as a
from . import opening, turns
from .events import EVENTS
from .state import Setting, State

_RULES: Mapping[type, Rule[State]] = {
    Done: opening.done,
    a.Orient: opening.orient,
    a.ChooseFirst: opening.choose_first,
    a.Place: opening.place,
    a.Throw: turns.throw,
    a.Maneuver: turns.maneuver,
    a.Shoot: turns.shoot,
    a.Command: turns.command,
    a.Pass: turns.let_pass,
}


class DicelandGame(KitGame[State]):
    def __init__(self, scenario: Scenario) -> None:
        self.setting = Setting(scenario)
        super().__init__(State(self.setting), _RULES, EVENTS)

    def begin(self, play: Play[State]) -> None:
        opening.begin(play)
