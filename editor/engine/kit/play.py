"""One action being carried out."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from ..game import Dice, Result
from .events import Change, Ended
from .state import State

P = ParamSpec("P")
T = TypeVar("T", bound=State[Any, Any])
# The rules that the kit itself cites. A presenter names them as its rulebook does.
SET_UP, WINNING = "set-up", "winning"


class Play(Generic[T]):
    def __init__(self, state: T, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Change] = []

    def emit(self, kind: Callable[Concatenate[int, P], Change], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """An event of this turn. The arguments start with its rule."""
        self.add(kind(self.state.turn, *args, **kwargs))

    def add(self, event: Change) -> None:
        event.follow(self.state)
        self.events.append(event)

    def judge(self) -> bool:
        """Ends the game if it has been decided, and says whether it is over."""
        return self.state.result is not None or self._end(self.state.setting.referee.result_now(self.state))

    def judge_turn(self) -> bool:
        """Likewise, once every side has had its turn."""
        return self.judge() or self._end(self.state.setting.referee.result_after_turn(self.state))

    def _end(self, result: Result | None) -> bool:
        if result:
            points = tuple(result.points.items())
            self.emit(Ended, WINNING, result.finished, result.winner, result.level, points)
        return result is not None
