"""A force's units: the palette that adds them, and the list of those that it has."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from ....edits.forces import package_letters, with_group
from ....edits.paths import Path, value_at
from ....edits.tools.pieces import Drop
from ....edits.units import MOST_COUNT, add_more, add_units, deploy, in_file, stood
from ....engine.accounts import Account, account, payer
from ....engine.ruleset import UnitType
from ....engine.survey import Survey
from ....hexes import Hex
from ....model.base import find, without
from ....model.forces import Budget, Group, Unit
from ....model.places import Spot
from ....model.problems import Where
from ....model.scenario import Scenario
from ....model.tabletop import Lie
from ... import faces
from ...counters import squads_in, top_face
from ...describe import name_of
from ...labels import ElidedLabel, tooltip
from ...tabling import sides_of
from ..controls import Choice, DropDown, offers
from ..form import Form
from ..layout import column, note, row
from ..pickers import type_choices
from .dragging import CounterButton
from .fields import package_choices, survey_of
from .gauge import account_of, gauge
from .palette import Ware, counters_of, drop_note, palette, price_tag, ware_path

_ICON = 30
_MOST_LISTED = 8
# Neither is an id.
_ANY_BUDGET, _ON_SALE = "*", "*"


def roster(form: Form, path: Path) -> QWidget:
    group: Group = form.get(path)
    place = partial(form.toolbox.use, "units")
    placed = [index for index, unit in enumerate(group.units) if unit.at]
    # They can be seen and picked on the map.
    folded = placed if len(placed) > _MOST_LISTED else []

    def rows(indexes: Iterable[int]) -> list[QWidget]:
        return [_unit_row(form, (*path, "units", index)) for index in indexes]

    return column(
        _Shop(form, path).widget(),
        *rows(index for index in range(len(group.units)) if index not in folded),
        form.fold((*path, "placed"), lambda: column(*rows(folded)), f"{len(folded)} counters on the map")
        if folded
        else None,
        row(
            unit_adder(form, path, (*path, "units", "add")),
            form.tool((*path, "place"), "Place units by clicking on the map", "tank", place),
        ),
    )


def budget_names(form: Form, group: Group) -> list[Choice]:
    """Budgets in one currency are told apart by their order."""
    currencies = [budget.currency for budget in group.budgets]

    def name(index: int, budget: Budget) -> str:
        number = f" (budget {index + 1})" if currencies.count(budget.currency) > 1 else ""
        return name_of(form.rules.currencies, budget.currency) + number

    return [(budget.id, name(index, budget)) for index, budget in enumerate(group.budgets)]


def unit_adder(form: Form, path: Path, name: Path, package: str | None = None) -> QWidget:
    def add(type_id: str) -> None:
        kind = form.rules.catalogue[type_id]
        unit = Unit(id=type_id, type=type_id, count=kind.most, package=package)
        models = [unit] * (len(kind.sections) or 1)
        form.document.commit("Add a unit", add_units(form.scenario, form.get(path).id, models))

    what = "Add a unit that no budget pays for. The player places it, or it enters with the force"
    return form.pick(name, what, [(None, "Add a free unit…"), *type_choices(form)], None, add)


class _Shop:
    """The palette, and the terms on which it adds units. Those are the designer's, not the scenario's."""

    def __init__(self, form: Form, path: Path) -> None:
        self._form, self._path = form, path
        group: Group = form.get(path)
        headings = dict.fromkeys(kind.classes[0] for kind in form.rules.catalogue.values())
        self._choices: dict[str, list[Choice]] = {
            "shelf": [(_ON_SALE, "On sale")] * bool(group.budgets),
            "payer": [(_ANY_BUDGET, "Bought"), (None, "Free")],
            "into": package_choices(group, "In no package"),
        }
        self._choices["shelf"] += [(each, name_of(form.rules.classes, each)) for each in headings]
        if len(group.budgets) > 1:
            self._choices["payer"] += [None, *budget_names(form, group)]
        self._shelves: dict[str, QWidget] = {}
        self._holder = column()

    def widget(self) -> QWidget:
        group: Group = self._form.get(self._path)
        budgets = [(*self._path, "budgets", index) for index in range(len(group.budgets))]
        self._show_shelf()
        return column(
            row(
                self._setting("shelf", "Which counters to show"),
                self._setting("payer", "Whether a budget pays for the units that you add")
                if group.budgets
                else None,
            ),
            self._setting("into", "The package that the units that you add join") if group.choices else None,
            note(
                "Click to add to the hand, or drag onto the table."
                if self._form.rules.on_table
                else "Click to add, or drag onto the map."
            ),
            self._holder,
            *(gauge(self._form, path, partial(account_of, self._form, path)) for path in budgets),
        )

    def _chosen(self, name: str) -> str | None:
        choices = self._choices[name]
        first = next(choice[0] for choice in choices if choice)
        value: str | None = self._form.recall((*self._path, "palette", name), first)
        return value if offers(choices, value) else first

    def _setting(self, name: str, what: str) -> QWidget:
        path, box = (*self._path, "palette", name), DropDown(self._choices[name], self._chosen(name))

        def store() -> None:
            self._form.remember(path, box.value)
            self._show_shelf()
            self._form.refresh()

        box.activated.connect(store)
        return self._form.named(box, path, what)

    def _show_shelf(self) -> None:
        shelf, layout = self._chosen("shelf") or "", self._holder.layout()
        if shelf not in self._shelves and layout:
            budgets = self._form.get(self._path).budgets
            kinds = [
                kind
                for kind in self._form.rules.catalogue_for(self._form.scenario).values()
                if kind.classes[0] == shelf or (shelf == _ON_SALE and any(map(kind.price, budgets)))
            ]
            self._shelves[shelf] = palette(self._form, [self._ware(*each) for each in counters_of(kinds)])
            layout.addWidget(self._shelves[shelf])
        for name, tiles in self._shelves.items():
            tiles.setHidden(name != shelf)
        if layout:
            # A type may be on two shelves. Its name then finds the one that is in sight.
            self._shelves[shelf].lower()

    def _payer(self, kind: UnitType, count: int) -> Account | None:
        group, wanted, package = self._form.get(self._path), self._chosen("payer"), self._chosen("into")
        budgets = [
            budget
            for budget in group.budgets
            if budget.id == wanted or (wanted == _ANY_BUDGET and budget.package in (None, package))
        ]
        budgets.sort(key=lambda budget: budget.package is None)
        return payer((account(survey_of(self._form), group, budget) for budget in budgets), kind, count)

    def _ware(self, kind: UnitType, unit: Unit) -> Ware:
        form, group = self._form, self._form.get(self._path)
        name, sections = faces.unit_name(form.rules, unit), len(kind.sections) or 1

        def model() -> Unit:
            paying = self._payer(kind, unit.count)
            budget, package = (paying.budget.id, paying.budget.package) if paying else (None, None)
            return unit.changed(budget=budget, package=package or self._chosen("into"))

        def add() -> None:
            after = (
                add_units(form.scenario, group.id, [model()] * sections)
                if kind.sections
                else add_more(form.scenario, group.id, model())
            )
            form.document.commit(f"Add {name}", after)

        def drop() -> Drop:
            new = model()

            def put(scenario: Scenario, at: Spot | Lie) -> Scenario:
                spots = [at] if isinstance(at, Lie) else in_file(scenario, at, sections, kind.runs_on)
                return add_units(scenario, group.id, [stood(new, spot) for spot in spots])

            return Drop(name, put, partial(_note, form, self._path, new.budget), sides_of(kind)[-1])

        return Ware(
            ware_path(self._path, unit),
            name,
            faces.face(form.rules, unit, faces.colour_of(form.scenario, group)),
            lambda: price_tag(form, kind, unit, self._payer(kind, unit.count)),
            add,
            drop,
            lambda: (
                sum(each.count for each in form.get(self._path).units if each.type == kind.id) // sections
            ),
        )


def _note(form: Form, path: Path, budget_id: str | None, after: Scenario, at: Hex) -> str:
    group: Group = value_at(after, path)
    budget = find(group.budgets, budget_id)
    return drop_note(form, group, at, account(Survey(after, form.rules), group, budget) if budget else None)


def place_of(form: Form, unit: Unit) -> str:
    frame = form.document.hexmap.frame
    if unit.at is None:
        return "on the table" if unit.lie else "unplaced"
    return "off the map" if (at := frame.hex(unit.at)) is None else f"in {frame.label(at)}"


def section_of(form: Form, group: Group, unit: Unit) -> str:
    """Which part of its train it is. Counters are coupled in the order of the force's list."""
    kind = form.rules.catalogue.get(unit.type)
    peers = [each for each in group.units if each.type == unit.type]
    if kind is None or not kind.sections or unit.count > 1 or len(peers) < 2:
        return ""
    return kind.sections[sum(each.count for each in peers[: peers.index(unit)]) % len(kind.sections)]


def _unit_row(form: Form, path: Path) -> QWidget:
    unit: Unit = form.get(path)
    group: Group = form.get(path[:-2])
    section = section_of(form, group, unit)
    is_placed = bool(unit.at or unit.lie)
    counted = not (is_placed or section)
    name = faces.unit_name(form.rules, unit.changed(count=1) if counted else unit)
    name += f" {section}" if section and not unit.name else ""
    edit = partial(form.document.select, Where(part="unit", id=unit.id))

    def drop() -> Drop:
        most = squads_in(form.rules, unit.type)
        return Drop(
            name,
            lambda old, at: deploy(old, unit.id, most, at),
            partial(_note, form, path[:-2], unit.budget),
            sides_of(form.rules.catalogue.get(unit.type))[-1],
        )

    def remove() -> None:
        now: Group = form.get(path[:-2])
        form.document.commit(
            "Remove unit", with_group(form.scenario, now.changed(units=without(now.units, unit.id)))
        )

    picture = CounterButton(form.document, _ICON, edit, None if is_placed else drop)
    form.named(
        picture, (*path, "counter"), name, "" if is_placed else "Drag it onto the map to fix where it starts"
    )
    form.watch(
        lambda: picture.show_counter(
            top_face(form.rules, form.get(path), faces.colour_of(form.scenario, group))
        )
    )
    words = [name, place_of(form, unit) if is_placed else "", "bought" if unit.budget else ""]
    letter = f"{package_letters(group).get(unit.package, '?')}: " if unit.package else ""
    text = ElidedLabel(letter + ", ".join(filter(None, words)))
    text.setToolTip(tooltip(text.text()))
    return row(
        picture,
        text,
        form.number((*path, "count"), "Count", 1, MOST_COUNT) if counted else None,
        form.tool((*path, "edit"), "Edit this unit", "pencil-outline", edit),
        form.tool((*path, "remove"), "Remove unit", "close", remove),
    )
