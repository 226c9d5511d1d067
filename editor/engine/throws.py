"""Finding out which dice an action needs, by trying it on copies of the position."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from .game import Event, Game
from .sandbox import Purpose, Sandbox

# What each face would bring is worked out for no larger die than this.
MOST_FORESEEN = 6


class Throw(NamedTuple):
    """The next die."""

    faces: int
    # Empty where that cannot be told, or is a secret.
    purpose: str = ""
    # Which die this is, of so many that are thrown together.
    number: int = 1
    of: int = 1
    # By face, if this die settles the matter.
    outcomes: tuple[str, ...] = ()


class _Loaded:
    """Gives the rolls, and then ones."""

    def __init__(self, rolls: Sequence[int]) -> None:
        self._rolls = rolls
        self.asked: list[int] = []

    def roll(self, faces: int = 6) -> int:
        self.asked.append(faces)
        return self._rolls[len(self.asked) - 1] if len(self.asked) <= len(self._rolls) else 1


class _Trial(NamedTuple):
    state: Any
    events: Sequence[Event]
    asked: list[int]


class Rehearsal:
    """`watchers` are the sides from which secrets are to be kept."""

    def __init__(
        self, game: Game[Any, Any, Any], sandbox: Sandbox, state: Any, action: Any, watchers: Sequence[str]
    ) -> None:
        self._game, self._sandbox, self._state, self._action = game, sandbox, state, action
        self._watchers = watchers

    def after(self, rolls: Sequence[int]) -> Throw | None:
        """None once the rolls are enough. Raises IllegalAction."""
        low = self._tried(rolls)
        if len(low.asked) <= len(rolls):
            return None
        faces = low.asked[len(rolls)]
        trials = [self._tried([*rolls, face]) for face in range(2, min(faces, MOST_FORESEEN) + 1)]
        where = _parting(low, trials[0]) if trials else None
        purposes = [self._purpose(each, where) for each in (low, *trials)]
        if (first := purposes[0]) is None:
            return Throw(faces)
        number = 1
        while (
            number < min(first.dice, len(rolls) + 1)
            and self._reported_by(rolls[: len(rolls) - number]) == where
        ):
            number += 1
        outcomes = tuple(each.outcome if each else "" for each in purposes)
        settles = number == first.dice and faces <= MOST_FORESEEN and all(outcomes)
        return Throw(faces, first.text, number, first.dice, outcomes if settles else ())

    def _tried(self, rolls: Sequence[int]) -> _Trial:
        state, dice = self._sandbox.copy(self._state), _Loaded(rolls)
        return _Trial(state, self._game.apply(state, self._action, dice), dice.asked)

    def _reported_by(self, rolls: Sequence[int]) -> int | None:
        """The number of the event that reports the die after these."""
        low = self._tried(rolls)
        return _parting(low, self._tried([*rolls, 2])) if low.asked[len(rolls)] > 1 else None

    def _purpose(self, trial: _Trial, where: int | None) -> Purpose | None:
        if where is None:
            return None
        events, view = trial.events[where : where + 1], trial.state
        for side in self._watchers:
            events, view = self._game.shown(trial.state, side, events), self._game.view(view, side)
        return self._sandbox.purpose(view, events[0], trial.events[where + 1 :]) if events else None


def _parting(one: _Trial, other: _Trial) -> int | None:
    pairs = enumerate(zip_longest(one.events, other.events))
    return next((number for number, (mine, theirs) in pairs if mine != theirs), None)
