"""The painted parts of the orders panel: the heading, gauges, odds and dice."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from ...engine.display import Gauge, Odds, Roll
from .. import theme
from ..labels import ElidedLabel, label, tooltip

_DIE = 30
_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}


def empty(layout: QVBoxLayout | QGridLayout) -> None:
    """Deletes the widgets once the click that one of them may be handling is over."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Banner(QFrame):
    """Two lines on a side's colour."""

    def __init__(self, name: str, centred: bool = False) -> None:
        super().__init__()
        self.setObjectName(name)
        self.above, self.title = label("", "heading", wrap=True), label("", "title", wrap=True)
        self._colour = ""
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 6, 12, 7)
        column.setSpacing(0)
        for line in (self.above, self.title):
            column.addWidget(line)
            if centred:
                line.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def announce(self, above: str, title: str, colour: str) -> None:
        self.above.setText(above)
        self.title.setText(title)
        self.setAccessibleName(f"{above}: {title}")
        if colour != self._colour:
            self._colour = colour
            ground = QColor(colour)
            pale = 0.299 * ground.red() + 0.587 * ground.green() + 0.114 * ground.blue() > 150
            self.setStyleSheet(
                f"#{self.objectName()} {{ background: {ground.name()}; border-radius: 6px; }}"
                f"QLabel {{ color: {'#17191c' if pale else 'white'}; }}"
            )


class _Bar(QWidget):
    def __init__(self, share: float, colour: str) -> None:
        super().__init__()
        self._share, self._colour = min(max(share, 0), 1), colour
        self.setFixedHeight(7)
        self.setMinimumWidth(40)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, c = QPainter(self), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for share, colour in ((1.0, c.line), (self._share, self._colour or c.accent)):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(0, 0, self.width() * share, self.height()), 3, 3)
        painter.end()


class Gauges(QWidget):
    """A name, a bar and a figure on each line."""

    def __init__(self) -> None:
        super().__init__()
        self.gauges: tuple[Gauge, ...] = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(0, 7)
        self._grid.setColumnStretch(1, 2)
        self.hide()

    def present(self, gauges: tuple[Gauge, ...]) -> None:
        if gauges == self.gauges:
            return
        self.gauges = gauges
        empty(self._grid)
        for row, gauge in enumerate(gauges):
            name = ElidedLabel(gauge.name)
            name.setToolTip(tooltip(gauge.name))
            self._grid.addWidget(name, row, 0)
            self._grid.addWidget(_Bar(gauge.used, gauge.colour), row, 1)
            self._grid.addWidget(label(gauge.text, "heading"), row, 2, Qt.AlignmentFlag.AlignRight)
        self.setVisible(bool(gauges))


class OddsCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("odds")
        self.setProperty("role", "card")
        self.setToolTip(tooltip("The odds of the attack, and the chance of each result."))
        self.column, self.summary, self.chances = label("", "title"), label(wrap=True), Gauges()
        self.working = label("", "muted", wrap=True)
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 6, 10, 7)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        grid.addWidget(self.column, 0, 0)
        grid.addWidget(self.summary, 0, 1)
        grid.addWidget(self.working, 1, 0, 1, 2)
        grid.addWidget(self.chances, 2, 0, 1, 2)

    def present(self, odds: Odds | None) -> None:
        self.setVisible(odds is not None)
        if odds:
            self.setAccessibleName(f"Odds {odds.column}")
            self.column.setVisible(bool(odds.column))
            self.column.setText(odds.column)
            self.summary.setText(odds.summary)
            self.working.setVisible(bool(odds.working))
            self.working.setText("\n".join(odds.working))
            self.chances.present(tuple(Gauge(name, f"{chance:.0%}", chance) for name, chance in odds.chances))


class _Dice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.faces: tuple[int, ...] = ()
        self.numbered = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    @property
    def _across(self) -> int:
        return 2 if len(self.faces) <= 4 else 4

    def sizeHint(self) -> QSize:
        count, across = len(self.faces), self._across
        return QSize(min(count, across) * (_DIE + 2), -(-count // across) * (_DIE + 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, face in enumerate(self.faces):
            row, column = divmod(number, self._across)
            box = QRectF(column * (_DIE + 2) + 1, row * (_DIE + 2) + 1, _DIE, _DIE)
            pips = _PIPS.get(face, ()) if number >= self.numbered else ()
            painter.setPen(QColor("#17191c"))
            painter.setBrush(QColor("#fffdf6"))
            painter.drawRoundedRect(box, 6, 6)
            painter.setBrush(QColor("#17191c"))
            for pip in pips:
                painter.drawEllipse(box.center() + QPointF(*pip) * _DIE * 0.26, 2.3, 2.3)
            if not pips:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(face))
        painter.end()


class RollCard(QFrame):
    """The latest roll."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("roll")
        self.setProperty("role", "card")
        self.dice, self.verdict, self.story = _Dice(), label("", "heading", True), label("", "muted", True)
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self.verdict)
        words.addWidget(self.story)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 6, 10, 7)
        row.setSpacing(10)
        row.addWidget(self.dice)
        row.addLayout(words, 1)
        self.hide()

    def present(self, roll: Roll, story: str) -> None:
        self.dice.faces, self.dice.numbered = roll.dice, roll.numbered
        self.dice.setVisible(bool(roll.dice))
        self.dice.updateGeometry()
        self.dice.update()
        self.verdict.setText(roll.verdict)
        self.story.setText(roll.gist or story)
        self.setAccessibleName(f"Latest roll: {story}")
        self.show()
