"""A position that could lie behind a side's view. Only the view and the scenario go into it."""

from __future__ import annotations

from collections import Counter
from random import Random

from .....engine.dice import SeededDice
from .....engine.forces import Force
from .....engine.places import place_of
from .....model import forces
from ... import setup
from ...actions import EndPhase
from ...game import OgreGame
from ...kinds import UNKNOWN, UNKNOWN_BUILDING
from ...staging import cargo
from ...staging.veil import veiled
from ...state import State
from ...unit import Unit
from ..standard import StandardBot

# What a counter that the scenario does not list is taken for, if its side has nothing on sale.
_NONDESCRIPT = "infantry"
# Units that it makes up are numbered this far beyond any real one.
_APART = 100_000


def has_doubts(view: State, side: str) -> bool:
    """Two guesses might differ."""
    return view.setting.secrets or bool(veiled(view, side)) or bool(_undisclosed(view, side))


def guess(game: OgreGame, view: State, side: str, random: Random) -> State:
    """The view must not be waiting for a decision. May raise CannotSetUp."""
    state = view.copy()
    if state.setting.secrets:
        _unmask(state, side, random)
    _set_up_unseen(game, state, side, random)
    for force in _undisclosed(state, side):
        turns = force.turns(state)
        # In the side's own part of a turn, an enemy that moves earlier has had its chance to appear.
        past = state.turn > 0 and force.side in state.order[: state.order.index(state.mover)]
        turn = random.choice([each for each in turns if each >= state.turn + past] or [turns[-1]])
        state.schedule = {**state.schedule, force.id: turn}
    return state


def _has_set_up(state: State, force: Force) -> bool:
    steps = state.setting.steps[: state.step.number] if state.step else state.setting.steps
    return any(force.id in step.groups for step in steps)


def _undisclosed(state: State, side: str) -> list[Force]:
    return [
        force
        for force in state.setting.forces.values()
        if force.side != side and force.id not in state.schedule
        if len(force.turns(state)) > 1 and _has_set_up(state, force)
    ]


def _set_up_unseen(game: OgreGame, state: State, side: str, random: Random) -> None:
    """The standard bot plays the enemy's earlier blind steps."""
    unseen, now = veiled(state, side), state.step
    for step in state.setting.steps[: now.number] if now and unseen else ():
        if unseen.isdisjoint(step.groups):
            continue
        # Its units are numbered apart, so that the side's own get the ids that they will really have.
        next_id, state.next_id = state.next_id, max(state.units, default=0) + _APART
        state.step, state.side, state.mover = step, step.side, step.side
        bot, dice = StandardBot(game, step.side, random), SeededDice(0)
        while not isinstance(action := bot.decide(game.view(state, step.side)), EndPhase):
            game.apply(state, action, dice)
        state.step, state.side, state.mover, state.next_id = now, side, side, next_id


def _unaccounted(state: State, side: str) -> list[tuple[Force, Unit]]:
    """The enemy counters that the scenario lists, and that the side has not seen."""
    seen = Counter((unit.group, unit.origin) for unit in state.units.values())
    missing = []
    for force in state.setting.forces.values():
        for listed in force.units if force.side != side else ():
            kind = state.setting.kinds[listed.type]
            if state.setting.admits(kind) and state.has_taken(force.id, listed.package):
                counts = list(cargo.counters(kind, listed.count))[seen[force.id, listed.id] :]
                missing += [(force, _listed(state, force, listed, count)) for count in counts]
    return missing


def _listed(state: State, force: Force, listed: forces.Unit, count: int) -> Unit:
    unit = setup.sample(state, force.id, state.setting.kinds[listed.type], count)
    unit.origin, unit.tags = listed.id, (*force.tags, *listed.tags)
    unit.defense = listed.stats.get("defense", unit.defense)
    unit.structure = listed.stats.get("structure", unit.structure)
    unit.points = listed.stats.get("points", unit.points)
    at = state.setting.map.frame.hex(listed.at) if listed.at else None
    unit.at = None if at is None else place_of(at)
    return unit


def _bought(state: State, mask: Unit, random: Random) -> Unit:
    setting = state.setting
    own = [force for force in setting.forces.values() if force.side == mask.side]
    wares = [
        (force.id, kind)
        for force in own
        if force.camouflaged and (force.arrives or mask.at is not None)
        for purse in force.purses.values()
        for kind in (setting.kinds[each] for each in purse.prices)
        if setting.admits(kind) and kind.role in ("armor", "infantry")
    ]
    group, kind = random.choice(wares or [(mask.group, setting.kinds[_NONDESCRIPT])])
    return setup.sample(state, group, kind, kind.figures.squads)


def _could_be(state: State, mask: Unit, force: Force, unit: Unit) -> bool:
    role = unit.kind.role
    if unit.side != mask.side or role in ("mine", "missile", "train"):
        return False
    if mask.kind is UNKNOWN_BUILDING:
        return role == "building"
    if mask.at is None:
        return force.arrives or not state.turn
    return role == "dummy" or force.camouflaged


def _unmask(state: State, side: str, random: Random) -> None:
    pool = _unaccounted(state, side)
    random.shuffle(pool)
    masks = [unit for unit in state.units.values() if unit.kind in (UNKNOWN, UNKNOWN_BUILDING)]
    random.shuffle(masks)
    # A counter where the scenario puts a unit is that unit, so those are matched first.
    fixed = {unit.at for _, unit in pool}
    masks.sort(key=lambda mask: mask.at is None or mask.at not in fixed)
    units = dict(state.units)
    for mask in masks:
        able = [number for number, each in enumerate(pool) if _could_be(state, mask, *each)]
        able.sort(key=lambda number: pool[number][1].at is None or pool[number][1].at != mask.at)
        unit = pool.pop(able[0])[1] if able else _bought(state, mask, random)
        unit.id = unit.team = mask.id
        unit.at, unit.fate, unit.hidden = mask.at, mask.fate, True
        unit.wet = mask.at is not None and state.ground.open_water[mask.at]
        units[mask.id] = unit
    state.recast(units)
    for force, unit in pool:
        if unit.kind.role == "mine":
            _lay(state, force, unit, random)


def _lay(state: State, force: Force, mine: Unit, random: Random) -> None:
    """A mine that is not fixed by the scenario is as likely in one hex of its zone as in another."""
    at = mine.at
    if at is None and _has_set_up(state, force) and force.id not in veiled(state, state.side):
        at = random.choice(force.area.ordered) if force.area.ordered else None
    mine.id = mine.team = max(state.units, default=0) + _APART
    mine.hidden = mine.on_track = True
    state.units[mine.id] = mine
    state.put(mine, at)
