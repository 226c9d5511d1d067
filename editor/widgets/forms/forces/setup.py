"""The form for what comes before the first turn: the bid, the order of set-up, and who moves first."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from ....edits.forces import moving_first, shown_steps
from ....edits.paths import Path
from ....model.base import fresh_id
from ....model.expressions import ParameterValue
from ....model.forces import Bid, SetupStep
from ....model.problems import listed
from ....model.scenario import Parameter
from ....model.walk import records
from ...labels import caption, label
from ..controls import Choice, TickList
from ..form import Form
from ..layout import card, column, heading, note, row, table
from .resumption import resumption_form

_WIDEST_FORCES = 190


def setup_form(form: Form, path: Path) -> QWidget:
    steps = shown_steps(form.scenario)
    if not _players(form):
        return note("There is no side to set up yet. Add one in the Scenario list.")

    def add() -> None:
        _store(form, [*steps, SetupStep(side=steps[0].side)])

    help = "Let a side set up in stages, such as its reserves after it has seen the enemy"
    return column(
        *(_step(form, steps, index) for index in range(len(steps))),
        row(form.button(("setup", "add"), "Add a step", "plus", add, help)),
        *((heading("Who moves first"), _first(form)) if form.plays("Scenario.toss") else ()),
        *((heading("Bidding"), _bid(form)) if form.plays("Scenario.bid") else ()),
        *(
            (heading("Beginning in mid-turn"), resumption_form(form))
            if form.plays("Scenario.resumption")
            else ()
        ),
    )


def _players(form: Form) -> list[Choice]:
    return [(side.id, side.name) for side in form.scenario.sides if not side.neutral]


def _store(form: Form, steps: list[SetupStep]) -> None:
    form.set(("setup",), steps, "set-up order")


def _step(form: Form, steps: list[SetupStep], index: int) -> QWidget:
    step, path, before, after = steps[index], ("setup", index), steps[:index], steps[index + 1 :]

    def change(**changes: object) -> None:
        _store(form, [*before, step.changed(**changes), *after])

    def move(by: int) -> None:
        others = [*before, *after]
        others.insert(index + by, step)
        _store(form, others)

    def tick(ticked: set[str]) -> None:
        change(groups=[each for each in names if each in ticked])

    names = {group.id: group.name for group in form.scenario.groups if group.side == step.side}
    elsewhere = any(other.groups for other in (*before, *after) if other.side == step.side)
    words = listed([names.get(each, "a force that is not its own") for each in step.groups])
    forces = QPushButton()
    words = words or ("Its other forces" if elsewhere else "All its forces")
    forces.setText(
        caption(forces.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, _WIDEST_FORCES))
    )
    forces.setMenu(TickList(forces, names, set(step.groups), tick))
    up = form.tool((*path, "up"), "Earlier", "arrow-up", partial(move, -1))
    down = form.tool((*path, "down"), "Later", "arrow-down", partial(move, 1))
    remove = form.tool(
        (*path, "remove"), "Remove this step", "close", lambda: _store(form, [*before, *after])
    )
    up.setEnabled(bool(before))
    down.setEnabled(bool(after))
    # Every force sets up at some time, so a step that is needed would only come back.
    remaining = shown_steps(form.scenario.changed(setup=[*before, *after]))
    remove.setEnabled(bool(step.groups) or len(remaining) < len(steps))
    sight: list[Choice] = [(False, "In the open"), (True, "Blind: shown when all have set up")]
    side = form.pick(
        (*path, "side"), "Side", _players(form), step.side, lambda new: change(side=new, groups=())
    )
    return card(
        row(label(f"{index + 1}.", "heading"), side, up, down, remove),
        form.named(
            forces,
            (*path, "groups"),
            "The forces that set up now",
            "With none ticked, all that no other step names",
        ),
        form.pick((*path, "blind"), "Open or blind", sight, step.blind, lambda blind: change(blind=blind))
        if form.plays("SetupStep.blind")
        else None,
    )


def _first(form: Form) -> QWidget:
    def store(side_id: str | None) -> None:
        # The order of set-up stays as it is shown.
        scenario = form.scenario.changed(setup=shown_steps(form.scenario))
        after = form.scenario.changed(toss=True) if side_id is None else moving_first(scenario, side_id)
        form.document.commit("Change who moves first", after)

    sides = [side for side in form.scenario.sides if not side.neutral]
    choices: list[Choice] = [*_players(form), None, (None, "A toss decides, after set-up")]
    return column(
        form.pick(("first",), "Who moves first", choices, None if form.scenario.toss else sides[0].id, store),
        note(f"Turns go round in this order: {', '.join(side.name for side in sides)}."),
    )


def _bid(form: Form) -> QWidget:
    bid = form.scenario.bid

    def switch(on: bool) -> None:
        scenario = form.scenario
        if on and not scenario.parameters:
            scenario = scenario.changed(parameters=[Parameter(id=fresh_id("bid", ()), name="Bid", value=12)])
        side = [side for side in scenario.sides if not side.neutral][-1]
        new = Bid(parameter=scenario.parameters[0].id, side=side.id) if on else None
        form.document.commit("Change bidding", scenario.changed(bid=new))

    box = form.check(("bid", "on"), "Players bid for a side", bid is not None, switch)
    about = note("Each player names a number in secret. The best bid sets a parameter, and takes the side.")
    if bid is None:
        return column(box, about)
    parameters: list[Choice] = [(each.id, each.name) for each in form.scenario.parameters]
    idle = ParameterValue(parameter=bid.parameter) not in records(form.scenario.changed(variants=()))
    advice = "Nothing uses this parameter yet. Choose it as the size of one of the side's budgets."
    return column(
        box,
        about,
        table(
            (
                "The",
                form.choice(
                    ("bid", "wins"), "Winning bid", [("lowest", "lowest bid"), ("highest", "highest bid")]
                ),
            ),
            ("sets", form.choice(("bid", "parameter"), "Parameter that is bid", parameters)),
            ("and plays", form.choice(("bid", "side"), "Side that is bid for", _players(form))),
        ),
        label(advice, "error", wrap=True) if idle else None,
    )
