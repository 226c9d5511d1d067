"""A scenario's schedule: a lane for everything that depends on the turn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, floor
from typing import Literal, NamedTuple

from ...edits.paths import Path, replaced, value_at
from ...engine.survey import Survey
from ...model.base import Record, find
from ...model.expressions import ALWAYS, Compare, Number, Roll, Steps, Turn
from ...model.forces import Group
from ...model.problems import Where, figure
from ...model.scenario import Scenario

_TRIGGER, _ENDING = "#c77d0a", "#6b7280"
_MIRRORED = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}


class Bar(NamedTuple):
    first: int
    # None runs on to the end of the game.
    last: int | None
    look: Literal["solid", "faint", "striped"] = "solid"
    text: str = ""


class Grip(NamedTuple):
    """A number of the scenario that can be dragged."""

    path: Path
    # The line that it draws has this many turns to its left.
    boundary: int
    # Other numbers that are kept the same.
    twins: tuple[Path, ...] = ()


@dataclass(frozen=True, slots=True)
class Lane:
    # The path of what it shows.
    key: Path
    where: Where
    name: str
    # When it happens, in a few words.
    words: str
    colour: str
    bars: tuple[Bar, ...]
    # From left to right. A lane whose turns are parameters or rolls has none.
    grips: tuple[Grip, ...] = ()
    # For a table, the rolls of each turn of its cycle.
    rolls: tuple[int, ...] = ()


def moved(scenario: Scenario, lane: Lane, grip: int | None, turns: int) -> Scenario:
    """With one grip or all of them so many turns later. None passes another, or goes before turn 1."""
    values = [value_at(scenario, each.path) for each in lane.grips]
    if not values:
        return scenario
    if grip is None:
        turns = max(turns, ceil(min(1 - min(values), 0)))
    else:
        # Steps of points need a turn each; a span may start and end on one turn.
        apart = int(lane.grips[grip].path[-1] == "up_to")
        lowest = values[grip - 1] + apart if grip else 1
        turns = max(turns, ceil(min(lowest - values[grip], 0)))
        if grip + 1 < len(values):
            turns = min(turns, floor(max(values[grip + 1] - apart - values[grip], 0)))
    for index, (each, value) in enumerate(zip(lane.grips, values, strict=True)):
        for path in (each.path, *each.twins) if grip in (None, index) else ():
            scenario = replaced(scenario, path, min(value + turns, 1_000_000))
    return scenario


def last_turn(survey: Survey) -> int | None:
    limit = survey.scenario.victory.last_turn
    value = None if limit is None else survey.value(limit)
    return None if value is None else int(value)


def lanes(survey: Survey) -> list[Lane]:
    schedule = _Schedule(survey)
    return [*schedule.forces(), *schedule.tables(), *schedule.triggers(), *schedule.victory()]


def _turns(first: int, last: int | None) -> str:
    if last is None:
        return f"from turn {first}"
    if last < first:
        return "never"
    return f"turn {first}" if first == last else f"turns {first}–{last}"


def _comparisons(value: object, path: Path) -> Iterator[tuple[Path, str]]:
    """Where the turn is compared with another number, and by which test, with the turn on its left."""
    if isinstance(value, Compare) and isinstance(value.left, Turn):
        yield (*path, "right"), value.test
    elif isinstance(value, Compare) and isinstance(value.right, Turn):
        yield (*path, "left"), _MIRRORED[value.test]
    elif isinstance(value, Record):
        for name, part in value:
            yield from _comparisons(part, (*path, name))
    elif type(value) is tuple:
        for index, part in enumerate(value):
            yield from _comparisons(part, (*path, index))


class _Schedule:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._scenario = survey, survey.scenario

    def _reach(self, path: Path) -> tuple[int, int | None]:
        """The earliest and the latest turn that the number may be."""
        number: Number = value_at(self._scenario, path)
        if (value := self._survey.value(number)) is not None:
            return int(value), int(value)
        if isinstance(number, Roll):
            return number.dice + number.plus, number.dice * number.faces + number.plus
        return 1, None

    def _grips(self, *grips: tuple[Path, int]) -> tuple[Grip, ...]:
        """Each path comes with what to add to its turn to find its line."""
        given = [(path, value_at(self._scenario, path), shift) for path, shift in grips]
        typed = [Grip(path, int(v) + shift) for path, v, shift in given if isinstance(v, int | float)]
        return tuple(typed) if len(typed) == sum(v is not None for _, v, _ in given) else ()

    def _colour(self, side_id: str | None, otherwise: str = _ENDING) -> str:
        side = find(self._scenario.sides, side_id)
        return side.colour if side else otherwise

    def _span(self, first: Path, last: Path) -> tuple[int, int | None]:
        return self._reach(first)[0], None if value_at(self._scenario, last) is None else self._reach(last)[1]

    def forces(self) -> Iterator[Lane]:
        for index, group in enumerate(self._scenario.groups):
            path: Path = ("groups", index)
            whose = Where(part="group", id=group.id), f"{self._survey.side_name(group.side)}: {group.name}"
            colour = self._colour(group.side)
            if group.arrival:
                key, turn, latest = (
                    (*path, "arrival"),
                    (*path, "arrival", "turn"),
                    (*path, "arrival", "latest"),
                )
                secret = group.arrival.latest is not None
                first, last = self._span(turn, latest if secret else turn)
                bars = [Bar(first, last, "solid" if first == last else "striped", "secret" * secret)]
                if group.arrival.may_wait and last is not None:
                    bars.insert(0, Bar(first, None, "faint"))
                grips = self._grips((turn, -1), (latest, 0))
                yield Lane(key, *whose, f"enters {_turns(first, last)}", colour, tuple(bars), grips)
            if group.moves_from is not None:
                key = (*path, "moves_from")
                first, last = self._reach(key)
                frozen = Bar(1, last and last - 1, "striped", "frozen")
                words = f"moves from turn {first}" if first == last else "moves from a turn that varies"
                yield Lane(key, *whose, words, colour, (frozen,), self._grips((key, -1)))
            yield from self._frozen_units(path, group)
            if group.dormant:
                asleep = (Bar(1, None, "striped", "until a trigger releases it"),)
                yield Lane((*path, "dormant"), *whose, "dormant", colour, asleep)

    def _frozen_units(self, path: Path, group: Group) -> Iterator[Lane]:
        """Units that wait for one turn, as the halves of a train do, share a lane and move together."""
        waiting: dict[int, list[Path]] = {}
        for index, unit in enumerate(group.units):
            kind = self._survey.rules.catalogue.get(unit.type)
            for stat in kind.stats if kind else ():
                if stat.freezes and stat.id in unit.stats:
                    waiting.setdefault(unit.stats[stat.id], []).append(
                        (*path, "units", index, "stats", stat.id)
                    )
        for turn, (key, *others) in waiting.items():
            unit = value_at(self._scenario, key[:-2])
            yield Lane(
                key,
                Where(part="unit", id=unit.id),
                f"{self._survey.side_name(group.side)}: {self._survey.type_name(unit)}",
                f"moves from turn {turn}",
                self._colour(group.side),
                (Bar(1, turn - 1, "striped", "frozen"),),
                (Grip(key, turn - 1, tuple(others)),),
            )

    def tables(self) -> Iterator[Lane]:
        for index, table in enumerate(self._scenario.tables):
            start, end = ("tables", index, "first_turn"), ("tables", index, "last_turn")
            first, last = self._span(start, end)
            yield Lane(
                ("tables", index),
                Where(part="table", id=table.id),
                f"{self._survey.side_name(table.side)}: {table.name}",
                f"rolls {_turns(first, last)}",
                self._colour(table.side),
                (Bar(first, last),),
                self._grips((start, -1), (end, 0)),
                table.rolls,
            )

    def triggers(self) -> Iterator[Lane]:
        for index, trigger in enumerate(self._scenario.triggers):
            path: Path = ("triggers", index)
            start, end = (*path, "first_turn"), (*path, "last_turn")
            first, last = self._span(start, end)
            grips, sure = self._grips((start, -1), (end, 0)), trigger.when == ALWAYS
            if sure and not trigger.repeats and trigger.last_turn is None:
                last = self._reach(start)[1]
            text = ("each turn" if trigger.repeats else "once") + ("" if sure else ", if it holds")
            bar = Bar(first, last, "solid" if sure else "striped", text)
            where = Where(part="trigger", id=trigger.id)
            yield Lane(path, where, trigger.name, _turns(first, last), _TRIGGER, (bar,), grips)
            yield from self._deadlines((*path, "when"), where, f"{trigger.name}: its condition", _TRIGGER)

    def victory(self) -> Iterator[Lane]:
        victory = self._scenario.victory
        for index, way_out in enumerate(self._scenario.exits):
            where = Where(part="exit", id=way_out.id)
            yield from self._deadlines(("exits", index, "gate"), where, f"Exit: {way_out.name}", _ENDING)
        for index, score in enumerate(victory.scoring):
            path: Path = ("victory", "scoring", index)
            name = f"{self._survey.side_name(score.side)}: scoring rule {index + 1}"
            where, colour = Where(part="score", id=score.id), self._colour(score.side)
            if isinstance(score.points, Steps) and isinstance(score.points.of, Turn):
                yield _stepped((*path, "points"), score.points, where, name, colour)
            yield from self._deadlines((*path, "when"), where, name, colour)
        for index, level in enumerate(victory.levels):
            where, when = Where(part="level", id=level.id), ("victory", "levels", index, "when")
            yield from self._deadlines(when, where, level.name, self._colour(level.winner))
        ending = Where(part="victory")
        yield from self._deadlines(("victory", "ends"), ending, "The game may end", _ENDING)
        if victory.last_turn is not None:
            key = ("victory", "last_turn")
            first, last = self._reach(key)
            bar = Bar(first, last, "solid" if first == last else "striped")
            yield Lane(key, ending, "Last turn", _turns(first, last), _ENDING, (bar,), self._grips((key, 0)))

    def _deadlines(self, path: Path, where: Where, name: str, colour: str) -> Iterator[Lane]:
        """A lane for each comparison with the turn, showing the turns that pass it."""
        for key, test in _comparisons(value_at(self._scenario, path), path):
            turn, latest = self._reach(key)
            if turn == latest:
                first, last, shift = {
                    "<": (1, turn - 1, -1),
                    "<=": (1, turn, 0),
                    "=": (turn, turn, 0),
                    ">=": (turn, None, -1),
                    ">": (turn + 1, None, 0),
                }[test]
                bars = (Bar(first, last, "striped"),)
                yield Lane(key, where, name, _turns(first, last), colour, bars, self._grips((key, shift)))


def _stepped(path: Path, points: Steps, where: Where, name: str, colour: str) -> Lane:
    bars, first = [], 1
    for step in points.steps:
        bars.append(Bar(first, step.up_to, "solid" if step.value else "faint", figure(step.value)))
        first = max(first, step.up_to + 1)
    bars.append(Bar(first, None, "solid" if points.beyond else "faint", figure(points.beyond)))
    grips = tuple(Grip((*path, "steps", n, "up_to"), step.up_to) for n, step in enumerate(points.steps))
    return Lane(path, where, name, "points by turn", colour, tuple(bars), grips)
