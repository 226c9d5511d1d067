"""An open scenario: its snapshots, its file and what is selected in it."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..edits.paths import path_of
from ..maps.assemble import assemble
from ..maps.hexmap import HexMap
from ..model import files
from ..model.problems import Where
from ..model.scenario import Scenario
from ..rulesets import ruleset

WHOLE = Where(part="scenario")


class _Step(QUndoCommand):
    """The one kind of undo command: the scenario before, and the scenario after."""

    def __init__(self, document: Document, label: str, after: Scenario, merge: object) -> None:
        super().__init__(label)
        self._document = document
        self._before, self._after, self._merge = document.committed, after, merge

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._merge != self._merge:
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._document.restore(self._after)

    def undo(self) -> None:
        self._document.restore(self._before)


class Document(QObject):
    # `shown` follows every draft; `changed` only steps, undo and redo.
    shown = Signal()
    changed = Signal()
    selected = Signal()
    # Its name, or whether it has unsaved work.
    retitled = Signal()
    # A board is edited as a scenario with a map and nothing else.
    is_board = False

    def __init__(self, scenario: Scenario, path: Path | None = None) -> None:
        super().__init__()
        self.path = path
        self.rules = ruleset(scenario.ruleset)
        self.committed = scenario
        self._draft: Scenario | None = None
        self._hexmap = assemble(scenario.map)
        self._selection = WHOLE
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.retitled)

    @property
    def scenario(self) -> Scenario:
        return self._draft or self.committed

    @property
    def hexmap(self) -> HexMap:
        return self._hexmap

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.committed.title.strip() or "Untitled"

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    @property
    def selection(self) -> Where:
        """The whole scenario while the selected item does not exist, as after an undo."""
        return WHOLE if path_of(self.committed, self._selection) is None else self._selection

    def select(self, where: Where) -> None:
        self._selection = Where(part=where.part, id=where.id)
        self.selected.emit()

    def draft(self, scenario: Scenario | None) -> None:
        """None drops the draft."""
        if scenario is not self._draft:
            self._draft = scenario
            self._show()

    def commit(self, label: str, scenario: Scenario, merge: object = None) -> None:
        """Consecutive steps with the same `merge` become one, as the letters of a name do."""
        if scenario == self.committed:
            self.draft(None)
        else:
            self.history.push(_Step(self, label, scenario, merge))

    def restore(self, scenario: Scenario) -> None:
        """For the history's steps alone; anything else commits."""
        title = self.committed.title
        self.committed, self._draft = scenario, None
        self._show()
        self.changed.emit()
        if scenario.title != title:
            self.retitled.emit()

    def save(self, path: Path) -> None:
        files.write(self.committed, path)
        self.path = path
        self.history.setClean()
        self.retitled.emit()

    def _show(self) -> None:
        self._hexmap = assemble(self.scenario.map)
        self.shown.emit()
