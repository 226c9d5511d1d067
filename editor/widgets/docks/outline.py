"""The scenario's parts as a list: choose one to edit it, or add another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from ...edits import items
from ...edits.paths import collection, value_at
from ...engine.survey import Survey
from ...maps.overlays import face_of
from ...model.base import find
from ...model.problems import Part, Where
from ..document import Document
from ..forms.parts import PARTS
from ..labels import tooltip
from ..theme import colour_chip, icon
from ..toolbox import Toolbox
from ..workspace import Workspace


def add_item(document: Document, toolbox: Toolbox, part: Part, side: str = "") -> None:
    """A force is added to a side."""
    kind = PARTS[part]
    scenario, where = (
        kind.add(document.committed, document.rules)
        if kind.add
        else items.add_group(document.committed, side)
    )
    document.commit(kind.add_label or "Add a force", scenario)
    document.select(where)
    if part == "zone":
        toolbox.use("zones")


@dataclass(frozen=True, slots=True)
class _Row:
    text: str
    # An icon's name, or a colour.
    picture: str
    selects: Where | None = None
    adds: Part | None = None
    children: tuple[_Row, ...] = ()


def _rows(document: Document) -> tuple[_Row, ...]:
    scenario = document.committed
    survey = Survey(scenario, document.rules)

    def row(part: Part, item: Any, children: tuple[_Row, ...] = ()) -> _Row:
        picture = getattr(item, "colour", PARTS[part].picture)
        return _Row(PARTS[part].text(survey, item), picture, Where(part=part, id=item.id), children=children)

    def forces(*sides: str) -> tuple[_Row, ...]:
        return tuple(row("group", group) for group in scenario.groups if group.side in sides)

    def listed(*parts: Part) -> tuple[_Row, ...]:
        shown = [part for part in parts if part in PARTS]
        rows = [row(part, item) for part in shown for item in value_at(scenario, collection(part))]
        return (*rows, *(_Row(PARTS[part].add_label, "plus", adds=part) for part in shown if PARTS[part].add))

    overlays = tuple(
        _Row(face_of(scenario.map, placed).name, "layers-outline", Where(part="overlay", id=placed.id))
        for placed in reversed(scenario.map.overlays)
    )
    laid = (_Row("Overlays", "layers-triple-outline", children=overlays),) if overlays else ()
    if document.is_board:
        return (_Row("Board", "map-outline", Where(part="scenario")), *laid)
    sides = [row("side", side, forces(side.id)) for side in scenario.sides]
    strays = forces(*(group.side for group in scenario.groups if not find(scenario.sides, group.side)))
    more = (
        _Row("Add a side", "plus", adds="side"),
        _Row("Order of set-up", "order-numeric-ascending", Where(part="setup")),
    )
    own = listed("ruin", "terrain_rule", "terrain", "unit_type")
    return (
        _Row(
            "Briefing and rules", "book-open-outline", Where(part="scenario"), children=listed("special_rule")
        ),
        _Row("Sides and forces", "flag-outline", children=(*sides, *strays, *more, *listed("deployment"))),
        _Row("Zones and exits", "select-marker", children=listed("zone", "exit", "marker")),
        _Row(
            "Timeline", "timeline-clock-outline", Where(part="timeline"), children=listed("table", "trigger")
        ),
        _Row(
            "Victory",
            "trophy-outline",
            Where(part="victory"),
            children=listed("level", "score") if sides else listed("level"),
        ),
        _Row("Rules", "scale-balance", Where(part="rules"), children=own),
        *laid,
    )


class Outline(QTreeWidget):
    def __init__(self, workspace: Workspace, toolbox: Toolbox) -> None:
        super().__init__()
        self.setAccessibleName("Parts of the scenario")
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._workspace = workspace
        self._toolbox = toolbox
        self._rows: tuple[_Row, ...] = ()
        self._items: list[tuple[QTreeWidgetItem, _Row]] = []
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._activate)
        workspace.changed.connect(self._follow)
        workspace.selected.connect(self._show_selection)

    def rebuild(self) -> None:
        closed = {
            row.selects or row.text for item, row in self._items if row.children and not item.isExpanded()
        }
        scrolled = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self._items = []
            self.clear()
            self._fill(self.invisibleRootItem(), self._rows)
            for item, row in self._items:
                item.setExpanded((row.selects or row.text) not in closed)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        self._show_selection()

    def _fill(self, parent: QTreeWidgetItem, rows: tuple[_Row, ...]) -> None:
        for row in rows:
            item = QTreeWidgetItem(parent, [row.text])
            link = self.palette().link()
            colour = link.color().name() if row.adds else None
            item.setIcon(0, colour_chip(row.picture) if row.picture[0] == "#" else icon(row.picture, colour))
            item.setToolTip(0, tooltip(row.text))
            if row.adds:
                item.setForeground(0, link)
            elif parent is self.invisibleRootItem():
                font = self.font()
                font.setBold(True)
                item.setFont(0, font)
            self._items.append((item, row))
            self._fill(item, row.children)

    def _row(self, item: QTreeWidgetItem | None) -> _Row | None:
        return next((row for other, row in self._items if other is item), None)

    def _follow(self) -> None:
        rows = _rows(self._workspace.document) if self._workspace.document else ()
        if rows != self._rows:
            self._rows = rows
            self.rebuild()

    def _show_selection(self) -> None:
        where = self._workspace.document.selection if self._workspace.document else None
        chosen = next((item for item, row in self._items if where and row.selects == where), None)
        with QSignalBlocker(self):
            if chosen:
                self.setCurrentItem(chosen)
            else:
                self.clearSelection()
        self.viewport().update()

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        row, document = self._row(item), self._workspace.document
        if row and row.selects and document and row.selects != document.selection:
            document.select(row.selects)

    def _activate(self, item: QTreeWidgetItem | None) -> None:
        row, document = self._row(item), self._workspace.document
        if row and row.adds and document:
            add_item(document, self._toolbox, row.adds)
        else:
            self._choose(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate(self.currentItem())
        else:
            super().keyPressEvent(event)
