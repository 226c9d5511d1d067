"""Notes that are pinned to a turn and a hex."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from ....engine.display import Pick
from ....hexes import Hex
from ....maps.frame import Frame
from ....model.replay import Note
from ...labels import label
from ...mapview.shapes import point_of
from ..cards import empty
from ..narrator import turn_name
from ..orders import scrolling
from ..pointing import Errand
from .parts import IconButton, accepted, button, foot

if TYPE_CHECKING:
    from ..screen import PlayScreen

_PIN = "#7a3fd1"
_ON_A_PIN = 32


class NotesPage(QWidget):
    def __init__(self, screen: PlayScreen, go_to_turn: Callable[[int], object]) -> None:
        super().__init__()
        self.setObjectName("notes")
        self._screen, self._go_to_turn = screen, go_to_turn
        self._layer = screen.marks.layer()
        # The words on the map, by hex.
        self.pins: dict[Hex, str] = {}
        self._listed: list[Note] | None = None
        cards = QWidget()
        self._cards = QVBoxLayout(cards)
        self._cards.setContentsMargins(0, 0, 0, 0)
        head = QHBoxLayout()
        head.addWidget(button("pin_note", "Pin a note  (Q)", "Then click its hex.", self.pin))
        head.addWidget(
            button("plain_note", "Note this turn", "A note with no hex.", partial(self.write, None))
        )
        head.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 6, 6, 6)
        column.addLayout(head)
        column.addWidget(scrolling(cards), 1)

    def pin(self) -> None:
        prompt = "Click the hex that the note is about. Esc goes back to the game."
        self._screen.borrow(Errand(prompt, self._pin_to, lambda pick: "Pin a note here"))

    def write(self, at: Hex | None) -> None:
        screen = self._screen
        place = None if at is None else self._frame.label(at)
        if note := self._ask(Note(turn=screen.match.status.turn, at=place, text="")):
            screen.conductor.set_notes((*screen.conductor.notes, note))
            screen.records.show_tab(self)

    def present(self) -> None:
        conductor, turn = self._screen.conductor, self._screen.match.status.turn
        readable = [
            note
            for note in sorted(conductor.notes, key=lambda note: note.turn)
            if not conductor.curtained
            and (note.side in (None, conductor.reader) or conductor.players.referee)
        ]
        if readable != self._listed:
            self._listed = readable
            self._list(readable)
        lines: dict[Hex, list[str]] = {}
        for number, note in enumerate(readable, 1):
            if note.at and (at := self._frame.find(note.at)) is not None:
                # Only this turn's notes are spelt out, or the words would bury the map.
                words = f": {_opening(note.text)}" * (note.turn == turn)
                lines.setdefault(at, []).append(f"Note {number}{words}")
        if (pins := {at: "\n".join(each) for at, each in lines.items()}) != self.pins:
            self.pins = pins
            self._layer.clear()
            for at, text in pins.items():
                self._layer.tag(at, text, _PIN, below=False)

    @property
    def _frame(self) -> Frame:
        return self._screen.view.hexmap.frame

    def _pin_to(self, pick: Pick) -> None:
        self._screen.borrow(None)
        self.write(pick.hex)

    def _list(self, notes: list[Note]) -> None:
        empty(self._cards)
        for number, note in enumerate(notes, 1):
            self._cards.addWidget(self._card(number, note))
        if not notes:
            self._cards.addWidget(label("Notes are kept with the saved game and its replay.", "muted", True))
        self._cards.addStretch()

    def _card(self, number: int, note: Note) -> QWidget:
        where = ", ".join(filter(None, (turn_name(note.turn), note.at)))
        head = QHBoxLayout()
        help = "Goes to that turn and hex. The game is kept."
        head.addWidget(button(f"go_note_{number}", f"{number}. {where}", help, partial(self._go, note)))
        head.addWidget(label("Private" * bool(note.side), "muted"), 1)
        head.addWidget(
            IconButton(f"edit_note_{number}", "Edit the note", "pencil", partial(self._edit, note))
        )
        delete = partial(self._replace, note)
        head.addWidget(IconButton(f"delete_note_{number}", "Delete the note", "delete-outline", delete))
        card = QFrame()
        card.setProperty("role", "card")
        column = QVBoxLayout(card)
        column.setContentsMargins(6, 4, 4, 6)
        column.setSpacing(2)
        column.addLayout(head)
        text = label(note.text, wrap=True)
        # A long word must not push the buttons out of sight.
        text.setMinimumWidth(1)
        column.addWidget(text)
        return card

    def _go(self, note: Note) -> None:
        screen = self._screen
        if note.turn != screen.match.status.turn:
            self._go_to_turn(note.turn)
        if note.at and (at := self._frame.find(note.at)) is not None:
            screen.view.look_at(point_of(at))
            screen.pointing.put_cursor(at)
        screen.view.setFocus()

    def _edit(self, note: Note) -> None:
        if new := self._ask(note):
            self._replace(note, new)

    def _replace(self, note: Note, *new: Note) -> None:
        notes = list(self._screen.conductor.notes)
        index = notes.index(note)
        self._screen.conductor.set_notes((*notes[:index], *new, *notes[index + 1 :]))

    def _ask(self, note: Note) -> Note | None:
        conductor = self._screen.conductor
        owner = note.side or (conductor.reader if conductor.players.are_rivals else "")
        dialog = NoteDialog(self, note, self._frame, max(note.turn, conductor.match.status.turn), owner)
        return dialog.note() if accepted(dialog) else None


class NoteDialog(QDialog):
    """With an `owner`, the note may be kept from the other sides."""

    def __init__(self, parent: QWidget, note: Note, frame: Frame, last_turn: int, owner: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Note")
        self._frame, self._owner = frame, owner
        self.words = QPlainTextEdit(note.text, tabChangesFocus=True)
        self.words.setAccessibleName("The note")
        self.turn = QSpinBox(maximum=last_turn)
        self.turn.setSpecialValueText(turn_name(0))
        self.turn.setValue(note.turn)
        self.place = QLineEdit(note.at or "", placeholderText="None")
        self.private = QCheckBox("Only my side may read it")
        self.private.setChecked(bool(owner and (note.side or not note.text)))
        self.words.setToolTip("It is saved with the game, for whoever you send that to")
        self.turn.setAccessibleName("Turn")
        self.turn.setToolTip("The note is marked at this turn on the timeline")
        self.place.setAccessibleName("Hex")
        self.place.setToolTip("Where its pin goes on the map. Leave it empty for no pin")
        self.private.setToolTip("A referee can still read it")
        self.fault = label("", "error", wrap=True)
        form = QFormLayout(self)
        form.addRow(self.words)
        form.addRow("&Turn", self.turn)
        form.addRow("&Hex", self.place)
        if owner:
            form.addRow(self.private)
        form.addRow(self.fault)
        form.addRow(foot(self, "Keep the note"))
        form.setRowVisible(self.fault, False)
        self._form = form
        self.resize(420, 260)

    def note(self) -> Note:
        at = self._frame.find(self.place.text().strip())
        return Note(
            turn=self.turn.value(),
            at=None if at is None else self._frame.label(at),
            text=self.words.toPlainText().strip(),
            side=self._owner if self.private.isChecked() else None,
        )

    def accept(self) -> None:
        note, place = self.note(), self.place.text().strip()
        if note.text and (note.at or not place):
            super().accept()
        else:
            self.fault.setText(f"“{place}” is not a hex of this map." if note.text else "The note is empty.")
            self._form.setRowVisible(self.fault, True)


def _opening(text: str) -> str:
    short = shorten(text, _ON_A_PIN, placeholder="…")
    return short if short != "…" else f"{text[:_ON_A_PIN]}…"
