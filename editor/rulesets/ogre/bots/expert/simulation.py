"""Playing a plan out on a guess at the position, with the standard bot on every side."""

from __future__ import annotations

from random import Random

from .....engine.game import IllegalAction
from ...game import OgreGame
from ...state import State
from ...unit import Unit
from ..standard import StandardBot
from .guess import guess, has_doubts
from .judge import Judge
from .plans import Plan

# Work is counted in actions. Each phase costs one more for this many units on the map.
_UNITS_AN_ACTION = 5
# A step of set-up plays its game out for at most this many turns.
_LONGEST = 30
_SET_UP_SOFTNESS = 3.0


class EvenDice:
    """Each run of six rolls has every face once. Each roll is fair, and luck evens out sooner."""

    def __init__(self, seed: int) -> None:
        self._seed, self._random = seed, Random()
        self._pack: list[int] = []
        self._phase: int | None = 0

    def begin(self, phase: int) -> None:
        """Every plan gets the same rolls in the same phase, however many it used before."""
        self._phase, self._pack = phase, []

    def roll(self, faces: int = 6) -> int:
        if self._phase is not None:
            self._random.seed(self._seed + self._phase)
            self._phase = None
        if faces != 6:
            return self._random.randint(1, faces)
        if not self._pack:
            self._pack = [1, 2, 3, 4, 5, 6]
            self._random.shuffle(self._pack)
        return self._pack.pop()


class Simulator:
    """Good for one position. Trials with the same number share their guess, their dice and their whims."""

    def __init__(self, game: OgreGame, view: State, random: Random) -> None:
        self._game, self._view, self._side = game, view, view.side
        self._seed = random.getrandbits(48) << 32
        self._doubtful = has_doubts(view, view.side)
        self._worlds: dict[int, tuple[State, Judge]] = {}
        self.work = 0
        self.judge = self._world(0)[1]
        # A trial ends as this turn begins; for a raid, as the Ogre's part of it does.
        self.horizon = view.turn + _LONGEST
        # The turn of the first shot, ram or overrun in the latest trial.
        self.contact: int | None = None
        # The turn in which that trial ended, and whether it was for want of work.
        self.reached, self.cut = view.turn, False

    def cost(self, plan: Plan, most: float) -> int:
        """The work of one trial."""
        before = self.work
        self.trial(plan, 0, most)
        return self.work - before

    def trial(self, plan: Plan, number: int, most: float = float("inf")) -> float:
        """The value of where the plan leads. It is cut short after the `most` work. May raise CannotSetUp."""
        game, side, (world, judge) = self._game, self._side, self._world(number)
        state, seed = world.copy(), self._seed + (number << 16)
        dice, whims, held = EvenDice(seed), Random(seed - 1), set(plan.held)
        pacer, limit = judge.raid.side if judge.raid else side, self.work + most
        self._open(state, plan, dice)

        def is_held(unit: Unit) -> bool:
            return unit.id in held

        bots = {each: StandardBot(game, each, whims) for each in state.order if each != side}
        bots[side] = StandardBot(game, side, whims, is_held, plan.temper)
        turn, mover, phase, self.contact = world.turn, world.mover, world.phase, None
        while state.result is None:
            if state.phase != phase or state.mover != mover or state.turn != turn:
                begins = state.mover != mover or state.turn != turn
                turn, mover, phase = state.turn, state.mover, state.phase
                held.clear()
                if self.contact is None and state.ledger.fought >= max(world.turn, 1):
                    self.contact = state.ledger.fought
                due = turn > self.horizon or (mover == pacer and (turn == self.horizon or self.work > limit))
                if turn and ((begins and due) or judge.is_settled(state)):
                    break
                dice.begin(((turn - world.turn) * 8 + state.order.index(mover)) * 2 + (phase == "fire") + 16)
                self.work += 1 + sum(map(len, state.fielded.values())) // _UNITS_AN_ACTION
            game.apply(state, bots[state.side].decide(game.view(state, state.side)), dice)
            self.work += 1
        self.reached = state.turn
        self.cut = state.turn < self.horizon and not judge.is_settled(state)
        return judge.value(state, 1 if world.turn else _SET_UP_SOFTNESS)

    def _open(self, state: State, plan: Plan, dice: EvenDice) -> None:
        self.work += 1 + len(plan.opening) + len(state.units) // _UNITS_AN_ACTION
        try:
            for action in plan.opening:
                self._game.apply(state, action, dice)
        except IllegalAction:
            # Something that the guess has put there is in the way.
            return

    def _world(self, number: int) -> tuple[State, Judge]:
        number *= self._doubtful
        if number not in self._worlds:
            state = guess(self._game, self._view, self._side, Random(self._seed - 2 - number))
            self._worlds[number] = state, Judge(state, self._side)
            self.work += len(state.units)
        return self._worlds[number]
