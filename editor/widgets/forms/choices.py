"""What drop-downs offer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol, get_args

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...engine.ruleset import Term
from ...model.zones import Compass
from .controls import Choice, including
from .form import Form

EDGES: list[Choice] = [(edge, edge.capitalize()) for edge in get_args(Compass)]
STATES: list[Choice] = [
    ("destroyed", "destroyed"),
    ("surviving", "surviving"),
    ("escaped", "escaped"),
    ("on_map", "on the map"),
    ("gone", "destroyed or escaped"),
    ("captured", "captured"),
    ("immobile", "unable to move again"),
    ("stranded", "stranded by cut track"),
    ("waiting", "waiting to enter"),
    ("dormant", "not yet released"),
]


class HasName(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def named_choices(items: Iterable[HasName]) -> list[Choice]:
    return [(item.id, item.name) for item in items]


def term_choices(terms: Iterable[Term]) -> list[Choice]:
    return named_choices(terms)


def side_choices(form: Form) -> list[Choice]:
    return named_choices(form.scenario.sides)


def type_choices(form: Form) -> list[Choice]:
    return named_choices(form.rules.catalogue.values())


def reference(form: Form, path: Path, what: str, items: Iterable[HasName], nothing: str = "") -> QWidget:
    """One of the items, by id; or None, if there are words for that."""
    choices: list[Choice] = [(None, nothing)] if nothing else []
    choices += named_choices(items)
    return form.choice(path, what, including(choices, form.get(path), "(removed)"))
