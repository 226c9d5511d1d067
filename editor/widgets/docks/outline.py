"""The scenario's parts as a list: choose one to edit it, or add another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from ...edits import items
from ...engine.survey import Survey
from ...maps.overlays import face_of
from ...model.base import find
from ...model.problems import Part, Where, counted
from ...model.scenario import Scenario
from ...model.victory import Score
from ..document import Document
from ..labels import tooltip
from ..theme import colour_chip, icon
from ..toolbox import Toolbox
from ..workspace import Workspace

_ADDERS: dict[str, tuple[str, Callable[..., tuple[Scenario, Where]]]] = {
    "side": ("Add a side", items.add_side),
    "group": ("Add a force", items.add_group),
    "zone": ("Add a zone", items.add_zone),
    "exit": ("Add an exit", items.add_exit),
    "level": ("Add a victory level", items.add_level),
    "score": ("Add a scoring rule", items.add_score),
}


def add_item(document: Document, toolbox: Toolbox, part: Part, *arguments: Any) -> None:
    label, add = _ADDERS[part]
    scenario, where = add(document.committed, *arguments)
    document.commit(label, scenario)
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


def _adder(part: Part) -> _Row:
    return _Row(_ADDERS[part][0], "plus", adds=part)


def _score_text(document: Document, score: Score) -> str:
    survey = Survey(document.committed, document.rules)
    points = survey.value(score.points)
    state = (score.units.state or "").replace("_", " ")
    worth = "points" if points is None else counted(points, "point")
    return f"{survey.side_name(score.side)}: {worth} a unit {state}".strip()


def _rows(document: Document) -> tuple[_Row, ...]:
    scenario = document.committed

    def row(part: Part, item: Any, picture: str, children: tuple[_Row, ...] = ()) -> _Row:
        return _Row(item.name, picture, Where(part=part, id=item.id), children=children)

    def forces(*sides: str) -> tuple[_Row, ...]:
        return tuple(row("group", group, "account-group") for group in scenario.groups if group.side in sides)

    overlays = tuple(
        _Row(face_of(scenario.map, placed).name, "layers-outline", Where(part="overlay", id=placed.id))
        for placed in reversed(scenario.map.overlays)
    )
    laid = (_Row("Overlays", "layers-triple-outline", children=overlays),) if overlays else ()
    if document.is_board:
        return (_Row("Board", "map-outline", Where(part="scenario")), *laid)
    sides = [row("side", side, side.colour, forces(side.id)) for side in scenario.sides]
    strays = forces(*(group.side for group in scenario.groups if not find(scenario.sides, group.side)))
    zones = [row("zone", zone, zone.colour) for zone in scenario.zones]
    exits = [row("exit", each, "exit-run") for each in scenario.exits]
    levels = [row("level", level, "medal-outline") for level in scenario.victory.levels]
    scores = [
        _Row(_score_text(document, score), "star-outline", Where(part="score", id=score.id))
        for score in scenario.victory.scoring
    ]
    victory = (*levels, _adder("level"), *scores, *([_adder("score")] if sides else []))
    return (
        _Row("Briefing and rules", "book-open-outline", Where(part="scenario")),
        _Row("Sides and forces", "flag-outline", children=(*sides, *strays, _adder("side"))),
        _Row("Zones and exits", "select-marker", children=(*zones, *exits, _adder("zone"), _adder("exit"))),
        _Row("Victory", "trophy-outline", Where(part="victory"), children=victory),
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
