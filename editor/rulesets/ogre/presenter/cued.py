"""The decisions that a scenario's own rules ask for."""

from __future__ import annotations

from ....engine.display import Button, Pick, Preview, Screen, Section
from ....engine.game import IllegalAction
from ....engine.places import hex_of
from ..actions import Action, Agree, Alert, Pass
from ..agenda import Alerting
from ..script.events import RULE
from ..state import State
from .pieces import CONFIRM, PASS, counted, declining, pointed_at, side_of, tokens, unit_button


class Rousing:
    """Picks the dormant units to roll for."""

    def __init__(self) -> None:
        self._picked: list[int] = []

    def screen(self, view: State) -> Screen:
        task = _task(view)
        units = [view.units[each] for each in task.units]
        places = {unit.id: "Off the map" if unit.at is None else view.ground.label(unit.at) for unit in units}
        buttons = (
            unit_button(view, unit, places[unit.id], "Rolls for it.", unit.id in self._picked)
            for unit in units
        )
        needs = "a 1" if task.needs == 1 else f"{task.needs} or less"
        more = Button(
            "fill", "Pick the rest", "Uses the picks that are left.", len(self._picked) < task.picks, key="A"
        )
        return Screen(
            "",
            f"Pick up to {counted(task.picks, 'unit')}, here or on the map. Each is alerted on {needs}.",
            tokens(view, self._picked, task.units),
            {hex_of(unit.at): "place" for unit in units if unit.at is not None},
            (Section("", (more,)), Section("Dormant units", tuple(buttons))),
            confirm=Button(CONFIRM, f"Roll for {counted(len(self._picked), 'unit')}", "", bool(self._picked)),
            advance=declining("Roll for none", "They all stay dormant."),
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        task = _task(view)
        verb, _, detail = (pick.button or "").partition(":")
        if verb in (CONFIRM, PASS):
            picked, self._picked = self._picked, []
            return Alert(tuple(picked) if verb == CONFIRM else ())
        if verb == "fill":
            self._picked = list(dict.fromkeys((*self._picked, *task.units)))[: task.picks]
            return None
        meant = [int(detail)] if verb == "unit" else [unit.id for unit in pointed_at(view, pick)]
        unit = next((each for each in meant if each in task.units), None)
        if unit is None:
            raise IllegalAction("Only a dormant unit with a green frame can be rolled for", RULE)
        if unit in self._picked:
            self._picked.remove(unit)
        elif len(self._picked) == task.picks:
            raise IllegalAction(f"Pick no more than {task.picks}", RULE)
        else:
            self._picked.append(unit)
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return None


class Parleying:
    def screen(self, view: State) -> Screen:
        outcome = view.setting.referee.outcome(view)
        winner = f", to {side_of(view, outcome.winner).name}" if outcome.winner else ""
        return Screen(
            "",
            f"{side_of(view, view.mover).name} offers to end the game. "
            f"The result would be “{outcome.level}”{winner}.",
            tokens(view),
            sections=(Section("", (Button("agree", "Agree to stop", "The game ends as it now stands."),)),),
            advance=declining("Fight on", "The offer may be made again in a later turn."),
        )

    def pick(self, view: State, pick: Pick) -> Action | None:
        return Agree() if pick.button == "agree" else Pass() if pick.button == PASS else None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return None


def _task(view: State) -> Alerting:
    assert isinstance(view.decision, Alerting)
    return view.decision
