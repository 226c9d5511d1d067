"""The `Game` and the `Chronicler` of a rule set built from the kit."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic

from .. import notation
from ..dice import SeededDice
from ..game import Dice, Event, IllegalAction, Status
from . import muster
from .actions import Buy, Sell, TimeOut
from .events import EVENTS, Change, TimedOut
from .play import WINNING, Play, T

Rule = Callable[[Play[T], Any], None]


class KitGame(ABC, Generic[T]):
    """Nothing is secret, and nothing interrupts play, unless a subclass says so."""

    def __init__(self, blank: T, rules: Mapping[type, Rule[T]], events: Iterable[type[Change]]) -> None:
        """Each rule checks everything before it emits or rolls anything."""
        self._blank = blank
        self._frame = blank.setting.map.frame
        self._rules: dict[type, Rule[T]] = {Buy: muster.buy, Sell: muster.sell, TimeOut: _time_out, **rules}
        self._actions = notation.by_type(self._rules)
        self._events = notation.by_type((*EVENTS, *events))

    @abstractmethod
    def begin(self, play: Play[T]) -> None:
        """From the muster until a player is needed."""

    def blank(self) -> T:
        return self._blank.copy()

    def start(self, dice: Dice) -> tuple[T, Sequence[Event]]:
        play = Play(self.blank(), dice)
        muster.muster(play)
        self.begin(play)
        return play.state, play.events

    def status(self, state: T) -> Status:
        return Status(state.turn, None if state.result else state.side, state.result)

    def apply(self, state: T, action: Any, dice: Dice) -> Sequence[Event]:
        if state.result:
            raise IllegalAction("The game is over", WINNING)
        play = Play(state, dice)
        self._rules[type(action)](play, action)
        return play.events

    def refusal(self, view: T, action: Any) -> IllegalAction | None:
        """Why an action would be refused; None if it would not."""
        try:
            self.apply(view.copy(), action, SeededDice(0))
        except IllegalAction as refused:
            return refused
        return None

    def view(self, state: T, side: str | None) -> T:
        return state

    def shown(self, state: T, side: str | None, events: Sequence[Event]) -> Sequence[Event]:
        return events

    def automatic(self, view: T) -> Any | None:
        return None

    def write(self, item: Any) -> dict[str, Any]:
        return notation.write(self._frame, item)

    def read_action(self, fields: Mapping[str, Any]) -> Any:
        return notation.read(self._frame, fields, self._actions, "action")

    def read_event(self, fields: Mapping[str, Any]) -> Event:
        event: Event = notation.read(self._frame, fields, self._events, "event")
        return event

    def follow(self, state: T, event: Event) -> None:
        assert isinstance(event, Change)
        try:
            event.follow(state)
        except LookupError as missing:
            raise ValueError(f"a {event.type!r} event names {missing}, which is not in the game") from None


def _time_out(play: Play[Any], action: TimeOut) -> None:
    if not any(side.id == action.side and side.clock for side in play.state.setting.scenario.sides):
        raise IllegalAction("That side has no clock", WINNING)
    play.emit(TimedOut, WINNING, action.side)
    play.judge()
