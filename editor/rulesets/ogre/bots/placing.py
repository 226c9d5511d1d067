"""The part of a set-up that a side cannot leave undone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse, islice, product

from ....engine.forces import Force
from ....engine.game import CannotSetUp
from ....engine.places import Place
from ....model.forces import Choice
from .. import setup
from ..actions import Action, Sell, Take
from ..staging import fitting, packages, steps
from ..staging.rehearsal import Rehearsal
from ..state import State
from ..unit import Unit

# Combinations of packages that are tried for one that fits.
_TRIES = 16

# The ids of a choice's packages, the best first.
Ranking = Callable[[Force, Choice], Sequence[str]]


class Billeter:
    """Good for one step."""

    def __init__(self, view: State, prefer: Callable[[State, Unit], Iterable[Place]], rank: Ranking) -> None:
        self._prefer, self._rank = prefer, rank
        # Purchases have once crowded out what had to be placed, so it makes no more.
        self.thrifty = False
        self._spared = fitting.needed_later(view)

    def hex_for(self, view: State, unit: Unit) -> Place | None:
        """For a unit that the side can do without, and so not one that a later step needs."""
        hexes = self._prefer(view, unit)
        return next(setup.placements(view, unit, filterfalse(self._spared.__contains__, hexes)), None)

    def essentials(self, view: State) -> list[Action]:
        """Takes packages, places every unit and covers every hex. Raises CannotSetUp."""
        if not any(steps.shortcomings(view)):
            return []
        # A package that is already taken is kept if it can be.
        options = [
            [
                None if each == taken else Take(force.id, choice.id, each)
                for each in sorted(self._rank(force, choice), key=lambda each: each != taken)
            ]
            for force, choice, taken in packages.choices(view)
        ]
        failure = None
        for selling in (False, True):
            for takes in islice(product(*options), _TRIES):
                trial = Rehearsal(view)
                for take in filter(None, takes):
                    trial.do(take)
                bought = [u.id for u in trial.state.units.values() if u.budget and trial.state.commands(u)]
                if selling and not bought:
                    continue
                for unit_id in bought if selling else ():
                    trial.do(Sell(unit_id))
                try:
                    done = self._fitted(trial)
                except CannotSetUp as refusal:
                    failure = failure or refusal
                else:
                    self.thrifty |= selling
                    return done
        assert failure is not None
        raise failure

    def _fitted(self, trial: Rehearsal) -> list[Action]:
        state, forces = trial.state, trial.state.setting_up()

        def prefer(unit: Unit) -> Sequence[Place]:
            hexes = self._prefer(state, unit)
            return sorted(hexes, key=self._spared.__contains__) if self._spared else list(hexes)

        for avoid in dict.fromkeys((frozenset(), self._spared)):
            done = fitting.fit(trial, forces, prefer, avoid=avoid)
            if not (reasons := [reason for reason, _ in steps.shortcomings(done.state)]):
                return done.actions
        raise CannotSetUp(f"{reasons[0]}.", forces[0].id)
