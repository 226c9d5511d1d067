"""The forms for a scenario as a whole: its briefing, its rules in words, its options and its parameters."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from ...edits import items
from ...edits.paths import Path
from ...edits.renaming import free_id, rename_parameter, rename_tag, tags_of
from ...engine.card.english import spoken
from ...engine.ruleset import Option
from ...model.base import find, fresh_id
from ...model.problems import Where
from ...model.scenario import OptionValue, Parameter
from ..labels import ask_text
from .form import Form
from .layout import card, column, heading, note, row, table
from .part import PartForm

_MOST = 100_000
_NOT_SIMULATED = (
    "It is printed on the card. The engine does not play it, so results are marked “not simulated”."
)


def briefing_form(form: Form, path: Path) -> QWidget:
    def add_rule() -> None:
        scenario, where = items.add_special_rule(form.scenario)
        form.document.commit("Add a rule in words", scenario)
        form.document.select(where)

    rules = [
        row(
            form.button(
                ("special_rules", n),
                rule.name[:36] or "Unnamed",
                "script-text-outline",
                partial(form.document.select, Where(part="special_rule", id=rule.id)),
            )
        )
        for n, rule in enumerate(form.scenario.special_rules)
    ]
    return column(
        table(("Title", form.text(("title",), "Title")), ("Author", form.text(("author",), "Author"))),
        row(
            form.button(
                ("card",),
                "Show the card",
                "book-open-outline",
                form.document.card_wanted.emit,
                "The scenario in plain English, written from its data (F4)",
            )
        ),
        heading("Story"),
        sized(form.prose(("briefing",), "Story", "What has happened, and what each side must do"), 6),
        heading("Notes"),
        sized(form.prose(("notes",), "Notes", "Advice to the players, balance, sources"), 4),
        heading("Rules in words"),
        *rules or [note(f"For a rule that the forms cannot express. {_NOT_SIMULATED}")],
        row(form.button(("special_rules", "add"), "Add a rule in words", "plus", add_rule)),
    )


def special_rule_form(form: Form, path: Path) -> QWidget:
    return column(
        table(("Name", form.text((*path, "name"), "Rule name"))),
        sized(form.prose((*path, "text"), "Rule text", "The rule, as the players should read it"), 10),
        note(_NOT_SIMULATED),
    )


def sized(box: QWidget, lines: int) -> QWidget:
    box.setFixedHeight(box.fontMetrics().lineSpacing() * lines + 12)
    return box


def rules_form(form: Form, path: Path) -> QWidget:
    parameters = [_parameter(form, ("parameters", index)) for index in range(len(form.scenario.parameters))]
    tags = [_tag(form, tag) for tag in tags_of(form.scenario)]

    def new_parameter() -> Parameter:
        name = "New parameter"
        return Parameter(id=fresh_id(name, form.scenario.parameters), name=name, value=10)

    return column(
        heading("Parameters"),
        *parameters
        or [note("A parameter is a number, such as a budget, that players may change before a game.")],
        row(form.adder(("parameters",), "a parameter", new_parameter)),
        heading(f"Options: {form.rules.name}"),
        *(_option(form, option) for option in form.rules.options),
        *([heading("Tags"), *tags] if tags else []),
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


def _parameter(form: Form, path: Path) -> QWidget:
    value, lowest, highest = (
        form.number((*path, field), what, -_MOST, _MOST)
        for field, what in (("value", "Value"), ("lowest", "Lowest value"), ("highest", "Highest value"))
    )
    name = QLineEdit(form.get(path).name)
    name.setCursorPosition(0)
    name.textEdited.connect(partial(_rename_parameter, form, path))
    return card(
        row(form.named(name, (*path, "name"), "Parameter name"), form.remover(path, "parameter")),
        row("is", value, "from", lowest, "to", highest),
        form.live(lambda: f"On the command line: --set {form.get(path).id}={form.get(path).value}"),
    )


def _rename_parameter(form: Form, path: Path, name: str) -> None:
    document, old = form.document, form.get(path).id
    if document.editing and find(document.base.parameters, old):
        # A variant's name for one of the base's parameters is its own affair.
        form.type((*path, "name"), name, "Parameter name")
        return
    form.typing = True
    try:
        document.commit_base("Rename parameter", rename_parameter(document.base, old, name), (*path, "name"))
    finally:
        form.typing = False


def _tag(form: Form, tag: str) -> QWidget:
    def rename() -> None:
        name = ask_text(button, "Rename the tag", "Its new name, everywhere that it is used", spoken(tag))
        if name and name.strip():
            form.document.commit_base("Rename tag", rename_tag(form.document.base, tag, free_id(name, set())))

    button = form.tool(("tags", tag, "rename"), "Rename this tag", "form-textbox", rename)
    return row(spoken(tag), button)


PARTS = (
    PartForm("scenario", "Briefing", briefing_form, "book-open-outline"),
    PartForm("rules", "Rules", rules_form, "scale-balance"),
    PartForm(
        "special_rule",
        "Rule in words",
        special_rule_form,
        "script-text-outline",
        "Add a rule in words",
        lambda scenario, rules: items.add_special_rule(scenario),
    ),
)
