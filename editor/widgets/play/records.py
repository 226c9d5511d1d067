"""The right panel: victory points, record sheets, the latest roll, the log and other tabs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QTabWidget, QVBoxLayout, QWidget

from ...engine.display import Button, Gauge, Screen
from ...engine.ruleset import Ruleset
from ...engine.survey import Survey
from ...model.forces import Side
from ...model.scenario import Scenario
from .. import theme
from ..labels import label
from .automatic import Automatic
from .briefing import Briefing
from .cards import Gauges, RollCard
from .choices import dress
from .clocks import Clocks
from .log import Pages
from .orders import scrolling
from .sheets import Folder, Sheets

# With its tabs, and the buttons above and below.
_LOG_ROOM = 320
_TABS = {
    "Log": "Every move and roll so far, with its rule",
    "Briefing": "The scenario card: forces, special rules and how to win",
    "Sheets": "The record sheets, as they stood at this moment",
    "Score": "Where each side's points have come from, and who would win now",
    "Notes": "What testers have pinned to the game",
    "Auto": "Have routine decisions answered for you",
}


def standings(sides: Sequence[Side], points: Mapping[str, int], goal: int) -> tuple[Gauge, ...]:
    most, unit = goal or max([1, *points.values()]), f"of {goal}" if goal else "VP"
    scorers = (side for side in sides if side.id in points)
    return tuple(
        Gauge(side.name, f"{points[side.id]} {unit}", points[side.id] / most, side.colour) for side in scorers
    )


def explain_tabs(tabs: QTabWidget) -> None:
    tabs.setAccessibleName("Records of the game")
    for index in range(tabs.count()):
        tabs.setTabToolTip(index, _TABS[tabs.tabText(index)])


class Records(QWidget):
    def __init__(self, scenario: Scenario, ruleset: Ruleset) -> None:
        super().__init__()
        self._sides = scenario.sides
        self.points, self.sheets, self.roll = Gauges(), Sheets(), RollCard()
        self.points.setObjectName("points")
        self.clocks = Clocks(scenario.sides)
        self.log = Pages("Log", follow=True)
        self._sheet_area = scrolling(self.sheets)
        self.sheets.installEventFilter(self)
        self.folder = Folder(self.sheets)
        self.folder.turned.connect(self._share_height)
        self._tabs = QTabWidget()
        self._tabs.setObjectName("pages")
        self._tabs.addTab(self.log, "Log")
        self.briefing = Briefing(Survey(scenario, ruleset))
        self._tabs.addTab(self.briefing, "Briefing")
        self.automatic = Automatic()
        self._tabs.addTab(scrolling(self.automatic), "Auto")
        explain_tabs(self._tabs)
        self._tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)

        self.leave = QPushButton()
        dress(self.leave, Button("leave", "Back to the editor", "The scenario is as you left it."))
        self._draw_icons()
        self.aims = QPushButton()
        dress(
            self.aims, Button("aims", "How to win", "What scores, when the game ends, and who has won then.")
        )
        self.aims.clicked.connect(self.briefing.show_aims)
        foot = QHBoxLayout()
        foot.addWidget(self.aims)
        foot.addStretch()
        foot.addWidget(self.leave)

        self._papers = QWidget()
        papers = QVBoxLayout(self._papers)
        papers.setContentsMargins(0, 0, 0, 0)
        papers.setSpacing(7)
        for part in (self.points, self.folder, self._sheet_area, self.roll):
            papers.addWidget(part)
        papers.addWidget(self._tabs, 1)
        self._cover = label("The log, the record sheets and the briefing are covered.", "muted", wrap=True)
        self._cover.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._cover.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 10, 10, 6)
        column.setSpacing(6)
        column.addWidget(self.clocks)
        column.addWidget(self._papers, 1)
        column.addWidget(self._cover, 1)
        column.addLayout(foot)

    def cover(self, covered: bool) -> None:
        """For the hand-over between two people."""
        self._papers.setVisible(not covered)
        self._cover.setVisible(covered)
        self.aims.setEnabled(not covered)

    def add_tab(self, page: QWidget, title: str) -> None:
        self._tabs.insertTab(self._tabs.count() - 1, page, title)
        explain_tabs(self._tabs)

    def show_tab(self, page: QWidget) -> None:
        self._tabs.setCurrentWidget(page)

    def offer_to_automate(self, questions: Sequence[Button]) -> None:
        self.automatic.present(questions)
        self._tabs.setTabVisible(self._tabs.count() - 1, bool(questions))

    def present(self, screen: Screen) -> None:
        self.points.present(standings(self._sides, screen.points, screen.goal))
        self.folder.present(screen.sheets, screen.featured)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._share_height()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_icons()

    def _draw_icons(self) -> None:
        self.leave.setIcon(theme.icon("arrow-left"))

    def _share_height(self) -> None:
        self._sheet_area.setVisible(bool(self.sheets.sheets))
        most = self.height() // 2
        if not self.folder.isHidden():
            # One sheet always fills its share, so it gives way to the log.
            others = (each for each in (self.clocks, self.points, self.roll) if not each.isHidden())
            most = min(most, self.height() - _LOG_ROOM - sum(each.sizeHint().height() for each in others))
        self._sheet_area.setFixedHeight(max(min(self.sheets.minimumHeight(), most), 0))
