"""Units and packages that make no sense in their force."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..engine.ruleset import Stat, UnitType
from ..engine.survey import Survey
from ..model.base import find
from ..model.forces import Group, Unit
from ..model.limits import MAX_UNITS
from ..model.problems import Fix, Problem, Where, error, warning
from ..model.triggers import AddUnits
from ..model.walk import records

# A code, the end of a sentence about the unit, and the cure.
_Fault = tuple[str, str, Fix | None]


def force_problems(survey: Survey) -> Iterator[Problem]:
    joined = {each.group for each in records(survey.scenario.triggers) if isinstance(each, AddUnits)}
    for group in survey.scenario.groups:
        if group.arrival and not (group.units or group.budgets or group.choices or group.id in joined):
            message = (
                f"{survey.group_name(group)} has no units, so nothing will enter. Add some, or a budget."
            )
            yield warning("empty-force", message, Where(part="group", id=group.id))
        packages = {package.id for choice in group.choices for package in choice.packages}
        yield from _choices(survey, group, packages)
        for unit in group.units:
            for code, fault, fix in _faults(survey, group, unit, packages):
                yield error(code, f"{survey.unit_name(group, unit)} {fault}.", survey.unit_where(unit), fix)
    if (total := sum(unit.count for _, unit in survey.scenario.units())) > MAX_UNITS:
        message = f"The forces have {total:,} units, and a game holds at most {MAX_UNITS:,}. Remove some."
        yield error("too-many-units", message, Where(part="scenario"))


def _choices(survey: Survey, group: Group, packages: set[str]) -> Iterator[Problem]:
    name, where, mend = survey.group_name(group), Where(part="group", id=group.id), survey.mend
    filled = {each.package for each in group.units} | {each.package for each in group.budgets}
    for choice in group.choices:
        if not choice.packages:
            message = f"{name} has nothing to pick in its choice “{choice.name}”. Add packages to it."
            yield error("empty-choice", message, where, mend.remove("Remove the choice", choice))
        elif filled.isdisjoint(package.id for package in choice.packages):
            message = f"{name} has no unit or budget in any package of its choice “{choice.name}”. Add some."
            yield warning("empty-choice", message, where, mend.remove("Remove the choice", choice))
    for budget in group.budgets:
        if budget.package and budget.package not in packages:
            message = f"{name} has a budget in a package that was removed. Choose another, or none."
            yield error(
                "unknown-package", message, where, mend.change("Always give it", budget, package=None)
            )


def _faults(survey: Survey, group: Group, unit: Unit, packages: set[str]) -> Iterator[_Fault]:
    kind, mend = survey.rules.catalogue.get(unit.type), survey.mend
    if kind is None:
        hint = survey.hint(unit.type, survey.rules.catalogue.values())
        fault = f"is of a type that was removed or is misspelt, “{unit.type}”.{hint} Replace or delete it"
        yield "unknown-type", fault, mend.remove("Delete it", unit)
    if unit.at and survey.hex_of(unit) is None:
        fault = f"stands in {unit.at.cell.label()}, off the map. Move it or delete it"
        yield "off-map", fault, mend.change("Let the player place it", unit, at=None)
    budget = find(group.budgets, unit.budget)
    if unit.budget and budget is None:
        fault = "is paid for by a budget that its force lacks. Choose another, or none"
        yield "unknown-budget", fault, mend.change("Make it free", unit, budget=None)
    if unit.package and unit.package not in packages:
        fault = "is in a package that was removed. Choose another, or none"
        yield "unknown-package", fault, mend.change("Always give it", unit, package=None)
    elif budget and budget.package in packages and budget.package != unit.package:
        fault = "is paid for by a budget that comes with a package, but is not in that package"
        yield "wrong-package", fault, mend.change("Put it in the package", unit, package=budget.package)
    if kind and unit.at and unit.count > kind.most:
        fault = f"counts as {unit.count}, but one counter holds at most {kind.most}. Split it up"
        yield "count-too-high", fault, mend.change(f"Make it {kind.most}", unit, count=kind.most)
    if kind:
        yield from _figures(survey, unit, "stats", kind.stats, unit.stats)
        yield from _figures(survey, unit, "damage", _parts(kind, unit), unit.damage)


def _parts(kind: UnitType, unit: Unit) -> tuple[Stat, ...]:
    """A part that is also one of the unit's own figures is as large as that."""
    return tuple(
        Stat(part.id, part.name, 0, 0, max(0, unit.stats.get(part.id, part.highest))) for part in kind.parts
    )


def _figures(
    survey: Survey, unit: Unit, field: str, stats: tuple[Stat, ...], given: Mapping[str, int]
) -> Iterator[_Fault]:
    code, noun, verb = ("stat", "figure", "has") if field == "stats" else ("part", "part", "has lost")
    for name, value in given.items():
        stat = find(stats, name)
        if stat is None:
            rest = {each: figure for each, figure in given.items() if each != name}
            fault = f"has no {noun} called “{name}” to {'set' if field == 'stats' else 'lose'}. Remove it"
            yield f"unknown-{code}", fault, survey.mend.change("Remove it", unit, **{field: rest})
        elif value != (nearest := min(max(value, stat.lowest), stat.highest)):
            fault = f"{verb} {value} for “{stat.name}”. Set it from {stat.lowest} to {stat.highest}"
            fix = survey.mend.change(f"Make it {nearest}", unit, **{field: {**given, name: nearest}})
            yield f"{'stat' if field == 'stats' else 'damage'}-out-of-range", fault, fix
