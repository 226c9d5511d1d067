"""The scenario card beside a game."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QTextBrowser, QVBoxLayout

from ...art.card import card_document
from ...engine.card import aims, card
from ...engine.survey import Survey
from ..theme import card_inks

_AIMS = QSize(720, 700)


class Briefing(QTextBrowser):
    def __init__(self, survey: Survey) -> None:
        super().__init__()
        self.setObjectName("briefing")
        self.setAccessibleName("Briefing")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._survey = survey
        # Nobody's copy has no secrets at all.
        self._reader: str | None = ""
        self._shown: object = None
        self._set()

    def read_as(self, side: str | None) -> None:
        """With None, as the referee."""
        self._reader = side
        if self.isVisible():
            self._set()

    def show_aims(self) -> None:
        """In a window, since the panel may have little room and they come late on the card."""
        dialog = QDialog(self.window())
        dialog.setWindowTitle("How to win")
        text = QTextBrowser()
        text.setAccessibleName("How to win")
        text.setToolTip("From the scenario card. The Briefing tab has the rest")
        page = card_document(aims(self._survey, self._reader), card_inks(), self.font().pointSizeF() + 1)
        page.setParent(text)
        page.setDocumentMargin(14)
        text.setDocument(page)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(dialog.reject)
        column = QVBoxLayout(dialog)
        column.addWidget(text)
        column.addWidget(buttons)
        dialog.resize(_AIMS.boundedTo(self.screen().availableSize() - QSize(40, 60)))
        dialog.exec()
        dialog.deleteLater()

    def showEvent(self, event: QShowEvent) -> None:
        self._set()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._set()

    def _set(self) -> None:
        inks = card_inks()
        if (self._reader, inks) != self._shown:
            self._shown = self._reader, inks
            page = card_document(card(self._survey, self._reader), inks, self.font().pointSizeF())
            page.setDocumentMargin(8)
            self.setDocument(page)
            # The browser does not own it, and the one before may now go.
            self._page = page
