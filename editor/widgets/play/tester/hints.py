"""A bot's advice to the person who is to act."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from ....engine.advice import Advice, Advisor
from ....engine.bots import profile
from ....engine.game import Bot, CannotSetUp, IllegalAction
from ....engine.match import DEFAULT_BOT
from ....engine.sandbox import Sandbox, Sketch
from ....hexes import Hex
from ...labels import label, tooltip
from ..camera import follow
from ..orders import scrolling
from ..thinker import Thinker
from .parts import IconButton, button, drop_down

if TYPE_CHECKING:
    from ..screen import PlayScreen

_COLOUR, _TARGET = "#00b8a0", "#ff2fb0"
_REASON_LINES = 4
_log = logging.getLogger(__name__)


class Hints(QFrame):
    def __init__(self, screen: PlayScreen, sandbox: Sandbox) -> None:
        super().__init__()
        self.setObjectName("hint_panel")
        self.setProperty("role", "card")
        self._screen, self._sandbox = screen, sandbox
        self.advice: Advice | None = None
        self.sketch: Sketch | None = None
        # What the hint is about; None while there is none.
        self._position: object = None
        # A hint was taken, and the next is owed once the others have played.
        self._owed = False
        self._layer = screen.marks.layer()
        self._thinker = Thinker(self, lambda: True)
        self._thinker.thought.connect(self._collect)

        self.adviser = drop_down("adviser", "The bot that gives hints", 7)
        for name in screen.ruleset.bots:
            self.adviser.addItem(name)
        self.adviser.setCurrentText(DEFAULT_BOT)
        self.adviser.activated.connect(self.ask)
        self.deed, self.reasons = label("", "heading", wrap=True), label("", wrap=True)
        self.reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._more = scrolling(self.reasons)
        self.reasons.setAutoFillBackground(False)
        self._more.viewport().setAutoFillBackground(False)
        self._more.setFixedHeight(_REASON_LINES * self.fontMetrics().lineSpacing())
        self._take = button("take_hint", "Do it  (Z)", "Plays this, and asks for the next hint.", self.take)
        head = QHBoxLayout()
        head.addWidget(self.adviser)
        head.addWidget(self.deed, 1)
        head.addWidget(self._take)
        head.addWidget(IconButton("drop_hint", "Put the hint away  (I)", "close", self.drop))
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 5, 6, 5)
        column.setSpacing(3)
        column.addLayout(head)
        column.addWidget(self._more)
        self.hide()

    @property
    def is_open(self) -> bool:
        return self._position is not None

    def can_ask(self) -> bool:
        return self._screen.conductor.awaits_person and not self._screen.conductor.curtained

    def switch(self) -> None:
        (self.drop if self.is_open else self.ask)()

    def ask(self) -> None:
        match, name = self._screen.match, self.adviser.currentText()
        side = match.status.side
        if side is None or not self.can_ask():
            return
        self._forget()
        self._owed, self._position = False, self._now()
        self.adviser.setToolTip(tooltip("The bot that gives hints", profile(match.ruleset, name).help))
        self._say(f"The {name} bot is thinking…", ())
        # Even under the referee's view, the bot knows only what the side does.
        view = match.game.view(self._sandbox.copy(match.state), side)
        self._thinker.begin(partial(_advise, match.bot(side, name)), view)
        self.show()
        self._screen.view.setFocus()
        self._screen.bar.present()

    def take(self) -> None:
        if self.advice is None:
            return
        before = self._now()
        try:
            self._screen.conductor.perform(self.advice.action)
        except IllegalAction as refusal:
            self._screen.orders.refuse(str(refusal))
        if self._now() is not before:
            self._owed = not self._screen.conductor.curtained
            self.ask()

    def drop(self) -> None:
        self._forget()
        self.hide()
        self._screen.bar.present()

    def present(self) -> None:
        if self.is_open and (self._position is not self._now() or not self.can_ask()):
            self.drop()
        if self._owed and self._screen.match.status.result:
            self._owed = False
        elif self._owed:
            self.ask()

    def shut_down(self) -> None:
        self._thinker.shut_down()

    def _now(self) -> object:
        """The latest step, which no other position or game shares."""
        return self._screen.match.lines.latest

    def _forget(self) -> None:
        self._thinker.drop()
        self._layer.clear()
        self.advice = self.sketch = self._position = None

    def _say(self, deed: str, reasons: tuple[str, ...]) -> None:
        self.deed.setText(deed)
        self.reasons.setText("\n".join(f"• {each}" if reasons[1:] else each for each in reasons))
        self._take.setEnabled(self.advice is not None)

    def _collect(self, thought: Future[Advice]) -> None:
        self.present()
        if not self.is_open:
            return
        match, name = self._screen.match, self.adviser.currentText()
        try:
            advice = thought.result()
            self.sketch = self._sandbox.sketch(match.game, match.view(match.status.side), advice.action)
        except CannotSetUp as refusal:
            self._say(f"The {name} bot cannot finish this set-up.", (str(refusal),))
        except Exception as error:  # Whatever a bot does wrong, the game in hand is not lost.
            _log.error("The %s bot gave no hint", name, exc_info=error)
            self._say(f"The {name} bot has stopped on a fault.", (str(error) or type(error).__name__,))
        else:
            self.advice = advice
            self._say(self.sketch.text, advice.reasons or (f"The {name} bot gives no reasons.",))
            self._draw(self.sketch, advice.values)

    def _draw(self, sketch: Sketch, values: Mapping[Hex, float]) -> None:
        layer = self._layer
        if values:
            low, high = min(values.values()), max(values.values())
            shares = {at: (each - low) / (high - low or 1) for at, each in values.items()}
            layer.values({at: ("", share) for at, share in shares.items()}, _COLOUR)
            layer.values({at: (_short(each), 0) for at, each in values.items()}, _COLOUR, over=True)
        for hexes, colour in ((sketch.actors, _COLOUR), (sketch.targets, _TARGET)):
            if hexes:
                layer.outline(hexes, colour)
        for path in sketch.paths:
            layer.arrow(path, _COLOUR)
            layer.outline(path[-1:], _COLOUR)
        for origin in () if sketch.paths or not sketch.targets else dict.fromkeys(sketch.actors):
            layer.arrow((origin, sketch.targets[0]), _TARGET)
        if seen := [*sketch.actors, *sketch.targets, *(at for path in sketch.paths for at in path)]:
            follow(self._screen.view, seen)


def _advise(bot: Bot[Any, Any], view: Any) -> Advice:
    return bot.advise(view) if isinstance(bot, Advisor) else Advice(bot.decide(view))


def _short(value: float) -> str:
    return f"{value:z.{int(abs(value) < 10)}f}".removesuffix(".0")
