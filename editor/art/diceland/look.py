"""All that the art needs to know of one die."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate

from ...model.diceland.dice import Die
from ...rulesets.diceland.kinds import TREADS


@dataclass(frozen=True, slots=True)
class Look:
    die: Die
    name: str
    # Such as "HVY", for when it is too small for the name.
    short: str
    silhouette: str
    # Its side's.
    colour: str
    # On an Ogre, the colours of its wrecked Weapons, and how many lines of treads are gone.
    dead: frozenset[str] = frozenset()
    lines_lost: int = 0

    def worn(self, left: Mapping[str, int]) -> Look:
        """With so much left on its tracking card, by part. A part that is not given is whole."""
        card = self.die.card
        if card is None:
            return self
        lost = sum(card.treads) - left.get(TREADS, sum(card.treads))
        return replace(
            self,
            dead=frozenset(each.colour for each in card.systems if left.get(each.id) == 0),
            lines_lost=sum(end <= lost for end in accumulate(card.treads)),
        )

    def has_lost(self, line: int | None) -> bool:
        """Whether a green dot of this line of treads is gone. With the last line, all are."""
        lines = len(self.die.card.treads) if self.die.card else 0
        return 0 < (line or lines) <= self.lines_lost
