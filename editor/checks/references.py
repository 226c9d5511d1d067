"""References to things that do not exist. The other checks, and the engine, rely on there being none."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from ..engine.survey import Survey
from ..hexes import Hex
from ..model import zones as z
from ..model.base import HasId, Record, find
from ..model.expressions import Lead, ParameterValue, Points, Selector, Total, UnitsAre
from ..model.forces import Budget, Group, Limit, SetupStep
from ..model.limits import MAX_EXPRESSION_DEPTH
from ..model.places import Spot
from ..model.problems import Problem, Where, error, listed, warning
from ..model.victory import Level, Score
from ..model.walk import records

# For each kind of record, the fields that name something, and what they name.
_FIELDS: dict[type[Record], dict[str, str]] = {
    Selector: {
        "side": "side",
        "group": "group",
        "unit": "unit",
        "tag": "tag",
        "types": "type",
        "classes": "class",
        "exit": "exit",
    },
    ParameterValue: {"parameter": "parameter"},
    Points: {"side": "side"},
    Lead: {"side": "side"},
    Total: {"measure": "measure"},
    UnitsAre: {"exit": "exit"},
    Budget: {"currency": "currency", "allow": "type", "deny": "type"},
    Limit: {"measure": "measure"},
    Group: {"side": "side"},
    SetupStep: {"side": "side"},
    Score: {"side": "side"},
    Level: {"winner": "side"},
    z.Everywhere: {"placement": "board"},
    z.Band: {"placement": "board"},
    z.Edge: {"placement": "board"},
    z.OfTerrain: {"terrain": "terrain"},
    z.Landmark: {"name": "landmark", "placement": "board"},
    z.Named: {"zone": "zone"},
}
_NOUNS = {"group": "force", "type": "unit type", "class": "class of unit"}


def reference_problems(survey: Survey) -> Iterator[Problem]:
    yield from _options(survey)
    yield from map_problems(survey)
    yield from _names(survey)
    yield from _units(survey)
    yield from _zone_loops(survey)


def _ids(items: Iterable[HasId]) -> set[str]:
    return {item.id for item in items}


def _options(survey: Survey) -> Iterator[Problem]:
    where = Where(part="scenario")
    for name, value in survey.scenario.options.items():
        option = find(survey.rules.options, name)
        if option is None:
            message = f"The {survey.rules.name} rules have no option “{name}”. Remove it."
            yield error("unknown-option", message, where)
            continue
        allowed = option.choices or ((True, "yes"), (False, "no"))
        if not any(type(value) is type(choice) and value == choice for choice, _ in allowed):
            names = ", ".join(label for _, label in allowed)
            message = f"The option “{option.name}” cannot be “{value}”. Choose from: {names}."
            yield error("bad-option", message, where)


def map_problems(survey: Survey) -> Iterator[Problem]:
    rules, hexmap = survey.rules, survey.map
    terrains, features, links = _ids(rules.terrains), _ids(rules.features), _ids(rules.links)
    strange: dict[tuple[str, str, str], set[Hex]] = {}
    for at, terrain in hexmap.terrain.items():
        if terrain not in terrains:
            strange.setdefault(("terrain", "terrain", terrain), set()).add(at)
    for side, feature in hexmap.all_features():
        if feature not in features:
            strange.setdefault(("feature", "hexside feature", feature), set()).update(side)
    for side, link in hexmap.all_links():
        if link not in links:
            strange.setdefault(("link", "kind of route", link), set()).update(side)
    for (kind, noun, name), hexes in strange.items():
        place = survey.labels(at for at in hexes if at in hexmap)
        message = f"The {rules.name} rules have no {noun} “{name}”, used at {place}. Erase or replace it."
        yield error(f"unknown-{kind}", message, survey.where("map", None, hexes))


def _known(survey: Survey) -> dict[str, Collection[str]]:
    scenario, rules, boards = survey.scenario, survey.rules, survey.map.frame.boards
    return {
        "side": _ids(scenario.sides),
        "group": _ids(scenario.groups),
        "unit": _ids(unit for _, unit in scenario.units()),
        "tag": {tag for group in scenario.groups for tag in group.tags}
        | {tag for _, unit in scenario.units() for tag in unit.tags},
        "exit": _ids(scenario.exits),
        "zone": _ids(scenario.zones),
        "parameter": _ids(scenario.parameters),
        "board": boards,
        "landmark": {name for placed in boards.values() for name in placed.board.landmarks},
        "type": rules.catalogue,
        "class": _ids(rules.classes),
        "measure": _ids(rules.measures),
        "currency": _ids(rules.currencies),
        "terrain": _ids(rules.terrains),
    }


def _names(survey: Survey) -> Iterator[Problem]:
    known = _known(survey)
    for item in survey.items():
        where = Where(part=item.part, id=item.id)
        spots: list[Spot] = []
        for record in records(item.content):
            spots += _spots(record)
            for field, kind in _FIELDS.get(type(record), {}).items():
                value = getattr(record, field)
                for name in (value,) if isinstance(value, str) else value or ():
                    if name not in known[kind]:
                        message = (
                            f"{item.name} refers to the {_NOUNS.get(kind, kind)} “{name}”, which does not "
                            "exist. Choose another, or remove the reference."
                        )
                        yield error(f"unknown-{kind}", message, where)
        if outside := [spot.cell.label() for spot in spots if survey.map.frame.hex(spot) is None]:
            message = (
                f"{item.name} names hexes that are off the map: {listed(outside)}. Redraw it without them."
            )
            yield warning("off-map", message, where)


def _spots(record: Record) -> tuple[Spot, ...]:
    match record:
        case z.Hexes():
            return record.hexes
        case z.Beside():
            return record.line
        case z.NamedZone():
            return record.plus
    return ()


def _units(survey: Survey) -> Iterator[Problem]:
    for group, unit in survey.scenario.units():
        kind = survey.rules.catalogue.get(unit.type)
        faults = []
        if kind is None:
            faults.append(("unknown-type", f"is not in the {survey.rules.name} rules. Replace or delete it"))
        if unit.at and survey.hex_of(unit) is None:
            faults.append(("off-map", f"stands in {unit.at.cell.label()}, off the map. Move it or delete it"))
        if unit.budget and find(group.budgets, unit.budget) is None:
            fault = (
                f"is paid for by the budget “{unit.budget}”, which its force lacks. Choose another, or none"
            )
            faults.append(("unknown-budget", fault))
        if kind and unit.count > kind.most:
            fault = f"counts as {unit.count}, but one counter holds at most {kind.most}. Split it up"
            faults.append(("count-too-high", fault))
        for name, value in unit.stats.items() if kind else ():
            stat = find(kind.stats, name) if kind else None
            if stat is None:
                faults.append(("unknown-stat", f"has no figure called “{name}” to set. Remove it"))
            elif not stat.lowest <= value <= stat.highest:
                fault = f"has {value} for “{stat.name}”. Set it from {stat.lowest} to {stat.highest}"
                faults.append(("stat-out-of-range", fault))
        for code, fault in faults:
            yield error(code, f"{survey.unit_name(group, unit)} {fault}.", survey.unit_where(unit))


def _zone_loops(survey: Survey) -> Iterator[Problem]:
    uses = {
        zone.id: {record.zone for record in records(zone.shape) if isinstance(record, z.Named)}
        for zone in survey.scenario.zones
    }
    loops, deep = [], []
    for zone in survey.scenario.zones:
        reached = uses[zone.id]
        for _ in range(MAX_EXPRESSION_DEPTH - 1):
            if zone.id in reached:
                loops.append(zone)
                break
            reached = {further for name in reached for further in uses.get(name, ())}
        else:
            if reached:
                deep.append(zone)
    for zone in loops:
        message = f"The zone “{zone.name}” is defined by way of itself. Give it a shape that does not use it."
        yield error("zone-loop", message, Where(part="zone", id=zone.id))
    # A zone that only leads into a loop is mended with the loop.
    for zone in () if loops else deep:
        message = (
            f"The zone “{zone.name}” is built on a chain of more than {MAX_EXPRESSION_DEPTH} zones. "
            "Paint it instead."
        )
        yield error("zone-too-deep", message, Where(part="zone", id=zone.id))
