"""Runs one match: takes people's picks, and lets bots think on another thread."""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine.display import Batch, Button, Pick, Screen
from ...engine.game import Bot, CannotSetUp, Event
from ...engine.match import DEFAULT_BOT, Match
from ...engine.ruleset import Ruleset
from ...model.base import find
from ...model.scenario import Scenario
from .seats import Seating

_POLL_MS = 2
# A move is taken in more quickly than a roll.
_MOVE_SHARE = 0.35
# Not Enter, which the last player may well press once too often.
_UNCOVER = Button("uncover", "Show my side", "Only when the other players have looked away.", key="V")
_log = logging.getLogger(__name__)


class Conductor(QObject):
    # The events of one action.
    happened = Signal(object)
    changed = Signal()

    def __init__(
        self, parent: QObject, scenario: Scenario, ruleset: Ruleset, seating: Seating, automatic: set[str]
    ) -> None:
        super().__init__(parent)
        self.match = Match(ruleset, scenario, seating.seed)
        self.presenter = ruleset.presenter(self.match.game)
        self.bot_names = dict(seating.bots)
        # Seconds for which a roll stays in sight before a bot acts again.
        self.pace = 0.0
        # Why a bot stopped, in words.
        self.trouble = ""
        # A person has acted.
        self.begun = False
        self._bots = {side: self.match.bot(side, name) for side, name in seating.bots.items()}
        self._assistant: Bot[Any, Any] | None = None
        # The kinds of question that people are never asked, and the side and kind handed over just this once.
        self._automatic = automatic
        self._delegated: tuple[str, str | None] | None = None
        self._answering = False
        # The person's side that has the screen, and whether its secrets are covered until they ask.
        self._watcher: str | None = None
        self.curtained = False
        self._pool = ThreadPoolExecutor(1, "bot")
        self._thought: Future[Any] | None = None
        # When something was last shown, and the share of the pace that it needs.
        self._shown_at, self._share = 0.0, 0.0
        self._fresh_phase = True
        # The thread never touches Qt, so the screen can be deleted while a bot is still thinking.
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)

    @property
    def awaits_person(self) -> bool:
        side = self.match.status.side
        return side is not None and side not in self._bots and self._assistant is None and not self._answering

    @property
    def question(self) -> str | None:
        """The kind of decision that a person is being asked for."""
        return self.presenter.question(self.view()) if self.awaits_person and not self.curtained else None

    @property
    def reader(self) -> str:
        """The side whose secrets may be on the screen, if any."""
        return "" if self.curtained else self._watcher or ""

    def view(self) -> Any:
        """That of the person who last had to act. Nothing is hidden once the game is over."""
        if self.match.status.result:
            return self.match.view(None)
        return self.match.view(self._watcher) if self._watcher else self.common_view()

    def common_view(self) -> Any:
        """What everyone at the screen knows."""
        view = self.match.view(None)
        for side in self._people():
            view = self.match.game.view(view, side)
        return view

    def screen(self) -> Screen:
        if not self.curtained:
            return self.presenter.screen(self.view(), self.awaits_person)
        prompt = "This side has secrets. The other players should look away before you go on."
        return replace(self.presenter.screen(self.common_view(), False), prompt=prompt, confirm=_UNCOVER)

    def start(self) -> None:
        self.happened.emit(self._common(self.match.events))
        self._proceed()

    def pick(self, pick: Pick) -> None:
        """Raises IllegalAction to say why the pick is refused."""
        if self.curtained:
            self.curtained = pick.button != _UNCOVER.id
        elif (action := self.presenter.pick(self.view(), pick)) is not None:
            for each in action.actions if isinstance(action, Batch) else (action,):
                self._apply(each)
            self.begun = True
        self._proceed()

    def cancel(self) -> None:
        self.presenter.cancel()
        self.changed.emit()

    def assist(self) -> None:
        side = self.match.status.side
        assert side is not None
        self.presenter.cancel()
        self._assistant = self.match.bot(side)
        self.begun = True
        self.trouble = ""
        self._proceed()

    def delegate(self) -> None:
        """Answers automatically until another side, or another kind of question, comes up."""
        side = self.match.status.side
        assert side is not None
        self._delegated, self.begun = (side, self.question), True
        self._proceed()

    def reconsider(self) -> None:
        """The kinds of question that are answered automatically have changed."""
        if self.question in self._automatic:
            self.delegate()

    def take_over(self) -> None:
        """Gives the side whose bot has stopped to a person."""
        side = self.match.status.side
        assert side is not None
        del self._bots[side], self.bot_names[side]
        self.trouble = ""
        self._proceed()

    def time_out(self, side: str) -> None:
        self._apply(self.presenter.time_out(side))
        self.curtained = False
        self._proceed()

    def shut_down(self) -> None:
        self._poll.stop()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _people(self) -> list[str]:
        return [
            side.id for side in self.match.scenario.sides if side.id not in self._bots and not side.neutral
        ]

    def _common(self, events: Sequence[Event]) -> Sequence[Event]:
        """People share one log, so it holds only what all of them may see."""
        for side in self._people():
            events = self.match.shown(side, events)
        return tuple(events)

    def _apply(self, action: Any) -> None:
        seats = self.match.status.seats
        applied = self.match.apply(action)
        if self.match.status.seats != seats:
            # A bid has changed who plays which side.
            self.bot_names, self._watcher = self.match.by_side(self.bot_names), None
            self._bots = {side: self.match.bot(side, name) for side, name in self.bot_names.items()}
        events = self._common(applied)
        self.trouble = ""
        self._fresh_phase = self.presenter.ends_phase(action)
        if self.presenter.rolls(self.common_view(), events):
            self._shown_at, self._share = time.monotonic(), 1.0
        elif any(map(self.presenter.trail, events)):
            self._shown_at, self._share = time.monotonic(), _MOVE_SHARE
        self.happened.emit(events)

    def _proceed(self) -> None:
        while (side := self.match.status.side) is not None:
            view = self.match.view(side)
            bot = self._assistant or self._bots.get(side)
            question = self.presenter.question(view)
            if self._delegated != (side, question):
                self._delegated = None
            self._answering = not bot and (question in self._automatic or self._delegated is not None)
            if bot or self._answering:
                self._thought = self._pool.submit(bot.decide if bot else self.presenter.automatic, view)
                self._poll.start()
                break
            # A phase that opens with nothing to do is skipped. One that a person has finished waits for them,
            # or the press that they meant for it would end the next.
            shown = self.presenter.screen(view, True) if self._fresh_phase or side != self._watcher else None
            if shown and self._fresh_phase and shown.idle and shown.advance:
                self._apply(self.presenter.pick(view, Pick(button=shown.advance.id)))
                continue
            if shown and side != self._watcher:
                self._watcher, self.curtained = side, shown.secret and len(self._people()) > 1
            break
        self.changed.emit()

    def _collect(self) -> None:
        assert self._thought is not None
        watching = self._assistant is None and time.monotonic() < self._shown_at + self.pace * self._share
        if watching or not self._thought.done():
            return
        self._poll.stop()
        try:
            action = self._thought.result()
            if self._assistant and self.presenter.ends_phase(action):
                self._assistant = None
                self._fresh_phase = False
            else:
                self._apply(action)
        except Exception as error:  # Whatever a bot does wrong, the game in hand is not lost.
            self._stop_bot(error)
        else:
            self._proceed()

    def _stop_bot(self, error: Exception) -> None:
        side = find(self.match.scenario.sides, self.match.status.side or "")
        assert side is not None
        name = self.bot_names.get(side.id, DEFAULT_BOT)
        if isinstance(error, CannotSetUp):
            self.trouble = f"The {name} bot cannot set up {side.name}. {error}"
        else:
            _log.debug("The %s bot failed", name, exc_info=error)
            cause = str(error) or type(error).__name__
            self.trouble = f"The {name} bot, playing {side.name}, has stopped on a fault: {cause}"
        self._assistant, self._answering = None, False
        self.changed.emit()
