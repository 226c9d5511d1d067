"""Sides, and the parts that they are given to play."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.survey import Item, Survey
from ..model.base import Record, find
from ..model.forces import Bid, Deployment, Group, SetupStep
from ..model.problems import Fix, Problem, Where, error, listed, warning
from ..model.reinforcements import Table
from ..model.triggers import AddPoints, AddUnits, RollToRelease, Trigger
from ..model.victory import Level, Score
from ..model.walk import records

# What a side with no player cannot do: the field that names the side, and the fault.
_FOR_PLAYERS: dict[type[Record], tuple[str, str]] = {
    SetupStep: ("side", "has a step for"),
    Bid: ("side", "is for"),
    Deployment: ("side", "is for"),
    Table: ("side", "is rolled by"),
    Trigger: ("side", "waits for the turn of"),
    RollToRelease: ("side", "has dice rolled by"),
    AddPoints: ("side", "gives points to"),
    Score: ("side", "gives points to"),
    Level: ("winner", "is won by"),
}


def side_problems(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    playing = [side for side in scenario.sides if not side.neutral]
    if len(playing) < 2:
        have = "only one" if playing else "none"
        aside = " with players" * (len(playing) < len(scenario.sides))
        message = f"A game needs at least two sides{aside}, and this scenario has {have}. Add a side."
        yield error("too-few-sides", message, Where(part="side"))
    armed = {group.side for group in scenario.groups if group.units or group.budgets}
    armed |= {table.side for table in scenario.tables}
    for side in playing:
        if side.id not in armed:
            message = f"{side.name} has no forces. Place a unit for it, or give it a budget to spend."
            # A game that is taken up part way may have outlived one of its sides.
            report = warning if scenario.resumption and armed else error
            yield report("no-forces", message, Where(part="side", id=side.id))


def role_problems(survey: Survey) -> Iterator[Problem]:
    neutrals = {side.id: side.name for side in survey.scenario.sides if side.neutral}
    for item in survey.items() if neutrals else ():
        yield from _neutral_roles(survey, item, neutrals)
        if isinstance(item.content, Group) and item.content.side in neutrals:
            yield from _neutral_force(survey, item.content)
    yield from _steps(survey)


def _neutral_roles(survey: Survey, item: Item, neutrals: dict[str, str]) -> Iterator[Problem]:
    for record in records(item.content):
        field, fault = _FOR_PLAYERS.get(type(record), ("", ""))
        if field and (name := neutrals.get(getattr(record, field))):
            message = f"{item.name} {fault} {name}, which is neutral and has no player. Choose another side."
            yield error("neutral-side", message, item.where, _without_neutral(survey, record))
        elif isinstance(record, AddUnits) and record.zone is None:
            group = find(survey.scenario.groups, record.group)
            if group and group.side in neutrals:
                message = (
                    f"{item.name} adds neutral units, which cannot enter by themselves. Say where they "
                    "appear."
                )
                fix = survey.mend.change("Use the force's zone", record, zone=group.zone)
                yield error("neutral-side", message, item.where, fix)


def _without_neutral(survey: Survey, record: Record) -> Fix | None:
    if isinstance(record, SetupStep):
        return survey.mend.remove("Remove the step", record)
    return survey.mend.change("Make it a draw", record, winner=None) if isinstance(record, Level) else None


def _neutral_force(survey: Survey, group: Group) -> Iterator[Problem]:
    extras = {
        "a budget": group.budgets,
        "a choice": group.choices,
        "terrain to lay": group.terrain,
        "a turn to arrive": group.arrival,
    }
    if has := [words for words, value in extras.items() if value]:
        message = (
            f"{survey.group_name(group)} has {listed(has)}, but a neutral side has no player to see to that."
        )
        units = [unit.changed(budget=None, package=None) for unit in group.units]
        fix = survey.mend.change(
            "Keep only its units", group, units=units, budgets=(), choices=(), terrain=(), arrival=None
        )
        yield error("neutral-side", message, Where(part="group", id=group.id), fix)
    for unit in group.units:
        if unit.at is None:
            message = (
                f"{survey.unit_name(group, unit)} is neutral, so no player will place it. Put it in a hex."
            )
            yield error("unplaced-neutral", message, survey.unit_where(unit))


def _steps(survey: Survey) -> Iterator[Problem]:
    named: set[str] = set()
    for step in survey.scenario.setup:
        for name in dict.fromkeys(step.groups):
            group = find(survey.scenario.groups, name)
            if group and (group.side != step.side or name in named):
                whose = f"in a step of {survey.side_name(step.side)}" if group.side != step.side else "twice"
                rest = tuple(each for each in step.groups if each != name)
                label = "Take it out of the step"
                fix = (
                    survey.mend.change(label, step, groups=rest)
                    if rest
                    else survey.mend.remove("Remove the step", step)
                )
                message = f"{survey.group_name(group)} sets up {whose}. Give it one step, of its own side."
                yield error("bad-step", message, Where(part="setup"), fix)
            else:
                named.add(name)
