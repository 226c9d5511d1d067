"""Section 4: the order of play, from set-up to the result."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...engine.game import IllegalAction, Result
from ...model.base import EMPTY
from . import arrivals, fire, movement, overrun, setup, squads, stacking
from .actions import EndPhase
from .agenda import Closing, Contact, Overstack, Staging
from .events import Ended, PhaseBegan, RecoveryTried
from .kinds import CONSTANTS
from .optional import camouflage, damage
from .play import Play
from .script import markers, triggers
from .staging import steps
from .state import Phase, State
from .tester import resuming
from .train import running, yard
from .unit import Unit

_PHASES: tuple[Phase, ...] = ("move", "fire", "second_move")


def stage(play: Play, task: Staging) -> bool:
    play.state.settle()
    _next_setup(play)
    return False


def end_phase(play: Play, action: EndPhase) -> None:
    state = play.state
    if state.phase == "setup":
        if unmet := list(steps.refusals(state)):
            raise IllegalAction(". ".join(reason for reason, _ in unmet), unmet[0][1])
        _next_setup(play)
        return
    arrivals.require_none_due(state)
    if state.phase != "fire":
        overrun.re_form(play)
    state.push(Closing(state.side))


def close(play: Play, task: Closing) -> bool:
    """Sees to one thing that the end of a phase calls for; when there is none, starts the next phase."""
    state = play.state
    if state.phase != "fire":
        if state.setting.trains and running.run_late(play):
            return False
        if state.setting.overruns and (at := overrun.unfought(state)) is not None:
            state.push(Contact(task.side, at))
            return False
        for unit in state.fielded[task.side]:
            if unit.at_risk:
                unit.at_risk = False
                movement.roll_hazard(play, unit, "disable")
        if (at := stacking.overstacked(state)) is not None:
            state.push(Overstack(task.side, at))
            return False
        if state.setting.secrets:
            camouflage.uncover(play)
        markers.take_ground(play)
    state.settle()
    if state.player in (None, *state.setting.players[state.mover][-1:]) and state.phase != "second_move":
        triggers.fire(play, "after_fire" if state.phase == "fire" else "after_movement")
    if not judge(play):
        _next_phase(play)
    return False


@cache
def _order(players: tuple[str, ...], joint_fire: bool) -> Sequence[tuple[Phase, str | None]]:
    """Rule 4.03: the phases of a side's turn, each with its player."""
    if players and joint_fire:
        return [(phase, each) for phase in _PHASES for each in ((None,) if phase == "fire" else players)]
    return [(phase, each) for each in players or (None,) for phase in _PHASES]


def _next_phase(play: Play) -> None:
    state = play.state
    order = _order(state.setting.players[state.mover], state.setting.joint_fire)
    for phase, player in order[order.index((state.phase, state.player)) + 1 :]:
        if phase == "second_move":
            own = [unit for unit in state.fielded[state.mover] if player in (None, unit.player)]
            ready = any(u.kind.second_move and not (u.disabled or u.stopped or u.berth) for u in own)
            # Skipping the phase would tell the enemy that no hidden unit is a hovercraft.
            if not ready and not camouflage.has_unknowns(state, state.mover):
                continue
            for unit in own:
                unit.spent, unit.strayed = 0, False
        _enter(play, phase, player)
        if phase == "fire":
            squads.form_teams(play)
        return
    _end_turn(play)


def judge(play: Play) -> bool:
    """Ends the game if it is over, and says whether it is."""
    state = play.state
    return state.result is not None or _finish(play, state.setting.referee.result_now(state))


def _finish(play: Play, result: Result | None) -> bool:
    if result is not None:
        play.state.result, play.state.agenda = result, ()
        play.events.append(Ended(play.state.turn, "1.02", result.finished, result.winner, result.level))
    return result is not None


def _enter(play: Play, phase: Phase, player: str | None = None) -> None:
    state = play.state
    state.phase, state.player = phase, player
    rule = setup.RULE if phase == "setup" else "4.02" if player is None else "4.03"
    play.events.append(PhaseBegan(state.turn, rule, state.side, phase, player))


def _next_setup(play: Play) -> None:
    state = play.state
    if steps.advance(play):
        _enter(play, "setup")
        return
    steps.conclude(play)
    yard.part_the_distant(play)
    if state.setting.secrets:
        camouflage.look_around(play)
    state.turn = 1
    play.resurvey(state.scars)
    markers.take_ground(play)
    resuming.restore(play)
    if not judge(play) and not resuming.resume(play):
        _next_side(play, state.order)


def _end_turn(play: Play) -> None:
    state = play.state
    damage.after_overruns(play)
    state.contested = state.blasts = state.launched = ()
    if state.setting.trains:
        yard.change_speed(state)
        running.strand(play)
    for unit in state.fielded[state.mover] if state.setting.lasers else ():
        unit.distracted = False
    triggers.fire(play, "turn_end")
    sides = state.order
    for side in sides:
        _give_up_the_immobile(play, side)
    if judge(play) or _next_side(play, sides[sides.index(state.mover) + 1 :]):
        return
    triggers.fire(play, "round_end")
    if not judge(play) and not _finish(play, state.setting.referee.result_after_turn(state)):
        state.turn += 1
        if not judge(play):
            _next_side(play, sides)


def _next_side(play: Play, sides: tuple[str, ...]) -> bool:
    """Starts the turn of the first of these sides that is still in the game, if any is."""
    state = play.state
    side = next(filter(state.is_present, sides), None)
    if side is None:
        return False
    state.side = state.mover = side
    _enter(play, *_order(state.setting.players[side], state.setting.joint_fire)[0])
    # Rule 8.053: a missile rack can fire once in each side's turn.
    for unit in state.enemies(side):
        unit.fired = EMPTY
    for unit in state.fielded[side]:
        unit.spent = unit.rams = 0
        unit.strayed = unit.stopped = False
        unit.fired, unit.swept = EMPTY, ()
        if unit.disabled:
            _recover(play, unit)
    triggers.fire(play, "turn_start")
    if not state.ledger.ended:
        arrivals.open_turn(play)
    return True


def _recover(play: Play, unit: Unit) -> None:
    """Rule 4.02(1)."""
    if unit.disabled == "terrain":
        roll = play.dice.roll()
        recovered = roll > CONSTANTS.hazard_roll
        play.events.append(RecoveryTried(play.state.turn, "4.02", unit.id, roll, recovered))
        unit.disabled = None if recovered else unit.disabled
    elif unit.disabled == "fire" and unit.turns_down:
        unit.turns_down -= 1
    elif unit.disabled == "fire":
        play.events.append(RecoveryTried(play.state.turn, "7.11", unit.id, None, True))
        unit.disabled = None


def _give_up_the_immobile(play: Play, side: str) -> None:
    """Once a side can move nothing, its units may be captured (GS), and its helpless Ogres lost (7.133)."""
    state = play.state
    for unit in state.fielded[side]:
        if not unit.immobile:
            return
    if state.expects_help(side):
        return
    own = [unit for unit in state.fielded[side] if unit.kind.role != "dummy"]
    enemies = [
        enemy for enemy in state.enemies(side) if enemy.kind.role != "dummy" and enemy.side in state.order
    ]
    captor = next((enemy for enemy in enemies if not enemy.immobile), None)
    # A garrison that never had a mobile unit has not been abandoned; it must be fought.
    abandoned = any(unit.side == side and unit.kind.move for unit in state.units.values())
    for unit in own:
        if state.setting.scenario.victory.standard_points and captor and abandoned:
            if unit.kind.role != "building" and not unit.disabled:
                play.capture(unit, captor.side, setup.RULE)
        elif state.setting.helpless_ogres_lost and enemies and _is_helpless_ogre(state, unit):
            play.destroy(unit, (captor or enemies[0]).side, "7.133")


def _is_helpless_ogre(state: State, unit: Unit) -> bool:
    if unit.kind.role != "ogre":
        return False
    rested = unit.copy()
    rested.swept = ()
    weapons = [weapon for weapon in unit.kind.weapons.values() if unit.usable(weapon)]
    return unit.submerged or not any(fire.targets(state, rested, weapon) for weapon in weapons)
