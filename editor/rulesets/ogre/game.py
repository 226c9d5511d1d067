"""The Ogre rules, behind the interface that every game shares."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...engine import notation
from ...engine.dice import SeededDice
from ...engine.game import Dice, Event, IllegalAction, Status
from ...model.base import EMPTY
from ...model.scenario import Scenario
from . import actions as a
from . import (
    agenda,
    arrivals,
    attacks,
    decisions,
    movement,
    overrun,
    ramming,
    riders,
    sequence,
    setup,
    squads,
    stacking,
)
from .missiles import flight, interception
from .optional import demolition, views
from .play import Play
from .script import ending, markers, triggers
from .setting import Setting
from .staging import bidding, counters, packages, steps
from .state import State
from .tester import edits
from .train import running, yard


def _ram(play: Play, action: a.Ram) -> None:
    (overrun.ram if play.state.agenda else ramming.ram)(play, action)


def _volley(play: Play, task: agenda.Volley) -> bool:
    play.state.settle()
    if isinstance(task.attack, a.Attack):
        attacks.resolve(play, task.attack, task.at)
    else:
        demolition.resolve(play, task.attack)
    return False


# Each checks everything before it changes anything.
_RULES: Mapping[type, Callable[[Play, Any], None]] = {
    a.Buy: setup.buy,
    a.Deploy: setup.deploy,
    a.Sell: setup.sell,
    a.Bid: bidding.bid,
    a.Take: packages.take,
    a.Lay: counters.lay,
    a.Clear: counters.clear,
    a.Schedule: arrivals.schedule,
    a.Decline: arrivals.decline,
    a.Move: movement.move,
    a.Leave: movement.leave,
    a.Ram: _ram,
    a.Split: squads.split,
    a.Combine: squads.combine,
    a.StandApart: squads.stand_apart,
    a.Attack: attacks.attack,
    a.EndPhase: sequence.end_phase,
    a.Pass: decisions.let_pass,
    a.Overrun: overrun.overrun,
    a.Scrap: stacking.scrap,
    a.GroupSquads: squads.group,
    a.Mount: riders.mount,
    a.Dismount: riders.dismount,
    a.Demolish: demolition.demolish,
    a.Launch: flight.launch,
    a.Fly: flight.fly,
    a.Intercept: interception.intercept,
    a.RunTrain: running.run,
    a.SetSpeed: yard.set_speed,
    a.Uncouple: yard.uncouple,
    a.ArmTrain: yard.arm,
    a.BlockTrack: yard.block_track,
    a.Carry: markers.carry,
    a.Drop: markers.drop,
    a.Alert: triggers.alert,
    a.OfferEnd: ending.offer,
    a.Agree: ending.agree,
    a.TimeOut: ending.time_out,
    **edits.RULES,
}
_ACTIONS = notation.by_type(_RULES)
_COMBAT = (a.Attack, a.Ram, a.Overrun, a.Demolish, a.Launch)
# Each takes the head of the agenda a step on, or says that it waits for a player.
_TASKS: Mapping[type, Callable[[Play, Any], bool]] = {
    agenda.Overstack: stacking.wait,
    agenda.Grouping: lambda play, task: True,
    agenda.Dismounting: riders.wait,
    agenda.FireRound: overrun.fight,
    agenda.Steering: flight.steer,
    agenda.Interception: interception.wait,
    agenda.LaserDefense: interception.wait,
    agenda.Alerting: lambda play, task: True,
    agenda.Parley: lambda play, task: True,
    agenda.Bidding: lambda play, task: True,
    agenda.Staging: sequence.stage,
    agenda.Contact: overrun.begin,
    agenda.Volley: _volley,
    agenda.Running: running.roll_on,
    agenda.Closing: sequence.close,
}


def _carry_on(play: Play) -> None:
    """Until a player is needed."""
    state = play.state
    if state.agenda and _work_through(play):
        return
    if state.setting.script.cues and state.phase != "setup" and state.passing is None:
        triggers.fire(play, "any_time")
        if state.agenda and _work_through(play):
            return
    state.side = state.mover
    if play.eventful and (state.phase != "setup" or state.ledger.late):
        sequence.judge(play)


def _work_through(play: Play) -> bool:
    """Says whether the agenda waits for a player."""
    state = play.state
    while state.agenda:
        task = state.agenda[0]
        state.side = task.side
        if not _TASKS[type(task)](play, task):
            continue
        if task.side not in state.setting.neutral:
            return True
        answer = decisions.inert(state)
        _RULES[type(answer)](play, answer)
    return False


@lru_cache(maxsize=1024)
def _in_play(turn: int, side: str) -> Status:
    return Status(turn, side, None, EMPTY)


class OgreGame:
    def __init__(self, scenario: Scenario) -> None:
        self.setting = Setting(scenario)

    def start(self, dice: Dice) -> tuple[State, Sequence[Event]]:
        play = Play(State(self.setting, fielded={side: [] for side in self.setting.sides}), dice)
        triggers.prepare(play)
        steps.prepare(play)
        _carry_on(play)
        return play.state, play.events

    def status(self, state: State) -> Status:
        if state.result or state.seats:
            return Status(state.turn, None if state.result else state.side, state.result, state.seats)
        return _in_play(state.turn, state.side)

    def apply(self, state: State, action: a.Action, dice: Dice) -> Sequence[Event]:
        if state.result:
            raise IllegalAction("The game is over", "1.02")
        if state.passing is not None and not isinstance(
            action, a.Move | a.Ram | a.Leave | a.Overrun | a.TimeOut
        ):
            raise IllegalAction(*movement.must_move_on(state))
        if state.agenda and not isinstance(action, a.TimeOut):
            decisions.require_answer(state, action)
        play = Play(state, dice)
        # Losses in an overrun or a missile's flight end the game only once that is over.
        play.eventful = bool(state.agenda)
        _RULES[type(action)](play, action)
        if state.ledger.fought != state.turn and isinstance(action, _COMBAT):
            state.ledger = state.ledger._replace(fought=state.turn)
        _carry_on(play)
        return play.events

    def view(self, state: State, side: str | None) -> State:
        """It shares what it can with the state, so it must not be changed."""
        if side is None or not (self.setting.secrets or state.agenda or state.schedule or not state.turn):
            return state
        return views.view(state, side)

    def shown(self, state: State, side: str | None, events: Sequence[Event]) -> Sequence[Event]:
        return events if side is None else views.shown(state, side, events)

    def automatic(self, view: State) -> a.Action | None:
        return decisions.automatic(view) if view.agenda else None

    def refusal(self, view: State, action: a.Action) -> IllegalAction | None:
        """Why an action would be refused; None if it would not."""
        if isinstance(view.decision, agenda.Interception):
            # The view has no target for the missile, which could not fly on without one.
            return None if action in decisions.answers(view) else self._tried(view, action)
        return self._tried(view, action)

    def _tried(self, view: State, action: a.Action) -> IllegalAction | None:
        try:
            self.apply(view.copy(), action, SeededDice(0))
        except IllegalAction as refused:
            return refused
        return None

    def write(self, item: a.Action | Event) -> dict[str, Any]:
        return notation.write(self.setting.map.frame, item)

    def read_action(self, fields: Mapping[str, Any]) -> a.Action:
        action: a.Action = notation.read(self.setting.map.frame, fields, _ACTIONS, "action")
        return action
