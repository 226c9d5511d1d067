"""Qt's controls, adjusted for a narrow, scrolling form."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAccessible, QFocusEvent, QKeyEvent, QPaintEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
    QWidgetAction,
)

from ..labels import caption
from .layout import column, row

# A value and its words; None is a dividing line.
Choice = tuple[Any, str] | None
_LINE = object()


class Ask:
    """The value of a choice that puts a question, as "New zone…" does."""


def offers(choices: Sequence[Choice], value: object) -> bool:
    return any(choice and choice[0] == value for choice in choices)


def including(choices: Sequence[Choice], current: object, words: str) -> Sequence[Choice]:
    """The choices, with the current value under these words if it is not among them."""
    return choices if offers(choices, current) else [*choices, (current, words)]


class DropDown(QComboBox):
    def __init__(self, choices: Sequence[Choice] = (), current: object = None, snug: bool = False) -> None:
        """A snug one is as wide as its longest choice; the others share the room that there is."""
        super().__init__()
        self._values: list[Any] = []
        self._face = ""
        self._snug = snug
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        if snug:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        else:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.fill(choices, current)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def fill(self, choices: Sequence[Choice], current: object) -> None:
        """A current value that is not among the choices is shown as missing, never swapped for another."""
        self.clear()
        self._values = [choice[0] if choice else _LINE for choice in choices]
        self.addItems([choice[1] for choice in choices if choice])
        for index, choice in enumerate(choices):
            if choice is None:
                self.insertSeparator(index)
        if current not in self._values and (choices or current is not None):
            self.addItem(f"Missing: {current}")
            self._values.append(current)
        self._start_at(self._values.index(current) if self._values else -1)

    def _start_at(self, index: int) -> None:
        self.setCurrentIndex(index)

    def sizeHint(self) -> QSize:
        if self._snug:
            return super().sizeHint()
        # Qt's own way to ask for this would build the pop-up list too soon for a `FormDropDown`.
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        metrics = self.fontMetrics()
        text = QSize(metrics.averageCharWidth() * 6, max(metrics.height(), 14) + 2)
        return self.style().sizeFromContents(QStyle.ContentsType.CT_ComboBox, option, text, self)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def shrink(self, face: str) -> None:
        """Closed, it then shows just this, whatever is chosen."""
        self._face = face
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(face) + 32)

    def paintEvent(self, event: QPaintEvent) -> None:
        option: Any = QStyleOptionComboBox()
        self.initStyleOption(option)
        box = QStyle.ComplexControl.CC_ComboBox
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self._face or self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        painter.drawComplexControl(box, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 40)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a form must not change what passes under the pointer.
        event.ignore()


class FormDropDown(DropDown):
    """It shows its choice, but gives it to Qt only once it is used or a screen reader may ask.

    That is when Qt builds the pop-up list, which costs more than the box itself.
    """

    _pending: int | None = None

    def fill(self, choices: Sequence[Choice], current: object) -> None:
        # With a placeholder, Qt does not choose the first item.
        self.setPlaceholderText(" ")
        super().fill(choices, current)

    def _start_at(self, index: int) -> None:
        self._pending = index
        if self.hasFocus() or (self.isVisible() and QAccessible.isActive()):
            self._take_choice()

    def _take_choice(self) -> None:
        if self._pending is not None:
            index, self._pending = self._pending, None
            self.setCurrentIndex(index)

    def currentIndex(self) -> int:
        return super().currentIndex() if self._pending is None else self._pending

    def currentText(self) -> str:
        return self.itemText(self.currentIndex())

    def changeEvent(self, event: QEvent) -> None:
        if self._pending is None or event.type() != QEvent.Type.StyleChange:
            super().changeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if QAccessible.isActive():
            self._take_choice()
        super().showEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._take_choice()
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._take_choice()
        super().keyPressEvent(event)

    def showPopup(self) -> None:
        self._take_choice()
        super().showPopup()


class NumberBox(QDoubleSpinBox):
    """Shows 12 as 12, and 12.5 as 12.5."""

    def __init__(self, value: float, lowest: float, highest: float, decimals: int = 0) -> None:
        super().__init__()
        # A figure from a file may be finer than the box would ask for.
        self.setDecimals(max(decimals, len(f"{value:.6f}".rstrip("0").partition(".")[2])))
        self.setRange(min(lowest, value), max(highest, value))
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, ("-0000", self.text()))) + 28)

    @property
    def number(self) -> int | float:
        return int(self.value()) if self.value().is_integer() else self.value()

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}".replace(".", self.locale().decimalPoint())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TickList(QMenu):
    """It stays open while boxes are ticked, and reports them once, as it closes."""

    def __init__(
        self, parent: QWidget, names: Mapping[str, str], ticked: set[str], done: Callable[[set[str]], None]
    ) -> None:
        super().__init__(parent)
        self.boxes = {key: QCheckBox(caption(name)) for key, name in names.items()}
        self._tick(ticked)
        everything, nothing = QPushButton("All"), QPushButton("None")
        everything.clicked.connect(lambda: self._tick(set(names)))
        nothing.clicked.connect(lambda: self._tick(set()))
        panel = column(*self.boxes.values(), row(everything, nothing))
        panel.setContentsMargins(8, 6, 8, 6)
        action = QWidgetAction(self)
        action.setDefaultWidget(panel)
        self.addAction(action)

        def report() -> None:
            now = {key for key, box in self.boxes.items() if box.isChecked()}
            if now != ticked:
                done(now)

        # Later, because the form that holds this menu is rebuilt by the change.
        self.aboutToHide.connect(lambda: QTimer.singleShot(0, self, report))

    def _tick(self, keys: set[str]) -> None:
        for key, box in self.boxes.items():
            box.setChecked(key in keys)
