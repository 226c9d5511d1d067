"""A stack laid out over its hex, at a size at which each counter can be read and clicked."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QPushButton, QWidget

from ...engine.display import Button, Token
from ...hexes import Hex
from ..labels import tooltip
from ..mapview.tokens import draw_token
from .cards import empty
from .choices import dress

_SIDE, _ACROSS, _DIGITS = 66, 7, 9


class _Leaf(QAbstractButton):
    def __init__(self, token: Token, number: int) -> None:
        super().__init__()
        self.token, self._number = token, number
        self.setObjectName(f"fan:{token.id}")
        self.setAccessibleName(token.summary)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedSize(_SIDE, _SIDE + self.fontMetrics().height() - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._number <= _DIGITS:
            foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(QRectF(self.rect()), foot, str(self._number))
        painter.translate(_SIDE / 2, _SIDE / 2 + 1)
        draw_token(painter, self.token)
        painter.end()


class Fan(QFrame):
    """It is folded when the pointer leaves it, so it never stands between a unit and a hex."""

    # A token's id.
    chosen = Signal(str)
    all_chosen = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("fan")
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.at: Hex | None = None
        self.tokens: list[Token] = []
        self._leaves: list[_Leaf] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(4, 1, 4, 1)
        self._grid.setSpacing(0)
        self.hide()

    def spread(self, at: Hex, stack: Sequence[Token], middle: QPoint, gathers: bool) -> None:
        self.at, self.tokens = at, list(stack)
        empty(self._grid)
        self._leaves = [_Leaf(token, number) for number, token in enumerate(stack, 1)]
        for place, leaf in enumerate(self._leaves):
            leaf.clicked.connect(self._choose)
            self._grid.addWidget(leaf, *divmod(place, _ACROSS))
            leaf.show()
        if gathers and sum(token.ready for token in stack) > 1:
            dress(
                everyone := QPushButton(),
                Button("fan:all", "All\nkey 0", "Selects every unit here that can act."),
            )
            everyone.setAccessibleName("The whole stack")
            everyone.setFixedSize(54, 50)
            everyone.clicked.connect(self.all_chosen)
            self._grid.addWidget(everyone, 0, _ACROSS)
            everyone.show()
        self.adjustSize()
        self.place(middle)
        self.show()

    def place(self, middle: QPoint) -> None:
        room, box = self.parentWidget(), self.rect()
        assert room is not None
        box.moveCenter(middle)
        self.move(
            max(min(box.left(), room.width() - box.width()), 0),
            max(min(box.top(), room.height() - box.height()), 0),
        )

    def present(self, stack: Sequence[Token], foresee: Callable[[Token], str]) -> None:
        """`foresee` says what a click on a counter would do."""
        if [token.id for token in stack] != [token.id for token in self.tokens]:
            self.fold()
            return
        self.tokens = list(stack)
        for leaf, token in zip(self._leaves, stack, strict=True):
            leaf.token = token
            leaf.setToolTip(tooltip(token.summary, *foresee(token).split("\n")))
            leaf.update()

    def fold(self) -> None:
        self.at, self.tokens, self._leaves = None, [], []
        self.hide()

    def _choose(self) -> None:
        self.chosen.emit(self.sender().objectName().removeprefix("fan:"))
