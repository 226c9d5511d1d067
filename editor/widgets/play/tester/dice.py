"""Dice that are entered by hand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from ....engine.throws import MOST_FORESEEN, Rehearsal, Throw
from ...labels import caption, label
from .parts import accepted, button

_WIDTH = 470


def ask_dice(parent: QWidget, rehearsal: Rehearsal, who: str) -> Sequence[int] | None:
    """None if the action is called off. Raises IllegalAction."""
    first = rehearsal.after(())
    if first is None:
        return ()
    dialog = DiceDialog(parent, rehearsal, first, who)
    # Low down, so that the fight stays in sight.
    dialog.adjustSize()
    dialog.move(
        parent.mapToGlobal(
            QPoint((parent.width() - dialog.width()) // 2, parent.height() - dialog.height() - 30)
        )
    )
    return dialog.rolls if accepted(dialog) else None


class DiceDialog(QDialog):
    """Asks for one die after another until the action has all that it needs."""

    def __init__(self, parent: QWidget, rehearsal: Rehearsal, first: Throw, who: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Enter the dice")
        self.setMinimumWidth(_WIDTH)
        self._rehearsal, self._throw = rehearsal, first
        self.rolls: list[int] = []
        self.purpose, self.progress = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self._who = who
        self._faces = [
            button(f"face_{face}", "", f"Press {face}.", partial(self._enter, face))
            for face in range(1, MOST_FORESEEN + 1)
        ]
        self._number = QSpinBox(minimum=1)
        self._number.setObjectName("face")
        self._number.setAccessibleName("The roll")
        self._give = button("give_face", "Enter", "", lambda: self._enter(self._number.value()))
        self._back = button("die_back", "Back", "Takes back the last die.  (Backspace)", self._take_back)
        faces = QHBoxLayout()
        for each in self._faces:
            each.setMinimumSize(60, 52)
            faces.addWidget(each)
        faces.addWidget(self._number)
        faces.addWidget(self._give)
        foot = QHBoxLayout()
        foot.addWidget(self._back)
        foot.addStretch()
        help = "The program rolls whatever else this action needs.  (R)"
        foot.addWidget(button("roll_rest", "Roll for me", help, self.accept))
        foot.addWidget(button("no_dice", "Cancel", "Nothing happens, and a bot is paused.", self.reject))
        column = QVBoxLayout(self)
        column.addWidget(self.purpose)
        column.addWidget(self.progress)
        column.addLayout(faces)
        column.addSpacing(6)
        column.addLayout(foot)
        self._present(first)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, typed = event.key(), self._throw.faces > MOST_FORESEEN
        if typed and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._give.click()
        elif not typed and 1 <= key - Qt.Key.Key_0 <= self._throw.faces:
            self._enter(key - Qt.Key.Key_0)
        elif key == Qt.Key.Key_Backspace:
            self._back.click()
        elif key == Qt.Key.Key_R:
            self.accept()
        else:
            super().keyPressEvent(event)

    def _enter(self, face: int) -> None:
        self.rolls.append(face)
        self._go_on()

    def _take_back(self) -> None:
        self.rolls.pop()
        self._go_on()

    def _go_on(self) -> None:
        if throw := self._rehearsal.after(self.rolls):
            self._present(throw)
        else:
            self.accept()

    def _present(self, throw: Throw) -> None:
        self._throw, typed = throw, throw.faces > MOST_FORESEEN
        self.purpose.setText(throw.purpose or f"The rules call for a roll from 1 to {throw.faces}.")
        notes = [self._who, f"Die {throw.number} of {throw.of}." * (throw.of > 1)]
        notes += [f"Entered so far: {', '.join(map(str, self.rolls))}."] * bool(self.rolls)
        self.progress.setText(" ".join(filter(None, notes)))
        for face, each in enumerate(self._faces, 1):
            each.setVisible(not typed and face <= throw.faces)
            outcome = throw.outcomes[face - 1 : face]
            each.setText(caption("\n".join((str(face), *outcome))))
        self._number.setMaximum(throw.faces)
        self._number.setVisible(typed)
        self._give.setVisible(typed)
        self._back.setEnabled(bool(self.rolls))
        (self._number if typed else self).setFocus()
        self._number.selectAll()
