"""The right panel: victory points, record sheets, the latest roll, the log, and the bots' speed."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QTabWidget, QVBoxLayout, QWidget

from ...art.sheets import draw_sheet, sheet_height
from ...engine.display import Button, Gauge, Sheet
from ...engine.ruleset import Ruleset
from ...engine.survey import Survey
from ...model.scenario import Scenario
from .. import theme
from ..labels import label, tooltip
from .automatic import Automatic
from .briefing import Briefing
from .cards import Gauges, RollCard
from .choices import dress
from .clocks import Clocks
from .log import Pages
from .orders import scrolling

# Seconds that each roll of a bot stays in sight.
SPEEDS = {"Slow": 2.2, "Normal": 1.0, "Fast": 0.3, "Instant": 0.0}
_GAP = 6


class Sheets(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("sheets")
        self.setAccessibleName("Record sheets")
        self.sheets: tuple[Sheet, ...] = ()

    def present(self, sheets: tuple[Sheet, ...]) -> None:
        if sheets != self.sheets:
            self.sheets = sheets
            self.setAccessibleDescription(
                ". ".join(
                    f"{sheet.title}: " + ", ".join(f"{row.name} {row.left}" for row in sheet.rows)
                    for sheet in sheets
                )
            )
            self._fit()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, top = QPainter(self), 0.0
        for sheet in self.sheets:
            box = QRectF(0, top, self.width(), sheet_height(sheet, self.width()))
            if box.intersects(QRectF(event.rect())):
                draw_sheet(painter, box, sheet)
            top = box.bottom() + _GAP
        painter.end()

    def _fit(self) -> None:
        heights = [sheet_height(sheet, self.width()) + _GAP for sheet in self.sheets]
        self.setMinimumHeight(max(round(sum(heights)) - _GAP + 1, 0))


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
        self._tabs = QTabWidget()
        self._tabs.setObjectName("pages")
        self._tabs.addTab(self.log, "Log")
        self.briefing = Briefing(Survey(scenario, ruleset))
        self._tabs.addTab(self.briefing, "Briefing")
        self.automatic = Automatic()
        self._tabs.addTab(scrolling(self.automatic), "Auto")
        self._tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)

        self.speed = QComboBox()
        self.speed.setObjectName("speed")
        self.speed.setAccessibleName("Bot speed")
        self.speed.setToolTip(tooltip("How long each of a bot's moves and rolls stays in sight."))
        for name, seconds in SPEEDS.items():
            self.speed.addItem(name, seconds)
        self.leave = QPushButton()
        dress(self.leave, Button("leave", "Back to the editor", "The scenario is as you left it."))
        self.whole_map = QPushButton()
        dress(
            self.whole_map,
            Button("whole_map", "Whole map", "Switches between all of the map and a close view."),
        )
        self.whole_map.setText("")
        self._draw_icons()
        foot = QHBoxLayout()
        foot.addWidget(label("Bots", "muted"))
        foot.addWidget(self.speed)
        foot.addStretch()
        foot.addWidget(self.whole_map)
        foot.addWidget(self.leave)

        column = QVBoxLayout(self)
        column.setContentsMargins(10, 10, 10, 10)
        column.setSpacing(7)
        for part in (self.clocks, self.points, self._sheet_area, self.roll):
            column.addWidget(part)
        column.addWidget(self._tabs, 1)
        column.addLayout(foot)

    def add_tab(self, page: QWidget, title: str) -> None:
        self._tabs.insertTab(self._tabs.count() - 1, page, title)

    def show_tab(self, page: QWidget) -> None:
        self._tabs.setCurrentWidget(page)

    def present(self, sheets: tuple[Sheet, ...], points: Mapping[str, int]) -> None:
        most = max([1, *points.values()])
        self.points.present(
            tuple(
                Gauge(side.name, f"{points[side.id]} VP", points[side.id] / most)
                for side in self._sides
                if side.id in points
            )
        )
        self.sheets.present(sheets)
        self._share_height()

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
        self.whole_map.setIcon(theme.icon("fit-to-screen-outline"))

    def _share_height(self) -> None:
        self._sheet_area.setVisible(bool(self.sheets.sheets))
        self._sheet_area.setFixedHeight(min(self.sheets.minimumHeight(), self.height() // 2))
