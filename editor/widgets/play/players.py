"""Who plays each side, and so what the screen may show."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...engine.game import Event
from ...engine.match import Match


class Players:
    """They are kept by seat, because a bid changes who plays which side, and a rewind changes it back."""

    def __init__(self, match: Match, bots: Mapping[str, str], absent: Iterable[str]) -> None:
        self._match = match
        self.seats = [side.id for side in match.scenario.sides if not side.neutral]
        self.bots = dict(bots)
        # They play by file.
        self.absent = tuple(absent)
        # The seat of the person who has the screen.
        self.watcher: str | None = None
        # Nothing is hidden.
        self.referee = False

    @property
    def present(self) -> list[str]:
        """The sides of the people at this screen."""
        return [
            self.side_of(seat) for seat in self.seats if seat not in self.bots and seat not in self.absent
        ]

    @property
    def are_rivals(self) -> bool:
        """It is a game between people."""
        return sum(seat not in self.bots for seat in self.seats) > 1

    @property
    def reader(self) -> str:
        """The side of the person who has the screen, if that is known."""
        if self.watcher:
            return self.side_of(self.watcher)
        return present[0] if len(present := self.present) == 1 else ""

    def side_of(self, seat: str) -> str:
        return next((side for side, its in self._match.status.seats.items() if its == seat), seat)

    def view(self) -> Any:
        """That of the person who has the screen. Nothing is hidden once the game is over."""
        if self.referee or self._match.status.result:
            return self._match.view(None)
        return self._match.view(self.reader) if self.watcher else self.common_view()

    def common_view(self) -> Any:
        """What everyone at the screen knows."""
        view = self._match.view(None)
        for side in () if self.referee else self.present:
            view = self._match.game.view(view, side)
        return view

    def common(self, events: Sequence[Event]) -> Sequence[Event]:
        """People share one log, so it holds only what all of them may see."""
        for side in () if self.referee else self.present:
            events = self._match.shown(side, events)
        return tuple(events)
