"""Units that the scenario puts where they may not be, or brings on where they cannot enter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ....engine.places import Place
from ....model.base import find
from ....model.problems import Problem, error, figure, listed
from .. import setup
from ..palette import MEASURES
from ..state import Unit
from ..terrain import CRATER, WRECK
from .opening import Opening

_GROUND = {CRATER: "a crater", WRECK: "the wreck of a bridge"}


def fixed_problems(opening: Opening) -> Iterator[Problem]:
    for at, stack in opening.state.stacks.items():
        yield from _hex(opening, at, stack)
    yield from _limits(opening)


def _hex(opening: Opening, at: Place, stack: list[Unit]) -> Iterator[Problem]:
    state, ground = opening.state, opening.setting.ground
    for unit in stack:
        if not setup.can_stand(state, unit.kind, at):
            terrain = ground.terrain[at] or ""
            message = (
                f"{opening.name(unit)} cannot start in {_GROUND.get(terrain, terrain)}. "
                "Move it, or change the terrain."
            )
            yield error("forbidden-terrain", message, opening.where("unit", unit.origin, [at]))
    sides = [opening.survey.side_name(side) for side in dict.fromkeys(unit.side for unit in stack)]
    if len(sides) > 1:
        message = f"{listed(sides)} have units in the same hex, {ground.label(at)}. Leave it to one side."
        yield error("enemies-in-hex", message, opening.where("unit", stack[-1].origin, [at]))
    elif crowd := [unit for unit in stack if not state.has_room(unit, at)]:
        limit, rule = setup.full_hex(state)
        tally = Counter(unit.name for unit in crowd)
        names = [name if number == 1 else f"{number} × {name}" for name, number in tally.items()]
        message = (
            f"{sides[0]} has too many units in {ground.label(at)}: {listed(names)}. "
            f"{limit} (rule {rule}). Move some out."
        )
        yield error("overstacked", message, opening.where("unit", crowd[-1].origin, [at]))


def _limits(opening: Opening) -> Iterator[Problem]:
    state, survey = opening.state, opening.survey
    for group in survey.scenario.groups:
        for cap in opening.setting.forces[group.id].caps:
            counted = [unit for unit in opening.given if cap.load(unit)]
            if counted and cap.room(state) < 0:
                measure = find(MEASURES, cap.limit.measure)
                assert measure is not None
                zone = survey.zone_name(cap.limit.zone, "part of the map")
                message = (
                    f"{survey.group_name(group)} breaks its limit in {zone}: its {measure.name.lower()} "
                    f"there is {sum(map(cap.load, counted))}, and may be {figure(cap.most(state))}. "
                    "Move some units out, or raise the limit."
                )
                places = [unit.at for unit in counted if unit.at is not None]
                yield error("over-limit", message, opening.where("group", group.id, places))


def entry_problems(opening: Opening) -> Iterator[Problem]:
    survey = opening.survey
    for group in survey.scenario.groups:
        force = opening.setting.forces[group.id]
        if not (force.arrives and force.area.places):
            continue
        barred = [unit for unit in opening.given if unit.group == group.id and not opening.starts(unit)]
        for budget in group.budgets:
            on_sale = opening.on_sale[group.id, budget.id]
            barred += [] if any(map(opening.starts, on_sale)) else on_sale
        still = [unit for unit in barred if unit.kind.mobility is None]
        if len(still) == len(barred):
            cause = "cannot move. Place it on the map, or put it in a group that sets up there"
        else:
            barred = [unit for unit in barred if unit.kind.mobility]
            cause = "cannot enter the terrain there. Change the terrain, or choose another zone"
        if barred:
            names = listed(list(dict.fromkeys(unit.name for unit in barred)))
            zone = survey.zone_name(group.zone)
            message = f"{survey.group_name(group)} enters at {zone}, but its {names} {cause}."
            yield error("cannot-enter", message, opening.where("group", group.id, force.area.places))
