"""What a force's owner decides at set-up besides purchases: either-or packages, and terrain counters."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ....edits.forces import add_choice, add_package, package_letters, remove_packages, with_group
from ....edits.paths import Path, appended, removed, value_at
from ....model.base import find, fresh_id
from ....model.forces import Choice, Group, Package, TerrainCounters
from ....model.problems import figure, listed
from ... import faces
from ...labels import label
from ..form import Form
from ..layout import card, column, note, row
from ..pickers import amount
from .budgets import new_budget
from .fields import survey_of
from .roster import unit_adder

_DAMAGE = [("crater", "craters"), ("rubble", "hexes of rubble"), ("cut", "cuts in roads")]


def choices(form: Form, path: Path) -> QWidget:
    def add() -> None:
        form.document.commit("Add a choice", with_group(form.scenario, add_choice(form.get(path))))

    cards = [_choice(form, (*path, "choices", index)) for index in range(len(form.get(path).choices))]
    return column(
        *cards or [note("A choice lets the player take one of several sets of units and budgets.")],
        row(form.button((*path, "choices", "add"), "Add a choice", "plus", add)),
    )


def _choice(form: Form, path: Path) -> QWidget:
    choice: Choice = form.get(path)
    owner = path[:-2]

    def remove() -> None:
        scenario = removed(form.scenario, path)
        ids = [package.id for package in choice.packages]
        form.document.commit("Remove choice", remove_packages(scenario, value_at(scenario, owner), ids))

    def add() -> None:
        form.document.commit(
            "Add a package", with_group(form.scenario, add_package(form.get(owner), choice.id))
        )

    pieces: list[QWidget] = []
    for index in range(len(choice.packages)):
        pieces += [label("or" if index else "Either", "heading"), _package(form, (*path, "packages", index))]
    return card(
        row(
            form.text((*path, "name"), "Name of the choice"),
            form.tool((*path, "remove"), "Remove this choice, with its units and budgets", "close", remove),
        ),
        *pieces,
        row(form.button((*path, "packages", "add"), "Add a package", "plus", add)),
    )


def _package(form: Form, path: Path) -> QWidget:
    package: Package = form.get(path)
    owner = path[:-4]

    def contents() -> str:
        group: Group = form.get(owner)
        names = [faces.unit_name(form.rules, unit) for unit in group.units if unit.package == package.id]
        for budget in group.budgets:
            if budget.package == package.id:
                size = survey_of(form).value(budget.amount)
                currency = find(form.rules.currencies, budget.currency)
                noun = currency.noun if currency else budget.currency
                names.append(f"{'some' if size is None else figure(size)} {noun}")
        return f"It has {listed(names)}." if names else "It has nothing yet."

    def add_budget() -> None:
        budget = new_budget(form, form.get(owner), package.id)
        form.document.commit("Add a budget", appended(form.scenario, (*owner, "budgets"), budget))

    def remove() -> None:
        form.document.commit("Remove package", remove_packages(form.scenario, form.get(owner), [package.id]))

    return column(
        row(
            f"{package_letters(form.get(owner))[package.id]}:",
            form.text((*path, "name"), "Name of the package"),
            form.tool((*path, "remove"), "Remove this package, with its units and budgets", "close", remove),
        ),
        form.live(contents),
        row(
            unit_adder(form, owner, (*path, "units", "add"), package.id),
            form.button(
                (*path, "budgets", "add"), "Budget", "plus", add_budget, "Add a budget to this package"
            ),
        ),
    )


def terrain_counters(form: Form, path: Path) -> QWidget:
    def new() -> TerrainCounters:
        return TerrainCounters(id=fresh_id("craters", form.get(path).terrain), count=3)

    help = "Craters, rubble or cuts that the player lays at set-up, in the force's zone"
    return column(
        *(_terrain(form, (*path, "terrain", index)) for index in range(len(form.get(path).terrain))),
        row(form.adder((*path, "terrain"), "terrain counters", new, help)),
    )


def _terrain(form: Form, path: Path) -> QWidget:
    def remove() -> None:
        scenario = removed(form.scenario, path)
        form.document.commit("Remove terrain counters", with_group(scenario, value_at(scenario, path[:-2])))

    return card(
        row(
            "The player may lay",
            form.choice((*path, "damage"), "Kind of terrain counter", _DAMAGE),
            form.tool((*path, "remove"), "Remove terrain counters", "close", remove),
        ),
        row("up to", amount(form, (*path, "count"), "Number of terrain counters", 0, depth=1)),
    )
