"""The record sheet under edit, and controls bound to its fields."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QGridLayout, QPushButton, QVBoxLayout, QWidget

from ...edits.paths import Path, replaced, value_at
from ...model.forces import Unit
from ...model.shellshock.sheet import RecordSheet
from ...rulesets.shellshock import faces as sheets
from ...rulesets.shellshock import sheetedits as edits
from ...rulesets.shellshock import soundness
from ...rulesets.shellshock.kinds import kinds
from .. import faces
from ..forms.bench import Bench, is_history_key
from ..forms.controls import Choice, NumberBox
from ..forms.form import Form, name_of_path
from ..forms.layout import Piece
from ..labels import label, tooltip
from .hints import hint

PREFIX = "sheet"


class _Figure(NumberBox):
    """Small enough for a table. The arrow keys step it, and a click selects it to be typed over."""

    def __init__(self, value: float, lowest: int, highest: int, decimals: int) -> None:
        super().__init__(value, lowest, highest, decimals)
        self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(
            self.fontMetrics().horizontalAdvance("0" * max(len(str(highest)), 3 + decimals)) + 16
        )
        self.lineEdit().installEventFilter(self)

    def event(self, event: QEvent) -> bool:
        return not is_history_key(event) and super().event(event)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease and not self.lineEdit().hasSelectedText():
            self.selectAll()
        return False


class SheetBench(Bench):
    def __init__(self, form: Form, path: Path) -> None:
        super().__init__(form, path, PREFIX)
        self._checked: dict[RecordSheet, list[soundness.Flaw]] = {}
        # In a list, so that the benches of its parts share it.
        self._shown = [form.scenario]
        form.watch(self._keep_up)

    def _keep_up(self) -> None:
        self._shown[0] = self.form.scenario

    @property
    def is_stale(self) -> bool:
        """Undo is replacing its controls. One that is half typed in reports that as it loses the focus."""
        return self._shown[0] is not self.form.scenario

    @property
    def stock(self) -> RecordSheet:
        return kinds().vehicles[self.design.like].sheet

    @property
    def record(self) -> RecordSheet:
        return own if isinstance(own := self.design.blueprint, RecordSheet) else self.stock

    @property
    def picture(self) -> sheets.VehicleSheet:
        design, colour = self.design, faces.colour_of(self.form.scenario, self.form.toolbox.group)
        sheet = sheets.sheet(kinds((design,)), Unit(id=design.id, type=design.id), colour)
        assert sheet is not None
        return sheet

    @property
    def flaws(self) -> list[soundness.Flaw]:
        if (record := self.record) not in self._checked:
            self._checked.clear()
            self._checked[record] = soundness.flaws(record)
        return self._checked[record]

    def get(self, field: Path) -> Any:
        return value_at(self.record, field)

    def put(self, record: RecordSheet, what: str, typed: object = None) -> None:
        self.put_design(self.design.changed(blueprint=None if record == self.stock else record), what, typed)

    def set(self, field: Path, value: object, typed: bool = False) -> None:
        self.put(replaced(self.record, field, value), "record sheet", field if typed else None)

    def named(self, widget: Any, name: str, what: str, help: str = "") -> Any:
        super().named(widget, name, what, help)
        if not help and (usual := hint(name)):
            widget.setToolTip(tooltip(what, usual))
        if isinstance(widget, QPushButton):
            widget.setAutoDefault(False)
        return widget

    def button(self, name: str, text: str, picture: str, run: Callable[[], None], help: str) -> QWidget:
        """Enter in a field must not press it."""
        button: QWidget = self.named(super().button(name, text, picture, run, help), name, text, help)
        return button

    def part(self, shape: Callable[[], object], build: Callable[[SheetBench], QWidget]) -> QWidget:
        """Controls that are made afresh, on a bench of their own, whenever `shape` changes."""
        holder, shapes, updates = QWidget(), list[object](), list[Callable[[], None]]()
        layout = QVBoxLayout(holder)
        layout.setContentsMargins(0, 0, 0, 0)
        inner = copy(self)

        def watch(update: Callable[[], None]) -> None:
            update()
            updates.append(update)

        def refresh() -> None:
            if shapes == [shape()]:
                for update in updates:
                    update()
                return
            shapes[:], updates[:] = [shape()], []
            focus = QApplication.focusWidget()
            name = focus.objectName() if focus and holder.isAncestorOf(focus) else ""
            if (item := layout.takeAt(0)) and (old := item.widget()):
                if name:
                    holder.setFocus()
                # The control that made the change may still be handling its event.
                for each in old.findChildren(QWidget):
                    each.setObjectName("")
                    each.blockSignals(True)
                old.hide()
                old.deleteLater()
            layout.addWidget(new := build(inner))
            new.show()
            if name and (again := new.findChild(QWidget, name)):
                again.setFocus()

        inner.watch = watch
        self.watch(refresh)
        return holder

    def figure(
        self,
        field: Path,
        what: str,
        limits: tuple[int, int] = (0, 999),
        *,
        help: str = "",
        decimals: int = 0,
        get: Callable[[], float] | None = None,
        put: Callable[[Any], None] | None = None,
    ) -> NumberBox:
        """Without `get` and `put`, it shows and changes the field itself."""
        read = get or (lambda: self.get(field))
        write = put or (lambda value: self.set(field, value, typed=True))
        box = _Figure(read(), *limits, decimals)
        box.valueChanged.connect(lambda: None if self.is_stale else write(box.number))

        def update() -> None:
            if box.value() != read():
                with QSignalBlocker(box):
                    box.setValue(read())

        self.watch(update)
        self.named(box, name_of_path(field), what, help)
        return box

    def words(self, field: Path, what: str) -> QWidget:
        name = name_of_path(field)
        box = self.text(name, what, lambda: self.get(field), lambda text: self.set(field, text, typed=True))
        box.setCursorPosition(0)
        return box

    def choice(
        self, field: Path, what: str, choices: Sequence[Choice] | Callable[[], Sequence[Choice]]
    ) -> QWidget:
        name = name_of_path(field)
        return self.pick(name, what, choices, lambda: self.get(field), lambda value: self.set(field, value))

    def flag(self, field: Path, text: str, help: str) -> QWidget:
        return self.tick(
            name_of_path(field), text, help, lambda: self.get(field), lambda on: self.set(field, on)
        )

    def letter(self, item: Path) -> QWidget:
        """It changes once it is typed in full, since a letter on the way may be another item's."""

        def finish() -> None:
            if self.is_stale:
                return
            typed = box.text()
            box.setModified(False)
            if typed.isascii() and typed.isalpha() and typed != self.get(item).letter:
                self.put(edits.relettered(self.record, item, typed), "letter")
            box.setText(self.get(item).letter)

        box = self.text(
            name_of_path((*item, "letter")), "Letter", lambda: self.get(item).letter, lambda text: None
        )
        box.setMaxLength(2)
        box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        box.setFixedWidth(box.fontMetrics().horizontalAdvance("WW") + 10)
        box.editingFinished.connect(finish)
        return box

    def remover(self, item: Path, what: str, without: Callable[[], RecordSheet] | None = None) -> QWidget:
        def remove() -> None:
            self.put(without() if without else edits.without_item(self.record, item), "record sheet")

        return self.form.tool((PREFIX, *item, "remove"), f"Remove {what}", "close", remove)

    def adder(self, field: Path, text: str, help: str, added: Callable[[], RecordSheet]) -> QWidget:
        """It is disabled while the list is full."""
        button = self.button(
            name_of_path(field), text, "plus", lambda: self.put(added(), "record sheet"), help
        )
        self.watch(lambda: button.setEnabled(edits.has_room(self.get(field[:-1]), str(field[-1]))))
        return button


def grid(*rows: Sequence[Piece], stretch: int | None = None) -> QWidget:
    """Text is a caption. The column `stretch` takes the spare width; without one, all keep to the left."""
    widget = QWidget()
    layout = QGridLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(6)
    layout.setVerticalSpacing(3)
    for line, cells in enumerate(rows):
        for index, cell in enumerate(cells):
            if isinstance(cell, str) and not line and index and stretch is None:
                layout.addWidget(label(cell, "muted"), line, index, Qt.AlignmentFlag.AlignHCenter)
            elif cell is not None:
                layout.addWidget(
                    label(cell, "" if line else "muted") if isinstance(cell, str) else cell, line, index
                )
    layout.setColumnStretch(layout.columnCount() if stretch is None else stretch, 1)
    return widget
