"""Figures on cards, whose bars answer to the mouse and the keyboard."""

from __future__ import annotations

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QToolTip, QWidget

from ...art.charts.drawing import DARK, LIGHT, Chart, Drawing, Palette, Spot, drawn
from ...art.charts.figure import Figure
from ...art.shapes import pen, tint
from .. import theme
from ..labels import tooltip

_PAD, _GAP = 14, 10
_NARROWEST = 400
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_PRESSES = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def palette_of(widget: QWidget) -> Palette:
    return DARK if widget.palette().window().color().lightness() < 128 else LIGHT


def _hint(spot: Spot) -> str:
    if spot.value is not None:
        return "Click, or press Enter, to choose this value."
    if spot.game is not None:
        return "Click, or press Enter, to watch such a game."
    return "Click, or press Enter, to see it in the editor." if spot.where else ""


class ChartView(QWidget):
    # Each carries a Spot: one that was clicked, and one that the arrow keys have come to.
    chosen = Signal(object)
    reached = Signal(object)

    def __init__(self, chart: Chart, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setMouseTracking(True)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._drawing: Drawing | None = None
        self._hovered: int | None = None
        self._current = 0
        self.show_chart(chart)

    @property
    def drawing(self) -> Drawing:
        return self._laid_out(self.width())

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.drawing.words))

    def show_chart(self, chart: Chart) -> None:
        self.chart, self._drawing = chart, None
        self.updateGeometry()
        self.update()

    def place_of(self, spot: Spot) -> QRectF:
        return spot.box.translated(_PAD, _PAD)

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self._laid_out(width).height) + 2 * _PAD

    def sizeHint(self) -> QSize:
        return QSize(240, self.heightForWidth(max(self.width(), 240)))

    def _laid_out(self, width: int) -> Drawing:
        room, palette = max(width - 2 * _PAD, 160), palette_of(self)
        if self._drawing is None or (self._drawing.width, self._drawing.palette) != (room, palette):
            self._drawing = drawn(self.chart, room, palette)
            self.setAccessibleDescription(" ".join(filter(None, self._drawing.words)))
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self._drawing.spots else Qt.FocusPolicy.NoFocus)
        return self._drawing

    def _at(self, point: QPointF) -> int | None:
        spots = enumerate(self.drawing.spots)
        return next((index for index, spot in spots if self.place_of(spot).contains(point)), None)

    def _go_to(self, index: int) -> None:
        if spots := self.drawing.spots:
            self._current = max(0, min(index, len(spots) - 1))
            spot = spots[self._current]
            self.reached.emit(spot)
            place = self.mapToGlobal(self.place_of(spot).center().toPoint())
            QToolTip.showText(place, tooltip(spot.says, _hint(spot)), self)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, drawing = theme.colours(), self.drawing
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(colours.line, 1))
            painter.setBrush(drawing.palette["paper"])
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.translate(_PAD, _PAD)
            drawing.paint(painter)
            focused = min(self._current, len(drawing.spots) - 1) if self.hasFocus() else None
            for index, spot in enumerate(drawing.spots):
                if index in (self._hovered, focused):
                    painter.setPen(pen(colours.text, 1.5) if index == focused else Qt.PenStyle.NoPen)
                    painter.setBrush(tint(colours.text, 22))
                    painter.drawRoundedRect(spot.box.adjusted(-2, 0, 2, 0), 3, 3)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self._at(event.position())
        if index != self._hovered:
            self._hovered = index
            self.update()
        spot = None if index is None else self.drawing.spots[index]
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if spot and _hint(spot) else Qt.CursorShape.ArrowCursor
        )
        QToolTip.showText(
            event.globalPosition().toPoint(), tooltip(spot.says, _hint(spot)) if spot else "", self
        )

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (index := self._at(event.position())) is not None:
            self._current = index
            self.chosen.emit(self.drawing.spots[index])

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._go_to(self._current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, spots = Qt.Key(event.key()), self.drawing.spots
        if key in _STEPS:
            self._go_to(self._current + _STEPS[key])
        elif key in _PRESSES and spots:
            self.chosen.emit(spots[min(self._current, len(spots) - 1)])
        else:
            super().keyPressEvent(event)


class Figures(QScrollArea):
    """Cards in one column or two. A card keeps its widget, and so the focus, as its numbers change."""

    # Carries a Spot, and its figure's id.
    chosen = Signal(object, str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.cards: dict[str, ChartView] = {}
        self._figures: Sequence[Figure] = ()
        self._sheet = QWidget()
        self.setWidget(self._sheet)

    def show_figures(self, figures: Sequence[Figure]) -> None:
        old, self.cards, self._figures = dict(self.cards), {}, figures
        is_alike = list(old) == [figure.id for figure in figures]
        for figure in figures:
            card = self.cards[figure.id] = old.pop(figure.id) if figure.id in old else self._card(figure)
            card.show_chart(figure)
            card.setAccessibleName(figure.title)
        for card in old.values():
            card.hide()
            card.deleteLater()
        self._arrange()
        if not is_alike:
            previous: QWidget = self
            for card in self.cards.values():
                policy = card.focusPolicy()
                # Qt leaves a widget that takes no focus where it was in the order.
                card.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                self.setTabOrder(previous, card)
                card.setFocusPolicy(policy)
                previous = card

    def _card(self, figure: Figure) -> ChartView:
        card = ChartView(figure, self._sheet)
        card.setObjectName(figure.id)
        card.chosen.connect(self._relay)
        card.reached.connect(self._reveal)
        card.show()
        return card

    def _relay(self, spot: Spot) -> None:
        self.chosen.emit(spot, self.sender().objectName())

    def _reveal(self, spot: Spot) -> None:
        card = self.sender()
        assert isinstance(card, ChartView)
        middle = card.mapToParent(card.place_of(spot).center().toPoint())
        self.ensureVisible(middle.x(), middle.y(), 0, 110)

    def _arrange(self) -> None:
        room = self.viewport().width() - _GAP
        count = max(1, min(2, room // _NARROWEST))
        span = room // count
        waiting = list(self._figures)
        top = _GAP
        while waiting:
            row = [waiting.pop(0)]
            if count > 1 and waiting and not (row[0].wide or waiting[0].wide):
                row.append(waiting.pop(0))
            width = (span if len(row) > 1 else span * count) - _GAP
            height = max(self.cards[figure.id].heightForWidth(width) for figure in row)
            for column, figure in enumerate(row):
                self.cards[figure.id].setGeometry(_GAP + column * span, top, width, height)
            top += height + _GAP
        self._sheet.resize(self.viewport().width(), top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()
