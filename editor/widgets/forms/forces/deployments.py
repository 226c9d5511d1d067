"""The form for a suggested deployment. Its counters are ghosts on the map while it is selected."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ....edits import deployments as edits
from ....edits.items import add_side
from ....edits.paths import Path, appended, value_at
from ....edits.tools.pieces import Drop
from ....engine.accounts import Account, account, payer
from ....engine.ruleset import Ruleset, UnitType
from ....engine.survey import Survey
from ....hexes import Hex
from ....model.base import find
from ....model.forces import Budget, Choice, Deployed, Deployment, Group, Laid, TerrainCounters, Unit
from ....model.places import Spot
from ....model.problems import Where, counted
from ....model.scenario import Scenario
from ....model.tabletop import Lie
from ... import faces
from ...counters import DAMAGE_NAMES, squads_in, terrain_face, top_face, unit_of
from ...labels import ElidedLabel
from ..form import Form
from ..hexfields import hex_field
from ..layout import column, heading, note, row, table
from .fields import survey_of
from .gauge import gauge
from .palette import Ware, counters_of, drop_note, palette, price_tag, ware_path

_NAME_WIDTH = 105


def new_deployment(scenario: Scenario, rules: Ruleset) -> tuple[Scenario, Where]:
    """An empty one, for the side that has the most to buy."""
    scenario = scenario if scenario.sides else add_side(scenario)[0]
    side = max(
        scenario.sides,
        key=lambda it: sum(len(each.budgets) for each in scenario.groups if each.side == it.id),
    )
    return edits.add_deployment(scenario, side.id)


def save_button(form: Form, path: Path, side_id: str) -> QWidget | None:
    def save() -> None:
        scenario, where = edits.save_charged(form.scenario, side_id, partial(squads_in, form.rules))
        form.document.commit("Save a suggested deployment", scenario)
        form.document.select(where)

    if not (form.plays("Scenario.deployments") and edits.charged_units(form.scenario, side_id)):
        return None
    help = "The side's bought units become a set-up that the player may use, and its budgets are free again."
    return row(
        form.button((*path, "suggest"), "Save as a suggested deployment", "content-save-outline", save, help)
    )


def deployment_form(form: Form, path: Path) -> QWidget:
    deployment: Deployment = form.get(path)

    def change_side(side_id: str) -> None:
        form.set(path, edits.emptied(form.scenario, form.get(path).changed(side=side_id)), "side")

    sides = [(side.id, side.name) for side in form.scenario.sides]
    side = form.pick((*path, "side"), "Side", sides, deployment.side, change_side)
    # Its counters would mean nothing to another side.
    side.setEnabled(
        not (deployment.pieces or deployment.terrain) or not find(form.scenario.sides, deployment.side)
    )
    forces = [
        _Force(form, path, group).widget() for group in form.scenario.groups if group.side == deployment.side
    ]
    count = len(deployment.pieces) + len(deployment.terrain)
    return column(
        table(("Name", form.text((*path, "name"), "Name")), ("Side", side)),
        note("Drag counters onto the map. With the Select tool, drag a ghost to move it; Del removes it.")
        if any(forces)
        else note("This side has nothing to buy, choose or place."),
        *forces,
        form.fold((*path, "list"), lambda: _listing(form, path), f"List of its {counted(count, 'counter')}")
        if count
        else None,
    )


class _Force:
    """What the deployment does with one of the side's forces."""

    def __init__(self, form: Form, path: Path, group: Group) -> None:
        self._form, self._path, self._group = form, path, group
        self._name = (*path, "forces", form.scenario.groups.index(group))
        self._colour = faces.colour_of(form.scenario, group)
        self._budgets = [
            each for each in group.budgets if edits.is_taken(form.get(path), group, each.package)
        ]

    def widget(self) -> QWidget | None:
        form, group = self._form, self._group
        deployment: Deployment = form.get(self._path)
        catalogue = form.rules.catalogue_for(form.scenario).values()
        on_sale = (kind for kind in catalogue if any(map(kind.price, self._budgets)))
        wares = [
            *map(self._given, edits.still_to_place(deployment, group)),
            *(ware for terrain in group.terrain if (ware := self._terrain(terrain))),
            *(self._bought(*each) for each in counters_of(on_sale)),
        ]
        if not (wares or group.choices or self._budgets):
            return None
        return column(
            heading(group.name),
            *(self._choice(index, choice) for index, choice in enumerate(group.choices)),
            palette(form, wares),
            *(gauge(form, (*self._name, each.id), partial(self._account, each)) for each in self._budgets),
            self._entering(deployment) if group.arrival else None,
        )

    def _entering(self, deployment: Deployment) -> QWidget:
        count = sum(piece.group == self._group.id for piece in deployment.pieces)
        return note(f"It enters during play, so click to buy: {counted(count, 'counter')} so far.")

    def _choice(self, index: int, choice: Choice) -> QWidget:
        form = self._form

        def take(package: str | None) -> None:
            if package:
                form.set(
                    self._path, edits.take_package(form.get(self._path), self._group, package), "package"
                )

        taken = next(
            (it.id for it in choice.packages if edits.is_taken(form.get(self._path), self._group, it.id)),
            None,
        )
        offered = [(None, "Not chosen")] * (taken is None) + [
            (each.id, each.name) for each in choice.packages
        ]
        return row(
            ElidedLabel(choice.name),
            form.pick((*self._name, "choices", index), choice.name, offered, taken, take),
        )

    def _account(self, budget: Budget, scenario: Scenario | None = None) -> Account:
        scenario = scenario or self._form.scenario
        return account(
            Survey(scenario, self._form.rules), self._group, budget, value_at(scenario, self._path)
        )

    def _bought(self, kind: UnitType, unit: Unit) -> Ware:
        def paying() -> Account | None:
            return payer(map(self._account, self._budgets), kind, unit.count)

        def piece(at: Spot | None) -> Deployed:
            budget = paid.budget.id if (paid := paying()) else None
            return Deployed(group=self._group.id, type=unit.type, count=unit.count, budget=budget, at=at)

        name = faces.unit_name(self._form.rules, unit)
        add, drop = self._adding(name, "pieces", piece)
        face = top_face(self._form.rules, unit, self._colour)
        return Ware(
            ware_path(self._name, unit),
            name,
            face,
            lambda: price_tag(self._form, kind, unit, paying()),
            add,
            drop,
        )

    def _given(self, unit: Unit) -> Ware:
        rules = self._form.rules
        one = unit.changed(count=min(unit.count, squads_in(rules, unit.type)))
        name = faces.unit_name(rules, one)
        add, drop = self._adding(
            name,
            "pieces",
            lambda at: Deployed(group=self._group.id, type=one.type, count=one.count, unit=one.id, at=at),
        )
        tag = f"{unit.count} left", [name, "The scenario gives it, and the player places it."]
        return Ware(
            (*self._name, "units", unit.id), name, top_face(rules, one, self._colour), lambda: tag, add, drop
        )

    def _terrain(self, terrain: TerrainCounters) -> Ware | None:
        group, name = self._group.id, DAMAGE_NAMES[terrain.damage]
        laid = sum(
            (it.group, it.counters) == (group, terrain.id) for it in self._form.get(self._path).terrain
        )
        most = survey_of(self._form).value(terrain.count)
        if most is not None and laid >= most:
            return None
        add, drop = self._adding(name, "terrain", lambda at: Laid(group=group, counters=terrain.id, at=at))
        tag = (
            "" if most is None else f"{int(most) - laid} left",
            [name, "A terrain counter that the player lays."],
        )
        return Ware((*self._name, "terrain", terrain.id), name, terrain_face(terrain), lambda: tag, add, drop)

    def _adding(
        self, name: str, among: str, make: Callable[..., Deployed | Laid]
    ) -> tuple[Callable[[], None], Callable[[], Drop] | None]:
        """What a click does, and a drag. Units that enter during play have no hex."""
        form, enters = self._form, self._group.arrival is not None and among == "pieces"

        def put(scenario: Scenario, at: Spot | Lie | None) -> Scenario:
            assert not isinstance(at, Lie)
            return appended(scenario, (*self._path, among), make(at))

        def words(after: Scenario, at: Hex) -> str:
            budget = find(self._budgets, getattr(value_at(after, (*self._path, among))[-1], "budget", None))
            return drop_note(form, self._group, at, self._account(budget, after) if budget else None)

        def add() -> None:
            form.document.commit(f"Add {name}", put(form.scenario, None if enters else self._free_hex()))

        return add, None if enters else lambda: Drop(name, put, words)

    def _free_hex(self) -> Spot:
        """Easy ground near the middle of the force's zone."""
        form, hexmap = self._form, self._form.document.hexmap
        zone = sorted(form.document.zones.hexes(self._group.zone) or hexmap.frame)
        others = [
            *(unit for _, unit in form.scenario.units()),
            *(it for _, it in edits.counters(form.get(self._path))),
        ]
        taken = set(hexmap.frame.hexes(each.at for each in others if each.at))
        middle = Hex(sum(at.q for at in zone) // len(zone), sum(at.r for at in zone) // len(zone))
        costs = form.rules.road_costs
        best = min(
            zone,
            key=lambda at: (at in taken, costs.get(hexmap.terrain_now(at), math.inf), at.distance(middle)),
        )
        return hexmap.frame.spot(best)


def _listing(form: Form, path: Path) -> QWidget:
    rows = []
    for place, item in edits.counters(form.get(path)):
        here, group = place.path(form.scenario), find(form.scenario.groups, item.group)
        if isinstance(item, Deployed):
            name = faces.unit_name(form.rules, unit_of(group, item))
        else:
            name = terrain_face(find(group.terrain, item.counters) if group else None).title.capitalize()
        enters = item.at is None and group is not None and group.arrival is not None
        where = "enters" if enters else hex_field(form, (*here, "at"), "Its hex")
        text = ElidedLabel(name)
        text.setMinimumWidth(_NAME_WIDTH)
        rows.append(row(text, where, form.remover(here, "counter")))
    return column(*rows)
