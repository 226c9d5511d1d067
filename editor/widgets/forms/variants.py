"""The forms for one variant, and for the set-ups that the variants give."""

from __future__ import annotations

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QPushButton, QSizePolicy, QWidget

from ...edits import items
from ...edits.paths import Path
from ...edits.renaming import rename_variant
from ...edits.variants import reverted, viewed
from ...engine.changes import Told, told
from ...model.errors import InputError
from ...model.problems import Where, counted, listed
from ...model.scenario import Variant
from ...model.variants import MAX_SETUPS, setups
from ...rulesets import ruleset
from ..banner import edit_setup, setup_name
from ..document import Document
from ..labels import label
from ..theme import icon
from .form import Form
from .layout import card, column, heading, note, row, table
from .part import PartForm
from .scenario import sized

_MOST_LINES = 60


def variant_form(form: Form, path: Path) -> QWidget:
    if not path:
        return _overview(form)
    variant: Variant = form.get(path)
    extra = form.check(
        (*path, "extra"),
        "An optional rule, for any set-up",
        variant.extra,
        lambda on: form.set((*path, "extra"), on, "variant"),
        "It is offered as an extra with every set-up, and is not counted as a set-up of its own.",
    )
    return column(
        table(("Name", _name(form, path)), ("Family", _family(form, path))),
        sized(form.prose((*path, "help"), "Description", "What is different, in a line for the players"), 3),
        extra,
        *_needs(form, path),
        form.live(lambda: f"On the command line: --variant {form.get(path).id}"),
        heading("Changes"),
        _switch(form, path),
        *_changes(form, path),
    )


def _name(form: Form, path: Path) -> QWidget:
    def rename(name: str) -> None:
        form.typing = True
        try:
            rename_in(form.document, form.get(path).id, name, merge=(*path, "name"))
        finally:
            form.typing = False

    box = QLineEdit(form.get(path).name)
    box.setCursorPosition(0)
    box.textEdited.connect(rename)
    return form.named(box, (*path, "name"), "Variant name")


def rename_in(document: Document, variant_id: str, name: str, merge: object = None) -> None:
    base, new = rename_variant(document.base, variant_id, name)
    editing = [new if each == variant_id else each for each in document.editing]
    document.commit_base("Rename variant", base, merge, editing, Where(part="variant", id=new))


def _family(form: Form, path: Path) -> QWidget:
    box = form.text((*path, "family"), "Family", "None: it combines with any other")
    assert isinstance(box, QLineEdit)
    families = sorted({each.family for each in form.scenario.variants} - {""})
    completer = QCompleter(families, box)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.activated.connect(lambda name: form.type((*path, "family"), name, "Family"))
    box.setCompleter(completer)
    return form.named(
        box, (*path, "family"), "Family", "Variants of one family, such as Map, exclude each other."
    )


def _needs(form: Form, path: Path) -> list[QWidget]:
    variant, variants = form.get(path), form.scenario.variants

    def toggle(other: str, on: bool) -> None:
        needs = {*form.get(path).needs, other} if on else set(form.get(path).needs) - {other}
        form.set(
            (*path, "needs"), tuple(each.id for each in variants if each.id in needs), "what it builds on"
        )

    # It can build only on what applies before it.
    others = [each for n, each in enumerate(variants) if n < int(path[-1]) or each.id in variant.needs]
    boxes = [
        form.check(
            (*path, "needs", each.id),
            each.name,
            each.id in variant.needs,
            partial(toggle, each.id),
            f"“{each.name}” comes with it, and is applied first.",
        )
        for each in others
    ]
    return [label("Builds on"), *boxes] if boxes else []


def _switch(form: Form, path: Path) -> QWidget:
    document = form.document

    def edit(on: bool) -> None:
        edit_setup(button, document, [form.get(path).id] if on else [])

    if document.editing[-1:] == (form.get(path).id,):
        button = form.button((*path, "edit"), "Stop editing it", "check", partial(edit, False))
    else:
        help = "Show the scenario with this variant, and record every change that you make in it."
        button = form.button(
            (*path, "edit"), "Edit this variant", "pencil-outline", partial(edit, True), help
        )
        button.setProperty("role", "primary")
        assert isinstance(button, QPushButton)
        button.setIcon(icon("pencil-outline", "white"))
    return row(button)


def _changes(form: Form, path: Path) -> list[QWidget]:
    variant, base = form.get(path), form.document.base

    def revert(line: Told) -> None:
        form.document.commit("Revert a change", reverted(form.scenario, form.get(path).id, line.changes))

    shown: list[QWidget] = []
    try:
        viewed(base, [variant.id])
    except InputError as error:
        shown.append(label(str(error), "error", wrap=True))
    lines = told(base, variant, ruleset(base.ruleset))
    if not lines:
        return [
            *shown,
            note("None yet. While you edit it, whatever you do to the map or in a form is recorded here."),
        ]
    for subject, some in groupby(enumerate(lines[:_MOST_LINES]), lambda each: each[1].subject):
        rows = [
            _line(
                line.text,
                form.tool(
                    (*path, "changes", n, "revert"),
                    "Revert this change",
                    "undo-variant",
                    partial(revert, line),
                ),
            )
            for n, line in some
        ]
        shown.append(card(label(subject, "heading", wrap=True), *rows))
    if rest := len(lines[_MOST_LINES:]):
        shown.append(note(f"And {counted(rest, 'more change')}."))
    return shown


def _line(text: str, button: QWidget) -> QWidget:
    words = label(text, wrap=True)
    words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    words.setMinimumWidth(60)
    return row(words, button)


def _overview(form: Form) -> QWidget:
    document, base = form.document, form.document.base
    found = setups(base)

    def add() -> None:
        scenario, where = items.add_variant(form.scenario)
        document.commit("Add a variant", scenario)
        document.select(where)

    def line(number: int, ids: list[str]) -> QWidget:
        button = form.button(
            ("setups", number, "edit"), "Edit", "pencil-outline", lambda: edit_setup(button, document, ids)
        )
        button.setEnabled(set(ids) != set(document.editing))
        return _line(setup_name(base, ids), button)

    extras = [each.name for each in base.variants if each.extra]
    return column(
        note(
            "A variant is a set of changes to this scenario, such as stronger forces or another map. "
            "Variants combine, unless they are of one family."
        ),
        row(form.button(("variants", "add"), "Add a variant", "plus", add)),
        heading(
            f"The first {MAX_SETUPS} set-ups" if len(found) == MAX_SETUPS else counted(len(found), "set-up")
        ),
        card(*(line(number, ids) for number, ids in enumerate(found))),
        note(f"Optional, with any of them: {listed(extras, 20)}.") if extras else None,
    )


PARTS = (
    PartForm(
        "variant",
        "Variant",
        variant_form,
        "source-branch",
        "Add a variant",
        lambda scenario, rules: items.add_variant(scenario),
    ),
)
