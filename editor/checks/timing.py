"""Reinforcements and triggers whose turn, or whose roll, never comes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..engine.bounds import Bounds
from ..engine.survey import Item, Survey
from ..model.forces import Group
from ..model.problems import Problem, error, figure, listed, warning
from ..model.reinforcements import EntryRow, Table, UnitRow
from ..model.triggers import Trigger


def table_problems(survey: Survey) -> Iterator[Problem]:
    for item in survey.items():
        if isinstance(table := item.content, Table):
            if not (table.units and table.entries):
                lack = "what comes" if not table.units else "where its units enter"
                yield error("empty-table", f"{item.name} does not say {lack}. Add a row.", item.where)
            elif not any(table.rolls) or not any(row.units for row in table.units):
                why = "none of its rows has a unit" if any(table.rolls) else "it has no rolls on any turn"
                fix = None if any(table.rolls) else survey.mend.change("Roll once a turn", table, rolls=(1,))
                yield warning("empty-table", f"{item.name} brings nothing: {why}.", item.where, fix)
            yield from _rows(survey, item, "units", table.units, table.dice)
            yield from _rows(survey, item, "entries", table.entries, table.entry_dice)


def _rows(
    survey: Survey, item: Item, field: str, rows: Sequence[UnitRow | EntryRow], dice: int
) -> Iterator[Problem]:
    last = len(rows) - 1
    used = {
        next((n for n, row in enumerate(rows) if roll <= row.up_to), last)
        for roll in range(dice, 6 * dice + 1)
    }
    if unused := [str(number + 1) for number in range(len(rows)) if number not in used]:
        assert isinstance(item.content, Table)
        message = (
            f"{item.name} never uses row{'s' * (len(unused) > 1)} {listed(unused)} of its {field}: no roll "
            "from "
            f"{dice} to {6 * dice} falls there. Change the rolls or the dice."
        )
        kept = [rows[number] for number in sorted(used)]
        fix = survey.mend.change("Remove the unused rows", item.content, **{field: kept})
        yield warning("unused-row", message, item.where, fix)


def timing_problems(survey: Survey) -> Iterator[Problem]:
    bounds = Bounds(survey)
    for item in survey.items():
        match item.content:
            case Group():
                yield from _arrival(survey, bounds, item, item.content)
            case Table() | Trigger() as timed:
                first = bounds.of(timed.first_turn).low
                code, fate = (
                    ("never-fires", "never fires")
                    if item.part == "trigger"
                    else ("never-arrives", "is never rolled")
                )
                if timed.last_turn is not None and (last := bounds.of(timed.last_turn).high) < max(first, 1):
                    message = (
                        f"{item.name} {fate}: it starts on turn {figure(max(first, 1))} and stops after "
                        f"turn {figure(last)}."
                    )
                    yield warning(
                        code,
                        message,
                        item.where,
                        survey.mend.change("Let it run to the end", timed, last_turn=None),
                    )
                elif first > bounds.last_turn:
                    message = f"{item.name} {fate}: it starts on turn {figure(first)}, {_too_late(bounds)}"
                    yield warning(code, message, item.where)
                if isinstance(timed, Trigger) and not timed.effects and not survey.uses("trigger", timed.id):
                    message = f"{item.name} does nothing. Add an effect."
                    yield warning(
                        "does-nothing", message, item.where, survey.mend.remove("Remove the trigger", timed)
                    )


def _arrival(survey: Survey, bounds: Bounds, item: Item, group: Group) -> Iterator[Problem]:
    if group.arrival is None:
        return
    first, latest = bounds.at_setup(group.arrival.turn), group.arrival.latest
    if latest is not None and (last := bounds.at_setup(latest).low) < first.high:
        message = (
            f"{item.name} picks its turn to arrive from {figure(first.high)} to {figure(last)}, which "
            "leaves none "
            "to pick. Make the latest turn later."
        )
        yield error(
            "never-arrives",
            message,
            item.where,
            survey.mend.change("Drop the choice", group.arrival, latest=None),
        )
    elif first.low > bounds.last_turn:
        message = f"{item.name} arrives on turn {figure(first.low)}, {_too_late(bounds)}"
        yield warning("never-arrives", message, item.where)


def _too_late(bounds: Bounds) -> str:
    return f"and the game stops after turn {bounds.last_turn}. Bring it forward, or lengthen the game."
