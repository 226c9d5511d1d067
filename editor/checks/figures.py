"""Numbers that make no sense where they stand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import inf

from ..engine.bounds import Bounds
from ..engine.survey import Item, Survey
from ..model import forces as f
from ..model import triggers as t
from ..model.base import Record
from ..model.expressions import Steps
from ..model.limits import MAX_UNITS
from ..model.problems import Problem, Where, error, figure, warning
from ..model.walk import records

# By record and field: what the number is, and the least that it may be.
_LEAST: Mapping[type[Record], Mapping[str, tuple[str, int]]] = {
    f.TerrainCounters: {"count": ("the number of terrain counters", 0)},
    f.Limit: {"most": ("a set-up limit", 0)},
    f.Spacing: {"distance": ("a spacing", 0)},
    f.PerHex: {"most": ("the most counters in a hex", 1)},
    t.RollToRelease: {"picks": ("the number of units to roll for", 0)},
    t.AddUnits: {"count": ("the number of units to add", 0)},
    t.HarmUnits: {"most": ("the number of units to harm", 0), "amount": ("the harm", 0)},
    t.RemoveUnits: {"most": ("the number of units to remove", 0)},
}


def figure_problems(survey: Survey) -> Iterator[Problem]:
    bounds = Bounds(survey)
    for item in survey.items():
        for record in records(item.content):
            for field, (what, least) in _LEAST.get(type(record), {}).items():
                number = getattr(record, field)
                span = None if number is None else bounds.of(number)
                # A trigger takes a low roll for none; a set-up rule must hold whatever is rolled.
                if span and -inf < (value := span.high if item.part == "trigger" else span.low) < least:
                    message = f"{item.name} has {figure(value)} as {what}. Make it {least} or more."
                    fix = survey.mend.change(f"Make it {max(least, 1)}", record, **{field: max(least, 1)})
                    yield error("number-too-low", message, item.where, fix)
            yield from _record(survey, bounds, item, record)


def _record(survey: Survey, bounds: Bounds, item: Item, record: Record) -> Iterator[Problem]:
    match record:
        case Steps() if any(a.up_to >= b.up_to for a, b in pairwise(record.steps)):
            message = f"{item.name} has a table whose rows are not in rising order, so some are never used."
            firsts = {step.up_to: step for step in reversed(record.steps)}
            steps = [firsts[up_to] for up_to in sorted(firsts)]
            yield warning(
                "unused-row", message, item.where, survey.mend.change("Sort the rows", record, steps=steps)
            )
        case t.AddUnits() if MAX_UNITS < bounds.of(record.count).high < inf:
            message = f"{item.name} adds more than the {MAX_UNITS:,} units that a game can hold. Add fewer."
            yield error("too-many-units", message, item.where)
        case t.HarmUnits(how="part", part=None):
            message = f"{item.name} takes a part from units, but does not say which. Choose one."
            yield error("unknown-part", message, item.where)


def parameter_problems(survey: Survey) -> Iterator[Problem]:
    for each in survey.scenario.parameters:
        if not each.lowest <= each.value <= each.highest:
            message = (
                f"The parameter “{each.name}” is {each.value}, outside its range of "
                f"{each.lowest} to {each.highest}. Change the value or the range."
            )
            ends = each.lowest, each.highest, each.value
            fix = survey.mend.change("Widen the range", each, lowest=min(ends), highest=max(ends))
            yield error("parameter-out-of-range", message, Where(part="rules", id=each.id), fix)
