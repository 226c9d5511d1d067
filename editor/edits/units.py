"""Edits to a scenario's units."""

from __future__ import annotations

from collections.abc import Iterable

from ..hexes import DIRECTIONS, Hex
from ..hexes.pose import Pose
from ..maps.assemble import assemble
from ..model.base import find, fresh_id, put, without
from ..model.forces import Group, Unit
from ..model.places import Spot
from ..model.scenario import Scenario
from ..model.tabletop import Lie

# The most that one `Unit` can count.
MOST_COUNT = 99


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


def turn_unit(scenario: Scenario, unit_id: str | None, pose: Pose) -> Scenario:
    """On the spot. The board's own half turn makes no difference to a turn or a flip."""
    found = find_unit(scenario, unit_id)
    if found is None or found[1].at is None:
        return scenario
    group, unit = found
    facing = DIRECTIONS.index(pose.of(DIRECTIONS[unit.facing or 0]))
    return put_unit(scenario, group.id, unit.changed(facing=facing))


def transfer_unit(scenario: Scenario, unit: Unit, group_id: str) -> Scenario:
    # Budgets and packages belong to one group.
    return put_unit(remove_units(scenario, [unit]), group_id, unit.changed(budget=None, package=None))


def add_units(scenario: Scenario, group_id: str, models: Iterable[Unit]) -> Scenario:
    """Each becomes a unit of its own."""
    for model in models:
        scenario = put_unit(scenario, group_id, new_unit(scenario, model))
    return scenario


def add_more(scenario: Scenario, group_id: str, model: Unit) -> Scenario:
    """Counts it in with the group's units that differ from it in number alone, so that 12 are one row."""
    group = find(scenario.groups, group_id)
    assert group is not None
    for unit in group.units:
        if model.changed(id=unit.id, count=unit.count) == unit and unit.count + model.count <= MOST_COUNT:
            return put_unit(scenario, group_id, unit.changed(count=unit.count + model.count))
    return add_units(scenario, group_id, [model])


def stood(unit: Unit, at: Spot | Lie | None) -> Unit:
    return unit.changed(lie=at) if isinstance(at, Lie) else unit.changed(at=at)


def deploy(scenario: Scenario, unit_id: str, count: int, at: Spot | Lie) -> Scenario:
    """Puts so many of an unplaced unit on the map. Any others stay for the player to place."""
    found = find_unit(scenario, unit_id)
    assert found is not None
    group, unit = found
    if count >= unit.count:
        return put_unit(scenario, group.id, stood(unit, at))
    index = group.units.index(unit)
    parted = new_unit(scenario, stood(unit.changed(count=count), at)), unit.changed(count=unit.count - count)
    units = (*group.units[:index], *parted, *group.units[index + 1 :])
    return scenario.changed(groups=put(scenario.groups, group.changed(units=units)))


def in_file(scenario: Scenario, head: Spot, count: int, link: str | None) -> list[Spot | None]:
    """Hexes for so many counters, one behind another along a kind of link. None where it runs out."""
    hexmap = assemble(scenario.map)
    line = hexmap.frame.hexes([head])
    while 0 < len(line) < count:
        onward = (side.across(line[-1]) for side in line[-1].sides() if link in hexmap.links(side))
        if not (free := sorted(at for at in onward if at in hexmap and at not in line)):
            break
        line.append(free[0])
    return [*map(hexmap.frame.spot, line), *[None] * (count - len(line))]
