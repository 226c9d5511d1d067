"""Problems that only the Diceland rules can see."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from ...engine.survey import Survey
from ...hexes.geometry import Point
from ...model.base import fresh_id
from ...model.diceland.dice import Die
from ...model.forces import Group, Unit
from ...model.problems import Problem, Where, error, has_errors, warning
from ...model.scenario import Scenario
from ...model.tabletop import Tabletop, ThrowingLine
from . import geometry, soundness
from .opening import post_site
from .prospects import Prospects, scoring_problems
from .state import Setting, State

_TABLE = Where(part="map")


class _Placed(NamedTuple):
    """A unit that starts on the table. A Command Post has no die."""

    group: Group
    unit: Unit
    die: Die | None
    lie: geometry.Lie

    @property
    def outline(self) -> shapely.Polygon:
        return geometry.outline(self.lie, self.die.edge) if self.die else geometry.card(self.lie)


def problems(scenario: Scenario) -> Iterator[Problem]:
    # The rule set lists these checks, so it cannot be imported before them.
    from . import DICELAND

    survey, setting = Survey(scenario, DICELAND), Setting(scenario)
    prospects = Prospects(survey, setting)
    found = [
        *soundness.problems(scenario),
        *_sides(survey, prospects),
        *_lines(survey, setting),
        *_table(survey, setting, prospects),
        *_starts(survey, setting),
    ]
    yield from found
    # Until each side has dice, everything that refers to them would be reported too.
    if len({unit.side for unit in prospects.everyone}) == 2 and not has_errors(found):
        yield from scoring_problems(prospects)


def _sides(survey: Survey, prospects: Prospects) -> Iterator[Problem]:
    scenario = survey.scenario
    if len(scenario.sides) > 2:
        message = (
            f"Diceland is for two sides, and this scenario has {len(scenario.sides)}. Remove the others."
        )
        yield error("too-many-sides", message, Where(part="side", id=scenario.sides[2].id))
    # A side with nothing at all is reported for every game.
    armed = {group.side for group in scenario.groups if group.units or group.budgets}
    for side in scenario.sides:
        if side.id in armed and not any(unit.die and unit.side == side.id for unit in prospects.everyone):
            message = f"{side.name} has no dice. Give it one, or a budget that can buy one."
            yield error("no-dice", message, Where(part="side", id=side.id))


def _own_tabletop(survey: Survey) -> Tabletop:
    """The setting's may be an equal one from a cache, on which no fix can be made."""
    assert survey.scenario.tabletop is not None
    return survey.scenario.tabletop


def _lines(survey: Survey, setting: Setting) -> Iterator[Problem]:
    top, stances = _own_tabletop(survey), setting.table.stances
    for stray in (line for line in top.lines if line.side not in setting.sides):
        message = "A throwing line belongs to a side that was removed. Give it to another, or delete it."
        yield warning("spare-line", message, _TABLE, survey.mend.remove("Delete it", stray))
    for side in survey.scenario.sides[:2]:
        own = [line for line in top.lines if line.side == side.id]
        if not own:
            facing = next((each.forward for each in stances.values()), 180)
            line = ThrowingLine(id=fresh_id(side.id, top.lines), side=side.id, bearing=facing)
            fix = survey.mend.change("Add one", top, lines=(*top.lines, line))
            yield error("no-throwing-line", f"{side.name} has no line to throw from. Add one.", _TABLE, fix)
        elif own[1:]:
            message = f"{side.name} has {len(own)} throwing lines, and will use only the first."
            kept = [line for line in top.lines if line not in own[1:]]
            yield warning(
                "spare-line", message, _TABLE, survey.mend.change("Keep the first", top, lines=kept)
            )


def _table(survey: Survey, setting: Setting, prospects: Prospects) -> Iterator[Problem]:
    table = setting.table
    for obstacle in _own_tabletop(survey).obstacles:
        if not table.top.intersects(table.obstacles[obstacle.id]):
            message = f"The obstacle “{obstacle.name}” is off the table. Move it or delete it."
            yield warning("off-table", message, _TABLE, survey.mend.remove("Delete it", obstacle))
    placed = {unit.id for _, unit in survey.scenario.units() if unit.lie}
    thrown = {
        unit.kind.name: unit.edge for unit in prospects.everyone if unit.die and unit.origin not in placed
    }
    if thrown:
        name = max(thrown, key=lambda each: thrown[each])
        radius = geometry.radius(thrown[name])
        if table.top.buffer(-radius).difference(table.margin(radius)).is_empty:
            message = f"There is nowhere for a thrown {name} to lie flat. Enlarge the table, or clear it."
            yield error("no-room", message, _TABLE)


def _starts(survey: Survey, setting: Setting) -> Iterator[Problem]:
    placed = list(_placed(survey, setting))
    for each in placed:
        yield from _alone(survey, setting, each)
    tree = shapely.STRtree([each.outline for each in placed])
    for number, one in enumerate(placed):
        met = sorted(tree.query(one.outline, predicate="intersects").tolist())
        for other in (placed[index] for index in met if index < number):
            if problem := _together(survey, one, other):
                yield problem
                break


def _placed(survey: Survey, setting: Setting) -> Iterator[_Placed]:
    for group, unit in survey.scenario.units():
        die = setting.dice.get(unit.type)
        if lie := unit.lie:
            yield _Placed(group, unit, die, geometry.lying(Point(lie.x, lie.y), lie.heading, lie.face))
        elif die is None and group.side in setting.table.stances:
            yield _Placed(group, unit, None, post_site(State(setting), group.side))


def _alone(survey: Survey, setting: Setting, placed: _Placed) -> Iterator[Problem]:
    (group, unit, die, lie), table, mend = placed, setting.table, survey.mend
    name, where = survey.unit_name(group, unit), survey.unit_where(unit)
    label = "Start it in the hand" if die else "Put it at its side's edge"
    if unit.count > 1:
        message = f"{name} counts as {unit.count}, but only one can lie in one place. Split it up."
        yield error("count-too-high", message, where, mend.change("Make it 1", unit, count=1))
    if not table.top.covers(geometry.foot(lie, die.edge) if die else shapely.Point(lie.centre)):
        fix = mend.change(label, unit, lie=None)
        yield error("off-table", f"{name} is over the edge of the table. Move it in.", where, fix)
    elif struck := table.obstacle_at(placed.outline):
        obstacle = next(each.name for each in table.tabletop.obstacles if each.id == struck)
        message = f"{name} touches the obstacle “{obstacle}”, so it cannot lie flat. Move one of them."
        report = error if die else warning
        yield report("not-flat", message, where, mend.change(label, unit, lie=None) if unit.lie else None)


def _together(survey: Survey, one: _Placed, other: _Placed) -> Problem | None:
    both = f"{survey.unit_name(one.group, one.unit)} touches {survey.unit_name(other.group, other.unit)}"
    where, die = survey.unit_where(one.unit), one.die or other.die
    if one.die and other.die:
        fix = survey.mend.change("Start it in the hand", one.unit, lie=None)
        return error("not-flat", f"{both}, and dice must lie apart. Move one of them.", where, fix)
    if die is None:
        return warning("covered-post", f"{both}, and hides it. Move one of them.", where)
    if die.card and one.group.side != other.group.side:
        return warning("covered-post", f"{both}, so the Ogre's first move will crush the post.", where)
    return None
