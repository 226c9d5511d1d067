"""The moment of a game at which a note was written."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..model.replay import Note
from .lines import Lines, Step


def moment(note: Note, lines: Lines) -> tuple[int, int] | None:
    """Its position and line, the present line if that passes through it. None if the game does not have it.

    A note that names only a turn belongs to the start of that turn."""
    if note.position is not None and note.line < len(lines.all):
        written = lines.all[note.line]
        if note.position < len(written):
            is_shared = lines.steps[note.position : note.position + 1] == [written[note.position]]
            return note.position, lines.index if is_shared else note.line
    for line in (lines.index, *range(len(lines.all))):
        for position, step in enumerate(lines.all[line]):
            if step.status.turn >= note.turn:
                return position, line
    return None


def after_cut(notes: Iterable[Note], before: Sequence[Sequence[Step]], lines: Lines) -> tuple[Note, ...]:
    """After a take-back, each note stays at its step, or goes to the last before it that is left."""
    places = {
        step: (position, line) for line, steps in enumerate(lines.all) for position, step in enumerate(steps)
    }

    def kept(note: Note) -> Note:
        if note.position is None or note.line >= len(before):
            return note
        steps = reversed(before[note.line][: note.position + 1])
        position, line = next(places[step] for step in steps if step in places)
        return note.changed(position=position, line=line, turn=lines.all[line][position].status.turn)

    return tuple(map(kept, notes))
