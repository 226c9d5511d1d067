"""The form for a trigger: when, if and then."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...edits.starts import STARTS, Start, started
from ...engine.card import Words
from ...engine.survey import Survey
from ...model.expressions import ALWAYS
from ...model.triggers import Trigger
from .conditions import condition_editor
from .controls import Choice, including
from .effects import effect_list
from .form import Form
from .layout import card, column, heading, row, table
from .turns import back_to_timeline, turn_span

_MOMENTS: list[Choice] = [
    ("turn_start", "At the start of a side's turn"),
    ("after_movement", "After a side's movement"),
    ("after_fire", "After a side's fire"),
    ("turn_end", "At the end of a side's turn"),
    ("round_end", "When every side has played"),
    ("any_time", "After any move or attack"),
]


def trigger_form(form: Form, path: Path) -> QWidget:
    trigger: Trigger = form.get(path)
    repeats = (*path, "repeats")

    def reading() -> str:
        return Words(Survey(form.scenario, form.rules)).trigger(form.get(path))

    def retime(moment: str) -> None:
        now = form.get(path)
        form.set(path, now.changed(moment=moment, side=None if moment == "round_end" else now.side), "moment")

    turns: list[Choice] = [(None, "anyone's turn")]
    turns += [(side.id, f"{side.name}'s turn") for side in form.scenario.sides if not side.neutral]
    whose = form.choice((*path, "side"), "In whose turn", including(turns, trigger.side, "(removed)"))
    blank = not trigger.effects and trigger.when == ALWAYS and form.scenario.sides
    return column(
        table(("Name", row(form.text((*path, "name"), "Name"), back_to_timeline(form, path)))),
        _starts(form, path) if blank else card(form.named(form.live(reading), (*path, "words"), "Reads as")),
        heading("When"),
        form.pick((*path, "moment"), "Moment", _MOMENTS, trigger.moment, retime),
        row("in", whose) if trigger.moment != "round_end" or trigger.side else None,
        turn_span(form, path),
        form.check(
            repeats,
            "Every time, not just once",
            trigger.repeats,
            lambda on: form.set(repeats, on, "trigger"),
            "Otherwise it fires once in a game. It never fires twice in one side's turn.",
        ),
        heading("If"),
        condition_editor(form, (*path, "when"), trigger.side, "Always."),
        heading("Then"),
        effect_list(form, (*path, "effects")),
    )


def _starts(form: Form, path: Path) -> QWidget:
    def begin(start: Start) -> None:
        form.document.commit(start.name, started(form.scenario, form.get(path), start))

    buttons = (
        form.button((*path, "start", each.id), each.name, "flash-outline", partial(begin, each), each.help)
        for each in STARTS
    )
    return card("Start from one of these, or build it below.", *buttons)
