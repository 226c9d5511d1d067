"""The lines of play of one game. Lines share the steps that they have in common, so they form a tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from .game import Event, Status
from .sandbox import TESTER


@dataclass(eq=False, slots=True)
class Step:
    """An action and what came of it. The first step of every line is the game's opening, which has none."""

    action: Any
    # The side that had to act.
    side: str | None
    # As it left the game.
    status: Status
    events: Sequence[Event]
    # A line for each event, with nothing hidden; empty for one that is not worth a line.
    log: Sequence[str]
    rolls: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    # So many of the rolls, from the first, were entered by a person.
    entered: int = 0
    # The dice were seeded afresh just before it.
    seed: int | None = None
    # The seconds that the side had left.
    clock: float | None = None
    # Today's rules do not play it this way, so it is shown from its events.
    retold: bool = False
    # The position after it, kept now and then. It is never changed.
    snapshot: Any = field(default=None, repr=False)

    @property
    def edited(self) -> bool:
        """A tester changed the position."""
        return any(event.rule == TESTER for event in self.events)

    def repeats(self, other: Step) -> bool:
        def facts(step: Step) -> object:
            return step.action, step.rolls, step.entered, step.seed

        return not (self.retold or other.retold) and facts(self) == facts(other)


class Lines:
    """A position is a count of actions, so it is also the index of the latest step."""

    def __init__(self, opening: Step) -> None:
        self.all: list[list[Step]] = [[opening]]
        self.index = 0
        self.position = 0

    @property
    def steps(self) -> list[Step]:
        """The whole of the present line."""
        return self.all[self.index]

    @property
    def played(self) -> list[Step]:
        return self.steps[: self.position + 1]

    @property
    def latest(self) -> Step:
        return self.steps[self.position]

    @property
    def length(self) -> int:
        return len(self.steps) - 1

    def add(self, step: Step) -> None:
        """Where a line already goes on in this way, it is followed. Any other future is kept as it is."""
        after = self.position + 1
        for index in (self.index, *self._through(self.position)):
            if after < len(self.all[index]) and self.all[index][after].repeats(step):
                self.index = index
                break
        else:
            if after < len(self.steps):
                self.all.append(self.played)
                self.index = len(self.all) - 1
            self.steps.append(step)
        self.position = after

    def cut(self) -> None:
        """Forgets the present line beyond the position. What other lines share of it stays theirs."""
        others = [index for index in self._through(self.position) if index != self.index]
        if others:
            kept = self.all[others[0]]
            del self.all[self.index]
            self.index = next(index for index, line in enumerate(self.all) if line is kept)
        else:
            del self.steps[self.position + 1 :]

    def fork(self, index: int) -> tuple[int, int]:
        """The earlier line with which this one has most in common, and the last position that they share."""
        shared = [(self.shared(index, other), -other) for other in range(index)]
        position, other = max(shared, default=(0, 0))
        return -other, position

    def shared(self, one: int, other: int) -> int:
        pairs = zip(self.all[one], self.all[other], strict=False)
        return sum(mine is theirs for mine, theirs in pairs) - 1

    def _through(self, position: int) -> Iterator[int]:
        step = self.steps[position]
        return (index for index, line in enumerate(self.all) if line[position : position + 1] == [step])
