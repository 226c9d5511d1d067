"""Notes that are pinned to a moment of the game, and perhaps to a place."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from ....engine.display import Pick, Spot
from ....engine.moments import moment
from ....hexes import Hex
from ....maps.frame import Frame
from ....model.replay import Note
from ....model.tabletop import INCH
from ...labels import label
from ...mapview.shapes import point_of
from .. import ground
from ..narrator import turn_name
from ..pointing import Errand
from .notelist import NoteList
from .parts import IconButton, accepted, button, foot

if TYPE_CHECKING:
    from ..screen import PlayScreen

PIN_HELP = "A note on this moment and a place. Then click the place on the map."
PLAIN_HELP = "A note with no pin on the map."


class NotesPage(QWidget):
    def __init__(self, screen: PlayScreen, seek: Callable[[int, int], object]) -> None:
        super().__init__()
        self.setObjectName("notes")
        self._screen, self._seek = screen, seek
        self.list = NoteList(screen.view, screen.marks.layer(), self._go, self._tools)
        head = QHBoxLayout()
        head.setContentsMargins(6, 6, 6, 6)
        head.addWidget(button("pin_note", "Pin a note  (Q)", PIN_HELP, self.pin))
        head.addWidget(button("plain_note", "Note this moment", PLAIN_HELP, partial(self.write, None)))
        head.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(head)
        column.addWidget(self.list, 1)

    def pin(self) -> None:
        what = "hex" if self._frame else "place"
        prompt = f"Click the {what} that the note is about. Esc goes back to the game."
        self._screen.borrow(Errand(prompt, self._pin_to, lambda pick: "Pin a note here"))

    def write(self, at: Spot | None) -> None:
        screen, lines = self._screen, self._screen.match.lines
        note = Note(turn=screen.match.status.turn, position=lines.position, line=lines.index, text="")
        if isinstance(at, Hex):
            note = note.changed(at=screen.view.hexmap.frame.label(at))
        elif at is not None:
            note = note.changed(point=(round(at.x / INCH, 2), round(at.y / INCH, 2)))
        if written := self._ask(note):
            screen.conductor.set_notes((*screen.conductor.notes, written))
            screen.records.show_tab(self)

    def present(self) -> None:
        conductor = self._screen.conductor
        readable = (
            note
            for note in conductor.notes
            if not conductor.curtained
            and (note.side in (None, conductor.reader) or conductor.players.referee)
        )
        self.list.present(readable, conductor.match.lines)

    @property
    def _frame(self) -> Frame | None:
        view = self._screen.view
        return None if ground.is_open(view) else view.hexmap.frame

    def _pin_to(self, pick: Pick) -> None:
        self._screen.borrow(None)
        self.write(pick.spot)

    def _tools(self, number: int, note: Note) -> tuple[QWidget, ...]:
        edit, delete = partial(self._edit, note), partial(self._replace, note)
        return (
            IconButton(f"edit_note_{number}", "Edit the note", "pencil", edit),
            IconButton(f"delete_note_{number}", "Delete the note", "delete-outline", delete),
        )

    def _go(self, note: Note) -> None:
        screen, lines = self._screen, self._screen.match.lines
        if (place := moment(note, lines)) and place != (lines.position, lines.index):
            self._seek(*place)
        if (at := self.list.spot(note)) is not None:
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
        """Bots wait meanwhile."""
        conductor = self._screen.conductor
        owner = note.side or (conductor.reader if conductor.players.are_rivals else "")
        dialog = NoteDialog(self, note, self._frame, max(note.turn, conductor.match.status.turn), owner)
        was_paused, conductor.paused = conductor.paused, True
        written = dialog.note() if accepted(dialog) else None
        conductor.paused = was_paused
        return written


class NoteDialog(QDialog):
    """With an `owner`, the note may be kept from the other sides. An open table has no `frame`."""

    def __init__(self, parent: QWidget, note: Note, frame: Frame | None, last_turn: int, owner: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Note")
        self._note, self._frame, self._owner = note, frame, owner
        self.words = QPlainTextEdit(note.text, tabChangesFocus=True)
        self.words.setAccessibleName("The note")
        self.words.setPlaceholderText("What should the designer know? Ctrl+Enter keeps the note.")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.accept)
        self.turn = QSpinBox(maximum=last_turn)
        self.turn.setSpecialValueText(turn_name(0))
        self.turn.setValue(note.turn)
        self.place = QLineEdit(note.at or "", placeholderText="None")
        self.private = QCheckBox("Only my side may read it")
        self.private.setChecked(bool(owner and (note.side or not note.text)))
        self.words.setToolTip("It is saved with the game, for whoever you send that to")
        self.turn.setAccessibleName("Turn")
        self.turn.setToolTip("Change it to move the note to the start of another turn")
        self.place.setAccessibleName("Hex")
        self.place.setToolTip("Where its pin goes on the map. Leave it empty for no pin")
        self.private.setToolTip("A referee can still read it")
        self.fault = label("", "error", wrap=True)
        form = QFormLayout(self)
        form.addRow(self.words)
        form.addRow("&Turn", self.turn)
        form.addRow("&Hex", self.place)
        form.setRowVisible(self.place, frame is not None)
        if owner:
            form.addRow(self.private)
        form.addRow(self.fault)
        form.addRow(foot(self, "Keep the note"))
        form.setRowVisible(self.fault, False)
        self._form = form
        self.resize(420, 260)

    def note(self) -> Note:
        frame, note = self._frame, self._note
        at = frame.find(self.place.text().strip()) if frame else None
        if self.turn.value() != note.turn:
            note = note.changed(turn=self.turn.value(), position=None, line=0)
        return note.changed(
            at=frame.label(at) if frame and at is not None else None,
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
