"""Optional rules, and marks on the map, that can have no effect."""

from __future__ import annotations

from collections.abc import Iterator

from ....model.problems import Problem, Where, warning
from ..palette import OPTIONS, TREES
from .muster import Muster


def option_problems(muster: Muster) -> Iterator[Problem]:
    survey, scenario = muster.survey, muster.survey.scenario
    lacks: dict[str, str] = {}
    if TREES not in muster.setting.ground.terrain.values():
        lacks |= dict.fromkeys(("trees", "tree_cover"), "the map has no trees")
    if not any(10 in unit.sheet.hit_dice for unit in muster.everyone):
        lacks |= dict.fromkeys(("lucky", "instant_death"), "no vehicle has a d10 among its hit dice")
    for option in OPTIONS:
        if option.id in lacks and scenario.options.get(option.id):
            rest = {name: value for name, value in scenario.options.items() if name != option.id}
            message = f"The optional rule “{option.name}” does nothing, since {lacks[option.id]}."
            fix = survey.mend.change("Turn it off", scenario, options=rest)
            yield warning("idle-option", message, Where(part="rules"), fix)
    if damaged := [at for at in survey.map.damage if at in survey.map]:
        message = f"Shellshock ignores the damage in {survey.labels(damaged)}. Paint rough ground instead."
        yield warning("ignored-damage", message, survey.where("map", None, damaged))
