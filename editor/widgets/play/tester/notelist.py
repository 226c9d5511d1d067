"""A game's notes as cards and as pins on the map, at the play-test screen and in the replay viewer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainterPath
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from ....engine.display import Spot
from ....engine.lines import Lines
from ....engine.moments import moment
from ....hexes.geometry import Point
from ....model.replay import Note
from ....model.tabletop import INCH
from ...labels import label
from ...mapview.shapes import pen, point_of
from ...mapview.tokens import TOKEN_Z
from ...mapview.view import MapView
from ..cards import empty
from ..marks import Layer
from ..narrator import turn_name
from .parts import button

_PIN = "#7a3fd1"
_ON_A_PIN = 32


class NoteList(QScrollArea):
    """`tools` makes any further buttons of a numbered note's card."""

    def __init__(
        self,
        view: MapView,
        layer: Layer,
        go: Callable[[Note], object],
        tools: Callable[[int, Note], Iterable[QWidget]] = lambda number, note: (),
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view, self._layer, self._go, self._tools = view, layer, go, tools
        # Those that are listed, in the order of the game, and the words on the map.
        self.notes: list[Note] = []
        self.pins: dict[Spot, str] = {}
        self._listed: object = None
        self.setWidget(cards := QWidget())
        self._cards = QVBoxLayout(cards)
        self._cards.setContentsMargins(6, 6, 6, 6)

    def present(self, notes: Iterable[Note], lines: Lines) -> None:
        self.notes = sorted(notes, key=lambda note: (note.turn, note.position or 0))
        places = [moment(note, lines) for note in self.notes]
        elsewhere = [None if at is None or at[1] == lines.index else at[1] for at in places]
        if (listed := (self.notes, elsewhere)) != self._listed:
            self._listed = listed
            self._list(elsewhere)
        words: dict[Spot, list[str]] = {}
        for number, (note, line) in enumerate(zip(self.notes, elsewhere, strict=True), 1):
            # A pin hides the counters under it, so it stays only for its own turn.
            if note.turn == lines.latest.status.turn and line is None and (at := self.spot(note)) is not None:
                words.setdefault(at, []).append(f"Note {number}: {_opening(note.text)}")
        if (pins := {at: "\n".join(each) for at, each in words.items()}) != self.pins:
            self.pins = pins
            self._layer.clear()
            for at, text in pins.items():
                head = QPainterPath()
                head.addEllipse(point_of(at), 6, 6)
                self._layer.add(head, pen("white", 2), QColor(_PIN), TOKEN_Z + 1)
                self._layer.tag(at, text, _PIN, below=False)

    def spot(self, note: Note) -> Spot | None:
        if note.point:
            return Point(note.point[0] * INCH, note.point[1] * INCH)
        return self._view.hexmap.frame.find(note.at) if note.at else None

    def _list(self, elsewhere: Sequence[int | None]) -> None:
        empty(self._cards)
        for number, (note, line) in enumerate(zip(self.notes, elsewhere, strict=True), 1):
            self._cards.addWidget(self._card(number, note, line))
        if not self.notes:
            advice = "A note is kept in the saved game or replay. Whoever opens that can go to its moment."
            self._cards.addWidget(label(advice, "muted", True))
        self._cards.addStretch()

    def _card(self, number: int, note: Note, line: int | None) -> QWidget:
        where = ", ".join(filter(None, (turn_name(note.turn), note.at)))
        head = QHBoxLayout()
        help = "Shows the moment at which it was written. The game is kept."
        head.addWidget(button(f"go_note_{number}", f"{number}. {where}", help, partial(self._go, note)))
        remarks = ["Private"] * bool(note.side) + ([] if line is None else [f"Line {line + 1}"])
        head.addWidget(label(", ".join(remarks), "muted", wrap=True), 1)
        for tool in self._tools(number, note):
            head.addWidget(tool)
        card = QFrame()
        card.setProperty("role", "card")
        column = QVBoxLayout(card)
        column.setContentsMargins(6, 4, 4, 6)
        column.setSpacing(2)
        column.addLayout(head)
        text = label(note.text, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # A long word must not push the buttons out of sight.
        text.setMinimumWidth(1)
        column.addWidget(text)
        return card


def _opening(text: str) -> str:
    short = shorten(text, _ON_A_PIN, placeholder="…")
    if not short.endswith("…"):
        return short
    return f"{short[:-1].rstrip('.,;:') or text[:_ON_A_PIN]}…"
