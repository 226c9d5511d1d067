"""Edits to a scenario's units."""

from __future__ import annotations

from collections.abc import Iterable

from ..hexes import Hex
from ..maps.assemble import assemble
from ..model.base import find, fresh_id, put, without
from ..model.forces import Group, Unit
from ..model.scenario import Scenario


def find_unit(scenario: Scenario, unit_id: str | None) -> tuple[Group, Unit] | None:
    return next(((group, unit) for group, unit in scenario.units() if unit.id == unit_id), None)


def units_in(scenario: Scenario, hexes: Iterable[Hex]) -> list[Unit]:
    frame, wanted = assemble(scenario.map).frame, set(hexes)
    return [unit for _, unit in scenario.units() if unit.at and frame.hex(unit.at) in wanted]


def new_unit(scenario: Scenario, model: Unit) -> Unit:
    """A unit like the model, with an id of its own."""
    return model.changed(id=fresh_id(model.type, (unit for _, unit in scenario.units())))


def put_unit(scenario: Scenario, group_id: str, unit: Unit) -> Scenario:
    """Adds the unit to the group, or replaces it there."""
    group = find(scenario.groups, group_id)
    assert group is not None
    return scenario.changed(groups=put(scenario.groups, group.changed(units=put(group.units, unit))))


def remove_units(scenario: Scenario, units: Iterable[Unit]) -> Scenario:
    ids = [unit.id for unit in units]
    if not ids:
        return scenario
    return scenario.changed(
        groups=tuple(each.changed(units=without(each.units, *ids)) for each in scenario.groups)
    )


def transfer_unit(scenario: Scenario, unit: Unit, group_id: str) -> Scenario:
    # A budget belongs to one group, so it cannot pay for the unit in another.
    return put_unit(remove_units(scenario, [unit]), group_id, unit.changed(budget=None))
