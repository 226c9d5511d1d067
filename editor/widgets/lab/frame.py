"""The lab's controls and where they stand. `page.py` makes them work."""

from __future__ import annotations

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QProgressBar,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from .. import theme
from ..document import Document
from ..labels import ElidedLabel, label, tooltip
from .chartview import Figures
from .choices import Choices
from .heatview import HeatView
from .parts import Strip, button
from .tuning import Tuning
from .versions import Versions

_SIDEBAR = 276


class LabFrame(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.back = button("Editor", "Go back to the editor. Games in hand go on. (Shift+F6)")
        self.title = ElidedLabel()
        self.title.setProperty("role", "muted")
        self.pace = label(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(180, 10)
        self.progress.setAccessibleName("Games played")
        self.cancel = button("Cancel", "Stop, and keep the games that have finished (Esc)")
        self.report = button("Report…", "Save the results, heat maps, sweep and comparison as a PDF file")
        self.table = button("CSV…", "Save a row for each game of this tab, for a spreadsheet")
        self.choices = Choices(document)
        self.run = button("", "Have the bots play, on every core (F6)", primary=True)
        self.caveats = label(role="muted", wrap=True)
        self.stale = Strip()
        self.again = self.stale.add("Play again", "Measure the scenario as it now stands")
        self.results = Figures("The results")
        self.heat = HeatView(self.choices.scenario)
        self.tuning = Tuning()
        self.versions = Versions()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("The lab's pages")
        for tab, name, hint in (
            (self.results, "Results", "Who wins, by how much, and what stands out"),
            (self.heat, "Heat maps", "Where units go and where they die"),
            (self.tuning, "Sweep and balance", "Try other numbers, and find the even one"),
            (self.versions, "Compare", "See whether a change made a difference"),
        ):
            index = self.tabs.addTab(tab, name)
            self.tabs.setTabToolTip(index, tooltip(f"{hint} (Ctrl+{index + 1})"))
            key = QShortcut(QKeySequence(f"Ctrl+{index + 1}"), self)
            key.activated.connect(lambda tab=tab: self.tabs.setCurrentWidget(tab))
        self.tabs.setStyleSheet("QTabBar::tab { min-height: 26px; }")
        right = QVBoxLayout()
        right.addWidget(self.tabs, 1)
        right.addWidget(self.stale)
        self.stale.setContentsMargins(0, 0, 0, 6)
        body = QHBoxLayout()
        body.addWidget(self._sidebar())
        body.addWidget(_rule(QFrame.Shape.VLine))
        body.addLayout(right, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(self._header())
        column.addWidget(_rule(QFrame.Shape.HLine))
        column.addLayout(body, 1)
        self.draw_icons()
        self.choices.changed.connect(self._order_keys)

    def draw_icons(self) -> None:
        for each, name in (
            (self.back, "arrow-left"),
            (self.report, "file-chart-outline"),
            (self.table, "table"),
        ):
            each.setIcon(theme.icon(name))
        self.run.setIcon(theme.icon("play", "white"))

    def _order_keys(self) -> None:
        header = (self.back, self.cancel, self.report, self.table)
        for before, after in pairwise([*header, *self.choices.controls, self.run]):
            self.setTabOrder(before, after)

    def _header(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setContentsMargins(12, 8, 12, 8)
        row.setSpacing(10)
        row.addWidget(self.back)
        row.addWidget(label("Balance lab", "title"))
        row.addWidget(self.title, 1)
        for part in (self.pace, self.progress, self.cancel, self.report, self.table):
            row.addWidget(part)
        return row

    def _sidebar(self) -> QWidget:
        form = QWidget()
        column = QVBoxLayout(form)
        column.setContentsMargins(12, 10, 12, 10)
        column.setSpacing(12)
        column.addWidget(self.choices)
        column.addWidget(self.run)
        column.addStretch(1)
        column.addWidget(self.caveats)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setFixedWidth(_SIDEBAR)
        area.setWidget(form)
        return area


def _rule(shape: QFrame.Shape) -> QFrame:
    line = QFrame(frameShape=shape, frameShadow=QFrame.Shadow.Plain)
    line.setStyleSheet("color: rgba(128, 128, 128, 90);")
    (line.setFixedWidth if shape == QFrame.Shape.VLine else line.setFixedHeight)(1)
    return line
