"""Record sheets on the screen: all together, or one at a time with a larger window."""

from __future__ import annotations

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QDialog, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from ...art.sheets import draw_sheet, sheet_height
from ...engine.display import Button, Sheet
from .. import theme
from ..labels import tooltip
from .choices import dress
from .orders import scrolling

_GAP = 6
_WHOLE = QSize(720, 820)
WHOLE_KEY = "R"


class Sheets(QWidget):
    clicked = Signal()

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

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, top = QPainter(self), 0.0
        for sheet in self.sheets:
            box = QRectF(0, top, self.width(), sheet_height(sheet, self.width()))
            if box.intersects(QRectF(event.rect())):
                draw_sheet(painter, box, sheet)
            top = box.bottom() + _GAP
        painter.end()

    def _fit(self) -> None:
        """The same with a scroll bar as without, or at some heights the bar would come and go for ever."""
        widths, viewport = [self.width()], self.parentWidget()
        if viewport and isinstance(area := viewport.parentWidget(), QScrollArea):
            whole = area.maximumViewportSize().width()
            widths = [whole, max(whole - area.verticalScrollBar().sizeHint().width(), 1)]
        height = max(sum(sheet_height(sheet, width) + _GAP for sheet in self.sheets) for width in widths)
        self.setMinimumHeight(max(round(height) - _GAP + 1, 0))


class Folder(QWidget):
    """Chooses what a `Sheets` shows. It is in sight only where they are shown one at a time."""

    turned = Signal()

    def __init__(self, page: Sheets) -> None:
        super().__init__()
        self._page, self.large = page, Sheets()
        self._all: tuple[Sheet, ...] = ()
        # The presenter's choice, the latest choice of all, and the token under the pointer.
        self._featured: str | None = None
        self._chosen = self._pointed = ""
        self._window: QDialog | None = None
        self.names, self._open = QComboBox(), QPushButton()
        self.names.setObjectName("sheet_names")
        self.names.setAccessibleName("Whose record sheet")
        self.names.setToolTip(tooltip("Whose record sheet", "Pointing at a counter shows its sheet too."))
        self.names.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.names.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.names.activated.connect(self._read)
        help = "Opens all of it in a window, which keeps up with the game."
        dress(self._open, Button("whole_sheet", "Whole sheet", help, key=WHOLE_KEY))
        self._open.clicked.connect(self.open)
        page.clicked.connect(self.open)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.names, 1)
        row.addWidget(self._open)
        self.hide()

    def present(self, sheets: tuple[Sheet, ...], featured: str | None) -> None:
        if [(it.token, it.title) for it in sheets] != [(it.token, it.title) for it in self._all]:
            self.names.clear()
            for sheet in sheets:
                self.names.addItem(theme.colour_chip(sheet.colour), sheet.title, sheet.token)
        if featured and featured != self._featured:
            self._chosen, self._pointed = featured, ""
        self._all, self._featured = sheets, featured
        self.setVisible(featured is not None and bool(sheets))
        self._show()

    def choose(self, token: str | None) -> None:
        if any(each.token == token for each in self._all):
            self._chosen = token or ""
            self._show()

    def glance(self, token: str | None) -> None:
        """For as long as it is pointed at."""
        if (token or "") != self._pointed:
            self._pointed = token or ""
            self._show()

    def open(self) -> None:
        if self.isHidden():
            return
        self.choose(self._pointed)
        if self._window is None:
            self._window = QDialog(self)
            self._window.setWindowTitle("Record sheet")
            self._window.resize(_WHOLE.boundedTo(self.screen().availableSize() - QSize(40, 60)))
            area = scrolling(self.large)
            area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            QVBoxLayout(self._window).addWidget(area)
        self._window.show()
        self._window.raise_()

    def _read(self) -> None:
        self.choose(self.names.currentData())

    def _show(self) -> None:
        shown = self._all
        if self._featured is not None and shown:
            shown = (min(shown, key=lambda each: (each.token != self._pointed, each.token != self._chosen)),)
            self.names.setCurrentIndex(self.names.findData(shown[0].token))
            self.large.present(shown)
        self._page.present(shown)
        self.turned.emit()
