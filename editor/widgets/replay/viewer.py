"""A window that shows a recorded game, from one side's view or the referee's."""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QDialog, QHBoxLayout, QPushButton, QTabWidget, QVBoxLayout, QWidget

from ...edits.tools.base import Pointer
from ...engine.display import Screen
from ...engine.game import Result
from ...engine.moments import moment
from ...engine.rematch import leg, rivals
from ...engine.replay import BadRecording, Reading
from ...engine.survey import Survey
from ...model.base import find
from ...model.replay import Note, Replay, caveats
from .. import theme
from ..dialogs import set_manual_page
from ..labels import ElidedLabel, label, tooltip, warn
from ..mapview.view import MapView
from ..play import camera, ground
from ..play.animator import Animator
from ..play.briefing import Briefing
from ..play.cards import Banner, Gauges, RollCard
from ..play.log import Pages
from ..play.marks import Marks
from ..play.narrator import NEUTRAL, not_simulated, turn_name, verdict
from ..play.orders import scrolling
from ..play.record import saving
from ..play.record.matchwords import report
from ..play.record.projector import Projector
from ..play.record.timeline import Timeline
from ..play.records import explain_tabs, standings
from ..play.sheets import Folder, Sheets
from ..play.tester.notelist import NoteList
from ..play.tester.score import ScorePage
from ..play.tools import SPEEDS
from .opening import read
from .telling import tell

_SIZE, _SCREEN_SHARE, _PANEL = QSize(1150, 760), 0.8, 350
# The share of the pace for which a move stays in sight.
_MOVE_SHARE = 0.35


@runtime_checkable
class _Host(Protocol):
    def play_on(self, viewer: ReplayViewer) -> None: ...


def open_replay(parent: QWidget, replay: Replay, note: str = "", at_end: bool = False) -> ReplayViewer | None:
    """Shows a replay in a window of its own; or says why it cannot, and returns None."""
    try:
        reading = read(replay)
    except BadRecording as refusal:
        warn(parent, "Cannot show the replay", f"This replay cannot be shown. {refusal}")
        return None
    viewer = ReplayViewer(parent, replay, reading, note, at_end)
    viewer.show()
    return viewer


class ReplayViewer(QDialog):
    def __init__(
        self, parent: QWidget, replay: Replay, reading: Reading, note: str = "", at_end: bool = False
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{replay.scenario.title.replace('[*]', '[*][*]')} — Replay")
        set_manual_page(self, "games.md#watching-a-replay")
        self.replay, self.match, self._note = replay, reading.match, note
        self._host: object = parent.window()
        self._difference = reading.difference
        self._end = self.match.lines.latest
        self.presenter = self.match.ruleset.presenter(self.match.game)
        self.view = MapView.of(replay.scenario)
        self._marks, self._animator = Marks(self.view.scene()), Animator(self.view)
        self.banner, self._points, self._sheets, self._roll = Banner("moment"), Gauges(), Sheets(), RollCard()
        self._folder = Folder(self._sheets)
        self.log = Pages("Log", follow=True)
        self.notes = NoteList(self.view, self._marks.layer(), self._go_to_note)
        # Where it was read from.
        self._origin: Path | None = None
        self.remark = label(role="muted", wrap=True)
        self._described = ElidedLabel()
        self.timeline = Timeline()
        self.sides, self.speed = QComboBox(), QComboBox()
        self.buttons: dict[str, QPushButton] = {}
        self._projector = Projector(self, self._advance)
        self._projector.switched.connect(self.timeline.show_running)
        # Seconds for which the latest action should stay in sight.
        self._needs = 0.0
        # Events do not say what each loss was worth.
        self._score = ScorePage(replay.scenario, self.match.ruleset) if reading.is_whole else None
        survey = Survey(replay.scenario, self.match.ruleset)
        self._briefing = Briefing(survey) if reading.is_whole else None
        self._lay_out()
        self.timeline.sought.connect(self.seek)
        self.timeline.toggled.connect(self._toggle)
        for key, run in self.timeline.commands.items():
            QShortcut(QKeySequence(key), self).activated.connect(run)
        self.sides.currentIndexChanged.connect(lambda: self._present(stepped=False))
        self.view.hovered.connect(self._hover)
        self.finished.connect(self._projector.stop)
        self.finished.connect(self._animator.stop)
        room = self.screen().availableSize()
        self.resize(_SIZE.expandedTo(room * _SCREEN_SHARE).boundedTo(room - QSize(40, 60)))
        if not at_end:
            self.match.seek(0)
        self._present(stepped=False)
        if self.notes.notes:
            self._pages.setCurrentWidget(self.notes)

    @property
    def side(self) -> str | None:
        """Whose view is on show; None for the referee's."""
        side: str | None = self.sides.currentData()
        return side

    def name_after(self, path: Path) -> None:
        self._origin = path
        self.setWindowTitle(f"{path.name.replace('[*]', '[*][*]')} — {self.windowTitle()}")

    def seen(self) -> Any:
        return self.match.view(self.side)

    def seek(self, position: int, line: int | None = None) -> None:
        self._projector.stop()
        self._wind(position, line)

    def showEvent(self, event: QShowEvent) -> None:
        self.timeline.track.setFocus()
        self.view.fit()

    def _lay_out(self) -> None:
        self.sides.setAccessibleName("Whose view")
        self.sides.setToolTip("A side sees only what it knew at the time; the referee sees every secret")
        self.sides.addItem(theme.icon("eye-outline"), "The referee's view", None)
        for side in self.replay.scenario.sides:
            if not side.neutral:
                self.sides.addItem(theme.colour_chip(side.colour), f"{side.name}'s view", side.id)
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("How long each move and roll stays in sight as the record plays")
        for name, seconds in SPEEDS.items():
            self.speed.addItem(name, seconds)
        self.speed.setCurrentText("Normal")
        choices, foot = QHBoxLayout(), QHBoxLayout()
        choices.addWidget(self.sides, 1)
        choices.addWidget(self.speed)
        foot.addWidget(self._described, 1)
        for name, help, command in (
            ("Play on from here…", "Take over the game at this moment, and try another way", self._play_on),
            ("Save replay…", "Keep this game in a file, to send or to watch again", self._save),
            ("Close", "Close this window (Esc)", self.reject),
        ):
            button = self.buttons[name] = QPushButton(name, autoDefault=False)
            button.setToolTip(help)
            button.clicked.connect(command)
            foot.addWidget(button)

        self._pages = QTabWidget()
        self._pages.addTab(self.log, "Log")
        papers = QVBoxLayout(page := QWidget())
        papers.setContentsMargins(0, 0, 0, 0)
        papers.addWidget(self._folder)
        papers.addWidget(scrolling(self._sheets))
        self._pages.addTab(page, "Sheets")
        self._pages.addTab(self.notes, "Notes")
        if self._score:
            self._pages.addTab(self._score, "Score")
        if self._briefing:
            self._pages.addTab(self._briefing, "Briefing")
        explain_tabs(self._pages)
        panel = QWidget()
        panel.setFixedWidth(_PANEL)
        column = QVBoxLayout(panel)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.banner)
        column.addLayout(choices)
        for part in (self.remark, self._points):
            column.addWidget(part)
        column.addWidget(self._pages, 1)
        column.addWidget(self._roll)
        row = QHBoxLayout()
        row.addWidget(self.view, 1)
        row.addWidget(panel)
        whole = QVBoxLayout(self)
        whole.addLayout(row, 1)
        whole.addWidget(self.timeline)
        whole.addLayout(foot)

    def _wind(self, position: int, line: int | None = None) -> None:
        lines = self.match.lines
        before = lines.latest
        self.match.seek(position, line)
        self._present(stepped=lines.position > 0 and lines.steps[lines.position - 1] is before)

    def _toggle(self) -> None:
        if self._projector.is_running:
            self._projector.stop()
            return
        if self.match.lines.position == self.match.lines.length:
            self._wind(0)
        self._projector.start()

    def _advance(self) -> float | None:
        lines = self.match.lines
        self._wind(lines.position + 1)
        return self._needs if lines.position < lines.length else None

    def _present(self, stepped: bool) -> None:
        match, lines = self.match, self.match.lines
        screen = self.presenter.screen(self.seen(), False)
        notes = [each for each in self.replay.notes if self.side is None or each.side in (None, self.side)]
        self.timeline.present(match, self.presenter, notes)
        if screen.map:
            self.view.show_map(screen.map)
        self._show_action(stepped)
        self.view.tokens.show(screen.tokens)
        if self._animator.running:
            self._animator.draw()
        self._marks.present(screen)
        self._folder.present(screen.sheets, screen.featured)
        self._pages.setTabVisible(1, bool(screen.sheets))
        self._show_standing(screen)
        self._pages.setTabVisible(2, bool(notes))
        self.notes.present(notes, lines)
        if self._score:
            self._score.present(self.seen(), self.side, match.status.result)
        if self._briefing:
            self._briefing.read_as(self.side)
        with nullcontext() if stepped else self.log.in_one_go():
            tell(self.log, match, self.presenter, self.side, lines.position * stepped)
        why_not = self._why_not_play_on()
        button = self.buttons["Play on from here…"]
        button.setEnabled(not why_not)
        button.setToolTip(tooltip(why_not or "Takes this position to the play-test screen, as a new line."))

    def _show_action(self, stepped: bool) -> None:
        step, view = self.match.lines.latest, self.seen()
        events = self.match.shown(self.side, step.events)
        actor = find(self.replay.scenario.sides, step.side)
        trails, rolls = (
            list(filter(None, map(self.presenter.trail, events))),
            self.presenter.rolls(view, events),
        )
        pace = self._animator.pace = self.speed.currentData()
        self._animator.stop()
        self._marks.clear_shot()
        self._marks.clear_traces()
        for trail in trails:
            self._marks.trace(trail, actor.colour if actor else NEUTRAL)
            camera.follow(self.view, trail[1])
        self._roll.hide()
        for roll in rolls[:1]:
            self._roll.present(roll, self.presenter.describe(view, roll.event) or "")
            self._marks.call_out(roll)
        self._needs = pace * (1 if rolls else _MOVE_SHARE * bool(trails))
        if stepped and pace:
            self._needs = max(self._needs, self._animator.play(self.presenter.motions(view, events)))

    def _show_standing(self, screen: Screen) -> None:
        scenario, lines, status = self.replay.scenario, self.match.lines, self.match.status
        # The recorded result stands, whatever today's rules make of the position.
        is_end = lines.latest is self._end and (status.result or self.replay.result.finished)
        result = Result(**dict(self.replay.result)) if is_end else status.result
        points = result.points if result else {} if lines.latest.retold else screen.points
        self._points.present(standings(scenario.sides, points if screen.points else {}, screen.goal))
        if result:
            self.banner.announce(*verdict(scenario, result))
        else:
            side = find(scenario.sides, status.side)
            above = "  ·  ".join([turn_name(status.turn), *([side.name] if side else [])])
            self.banner.announce(above, screen.heading, side.colour if side else NEUTRAL)
        difference = self._difference or ("on this line, the events differ" * lines.steps[-1].retold)
        remarks = (
            self._note,
            difference
            and f"Shown as recorded. Today's rules would play this game differently: {difference}.",
            " ".join(caveats(lines.steps, len(lines.all), self.replay.refereed)),
            *self._match_report(),
            not_simulated(scenario),
        )
        self.remark.setText("\n".join(filter(None, remarks)))
        self.remark.setVisible(any(remarks))

    def _match_report(self) -> tuple[str, ...]:
        match, first = self.match, self.replay.sitting and self.replay.sitting.first
        if not (first and match.status.result and rivals(match.scenario)) or match.lines.latest.retold:
            return ()
        bots = {match.seat(side): name for side, name in self.replay.bots.items()}
        told = report(match.scenario, match.ruleset, bots, first, leg(match, is_first=False))
        return (f"{told.title}.", *told.lines)

    def _go_to_note(self, note: Note) -> None:
        if place := moment(note, self.match.lines):
            self.seek(*place)
        if (at := self.notes.spot(note)) is not None:
            camera.follow(self.view, [at])

    def _why_not_play_on(self) -> str:
        if not isinstance(self._host, _Host):
            return "There is no play-test screen here."
        if self.match.lines.latest.retold:
            return "Today's rules do not reach this position. Go back to before they part from the recording."
        return "The game is over. Go back to play on." * bool(self.match.status.result)

    def _play_on(self) -> None:
        self._projector.stop()
        if isinstance(self._host, _Host):
            self._host.play_on(self)

    def _hover(self, pointer: Pointer | None) -> None:
        self._folder.glance(pointer.token if pointer else None)
        self._described.setText(
            ground.describe(self.view, self.match.ruleset, pointer.point) if pointer else ""
        )

    def _save(self) -> None:
        saving.save_as(self, self.replay.scenario.title, lambda: self.replay, None, self._origin)
