"""One choice among plans: how far to look, how many plans the work allows, and what came of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from .....engine.game import CannotSetUp, IllegalAction
from ...game import OgreGame
from ...state import State
from .contest import Finding, contest, most_plans
from .plans import Plan
from .simulation import Simulator

# It looks this many turns ahead, counting from the first shot if that is no more than so many turns off.
_DEPTH = 2
_APPROACH = 3
# A set-up is played out to the end if the work allows this many trials, and otherwise as far as it allows.
_SET_UP_TRIALS = 40
# The share of the work that is spent once a raid has decided the game.
_EPILOGUE = 0.1
# With more units than this on the map, each action takes longer to choose.
_CROWD = 30


class Verdict(NamedTuple):
    plans: Sequence[Plan]
    finding: Finding
    # The turns that a trial looked ahead; None for as long as the game might last.
    depth: int | None
    work: int

    @property
    def plan(self) -> Plan:
        return self.plans[self.finding.best]


def search(
    game: OgreGame, view: State, plans: Callable[[int], Sequence[Plan]], work: float, random: Random
) -> Verdict | None:
    """`plans(n)` gives at most n, the usual one first. None if the work is too little to tell any apart."""
    try:
        return _search(Simulator(game, view, random), view, plans, work)
    except (CannotSetUp, IllegalAction):
        # A guess can be a position that no game could reach. The usual play is always there.
        return None


def _search(
    simulator: Simulator, view: State, plans: Callable[[int], Sequence[Plan]], work: float
) -> Verdict | None:
    work *= _EPILOGUE if simulator.judge.epilogue else 1
    work /= max(1, sum(map(len, view.fielded.values())) / _CROWD)
    usual, depth = plans(1), None
    if not usual:
        return None
    if view.turn:
        simulator.horizon = view.turn + _DEPTH
    cost = simulator.cost(usual[0], work / (8 if view.turn else _SET_UP_TRIALS))
    if view.turn:
        if simulator.contact is None:
            simulator.horizon += _APPROACH
            cost = simulator.cost(usual[0], work / 8)
        if simulator.contact is None and not simulator.judge.raid:
            return None
        fighting = view.turn + _APPROACH if simulator.contact is None else simulator.contact
        simulator.horizon = min(simulator.reached, fighting + _DEPTH) if simulator.cut else fighting + _DEPTH
        depth = simulator.horizon - view.turn
    elif simulator.cut:
        if simulator.contact is None:
            return None
        simulator.horizon = depth = simulator.reached
    most = most_plans(int((work - simulator.work) / cost))
    if len(rivals := plans(most) if most > 1 else ()) < 2:
        return None

    def trial(plan: int, number: int) -> float:
        return simulator.trial(rivals[plan], number + 1)

    finding = contest(len(rivals), trial, lambda: work - simulator.work, cost)
    return Verdict(rivals, finding, depth, simulator.work)
