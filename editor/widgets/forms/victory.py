"""The forms for the end of the game and for a victory level."""

from __future__ import annotations

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ...edits import items
from ...edits.paths import Path
from ...engine.card import Words
from ...model.expressions import ALWAYS
from ...model.problems import Where
from ...model.victory import Level, Rematch, Victory
from ..labels import label
from .choices import reference
from .conditions import condition_editor, condition_list
from .form import Form
from .ladder import ladder_view, trouble_note
from .layout import card, column, heading, indented, note, row, stretched, table
from .numbers import amount
from .part import PartForm
from .presets import preset_button
from .reading import LadderReading, reads_as
from .scoring import score_form

_FIRST_DEADLINE = 10
_FIRST_QUIET_SPELL = 3
_PRESETS = ("destroy", "escape", "hold", "survive", "lead", "bands")
_NEEDS = {"escape": "Scenario.exits", "hold": "Scenario.zones"}


def _switch(form: Form, path: Path, what: str, help: str) -> QWidget:
    return form.check(path, what, form.get(path), lambda on: form.set(path, on, what), help)


def _optional(form: Form, path: Path, what: str, start: object, help: str = "") -> QWidget:
    """Ticked while the value at the path is not None."""
    on = form.get(path) is not None
    return form.check((*path, "on"), what, on, lambda now: form.set(path, start if now else None, what), help)


def _presets(form: Form) -> QWidget:
    widget = QWidget()
    grid = QGridLayout(widget)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(4)
    for index, name in enumerate(each for each in _PRESETS if form.plays(_NEEDS.get(each, ""))):
        button = preset_button(form, name)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        grid.addWidget(button, *divmod(index, 2))
    return widget


def _link(form: Form, path: Path, where: Where, text: str) -> QWidget:
    edit = form.tool((*path, "edit"), "Edit it", "pencil-outline", lambda: form.document.select(where))
    return card(row(stretched(label(text, wrap=True)), edit))


def _points(form: Form, path: Path) -> QWidget:
    scenario, words = form.scenario, Words(form.survey)
    rules = [
        _link(form, (*path, "scoring", index), Where(part="score", id=score.id), words.score(score))
        for index, score in enumerate(scenario.victory.scoring)
    ]
    rules += [
        _link(form, ("triggers", index), Where(part="trigger", id=trigger.id), words.trigger(trigger))
        for index, trigger in enumerate(scenario.triggers)
        if any(effect.kind == "points" for effect in trigger.effects)
    ]

    def add() -> None:
        changed, where = items.add_score(form.scenario)
        form.document.commit("Add a scoring rule", changed)
        form.document.select(where)

    return column(
        _switch(
            form,
            (*path, "standard_points"),
            "Standard points for enemy losses",
            "Each side scores the rulebook's value of each enemy unit that is destroyed or captured.",
        ),
        *rules,
        row(form.button((*path, "scoring", "add"), "Add a scoring rule", "plus", add))
        if scenario.sides
        else None,
        row(preset_button(form, "income")) if form.plays("Scenario.triggers") else None,
    )


def _ending(form: Form, path: Path) -> QWidget:
    victory: Victory = form.get(path)
    last, ends = (*path, "last_turn"), (*path, "ends")
    left = "no side has" if victory.plays_on else "only one side has"

    return column(
        note(f"When {left} units on the map or waiting to enter, and also:"),
        _optional(form, last, "After a set turn", _FIRST_DEADLINE),
        None if victory.last_turn is None else indented(amount(form, last, "Last turn", 1, depth=1)),
        note("As soon as any of these holds:") if victory.ends else None,
        condition_list(form, ends, next((side.id for side in form.scenario.sides), None), read=True),
    )


def _rare(form: Form, path: Path) -> QWidget:
    victory: Victory = form.get(path)
    consent, rematch = (*path, "consent"), (*path, "rematch")
    quiet = tie = None
    if victory.consent is not None:
        quiet = indented(
            note("After this many turns without combat:"), amount(form, consent, "Quiet turns", 0, depth=1)
        )
    if victory.rematch is not None:
        tie = indented(
            note("Equal results go to whoever destroyed more, by:"),
            reference(form, (*rematch, "tie_break"), "Tie-break", form.rules.measures, "No tie-break"),
        )
    return column(
        _switch(
            form,
            (*path, "plays_on"),
            "The last side plays on alone",
            "The game goes on when it has no enemies left, as when it has yet to reach an exit.",
        )
        if form.plays("Victory.plays_on")
        else None,
        _optional(form, consent, "The sides may agree to stop", _FIRST_QUIET_SPELL)
        if form.plays("Victory.consent")
        else None,
        quiet,
        _optional(
            form, rematch, "Two games, swapping sides", Rematch(), "The greater win takes the match (1.04)."
        ),
        tie,
        row("Give up after", form.number((*path, "turn_cap"), "Turn cap", 1, 1000), "turns"),
        note("Such a game is unfinished, not drawn."),
        row("On time", form.text((*path, "timeout"), "Result when a clock runs out")),
        note("The name of the result when a side's chess clock runs out. That side loses."),
    )


def victory_form(form: Form, path: Path) -> QWidget:
    victory: Victory = form.get(path)
    rare = ("plays_on", "consent", "rematch", "turn_cap", "timeout")
    in_use = any(getattr(victory, name) != Victory.model_fields[name].default for name in rare)
    presets = [heading("Add a way to win"), _presets(form)]
    levels = [note("When the game ends, the first level that holds is the result."), ladder_view(form)]
    return column(
        *(levels + presets if victory.levels else [*presets, heading("Levels"), *levels]),
        heading("Victory points"),
        _points(form, path),
        heading("The game ends"),
        _ending(form, path),
        form.fold((*path, "more"), lambda: _rare(form, path), in_use=in_use),
    )


def level_form(form: Form, path: Path) -> QWidget:
    level: Level = form.get(path)
    index = path[-1]
    assert isinstance(index, int)

    def said(words: Words) -> str:
        when = form.get(path).when
        result = f"{words.side(level.winner)} wins" if level.winner else "it is a draw"
        return f"{result} if {'no level above this one holds' if when == ALWAYS else words.condition(when)}"

    degree = form.number((*path, "degree"), "Degree of the win", 1, 9)
    form.named(
        degree, (*path, "degree"), "Degree", "From 1 for the least win. It compares the games of a match."
    )
    whole = Where(part="victory")
    return column(
        reads_as(form, said),
        table(
            ("Name", form.text((*path, "name"), "Name")),
            ("Winner", reference(form, (*path, "winner"), "Winner", form.scenario.sides, "Nobody: a draw")),
            ("Degree", row(degree, label("1 is the least win", "muted"))) if level.winner else None,
        ),
        heading("If, when the game ends"),
        condition_editor(form, (*path, "when"), level.winner, "No level above this one holds."),
        trouble_note(form, index, lambda: LadderReading(form.survey)),
        row(form.button((*path, "ladder"), "Show the ladder", "ladder", lambda: form.document.select(whole))),
    )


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
        lambda survey, score: Words(survey).score(score).removesuffix("."),
    ),
)
