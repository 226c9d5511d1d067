"""The forms for an open table, its obstacles and throwing lines, and how a unit lies on it."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from ...art.table import ruling
from ...edits import items
from ...edits.paths import Path
from ...maps.table import Laid
from ...model.diceland.dice import Die
from ...model.problems import Where
from ...model.tabletop import LARGEST_TABLE, SMALLEST_TABLE, Lie
from ...rulesets.diceland.facewords import side_name
from ..tabling import lie_of, sides_of
from .controls import Choice, NumberBox
from .form import Form
from .layout import column, heading, note, row, table
from .part import PartForm
from .pickers import side_choices

_SHAPES: list[Choice] = [("rectangle", "Rectangular"), ("round", "Round")]
_AXES = (("x", "East"), ("y", "South"))
_SKILLS: list[Choice] = [
    *enumerate(("1: a beginner", "2: unsteady", "3: average", "4: practised", "5: an expert"), 1)
]


def table_form(form: Form, path: Path) -> QWidget:
    path = ("tabletop",)
    return column(
        table(
            ("Shape", form.choice((*path, "shape"), "Shape", _SHAPES)),
            *_sizes(form, path, SMALLEST_TABLE),
            ("Cloth", row(form.colour((*path, "cloth"), "Colour of the cloth"))),
        ),
        form.live(lambda: f"The cloth is ruled every {ruling(Laid(form.get(path), ()))} inches."),
        heading("On the table"),
        note(
            "Draw obstacles with the Obstacle tool, and start dice here with the Units tool. "
            "Drag a throwing line to seat its side."
        ),
    )


def _sizes(form: Form, path: Path, least: float) -> list[tuple[str, QWidget]]:
    fields = {"width": "Across"} if form.get(path).shape == "round" else {"width": "Width", "depth": "Depth"}
    return [
        (name, row(form.number((*path, field), name, least, LARGEST_TABLE, 2), "inches"))
        for field, name in fields.items()
    ]


def _degrees(form: Form, path: Path, what: str) -> QWidget:
    box = form.number(path, what, 0, 359)
    box.setWrapping(True)
    return row(box, "degrees from north")


def obstacle_form(form: Form, path: Path) -> QWidget:
    return column(
        table(
            ("Name", form.text((*path, "name"), "Name")),
            ("Shape", form.choice((*path, "shape"), "Shape", _SHAPES)),
            *_sizes(form, path, 0.25),
            *(
                (name, row(form.number((*path, field), name, -LARGEST_TABLE, LARGEST_TABLE, 2), "inches"))
                for field, name in _AXES
            ),
            None
            if form.get(path).shape == "round"
            else ("Turned", _degrees(form, (*path, "heading"), "Heading")),
        ),
        note(
            "It stops thrown dice and blocks a die from tipping, but does not block sight. "
            "Places are measured from the middle of the table."
        ),
    )


def line_form(form: Form, path: Path) -> QWidget:
    return column(
        table(
            ("Side", form.choice((*path, "side"), "Side", side_choices(form))),
            ("Sits at", _degrees(form, (*path, "bearing"), "Bearing")),
            ("Set back", row(form.number((*path, "setback"), "Setback", 0, 120, 1), "inches")),
            ("Skill", form.choice((*path, "skill"), "The thrower's skill", _SKILLS)),
        ),
        note("A throw scatters more from further back, and less with skill. Use either as a handicap."),
    )


def lie_form(form: Form, path: Path) -> QWidget:
    """For the unit at this path."""
    unit, here = form.get(path), (*path, "lie")
    kind, where = form.rules.catalogue.get(unit.type), Where(part="unit", id=unit.id)
    die, lie = kind.blueprint if kind else None, lie_of(form.document, where)
    if lie is None:
        start = partial(form.set, here, Lie(x=0, y=0, face=sides_of(kind)[-1]), "place")
        put = form.button((*path, "put"), "Start it on the table", "map-marker-plus-outline", start)
        put.setEnabled(unit.count == 1)
        return column(note("It starts in its owner's hand."), row(put))

    def box(field: str, what: str, lowest: float, highest: float, decimals: int) -> NumberBox:
        made = NumberBox(getattr(lie, field), lowest, highest, decimals)
        made.valueChanged.connect(
            lambda: form.type(here, (form.get(here) or lie).changed(**{field: made.number}), what)
        )
        return form.named(made, (*here, field), what)

    sides: list[Choice] = (
        [(face, side_name(die, face)) for face in sides_of(kind)] if isinstance(die, Die) else []
    )
    lift = "Start it in the hand" if sides else "Put it at its side's edge"
    return column(
        table(
            ("Side up", form.choice((*here, "face"), "Side up", sides)) if sides else None,
            *(
                (name, row(box(field, name, -LARGEST_TABLE, LARGEST_TABLE, 2), "inches"))
                for field, name in _AXES
            ),
            ("Turned", row(box("heading", "Heading", 0, 359, 0), "degrees")),
        ),
        row(form.button((*path, "lift"), lift, "arrow-up-box", partial(form.set, here, None, "place")))
        if unit.lie
        else None,
    )


PARTS = (
    PartForm("map", "Table", table_form, "table-furniture"),
    PartForm(
        "obstacle",
        "Obstacle",
        obstacle_form,
        "coffee-outline",
        "Add an obstacle",
        lambda old, _: items.add_obstacle(old),
    ),
    PartForm(
        "line",
        "Throwing line",
        line_form,
        "ray-start-end",
        "Add a throwing line",
        lambda old, _: items.add_line(old),
        lambda survey, line: f"{survey.side_name(line.side)}'s throwing line",
    ),
)
