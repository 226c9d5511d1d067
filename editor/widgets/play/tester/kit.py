"""Installs the tester's tools in a play-test."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ....engine.sandbox import Sandbox
from ....engine.throws import Rehearsal
from ....model.base import find
from ..controls import Control
from .deriving import derive
from .dice import ask_dice
from .hints import Hints
from .notes import PIN_HELP, PLAIN_HELP, NotesPage
from .score import ScorePage
from .units import UnitTools

if TYPE_CHECKING:
    from ..screen import PlayScreen


class Kit:
    """The score and the notes need no rules, so every game has them."""

    def __init__(self, screen: PlayScreen, seek: Callable[[int, int], object]) -> None:
        self._screen = screen
        self.score, self.notes = ScorePage(screen.scenario, screen.ruleset), NotesPage(screen, seek)
        screen.records.add_tab(self.score, "Score")
        screen.records.add_tab(self.notes, "Notes")
        screen.begun.connect(self._begin)
        screen.refreshed.connect(self._present)
        self.sandbox = SandboxTools(screen, screen.ruleset.sandbox) if screen.ruleset.sandbox else None
        uncovered = partial(_uncovered, screen)
        controls = (
            Control(
                "show_score",
                "Score so far",
                "Where each side's points have come from, and who would win now.",
                lambda: screen.records.show_tab(self.score),
                "F2",
                enabled=uncovered,
            ),
            Control("note", "Pin a note", PIN_HELP, self.notes.pin, "Q", enabled=uncovered),
            Control(
                "note_moment",
                "Note this moment",
                PLAIN_HELP,
                partial(self.notes.write, None),
                "Shift+Q",
                enabled=uncovered,
            ),
            *(self.sandbox.controls() if self.sandbox else ()),
        )
        screen.bar.add_menu("tester", "Test", "flask-outline", controls)

    def shut_down(self) -> None:
        if self.sandbox:
            self.sandbox.hints.shut_down()

    def _begin(self) -> None:
        self._screen.conductor.notes_changed.connect(self.notes.present)

    def _present(self) -> None:
        conductor = self._screen.conductor
        if not conductor.curtained:
            reader = None if conductor.players.referee else conductor.reader or None
            self.score.present(conductor.view(), reader, conductor.match.status.result)
        self.notes.present()


def _uncovered(screen: PlayScreen) -> bool:
    return not screen.conductor.curtained


class SandboxTools:
    """Hints, dice by hand and edits to the position, where the rule set offers them."""

    def __init__(self, screen: PlayScreen, sandbox: Sandbox) -> None:
        self._screen, self._sandbox = screen, sandbox
        self.by_hand = False
        hints = self.hints = Hints(screen, sandbox)
        self.units = UnitTools(screen, sandbox)
        screen.add_strip(self.hints)
        screen.add_strip(self.units)
        screen.bar.add(
            Control(
                "hint",
                "Hint",
                "Asks a bot what it would do now, and why.",
                hints.switch,
                "I",
                "lightbulb-on-outline",
                hints.can_ask,
                lambda: hints.is_open,
            )
        )
        screen.keys.bind("Z", hints.take)
        screen.begun.connect(self._begin)
        screen.refreshed.connect(self._present)

    def controls(self) -> tuple[Control | None, ...]:
        uncovered = partial(_uncovered, self._screen)
        return (
            None,
            Control(
                "hand_dice",
                "Enter the dice by hand",
                "You are asked for every roll, the bots' too. The replay records it.",
                self._switch_dice,
                "Ctrl+D",
                checked=lambda: self.by_hand,
            ),
            Control(
                "edit_units",
                "Add, move and damage units",
                "Changes the position for any side. The replay records it.",
                self.units.switch,
                "Ctrl+E",
                enabled=uncovered,
                checked=lambda: self.units.tool is not None,
            ),
            None,
            Control(
                "derive",
                "Save the position as a scenario…",
                "A new scenario that plays on from here.",
                self._derive,
                "Ctrl+T",
                enabled=uncovered,
            ),
        )

    def _begin(self) -> None:
        conductor = self._screen.conductor
        conductor.hand_dice = self._ask_dice if self.by_hand else None
        conductor.jumped.connect(self.units.let_go)

    def _present(self) -> None:
        conductor = self._screen.conductor
        if conductor.curtained or conductor.match.status.result:
            self.units.put_away()
        self.hints.present()
        self.units.present()

    def _switch_dice(self) -> None:
        self.by_hand = not self.by_hand
        self._screen.conductor.hand_dice = self._ask_dice if self.by_hand else None
        state = "will be entered by hand" if self.by_hand else "will be rolled by the program"
        self._screen.records.log.write("line", f"The dice {state}.")

    def _ask_dice(self, action: Any) -> Sequence[int] | None:
        screen, players = self._screen, self._screen.conductor.players
        match = screen.match
        side = find(match.scenario.sides, match.status.side)
        assert side is not None
        bot = screen.conductor.bot_names.get(side.id)
        watchers = () if players.referee else players.present
        rehearsal = Rehearsal(match.game, self._sandbox, match.state, action, watchers)
        return ask_dice(screen, rehearsal, f"{side.name} (the {bot} bot) is acting." if bot else "")

    def _derive(self) -> None:
        screen = self._screen
        everything = screen.match.view(None)
        secrets = screen.conductor.view() is not everything
        # Bots play on behind the dialog.
        view = self._sandbox.copy(everything)
        if scenario := derive(screen, screen.ruleset, view, screen.scenario.title, secrets):
            screen.derived.emit(scenario)
