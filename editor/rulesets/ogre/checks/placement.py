"""Units that the scenario puts where they may not be."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ....engine.places import DISTANCE, Place, hex_of
from ....model.base import find
from ....model.problems import Fix, Problem, error, listed, warning
from .. import setup
from ..kinds import DISABLED, STUCK
from ..script import reshaping
from ..terrain import CRATER, WRECK
from ..unit import Unit
from .opening import Opening
from .reach import within

_GROUND = {CRATER: "a crater", WRECK: "the wreck of a bridge"}
_FURTHEST_MOVE = 3


def fixed_problems(opening: Opening) -> Iterator[Problem]:
    state, resumed = opening.state, opening.survey.scenario.resumption is not None
    for unit in opening.given:
        if unit.at is None or setup.can_stand(state, unit.kind, unit.at):
            continue
        # In a game under way, squads may be swimming or riding, and a train's track cut beneath it.
        if not (
            resumed and (unit.berth or unit.kind.role == "mine" or reshaping.bears(state, unit, unit.at))
        ):
            yield _bad_ground(opening, unit, unit.at)
    for at, stack in state.stacks.items():
        # Rams and overruns leave enemies together, and hexes too full.
        yield from (it.changed(severity="warning") if resumed else it for it in _hex(opening, at, stack))
    yield from _wear(opening)
    yield from _parted_trains(opening)
    yield from _grounded_missiles(opening)


def _bad_ground(opening: Opening, unit: Unit, at: Place) -> Problem:
    terrain = opening.setting.ground.terrain[at] or ""
    design = opening.setting.ground.design[at]
    fault = (
        f"cannot start in {design.name if design else _GROUND.get(terrain, terrain)}. Move it, or change "
        "the terrain"
    )
    if unit.kind.role == "train":
        fault = "is not on unbroken track. Move it, or lay a railroad there"
    return error(
        "forbidden-terrain",
        f"{opening.name(unit)} {fault}.",
        opening.where("unit", unit.origin, [at]),
        _moved(opening, unit, at),
    )


def _moved(opening: Opening, unit: Unit, origin: Place) -> Fix | None:
    """To the nearest empty hex that will take it."""
    state, survey = opening.state, opening.survey
    nearby = sorted(
        {each // 2 for each in within([origin], _FURTHEST_MOVE)}, key=lambda at: (DISTANCE[at - origin], at)
    )
    for at in nearby:
        if not state.stack(at) and setup.can_stand(state, unit.kind, at):
            spot, own = survey.map.frame.spot(hex_of(at)), opening.listed[unit.origin or ""]
            return survey.mend.change(f"Move it to {state.ground.label(at)}", own, at=spot)
    return None


def _hex(opening: Opening, at: Place, stack: list[Unit]) -> Iterator[Problem]:
    state, ground = opening.state, opening.setting.ground
    sides = [opening.survey.side_name(side) for side in dict.fromkeys(unit.side for unit in stack)]
    if len(sides) > 1:
        message = f"{listed(sides)} have units in the same hex, {ground.label(at)}. Leave it to one side."
        fix = _moved(opening, stack[-1], at) if len({unit.side for unit in stack[:-1]}) == 1 else None
        yield error("enemies-in-hex", message, opening.where("unit", stack[-1].origin, [at]), fix)
    elif crowd := [unit for unit in stack if not state.has_room(unit, at)]:
        limit, rule = setup.full_hex(state)
        tally = Counter(unit.name for unit in crowd)
        names = [name if number == 1 else f"{number} × {name}" for name, number in tally.items()]
        message = (
            f"{sides[0]} has too many units in {ground.label(at)}: {listed(names)}. "
            f"{limit} (rule {rule}). Move some out."
        )
        is_enough = sum(unit.bulk for unit in crowd[:-1]) <= opening.setting.room
        fix = _moved(opening, crowd[-1], at) if is_enough else None
        yield error("overstacked", message, opening.where("unit", crowd[-1].origin, [at]), fix)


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
        if unit.at and opening.setting.kinds[unit.type].role == "missile":
            message = (
                f"{survey.unit_name(group, unit)} will not be there: it flies in through its force's zone. "
                "Let the player place it, or use a Missile Crawler."
            )
            fix = survey.mend.change("Take it off the map", unit, at=None)
            yield warning("missile-on-map", message, survey.unit_where(unit), fix)


def _wear(opening: Opening) -> Iterator[Problem]:
    for unit in opening.given:
        own = opening.listed[unit.origin or ""]
        idle = [part for part in (DISABLED, STUCK) if own.damage.get(part)]
        if idle and opening.source(unit).entries:
            message = f"{opening.name(unit)} enters during play, so it cannot start {' or '.join(idle)}."
            damage = {part: lost for part, lost in own.damage.items() if part not in idle}
            fix = opening.survey.mend.change("Drop that damage", own, damage=damage)
            yield warning("ignored-damage", message, opening.survey.unit_where(own), fix)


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
            fix = survey.mend.change("Give it to the first", group, player="")
            yield warning("unknown-player", message, survey.where("group", group.id), fix)
