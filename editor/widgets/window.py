"""The main window: the start screen, the editor, a play-test or the balance lab, under one menu bar."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QIcon, QPixmap
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QToolBar, QToolButton, QWidget

from ..art.logo import logo
from ..art.mapart import MapStyle
from ..checks.validate import problems
from ..edits.deployments import put_deployment
from ..model.base import fresh_id
from ..model.forces import Deployment
from ..model.problems import counted
from ..model.scenario import Scenario
from ..rulesets import ruleset
from .commands import Commands
from .docks.problems import summary
from .document import Document
from .editorpage import EditorPage
from .export.menu import Exporting
from .filing import Filing
from .lab.labs import Labs
from .labels import ElidedLabel, label, warn
from .mapview.view import MapView
from .menus import OPTION_BAR, OUTLINE_BAR, TOOL_BAR, ZOOM_BAR, build_menus
from .play.record.keeper import Keeper
from .play.screen import PlayScreen
from .play.seats import choose_seats
from .replay.viewer import ReplayViewer, open_replay
from .safety.net import SafetyNet
from .settings import Settings
from .start import StartScreen
from .theme import THEMES, apply_theme
from .toolbox import Toolbox
from .validation import Validation
from .workspace import Workspace

if TYPE_CHECKING:
    from .lab.page import LabPage

_FIRST_SIZE = QSize(1500, 950)
_TITLE_BAR = 40
_ERRORS_SHOWN = 3


def _keep_deployment(document: Document, variants: tuple[str, ...], deployment: Deployment) -> None:
    """It goes into the set-up that is being played."""
    if variants:
        document.edit_variants(variants)
    now = document.committed
    kept = deployment.changed(id=fresh_id(deployment.name, now.deployments))
    document.commit("Add a suggested deployment", put_deployment(now, kept))


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        apply_theme(self.theme)
        self.setWindowIcon(QIcon(QPixmap.fromImage(logo(256))))
        self.workspace = Workspace(self)
        self.toolbox = Toolbox(self.workspace)
        self.validation = Validation(self.workspace)
        # One edit sends several signals, and the commands need looking at only once.
        self._refresher = QTimer(self, singleShot=True, interval=0)
        self._refresher.timeout.connect(self._refresh)
        self.commands = Commands(self, self._refresher.start)
        self.filing = Filing(self)
        self.exporting = Exporting(self)
        self.start = StartScreen(self.settings)
        # The pages come first, since Qt restyles all that a widget holds when it changes parent.
        self._pages = QStackedWidget()
        self.safety = SafetyNet(self)
        self.setCentralWidget(self.safety.over(self._pages))
        self.editor = EditorPage(self._pages, self.workspace, self.toolbox, self.validation)
        self.labs = Labs(self)
        self.playing: PlayScreen | None = None
        # The document whose scenario is being played.
        self._played: Document | None = None
        self._page: QWidget = self.start
        self._pages.addWidget(self.start)
        self._pages.addWidget(self.editor)
        self.commands.declare(self.safety.commands())
        build_menus(self)
        self.start.place_commands(self.commands)
        self.editor.place_commands(self.commands, TOOL_BAR, OPTION_BAR, OUTLINE_BAR)
        self._build_status_bar()

        self.start.chosen.connect(self.filing.open)
        self.start.resumed.connect(self.show_editor)
        self.editor.close_requested.connect(self.filing.close)
        for signal in (
            self.workspace.changed,
            self.workspace.marked,
            self.toolbox.changed,
            self.editor.turned,
            self.validation.updated,
        ):
            signal.connect(self._refresher.start)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        if not self.restoreGeometry(self.settings.blob("geometry")):
            room = self.screen().availableSize()
            self.resize(_FIRST_SIZE.boundedTo(room))
            if self.height() > room.height() - _TITLE_BAR:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.editor.restore_layout(self.settings.blob("layout"))
        self._refresh()

    @property
    def is_editing(self) -> bool:
        return self._page is self.editor

    @property
    def lab(self) -> LabPage | None:
        """The one on show."""
        return self.labs.find(self._page)

    @property
    def keeper(self) -> Keeper | None:
        """Of the game that is being played."""
        keeper = self.playing.extras["record"] if self.playing else None
        return keeper if isinstance(keeper, Keeper) else None

    @property
    def map_view(self) -> MapView | None:
        if self.playing:
            return self.playing.view
        if lab := self.lab:
            return lab.heat.view if lab.tabs.currentWidget() is lab.heat else None
        return self.editor.canvas if self.is_editing else None

    @property
    def manual_page(self) -> str:
        """Of the screen on show. The editor has none, and finds the manual where it was left."""
        if self.playing:
            return ruleset(self.playing.scenario.ruleset).manual
        return "balance.md" if self.lab else ""

    @property
    def theme(self) -> str:
        name = self.settings.text("theme")
        return name if name in THEMES else "system"

    def set_theme(self, name: str) -> None:
        self.settings.set("theme", name)
        self._restyle()

    def is_shown(self, part: str) -> bool:
        return self.settings.flag(f"show/{part}", True)

    def toggle_shown(self, part: str) -> None:
        self.settings.set(f"show/{part}", not self.is_shown(part))
        self._style_maps()

    def edit(self, document: Document) -> None:
        self._add(document)
        self.show_editor()

    def _add(self, document: Document) -> None:
        canvas = self.editor.add(document)
        canvas.described.connect(self.described.setText)
        canvas.told.connect(self._tell)
        canvas.zoomed.connect(self._show_zoom)
        document.retitled.connect(self._refresher.start)
        self._style_maps()

    def show_start(self) -> None:
        self._turn_to(self.start)

    def show_editor(self) -> None:
        self._turn_to(self.editor)

    def show_lab(self, lab: LabPage) -> None:
        if self._pages.indexOf(lab) < 0:
            self._pages.addWidget(lab)
            lab.told.connect(self._tell)
            lab.heat.described.connect(self.described.setText)
            lab.heat.view.zoomed.connect(self._show_zoom)
            lab.tabs.currentChanged.connect(self._refresh)
        self._turn_to(lab)

    def play(self) -> None:
        document, canvas = self.workspace.document, self.editor.canvas
        assert document is not None and canvas is not None
        canvas.cancel_gesture()
        scenario = document.setup
        found = problems(scenario)
        if errors := [problem for problem in found if problem.severity == "error"]:
            self.validation.show(found)
            self.editor.reveal("problems")
            first = "\n\n".join(problem.message for problem in errors[:_ERRORS_SHOWN])
            warn(
                self,
                "Not ready to play",
                f"Fix {counted(len(errors), 'error')} first; see the Problems panel.\n\n{first}",
            )
            self.editor.go_to(errors[0].where)
            return
        seating = choose_seats(self, scenario, document.rules)
        if seating is None:
            return
        self.sit(PlayScreen(scenario, document.rules, seating), document)

    def sit(self, screen: PlayScreen, document: Document | None = None) -> None:
        """Shows a play-test. A saved game has no document."""
        self.playing, self._played = screen, document
        screen.left.connect(self.leave_play)
        screen.suggested.connect(self._suggest)
        screen.derived.connect(self._add_behind)
        screen.described.connect(self.described.setText)
        screen.view.zoomed.connect(self._show_zoom)
        assert self.keeper is not None
        self.keeper.origin = document.path if document else None
        self.keeper.reply_wanted.connect(self.filing.choose_and_open)
        self.keeper.watched.connect(partial(open_replay, self))
        self._style_maps()
        self._pages.addWidget(screen)
        self._turn_to(screen)

    def play_on(self, viewer: ReplayViewer) -> None:
        self.filing.games.play_on(viewer)

    def leave_play(self) -> bool:
        if self.playing is None or self.keeper is None:
            return True
        if not self.keeper.may_leave():
            return False
        screen, self.playing = self.playing, None
        screen.shut_down()
        self._turn_to(self.editor if self.editor.canvases else self.start)
        self._pages.removeWidget(screen)
        screen.deleteLater()
        return True

    def _suggest(self, deployment: Deployment) -> None:
        assert self.playing is not None
        if self._played is None:
            self._played = self._add_behind(self.playing.scenario)
        _keep_deployment(self._played, self.playing.seating.variants, deployment)

    def _add_behind(self, scenario: Scenario) -> Document:
        """The game stays on show."""
        document = Document(scenario)
        document.mark_unsaved()
        self._add(document)
        self._tell(f"“{scenario.title}” is open in the editor, behind this game.")
        return document

    def _build_status_bar(self) -> None:
        self.described = ElidedLabel()
        self.described.setContentsMargins(6, 0, 0, 0)
        self._zoom = label(role="muted")
        self._zoom.setContentsMargins(0, 0, 6, 0)
        self._verdict = QToolButton(autoRaise=True)
        self._verdict.setToolTip("Show the Problems panel")
        self._verdict.clicked.connect(lambda: self.editor.reveal("problems"))
        self.statusBar().addWidget(self.described, 1)
        self.statusBar().addPermanentWidget(self._verdict)
        self._zoom_bar = QToolBar()
        self._zoom_bar.setIconSize(QSize(16, 16))
        self._zoom_bar.setProperty("role", "inline")
        self.commands.fill(self._zoom_bar, ZOOM_BAR)
        self.statusBar().addPermanentWidget(self._zoom_bar)
        self.statusBar().addPermanentWidget(self._zoom)

    def _tell(self, message: str) -> None:
        self.statusBar().showMessage(message, 4000)

    def _turn_to(self, page: QWidget) -> None:
        self._page = page
        self._pages.setCurrentWidget(page)
        self.described.clear()
        if self.map_view:
            self.map_view.setFocus()
        self._refresh()

    def _style_maps(self) -> None:
        style = MapStyle(grid=self.is_shown("grid"), numbers=self.is_shown("numbers"))
        for canvas in self.editor.canvases:
            canvas.set_map_style(style)
        if self.playing:
            self.playing.view.set_map_style(style)

    def _restyle(self) -> None:
        apply_theme(self.theme)
        self.commands.redraw_icons()
        self.editor.restyle()

    def _show_zoom(self) -> None:
        self._zoom.setText(f"{self.map_view.zoom:.0%}" if self.map_view else "")

    def _refresh(self) -> None:
        self.safety.follow()
        self.commands.refresh()
        document = self.workspace.document
        self.start.resume_button.setVisible(document is not None)
        self._verdict.setVisible(self.is_editing)
        self._zoom_bar.setVisible(self.map_view is not None)
        self._verdict.setText(summary(self.validation))
        self._show_zoom()
        shown = self._played if self.playing else document if self.is_editing or self.lab else None
        name = shown.name if shown else self.playing.scenario.title if self.playing else ""
        # Qt takes [*] in a title for the place of the unsaved mark, and [*][*] for the text itself.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — Hexwright" if name else "Hexwright[*]")
        self.setWindowModified(bool(shown and shown.is_modified))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (
            self.leave_play() and all(self.filing.may_close(each.document) for each in self.editor.canvases)
        ):
            event.ignore()
            return
        self.settings.set("geometry", self.saveGeometry())
        if layout := self.editor.saved_layout():
            self.settings.set("layout", layout)
        for canvas in self.editor.canvases:
            self.editor.remove(canvas.document)
        self.safety.shut_down()
        self.validation.shut_down()
