"""Numbers that may be left out, and the turns for which something runs."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...engine.survey import Survey
from ...model.problems import Where
from .form import Form
from .layout import column, indented, row
from .pickers import number_parts

_TURNS_OF_A_NEW_SPAN = 5


def phrase(form: Form, path: Path, lead_in: str | QWidget, what: str, lowest: int, depth: int = 0) -> QWidget:
    """A number after a few words, with whatever else it needs underneath."""
    first, rest = number_parts(form, path, what, lowest, depth=depth)
    return column(row(lead_in, first), indented(rest) if rest else None)


def optional(
    form: Form, path: Path, words: tuple[str, str], what: str, fresh: Callable[[], int], depth: int = 0
) -> QWidget:
    """A tick box named `<path>.on`, and while it is ticked a number from 1 up.

    The words are those of the empty box, and those that lead to the number.
    """
    given = form.get(path) is not None
    box = form.check(
        (*path, "on"), words[given], given, lambda on: form.set(path, fresh() if on else None, what)
    )
    return phrase(form, path, box, what, 1, depth) if given else row(box)


def turn_span(form: Form, path: Path) -> QWidget:
    """The `first_turn` and `last_turn` of a table or a trigger."""
    first, last = (*path, "first_turn"), (*path, "last_turn")

    def turn(of: Path) -> float | None:
        return None if form.get(of) is None else Survey(form.scenario, form.rules).value(form.get(of))

    def backwards() -> str:
        start, end = turn(first), turn(last)
        return "It ends before it starts." if start is not None and end is not None and end < start else ""

    return column(
        phrase(form, first, "From turn", "First turn", 1),
        optional(
            form,
            last,
            ("Stops after a certain turn", "until turn"),
            "Last turn",
            lambda: int(turn(first) or 1) + _TURNS_OF_A_NEW_SPAN - 1,
        ),
        form.warning(backwards),
    )


def back_to_timeline(form: Form, path: Path) -> QWidget:
    return form.tool(
        (*path, "timeline"),
        "Show the timeline",
        "timeline-clock-outline",
        lambda: form.document.select(Where(part="timeline")),
    )
