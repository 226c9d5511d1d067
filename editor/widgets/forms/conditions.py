"""Conditions as sentences made of drop-downs."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits.items import enemy_destroyed
from ...edits.paths import Path
from ...model.expressions import ALWAYS, Compare, Condition, Lead, Logic, TrackOpen, Turn, UnitsAre
from .choices import reference
from .controls import Choice
from .form import Form
from .layout import card, column, note, row
from .numbers import amount, number_parts
from .popout import DEEPEST, ROOMY, pop_out
from .selectors import state_picker, units_picker

_QUANTIFIERS: list[Choice] = [("all", "All"), ("any", "Any"), ("none", "None")]
_TESTS: list[Choice] = [
    (">=", "at least"),
    (">", "more than"),
    ("=", "exactly"),
    ("<=", "at most"),
    ("<", "less than"),
]


def _fresh(form: Form, kind: str, side: str | None) -> Condition:
    if kind == "compare":
        return Compare(left=Lead(side=side) if side else Turn(), test=">=", right=1)
    if kind == "track":
        return TrackOpen(exit=form.scenario.exits[0].id)
    return enemy_destroyed(form.scenario, side)


def condition_list(form: Form, path: Path, side: str | None, depth: int = 0) -> QWidget:
    """The tuple of conditions at the path. New ones start out in the side's favour."""
    cards = [
        _condition(form, (*path, index), side, depth, form.remover((*path, index), "condition"))
        for index in range(len(form.get(path)))
    ]
    return column(*cards, row(form.adder(path, "a condition", lambda: _fresh(form, "units", side))))


def condition_editor(form: Form, path: Path, side: str | None, always: str, depth: int = 0) -> QWidget:
    """`always` is shown while there are no conditions."""
    condition: Condition = form.get(path)
    if not isinstance(condition, Logic):

        def widen() -> None:
            form.set(path, Logic(conditions=(form.get(path), _fresh(form, "units", side))), "condition")

        remover = form.tool(
            (*path, "remove"), "Remove condition", "close", lambda: form.set(path, ALWAYS, "condition")
        )
        more = form.button((*path, "add"), "Add a condition", "plus", widen)
        return column(_condition(form, path, side, depth, remover), row(more))
    conditions = condition_list(form, (*path, "conditions"), side, depth)
    if condition == ALWAYS:
        return column(note(always), conditions)
    how = form.choice((*path, "of"), "How many must hold", _QUANTIFIERS, snug=True)
    return column(row(how, "of these hold:"), conditions)


def _condition(form: Form, path: Path, side: str | None, depth: int, remover: QWidget) -> QWidget:
    condition: Condition = form.get(path)
    kinds: list[Choice] = [("units", "What became of units"), ("compare", "Points, strength or turn")]
    if form.scenario.exits or isinstance(condition, TrackOpen):
        kinds.append(("track", "A train's track is open"))
    kinds.append(("logic", "A set of conditions"))

    def store(kind: str) -> None:
        new = Logic(of="any", conditions=(form.get(path),)) if kind == "logic" else _fresh(form, kind, side)
        form.set(path, new, "condition")

    kind = form.pick((*path, "kind"), "Kind of condition", kinds, condition.kind, store)
    return card(row(kind, remover), _body(form, path, side, depth + 1))


def _body(form: Form, path: Path, side: str | None, depth: int) -> QWidget:
    match form.get(path):
        case UnitsAre():
            how_many = form.choice((*path, "quantifier"), "How many", _QUANTIFIERS, snug=True)
            whose, *rest = units_picker(form, (*path, "units"), depth=depth)
            return column(row(how_many, "of", whose), *rest, state_picker(form, path, "are", depth))
        case Compare():
            test = form.choice((*path, "test"), "Comparison", _TESTS, snug=True)
            right, under = number_parts(form, (*path, "right"), "Number", decimals=2, depth=depth)
            fixed = isinstance(form.get((*path, "right")), int | float)
            return column(
                amount(form, (*path, "left"), "What to compare", decimals=2, depth=depth),
                row("is", test, right if fixed else None),
                None if fixed else right,
                under,
            )
        case TrackOpen():
            return column(
                *units_picker(form, (*path, "units"), depth=depth),
                row("to", reference(form, (*path, "exit"), "Exit", form.scenario.exits)),
            )

    def build(form: Form, depth: int = ROOMY) -> QWidget:
        return condition_editor(form, path, side, "With no conditions, this always holds.", depth)

    if depth < DEEPEST:
        return build(form, depth)
    return row(pop_out(form, (*path, "open"), "Edit the set", "A set of conditions", build))
