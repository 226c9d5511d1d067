"""The bot that takes any legal action."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import Any

from ....engine.game import CannotSetUp
from ....engine.kit import muster
from ....engine.kit.actions import Done
from ....engine.kit.state import SETUP
from .. import actions as a
from .. import deployment, gunnery, initiative, movement, sequence
from ..driving import Course, Drive, speeds
from ..game import ShellshockGame
from ..state import COMBAT, ENTRY, State, Unit


def any_move(view: State, unit: Unit, random: Random) -> a.Move:
    drive = Drive(view, unit, random.choice(speeds(view, unit)))
    course, steps = drive.start, list[a.Step]()
    choices: tuple[a.Step, ...] = (*a.DIRECTIONS, "left", "right")
    while not (drive.may_stop(course) and random.random() < 0.6):
        legal = [(step, after) for step in choices if isinstance(after := drive.step(course, step), Course)]
        if not legal or drive.rams(course):
            break
        step, course = random.choice(legal)
        steps.append(step)
    turrets = tuple(
        (each.id, random.randrange(6)) for each in unit.sheet.sections if not unit.is_locked(each.id)
    )
    ram = next((each.id for each in drive.rams(course)), None)
    return a.Move(unit.id, drive.speed, tuple(steps), turrets, ram)


def any_deployment(view: State, unit: Unit, random: Random) -> a.Deploy | None:
    sites = deployment.sites(view, unit)
    speed = random.choice(deployment.first_speeds(view, unit))
    return a.Deploy(unit.id, random.choice(sites), random.randrange(6), speed) if sites else None


def offered(view: State, random: Random) -> list[Any]:
    """Legal actions: a sample for each vehicle that can act. It may raise CannotSetUp."""
    done = [Done()] * (sequence.why_not_done(view) is None)
    if view.phase in (SETUP, ENTRY):
        waiting = [each for each in deployment.deployable(view) if each.fate == "waiting"]
        found: list[Any] = [action for each in waiting if (action := any_deployment(view, each, random))]
        if waiting and not (found or done):
            raise CannotSetUp(f"There is no room for {waiting[0].name}", waiting[0].group)
        return found or [each for each in muster.offers(view) if _has_room(view, each.group)] or done
    if view.drawn is not None:
        return [a.Assign(each.id) for each in initiative.chitless(view, view.side)]
    if view.phase == COMBAT:
        shots = [each for unit in view.fielded(view.side) for each in gunnery.single_shots(view, unit)]
        return [_with_more(view, each, random) for each in shots] + done
    moves = [any_move(view, each, random) for each in movement.movers(view)]
    return [*moves, *([a.Wait(), a.Wait(1)] if view.plot else done)]


def _has_room(view: State, group: str) -> bool:
    force = view.setting.forces[group]
    return force.arrives or len(force.area.places - view.standing().keys()) > len(force.area.places) // 2


def _with_more(view: State, shot: a.Fire, random: Random) -> a.Fire:
    weapon = view.units[shot.unit].vehicle.weapons[shot.shots[0][0]]
    return replace(shot, spread=random.randint(0, 2)) if weapon.spreadfire else shot


class RandomBot:
    def __init__(self, game: ShellshockGame, side: str, random: Random) -> None:
        self._random = random

    def decide(self, view: State) -> Any:
        return self._random.choice(offered(view, self._random))
