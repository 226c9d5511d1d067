"""One game in progress, with its record."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from ..model.errors import InputError, choices
from ..model.scenario import Scenario
from .bots import make_bot
from .dice import SeededDice
from .game import Bot, Event, Game, Result, Status
from .ruleset import Ruleset

DEFAULT_BOT = "standard"
T = TypeVar("T")


class Match:
    """The scenario must have no errors. Pass `game` to reuse one already compiled from it."""

    def __init__(
        self, ruleset: Ruleset, scenario: Scenario, seed: int, game: Game[Any, Any, Any] | None = None
    ) -> None:
        self.ruleset = ruleset
        self.scenario = scenario
        self.seed = seed
        self.game = game or ruleset.game(scenario)
        self.dice = SeededDice(seed)
        self.state, events = self.game.start(self.dice)
        self.events: list[Event] = list(events)
        self.actions: list[Any] = []

    @property
    def status(self) -> Status:
        return self.game.status(self.state)

    def seat(self, side: str) -> str:
        """The seat that now plays a side."""
        return self.status.seats.get(side, side)

    def by_side(self, by_seat: Mapping[str, T]) -> dict[str, T]:
        """What goes with each seat, such as its bot's name, by the side that the seat now plays."""
        seats = {side.id: self.seat(side.id) for side in self.scenario.sides}
        return {side: by_seat[seat] for side, seat in seats.items() if seat in by_seat}

    def view(self, side: str | None) -> Any:
        return self.game.view(self.state, side)

    def shown(self, side: str | None, events: Sequence[Event]) -> Sequence[Event]:
        return self.game.shown(self.state, side, events)

    def apply(self, action: Any) -> Sequence[Event]:
        events = self.game.apply(self.state, action, self.dice)
        self.actions.append(action)
        self.events.extend(events)
        return events

    def bot(self, side: str, name: str = DEFAULT_BOT) -> Bot[Any, Any]:
        sides = [each.id for each in self.scenario.sides]
        if side not in sides:
            raise InputError(f"{self.scenario.title} has no side {side!r}. {choices(side, sides)}")
        return make_bot(self.ruleset, name, self.game, side, Random(f"{self.seed}/bot/{side}"))

    def play_out(self, names: Mapping[str, str], between: Callable[[], None] | None = None) -> Result:
        """Bots play every seat, `standard` unless named. `between` runs before each action, and may raise."""
        named = {side.id: DEFAULT_BOT for side in self.scenario.sides if not side.neutral} | dict(names)
        bots = {(seat, seat): self.bot(seat, name) for seat, name in named.items()}
        game = self.game
        while (status := game.status(self.state)).result is None:
            seat, side = status.seat, status.side
            assert seat is not None and side is not None
            if between:
                between()
            if (seat, side) not in bots:
                bots[seat, side] = self.bot(side, named[seat])
            self.apply(bots[seat, side].decide(game.view(self.state, side)))
        return status.result
