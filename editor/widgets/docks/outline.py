"""The scenario's parts as a list: choose one to edit it, or add another."""

from __future__ import annotations

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QColor, QContextMenuEvent, QFocusEvent, QKeyEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QMenu, QToolButton, QTreeWidget, QTreeWidgetItem

from ...edits import items
from ...edits.timeline import add_reinforcements
from ...model.problems import Part, Where
from ..banner import edit_setup
from ..document import WHOLE, Document
from ..forms.parts import PARTS
from ..labels import tooltip
from ..theme import colour_chip, colours, icon
from ..toolbox import Toolbox
from ..workspace import Workspace
from .rows import SECTIONS, Row, is_played, rows_of

_MARKS = {
    "added": ("plus-circle", "The variant adds this."),
    "changed": ("pencil-circle", "The variant changes this."),
    "removed": ("minus-circle", "The variant removes this."),
    "editing": ("pencil", "Your changes go into this variant."),
}


def add_item(document: Document, toolbox: Toolbox, part: Part, side: str = "") -> None:
    """A force is added to a side, and so are the timeline's reinforcements."""
    kind, scenario = PARTS[part], document.committed
    to_side = add_reinforcements if part == "timeline" else items.add_group
    scenario, where = kind.add(scenario, document.rules) if kind.add else to_side(scenario, side)
    document.commit(kind.add_label or "Add a force", scenario)
    document.select(where)
    if part == "zone":
        toolbox.use("zones")


class Outline(QTreeWidget):
    # The designer has picked a row, even the one that was already selected. Carries its Where.
    chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Parts of the scenario")
        self.setToolTip("Choose a part to edit it in Properties. The Scenario menu adds parts")
        self.setHeaderHidden(True)
        self.setColumnCount(3)
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        # Tight enough for every section's name to be seen on a small screen.
        self.setStyleSheet("QTreeView::item { padding: 1px 0; }")
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(0)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, 22)
        header.resizeSection(2, 26)
        # By section, what its + offers.
        self.adders: dict[str, QMenu] = {name: QMenu(name, self) for name in SECTIONS}
        self._workspace = workspace
        self._rows: tuple[Row, ...] = ()
        self._items: list[tuple[QTreeWidgetItem, Row]] = []
        self._closed: WeakKeyDictionary[Document, set[Where | str]] = WeakKeyDictionary()
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._activate)
        self.itemDoubleClicked.connect(self._open)
        self.expanded.connect(self._remember)
        self.collapsed.connect(self._remember)
        workspace.switched.connect(self._forget)
        workspace.changed.connect(self._follow)
        workspace.selected.connect(self._follow)
        workspace.selected.connect(self._show_selection)

    def rebuild(self) -> None:
        document, scrolled = self._workspace.document, self.verticalScrollBar().value()
        closed = self._closed.get(document, set()) if document else set()
        with QSignalBlocker(self):
            self._items = []
            self.clear()
            self._fill(self.invisibleRootItem(), self._rows)
            for item, row in self._items:
                item.setExpanded(_key(row) not in closed)
        self.updateGeometries()
        self._fit()
        self.verticalScrollBar().setValue(scrolled)
        self._show_selection()

    def _fill(self, parent: QTreeWidgetItem, rows: tuple[Row, ...]) -> None:
        for row in rows:
            item = QTreeWidgetItem(parent, [row.text])
            item.setIcon(0, colour_chip(row.picture) if row.picture[0] == "#" else icon(row.picture))
            item.setToolTip(0, tooltip(row.text))
            is_section = parent is self.invisibleRootItem()
            # A section that is closed still shows that the variant touches something in it.
            inside = is_section and any(each.mark not in ("", "editing") for each in _descendants(row))
            if mark := row.mark or "changed" * inside:
                picture, says = _MARKS[mark]
                item.setIcon(1, icon(picture, colours().warning))
                item.setData(1, Qt.ItemDataRole.AccessibleTextRole, mark)
                item.setToolTip(1, tooltip(says))
            if row.mark:
                item.setForeground(0, QColor(colours().warning))
                item.setToolTip(0, tooltip(row.text, _MARKS[row.mark][1]))
            if is_section:
                font = self.font()
                font.setBold(True)
                item.setFont(0, font)
                if row.text in self.adders and (offered := self._offered(self.adders[row.text])):
                    self.setItemWidget(item, 2, self._plus(self.adders[row.text], offered))
            elif not row.mark:
                item.setFirstColumnSpanned(True)
            self._items.append((item, row))
            self._fill(item, row.children)

    def _offered(self, menu: QMenu) -> list[QAction]:
        document, pairs = self._workspace.document, zip(SECTIONS[menu.title()], menu.actions(), strict=False)
        return [action for part, action in pairs if document and is_played(document.rules, part)]

    def _plus(self, menu: QMenu, offered: list[QAction]) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setIcon(icon("plus", self.palette().link().color().name()))
        # Or it would be lost in a selected row.
        button.setBackgroundRole(QPalette.ColorRole.Base)
        button.setAutoFillBackground(True)
        button.setIconSize(QSize(16, 16))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        names = [action.iconText() for action in offered]
        button.setToolTip(tooltip(*names))
        button.setProperty("command", offered[0].objectName())
        button.setAccessibleName(names[0] if len(names) == 1 else f"Add to {menu.title()}")
        button.clicked.connect(lambda: _offer(menu, button.mapToGlobal(button.rect().bottomLeft())))
        return button

    def _fit(self) -> None:
        """As a document opens, sections close from the last up until all their names can be seen."""
        document = self._workspace.document
        if document is None or document in self._closed or not self._items or not self.isVisible():
            return
        room = self.viewport().height() // max(self.rowHeight(self.model().index(0, 0)), 1)
        self._closed[document], count = set(), len(self._items)
        for item, row in reversed(self._items):
            if item.parent() is None and row.children and count > room and row.text != "Sides and forces":
                item.setExpanded(False)
                count -= len(list(_descendants(row)))

    def _refit(self) -> None:
        """The window may take its real size only after the document opens."""
        document = self._workspace.document
        if document and document.selection == WHOLE and not document.history.count():
            self._closed.pop(document, None)
            self.expandAll()
        self._fit()

    def _remember(self) -> None:
        if self._workspace.document in self._closed and self._workspace.document:
            shut = {_key(row) for item, row in self._items if row.children and not item.isExpanded()}
            self._closed[self._workspace.document] = shut

    def _row(self, item: QTreeWidgetItem | None) -> Row | None:
        return next((row for other, row in self._items if other is item), None)

    def _forget(self) -> None:
        self._rows = (Row("", ""),)

    def _follow(self) -> None:
        rows = rows_of(self._workspace.document) if self._workspace.document else ()
        if rows != self._rows:
            self._rows = rows
            self.rebuild()

    def _show_selection(self) -> None:
        where = self._workspace.document.selection if self._workspace.document else None
        chosen = next((item for item, row in self._items if where and row.selects == where), None)
        with QSignalBlocker(self):
            if chosen:
                self.setCurrentItem(chosen)
                self.scrollToItem(chosen)
            else:
                self.clearSelection()
        self._remember()
        self.viewport().update()

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        row, document = self._row(item), self._workspace.document
        if row and row.selects and document and row.selects != document.selection:
            document.select(row.selects)
            self.chosen.emit(row.selects)

    def _activate(self, item: QTreeWidgetItem | None) -> None:
        row = self._row(item)
        if item and row:
            if item.parent() is None:
                item.setExpanded(bool(row.selects) or not item.isExpanded())
            self._choose(item)
            if row.selects:
                self.chosen.emit(row.selects)

    def _open(self, item: QTreeWidgetItem) -> None:
        row, document = self._row(item), self._workspace.document
        if document and row and row.selects and row.selects.part == "variant" and row.selects.id:
            edit_setup(self, document, [row.selects.id])

    def _section_menu(self, item: QTreeWidgetItem | None) -> QMenu | None:
        while item and item.parent():
            item = item.parent()
        return self.adders.get(item.text(0)) if item else None

    def _below_current(self) -> QPoint:
        return self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        item = self.itemAt(event.pos()) if by_mouse else self.currentItem()
        row, adder = self._row(item), self._section_menu(item)
        self._choose(item)
        actions: list[QAction] = self.actions() if row and row.selects and row.selects.id else []
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(actions)
        menu.addSeparator()
        menu.addActions(adder.actions() if adder else [])
        if actions or adder:
            menu.popup(event.globalPos() if by_mouse else self._below_current())

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would choose the first row, and so drop a counter that Tab is on its way to the form of.
        with QSignalBlocker(self):
            super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate(self.currentItem())
        elif event.key() in (Qt.Key.Key_Insert, Qt.Key.Key_Plus):
            if menu := self._section_menu(self.currentItem()):
                _offer(menu, self._below_current())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            QTimer.singleShot(0, self, self._refit)


def _offer(menu: QMenu, place: QPoint) -> None:
    first, *others = (action for action in menu.actions() if action.isVisible())
    if others:
        menu.popup(place)
    else:
        first.trigger()


def _key(row: Row) -> Where | str:
    return row.selects or row.text


def _descendants(row: Row) -> Iterator[Row]:
    for child in row.children:
        yield child
        yield from _descendants(child)
