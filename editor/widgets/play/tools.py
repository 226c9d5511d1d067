"""The tool bar's own controls: taking back, going round the units, the view, and the bots' pace."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox

from ...engine.display import EVERYONE, NEXT, PREVIOUS, SKIP, THREAT, UNDO, Pick
from ...hexes import Hex
from ..labels import tooltip
from .controls import Control

if TYPE_CHECKING:
    from .screen import PlayScreen

# Seconds that each roll of a bot stays in sight. Animations keep pace.
SPEEDS = {"Slow": 2.2, "Normal": 1.0, "Fast": 0.3, "Instant": 0.0}
THREAT_COLOUR = "#d1261c"


class Tools:
    def __init__(self, screen: PlayScreen, speed: str) -> None:
        self._screen = screen
        self.threat: Mapping[Hex, int] | None = None
        self._threat_layer = screen.marks.layer()
        # What the threat was worked out from.
        self._position: object = None
        self.speed = QComboBox()
        self.speed.setObjectName("speed")
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip(tooltip("Speed  (- and =)", "Of animations, and of the bots' moves and rolls."))
        for name, seconds in SPEEDS.items():
            self.speed.addItem(name, seconds)
        self.speed.setCurrentText(speed)
        self._fill_bar()
        keys: dict[str, Callable[[], object]] = {
            "Shift+N": partial(self._go_round, PREVIOUS),
            "Ctrl+A": partial(screen.pick, Pick(button=EVERYONE)),
            # It has a key even while its button is off, so that it can say why.
            "Ctrl+Z": self._take_back,
            "-": partial(self._shift_speed, -1),
            "=": partial(self._shift_speed, 1),
        }
        for key, run in keys.items():
            screen.keys.bind(key, run)

    def present(self) -> None:
        if self.threat is None:
            return
        screen, conductor = self._screen, self._screen.conductor
        side = conductor.reader or screen.match.status.side
        tokens = [(each.id, each.at, each.counter) for each in screen.shown.tokens]
        position = conductor.curtained, side, screen.match.status, tokens, screen.shown.sheets
        if position != self._position:
            self._position = position
            self.threat = (
                conductor.presenter.threat(conductor.view(), side) if side and not conductor.curtained else {}
            )
            most = max(self.threat.values(), default=1)
            self._threat_layer.clear()
            self._threat_layer.values(
                {at: (str(each), each / most) for at, each in self.threat.items()}, THREAT_COLOUR
            )

    def _fill_bar(self) -> None:
        screen, bar = self._screen, self._screen.bar
        for control in (
            Control(
                "take_back",
                "Take back  (Ctrl+Z)",
                "Takes back your last move.",
                self._take_back,
                icon="undo",
                enabled=lambda: screen.conductor.can_take_back or screen.can_press(UNDO),
            ),
            Control(
                NEXT,
                "Next unit",
                "Selects the next unit that has yet to act. Shift+N goes back.",
                partial(self._go_round, NEXT),
                "N",
                "arrow-right-box",
                lambda: bool(screen.shown.to_act),
                shown=lambda: NEXT not in screen.shown.lacks,
            ),
            Control(
                SKIP,
                "Skip unit",
                "Leaves the selected unit as it is for this phase, and goes to the next.",
                partial(self._go_round, SKIP),
                "K",
                "debug-step-over",
                lambda: bool(screen.shown.in_hand and screen.shown.gathers),
                shown=lambda: SKIP not in screen.shown.lacks,
            ),
            Control(
                THREAT,
                "Enemy threat",
                "The strength that could fire at each hex after the enemy's next move.",
                self._switch_threat,
                "X",
                "target",
                checked=lambda: self.threat is not None,
                shown=lambda: THREAT not in screen.shown.lacks,
            ),
            Control(
                "whole_map",
                "Whole map",
                "Switches between all of the map and a close view.",
                lambda: screen.camera.switch(screen.shown),
                "F",
                "fit-to-screen-outline",
            ),
        ):
            bar.add(control)
        bar.addSeparator()
        bar.add(
            Control(
                "pause",
                "Pause the bots",
                "They wait until you step them on, or press this again.",
                self._switch_pause,
                ",",
                "pause",
                self._has_bots,
                lambda: screen.conductor.paused,
            )
        )
        bar.add(
            Control(
                "step",
                "Step",
                "Pauses, and lets a bot take one action.",
                self._step,
                ".",
                "step-forward",
                self._has_bots,
            )
        )
        bar.addWidget(self.speed)
        bar.add_gap()

    def _has_bots(self) -> bool:
        return bool(self._screen.conductor.bot_names) and self._screen.match.status.result is None

    def _take_back(self) -> None:
        if self._screen.can_press(UNDO):
            self._screen.press(UNDO)
        elif self._screen.conductor.can_take_back:
            self._screen.conductor.take_back()
        else:
            self._screen.orders.refuse(
                "There is no move of yours to take back. The timeline goes further back."
            )

    def _go_round(self, button: str) -> None:
        screen = self._screen
        screen.pointing.fan.fold()
        screen.pick(Pick(button=button))
        at = screen.camera.centre_on_selection(screen.shown)
        if at is not None and screen.pointing.cursor_at is not None:
            screen.pointing.put_cursor(at)

    def _switch_threat(self) -> None:
        self.threat, self._position = {} if self.threat is None else None, None
        self._threat_layer.clear()
        self._screen.refresh()

    def _switch_pause(self) -> None:
        self._screen.conductor.paused = not self._screen.conductor.paused
        self._screen.refresh()

    def _step(self) -> None:
        self._screen.conductor.paused = True
        self._screen.conductor.step()

    def _shift_speed(self, steps: int) -> None:
        self.speed.setCurrentIndex(min(max(self.speed.currentIndex() + steps, 0), len(SPEEDS) - 1))
