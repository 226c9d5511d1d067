"""One document's tab: its map or its card, under the banner of its variants."""

from __future__ import annotations

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QVBoxLayout, QWidget

from .banner import Banner
from .canvas import Canvas
from .cardview import CardView
from .document import Document
from .toolbox import Toolbox


class Sheet(QWidget):
    # Between the map and the card.
    turned = Signal()

    def __init__(self, document: Document, toolbox: Toolbox) -> None:
        super().__init__()
        self.canvas = Canvas(document, toolbox)
        self.banner = Banner(self, document)
        self.card = CardView(document)
        self._faces = QStackedLayout()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addLayout(self._faces, 1)
        self._faces.addWidget(self.canvas)
        self._faces.addWidget(self.card)
        self._toolbox = toolbox
        self._in_hand: object = None
        # A card that came with the briefing goes with it. One that was asked for stays.
        self._is_kept = False
        self.card.left.connect(self.show_map)
        document.card_wanted.connect(self.show_card)
        document.selected.connect(self._follow_selection)
        toolbox.changed.connect(self._follow_toolbox)

    @property
    def shows_card(self) -> bool:
        return self._faces.currentWidget() is self.card

    def show_card(self, keep: bool = False) -> None:
        if not self.canvas.document.is_board:
            self._is_kept = keep or (self._is_kept and self.shows_card)
            self._in_hand = self._holding()
            self._turn_to(self.card)

    def show_map(self) -> None:
        self._turn_to(self.canvas)

    def _turn_to(self, face: QWidget) -> None:
        if face is not self._faces.currentWidget():
            self._faces.setCurrentWidget(face)
            self.turned.emit()

    def _holding(self) -> object:
        mode = self._toolbox.mode
        return mode, self._toolbox.held(mode)

    def _follow_selection(self) -> None:
        if not self._is_kept and self.canvas.document.selection.part not in ("scenario", "special_rule"):
            self.show_map()

    def _follow_toolbox(self) -> None:
        if self.shows_card and self._holding() != self._in_hand:
            self.show_map()
