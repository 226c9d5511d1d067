"""The Shellshock rules, behind the interface that every game shares."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...engine.game import Event
from ...engine.kit.actions import Done
from ...engine.kit.game import KitGame, Rule
from ...engine.kit.play import Play
from ...model.scenario import Scenario
from . import actions as a
from . import deployment, initiative, movement, sequence
from .events import EVENTS, Plotted
from .state import Setting, State

_RULES: Mapping[type, Rule[State]] = {
    Done: sequence.done,
    a.Deploy: deployment.deploy,
    a.Assign: sequence.assign,
    a.Move: sequence.move,
    a.Wait: sequence.move,
    a.Fire: sequence.fire,
}


class ShellshockGame(KitGame[State]):
    def __init__(self, scenario: Scenario) -> None:
        self.setting = Setting(scenario)
        super().__init__(State(self.setting), _RULES, EVENTS)

    def begin(self, play: Play[State]) -> None:
        sequence.begin(play)

    def view(self, state: State, side: str | None) -> State:
        if state.plot is None or side in (None, state.units[state.plot.unit].side):
            return state
        return movement.hidden(state)

    def shown(self, state: State, side: str | None, events: Sequence[Event]) -> Sequence[Event]:
        return [
            each
            for each in events
            if not isinstance(each, Plotted) or side in (None, state.units[each.unit].side)
        ]

    def automatic(self, view: State) -> a.Wait | a.Assign | None:
        if view.plot:
            return a.Wait()
        return None if view.drawn is None else a.Assign(initiative.chitless(view, view.side)[0].id)
