"""A unit type under edit in a window of its own, and controls that keep up with it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from ...edits.paths import Path, replaced
from ...model.designs import UnitDesign
from ..labels import caption, label
from ..theme import colour_chip
from .controls import Choice, DropDown
from .form import Form


def is_history_key(event: QEvent) -> bool:
    """Undo and redo are the scenario's, so a box must not claim their keys."""
    if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
        return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
    return False


class _Line(QLineEdit):
    def event(self, event: QEvent) -> bool:
        return not is_history_key(event) and super().event(event)


class _Count(QSpinBox):
    """Where it may be 0, that is shown as an empty box."""

    def textFromValue(self, value: int) -> str:
        return str(value or "")

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text) if text else 0

    def validate(self, text: str, position: int) -> Any:
        if not text and self.minimum() == 0:
            return QValidator.State.Acceptable, text, position
        return super().validate(text, position)

    def event(self, event: QEvent) -> bool:
        return not is_history_key(event) and super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Bench:
    """Its changes never rebuild the form, so the keyboard stays where it is."""

    # The colours of those choices that have one.
    chips: ClassVar[Mapping[Any, str]] = {}

    def __init__(self, form: Form, path: Path, prefix: str) -> None:
        """`path` is the design's, and `prefix` begins the name of each control."""
        self.form, self.path, self._prefix = form, path, prefix
        self.watch: Callable[[Callable[[], None]], None] = form.watch

    @property
    def design(self) -> UnitDesign:
        design: UnitDesign = self.form.get(self.path)
        return design

    def recall(self, what: str, otherwise: object) -> Any:
        return self.form.recall((*self.path, what), otherwise)

    def remember(self, what: str, value: object) -> None:
        self.form.remember((*self.path, what), value)
        self.form.refresh()

    def put_design(self, design: UnitDesign, what: str, typed: object = None) -> None:
        """Changes with the same `typed`, one after another, are one undo step."""
        form = self.form
        merge = None if typed is None else (self.path, typed)
        form.typing = True
        try:
            form.document.commit(f"Change {what}", replaced(form.scenario, self.path, design), merge)
        finally:
            form.typing = False
        # A change that was refused, or that changed nothing, must not stay on show.
        form.refresh()

    def named(self, widget: Any, name: str, what: str, help: str = "") -> Any:
        return self.form.named(widget, (self._prefix, name), what, help)

    def button(self, name: str, text: str, picture: str, run: Callable[[], None], help: str) -> QWidget:
        return self.form.button((self._prefix, name), text, picture, run, help)

    def number(
        self,
        name: str,
        what: str,
        limits: tuple[int, int],
        get: Callable[[], int],
        put: Callable[[int], None],
    ) -> QSpinBox:
        box = _Count()
        box.setRange(*limits)
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        box.setFixedWidth(box.fontMetrics().horizontalAdvance("000") + 30)
        box.valueChanged.connect(put)

        def update() -> None:
            if box.value() != get():
                with QSignalBlocker(box):
                    box.setValue(get())

        self.watch(update)
        self.named(box, name, what)
        return box

    def pick(
        self,
        name: str,
        what: str,
        choices: Sequence[Choice] | Callable[[], Sequence[Choice]],
        get: Callable[[], object],
        put: Callable[[Any], None],
    ) -> DropDown:
        box, shown = DropDown(snug=True), list[Choice]()
        box.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)

        def update() -> None:
            offered = list(choices() if callable(choices) else choices)
            values = [each[0] if each else each for each in offered]
            if offered != shown or get() not in values:
                shown[:] = offered
                box.fill(offered, get())
                for index, value in enumerate(values):
                    if value in self.chips:
                        box.setItemIcon(index, colour_chip(self.chips[value]))
            else:
                box.setCurrentIndex(values.index(get()))

        box.activated.connect(lambda: put(box.value))
        self.watch(update)
        self.named(box, name, what)
        return box

    def tick(
        self, name: str, text: str, help: str, get: Callable[[], bool], put: Callable[[bool], None]
    ) -> QWidget:
        box = QCheckBox(caption(text))
        box.clicked.connect(lambda: put(box.isChecked()))
        self.watch(lambda: box.setChecked(get()))
        self.named(box, name, text or help, help)
        return box

    def text(self, name: str, what: str, get: Callable[[], str], put: Callable[[str], None]) -> QLineEdit:
        box, shown = _Line(), list[str]()

        def update() -> None:
            # What is being typed stays as it is typed.
            if shown != [get()] and not box.isModified():
                box.setText(get())
            shown[:] = [get()]

        def typed(text: str) -> None:
            box.setModified(True)
            put(text)
            box.setModified(False)

        box.textEdited.connect(typed)
        self.watch(update)
        self.named(box, name, what)
        return box

    def rows(
        self, headings: Sequence[str], count: Callable[[], int], make: Callable[[int], Sequence[QWidget]]
    ) -> QWidget:
        """A table that grows and shrinks. A spare row is only hidden, and its controls still update."""
        table = QWidget()
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(5)
        for column, heading in enumerate(headings):
            grid.addWidget(label(heading, "muted"), 0, column)
        grid.setColumnStretch(len(headings), 1)
        made: list[Sequence[QWidget]] = []

        def update() -> None:
            while len(made) < count():
                before = made[-1][-1] if made else None
                made.append(make(len(made)))
                for column, cell in enumerate(made[-1]):
                    grid.addWidget(cell, len(made), column)
                    if before and cell.focusPolicy() & Qt.FocusPolicy.TabFocus:
                        QWidget.setTabOrder(before, cell)
                        before = cell
            for index, cells in enumerate(made):
                for cell in cells:
                    cell.setVisible(index < count())

        self.watch(update)
        return table

    def show_if(self, widget: QWidget, wanted: Callable[[], bool]) -> QWidget:
        def update() -> None:
            # Showing it before it has a parent would open a window.
            if widget.parent() or not wanted():
                widget.setVisible(wanted())

        self.watch(update)
        return widget
