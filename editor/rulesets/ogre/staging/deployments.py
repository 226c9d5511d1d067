"""Suggested deployments: following one, and making one from a set-up."""

from __future__ import annotations

from ....engine.game import IllegalAction
from ....engine.ledger import Ledger
from ....engine.places import Place, hex_of, place_of
from ....engine.questions import opening_rolls
from ....model.base import FrozenDict, find, fresh_id
from ....model.forces import Deployed, Deployment, Laid
from ....model.places import Spot
from .. import riders, squads
from ..actions import Action, Buy, Clear, Combine, Deploy, Dismount, Lay, Mount, Sell, Split, Take
from ..script.events import RULE
from ..setting import Setting
from ..state import State
from ..unit import Unit
from . import counters, packages, placement
from .rehearsal import Rehearsal


def suggested(view: State) -> list[Deployment]:
    """Those that have something to say about this step."""
    return [
        each
        for each in (view.setting.scenario.deployments if view.step else ())
        if each.side == view.side
        if any(map(view.is_setting_up, _groups(each)))
    ]


def actions(view: State, deployment: Deployment) -> list[Action]:
    """Undoes what this step has done, and sets its groups up as suggested. It does not end the step.

    Raises IllegalAction with the reason why the deployment does not fit."""
    if view.phase != "setup" or view.agenda or view.side != deployment.side:
        raise IllegalAction(f"“{deployment.name}” is not for the side that is setting up", RULE)
    trial = Rehearsal(view)
    _follow(trial, deployment)
    return trial.actions


def misfit(setting: Setting, deployment: Deployment) -> str | None:
    """Why it cannot be followed even on an empty map, with the dice at their highest; None if it can."""
    if deployment.side not in setting.playing:
        return f"“{deployment.name}” is for a side that does not set up"
    rolls = tuple(roll.dice * roll.faces + roll.plus for roll in opening_rolls(setting.scenario))
    trial = Rehearsal.opening(setting, Ledger(rolls=rolls))
    trial.state.side = deployment.side
    try:
        _follow(trial, deployment)
    except IllegalAction as refusal:
        return refusal.reason
    return None


def capture(view: State, side: str, name: str) -> Deployment:
    """A side's set-up, before anything has moved. Train guns and secret turns are not part of it."""
    setting, spot = view.setting, view.setting.map.frame.spot
    own = [force.id for force in setting.forces.values() if force.side == side]
    pieces = [
        Deployed(
            group=unit.group,
            type=unit.type,
            count=unit.count,
            budget=unit.budget,
            unit=unit.origin,
            at=None if unit.at is None else spot(hex_of(unit.at)),
        )
        for unit in view.units.values()
        if unit.side == side and (unit.budget or unit.at is not None)
        if not unit.fixed and (unit.came_with is None or unit.came_with != unit.carrier)
    ]
    taken = {g: tuple(p for (group, _), p in view.packages.items() if group == g) for g in own}
    return Deployment(
        id=fresh_id(name, setting.scenario.deployments),
        name=name,
        side=side,
        packages=FrozenDict({group: ids for group, ids in taken.items() if ids}),
        pieces=tuple(pieces),
        terrain=tuple(
            Laid(group=each.group, counters=each.counters, at=spot(hex_of(each.at)))
            for each in view.laid
            if each.group in own
        ),
    )


def _groups(deployment: Deployment) -> list[str]:
    pieces, terrain = deployment.pieces, deployment.terrain
    return [*deployment.packages, *(each.group for each in pieces), *(each.group for each in terrain)]


def _follow(trial: Rehearsal, deployment: Deployment) -> None:
    state, what = trial.state, ""
    try:
        for group in _groups(deployment):
            if group not in state.setting.forces or state.setting.forces[group].side != deployment.side:
                raise IllegalAction("It names a force that its side does not have", RULE)
        _undo(trial)
        _take(trial, deployment)
        for laid in deployment.terrain:
            if state.is_setting_up(laid.group):
                at = _place(state, laid.at)
                what = f"A terrain counter in {state.ground.label(at)}: "
                trial.do(Lay(laid.group, laid.counters, at), counters.lay)
        pieces = [piece for piece in deployment.pieces if state.is_setting_up(piece.group)]
        # Cargo needs its train, and free cargo the purchase that brings it.
        for piece in sorted(pieces, key=lambda each: _rank(state, each)):
            what = ""
            kind = state.setting.kinds.get(piece.type)
            if kind is None:
                raise IllegalAction("It has a type of unit that the scenario does not", RULE)
            where = None if piece.at is None else _place(state, piece.at)
            what = kind.figures.name + ("" if where is None else f" in {state.ground.label(where)}") + ": "
            if state.setting.admits(kind):
                _put(trial, piece, where)
    except IllegalAction as refusal:
        reason = f"“{deployment.name}” does not fit. {what}{refusal.reason}"
        raise IllegalAction(reason, refusal.rule) from refusal


def _rank(state: State, piece: Deployed) -> tuple[bool, bool]:
    kind = state.setting.kinds.get(piece.type)
    return kind is None or kind.role != "train", piece.budget is None and piece.unit is None


def _place(state: State, spot: Spot) -> Place:
    at = state.setting.map.frame.hex(spot)
    if at is None:
        raise IllegalAction("It uses a hex that is not on the map", RULE)
    return place_of(at)


def _undo(trial: Rehearsal) -> None:
    state = trial.state
    for unit in list(state.units.values()):
        if unit.id in state.units and unit.budget and state.commands(unit):
            trial.do(Sell(unit.id))
    own = [unit for unit in state.units.values() if state.commands(unit)]
    for unit in own:
        if unit.carrier not in (None, unit.came_with) and not unit.fixed:
            trial.do(Dismount(unit.id))
    for unit in own:
        if unit.at is not None and placement.is_movable(state, unit):
            trial.do(Deploy(unit.id))
    for at in counters.removable(state):
        trial.do(Clear(at), counters.clear)


def _take(trial: Rehearsal, deployment: Deployment) -> None:
    state = trial.state
    for force in state.setting_up():
        for package in deployment.packages.get(force.id, ()):
            choice = next((each for each in force.choices if find(each.packages, package)), None)
            if choice is None:
                raise IllegalAction(f"It takes a package that {force.name} does not offer", RULE)
            if state.packages.get((force.id, choice.id)) != package:
                trial.do(Take(force.id, choice.id, package), packages.take)


def _put(trial: Rehearsal, piece: Deployed, at: Place | None) -> None:
    state = trial.state
    if piece.budget is not None:
        unit_id = state.next_id
        trial.do(Buy(piece.group, piece.budget, piece.type, piece.count))
        unit = state.units[unit_id]
    elif at is None or any((u.origin, u.at, u.fixed) == (piece.unit, at, True) for u in state.stack(at)):
        return
    else:
        unit = _given(trial, piece)
    if at is None:
        return
    trains = [each.id for each in state.stack(at) if each.kind.role == "train"]
    loading = [mount for mount in riders.mounts(state, unit) if mount.carrier in trains] if trains else []
    trial.do(Mount(unit.id, loading[0].carrier) if loading else Deploy(unit.id, at))


def _given(trial: Rehearsal, piece: Deployed) -> Unit:
    """An unplaced counter of just so many, made up from what the scenario gives."""
    state = trial.state
    pool = [
        unit
        for unit in state.units.values()
        if (unit.group, unit.type, unit.budget) == (piece.group, piece.type, None) and not unit.fixed
        if (unit.came_with is not None and unit.came_with == unit.carrier and piece.unit is None)
        or (unit.at is None and not unit.berth)
    ]
    pool.sort(key=lambda unit: (unit.origin != piece.unit, unit.count != piece.count))
    # Squads of different entries may have shared a counter, but nothing else stands in for another.
    if not pool or (pool[0].origin != piece.unit and (pool[0].kind.role != "infantry" or not piece.unit)):
        raise IllegalAction("The scenario gives no such unit to place, or not so many", RULE)
    unit = pool[0]
    if unit.berth:
        trial.do(Dismount(unit.id))
    if unit.count > piece.count:
        trial.do(Split(unit.id, unit.count - piece.count))
    for other in pool[1:]:
        if unit.count < piece.count and not other.berth:
            if (spare := unit.count + other.count - piece.count) > 0:
                trial.do(Split(other.id, spare))
            if squads.can_combine(state, unit, other):
                trial.do(Combine(unit.id, other.id))
    if unit.count < piece.count:
        raise IllegalAction("The scenario does not give so many", RULE)
    return unit
