"""A scenario's own unit types, terrain and local terrain rules."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.survey import Item, Survey
from ..model.base import find
from ..model.designs import TerrainDesign, TerrainRule, UnitDesign
from ..model.expressions import Selector
from ..model.problems import Problem, error, warning


def design_problems(survey: Survey) -> Iterator[Problem]:
    for item in survey.items():
        match item.content:
            case UnitDesign():
                yield from _unit(survey, item, item.content)
            case TerrainDesign() if find(survey.rules.stock.terrains, item.content.like) is None:
                hint = survey.hint(item.content.like, survey.rules.stock.terrains)
                message = (
                    f"{item.name} is not based on a terrain of the rules.{hint} Choose one for it to be like."
                )
                yield error("bad-design", message, item.where)
            case TerrainRule():
                yield from _rule(survey, item, item.content)


def _unit(survey: Survey, item: Item, design: UnitDesign) -> Iterator[Problem]:
    stock, mend = survey.rules.stock.catalogue, survey.mend
    model, replaced = stock.get(design.like), stock.get(design.id)
    if model is None:
        hint = survey.hint(design.like, stock.values())
        message = f"{item.name} is not based on a type of the rules.{hint} Choose one for it to be like."
        yield error("bad-design", message, item.where)
        return
    if replaced and replaced.classes[0] != model.classes[0]:
        message = f"{item.name} replaces the {replaced.name}, so it cannot be like a {model.name}."
        yield error(
            "bad-design", message, item.where, mend.change("Base it on the original", design, like=design.id)
        )
    if design.mobility and design.mobility not in (model.mobility, *model.mobilities):
        message = f"{item.name} has a movement class that a {model.name} cannot be given. Choose another."
        fix = mend.change("Use the standard class", design, mobility=None)
        yield error("unknown-mobility", message, item.where, fix)
    for name, value in design.figures.items():
        stat = find(model.figures, name)
        if stat is None:
            message = f"{item.name} sets the figure “{name}”, which a {model.name} does not have. Remove it."
            rest = {each: figure for each, figure in design.figures.items() if each != name}
            yield error("unknown-stat", message, item.where, mend.change("Remove it", design, figures=rest))
        elif value != (nearest := min(max(value, stat.lowest), stat.highest)):
            title = f"{stat.group}: {stat.name}" if stat.group else stat.name
            message = f"{item.name} has {value} for “{title}”. Set it from {stat.lowest} to {stat.highest}."
            fix = mend.change(f"Make it {nearest}", design, figures={**design.figures, name: nearest})
            yield error("stat-out-of-range", message, item.where, fix)


def _rule(survey: Survey, item: Item, rule: TerrainRule) -> Iterator[Problem]:
    if (plain := _by_kind(rule.units)) != rule.units:
        message = f"{item.name} picks units by more than their type, class and size, and the rest is ignored."
        yield warning(
            "ignored-filter", message, item.where, survey.mend.change("Drop the rest", rule, units=plain)
        )
    # An empty rule after others lifts them.
    if not (rule.barred or rule.cost or rule.acts_as) and rule is survey.scenario.terrain_rules[0]:
        message = (
            f"{item.name} changes nothing. Bar the hexes, give them a cost, or have them act as a terrain."
        )
        yield warning("does-nothing", message, item.where, survey.mend.remove("Remove the rule", rule))


def _by_kind(units: Selector) -> Selector:
    kept = {name: getattr(units, name) for name in ("types", "classes", "smallest", "largest")}
    return Selector(**kept, unless=tuple(map(_by_kind, units.unless)))
