"""Parts of a scenario that its rule set does not play."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.survey import Survey
from ..model.base import Record
from ..model.problems import Problem, Where, error
from ..model.walk import records

# Where a field's own name would not do.
_NAMES = {
    "map": "a map of hexes", "tabletop": "an open table", "at": "a hex", "lie": "a place on a table",
    "toss": "a toss for the first turn", "tables": "reinforcement tables", "terrains": "terrain of its own",
    "ruins": "map changes", "resumption": "a game in progress", "blind": "a blind set-up",
    "choices": "packages", "terrain": "terrain counters", "latest": "a secret turn of arrival",
    "camouflaged": "camouflage", "uncovered": "camouflage", "consent": "an ending by consent",
    "moves_from": "a first turn to move", "blueprint": "a die or a record sheet",
}  # fmt: skip


def omission_problems(survey: Survey) -> Iterator[Problem]:
    scenario, rules = survey.scenario, survey.rules
    if rules.on_table != (scenario.tabletop is not None):
        surface = "an open table, not on boards" if rules.on_table else "boards, not on an open table"
        yield error("wrong-surface", f"{rules.name} is played on {surface}.", Where(part="map"))
        return
    whole = (scenario, scenario.map, scenario.victory, *scenario.sides)
    yield from _omitted(survey, "The scenario", Where(part="scenario"), iter(whole))
    for item in survey.items():
        yield from _omitted(survey, item.name, item.where, records(item.content))


def _omitted(survey: Survey, name: str, where: Where, parts: Iterator[Record]) -> Iterator[Problem]:
    for record in parts:
        kind = type(record)
        for field, value in record.__dict__.items():
            if f"{kind.__name__}.{field}" in survey.rules.omits and value != kind.model_fields[field].default:
                what = _NAMES.get(field, f"“{field.replace('_', ' ')}”")
                message = f"{name} has {what}, which the {survey.rules.name} rules do not play. Remove it."
                fix = survey.mend.change("Remove it", record, **{field: kind.model_fields[field].default})
                yield error("not-played", message, where, fix)
