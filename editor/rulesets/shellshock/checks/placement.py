"""Vehicles that the scenario starts where, or as, they may not."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.places import DISTANCE, WITHIN, Place, hex_of
from ....model.base import find
from ....model.problems import Fix, Problem, error, listed, warning
from ..deployment import can_stand, first_speeds
from ..kinds import SPEED
from ..palette import DEEP, TERRAINS
from ..state import Unit
from .muster import Muster

_FURTHEST_MOVE = 3


def placement_problems(muster: Muster) -> Iterator[Problem]:
    stacks: dict[Place, list[Unit]] = {}
    for unit in muster.fixed:
        stacks.setdefault(unit.place, []).append(unit)
    taken = set(stacks)
    for unit in muster.fixed:
        if not can_stand(muster.view, unit, unit.place):
            yield _bad_ground(muster, unit, taken)
    yield from (_stacked(muster, stack, taken) for stack in stacks.values() if stack[1:])
    for unit in muster.everyone:
        if unit.origin:
            yield from _turrets(muster, unit)
            yield from _speed(muster, unit)


def _bad_ground(muster: Muster, unit: Unit, taken: set[Place]) -> Problem:
    terrain = muster.setting.ground.terrain[unit.place]
    name = next(each.name.lower() for each in TERRAINS if each.id == terrain)
    is_unfit = terrain == DEEP and not (unit.working("pontoons") or unit.working("sealing"))
    message = (
        f"{muster.name(unit)} cannot start in {name}{' without pontoons or sealing' * is_unfit}. "
        "Move it, or change the terrain."
    )
    where = muster.where("unit", unit.origin, muster.starts(unit))
    return error("forbidden-terrain", message, where, _moved(muster, unit, taken))


def _stacked(muster: Muster, stack: list[Unit], taken: set[Place]) -> Problem:
    last, survey = stack[-1], muster.survey
    names = listed([f"{survey.side_name(unit.side)}'s {unit.kind.name}" for unit in stack])
    message = f"{names} start in {survey.labels([hex_of(last.place)])}, and a hex holds one vehicle."
    code = "enemies-in-hex" if any(unit.side != last.side for unit in stack) else "overstacked"
    where = muster.where("unit", last.origin, muster.starts(last))
    return error(code, f"{message} Part them.", where, _moved(muster, last, taken))


def _moved(muster: Muster, unit: Unit, taken: set[Place]) -> Fix | None:
    """To the nearest empty hex that will take it."""
    frame, terrain = muster.survey.map.frame, muster.setting.ground.terrain
    for offset in sorted(WITHIN[_FURTHEST_MOVE], key=lambda each: (DISTANCE[each], each)):
        at = unit.place + offset
        if at in terrain and at not in taken and can_stand(muster.view, unit, at):
            own, label = muster.listed[unit.origin or ""], f"Move it to {frame.label(hex_of(at))}"
            return muster.survey.mend.change(label, own, at=frame.spot(hex_of(at)))
    return None


def _turrets(muster: Muster, unit: Unit) -> Iterator[Problem]:
    own = muster.listed[unit.origin or ""]
    kept = {name: facing for name, facing in own.turrets.items() if find(unit.sheet.sections, name)}
    if strays := [f"“{name}”" for name in own.turrets if name not in kept]:
        message = f"{muster.name(unit)} has a facing for {listed(strays)}, but no such turret. Remove it."
        fix = muster.survey.mend.change("Remove it", own, turrets=kept)
        yield error("unknown-turret", message, muster.survey.unit_where(own), fix)


def _speed(muster: Muster, unit: Unit) -> Iterator[Problem]:
    survey, own = muster.survey, muster.listed[unit.origin or ""]
    speed, top = first_speeds(muster.view, unit)[0], unit.vehicle.top_speed
    subject = f"{muster.name(unit)} starts at speed {speed}"

    def slowed(to: int) -> Fix | None:
        return survey.mend.change(f"Make it {to}", own, stats={**own.stats, SPEED: to})

    if speed > top and unit.at is not None and unit.at not in muster.setting.ground.paved:
        message = f"{subject}, which is a road speed. Put it on pavement, or slow it to {top}."
        yield error("speed-off-road", message, survey.unit_where(own), slowed(top))
    elif speed and SPEED in own.stats and muster.first_move(unit) > muster.first_turn(unit):
        message = f"{subject}, but its force may not move at first, so it will stop at once."
        yield warning("idle-speed", message, survey.unit_where(own), slowed(0))
