"""The presenter's sections of buttons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QVBoxLayout, QWidget

from ...art.counters import draw_counter
from ...engine.display import Button, Section
from .. import theme
from ..labels import ElidedLabel, caption, label, tooltip
from .cards import empty
from .portrait import draw_piece

_NUMBERS_ACROSS = 9
# A tally with no more numbers than this shares a line with its name.
_NUMBERS_BESIDE = 5
# So does one with a number more, if its name is no longer than this.
_SHORT_NAME = 20
_NUMBER = QSize(26, 24)
_TRAY_ACROSS, _TRAY_COUNTER = 6, 40

_PRESS = "Click it, or Tab to it and press Space."


def dress(widget: QAbstractButton, button: Button, key: str = "") -> None:
    key = key or button.key
    widget.setObjectName(button.id)
    widget.setText(caption(f"{button.label}  ({key})" if key else button.label))
    widget.setAccessibleName(", ".join(filter(None, (button.label, button.note))))
    why = f"{button.why[0]}." if button.why and not button.enabled else ""
    widget.setToolTip(tooltip(button.label, *(button.help or _PRESS).split("\n"), why))
    widget.setEnabled(button.enabled)
    # A click leaves the keyboard with the map.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class Refuser(QObject):
    """Reports clicks on buttons that are not enabled, so that they can say why; and which is pointed at."""

    # A button's id. `pointed` has none when the pointer or the focus leaves.
    pressed = Signal(str)
    pointed = Signal(str)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and not watched.property("enabled"):
            self.pressed.emit(watched.objectName())
        elif event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.pointed.emit(watched.objectName())
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.pointed.emit("")
        return False


class Tile(QAbstractButton):
    """A counter, a name and a note; or a number alone; or, in a tray, a counter over its note."""

    def __init__(self, button: Button, number: bool, tray: bool, wide: bool = False) -> None:
        super().__init__()
        self.button, self._number, self._tray, self._wide = button, number, tray, wide
        if number:
            self.setFixedSize(_NUMBER)
        elif tray:
            self.setFixedSize(_TRAY_COUNTER + 8, _TRAY_COUNTER + self.fontMetrics().height() + 5)
        else:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, button: Button) -> None:
        self.button = button
        dress(self, button)
        if self._number:
            self.setAccessibleName(button.help)
            self.setToolTip(tooltip(button.help, _PRESS))
        self.setCheckable(button.checked is not None)
        self.setChecked(bool(button.checked))
        self.update()

    def nextCheckState(self) -> None:
        """The presenter decides what is on."""

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        is_tall = (self.button.note or self.button.counter) and not self._wide
        return QSize(120, 2 * line + 6 if is_tall else line + (7 if self._wide else 11))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, c, button = QPainter(self), theme.colours(), self.button
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(1 if button.enabled else 0.45)
        pointed = button.enabled and (self.underMouse() or self.hasFocus())
        box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setPen(QColor(c.text if pointed else c.accent if button.checked else c.line))
        painter.setBrush(QColor(c.accent if button.checked else c.button))
        painter.drawRoundedRect(box, 4, 4)
        if button.piece and self._tray:
            draw_piece(painter, QRectF(2, 2, _TRAY_COUNTER + 4, _TRAY_COUNTER + 4), button.piece)
            box.setTop(_TRAY_COUNTER + 3)
        elif button.counter and self._tray:
            draw_counter(painter, QRectF(4.5, 4, _TRAY_COUNTER, _TRAY_COUNTER), button.counter)
            box.setTop(_TRAY_COUNTER + 3)
        elif button.counter:
            side = box.height() - 7
            draw_counter(painter, QRectF(4, 3.5, side, side), button.counter)
            box.setLeft(side + 3)
        box.adjust(*((0, 0, 0, 0) if self._number or self._tray else (6, 2, -3, -2)))
        name = f"{button.label}  ({button.key})" if button.key else button.label
        lines = [(name, c.text), (button.note, c.muted)] if button.note else [(name, c.text)]
        if self._tray:
            lines = [(button.note, c.text)]
        elif self._wide:
            painter.setPen(QColor("white" if button.checked else c.muted))
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, button.note)
            box.setRight(box.right() - self.fontMetrics().horizontalAdvance(button.note) - 6)
            lines = [(f"{button.key}   {button.label}".strip(), c.text)]
        box.setHeight(box.height() / len(lines))
        ragged = (button.counter or button.note or self._wide) and not self._tray
        across = Qt.AlignmentFlag.AlignLeft if ragged else Qt.AlignmentFlag.AlignHCenter
        for text, colour in lines:
            painter.setPen(QColor("white" if button.checked else colour))
            shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
            painter.drawText(box, across | Qt.AlignmentFlag.AlignVCenter, shown)
            box.translate(0, box.height())
        painter.end()


def buttons_of(sections: Sequence[Section]) -> Iterator[Button]:
    for section in sections:
        yield from section.buttons
        for tally in section.tallies:
            yield from tally.buttons


def _plan(section: Section) -> object:
    tallies = [(tally.name, [button.id for button in tally.buttons]) for tally in section.tallies]
    return section.title, section.words, [button.id for button in section.buttons], tallies


class Choices(QWidget):
    # A button's id.
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4)
        self.refuser = Refuser(self)
        self._plans: list[object] = []
        self._tiles: dict[str, Tile] = {}

    def present(self, sections: Sequence[Section]) -> None:
        # The same buttons stay the same widgets, and so keep the focus and the scroll position.
        if (plans := [_plan(section) for section in sections]) != self._plans:
            self._plans, self._tiles = plans, {}
            empty(self._column)
            for section in sections:
                self._add_section(section)
        for button in buttons_of(sections):
            self._tiles[button.id].present(button)

    def _add_section(self, section: Section) -> None:
        if section.title:
            title = label(section.title, "heading", wrap=True)
            title.setContentsMargins(0, 4, 0, 0)
            self._column.addWidget(title)
        if section.words:
            self._column.addWidget(label(section.words, "muted", wrap=True))
        if section.buttons:
            grid, across = self._add_grid(), _TRAY_ACROSS if section.tray else section.across
            across = 1 if section.wide else across
            for place, button in enumerate(section.buttons):
                grid.addWidget(self._tile(button, False, section.tray, section.wide), *divmod(place, across))
            for column in [across] if section.tray else range(across):
                grid.setColumnStretch(column, 1)
        for tally in section.tallies:
            grid, name = self._add_grid(), ElidedLabel(tally.name)
            beside = len(tally.buttons) <= _NUMBERS_BESIDE + (len(tally.name) <= _SHORT_NAME)
            grid.addWidget(name, 0, 0, 1, 1 if beside else _NUMBERS_ACROSS + 1)
            grid.setColumnStretch(0, 1)
            for place, button in enumerate(tally.buttons):
                row, column = divmod(place, _NUMBERS_ACROSS)
                grid.addWidget(self._tile(button, True), row + (not beside), column + 1)

    def _add_grid(self) -> QGridLayout:
        holder = QWidget()
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        self._column.addWidget(holder)
        return grid

    def _tile(self, button: Button, number: bool, tray: bool = False, wide: bool = False) -> Tile:
        tile = self._tiles[button.id] = Tile(button, number, tray, wide)
        tile.clicked.connect(self._choose)
        tile.installEventFilter(self.refuser)
        return tile

    def _choose(self) -> None:
        self.chosen.emit(self.sender().objectName())
