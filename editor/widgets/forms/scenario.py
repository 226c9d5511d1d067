"""The form for a scenario as a whole: its briefing, rules and parameters."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...engine.ruleset import Option
from ...model.base import fresh_id
from ...model.forces import SetupStep
from ...model.scenario import OptionValue, Parameter
from .form import Form
from .layout import card, column, heading, note, row, table
from .part import PartForm
from .pickers import side_choices

_MOST = 100_000


def scenario_form(form: Form, path: Path) -> QWidget:
    parameters = [_parameter(form, ("parameters", index)) for index in range(len(form.scenario.parameters))]

    def new_parameter() -> Parameter:
        return Parameter(id=fresh_id("number", form.scenario.parameters), name="New parameter", value=10)

    return column(
        table(("Title", form.text(("title",), "Title")), ("Author", form.text(("author",), "Author"))),
        form.prose(("briefing",), "Briefing", "The story, and what each side must do"),
        heading(f"Rules: {form.rules.name}"),
        *(_option(form, option) for option in form.rules.options),
        _first_to_set_up(form),
        heading("Parameters"),
        *parameters
        or [note("A parameter is a number, such as a budget, that players may change before a game.")],
        row(form.adder(("parameters",), "a parameter", new_parameter)),
    )


def _option(form: Form, option: Option) -> QWidget:
    def store(value: OptionValue) -> None:
        others = {name: old for name, old in form.scenario.options.items() if name != option.id}
        form.set(("options",), others if value == option.default else others | {option.id: value}, "rules")

    path, value = ("options", option.id), form.scenario.options.get(option.id, option.default)
    if not option.choices:
        return form.check(path, option.name, bool(value), store, option.help)
    box = form.pick(path, option.name, option.choices, value, store)
    return row(option.name, form.named(box, path, option.name, option.help))


def _first_to_set_up(form: Form) -> QWidget | None:
    order = form.scenario.setup_order()

    def store(first: str) -> None:
        form.set(
            ("setup",), [SetupStep(side=side) for side in dict.fromkeys([first, *order])], "set-up order"
        )

    if len(order) < 2:
        return None
    return row(
        "First to set up", form.pick(("setup",), "First side to set up", side_choices(form), order[0], store)
    )


def _parameter(form: Form, path: Path) -> QWidget:
    value, lowest, highest = (
        form.number((*path, field), what, -_MOST, _MOST)
        for field, what in (("value", "Value"), ("lowest", "Lowest value"), ("highest", "Highest value"))
    )
    return card(
        row(form.text((*path, "name"), "Parameter name"), form.remover(path, "parameter")),
        row("is", value, "from", lowest, "to", highest),
        note(f"On the command line: --set {form.get(path).id}=…"),
    )


PARTS = (PartForm("scenario", "Scenario", scenario_form, "book-open-outline"),)
