"""Bidding for a side. A seat is named by the side that its player had before the bid."""

from __future__ import annotations

from ....engine.game import IllegalAction
from ....model.base import find
from ....model.scenario import Parameter
from ..actions import Bid
from ..agenda import Bidding
from ..play import Play
from ..script.events import RULE
from ..state import State
from .events import BidMade, BidWon


def parameter(state: State) -> Parameter | None:
    """What is bid for."""
    scenario = state.setting.scenario
    if scenario.bid is None or scenario.bid.side not in state.order:
        return None
    return find(scenario.parameters, scenario.bid.parameter)


def choices(state: State) -> range:
    named = parameter(state)
    return range(named.lowest, max(named.lowest, named.highest) + 1) if named else range(0)


def usual(state: State) -> Bid:
    """The designer's own value."""
    named, values = parameter(state), choices(state)
    assert named is not None
    return Bid(min(max(named.value, values[0]), values[-1]))


def bid(play: Play, action: Bid) -> None:
    state, values = play.state, choices(play.state)
    if not isinstance(state.decision, Bidding):
        raise IllegalAction("There is no bidding now", RULE)
    if action.value not in values:
        raise IllegalAction(f"A bid is from {values[0]} to {values[-1]}", RULE)
    state.bids = {**state.bids, state.side: action.value}
    play.events.append(BidMade(state.turn, RULE, state.side, action.value))
    state.settle()
    if not isinstance(state.decision, Bidding):
        _award(play)


def _award(play: Play) -> None:
    state, terms = play.state, play.state.setting.scenario.bid
    assert terms is not None
    best = (min if terms.wins == "lowest" else max)(state.bids.values())
    tied = [seat for seat, value in state.bids.items() if value == best]
    roll = play.dice.roll(len(tied)) if len(tied) > 1 else None
    winner = tied[(roll or 1) - 1]
    if winner != terms.side:
        state.seats = {terms.side: winner, winner: terms.side}
    state.ledger = state.ledger._replace(parameters={**state.ledger.parameters, terms.parameter: best})
    play.events.append(BidWon(state.turn, RULE, winner, terms.side, best, tuple(state.bids.items()), roll))
    state.bids = {}
