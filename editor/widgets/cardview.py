"""The scenario card, kept up to date as the scenario is edited."""

from __future__ import annotations

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QTextBrowser, QVBoxLayout, QWidget

from ..art.card import card_document
from ..engine.card import card
from ..engine.survey import Survey
from ..rulesets import ruleset
from .document import Document
from .forms.controls import Choice, DropDown, offers
from .labels import label
from .theme import card_inks, icon

_PAUSE_MS = 200
# Longer lines are hard to read.
_WIDEST, _MARGIN = 720, 28


class CardView(QWidget):
    """It does no work while it is hidden, and waits for a pause in typing while it is shown."""

    left = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._reader: str | None = None
        self._shown: object = None
        self.readers = DropDown()
        self.readers.setAccessibleName("Whose copy of the card")
        self.readers.setToolTip("A side's copy leaves out what its enemies keep secret")
        self.readers.setMaximumWidth(240)
        self.readers.activated.connect(self._choose_reader)
        self._back = QPushButton("Back to the map")
        self._back.setToolTip("Put the card away, and go on drawing (F4)")
        self._back.clicked.connect(self.left)
        self.page = QTextBrowser()
        self.page.setAccessibleName("Scenario card")
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        bar = QHBoxLayout()
        bar.setContentsMargins(9, 4, 6, 4)
        bar.setSpacing(8)
        bar.addWidget(label("Scenario card", "heading"))
        bar.addWidget(self.readers, 1)
        bar.addStretch()
        bar.addWidget(self._back)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.page)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._refresh)
        document.changed.connect(self._expire)

    def _expire(self) -> None:
        if self.isVisible():
            self._pause.start()

    def _choose_reader(self) -> None:
        self._reader = self.readers.value
        self._refresh()

    def _refresh(self) -> None:
        scenario = self._document.setup
        readers: list[Choice] = [(None, "The whole card")]
        readers += [(side.id, f"The copy for {side.name}") for side in scenario.sides if not side.neutral]
        self._reader = self._reader if offers(readers, self._reader) else None
        self.readers.fill(readers, self._reader)
        inks = card_inks()
        shown = card(Survey(scenario, ruleset(scenario.ruleset)), self._reader), inks
        if shown == self._shown:
            return
        self._shown = shown
        self._back.setIcon(icon("map-outline"))
        self.page.setStyleSheet(f"QTextBrowser {{ background: {inks.paper}; }}")
        scrolled, old = self.page.verticalScrollBar().value(), self.page.document()
        text = card_document(*shown, points=self.font().pointSizeF() * 1.15)
        text.setParent(self.page)
        is_ours = old.parent() is self.page
        self.page.setDocument(text)
        if is_ours:
            old.deleteLater()
        self._centre()
        # Asking for the size lays out the whole page, without which the scroll bar would stop short.
        text.size()
        self.page.verticalScrollBar().setValue(scrolled)

    def _centre(self) -> None:
        frame = self.page.document().rootFrame()
        style, side = frame.frameFormat(), max(_MARGIN, (self.width() - _WIDEST) // 2)
        style.setMargin(_MARGIN - 8)
        style.setLeftMargin(side)
        style.setRightMargin(side)
        frame.setFrameFormat(style)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._expire()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)
