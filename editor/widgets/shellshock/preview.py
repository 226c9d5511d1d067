"""The record sheet beside its editor."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ...art.sheets import draw_sheet, sheet_height
from ...art.shellshock import whole
from ...art.shellshock.pencil import Area
from .sheetbench import SheetBench


class Preview(QWidget):
    """Always the whole sheet, however narrow."""

    def __init__(self, bench: SheetBench, clicked: Callable[[Area], None]) -> None:
        super().__init__()
        self._bench, self._clicked, self.sheet = bench, clicked, bench.picture
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        bench.watch(self._follow)

    def place(self, area: Area) -> QRectF:
        rect, scale = whole.areas(self.sheet.record)[area], self.width() / whole.WIDTH
        return QRectF(rect.topLeft() * scale, rect.size() * scale)

    def _follow(self) -> None:
        if (sheet := self._bench.picture) != self.sheet:
            self.sheet = sheet
            self._fit()
            self.update()

    def _fit(self) -> None:
        self.setMinimumHeight(round(sheet_height(self.sheet, whole.WIDTH) * self.width() / whole.WIDTH))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for area in whole.areas(self.sheet.record):
            if self.place(area).contains(event.position()):
                self._clicked(area)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scale = QPainter(self), self.width() / whole.WIDTH
        painter.scale(scale, scale)
        draw_sheet(painter, QRectF(0, 0, whole.WIDTH, sheet_height(self.sheet, whole.WIDTH)), self.sheet)
        painter.end()
