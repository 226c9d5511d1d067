"""Runs one game: takes people's picks, lets bots think, and winds it back and forth."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from ...engine.display import Batch, Button, Pick, Screen
from ...engine.game import Bot, CannotSetUp, Event, IllegalAction
from ...engine.history import History
from ...engine.match import DEFAULT_BOT
from ...engine.moments import after_cut
from ...engine.ruleset import Ruleset
from ...model.base import find
from ...model.replay import Note
from ...model.scenario import Scenario
from .players import Players
from .seating import Saved, Seating
from .thinker import Thinker

# A move is taken in more quickly than a roll.
_MOVE_SHARE = 0.35
# Not Enter, which the last player may well press once too often.
_UNCOVER = Button("uncover", "Show my side", "Only when the other players have looked away.", key="V")
_log = logging.getLogger(__name__)


class _Withdrawn(Exception):
    """The dice for an action were not given."""


class Conductor(QObject):
    # The events of one action.
    happened = Signal(object)
    changed = Signal()
    # The position, or what may be seen of it, has been replaced.
    jumped = Signal()
    notes_changed = Signal()

    def __init__(
        self, parent: QObject, scenario: Scenario, ruleset: Ruleset, seating: Seating, automatic: set[str]
    ) -> None:
        super().__init__(parent)
        self.match = seating.saved.match if seating.saved else History(ruleset, scenario, seating.seed)
        self.presenter = ruleset.presenter(self.match.game)
        self.players = Players(self.match, seating.bots, seating.absent)
        self.notes: tuple[Note, ...] = ()
        # A person has seen the secrets of another.
        self.refereed = False
        # Seconds for which a roll stays in sight before a bot acts again.
        self.pace = 0.0
        # Why a bot stopped, in words.
        self.trouble = ""
        # A person has acted.
        self.begun = False
        # The secrets of the side to act are covered until its player asks.
        self.curtained = False
        # An earlier position is on show, and nobody acts.
        self.reviewing = False
        # While it is set, it gives the rolls for each action, or None to call the action off.
        self.hand_dice: Callable[[Any], Sequence[int] | None] | None = None
        # The seconds left on a side's clock, if it has one.
        self.time_left: Callable[[str], float | None] = lambda side: None
        # Gives the screen its prompt and buttons while `is_waiting`, and once the game is over.
        self.interlude: Callable[[Screen], Screen] = lambda screen: screen
        # By seat and side.
        self._bots: dict[tuple[str, str], Bot[Any, Any]] = {}
        self._assistant: Bot[Any, Any] | None = None
        # The kinds of question that people are never asked, and the side and kind handed over just this once.
        self._automatic = automatic
        self._delegated: tuple[str, str | None] | None = None
        # The step after which the dice for an automatic answer were not given.
        self._declined: object = None
        self._answering = self._paused = self._stepping = self._asking = False
        self._thinker = Thinker(self, self._may_act)
        self._thinker.thought.connect(self._collect)
        # When something was last shown, the share of the pace that it needs, and when its animation ends.
        self._shown_at, self._share, self._held_until = 0.0, 0.0, 0.0
        self._fresh_phase = True
        # The positions from which a person made the picks that can still be taken back.
        self._goes: list[int] = []
        if seating.saved:
            self._resume(seating.saved)

    @property
    def bot_names(self) -> dict[str, str]:
        """By side."""
        return self.match.by_side(self.players.bots)

    @property
    def awaits_person(self) -> bool:
        seat = self.match.status.seat
        busy = self._assistant is not None or self._answering or self.is_waiting
        return seat is not None and seat not in self.players.bots and not busy

    @property
    def awaits_file(self) -> bool:
        return self.match.status.seat in self.players.absent and not (self._answering or self.reviewing)

    @property
    def is_waiting(self) -> bool:
        """The game stands still, though it is not over."""
        return self.reviewing or self.awaits_file

    @property
    def question(self) -> str | None:
        """The kind of decision that a person is being asked for."""
        return self.presenter.question(self.view()) if self.awaits_person and not self.curtained else None

    @property
    def reader(self) -> str:
        """The side whose secrets may be on the screen, if any."""
        return "" if self.curtained else self.players.reader

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused, self._stepping = paused, False
        self._rest()
        self.changed.emit()

    @property
    def can_take_back(self) -> bool:
        return bool(self._goes) and not (self.curtained or self.is_waiting or self._assistant)

    @property
    def seconds_to_watch(self) -> float:
        """Until what has just been shown has had its time."""
        due = max(self._shown_at + self.pace * self._share, self._held_until if self.pace else 0)
        return max(0, due - time.monotonic())

    def view(self) -> Any:
        """That of the person who last had to act. Nothing is hidden once the game is over."""
        return self.players.view()

    def common_view(self) -> Any:
        return self.players.common_view()

    def told(self) -> Sequence[Event]:
        """The game so far, as the shared log may show it."""
        return self.players.common(self.match.events)

    def screen(self) -> Screen:
        if not self.curtained:
            shown = self.presenter.screen(self.view(), self.awaits_person)
            return self.interlude(shown) if self.is_waiting or self.match.status.result else shown
        prompt = "This side has secrets. The other players should look away before you go on."
        return replace(self.presenter.screen(self.common_view(), False), prompt=prompt, confirm=_UNCOVER)

    def start(self) -> None:
        if self.match.lines.length:
            self.jumped.emit()
        else:
            self.happened.emit(self.told())
        self._proceed()

    def pick(self, pick: Pick) -> None:
        """Raises IllegalAction to say why the pick is refused."""
        position = self.match.lines.position
        try:
            if self.curtained:
                self.curtained = pick.button != _UNCOVER.id
            elif (action := self.presenter.pick(self._own_view(), pick)) is not None:
                self._make(action.unfold(self._own_view) if isinstance(action, Batch) else (action,))
        except IllegalAction:
            if self.match.lines.position != position:
                self._proceed()
            raise
        self._proceed()

    def perform(self, action: Any) -> None:
        """A tester's edit, or a hint that is taken, whoever is to act. Raises IllegalAction."""
        goes = self._goes
        self._interrupt()
        self._goes = goes
        try:
            self._make((action,))
            self.reviewing &= self.match.lines.position < self.match.lines.length
        finally:
            self._proceed()

    def cancel(self) -> None:
        self.presenter.cancel()
        self.changed.emit()

    def assist(self) -> None:
        side = self.match.status.side
        assert side is not None
        self.presenter.cancel()
        self._goes.append(self.match.lines.position)
        self._assistant = self.match.bot(side)
        self.begun, self.trouble = True, ""
        self._proceed()

    def delegate(self) -> None:
        """Answers automatically until another side, or another kind of question, comes up."""
        side = self.match.status.side
        assert side is not None
        self._delegated, self.begun = (side, self.presenter.question(self._own_view())), True
        self._proceed()

    def reconsider(self) -> None:
        """The kinds of question that are answered automatically have changed."""
        if self.question in self._automatic:
            self.delegate()

    def hold(self, seconds: float) -> None:
        """Bots wait at least this long."""
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    def step(self) -> None:
        """While paused, lets bots act until there is something to see."""
        self._stepping = self._paused and self._thinker.is_busy
        self._rest()

    def take_back(self) -> None:
        if not self.can_take_back:
            return
        lines, goes = self.match.lines, self._goes[:-1]
        # Steps that only repeated those of a longer line are that line's.
        is_own, seed = lines.position == lines.length, lines.steps[self._goes[-1] + 1].seed
        self.match.seek(self._goes[-1])
        if is_own:
            before = [list(steps) for steps in lines.all]
            lines.cut()
            self.notes = after_cut(self.notes, before, lines)
        if seed is not None:
            self.match.reseed(seed)
        self._interrupt()
        self._goes, self._fresh_phase = goes, False
        self._jump()

    def seek(self, position: int, line: int | None = None) -> None:
        """Shows another position to whoever has the screen. At the end of a line, the game goes on."""
        if self.curtained:
            self.players.watcher, self.curtained = None, False
        self._interrupt()
        lines = self.match.lines
        before = lines.latest
        self.match.seek(position, line)
        self.reviewing, self._fresh_phase = lines.position < lines.length, False
        if lines.position and lines.steps[lines.position - 1] is before:
            self._show(lines.latest.events)
            self._proceed()
        else:
            self._jump()

    def play_on(self, seed: int | None = None) -> None:
        """From the position on show; with a seed, on other dice."""
        self._interrupt()
        self.match.reseed(seed)
        latest = self.match.lines.latest.action
        self.reviewing, self._fresh_phase = False, latest is None or self.presenter.ends_phase(latest)
        self._proceed()

    def reseat(self, bots: Mapping[str, str], absent: Iterable[str] = ()) -> None:
        """By seat."""
        players, was_absent = self.players, self.players.absent
        self._interrupt()
        players.bots, players.absent = dict(bots), tuple(absent)
        # Whoever takes a seat from a person who is away, or leaves only bots, sees that person's secrets.
        here = [seat for seat in players.seats if seat not in (*players.bots, *players.absent)]
        self.refereed |= any(seat in here or not here for seat in was_absent)
        if self.curtained or players.reader not in players.present:
            players.watcher, self.curtained = None, False
        self._jump()

    def take_over(self) -> None:
        """Gives the side whose bot has stopped to a person."""
        seat, players = self.match.status.seat, self.players
        self.reseat({each: name for each, name in players.bots.items() if each != seat}, players.absent)

    def set_referee(self, referee: bool) -> None:
        self.players.referee = referee
        self.refereed |= referee and self.players.are_rivals
        self.players.watcher, self.curtained = (None if self.curtained else self.players.watcher), False
        self._jump()

    def set_notes(self, notes: Iterable[Note]) -> None:
        self.notes = tuple(notes)
        self.notes_changed.emit()
        self.changed.emit()

    def time_out(self, side: str) -> None:
        if self._asking:
            return
        self._interrupt()
        self._apply(self.presenter.time_out(side), by_hand=False)
        self.curtained = False
        self._proceed()

    def shut_down(self) -> None:
        self._thinker.shut_down()

    def _resume(self, saved: Saved) -> None:
        replay, lines = saved.replay, self.match.lines
        self.notes, self.refereed = replay.notes, replay.refereed
        self.begun, self._fresh_phase = True, False
        if (sitting := replay.sitting) and not saved.at_once:
            is_there = lines.position == (lines.length if sitting.position is None else sitting.position)
            self.match.reseed(sitting.new_seed if is_there else None)
            self.reviewing = lines.position < lines.length and self.match.new_seed is None

    def _own_view(self) -> Any:
        """A person acts on what the side knows, as the screen shows it."""
        return self.view() if self.players.referee else self.match.view(self.match.status.side)

    def _interrupt(self) -> None:
        """A bot that is thinking keeps the state that it was given, and the game goes on with a copy."""
        if self._thinker.is_busy:
            self._thinker.drop()
            self.match.state = self.match.state.copy()
        self._bots, self._goes, self.trouble = {}, [], ""
        self._assistant, self._delegated, self._answering, self._stepping = None, None, False, False
        self.presenter.cancel()

    def _jump(self) -> None:
        self._shown_at = self._held_until = 0.0
        self.jumped.emit()
        self._proceed()

    def _make(self, actions: Iterable[Any]) -> None:
        """They are one step to take back, and stop when anything else needs an answer."""
        side, position = self.match.status.side, self.match.lines.position
        asked = self.presenter.question(self._own_view())
        self._goes.append(position)
        try:
            for action in actions:
                self._apply(action)
                self.begun = True
                question = self.match.status.side == side and self.presenter.question(self._own_view())
                if question not in (None, asked):
                    break
        except _Withdrawn:
            pass
        finally:
            if self.match.lines.position == position:
                self._goes.pop()

    def _apply(self, action: Any, by_hand: bool = True) -> None:
        match, before = self.match, self.match.status
        known = tuple(match.shown(before.side, match.events)) if self._goes else ()
        told = len(match.events)
        clock = self.time_left(before.side) if before.side else None
        events = match.apply(action, self._entered(action) if by_hand else (), clock)
        if match.status.seats != before.seats:
            self.players.watcher = None
        if (
            self._goes
            and (
                match.lines.latest.rolls
                or match.status.side != before.side
                or self.presenter.rolls(match.view(None), events)
                # More can now be told of the past, so something has been discovered.
                or tuple(match.shown(before.side, match.events[:told])) != known
            )
        ):
            self._goes = []
        self.trouble = ""
        self._fresh_phase = self.presenter.ends_phase(action)
        self._show(events)

    def _entered(self, action: Any) -> Sequence[int]:
        self._asking = True
        try:
            rolls = self.hand_dice(action) if self.hand_dice else ()
        finally:
            self._asking = False
        if rolls is None:
            raise _Withdrawn
        return rolls

    def _show(self, applied: Sequence[Event]) -> None:
        events, view = self.players.common(applied), self.common_view()
        if self.presenter.rolls(view, events):
            self._shown_at, self._share = time.monotonic(), 1.0
        elif any(map(self.presenter.trail, events)):
            self._shown_at, self._share = time.monotonic(), _MOVE_SHARE
        if self._stepping and any(self.presenter.describe(view, each) for each in events):
            self._stepping = False
        self.happened.emit(events)

    def _proceed(self) -> None:
        match, players = self.match, self.players
        while not (self.reviewing or self._thinker.is_busy) and (side := match.status.side) is not None:
            view, seat = match.view(side), match.seat(side)
            question, is_here = self.presenter.question(view), seat not in players.absent
            if self._delegated != (side, question):
                self._delegated = None
            bot = self._assistant or self._bot(seat, side)
            always = is_here and question in self._automatic and self._declined is not match.lines.latest
            self._answering = not bot and (always or self._delegated is not None)
            if bot or self._answering:
                self._thinker.begin(bot.decide if bot else self.presenter.automatic, view)
                self._rest()
                break
            self._stepping = False
            # A phase that opens with nothing to do is skipped. One that a person has finished waits for them,
            # or the press that they meant for it would end the next.
            is_new = is_here and seat != players.watcher
            shown = self.presenter.screen(view, True) if self._fresh_phase or is_new else None
            if shown and self._fresh_phase and shown.idle and shown.advance:
                self._fresh_phase = False
                with suppress(_Withdrawn):
                    self._apply(self.presenter.pick(view, Pick(button=shown.advance.id)))
                continue
            if shown and is_new:
                players.watcher = seat
                self.curtained = shown.secret and len(players.present) > 1 and not players.referee
            break
        if match.status.side is None:
            self._assistant, self._answering = None, False
        self.changed.emit()

    def _bot(self, seat: str, side: str) -> Bot[Any, Any] | None:
        if seat in self.players.bots and (seat, side) not in self._bots:
            self._bots[seat, side] = self.match.bot(side, self.players.bots[seat])
        return self._bots.get((seat, side))

    def _rest(self) -> None:
        """A pause holds up the bots' seats, and not what is done for a person."""
        for_person = self._assistant is not None or self._answering
        self._thinker.rest(self._paused and not (self._stepping or for_person))

    def _may_act(self) -> bool:
        return self._assistant is not None or self._stepping or not self.seconds_to_watch

    def _collect(self, thought: Future[Any]) -> None:
        try:
            action = thought.result()
            if self._assistant and self.presenter.ends_phase(action):
                self._assistant, self._fresh_phase = None, False
                if self._goes[-1:] == [self.match.lines.position]:
                    self._goes.pop()
            else:
                if not (self._assistant or self._answering):
                    self._goes = []
                self._apply(action)
        except _Withdrawn:
            # What was to be answered for a person is asked of them, and a bot waits.
            self._paused |= not (self._assistant or self._answering)
            self._declined = self.match.lines.latest
            self._interrupt()
            self._proceed()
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
            _log.error("The %s bot failed", name, exc_info=error)
            cause = str(error) or type(error).__name__
            self.trouble = f"The {name} bot, playing {side.name}, has stopped on a fault: {cause}"
        self._assistant, self._answering = None, False
        self._goes = [each for each in self._goes if each < self.match.lines.position]
        self.changed.emit()
