"""The Ogre rules, behind the interface that every game shares."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...engine.dice import SeededDice
from ...engine.game import Dice, Event, IllegalAction, Status
from ...model.scenario import Scenario
from . import actions as a
from . import fire, movement, notation, ramming, sequence, setup, squads
from .play import Play
from .setting import Setting
from .state import State

# Each checks everything before it changes anything.
_RULES: Mapping[type, Callable[[Play, Any], None]] = {
    a.Buy: setup.buy,
    a.Deploy: setup.deploy,
    a.Sell: setup.sell,
    a.Move: movement.move,
    a.Leave: movement.leave,
    a.Ram: ramming.ram,
    a.Split: squads.split,
    a.Combine: squads.combine,
    a.StandApart: squads.stand_apart,
    a.Attack: fire.attack,
    a.EndPhase: sequence.end_phase,
}


class OgreGame:
    def __init__(self, scenario: Scenario) -> None:
        self.setting = Setting(scenario)

    def start(self, dice: Dice) -> tuple[State, Sequence[Event]]:
        play = Play(State(self.setting, fielded={side: [] for side in self.setting.sides}), dice)
        sequence.begin(play)
        return play.state, play.events

    def status(self, state: State) -> Status:
        return Status(state.turn, None if state.result else state.side, state.result)

    def apply(self, state: State, action: a.Action, dice: Dice) -> Sequence[Event]:
        if state.result:
            raise IllegalAction("The game is over", "1.02")
        if state.passing is not None and not isinstance(action, a.Move | a.Ram | a.Leave):
            raise IllegalAction(*movement.must_move_on(state))
        play = Play(state, dice)
        _RULES[type(action)](play, action)
        if play.eventful:
            sequence.judge(play)
        return play.events

    def view(self, state: State, side: str) -> State:
        """Nothing is hidden under these rules, so a side sees the position itself. It must not change it."""
        return state

    def refusal(self, view: State, action: a.Action) -> IllegalAction | None:
        """Why an action would be refused; None if it would not."""
        try:
            self.apply(view.copy(), action, SeededDice(0))
        except IllegalAction as refused:
            return refused
        return None

    def write(self, item: a.Action | Event) -> dict[str, Any]:
        return notation.write(self.setting, item)

    def read_action(self, fields: Mapping[str, Any]) -> a.Action:
        return notation.read_action(self.setting, fields)
