"""Going on with a saved game, or with a replay from any point."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QVBoxLayout, QWidget

from ....engine.bots import read_name
from ....engine.history import History
from ....engine.rematch import rivals
from ....engine.replay import BadRecording
from ....model.errors import InputError
from ....model.problems import counted
from ....model.replay import Replay, Sitting
from ... import theme
from ...labels import caption, label
from ..narrator import turn_name
from ..seating import Saved, Seating
from ..seats import hand_over

_TOGETHER, _WATCH = " together", " watch"
_HELP = {
    _TOGETHER: "Everyone takes their turns at this computer",
    _WATCH: "Nobody plays, and you see what each side had hidden",
}


def awaits_people(replay: Replay) -> bool:
    """It was saved at the play-test screen, and is not just there to be watched."""
    sitting = replay.sitting
    if sitting is None:
        return False
    is_half = sitting.rematch and sitting.first is None
    # A tester goes back through a finished game to write notes, not to play it again.
    is_rewound = sitting.position is not None and not replay.notes
    return sitting.by_file or is_half or is_rewound or not replay.result.finished


def resumed(
    parent: QWidget, replay: Replay, match: History, path: Path | None
) -> Seating | Literal["watch"] | None:
    """Asks who is at the screen. `match` is at the end of its line. Raises BadRecording."""
    for side, name in replay.bots.items():
        try:
            read_name(match.ruleset, name)
        except InputError as error:
            raise BadRecording(f"bots.{side}", str(error)) from error
    dialog = _Joining(parent, replay, match)
    answer = dialog.answer if dialog.exec() else None
    dialog.deleteLater()
    if answer is None or answer == _WATCH:
        return "watch" if answer else None
    seating = _seating(Saved(replay, match, path))
    if answer != _TOGETHER:
        others = (match.seat(side) for side in dialog.people if side != answer)
        return replace(seating, absent=tuple(others))
    if replay.sitting and replay.sitting.position is not None:
        match.seek(replay.sitting.position)
    return seating


def played_on(parent: QWidget, replay: Replay, match: History, position: int, line: int) -> Seating | None:
    """Asks for the players. Whoever has watched a game that people have yet to finish has seen it all."""
    people = sum(side.id not in replay.bots for side in replay.scenario.sides if not side.neutral)
    if people > 1 and not replay.result.finished:
        replay = replay.changed(refereed=True)
    if replay.sitting and line != replay.line:
        replay = replay.changed(sitting=replay.sitting.changed(clocks={}, new_seed=None))
    seating = _seating(Saved(replay, match, None, at_once=True))
    match.seek(position, line)
    bots = {seat: name for seat, name in seating.bots.items() if people or seat != match.status.seat}
    chosen = hand_over(parent, match, bots)
    return chosen and replace(seating, bots=chosen[0], absent=chosen[1])


def _seating(saved: Saved) -> Seating:
    replay, match = saved.replay, saved.match
    sitting, is_match = replay.sitting or Sitting(), bool(rivals(replay.scenario))
    bots = {match.seat(side): name for side, name in replay.bots.items()}
    first = sitting.first if is_match else None
    return Seating(bots, replay.seed, rematch=sitting.rematch and is_match, first=first, saved=saved)


class _Joining(QDialog):
    def __init__(self, parent: QWidget, replay: Replay, match: History) -> None:
        super().__init__(parent)
        self.setObjectName("joining")
        self.setWindowTitle("Saved game")
        self.setMinimumWidth(380)
        self.answer = ""
        sides = {side.id: side for side in replay.scenario.sides if not side.neutral}
        self.people = [side for side in sides if side not in replay.bots]
        status, by_file = match.status, bool(replay.sitting and replay.sitting.by_file)
        state = (
            f"{turn_name(status.turn)}, {sides[status.side].name} to play." if status.side else "It is over."
        )
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 16)
        column.setSpacing(8)
        column.addWidget(label(replay.scenario.title, "title", wrap=True))
        if shared := sum(note.side is None for note in replay.notes):
            state += f" It has {counted(shared, 'note', 'notes')}."
        column.addWidget(label(" ".join((state, *replay.caveats)), "muted", wrap=True))
        offered: dict[str, QPushButton] = {}
        if len(self.people) > 1:
            column.addWidget(label("Which side are you?", "heading"))
            for side in self.people:
                offered[side] = self._offer(side, f"I play {sides[side].name}")
                offered[side].setIcon(theme.colour_chip(sides[side].colour))
        together = "We are at this screen together" if offered else "Go on with the game"
        offered[_TOGETHER] = self._offer(_TOGETHER, together)
        self._offer(_WATCH, "Watch it as a replay, secrets and all")
        cancel = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        cancel.rejected.connect(self.reject)
        column.addWidget(cancel)
        usual = offered.get(status.side or "" if by_file else _TOGETHER) or next(iter(offered.values()))
        usual.setDefault(True)
        usual.setFocus()

    def _offer(self, answer: str, text: str) -> QPushButton:
        def choose() -> None:
            self.answer = answer
            self.accept()

        button = QPushButton(caption(text))
        button.setMinimumHeight(32)
        button.setToolTip(_HELP.get(answer, "You see only this side's view, and send the file on afterwards"))
        button.clicked.connect(choose)
        self._column.addWidget(button)
        return button
