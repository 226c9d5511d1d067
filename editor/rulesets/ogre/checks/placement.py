"""Units that the scenario puts where they may not be, or brings on where they cannot enter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ....engine.places import Place
from ....model.base import find
from ....model.problems import Problem, error, figure, listed, warning
from .. import setup
from ..kinds import KINDS
from ..palette import MEASURES
from ..state import Unit
from ..terrain import CRATER, WRECK
from .opening import Opening

_GROUND = {CRATER: "a crater", WRECK: "the wreck of a bridge"}


def fixed_problems(opening: Opening) -> Iterator[Problem]:
    for unit in opening.given:
        if unit.at is not None and not setup.can_stand(opening.state, unit.kind, unit.at):
            yield _bad_ground(opening, unit, unit.at)
    for at, stack in opening.state.stacks.items():
        yield from _hex(opening, at, stack)
    yield from _limits(opening)
    yield from _parted_trains(opening)
    yield from _grounded_missiles(opening)


def _bad_ground(opening: Opening, unit: Unit, at: Place) -> Problem:
    terrain = opening.setting.ground.terrain[at] or ""
    fault = f"cannot start in {_GROUND.get(terrain, terrain)}. Move it, or change the terrain"
    if unit.kind.role == "train":
        fault = "is not on unbroken track. Move it, or lay a railroad there"
    return error(
        "forbidden-terrain", f"{opening.name(unit)} {fault}.", opening.where("unit", unit.origin, [at])
    )


def _hex(opening: Opening, at: Place, stack: list[Unit]) -> Iterator[Problem]:
    state, ground = opening.state, opening.setting.ground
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


def _parted_trains(opening: Opening) -> Iterator[Problem]:
    """Rule 9.01."""
    state = opening.state
    for front in opening.given:
        if front.mate is None or not front.leads or front.at is None:
            continue
        rear = state.units[front.mate].at
        on_track = rear is not None and all(setup.can_stand(state, front.kind, at) for at in (front.at, rear))
        if rear is not None and on_track and rear not in state.ground.rails(front.at):
            message = (
                f"{opening.name(front)} is not next to its rear half on the track, "
                "so they will be two trains. Move one, or put them in different forces."
            )
            yield warning("parted-train", message, opening.where("unit", front.origin, [front.at, rear]))


def _grounded_missiles(opening: Opening) -> Iterator[Problem]:
    """Rule 10.05."""
    survey = opening.survey
    for group, unit in survey.scenario.units():
        if unit.at and KINDS[unit.type].role == "missile":
            message = (
                f"{survey.unit_name(group, unit)} will not be there: it flies in through its force's zone. "
                "Let the player place it, or use a Missile Crawler."
            )
            yield warning("missile-on-map", message, survey.unit_where(unit))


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
        barred = [unit for unit in opening.given if unit.group == group.id and not _enters(opening, unit)]
        for budget in group.budgets:
            on_sale = opening.on_sale[group.id, budget.id]
            barred += [] if any(_enters(opening, unit) for unit in on_sale) else on_sale
        # Of units for sale, those that cannot move are no news while others are barred too.
        movers = [unit for unit in barred if unit.kind.mobility]
        still = [unit for unit in barred if not unit.kind.mobility and (unit.origin or not movers)]
        for units, cause in (
            (still, "cannot move. Place it on the map, or put it in a force that sets up there"),
            (movers, "cannot enter the terrain there. Change the terrain, or choose another zone"),
        ):
            if units:
                names = listed(list(dict.fromkeys(unit.name for unit in units)))
                zone = survey.zone_name(group.zone)
                message = f"{survey.group_name(group)} enters at {zone}, but its {names} {cause}."
                yield error("cannot-enter", message, opening.where("group", group.id, force.area.places))


def _enters(opening: Opening, unit: Unit) -> bool:
    return any(map(opening.starts, (unit, *opening.trains_for(unit))))


def player_problems(opening: Opening) -> Iterator[Problem]:
    """Rule 4.03."""
    survey = opening.survey
    for group in survey.scenario.groups:
        side = find(survey.scenario.sides, group.side)
        if side and group.player and group.player not in side.players:
            message = (
                f"{survey.group_name(group)} belongs to “{group.player}”, who is not a player of "
                f"{side.name}, so it goes to the first. Choose its player again."
            )
            yield warning("unknown-player", message, survey.where("group", group.id))
