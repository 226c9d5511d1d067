"""Conditions as sentences made of drop-downs."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits.items import enemy_destroyed
from ...edits.paths import Path
from ...engine.ladder import facts_of
from ...model.base import find
from ...model.expressions import ALWAYS, Compare, Condition, Lead, Logic, TrackOpen, Turn, UnitsAre
from .choices import reference
from .controls import Choice, DropDown
from .form import Form
from .layout import card, column, note, row, stretched
from .numbers import amount, number_parts
from .popout import DEEPEST, ROOMY, can_nest, pop_out
from .reading import reads_as
from .selectors import state_picker, units_picker

_MOST_OPEN = 4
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


def condition_list(form: Form, path: Path, side: str | None, depth: int = 0, read: bool = False) -> QWidget:
    """The tuple of conditions at the path. New ones start out in the side's favour.

    With `read`, each has its sentence under it.
    """
    conditions = form.get(path)
    short = sum(1 for each in conditions for _ in facts_of(each)) <= _MOST_OPEN

    def add() -> Condition:
        form.remember((*path, len(conditions), "edit"), True)
        return _fresh(form, "units", side)

    cards = [_folded(form, (*path, index), side, depth, short, read) for index in range(len(conditions))]
    return column(*cards, row(form.adder(path, "a condition", add)))


def _folded(form: Form, path: Path, side: str | None, depth: int, opened: bool, read: bool) -> QWidget:
    """In a long list each is only a sentence until it is edited, which keeps the form short and quick."""

    def editor() -> QWidget:
        form.remember((*path, "edit"), True)
        whole = _condition(form, path, side, depth, form.remover(path, "condition"))
        return column(whole, _sentence(form, path)) if read else whole

    if form.recall((*path, "edit"), opened):
        return editor()

    def unfold() -> None:
        shown = editor()
        if layout := holder.layout():
            layout.addWidget(shown)
        closed.hide()
        shown.show()
        if kind := shown.findChild(DropDown):
            kind.setFocus()

    edit = form.tool((*path, "edit"), "Edit this condition", "pencil-outline", unfold)
    closed = card(row(stretched(_sentence(form, path)), edit))
    holder = column(closed)
    return holder


def _sentence(form: Form, path: Path) -> QWidget:
    return reads_as(form, lambda words: words.condition(form.get(path)))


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
    if (form.scenario.exits and find(form.rules.classes, "train")) or isinstance(condition, TrackOpen):
        kinds.append(("track", "A train's track is open"))
    if can_nest(path) or isinstance(condition, Logic):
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
    return column(
        _sentence(form, path),
        row(pop_out(form, (*path, "open"), "Edit the set", "A set of conditions", build)),
    )
