"""Small dialogs for the common ways to win. Each asks a few things, and is one step to undo."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import get_args

from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QWidget,
)

from ...edits import victory as edits
from ...model import zones as z
from ...model.scenario import Scenario
from ..labels import label
from .choices import named_choices
from .controls import Choice
from .form import Form
from .numbers import MOST
from .presetdialog import Preset, Refused

# For each count of bands: the grades of a win, greatest first, and the least lead of each band but the last.
_BANDS = {
    2: (("",), (1,)),
    3: (("",), (20, -19)),
    4: (("Decisive", "Marginal"), (30, 1, -29)),
    5: (("Decisive", "Marginal"), (40, 20, -19, -39)),
    6: (("Decisive", "", "Marginal"), (40, 20, 1, -19, -39)),
    7: (("Decisive", "", "Marginal"), (40, 20, 10, -9, -19, -39)),
}


def _scale(ask: Preset) -> int:
    """The usual leads suit a game whose budgets have one or two digits."""
    return int(10 ** max(len(str(ask.form.rules.usual_budget)) - 2, 0))


def _destroy(ask: Preset) -> None:
    side = ask.side()
    targets, deadline = ask.units("Must destroy", side, own=False), ask.deadline()
    ask.writes_levels(lambda old: edits.destroy(old, side.value, targets(), deadline()), side)


def _escape(ask: Preset) -> None:
    side, count = ask.side(), ask.number("count", "How many", 1)
    ask.ask("Must get at least", count, "off the map")
    units = ask.units("Of", side, own=True)
    edges: list[Choice] = [(z.Edge(edge=edge), f"The {edge} edge") for edge in get_args(z.Compass)]
    exits = named_choices(each for each in ask.form.scenario.exits if not each.lost)
    way = ask.drop_down("way", "Exit", [*exits, *edges])
    ask.ask("By", way)
    deadline = ask.deadline()
    ask.writes_levels(
        lambda old: edits.escape(old, side.value, units(), int(count.number), way.value, deadline()), side
    )


def _hold(ask: Preset) -> None:
    side, count = ask.side(), ask.number("count", "How many hexes", 1)
    ask.ask("Must hold at least", count, "hexes")
    zone, turn = ask.zone(side), ask.turn("At the end of turn")

    def write(old: Scenario) -> Scenario:
        scenario, where = zone(old)
        return edits.hold(scenario, side.value, where, int(count.number), int(turn.number))

    ask.writes_levels(write, side)


def _survive(ask: Preset) -> None:
    side, count = ask.side(nth=-1), ask.number("count", "How many", 1)
    ask.ask("Must keep at least", count, "alive")
    units, turn = ask.units("Of", side, own=True), ask.turn("To the end of turn")
    ask.writes_levels(
        lambda old: edits.survive(old, side.value, units(), int(count.number), int(turn.number)), side
    )


def _lead(ask: Preset) -> None:
    margin = ask.number("margin", "Lead in points", 20 * _scale(ask))
    ask.ask("A side wins if it leads by", margin, "points or more")
    deadline = ask.deadline()
    ask.writes_levels(lambda old: edits.lead_by(old, int(margin.number), deadline()), replacing=True)


def _bands(ask: Preset) -> None:
    side = ask.side("By the lead of")
    count = ask.drop_down("count", "Number of bands", [(n, f"{n} bands") for n in _BANDS], 5)
    ask.ask("In", count)
    sheet = QWidget()
    grid = QGridLayout(sheet)
    grid.setContentsMargins(0, 4, 0, 4)
    grid.setHorizontalSpacing(14)
    grid.addWidget(label("Lead of at least", "muted"), 0, 0)
    grid.addWidget(label("Result", "muted"), 0, 1)
    most, rest = max(_BANDS), label("Anything less")
    # Made in this order, so that Tab goes down the figures and then down the names.
    figures = [ask.number(f"least.{n}", f"Least lead for band {n + 1}", 0, -MOST) for n in range(most - 1)]
    names = [ask.form.named(QLineEdit(), ("preset", "name", n), f"Name of band {n + 1}") for n in range(most)]
    for index, figure in enumerate(figures, 1):
        grid.addWidget(figure, index, 0)
    for index, name in enumerate(names, 1):
        grid.addWidget(name, index, 1)
    ask.questions.addRow(sheet)
    winners: list[str | None] = []

    def rename() -> None:
        first, second = sorted(ask.sides, key=lambda each: each.id != side.value)
        grades = _BANDS[count.value][0]
        results: list[tuple[str | None, str]] = [
            (first.id, f"{each} {first.name} victory") for each in grades
        ]
        results += [(None, "No clear victor")] * (count.value % 2)
        results += [(second.id, f"{each} {second.name} victory") for each in reversed(grades)]
        winners[:] = [winner for winner, _ in results]
        for box, (_, name) in zip(names, results, strict=False):
            box.setText(name.strip())
        ask.follow()

    def lay_out() -> None:
        rename()
        for index, box in enumerate(figures):
            box.setVisible(index < count.value - 1)
        for index, line in enumerate(names):
            line.setVisible(index < count.value)
        grid.addWidget(rest, count.value, 0)
        for box, least in zip(figures, _BANDS[count.value][1], strict=False):
            # A band below zero starts one above a round figure.
            box.setValue(least * _scale(ask) if least > 1 else (least - 1) * _scale(ask) + 1)

    def write(old: Scenario) -> Scenario:
        leasts = [int(box.number) for box in figures[: len(winners) - 1]]
        if any(higher <= lower for higher, lower in pairwise(leasts)):
            raise Refused("Each band must start lower than the one above it.")
        if not all(box.text().strip() for box in names[: len(winners)]):
            raise Refused("Each band needs a name.")
        lines = zip(names, winners, [*leasts, None], strict=False)
        rungs = [edits.Rung(box.text().strip(), winner, least) for box, winner, least in lines]
        return edits.point_bands(old, side.value, rungs)

    lay_out()
    side.activated.connect(rename)
    count.activated.connect(lay_out)
    for line in names:
        line.textEdited.connect(ask.follow)
    ask.writes_levels(write, replacing=True)
    figures[0].setFocus()
    figures[0].selectAll()


def _income(ask: Preset) -> None:
    everyone = tuple(side.id for side in ask.sides)
    choices: list[Choice] = [(everyone, "Each side"), *(((side.id,), side.name) for side in ask.sides)]
    sides, points = ask.drop_down("side", "Who scores", choices), ask.number("points", "Points", 1)
    ask.ask("Who scores", sides)
    ask.ask("Each turn", points, "for each hex held")
    zone = ask.zone()

    def write(old: Scenario) -> Scenario:
        scenario, where = zone(old)
        return edits.holding_pays(scenario, sides.value, where, int(points.number), "Points for holding")

    ask.writes(write)


# By name: its button, icon and title, and its questions.
_PRESETS: dict[str, tuple[str, str, str, Callable[[Preset], None]]] = {
    "destroy": ("Destroy", "target", "Win by destroying", _destroy),
    "escape": ("Escape", "exit-run", "Win by escaping", _escape),
    "hold": ("Hold", "flag-outline", "Win by holding ground", _hold),
    "survive": ("Survive", "shield-outline", "Win by surviving", _survive),
    "lead": ("Lead by", "scale-unbalanced", "Win by a lead in points", _lead),
    "bands": ("Point bands", "ladder", "Levels by bands of points", _bands),
    "income": (
        "Points each turn for holding",
        "flag-plus-outline",
        "Points each turn for holding hexes",
        _income,
    ),
}


def preset_button(form: Form, name: str) -> QWidget:
    text, picture, title, questions = _PRESETS[name]

    def run() -> None:
        dialog = Preset(button.window(), form, title)
        questions(dialog)
        dialog.run()

    button = form.button(("victory", "preset", name), f"{text}…", picture, run, title)
    sides = sum(not side.neutral for side in form.scenario.sides)
    if sides == 0 or (name == "bands" and sides != 2):
        form.named(button, ("victory", "preset", name), text, "It needs two sides that play.")
        button.setEnabled(False)
    return button
