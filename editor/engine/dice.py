"""Dice, on a random stream apart from the bots'."""

from __future__ import annotations

from random import Random


class SeededDice:
    """Remembers its rolls, for the replay."""

    def __init__(self, seed: int) -> None:
        # A string seed gives the same stream in every process.
        self._random = Random(f"{seed}/dice")
        self.rolls: list[int] = []

    def roll(self, faces: int = 6) -> int:
        self.rolls.append(self._random.randint(1, faces))
        return self.rolls[-1]
