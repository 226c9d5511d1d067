"""The running account of victory points."""

from __future__ import annotations

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QWidget

from ....engine.card import Words, sentence
from ....engine.game import Result
from ....engine.reckoning import Account, Reckoning, reckon
from ....engine.ruleset import Ruleset
from ....engine.survey import Survey
from ....model.base import find
from ....model.problems import figure
from ....model.scenario import Scenario
from ...labels import label
from ...theme import colour_chip

_TOP_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop


class ScorePage(QScrollArea):
    """It does no work while it is out of sight."""

    def __init__(self, scenario: Scenario, ruleset: Ruleset) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("score")
        self.setAccessibleName("Score")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._survey, self._scorer = Survey(scenario, ruleset), ruleset.scorer
        self._view: Any = None
        self._reader: str | None = None
        self._shown: object = None
        # Once the game is over, there is nothing to suppose.
        self._final: Result | None = None

    def present(self, view: Any, reader: str | None = None, final: Result | None = None) -> None:
        """With a `reader`, the rules are worded as on that side's card."""
        self._view, self._reader, self._final = view, reader, final
        if self.isVisible():
            self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._view is not None:
            self._draw()

    def _draw(self) -> None:
        reckoning = reckon(self._scorer, Words(self._survey, self._reader), self._view)
        if (shown := (reckoning, self._view.turn > 0, self._final)) == self._shown:
            return
        self._shown, place = shown, self.verticalScrollBar().value()
        page = QWidget()
        grid = QGridLayout(page)
        grid.setContentsMargins(8, 8, 8, 8)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        self._verdict(grid, reckoning)
        for account in reckoning.accounts:
            _account(grid, account)
        if not reckoning.accounts:
            _across(grid, "This scenario is not played for points.", "muted")
        grid.setRowStretch(grid.rowCount(), 1)
        self.setWidget(page)
        self.verticalScrollBar().setValue(place)

    def _verdict(self, grid: QGridLayout, reckoning: Reckoning) -> None:
        if not self._view.turn:
            _across(grid, "There is no result to tell until set-up is over.", "muted")
            return
        if self._final and self._final.finished:
            _across(grid, f"The result: {self._final.level}", "heading")
            return
        result = reckoning.result
        winner = find(self._survey.scenario.sides, result.winner)
        _across(grid, f"If the game ended now: {result.level}", "heading")
        who = f"{winner.name} would win" if winner else "No side would win"
        _across(grid, sentence(f"{who}, as {reckoning.because}" if reckoning.because else who), "muted")


def _across(grid: QGridLayout, text: str, role: str) -> None:
    grid.addWidget(label(text, role, wrap=True), grid.rowCount(), 0, 1, 3)


def _account(grid: QGridLayout, account: Account) -> None:
    grid.setRowMinimumHeight(grid.rowCount(), 4)
    chip = label()
    chip.setPixmap(colour_chip(account.side.colour).pixmap(14, 14))
    grid.addWidget(chip, grid.rowCount(), 0)
    _line(grid, grid.rowCount() - 1, account.side.name, f"{account.total:,} VP", "heading")
    earnings = (*account.standard, *account.rules, *account.awards)
    for what, points in earnings:
        _line(grid, grid.rowCount(), what, figure(points), "" if points else "muted")
    if not earnings:
        _line(grid, grid.rowCount(), "No points.", "", "muted")


def _line(grid: QGridLayout, row: int, what: str, points: str, role: str) -> None:
    grid.addWidget(label(what, role, wrap=True), row, 1)
    grid.addWidget(label(points, role), row, 2, _TOP_RIGHT)
