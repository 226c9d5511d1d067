"""Dice, on a random stream apart from the bots'."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from .game import Dice


class SeededDice:
    """Remembers its rolls, for the replay."""

    def __init__(self, seed: int) -> None:
        # A string seed gives the same stream in every process.
        self._random = Random(f"{seed}/dice")
        self.rolls: list[int] = []

    def roll(self, faces: int = 6) -> int:
        self.rolls.append(self._random.randint(1, faces))
        return self.rolls[-1]


class RecordedDice:
    def __init__(self, rolls: Iterable[int]) -> None:
        self._rolls = iter(rolls)
        # The faces of each die so far.
        self.faces: list[int] = []

    def roll(self, faces: int = 6) -> int:
        rolled = next(self._rolls, None)
        if rolled is None or not 1 <= rolled <= faces:
            raise ValueError("the rules roll a die that the recording does not hold")
        self.faces.append(faces)
        return rolled


class Cup:
    """The dice of one action: those that a person entered, and then the stream's."""

    def __init__(self, stream: Dice, entered: Sequence[int] = ()) -> None:
        self._stream, self._entered = stream, entered
        self.rolls: list[int] = []
        self.faces: list[int] = []

    def roll(self, faces: int = 6) -> int:
        place = len(self.rolls)
        self.rolls.append(self._entered[place] if place < len(self._entered) else self._stream.roll(faces))
        self.faces.append(faces)
        return self.rolls[-1]
