"""Set-up, and then turns of arrivals, initiative, movement, combat and aftermath."""

from __future__ import annotations

from dataclasses import replace

from ...engine.game import IllegalAction
from ...engine.kit import muster
from ...engine.kit.actions import Done
from ...engine.kit.play import SET_UP, Play
from ...engine.kit.state import SETUP
from ...engine.places import AROUND
from . import actions as a
from . import combat, deployment, gunnery, initiative, movement, sight
from . import rulebook as r
from .events import Began, Destroyed, Held, Lull, TurnBegan
from .state import AFTERMATH, COMBAT, ENTRY, INITIATIVE, MOVEMENT, State, Unit


def begin(play: Play[State]) -> None:
    deployment.set_out(play)
    _stage(play, 0)


def why_not_done(view: State) -> tuple[str, str] | None:
    """The reason and the rule."""
    if view.phase in (SETUP, ENTRY):
        owed = deployment.owed(view)
        return (f"{owed[0].name} has yet to be placed", SET_UP) if owed else None
    if view.phase == MOVEMENT and initiative.shares(view):
        return (f"You must move at least {view.owed} more", r.VARIANTS) if view.owed else None
    return (
        None if view.phase == COMBAT else ("Every vehicle takes a chit, and moves in its turn", r.INITIATIVE)
    )


def done(play: Play[State], action: Done) -> None:
    state = play.state
    if refusal := why_not_done(state):
        raise IllegalAction(*refusal)
    if state.phase == SETUP:
        _stage(play, state.staged + 1)
    elif state.phase == ENTRY:
        if not _enter(play, state.setting.sides.index(state.side) + 1):
            _turns(play, fresh=False)
    elif state.phase == MOVEMENT:
        if not initiative.next_share(play, state.side):
            _after_moves(play)
    elif not _shoot(play, state.side):
        _after_fire(play)


def assign(play: Play[State], action: a.Assign) -> None:
    initiative.assign(play, action)
    if play.state.drawn is None and not _first_move(play):
        _after_moves(play)


def move(play: Play[State], action: a.Move | a.Wait) -> None:
    state = play.state
    if isinstance(action, a.Move):
        movement.move(play, action)
    else:
        movement.wait(play, action)
    if not (state.plot or play.judge() or _next_move(play)):
        _after_moves(play)


def fire(play: Play[State], action: a.Fire) -> None:
    combat.fire(play, action)
    if not (can_fire(play.state, play.state.side) or _shoot(play, play.state.side)):
        _after_fire(play)


def can_fire(view: State, side: str) -> bool:
    return any(any(gunnery.single_shots(view, unit)) for unit in view.fielded(side))


# Each of the following that gives a bool says whether a player is needed, or the game is over.


def _stage(play: Play[State], step: int) -> None:
    while muster.stage(play, step):
        if muster.offers(play.state) or deployment.deployable(play.state):
            return
        step += 1
    _turns(play)


def _after_moves(play: Play[State]) -> None:
    if not _combat(play):
        _after_fire(play)


def _after_fire(play: Play[State]) -> None:
    if not _aftermath(play):
        _turns(play)


def _turns(play: Play[State], fresh: bool = True) -> None:
    """Until a player is needed. With no vehicle on the map, turns pass by themselves."""
    state = play.state
    while True:
        if fresh:
            play.add(TurnBegan(state.turn + 1, r.INITIATIVE))
            if play.judge() or _enter(play, 0):
                return
        fresh = True
        play.emit(Began, r.INITIATIVE, INITIATIVE, state.side or state.setting.sides[0])
        initiative.begin(play)
        if state.drawn is not None or _first_move(play) or _aftermath(play):
            return


def _enter(play: Play[State], start: int) -> bool:
    state = play.state
    for side in state.setting.sides[start:]:
        if any(deployment.sites(state, unit) for unit in deployment.arrivals(state, side)):
            play.emit(Began, SET_UP, ENTRY, side)
            return True
    return False


def _first_move(play: Play[State]) -> bool:
    state = play.state
    if not (state.order and initiative.shares(state)):
        return _next_move(play)
    play.emit(Began, r.MOVEMENT, MOVEMENT, state.order[0])
    return initiative.next_share(play, None)


def _next_move(play: Play[State]) -> bool:
    state = play.state
    if state.order and initiative.shares(state):
        return bool(movement.movers(state)) or initiative.next_share(play, state.side)
    unit = movement.due(state)
    if unit and (state.phase, state.side) != (MOVEMENT, unit.side):
        play.emit(Began, r.MOVEMENT, MOVEMENT, unit.side)
    return unit is not None


def _combat(play: Play[State]) -> bool:
    state = play.state
    _claim_ground(play)
    if play.judge():
        return True
    if rammers := [each for each in state.fielded() if each.ramming is not None]:
        play.emit(Began, r.COMBAT, COMBAT, rammers[0].side)
    for unit in rammers:
        combat.ram(play, unit, state.units[unit.ramming or 0])
    return _shoot(play, None)


def _shoot(play: Play[State], after: str | None) -> bool:
    state = play.state
    for side in state.order[0 if after is None else state.order.index(after) + 1 :]:
        if can_fire(state, side):
            play.emit(Began, r.COMBAT, COMBAT, side)
            return True
        if state.fielded(side):
            play.emit(Lull, r.COMBAT, side)
    return False


def _claim_ground(play: Play[State]) -> None:
    state = play.state
    for unit in state.fielded():
        if unit.at in state.setting.script.contested and state.ledger.held.get(unit.place) != unit.side:
            play.emit(Held, r.MOVEMENT, unit.place, unit.side, None)
    standing = state.standing()
    for marker, flag in state.ledger.flags.items():
        if there := next((unit for at, unit in standing.items() if at == flag.at), None):
            # Nobody can enter a wreck's hex, so a marker beneath one is taken from beside it.
            near = [standing.get(there.place + step) for step in AROUND] if there.wreck else [there]
            sides = {unit.side for unit in near if unit and not unit.wreck}
            if len(sides) == 1 and flag.holder not in sides:
                play.emit(Held, r.MOVEMENT, there.place, sides.pop(), marker)


def _aftermath(play: Play[State]) -> bool:
    state = play.state
    play.emit(Began, r.AFTERMATH, AFTERMATH, state.side)
    for unit in state.fielded():
        if unit.doomed:
            play.emit(Destroyed, r.AFTERMATH, unit.id, unit.place, unit.hurt_by, "killed")
        elif sight.is_submerged(state, unit) and not unit.working("sealing"):
            play.emit(Destroyed, r.WATER, unit.id, unit.place, unit.hurt_by, "drowned")
        elif not unit.crew:
            play.emit(Destroyed, r.AFTERMATH, unit.id, unit.place, unit.hurt_by, "crewless")
        elif unit.hits and unit.immobile and not _is_armed(unit):
            play.emit(Destroyed, r.EFFECTS, unit.id, unit.place, unit.hurt_by, "helpless")
    return play.judge_turn()


def _is_armed(unit: Unit) -> bool:
    """It could fire something in a later turn."""
    rested = replace(unit, duties=(), ramming=None, kreigs_used=0, speed=0)
    sections = {section for gunner in rested.crew for section in gunnery.sections(rested, gunner)}
    return any(
        each.weapon.section in sections and each.weapon.kreigs <= rested.kreigs
        for each in gunnery.loads(rested)
    )
