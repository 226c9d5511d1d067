"""Ending a game by consent, or on the clock."""

from __future__ import annotations

from ....engine.game import IllegalAction
from ....model.base import find
from ..actions import Agree, OfferEnd, Pass, TimeOut
from ..agenda import Parley
from ..play import Play
from ..state import State
from .events import RULE, Parleyed


def can_offer(state: State) -> bool:
    return (
        state.phase != "setup"
        and not state.agenda
        and state.passing is None
        and state.ledger.offered != (state.turn, state.mover)
        and (state.setting.referee.may_agree(state) or is_alone(state))
    )


def is_alone(state: State) -> bool:
    """The mover plays on with no enemy left, and so needs nobody's consent to stop."""
    return not any(state.is_present(side) for side in state.order if side != state.mover)


def is_content(state: State, side: str) -> bool:
    """It would not lose if the game ended now."""
    return state.setting.referee.outcome(state).winner in (None, side)


def offer(play: Play, action: OfferEnd) -> None:
    state = play.state
    if not can_offer(state):
        raise IllegalAction(
            "A side may offer to end the game once a turn, after the quiet turns that the scenario sets", RULE
        )
    state.ledger = state.ledger._replace(offered=(state.turn, state.mover))
    others = [each.id for each in state.setting.scenario.sides if not each.neutral and each.id != state.mover]
    state.push(*(Parley(side) for side in others if state.is_present(side)))
    _say(play, state.mover)


def agree(play: Play, action: Agree) -> None:
    if not isinstance(play.state.decision, Parley):
        raise IllegalAction("Nobody has offered to end the game", RULE)
    play.state.settle()
    _say(play, play.state.side)


def refuse(play: Play, action: Pass) -> None:
    state = play.state
    play.events.append(Parleyed(state.turn, RULE, state.side, False))
    state.agenda = tuple(task for task in state.agenda if not isinstance(task, Parley))


def time_out(play: Play, action: TimeOut) -> None:
    state = play.state
    side = find(state.setting.scenario.sides, action.side)
    if side is None or side.clock is None:
        raise IllegalAction("That side has no clock", RULE)
    state.ledger, state.agenda, state.passing = state.ledger._replace(late=side.id), (), None
    play.eventful = True


def _say(play: Play, side: str) -> None:
    state = play.state
    play.events.append(Parleyed(state.turn, RULE, side, True))
    if not isinstance(state.decision, Parley):
        state.ledger = state.ledger._replace(ended=True)
        play.eventful = True
