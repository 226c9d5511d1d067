"""The expert as a player: it searches as a phase begins, and the standard bot carries out what it chose."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, partial
from itertools import islice
from random import Random

from .....engine.advice import Advice
from .....engine.dice import SeededDice
from .....engine.game import IllegalAction
from ... import movement
from ...actions import Action
from ...game import OgreGame
from ...state import State
from ...unit import Unit
from ..outlook import Pace
from ..standard import StandardBot
from ..temper import EVEN_TEMPER, Temper
from . import plans, report
from .musters import musters
from .plans import Plan
from .search import Verdict, search

SIMULATIONS = 200
# The work of one simulation: two turns of a game as large as the Basic Scenario.
_WORK = 100
# The shares of a turn's work that go to a step of set-up, to the Ogres' paths, and to each phase.
_SET_UP, _PATHS = 5.0, 0.8
_SHARES = {"move": 0.5, "fire": 0.3, "second_move": 0.2}
# What is left of an Ogre's move after a ram gets this share of what the whole move did.
_AFTER_A_RAM = 0.3
# After this many turns with no harm done, the standard bot is left to force the issue.
_STALLED = 4


class ExpertBot:
    def __init__(self, game: OgreGame, side: str, random: Random, simulations: int = SIMULATIONS) -> None:
        self._game, self._side, self._random = game, side, random
        self._work = simulations * _WORK
        # Each search has its own stream, so that asking for a hint changes no later choice.
        self._seed = random.getrandbits(64)
        self._deputies: dict[Temper, StandardBot] = {}
        self._pace: Pace | None = None
        self._phase: Hashable = None
        self._begin_phase()

    def decide(self, view: State) -> Action:
        if action := self._scripted(view):
            del self._script[_outline(view)]
            return action
        return self._deputy(view).decide(view)

    def advise(self, view: State) -> Advice:
        action = self._scripted(view)
        advice = Advice(action) if action else self._deputy(view).advise(view)
        if view.agenda or self._verdict is None or not (action or self._temper != EVEN_TEMPER):
            return advice
        reasons = (*report.reasons(self._verdict), *advice.reasons)
        return Advice(advice.action, reasons, report.values(self._verdict) or advice.values)

    def _begin_phase(self) -> None:
        self._temper = EVEN_TEMPER
        self._verdict: Verdict | None = None
        # The chosen plan's opening, each action under the position in which it is to be taken.
        self._script: dict[Hashable, Action] = {}
        self._held: set[int] = set()
        self._asked: set[Hashable] = set()

    def _deputy(self, view: State) -> StandardBot:
        temper = EVEN_TEMPER if view.agenda else self._temper
        if temper not in self._deputies:
            self._deputies[temper] = StandardBot(self._game, self._side, self._random, self._is_held, temper)
        return self._deputies[temper]

    def _is_held(self, unit: Unit) -> bool:
        return unit.id in self._held

    def _scripted(self, view: State) -> Action | None:
        """Makes any search that is due, and gives the next action of its opening."""
        if view.agenda or view.passing is not None:
            return None
        if self._phase != (phase := (view.turn, view.phase, view.player, view.step)):
            self._phase = phase
            self._begin_phase()
            self._pace = self._pace or Pace(view)
            self._pace.note(view)
        while True:
            action = self._script.get(_outline(view)) if self._script else None
            if action and not self._game.refusal(view, action):
                return action
            self._script = {}
            if not self._think(view):
                return None

    def _think(self, view: State) -> bool:
        """Says whether there was anything left to think about in this phase."""
        assert self._pace is not None
        if "force" in self._asked or self._pace.quiet(view) > _STALLED + (view.ledger.fought < 1) * _STALLED:
            return False
        held, random = frozenset(self._held), Random(f"{self._seed}/{self._phase_name(view)}")
        if view.phase == "setup":
            self._asked.add("force")
            self._follow(view, _drawn(partial(musters, self._game, view, random)), _SET_UP, random)
            return True
        own = [unit for unit in view.units.values() if unit.fate_turn is None and view.commands(unit)]
        ogres = [unit for unit in own if unit.kind.role == "ogre" and not unit.immobile]
        # Ogres take their part of the work from the rest of the force.
        share = _PATHS * sum(unit.points for unit in ogres) / max(1, sum(u.points * u.count for u in own))
        for ogre in ogres if view.phase == "move" else ():
            question = ogre.id, ogre.at, ogre.spent, ogre.rams
            if question not in self._asked and ogre.id not in held and movement.can_move(view, ogre):
                self._asked.add(question)
                paths = _drawn(partial(plans.paths, self._game, view, ogre, held, random))
                self._follow(view, paths, share / len(ogres) * (_AFTER_A_RAM if ogre.spent else 1), random)
                return True
        self._asked.add("force")
        if len(tempers := plans.tempers(view, held)) > 1:
            self._follow(view, lambda most: tempers[:most], _SHARES[view.phase] * (1 - share), random)
        return True

    def _phase_name(self, view: State) -> str:
        return f"{view.turn}/{view.phase}/{view.player}/{view.step and view.step.number}/{len(self._asked)}"

    def _follow(
        self, view: State, offer: Callable[[int], Sequence[Plan]], share: float, random: Random
    ) -> None:
        verdict = self._verdict = search(self._game, view, offer, share * self._work, random)
        if verdict is None:
            return
        plan, state = verdict.plan, view.copy()
        self._temper = plan.temper
        self._held |= plan.held
        for number, action in enumerate(plan.opening, 1):
            self._script[_outline(state)] = action
            try:
                if number < len(plan.opening):
                    self._game.apply(state, action, SeededDice(0))
            except IllegalAction:
                return


def _drawn(source: Callable[[], Iterable[Plan]]) -> Callable[[int], Sequence[Plan]]:
    """The first so many plans, each made only once and only if it is asked for."""
    made: list[Plan] = []
    pending = cache(lambda: iter(source()))

    def first(count: int) -> Sequence[Plan]:
        made.extend(islice(pending(), max(0, count - len(made))))
        return made[:count]

    return first


def _outline(view: State) -> Hashable:
    """It changes with every action of the side's own, so a script is dropped if someone else steps in."""
    side, forces = view.side, view.setting.forces
    return (
        tuple(
            (
                unit.id,
                unit.type,
                unit.at,
                unit.count,
                unit.spent,
                unit.carrier,
                unit.on_track,
                unit.car.bought,
            )
            for unit in view.units.values()
            if unit.side == side
        ),
        tuple(each for each in view.laid if forces[each.group].side == side),
        tuple(each for each in view.schedule.items() if forces[each[0]].side == side),
        tuple(each for each in view.packages.items() if forces[each[0][0]].side == side),
    )
