"""The movement phase: whose move it is, carrying one out, and the red chit's interruption."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from ...engine.game import IllegalAction
from ...engine.kit.play import Play
from ...model.base import find
from . import rulebook as r
from .actions import DIRECTIONS, Move, Step, Turrets, Wait
from .driving import Course, Drive, speeds
from .events import Announced, Began, Destroyed, Escaped, Moved, Plotted, Stopped
from .state import MOVEMENT, RED, State, Unit


def red(view: State) -> Unit | None:
    """The vehicle with the red chit, until it moves."""
    return next((each for each in view.fielded() if each.chit == RED and not each.moved), None)


def due(view: State) -> Unit | None:
    """With a chit for each vehicle, the one whose move it is. The red chit goes last, if not before."""
    waiting = [each for each in view.fielded() if not each.moved and each.chit]
    return min(waiting, key=lambda each: each.chit or 0, default=red(view))


def movers(view: State) -> list[Unit]:
    """The side's vehicles that may move now."""
    if view.phase != MOVEMENT or view.result:
        return []
    waiting = [each for each in view.fielded(view.side) if not each.moved]
    if view.setting.options["initiative"] != "units":
        return waiting
    first = due(view)
    return [each for each in waiting if each is first or each.chit == RED]


def check(view: State, action: Move) -> None:
    """Raises IllegalAction."""
    unit = next((each for each in movers(view) if each.id == action.unit), None)
    if unit is None:
        raise IllegalAction("It is not that vehicle's turn to move", r.INITIATIVE)
    if action.speed not in (legal := speeds(view, unit)):
        raise IllegalAction(_why_not_speed(unit, action.speed, legal), r.SPEED)
    drive = Drive(view, unit, action.speed)
    end = drive.follow(action.steps)[-1]
    if action.ram is not None and all(each.id != action.ram for each in drive.rams(end)):
        raise IllegalAction(
            "It can ram only an enemy that has moved, and whose hex it could enter next", r.RAMMING
        )
    if action.ram is None and not drive.may_stop(end):
        raise IllegalAction(f"It must travel at its speed, and has {end.points} movement left", r.SPEED)
    check_turrets(unit, action.turrets)


def check_turrets(unit: Unit, turrets: Turrets) -> None:
    for section, facing in turrets:
        turret = find(unit.sheet.sections, section)
        if turret is None or facing not in range(6):
            raise IllegalAction(f"{unit.name} has no such turret or facing", r.TURNING)
        if unit.is_locked(section) and facing != unit.turrets.get(section, 0):
            raise IllegalAction(f"Its {turret.name} is locked", r.EFFECTS)


def move(play: Play[State], action: Move) -> None:
    state = play.state
    check(state, action)
    unit = state.units[action.unit]
    if state.plot:
        play.emit(Began, r.INITIATIVE, MOVEMENT, unit.side)
    if unit.points is None:
        play.emit(Announced, r.SPEED, unit.id, action.speed, state.plot is not None)
    _go_on(play, action, 0)


def wait(play: Play[State], action: Wait) -> None:
    plot = play.state.plot
    if plot is None or (action.hexes is not None and action.hexes < 1):
        raise IllegalAction("Only the red chit waits, for a hex or more of an enemy's move", r.INITIATIVE)
    _go_on(play, plot, len(plot.steps) if action.hexes is None else action.hexes)


def _go_on(play: Play[State], plot: Move, hexes: int) -> None:
    """For so many hexes, if the red chit may interrupt; and otherwise to the end."""
    state = play.state
    unit, rival = state.units[plot.unit], red(state)
    drive = Drive(state, unit, plot.speed)
    strides = [place for place, step in enumerate(plot.steps) if step in DIRECTIONS]
    if rival and rival.side != unit.side and hexes < len(strides):
        cut = strides[hexes - 1] + 1 if hexes else 0
        _travel(play, drive, plot.steps[:cut])
        play.emit(Plotted, r.INITIATIVE, unit.id, rival.side, plot.steps[cut:], plot.turrets, plot.ram)
        return
    courses = _travel(play, drive, plot.steps)
    end = courses[-1]
    # A free facing does not change what it came up against.
    halted = plot.ram is not None or drive.halts(next(each for each in reversed(courses) if not each.free))
    play.emit(Stopped, r.MOVEMENT if plot.ram is None else r.RAMMING, unit.id, plot.turrets, halted, plot.ram)
    if end.exit and not any(each.id == end.exit and each.lost for each in state.setting.gateways):
        play.emit(Escaped, r.MOVEMENT, unit.id, end.at, end.exit)
    elif end.exit:
        play.emit(Destroyed, r.MOVEMENT, unit.id, end.at, None, "lost")
    elif end.drowned:
        play.emit(Destroyed, r.WATER, unit.id, end.at, None, "drowned")


def _travel(play: Play[State], drive: Drive, steps: tuple[Step, ...]) -> list[Course]:
    courses = drive.follow(steps)
    if steps:
        end, path = (
            courses[-1],
            tuple(after.at for before, after in pairwise(courses) if after.at != before.at),
        )
        play.emit(Moved, r.MOVEMENT, drive.unit.id, courses[0].at, path, end.facing, end.straight, end.points)
    return courses


def hidden(view: State) -> State:
    """The position without the path of the move that is under way."""
    assert view.plot is not None
    return replace(view, plot=Move(view.plot.unit, view.plot.speed))


def _why_not_speed(unit: Unit, speed: int, legal: list[int]) -> str:
    if unit.points is not None:
        return f"{unit.name} has announced a speed of {abs(unit.speed)}"
    if speed * unit.was < 0:
        return "To change between forward and reverse, it must have ended the last turn at a standstill"
    if legal == [0]:
        return f"{unit.name} cannot move"
    same_way = sorted(abs(each) for each in legal if each * speed >= 0) or [0]
    return f"From a speed of {abs(unit.was)} it can go from {same_way[0]} to {same_way[-1]} here"
