"""The left panel: whose turn it is, what to do now, and the buttons that do it."""

from __future__ import annotations

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from ...engine.display import Button, Highlight, Screen
from ..labels import label
from .cards import Banner, Gauges, OddsCard, empty
from .choices import Choices, dress
from .marks import swatch
from .portrait import PortraitCard

CONFIRM_KEY, ADVANCE_KEY = "Enter", "E"
_MEANINGS: dict[Highlight, str] = {
    "move": "It can move here",
    "risky": "It must roll for the terrain",
    "ram": "It can ram this unit",
    "exit": "It can leave the map here",
}
_GATHERING = "Drag a box or Shift+click to select several. The arrow keys and Space also pick hexes."
_THREAT = "Red hexes: the strength that known enemies could fire there after their next move."


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class Legend(QWidget):
    """The key to the symbols that are on the map now."""

    def __init__(self) -> None:
        super().__init__()
        self._meanings: dict[Highlight, str] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)

    def present(self, screen: Screen) -> None:
        shown = set(screen.highlights.values())
        meanings = {kind: words for kind, words in {**_MEANINGS, **screen.legend}.items() if kind in shown}
        if meanings != self._meanings:
            self._meanings = meanings
            empty(self._grid)
            for row, kind in enumerate(meanings):
                picture = label()
                picture.setPixmap(swatch(kind, 20, self.devicePixelRatioF()))
                self._grid.addWidget(picture, row, 0)
                self._grid.addWidget(label(meanings[kind], "muted"), row, 1)


class Orders(QWidget):
    # A button's id, even if it is not enabled.
    chosen = Signal(str)
    # The one under the pointer or with the focus, if any.
    pointed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.banner = Banner("heading")
        self.prompt = label(wrap=True)
        self.prompt.setObjectName("prompt")
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.refusal = label("", "error", wrap=True)
        self.refusal.setObjectName("refusal")
        self.gauges, self.odds, self._choices = Gauges(), OddsCard(), Choices()
        self._legend, self.portrait = Legend(), PortraitCard()
        self._choices.chosen.connect(self.chosen)
        self._choices.refuser.pressed.connect(self.chosen)
        self._choices.refuser.pointed.connect(self.pointed)
        self._actions: list[QPushButton] = []

        content = QWidget()
        inner = QVBoxLayout(content)
        inner.setContentsMargins(0, 0, 0, 0)
        inner.addWidget(self._choices)
        inner.addStretch()
        inner.addWidget(self._legend)
        self._threat = label(_THREAT, "muted", wrap=True)
        inner.addWidget(self._threat)
        self._tip = label(_GATHERING, "muted", wrap=True)
        inner.addWidget(self._tip)
        # Room is kept for a refusal, so that one does not push the buttons from under the pointer.
        words = QVBoxLayout()
        words.setSpacing(4)
        words.addWidget(self.prompt)
        words.addWidget(self.refusal)
        self.refusal.setMinimumHeight(2 * self.fontMetrics().height())
        self.refusal.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.prompt.setMinimumHeight(2 * self.fontMetrics().height())
        self.delegate, self.always = QPushButton(), QPushButton()
        dress(self.delegate, Button("delegate", "Decide for me", "Makes a sensible choice, this time only."))
        hint = "You are not asked this kind of question again. The Auto tab switches it back."
        dress(self.always, Button("always", "Always decide for me", hint))
        deputies = QHBoxLayout()
        deputies.addWidget(self.delegate)
        deputies.addWidget(self.always)
        self._foot = QVBoxLayout()
        self._foot.addLayout(deputies)
        self._foot.setSpacing(5)
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 10, 10, 10)
        column.setSpacing(7)
        column.addWidget(self.banner)
        column.addLayout(words)
        column.addWidget(self.gauges)
        column.addWidget(scrolling(content), 1)
        column.addWidget(self.portrait)
        column.addWidget(self.odds)
        column.addLayout(self._foot)

    def present(self, screen: Screen, prompt: str, threat: bool) -> None:
        self._threat.setVisible(threat)
        several = sum(token.ready for token in screen.tokens) > 1
        self._tip.setVisible(screen.gathers and several and not (screen.in_hand or screen.odds))
        self.prompt.setText(prompt)
        self.gauges.present(screen.gauges)
        self._choices.present(screen.sections)
        self._legend.present(screen)
        self.odds.present(screen.odds)

    def offer(self, *actions: tuple[Button, str]) -> None:
        """The buttons at the foot, each with its key. The one that Enter presses stands out."""
        while len(self._actions) < len(actions):
            self._actions.append(widget := QPushButton())
            widget.setMinimumHeight(30)
            widget.clicked.connect(self._choose)
            widget.installEventFilter(self._choices.refuser)
            self._foot.addWidget(widget)
        for widget in self._actions[len(actions) :]:
            widget.hide()
        for widget, (button, key) in zip(self._actions, actions, strict=False):
            dress(widget, button, key)
            role = "primary" if key == CONFIRM_KEY else ""
            if widget.property("role") != role:
                widget.setProperty("role", role)
                widget.style().unpolish(widget)
                widget.style().polish(widget)
            widget.show()

    def offer_to_decide(self, asked: bool) -> None:
        self.delegate.setVisible(asked)
        self.always.setVisible(asked)

    def refuse(self, reason: str) -> None:
        self.refusal.setText(reason)

    def _choose(self) -> None:
        self.chosen.emit(self.sender().objectName())
