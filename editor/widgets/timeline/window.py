"""The timeline in a window of its own, which stays open beside the forms."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QVBoxLayout, QWidget

from ..document import Document
from ..labels import label
from .chart import Chart

HINT = (
    "Click a lane to edit it. Drag it, or one of its ends, to another turn. "
    "The arrow keys move it too: with Ctrl only its start, with Shift only its end."
)


class TimelineWindow(QDialog):
    """It closes when its scenario leaves the screen."""

    def __init__(self, page: QWidget, document: Document) -> None:
        super().__init__(page)
        self.setWindowTitle(f"Timeline of {document.committed.title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.chart = Chart(document)
        self.chart.setAccessibleName("Timeline")
        self.chart.setToolTip(HINT)
        self._area = QScrollArea()
        self._area.setWidgetResizable(True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setWidget(self.chart)
        layout = QVBoxLayout(self)
        layout.addWidget(self._area)
        layout.addWidget(label(HINT, "muted", wrap=True))
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(document.history.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self).activated.connect(document.history.redo)
        document.changed.connect(self.chart.follow)
        self.chart.pointed.connect(self._reveal)
        page.installEventFilter(self)
        self.resize(max(page.width(), 680), min(max(self.chart.height() + 80, 240), 600))
        # Over the map and to its left, so that Properties stays in sight.
        corner = page.mapToGlobal(page.rect().topRight())
        self.move(max(corner.x() - self.width(), page.screen().availableGeometry().left()), corner.y())
        self.chart.setFocus()

    @staticmethod
    def show_for(document: Document) -> None:
        page = document.parent()
        if isinstance(page, QWidget):
            open_now = (each for each in page.findChildren(TimelineWindow) if each.isVisible())
            window = next(open_now, None) or TimelineWindow(page, document)
            window.show()
            window.raise_()
            window.activateWindow()

    def _reveal(self, index: int) -> None:
        track = self.chart.track(index)
        self._area.ensureVisible(0, int(track.top()), 0, int(track.height()) + 8)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close()
        return False
