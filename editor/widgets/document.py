"""An open scenario: its snapshots, its file and what is selected in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..edits.layers import Layers
from ..edits.paths import path_of
from ..edits.variants import recorded, viewed
from ..engine.ruleset import Ruleset
from ..hexes import Hex
from ..maps.assemble import assemble
from ..maps.hexmap import HexMap
from ..maps.zones import Zones
from ..model.base import Record, find
from ..model.errors import InputError
from ..model.problems import Where
from ..model.scenario import Scenario
from ..model.tether import Tether
from ..model.variants import configure, resolve
from ..rulesets import ruleset

WHOLE = Where(part="scenario")


class _State(NamedTuple):
    base: Scenario
    editing: tuple[str, ...]
    committed: Scenario


class _Step(QUndoCommand):
    """The one kind of undo command: the scenario before, and the scenario after."""

    def __init__(
        self,
        document: Document,
        label: str,
        after: _State,
        merge: object,
        hexes: frozenset[Hex] | None = None,
        chosen: Where | None = None,
    ) -> None:
        super().__init__(label)
        self._document = document
        self._before = _State(document.base, document.editing, document.committed)
        self._after, self._merge = after, merge
        # A step that moves the selected hexes takes the selection there and back.
        self._hexes = (None, None) if hexes is None else (document.hexes, hexes)
        # What was selected as the designer left each end of the step.
        self._chosen = [document.selection, chosen]

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._merge != self._merge:
            return False
        if other._before.editing != self._after.editing:
            return False
        self._after = other._after
        self.setObsolete(self._after.base == self._before.base)
        return True

    def redo(self) -> None:
        self._document.restore(self._after, self._hexes[1], self._chosen[1])

    def undo(self) -> None:
        self._chosen[1] = self._document.selection
        self._document.restore(self._before, self._hexes[0], self._chosen[0])


class Document(QObject):
    # `shown` follows every draft; `changed` only steps, undo and redo.
    shown = Signal()
    changed = Signal()
    selected = Signal()
    # The selected hexes, or which layers are hidden and locked.
    marked = Signal()
    # Its name, or whether it has unsaved work.
    retitled = Signal()
    # Carries the reason why an edit was not made.
    refused = Signal(str)
    # A form asks for the card to be shown in place of the map.
    card_wanted = Signal()
    # A board is edited as a scenario with a map and nothing else.
    is_board = False

    def __init__(self, scenario: Scenario, path: Path | None = None) -> None:
        super().__init__()
        self.file = Tether(path)
        # What is saved.
        self.base: Scenario = scenario
        # The variants that are applied. Edits are recorded in the last.
        self.editing: tuple[str, ...] = ()
        # What is edited: the base with those variants applied, and its list of variants intact.
        self.committed: Scenario = scenario
        # Asked before each edit, which it may stop.
        self.permits: Callable[[Scenario], bool] = lambda edited: True
        self._draft: Scenario | None = None
        self._hexmap = assemble(scenario.map)
        self.zones = Zones(self._hexmap, scenario.zones)
        self._selection = WHOLE
        self.hexes: frozenset[Hex] = frozenset()
        self.layers = Layers()
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.retitled)

    @property
    def path(self) -> Path | None:
        return self.file.path

    @property
    def scenario(self) -> Scenario:
        return self._draft or self.committed

    @property
    def setup(self) -> Scenario:
        """What to check and play: the base, or just the set-up being edited, with no variants left."""
        return configure(self.base, self.editing)

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.committed.ruleset).for_scenario(self.committed)

    @property
    def hexmap(self) -> HexMap:
        return self._hexmap

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.base.title.strip() or "Untitled"

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    @property
    def selection(self) -> Where:
        """The whole scenario while the selected item does not exist, as after an undo."""
        return WHOLE if path_of(self.committed, self._selection) is None else self._selection

    def select(self, where: Where) -> None:
        is_item = path_of(self.committed, where) not in ((), (where.part,))
        # An id beside the whole scenario is a parameter's.
        part = "rules" if where.part == "scenario" and where.id else where.part
        self._selection = Where(part=part, id=where.id if is_item else None)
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
            return
        if not self.permits(scenario):
            self.draft(None)
            return
        try:
            base = recorded(self.base, self.editing, self.committed, scenario)
        except InputError as error:
            self.draft(None)
            self.refused.emit(str(error))
            return
        if scenario.variants is self.committed.variants:
            # The edit's own result shares more with what is shown than a newly patched base would.
            shown = scenario if base is scenario else scenario.changed(variants=base.variants)
            after = _State(base, self.editing, shown)
        else:
            after = _nearest(base, self.editing)
        # A map that cannot be assembled must never become the document, nor its recovery copy.
        assemble(after.committed.map)
        self.history.push(_Step(self, label, after, merge, hexes))

    def commit_base(
        self,
        label: str,
        base: Scenario,
        merge: object = None,
        editing: Iterable[str] | None = None,
        chosen: Where | None = None,
    ) -> None:
        """An edit of the whole file, variants and all. One that changes ids says what to edit and select."""
        if base != self.base:
            after = _nearest(base, self.editing if editing is None else tuple(editing))
            self.history.push(_Step(self, label, after, merge, chosen=chosen))

    def edit_variants(self, ids: Iterable[str]) -> None:
        """With none, the base. It is not a step. Raises InputError if they cannot be applied."""
        state = _state(self.base, tuple(ids))
        if state.editing != self.editing:
            self.restore(state, None, None)

    def restore(self, state: _State, hexes: frozenset[Hex] | None, chosen: Where | None) -> None:
        """For the history's steps alone; anything else commits."""
        title, frame, before = self.base.title, self._hexmap.frame, self.committed
        self.base, self.editing, self.committed = state
        self._draft = None
        # Back to the designer's place, if this takes away what is selected or brings back what was.
        moves = chosen is not None and None in (
            path_of(self.committed, self._selection),
            path_of(before, chosen),
        )
        if chosen and moves:
            self._selection = chosen
        self._show()
        if hexes is not None or frame is not self._hexmap.frame:
            self.select_hexes(self.hexes if hexes is None else hexes)
        self.changed.emit()
        if moves:
            self.selected.emit()
        if self.base.title != title:
            self.retitled.emit()

    def mark_unsaved(self) -> None:
        self.history.resetClean()

    def contents(self, path: Path) -> Record:
        """What a file at this path is to hold."""
        return self.base

    def save(self, path: Path) -> bool:
        """As `Tether.write`."""
        is_backed_up = self.file.write(self.contents(path), path)
        self.history.setClean()
        self.retitled.emit()
        return is_backed_up

    def _show(self) -> None:
        self._hexmap = assemble(self.scenario.map)
        self.zones = self.zones.after(self._hexmap, self.scenario.zones)
        self.shown.emit()


def _state(base: Scenario, ids: tuple[str, ...]) -> _State:
    shown = viewed(base, ids)
    assemble(shown.map)
    others = [variant.id for variant in resolve(base, ids) if variant.id != ids[-1]]
    return _State(base, (*others, *ids[-1:]), shown)


def _nearest(base: Scenario, ids: tuple[str, ...]) -> _State:
    """As much of the set-up as can still be edited, after a change to the variants themselves."""
    left = tuple(each for each in ids if find(base.variants, each))
    for some in (left, left[-1:]):
        with suppress(InputError):
            return _state(base, some)
    return _State(base, (), base)
