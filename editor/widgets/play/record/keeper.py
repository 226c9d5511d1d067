"""Installs the Game menu and the timeline in a play-test, and keeps the game's file."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ....engine.display import Button, Screen
from ....engine.rematch import leg, second_seats
from ....engine.replay import record
from ....model.replay import Replay, Sitting, caveats
from ....model.tether import Tether
from ..controls import Control
from ..narrator import NEUTRAL
from ..seating import Seating, fresh_seed
from ..seats import hand_over
from . import saving, waiting
from .matchwords import Report, report
from .winding import Winding

if TYPE_CHECKING:
    from ..screen import PlayScreen

_AGAIN = Button("again", "Play again", "The same scenario and players, with new dice.")
_SECOND = Button(
    "second_game", "Play the second game", "The players swap sides, and the results are compared."
)
_SAVE = Button(
    "save_replay", "Save replay…", "Keeps the scenario, the notes and every move and roll in one file."
)


class Keeper(QObject):
    # The other player's file is to be opened.
    reply_wanted = Signal()
    # A Replay.
    watched = Signal(object)

    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(screen)
        self._screen = screen
        self.winding = winding = Winding(screen)
        self.file = Tether()
        # The scenario's file, beside which the game is first offered to be saved.
        self.origin: Path | None = None
        # What the file holds, in brief.
        self._saved: object = None
        screen.commands |= {
            waiting.PLAY_ON.id: winding.play_on,
            waiting.NEW_DICE.id: partial(winding.play_on, True),
            waiting.PRESENT.id: winding.to_present,
            waiting.SEND.id: self.save_as,
            waiting.REPLY.id: self.reply_wanted.emit,
            waiting.ANSWER.id: lambda: screen.conductor.delegate(),
        }
        screen.bar.add_menu("game", "Game", "content-save-outline", self._controls())
        screen.begun.connect(self._begin)
        screen.refreshed.connect(self._present)

    @property
    def path(self) -> Path | None:
        return self.file.path

    @property
    def is_saved(self) -> bool:
        return self.path is not None and self._saved == self.brief()

    @property
    def is_at_stake(self) -> bool:
        """It has not been saved, and is under way or otherwise worth keeping."""
        is_under_way = self._screen.match.lines.length > 0 and not self._is_over
        return not self.is_saved and (is_under_way or self._is_wanted)

    @property
    def _is_over(self) -> bool:
        return all(steps[-1].status.result for steps in self._screen.match.lines.all)

    @property
    def _is_wanted(self) -> bool:
        """A person would be sorry to lose it."""
        conductor = self._screen.conductor
        is_begun = conductor.begun and not self._is_over
        return bool(self.path or conductor.notes or conductor.players.absent or is_begun)

    @property
    def caveats(self) -> tuple[str, ...]:
        lines = self._screen.match.lines
        return caveats(lines.played, len(lines.all), self._screen.conductor.refereed)

    def replay(self) -> Replay:
        return self.recorder()()

    def recorder(self) -> Callable[[], Replay]:
        """The game as it is now, to be written down on any thread while play goes on."""
        conductor, seating = self._screen.conductor, self._screen.seating
        match, players = copy(conductor.match), conductor.players
        lines = match.lines = copy(match.lines)
        lines.all = [list(steps) for steps in lines.all]
        sides = {seat: side for side, seat in lines.steps[-1].status.seats.items()}
        bots = {sides.get(seat, seat): name for seat, name in players.bots.items()}
        sitting = Sitting(
            position=lines.position if lines.position < lines.length else None,
            by_file=bool(players.absent),
            clocks={side: max(0, round(left, 1)) for side, left in self.winding.clocks_at_end().items()},
            new_seed=match.new_seed,
            rematch=seating.rematch,
            first=seating.first,
        )
        notes, refereed = conductor.notes, conductor.refereed
        return lambda: record(match, bots).changed(refereed=refereed, notes=notes, sitting=sitting)

    def save(self) -> bool:
        outcome = (
            saving.write(self._screen, self.replay(), self.file, self.path) if self.path else "elsewhere"
        )
        return self.save_as() if outcome == "elsewhere" else outcome == "saved" and self._kept()

    def save_as(self) -> bool:
        title = self._screen.scenario.title
        return saving.save_as(self._screen, title, self.replay, self.file, self.origin) and self._kept()

    def mark_unsaved(self) -> None:
        self._saved = None
        self._screen.refresh()

    def may_leave(self) -> bool:
        return (
            self.is_saved or not self._is_wanted or saving.may_leave(self._screen, self._is_over, self.save)
        )

    def shut_down(self) -> None:
        self.winding.stop()

    def _controls(self) -> tuple[Control | None, ...]:
        screen, winding = self._screen, self.winding
        return (
            Control(
                "save_game", "Save game", "It can be opened again, here or anywhere.", self.save, "Ctrl+S"
            ),
            Control("save_game_as", "Save game as…", "Under another name.", self.save_as),
            None,
            Control("players", "Players…", "Hands a side to a person or a bot.", self._hand_over, "G"),
            Control(
                "referee",
                "Referee's view",
                "Shows every secret. In a game between people, the record notes it.",
                lambda: screen.conductor.set_referee(not screen.conductor.players.referee),
                "Ctrl+R",
                checked=lambda: screen.conductor.players.referee,
            ),
            None,
            Control(
                "last_turn",
                "Show the enemy's last turn",
                "Step by step, as your side saw it.",
                winding.catch_up,
                "L",
                enabled=lambda: bool(screen.conductor.reader) and winding.last_turn() is not None,
            ),
            Control(
                "reroll",
                waiting.NEW_DICE.label,
                waiting.NEW_DICE.help,
                partial(winding.play_on, True),
                "Ctrl+G",
                enabled=lambda: screen.match.status.result is None,
            ),
            Control(
                "watch",
                "Watch the replay",
                "Once the game is over, from any side's view.",
                lambda: self.watched.emit(self.replay()),
                enabled=lambda: screen.match.status.result is not None,
            ),
        )

    def _begin(self) -> None:
        screen = self._screen
        conductor, saved = screen.conductor, screen.seating.saved
        conductor.time_left = lambda side: screen.records.clocks.now().get(side)
        conductor.interlude = self._interlude
        conductor.happened.connect(self._note_dice)
        conductor.jumped.connect(self._note_caveats)
        self.file, self._saved = Tether(saved.path if saved else None), self.brief()
        sitting = saved and saved.replay.sitting
        self.winding.begin(sitting.clocks if sitting else {})
        is_first = screen.seating.rematch and screen.seating.first is None
        screen.endings = [(_SECOND, self._play_second) if is_first else (_AGAIN, self._play_again)]
        screen.endings.append((_SAVE, self.save_as))

    def _present(self) -> None:
        self.winding.present()
        if told := self._report():
            outcome = self._screen.outcome
            outcome.announce(f"{outcome.above.text()}: {outcome.title.text()}", told.title, NEUTRAL)

    def _interlude(self, shown: Screen) -> Screen:
        conductor = self._screen.conductor
        if conductor.reviewing:
            return waiting.looking_back(conductor, shown, self.winding.catching_up)
        if conductor.awaits_file:
            return waiting.by_file(conductor, shown, self.path if self.is_saved else None)
        said = [" ".join(self.caveats)]
        if told := self._report():
            said.append("\n".join(told.lines))
        elif self._screen.seating.rematch:
            said.append("That was the first game of a match of two.")
        if conductor.players.absent and not self.is_saved:
            said.append("Save the game and send the file, so that the other player sees the end.")
        return replace(shown, prompt="\n\n".join(filter(None, said)))

    def _report(self) -> Report | None:
        screen = self._screen
        if not (screen.seating.first and screen.match.status.result):
            return None
        bots, second = screen.conductor.players.bots, leg(screen.match, is_first=False)
        return report(screen.scenario, screen.ruleset, bots, screen.seating.first, second)

    def _note_dice(self) -> None:
        if entered := self._screen.match.lines.latest.entered:
            self._screen.records.log.write(
                "line", "", f"{'Die' if entered == 1 else 'Dice'} entered by hand."
            )

    def _note_caveats(self) -> None:
        if said := self.caveats:
            self._screen.records.log.write("line", "", " ".join(said))

    def brief(self) -> object:
        """It changes whenever the file would, the clocks and the place on show apart."""
        conductor = self._screen.conductor
        players, ends = conductor.players, [steps[-1] for steps in conductor.match.lines.all]
        marks = conductor.notes, conductor.refereed, conductor.match.new_seed
        return ends, dict(players.bots), players.absent, marks

    def _kept(self) -> bool:
        assert self.path is not None
        self._saved = self.brief()
        self._screen.records.log.write("line", f"Saved as {self.path.name}.")
        self._screen.refresh()
        return True

    def _hand_over(self) -> None:
        screen = self._screen
        conductor = screen.conductor
        was_paused, conductor.paused = conductor.paused, True
        chosen = hand_over(screen, conductor.match, conductor.players.bots, conductor.players.absent)
        if chosen:
            conductor.reseat(*chosen)
        conductor.paused = was_paused

    def _next_game(self) -> Seating:
        players = self._screen.conductor.players
        return replace(
            self._screen.seating,
            bots=players.bots,
            absent=players.absent,
            seed=fresh_seed(),
            first=None,
            saved=None,
        )

    def _play_again(self) -> None:
        if self.may_leave():
            self._screen.restart(self._next_game())

    def _play_second(self) -> None:
        match, seating = self._screen.match, self._next_game()
        if match.status.result is None or not self.may_leave():
            return
        seats = second_seats(match)
        self._screen.restart(
            replace(
                seating,
                bots={seats[seat]: name for seat, name in seating.bots.items()},
                absent=tuple(seats[seat] for seat in seating.absent),
                first=leg(match, is_first=True, caveats=self.caveats),
            )
        )
