"""Section 4: the order of play, from set-up to the result."""

from __future__ import annotations

from ...engine.game import IllegalAction, Result
from ...model.base import EMPTY
from . import fire, movement, setup, squads
from .actions import EndPhase
from .events import Ended, PhaseBegan, RecoveryTried
from .kinds import CONSTANTS
from .play import Play
from .state import Phase, State, Unit


def begin(play: Play) -> None:
    setup.muster(play)
    _next_setup(play, play.state.setting.setup_order)


def end_phase(play: Play, action: EndPhase) -> None:
    state = play.state
    if state.phase == "setup":
        if loose := setup.unplaced(state):
            raise IllegalAction(f"{loose[0].name} has yet to be placed", setup.RULE)
        order = state.setting.setup_order
        _next_setup(play, order[order.index(state.side) + 1 :])
        return
    own = state.fielded[state.side]
    for unit in own:
        if unit.at_risk:
            unit.at_risk = False
            movement.roll_hazard(play, unit, "disable")
    if judge(play):
        return
    if state.phase == "move":
        _enter(play, "fire")
        squads.form_teams(play)
    elif state.phase == "fire" and any(u.kind.second_move and not (u.disabled or u.stopped) for u in own):
        for unit in own:
            unit.spent, unit.strayed = 0, False
        _enter(play, "second_move")
    else:
        _end_turn(play)


def judge(play: Play) -> bool:
    """Ends the game if it is over, and says whether it is."""
    state = play.state
    return state.result is not None or _finish(play, state.setting.referee.result_now(state))


def _finish(play: Play, result: Result | None) -> bool:
    if result is not None:
        play.state.result = result
        play.events.append(Ended(play.state.turn, "1.02", result.finished, result.winner, result.level))
    return result is not None


def _enter(play: Play, phase: Phase) -> None:
    state = play.state
    state.phase = phase
    play.events.append(PhaseBegan(state.turn, setup.RULE if phase == "setup" else "4.02", state.side, phase))


def _next_setup(play: Play, sides: tuple[str, ...]) -> None:
    """A side with nothing to buy or place is passed over."""
    state = play.state
    for side in sides:
        state.side = side
        if setup.unplaced(state) or any(offer.most for offer in setup.offers(state)):
            _enter(play, "setup")
            return
    state.turn = 1
    if not judge(play):
        _next_side(play, state.setting.sides)


def _end_turn(play: Play) -> None:
    state = play.state
    sides = state.setting.sides
    for side in sides:
        _give_up_the_immobile(play, side)
    if judge(play) or _next_side(play, sides[sides.index(state.side) + 1 :]):
        return
    if not _finish(play, state.setting.referee.result_after_turn(state)):
        state.turn += 1
        if not judge(play):
            _next_side(play, sides)


def _next_side(play: Play, sides: tuple[str, ...]) -> bool:
    """Starts the turn of the first of these sides that is still in the game, if any is."""
    state = play.state
    side = next(filter(state.is_present, sides), None)
    if side is None:
        return False
    state.side = side
    _enter(play, "move")
    for unit in state.fielded[side]:
        unit.spent = unit.rams = 0
        unit.strayed = unit.stopped = False
        unit.fired, unit.swept = EMPTY, ()
        if unit.disabled:
            _recover(play, unit)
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
    own = state.fielded[side]
    if not all(unit.immobile for unit in own) or state.expects_help(side):
        return
    enemies = list(state.enemies(side))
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
