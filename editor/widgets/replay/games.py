"""Opens a `.hwreplay`: in the viewer, or at the play-test screen if its people have more to do."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.replay import BadRecording
from ...model import files
from ...model.errors import FileError
from ...model.replay import Replay
from ...model.tether import Tether
from ..play.record import resuming
from ..play.screen import PlayScreen
from ..play.seating import Seating
from .opening import read
from .viewer import ReplayViewer

if TYPE_CHECKING:
    from ..window import MainWindow

_PARTED = "This game cannot go on from where it was saved. Go back to before the rules part, and play on."


class Games:
    def __init__(self, window: MainWindow) -> None:
        self._window = window

    def open(self, path: Path, as_copy: bool = False) -> None:
        """Raises FileError."""
        self._take_up(path, Tether(None if as_copy else path))

    def recover(self, copy: Path, file: Tether) -> bool:
        """True if play has gone on from the recovery copy. Raises FileError."""
        is_seated = self._take_up(copy, file, is_recovered=True)
        if is_seated and self._window.keeper:
            self._window.keeper.mark_unsaved()
        return is_seated

    def _take_up(self, path: Path, file: Tether, is_recovered: bool = False) -> bool:
        window, replay = self._window, files.read(path, Replay)
        try:
            reading, is_live = read(replay), is_recovered or resuming.awaits_people(replay)
            answer = (
                resuming.resumed(window, replay, reading.match, file.path)
                if is_live and reading.is_whole
                else "watch"
            )
        except BadRecording as fault:
            raise FileError(path, fault.cause, fault.place) from fault
        if file.path == path:
            window.settings.remember_file(path)
            window.start.show_recent()
        if isinstance(answer, Seating):
            if self._sit(answer) and window.keeper:
                window.keeper.file = file
                if answer.absent:
                    window.keeper.winding.catch_up()
                return True
        elif answer:
            viewer = ReplayViewer(window, replay, reading, _PARTED * (is_live and not reading.is_whole))
            if file.path:
                viewer.name_after(file.path)
            viewer.show()
        return False

    def play_on(self, viewer: ReplayViewer) -> None:
        """The viewer's own lines may hold steps that the rules cannot play, so the file is read again."""
        lines, match = viewer.match.lines, read(viewer.replay, retell=False).match
        wanted = [(step.action, step.rolls) for step in lines.played]
        alike = (
            index
            for index, steps in enumerate(match.lines.all)
            if [(step.action, step.rolls) for step in steps[: len(wanted)]] == wanted
        )
        line = min(alike, key=lambda index: index != lines.index)
        seating = resuming.played_on(viewer, viewer.replay, match, lines.position, line)
        if seating and self._sit(seating):
            viewer.reject()
            self._window.activateWindow()

    def _sit(self, seating: Seating) -> bool:
        assert seating.saved is not None
        match = seating.saved.match
        if not self._window.leave_play():
            return False
        self._window.sit(PlayScreen(match.scenario, match.ruleset, seating))
        return True
