"""The turn timeline, with its dice tables and triggers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...edits.timeline import add_reinforcements, add_table, add_trigger
from ...model.problems import Where
from ...model.scenario import Scenario
from ..timeline.chart import Chart
from ..timeline.window import HINT, TimelineWindow
from .form import Form
from .layout import column, heading, note, row
from .part import PartForm
from .pickers import named_choices
from .tables import table_form
from .triggers import trigger_form
from .turns import optional

_NAME: Path = ("timeline",)
_A_SHORT_GAME = 10


def timeline_form(form: Form, path: Path) -> QWidget:
    current = (*_NAME, "lane")
    chart = form.named(Chart(form.document, form.recall(current, 0)), _NAME, "Timeline")
    chart.pointed.connect(partial(form.remember, current))
    form.watch(chart.follow)
    larger = form.button(
        (*_NAME, "window"),
        "Open in a larger window",
        "open-in-new",
        partial(TimelineWindow.show_for, form.document),
        "It stays open beside the forms.",
    )
    last_turn = ("victory", "last_turn")
    return column(
        row(larger) if chart.lanes else None,
        chart,
        note(HINT if chart.lanes else "Nothing depends on the turn yet: every force starts on the map."),
        optional(
            form,
            last_turn,
            ("The game has a last turn", "The last turn is"),
            "Last turn",
            lambda: _A_SHORT_GAME,
        ),
        heading("Add"),
        _adders(form),
    )


def _adders(form: Form) -> QWidget:
    sides = [side for side in form.scenario.sides if not side.neutral]
    whose = (*_NAME, "side")

    def adder(name: str, text: str, help: str, add: Callable[[], tuple[Scenario, Where]]) -> QWidget:
        def run() -> None:
            scenario, where = add()
            form.document.commit(f"Add {text.lower()}", scenario)
            form.document.select(where)

        return form.button((*_NAME, "add", name), text, "plus", run, help)

    trigger = (
        adder(
            "trigger",
            "A trigger",
            "Something that happens when a condition holds.",
            lambda: add_trigger(form.scenario),
        )
        if form.plays("Scenario.triggers")
        else None
    )
    if not sides:
        return column(trigger)
    chosen = next((side.id for side in sides if side.id == form.recall(whose)), sides[-1].id)
    side = form.pick(whose, "Whose reinforcements", named_choices(sides), chosen, lambda new: None)
    side.activated.connect(lambda: form.remember(whose, side.value))
    return column(
        row("for", side),
        adder(
            "group",
            "Scheduled reinforcements",
            "A force that enters on a set turn, or on one chosen in secret.",
            lambda: add_reinforcements(form.scenario, side.value),
        ),
        adder(
            "table",
            "A dice table",
            "Reinforcements that are rolled for each turn.",
            lambda: add_table(form.scenario, side.value),
        )
        if form.plays("Scenario.tables")
        else None,
        trigger,
    )


PARTS = (
    PartForm("timeline", "Timeline", timeline_form, "timeline-clock-outline", "Add reinforcements"),
    PartForm(
        "table", "Dice table", table_form, "dice-5-outline", "Add a dice table", lambda old, _: add_table(old)
    ),
    PartForm(
        "trigger", "Trigger", trigger_form, "flash-outline", "Add a trigger", lambda old, _: add_trigger(old)
    ),
)
