"""The form for a game that begins in the middle of a turn."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ....engine.card import Words
from ....engine.card.resumed import details
from ....model.base import find
from ....model.resumption import Resumption
from ..controls import Choice
from ..form import Form
from ..layout import column, note, row, table

_PATH = ("resumption",)
_MOST_DETAILS = 12


def resumption_form(form: Form) -> QWidget:
    scenario, sandbox = form.scenario, form.survey.rules.sandbox
    sides: list[Choice] = [(side.id, side.name) for side in scenario.sides if not side.neutral]
    resumption = scenario.resumption or Resumption()

    def store(**changes: object) -> None:
        new = resumption.changed(**changes)
        form.set(_PATH, None if new == Resumption() else new, "how play begins")

    def pick_side(side: str | None) -> None:
        store(side=side, phase=side and resumption.phase, player="")

    def forget() -> None:
        store(riders={}, states={}, carried={}, held={}, fired=(), last_combat=0)

    turns: list[Choice] = [(None, "Nobody yet: the usual start"), None, *sides]
    rows = [("Turn of", form.pick((*_PATH, "side"), "Whose turn", turns, resumption.side, pick_side))]
    if sandbox and (side := find(scenario.sides, resumption.side)):
        phases: list[Choice] = [(each.id, each.name) for each in sandbox.phases]
        phase = resumption.phase or sandbox.phases[0].id
        rows.append(
            ("Phase", form.pick((*_PATH, "phase"), "Phase", phases, phase, lambda it: store(phase=it)))
        )
        if side.players[1:]:
            players: list[Choice] = [(name, name) for name in side.players]
            acting = resumption.player or side.players[0]
            box = form.pick((*_PATH, "player"), "Player", players, acting, lambda it: store(player=it))
            rows.append(("Player", box))
    lines = list(details(Words(form.survey), resumption))
    more = [f"And {len(lines) - _MOST_DETAILS} more, on the card."] if lines[_MOST_DETAILS:] else []
    help = "Every unit begins fresh and on foot, with only its damage"
    return column(
        table(*rows),
        note("The sides before it have already played in turn 1.") if resumption.side else None,
        note("\n".join([*lines[:_MOST_DETAILS], *more])) if lines else None,
        row(form.button((*_PATH, "forget"), "Forget these", "eraser", forget, help)) if lines else None,
    )
