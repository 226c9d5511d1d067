"""Small controls that several of these forms use."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from ....edits.forces import package_letters, packages
from ....edits.paths import Path
from ....engine.survey import Survey
from ....model.base import fresh_id
from ....model.forces import Group
from ..controls import Choice
from ..form import Form
from ..layout import column, row
from ..pickers import amount


def survey_of(form: Form) -> Survey:
    return Survey(form.scenario, form.rules)


def flag(form: Form, path: Path, what: str, help: str = "") -> QWidget:
    return form.check(path, what, form.get(path), lambda on: form.set(path, on, what), help)


def optional_turn(
    form: Form, path: Path, switch: Path, words: tuple[str, str, str], start: Callable[[], object]
) -> QWidget:
    """A box to tick, and then a turn. The words are the box's, its help, and those before the turn."""
    what, help, lead_in = words
    on = form.get(path) is not None
    box = form.check(switch, what, on, lambda ticked: form.set(path, start() if ticked else None, what), help)
    return column(box, row(lead_in, amount(form, path, f"{what}: the turn", 1)) if on else None)


def package_choices(group: Group, none: str) -> list[Choice]:
    letters = package_letters(group)
    return [(None, none), *((each.id, f"{letters[each.id]}: {each.name}") for each in packages(group))]


def tags_box(form: Form, path: Path) -> QWidget:
    def store(text: str) -> None:
        words = (word for word in text.split(",") if any(letter.isalnum() for letter in word))
        form.type(path, tuple(dict.fromkeys(fresh_id(word, ()) for word in words)), "tags")

    box = QLineEdit(", ".join(form.get(path)))
    box.setPlaceholderText("Such as: objective, reserve")
    box.textEdited.connect(store)
    return form.named(box, path, "Tags", "Words by which rules can pick these units out, with commas between")
