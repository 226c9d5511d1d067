"""The form for a scoring rule."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits import items
from ...edits import victory as edits
from ...edits.paths import Path
from ...model.victory import Score
from .choices import reference
from .conditions import condition_editor
from .controls import Choice
from .form import Form
from .layout import column, heading, note, row, table
from .numbers import amount, details, fresh_count
from .reading import reads_as
from .selectors import units_picker

_REASONS: list[Choice] = [
    ("units", "Each unit or squad"),
    ("features", "Each map feature"),
    ("held", "Each hex held"),
    ("markers", "Each objective marker"),
    ("once", "Meeting a condition"),
]


def _reason(form: Form, path: Path) -> QWidget:
    score: Score = form.get(path)

    def store(reason: str) -> None:
        now: Score = form.get(path)
        enemies = items.enemy_destroyed(form.scenario, now.side).units.changed(state="destroyed")
        per = None if reason in ("units", "once") else fresh_count(form, reason, now.side)
        form.set(path, now.changed(units=enemies if reason == "units" else None, per=per), "scoring rule")

    current = "units" if score.units is not None else score.per.kind if score.per else "once"
    absent = {
        "features": not form.rules.sites,
        "held": not form.plays("Scenario.zones"),
        "markers": not form.plays("Scenario.markers"),
    }
    reasons: list[Choice] = [
        each for each in _REASONS if each and (each[0] == current or not absent.get(str(each[0])))
    ]
    return form.pick((*path, "for"), "What it scores for", reasons, current, store)


def _tables(form: Form, path: Path) -> QWidget | None:
    """Short cuts to the two tables that scenarios use."""
    score: Score = form.get(path)
    if not isinstance(score.points, int | float):
        return None

    def button(name: str, help: str, edit: edits.Tabulate) -> QWidget:
        def run() -> None:
            form.set(path, edit(form.get(path), round(form.get(path).points)), "points")

        return form.button((*path, name.replace(" ", "-").lower()), name, "table", run, help)

    counts = score.units is not None or score.per is not None
    return row(
        button("By turn", "The points depend on the turn on which it happens.", edits.by_turn),
        button("By count", "So many points in all for one, so many for two.", edits.by_count)
        if counts
        else None,
    )


def score_form(form: Form, path: Path) -> QWidget:
    score: Score = form.get(path)
    counts = score.units is not None or score.per is not None

    def condition() -> QWidget:
        return condition_editor(form, (*path, "when"), score.side, "Always.")

    return column(
        reads_as(form, lambda words: words.score(form.get(path))),
        table(
            ("Side", reference(form, (*path, "side"), "Side that scores", form.scenario.sides)),
            ("For", _reason(form, path)),
        ),
        *(units_picker(form, (*path, "units"), stated=True) if score.units is not None else ()),
        details(form, (*path, "per")),
        heading("Points for each" if counts else "Points"),
        amount(form, (*path, "points"), "Points", decimals=2),
        _tables(form, path),
        note("These are on top of any standard points. Negative points are a penalty."),
        *(
            [
                form.fold(
                    (*path, "more"),
                    condition,
                    "Only if",
                    in_use=bool(getattr(score.when, "conditions", True)),
                )
            ]
            if counts
            else [heading("If"), condition()]
        ),
    )
