"""An open scenario: its snapshots, its file and what is selected in it."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..edits.layers import Layers
from ..edits.paths import path_of
from ..engine.ruleset import Ruleset
from ..hexes import Hex
from ..maps.assemble import assemble
from ..maps.hexmap import HexMap
from ..maps.zones import Zones
from ..model import files
from ..model.problems import Where
from ..model.scenario import Scenario
from ..rulesets import ruleset

WHOLE = Where(part="scenario")


class _Step(QUndoCommand):
    """The one kind of undo command: the scenario before, and the scenario after."""

    def __init__(
        self, document: Document, label: str, after: Scenario, merge: object, hexes: frozenset[Hex] | None
    ) -> None:
        super().__init__(label)
        self._document = document
        self._before, self._after, self._merge = document.committed, after, merge
        # A step that moves the selected hexes takes the selection there and back.
        self._hexes = (None, None) if hexes is None else (document.hexes, hexes)

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._merge != self._merge:
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._document.restore(self._after, self._hexes[1])

    def undo(self) -> None:
        self._document.restore(self._before, self._hexes[0])


class Document(QObject):
    # `shown` follows every draft; `changed` only steps, undo and redo.
    shown = Signal()
    changed = Signal()
    selected = Signal()
    # The selected hexes, or which layers are hidden and locked.
    marked = Signal()
    # Its name, or whether it has unsaved work.
    retitled = Signal()
    # A board is edited as a scenario with a map and nothing else.
    is_board = False

    def __init__(self, scenario: Scenario, path: Path | None = None) -> None:
        super().__init__()
        self.path = path
        self.committed = scenario
        self._draft: Scenario | None = None
        self._hexmap = assemble(scenario.map)
        self.zones = Zones(self._hexmap, scenario.zones)
        self._selection = WHOLE
        self.hexes: frozenset[Hex] = frozenset()
        self.layers = Layers()
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.retitled)

    @property
    def scenario(self) -> Scenario:
        return self._draft or self.committed

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.committed.ruleset).for_scenario(self.committed)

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

    def select_hexes(self, hexes: Iterable[Hex]) -> None:
        chosen = frozenset(at for at in hexes if at in self._hexmap)
        if chosen != self.hexes:
            self.hexes = chosen
            self.marked.emit()

    def set_layers(self, layers: Layers) -> None:
        self.layers = layers
        self.marked.emit()

    def draft(self, scenario: Scenario | None) -> None:
        """None drops the draft."""
        if scenario is not self._draft:
            self._draft = scenario
            self._show()

    def commit(
        self, label: str, scenario: Scenario, merge: object = None, hexes: frozenset[Hex] | None = None
    ) -> None:
        """Consecutive steps with the same `merge` become one, as the letters of a name do."""
        if scenario == self.committed:
            self.draft(None)
            self.select_hexes(self.hexes if hexes is None else hexes)
        else:
            self.history.push(_Step(self, label, scenario, merge, hexes))

    def restore(self, scenario: Scenario, hexes: frozenset[Hex] | None) -> None:
        """For the history's steps alone; anything else commits."""
        title, frame = self.committed.title, self._hexmap.frame
        self.committed, self._draft = scenario, None
        self._show()
        if hexes is not None or frame is not self._hexmap.frame:
            self.select_hexes(self.hexes if hexes is None else hexes)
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
        self.zones = self.zones.after(self._hexmap, self.scenario.zones)
        self.shown.emit()
