"""A window that shows a recorded game, with nothing hidden."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QElapsedTimer, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QPushButton,
    QSlider,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ...checks.validate import problems
from ...edits.tools.base import Pointer
from ...engine.display import Gauge
from ...engine.game import Result
from ...maps.assemble import assemble
from ...model import files
from ...model.base import find
from ...model.errors import InputError
from ...model.problems import ScenarioError, has_errors, listed
from ...model.replay import Replay
from ...rulesets import ruleset
from ..describe import describe_hex
from ..labels import ElidedLabel, label, tooltip, warn
from ..mapview.view import MapView
from ..play import camera
from ..play.cards import Banner, Gauges
from ..play.log import Pages
from ..play.marks import Marks
from ..play.narrator import NEUTRAL, turn_name, verdict
from ..play.orders import scrolling
from ..play.records import Sheets
from ..theme import icon
from .reel import Reel

_SIZE, _PANEL = QSize(1150, 760), 330
# Between steps while it plays; and the longest that a seek may keep the window waiting.
_PACE_MS, _SLICE_MS = 350, 30
# A jump writes only the end of the log.
_MOST_LINES = 300


def open_replay(parent: QWidget, replay: Replay, note: str = "", at_end: bool = False) -> ReplayViewer | None:
    """Says why, and returns None, if today's rules cannot show the game."""
    try:
        if has_errors(found := problems(replay.scenario)):
            raise ScenarioError(replay.scenario.title, found)
        viewer = ReplayViewer(parent, replay, note)
    except (InputError, ValueError) as refusal:
        warn(parent, "Cannot show the replay", f"This replay cannot be shown. {refusal}")
        return None
    viewer.show()
    if at_end:
        viewer.seek(viewer.reel.length)
    return viewer


class ReplayViewer(QDialog):
    def __init__(self, parent: QWidget, replay: Replay, note: str) -> None:
        self._rules = ruleset(replay.scenario.ruleset).for_scenario(replay.scenario)
        reel = Reel(replay, self._rules)
        super().__init__(parent, Qt.WindowType.Window)
        self.reel, self._replay, self._note = reel, replay, note
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{replay.scenario.title.replace('[*]', '[*][*]')} — Replay")
        self.view = MapView(assemble(replay.scenario.map))
        self._marks = Marks(self.view.scene())
        self.banner, self._points, self._sheets = Banner("moment"), Gauges(), Sheets()
        self.log = Pages("Log", follow=True)
        self.remark = label(role="muted", wrap=True)
        self._described = ElidedLabel()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Place in the game")
        self.slider.valueChanged.connect(self.seek)
        self._count = label(role="muted")
        self._icons: dict[QPushButton, str] = {}
        self.buttons: dict[str, QPushButton] = {}
        self._target, self._written = 0, 0
        self._until_turn = False
        self._seeker = QTimer(self, singleShot=True, interval=0)
        self._seeker.timeout.connect(self._wind)
        self._player = QTimer(self, interval=_PACE_MS)
        self._player.timeout.connect(self._step)
        self.view.hovered.connect(self._hover)
        self._lay_out()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(40, 60)))
        self._present()

    @property
    def is_seeking(self) -> bool:
        return self._seeker.isActive()

    def seek(self, position: int, until_turn: bool = False) -> None:
        """With `until_turn`, it stops early where the next side's turn begins."""
        self._target, self._until_turn = max(0, position), until_turn
        self._seeker.start()

    def _lay_out(self) -> None:
        controls = QHBoxLayout()
        commands: tuple[tuple[str, str, str, Callable[[], None]], ...] = (
            ("Start", "page-first", "Ctrl+Home", lambda: self.seek(0)),
            ("Previous turn", "chevron-double-left", "[", self._turn_back),
            ("Step back", "chevron-left", ",", lambda: self.seek(self._target - 1)),
            ("Play or pause", "play", "P", self._toggle),
            ("Step", "chevron-right", ".", self._step),
            ("Next turn", "chevron-double-right", "]", lambda: self.seek(self.reel.length, True)),
            ("End", "page-last", "Ctrl+End", lambda: self.seek(self.reel.length)),
        )
        for name, picture, key, command in commands:
            button = self.buttons[name] = QPushButton(autoDefault=False)
            button.setAccessibleName(name)
            button.setToolTip(tooltip(f"{name} ({key})"))
            button.clicked.connect(command)
            QShortcut(QKeySequence(key), self).activated.connect(button.click)
            self._icons[button] = picture
            controls.addWidget(button)
        controls.addWidget(self.slider, 1)
        controls.addWidget(self._count)
        self._count.setMinimumWidth(self.fontMetrics().horizontalAdvance("00,000 of 00,000"))
        for name, command in (("Save replay…", self._save), ("Close", self.reject)):
            button = self.buttons[name] = QPushButton(name, autoDefault=False)
            button.clicked.connect(command)
            controls.addWidget(button)
        self._draw_icons()

        self._pages = QTabWidget()
        self._pages.addTab(self.log, "Log")
        self._pages.addTab(scrolling(self._sheets), "Record sheets")
        panel = QWidget()
        panel.setFixedWidth(_PANEL)
        column = QVBoxLayout(panel)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self.banner, self.remark, self._points):
            column.addWidget(part)
        column.addWidget(self._pages, 1)
        row = QHBoxLayout()
        row.addWidget(self.view, 1)
        row.addWidget(panel)
        whole = QVBoxLayout(self)
        whole.addLayout(row, 1)
        whole.addWidget(self._described)
        whole.addLayout(controls)

    def _step(self) -> None:
        self.seek(self._target + 1)

    def _turn_back(self) -> None:
        self.seek(max((each for each in self.reel.openings if each < self._target), default=0))

    def _toggle(self) -> None:
        if self._player.isActive():
            self._player.stop()
        else:
            self._player.start()
            self.seek(0 if self._target >= self.reel.length else self._target + 1)
        self._draw_icons()

    def _wind(self) -> None:
        reel, clock = self.reel, QElapsedTimer()
        clock.start()
        if self._target < reel.position:
            reel.rewind()
        while reel.position < min(self._target, reel.length):
            if clock.elapsed() > _SLICE_MS:
                self._count.setText("Winding…")
                self._seeker.start()
                return
            reel.advance()
            if self._until_turn and not reel.trouble and reel.position in reel.openings:
                break
        self._target = reel.position
        self._present()

    def _present(self) -> None:
        reel, scenario = self.reel, self._replay.scenario
        screen, side = reel.screen(), find(scenario.sides, reel.side)
        if screen.map:
            self.view.show_map(screen.map)
        self.view.tokens.show(screen.tokens)
        self._marks.present(screen)
        self._marks.clear_shot()
        self._marks.clear_traces()
        for trail in filter(None, map(reel.presenter.trail, reel.latest)):
            self._marks.trace(trail, side.colour if side else NEUTRAL)
            camera.follow(self.view, trail[1])
        self._sheets.present(screen.sheets)
        self._pages.setTabVisible(1, bool(screen.sheets))
        points, most = screen.points, max([1, *screen.points.values()])
        scorers = (each for each in scenario.sides if each.id in points)
        self._points.present(
            tuple(Gauge(each.name, f"{points[each.id]} VP", points[each.id] / most) for each in scorers)
        )
        is_over = reel.position == reel.length
        if is_over and not reel.trouble:
            self.banner.announce(*verdict(scenario, Result(**dict(self._replay.result))))
        else:
            above = "  ·  ".join([turn_name(reel.turn), *([side.name] if side else [])])
            self.banner.announce(above, screen.heading, side.colour if side else NEUTRAL)
        prose = listed([rule.name for rule in scenario.special_rules])
        remarks = (self._note, reel.trouble if is_over else "", prose and f"Not simulated: {prose}.")
        self.remark.setText("\n".join(filter(None, remarks)))
        self.remark.setVisible(any(remarks))
        self._write_log()
        self._show_place()

    def _write_log(self) -> None:
        lines = self.reel.lines
        if not 0 <= len(lines) - self._written <= _MOST_LINES:
            self.log.wipe()
            self._written = max(0, len(lines) - _MOST_LINES)
            if self._written:
                self.log.write("line", "", "Go back to read the earlier turns.")
        for line in lines[self._written :]:
            self.log.write(*line)
        self._written = len(lines)

    def _show_place(self) -> None:
        reel = self.reel
        self.slider.blockSignals(True)
        self.slider.setMaximum(reel.length)
        self.slider.setPageStep(max(1, reel.length // 20))
        self.slider.setValue(reel.position)
        self.slider.blockSignals(False)
        self._count.setText(f"{reel.position:,} of {reel.length:,}")
        if reel.position == reel.length and self._player.isActive():
            self._toggle()

    def _hover(self, pointer: Pointer | None) -> None:
        if pointer is None or pointer.hex not in self.view.hexmap:
            self._described.clear()
        else:
            units = [token.summary for token in self.view.tokens.stack(pointer.hex)]
            self._described.setText(describe_hex(self.view.hexmap, self._rules, pointer.hex, units))

    def _save(self) -> None:
        suffix, title = files.suffix(Replay), self._replay.scenario.title
        name = " ".join("".join(each if each.isalnum() else " " for each in title).split()) or "Game"
        dialog = QFileDialog(self, "Save replay", name + suffix, f"Hexwright replays (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        try:
            if dialog.exec():
                files.write(self._replay, Path(dialog.selectedFiles()[0]))
        except InputError as refusal:
            warn(self, "Cannot save the replay", str(refusal))
        dialog.deleteLater()

    def _draw_icons(self) -> None:
        self._icons[self.buttons["Play or pause"]] = "pause" if self._player.isActive() else "play"
        for button, picture in self._icons.items():
            button.setIcon(icon(picture))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._draw_icons()

    def showEvent(self, event: QShowEvent) -> None:
        self.slider.setFocus()
        self.view.fit()
