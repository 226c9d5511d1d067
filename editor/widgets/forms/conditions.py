"""Conditions as sentences made of drop-downs."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits.items import enemy_destroyed
from ...edits.paths import Path
from ...model.expressions import Compare, Condition, Lead, Logic, Turn, UnitsAre
from .controls import Choice
from .form import Form
from .layout import card, column, note, row
from .pickers import amount, quantity, state_picker, units_picker

_QUANTIFIERS: list[Choice] = [("all", "All"), ("any", "Any"), ("none", "None")]
_TESTS: list[Choice] = [
    (">=", "at least"),
    (">", "more than"),
    ("=", "exactly"),
    ("<=", "at most"),
    ("<", "less than"),
]
_KINDS: list[Choice] = [
    ("units", "What became of units"),
    ("compare", "Points, strength or turn"),
    ("logic", "A set of conditions"),
]
# A form indents each set of conditions, and is only so wide.
_DEEPEST = 2


def _fresh(form: Form, kind: str, side: str | None) -> Condition:
    if kind == "compare":
        return Compare(left=Lead(side=side) if side else Turn(), test=">=", right=1)
    destroyed = enemy_destroyed(form.scenario, side)
    return destroyed if kind == "units" else Logic(of="any", conditions=(destroyed,))


def condition_list(form: Form, path: Path, side: str | None, depth: int = 0) -> QWidget:
    """The tuple of conditions at the path. New ones start out in the side's favour."""
    cards = [_condition(form, (*path, index), side, depth) for index in range(len(form.get(path)))]
    return column(*cards, row(form.adder(path, "a condition", lambda: _fresh(form, "units", side))))


def condition_editor(form: Form, path: Path, side: str | None, always: str, depth: int = 0) -> QWidget:
    """`always` is shown while there are no conditions."""
    condition: Condition = form.get(path)
    if not isinstance(condition, Logic):

        def widen() -> None:
            form.set(path, Logic(conditions=(form.get(path), _fresh(form, "units", side))), "condition")

        more = form.button((*path, "add"), "Add a condition", "plus", widen)
        return column(card(_body(form, path, side, depth)), row(more))
    conditions = condition_list(form, (*path, "conditions"), side, depth)
    if condition.of == "all" and len(condition.conditions) < 2:
        return column(None if condition.conditions else note(always), conditions)
    how = form.choice((*path, "of"), "How many must hold", _QUANTIFIERS, snug=True)
    return column(row(how, "of these hold:"), conditions)


def _condition(form: Form, path: Path, side: str | None, depth: int) -> QWidget:
    condition: Condition = form.get(path)
    kinds = _KINDS if depth < _DEEPEST - 1 or condition.kind == "logic" else _KINDS[:2]
    kind = form.pick(
        (*path, "kind"),
        "Kind of condition",
        kinds,
        condition.kind,
        lambda new: form.set(path, _fresh(form, new, side), "condition"),
    )
    return card(row(kind, form.remover(path, "condition")), _body(form, path, side, depth))


def _body(form: Form, path: Path, side: str | None, depth: int) -> QWidget:
    match form.get(path):
        case UnitsAre():
            how_many = form.choice((*path, "quantifier"), "How many", _QUANTIFIERS, snug=True)
            whose, *kind = units_picker(form, (*path, "units"))
            return column(
                row(how_many, "of", whose),
                row("type", *kind) if kind else None,
                state_picker(form, path, "are"),
            )
        case Compare():
            test = form.choice((*path, "test"), "Comparison", _TESTS, snug=True)
            return column(
                quantity(form, (*path, "left")), row("is", test, amount(form, (*path, "right"), "Number"))
            )
    return condition_editor(form, path, side, "With no conditions, this always holds.", depth + 1)
