"""Goes through the units that have yet to act in a phase."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....engine.display import Screen


class Rota:
    def __init__(self) -> None:
        self._skipped: set[str] = set()
        self._last: str | None = None

    def applied(self, shown: Screen) -> Screen:
        """A skipped unit loses its mark, but may still be clicked."""
        if not self._skipped:
            return shown
        return replace(
            shown,
            tokens=tuple(
                replace(each, acted=True) if each.id in self._skipped else each for each in shown.tokens
            ),
            to_act=tuple(each for each in shown.to_act if each not in self._skipped),
        )

    def skip(self, units: Sequence[str]) -> None:
        self._skipped.update(units)

    def step(self, shown: Screen, forward: bool) -> int | None:
        """The unit after the one in hand or, with none, after the last that was."""
        queue = sorted((int(each) for each in shown.to_act if each not in self._skipped), reverse=not forward)
        if not queue:
            return None
        mark = shown.in_hand[0] if shown.in_hand else self._last
        later = (
            each for each in queue if mark is None or (each > int(mark) if forward else each < int(mark))
        )
        unit = next(later, queue[0])
        self._last = str(unit)
        return unit
