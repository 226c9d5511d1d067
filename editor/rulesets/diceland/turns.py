"""A turn: one primary action, and all that stems from it."""

from __future__ import annotations

from collections.abc import Iterator

from ...engine.game import IllegalAction
from ...engine.kit.play import Play
from . import actions as a
from . import rulebook as r
from . import shooting, sight, throwing, tipping
from .events import Acted, Activated, Began, Commanded, Passed, Returned
from .state import PLAY, State, Unit

Deed = a.Maneuver | a.Shoot | a.Command


def actors(view: State) -> list[Unit]:
    """The units that may be activated now."""
    if view.phase != PLAY or view.result:
        return []
    return [view.units[view.active.unit]] if view.active else view.fielded(view.side)


def only_moves(view: State) -> bool:
    return view.active is not None and view.active.cause == "shot"


def deeds(view: State, unit: Unit) -> Iterator[Deed]:
    """All that one of the `actors` can do, apart from throwing and from its choice of an Ogre's system."""
    if not only_moves(view):
        for weapon in sight.weapons(unit):
            legal = sight.targets(view, unit, weapon)
            for target in legal[:1] if weapon.range == "all" else legal:
                yield a.Shoot(unit.id, weapon.colour, target.id)
        yield from commands(view, unit)
    if unit.die:
        yield from (a.Maneuver(unit.id, each.corner) for each in tipping.tips(view, unit))


def commands(view: State, unit: Unit) -> Iterator[a.Command]:
    if _commands(view, unit):
        reach, allies = sight.listeners(view, unit)
        chosen = [None] * bool(allies) if reach == "all" else [each.id for each in allies]
        yield from (a.Command(unit.id, each) for each in chosen)


def calls(view: State, unit: Unit) -> list[Unit]:
    """The dice that one of the `actors` can throw: those that it Calls, or itself."""
    return [] if only_moves(view) else throwing.throwable(view, unit)


def can_act(view: State, unit: Unit) -> bool:
    return bool(calls(view, unit)) or any(deeds(view, unit))


def can_pass(view: State) -> bool:
    if view.active or view.passes < 2:
        return True
    return not view.hand(view.side) and not any(can_act(view, unit) for unit in actors(view))


def throw(play: Play[State], action: a.Throw) -> None:
    state = play.state
    caller = None if action.caller is None else _actor(state, action.caller)
    _require_play(state)
    if caller is None and state.active:
        raise IllegalAction("A turn has one primary action; only a Call or a Jump throws another die", r.TURN)
    unit = throwing.check(state, action, caller)
    play.emit(Acted, r.TURN)
    throwing.throw(play, unit, action)
    if not play.judge() and unit.lie:
        play.emit(Activated, r.THROWING, unit.id, "landed")
    carry_on(play)


def maneuver(play: Play[State], action: a.Maneuver) -> None:
    unit = _actor(play.state, action.unit, moving=True)
    if action.corner not in tipping.green_dots(unit):
        raise IllegalAction(f"{unit.name} has no green dot in that corner", r.MANEUVER)
    way = tipping.tip(play.state, unit, action.corner)
    if way.blocked:
        raise IllegalAction(f"{unit.name} is up against {way.blocked}", r.MANEUVER)
    play.emit(Acted, r.TURN)
    tipping.roll_over(play, unit, way, "maneuver")
    carry_on(play)


def shoot(play: Play[State], action: a.Shoot) -> None:
    unit = _actor(play.state, action.unit)
    weapon, targets = shooting.aim(play.state, unit, action)
    moves_on = unit.face.effect == "shoot_and_move"
    play.emit(Acted, r.TURN)
    shooting.fire(play, unit, weapon, targets, action.system)
    if moves_on and unit.lie and not play.state.result:
        play.emit(Activated, r.OGRE, unit.id, "shot")
    carry_on(play)


def command(play: Play[State], action: a.Command) -> None:
    state = play.state
    unit = _actor(state, action.unit)
    if not _commands(state, unit):
        raise IllegalAction(f"{unit.name} has no Command to give", r.COMMAND)
    reach, allies = sight.listeners(state, unit)
    flags = tuple(each.id for each in allies if reach == "all" or each.id == action.target)
    if not flags:
        raise IllegalAction("The Command reaches no ally", r.COMMAND)
    play.emit(Acted, r.TURN)
    play.emit(Commanded, r.COMMAND, unit.id, flags)
    carry_on(play)


def let_pass(play: Play[State], action: a.Pass) -> None:
    state = play.state
    _require_play(state)
    if not can_pass(state):
        raise IllegalAction("You and your opponent have both just passed, so you must act", r.TURN)
    play.emit(Passed, r.TURN, True, state.active.unit if state.active else None)
    carry_on(play)


def carry_on(play: Play[State]) -> None:
    """To the next die that can act, or else to the next turn."""
    state = play.state
    while not play.judge():
        if state.active and can_act(state, state.units[state.active.unit]):
            return
        if state.active:
            play.emit(Passed, r.TURN, True, state.active.unit)
        if not state.flags:
            end_turn(play)
            return
        play.emit(Activated, r.COMMAND, state.flags[0], "commanded")


def end_turn(play: Play[State]) -> None:
    state = play.state
    side = state.setting.opponent(state.side)
    if side == state.first and play.judge_turn():
        return
    play.add(Began(state.turn + (side == state.first), r.TURN, side))
    for unit in list(state.units.values()):
        if unit.back is not None and unit.back <= state.round:
            play.emit(Returned, r.PLACES, unit.id)


def _commands(view: State, unit: Unit) -> bool:
    # Two dice could otherwise Command each other for ever.
    return (unit.die is None or unit.face.effect == "command") and unit.id not in view.commanders


def _require_play(view: State) -> None:
    if view.phase != PLAY:
        raise IllegalAction("Play has not begun", r.FIRST)


def _actor(view: State, number: int, moving: bool = False) -> Unit:
    _require_play(view)
    unit = next((each for each in actors(view) if each.id == number), None)
    if unit is None and view.active:
        raise IllegalAction(f"It is for {view.units[view.active.unit].name} to act", r.TURN)
    if unit is None:
        raise IllegalAction("Only one of your own dice in play can be activated", r.TURN)
    if only_moves(view) and not moving:
        raise IllegalAction(f"{unit.name} has shot, and may now only maneuver", r.OGRE)
    return unit
