"""The scenario card beside a game."""

from __future__ import annotations

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from ...art.card import card_document
from ...engine.card import card
from ...engine.survey import Survey
from ..theme import card_inks


class Briefing(QTextBrowser):
    def __init__(self, survey: Survey) -> None:
        super().__init__()
        self.setObjectName("briefing")
        self.setAccessibleName("Briefing")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._survey = survey
        # Nobody's copy has no secrets at all.
        self._reader = ""
        self._shown: object = None
        self._set()

    def read_as(self, side: str) -> None:
        self._reader = side
        if self.isVisible():
            self._set()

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
