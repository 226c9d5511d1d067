"""The forms for the end of the game, a victory level and a scoring rule."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits import items
from ...edits.paths import Path
from ...engine.survey import Survey
from ...model.problems import counted
from ...model.victory import Level, Score, Victory
from .conditions import condition_editor, condition_list
from .form import Form
from .layout import column, heading, note, row, table
from .part import PartForm
from .pickers import amount, side_choices, units_picker

_FIRST_DEADLINE = 10


def victory_form(form: Form, path: Path) -> QWidget:
    victory: Victory = form.get(path)
    standard, last = (*path, "standard_points"), (*path, "last_turn")
    timed = victory.last_turn is not None
    return column(
        note("When the game ends, the first victory level in the Scenario list that holds is the result."),
        table(("If none holds", form.text((*path, "draw"), "Result if no level holds"))),
        heading("Victory points"),
        form.check(
            standard,
            "Standard points for enemy losses",
            victory.standard_points,
            lambda on: form.set(standard, on, "standard points"),
            "Each side scores the rulebook's value of each enemy unit that is destroyed or captured.",
        ),
        note("Add scoring rules in the Scenario list for objectives and escapes."),
        heading("The game ends"),
        note("When only one side has units on the map or waiting to enter, and also:"),
        row(
            form.check(
                (*last, "on"),
                "After turn" if timed else "After a set turn",
                timed,
                lambda on: form.set(last, _FIRST_DEADLINE if on else None, "last turn"),
            ),
            amount(form, last, "Last turn", 1) if timed else None,
        ),
        note("As soon as any of these holds:") if victory.ends else None,
        condition_list(form, (*path, "ends"), next((side.id for side in form.scenario.sides), None)),
        heading("Stalemate"),
        row("Give up after", form.number((*path, "turn_cap"), "Turn cap", 1, 1000), "turns"),
        note("Such a game is unfinished, not drawn."),
    )


def level_form(form: Form, path: Path) -> QWidget:
    level: Level = form.get(path)
    return column(
        table(
            ("Name", form.text((*path, "name"), "Name")),
            (
                "Winner",
                form.choice((*path, "winner"), "Winner", [*side_choices(form), (None, "Nobody: a draw")]),
            ),
        ),
        heading("If, when the game ends"),
        condition_editor(form, (*path, "when"), level.winner, "No level above this one holds."),
    )


def score_form(form: Form, path: Path) -> QWidget:
    return column(
        table(
            ("Side", form.choice((*path, "side"), "Side that scores", side_choices(form))),
            ("Points", amount(form, (*path, "points"), "Points")),
        ),
        heading("For each unit, or squad, of"),
        *units_picker(form, (*path, "units"), stated=True),
        note("These are on top of any standard points. Negative points are a penalty."),
    )


def _score_text(survey: Survey, score: Score) -> str:
    points = survey.value(score.points)
    state = ((score.units and score.units.state) or "").replace("_", " ")
    worth = "points" if points is None else counted(points, "point")
    return f"{survey.side_name(score.side)}: {worth} a unit {state}".strip()


PARTS = (
    PartForm("victory", "Victory", victory_form, "trophy-outline"),
    PartForm(
        "level",
        "Victory level",
        level_form,
        "medal-outline",
        "Add a victory level",
        lambda old, rules: items.add_level(old),
    ),
    PartForm(
        "score",
        "Scoring rule",
        score_form,
        "star-outline",
        "Add a scoring rule",
        lambda old, rules: items.add_score(old),
        _score_text,
    ),
)
