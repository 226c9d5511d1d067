"""The die under edit, and controls that keep up with it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from ...art.diceland.icons import HUES
from ...art.diceland.look import Look
from ...edits.paths import Path, replaced
from ...model.designs import UnitDesign
from ...model.diceland.dice import Die, Face
from ...model.scenario import Scenario
from ...rulesets.diceland import soundness
from ...rulesets.diceland.facewords import INITIALS, colour_name
from ...rulesets.diceland.kinds import kinds
from .. import faces
from ..forms.controls import Choice, DropDown
from ..forms.form import Form
from ..labels import caption, label
from ..theme import colour_chip

COLOURS: list[Choice] = [(hue, f"{colour_name(hue).capitalize()} ({INITIALS[hue]})") for hue in HUES]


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
        # Undo and redo are the scenario's, not the box's.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class DieBench:
    """Its changes never rebuild the form, so the keyboard stays where it is."""

    def __init__(self, form: Form, path: Path) -> None:
        self.form, self.path = form, path
        self._checked: tuple[Scenario, list[soundness.Flaw]] | None = None

    @property
    def design(self) -> UnitDesign:
        design: UnitDesign = self.form.get(self.path)
        return design

    @property
    def stock(self) -> Die:
        return kinds().dice[self.design.like]

    @property
    def die(self) -> Die:
        return own if isinstance(own := self.design.blueprint, Die) else self.stock

    @property
    def place(self) -> int:
        """Of the chosen face."""
        return int(self.recall("face", 0))

    @property
    def face(self) -> Face:
        return self.die.faces[self.place]

    @property
    def look(self) -> Look:
        design, colour = self.design, faces.colour_of(self.form.scenario, self.form.toolbox.group)
        return Look(self.die, design.name, design.short, design.like, colour)

    @property
    def classes(self) -> list[str]:
        return soundness.classes(self.form.scenario)

    @property
    def flaws(self) -> list[soundness.Flaw]:
        if self._checked is None or self._checked[0] is not self.form.scenario:
            self._checked = self.form.scenario, soundness.flaws(self.die, self.classes)
        return self._checked[1]

    def recall(self, what: str, otherwise: object) -> Any:
        return self.form.recall((*self.path, what), otherwise)

    def remember(self, what: str, value: object) -> None:
        self.form.remember((*self.path, what), value)
        self.form.refresh()

    def choose(self, place: int) -> None:
        self.remember("face", place)

    def put(self, die: Die, what: str, typed: object = None) -> None:
        """Changes with the same `typed`, one after another, are one undo step."""
        self.put_design(self.design.changed(blueprint=None if die == self.stock else die), what, typed)

    def put_design(self, design: UnitDesign, what: str, typed: object = None) -> None:
        form = self.form
        merge = None if typed is None else (self.path, self.place, typed)
        form.typing = True
        try:
            form.document.commit(f"Change {what}", replaced(form.scenario, self.path, design), merge)
        finally:
            form.typing = False
        # A change that was refused, or that changed nothing, must not stay on show.
        form.refresh()

    def named(self, widget: Any, name: str, what: str, help: str = "") -> Any:
        return self.form.named(widget, ("die", name), what, help)

    def button(self, name: str, text: str, picture: str, run: Callable[[], None], help: str) -> QWidget:
        return self.form.button(("die", name), text, picture, run, help)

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

        self.form.watch(update)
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
                    if value in HUES:
                        box.setItemIcon(index, colour_chip(HUES[value]))
            else:
                box.setCurrentIndex(values.index(get()))

        box.activated.connect(lambda: put(box.value))
        self.form.watch(update)
        self.named(box, name, what)
        return box

    def tick(
        self, name: str, text: str, help: str, get: Callable[[], bool], put: Callable[[bool], None]
    ) -> QWidget:
        box = QCheckBox(caption(text))
        box.clicked.connect(lambda: put(box.isChecked()))
        self.form.watch(lambda: box.setChecked(get()))
        self.named(box, name, text or help, help)
        return box

    def text(self, name: str, what: str, get: Callable[[], str], put: Callable[[str], None]) -> QLineEdit:
        box, shown = QLineEdit(), list[str]()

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
        self.form.watch(update)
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

        self.form.watch(update)
        return table

    def show_if(self, widget: QWidget, wanted: Callable[[], bool]) -> QWidget:
        def update() -> None:
            # Showing it before it has a parent would open a window.
            if widget.parent() or not wanted():
                widget.setVisible(wanted())

        self.form.watch(update)
        return widget
