"""A form in a window of its own, for what needs more room than Properties has."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ...edits.paths import Path
from ...model.limits import MAX_EXPRESSION_DEPTH
from ..labels import tooltip
from .form import Form

# Each card or indent is one deeper. Properties has room for so many, and a window starts with more to spare.
DEEPEST = 2
ROOMY = -4
_STEPS = ("Undo", "Redo")


def can_nest(path: Path) -> bool:
    """A file holds expressions only so deep, and the innermost may yet have a zone of several levels."""
    return sum(step in ("conditions", "terms", "of", "unless") for step in path) < MAX_EXPRESSION_DEPTH - 12


class PopOut(QDialog):
    """Its changes go straight into the scenario. Undo and redo reach only the changes made in it."""

    def __init__(self, parent: QWidget, form: Form, title: str, build: Callable[[Form], QWidget]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._form, self._build = form, build
        history = form.document.history
        self._opened_at = history.index()
        self._has_undone = False
        self.area = QScrollArea()
        self.area.setWidgetResizable(True)
        self.area.setFrameShape(QFrame.Shape.NoFrame)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.setToolTip(tooltip("Your changes are already in the scenario."))
        buttons.rejected.connect(self.reject)
        self._steps = [buttons.addButton(name, QDialogButtonBox.ButtonRole.ResetRole) for name in _STEPS]
        for button, run in zip(self._steps, (self._undo, self._redo), strict=True):
            button.setToolTip(tooltip(f"{button.text()} a change made in this window"))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(run)
        history.indexChanged.connect(self._offer_steps)
        self._offer_steps()
        layout = QVBoxLayout(self)
        layout.addWidget(self.area)
        layout.addWidget(buttons)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)
        QShortcut(QKeySequence.StandardKey.Redo, self).activated.connect(self._redo)
        form.document.changed.connect(self._follow)
        self._rebuild()
        self.resize(self.fontMetrics().averageCharWidth() * 80, 520)

    def done(self, result: int) -> None:
        if self.isVisible():
            self._form.document.changed.disconnect(self._follow)
            self._form.document.history.indexChanged.disconnect(self._offer_steps)
        super().done(result)

    def _offer_steps(self) -> None:
        history, (undo, redo) = self._form.document.history, self._steps
        undo.setEnabled(history.index() > self._opened_at)
        redo.setEnabled(self._has_undone and history.canRedo())

    def _undo(self) -> None:
        history = self._form.document.history
        # An earlier step might take away what this window shows.
        if history.index() > self._opened_at:
            self._has_undone = True
            history.undo()

    def _redo(self) -> None:
        if self._has_undone:
            self._form.document.history.redo()

    def _follow(self) -> None:
        if self._form.typing:
            self._form.refresh()
        else:
            self._rebuild()

    def _rebuild(self) -> None:
        focus = QApplication.focusWidget()
        name = focus.objectName() if focus and self.area.isAncestorOf(focus) else ""
        scrolled = self.area.verticalScrollBar().value()
        # The control that made the change may still be handling its event.
        if old := self.area.takeWidget():
            old.setParent(self.parentWidget())
            old.hide()
            old.deleteLater()
        self._form = Form(self._form.document, self._form.toolbox)
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 0, 4, 0)
        layout.addWidget(self._build(self._form))
        layout.addStretch()
        self.area.setWidget(page)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self.area.verticalScrollBar().setValue(scrolled)
        if name and (again := page.findChild(QWidget, name)):
            again.setFocus()


def pop_out(form: Form, path: Path, text: str, title: str, build: Callable[[Form], QWidget]) -> QWidget:
    """A button that opens the form. `build` is given a fresh `Form` after each change."""
    button = form.button(
        path,
        text,
        "open-in-new",
        lambda: PopOut(button.window(), form, title, build).open(),
        "Edit it in a window of its own, where there is more room",
    )
    return button
