"""Keeps the front document validated by another process, so that checking never delays a stroke."""

from __future__ import annotations

import json
import sys
from typing import Literal

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from ..model.patches import patched
from ..model.problems import Problem, Where, warning
from ..model.scenario import Scenario
from .workspace import Workspace

_PAUSE_MS = 250


class Validation(QObject):
    updated = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.problems: list[Problem] = []
        self.stage: Literal["checking", "playing", "done"] = "done"
        self.games = 0
        self._workspace = workspace
        self._request = 0
        # What the problems were found in. Their fixes suit nothing else.
        self._checked: Scenario | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._send)
        self._worker = QProcess(self)
        self._worker.setStandardErrorFile(QProcess.nullDevice())
        self._worker.readyReadStandardOutput.connect(self._receive)
        self._worker.errorOccurred.connect(self._lost)
        self._worker.finished.connect(self._lost)
        workspace.switched.connect(self._forget)
        workspace.changed.connect(self._expire)

    @property
    def has_prose(self) -> bool:
        """The scenario has rules in words, which the trial games ignored."""
        return bool(self._checked and self._checked.special_rules)

    def show(self, problems: list[Problem]) -> None:
        """For a caller that could not wait, and has checked the scenario itself."""
        document = self._workspace.document
        self.problems, self._checked = problems, document.committed if document else None
        self.updated.emit()

    def fix(self, problem: Problem) -> bool:
        """Makes its fix as one step of the history, unless the scenario has changed since it was checked."""
        document = self._workspace.document
        if document is None or problem.fix is None or document.committed != self._checked:
            return False
        if problem.variants:
            document.edit_variants(problem.variants)
        document.commit(problem.fix.label, patched(document.committed, problem.fix.changes))
        return True

    def shut_down(self) -> None:
        self._pause.stop()
        self._worker.blockSignals(True)
        self._worker.kill()
        self._worker.waitForFinished(2000)

    def _forget(self) -> None:
        self.problems, self._checked = [], None

    def _expire(self) -> None:
        self._request += 1
        self.stage = "checking" if self._workspace.document else "done"
        self._pause.start()
        self.updated.emit()

    def _send(self) -> None:
        document = self._workspace.document
        if document is None:
            return
        if self._worker.state() == QProcess.ProcessState.NotRunning:
            # -P keeps the current folder, which may hold anything, off the import path.
            self._worker.start(sys.executable, ["-P", "-m", "hexwright.checks.worker"])
        scenario = document.setup.model_dump_json(exclude_defaults=True)
        kind = f'"is_board": {json.dumps(document.is_board)}'
        self._worker.write(f'{{"id": {self._request}, {kind}, "scenario": {scenario}}}\n'.encode())

    def _receive(self) -> None:
        while self._worker.canReadLine():
            reply = json.loads(bytes(self._worker.readLine().data()))
            if reply["id"] == self._request:
                self.stage = "done" if reply["done"] else "playing"
                self.games = reply["games"]
                self.show([Problem.model_validate(fields) for fields in reply["problems"]])

    def _lost(self) -> None:
        if self.stage != "done" and not self._pause.isActive():
            self.stage, self.games = "done", 0
            message = "The checker stopped before it finished. It will try again after your next edit."
            self.show([warning("checker-stopped", message, Where(part="scenario"))])
