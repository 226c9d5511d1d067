"""The editor: a tab for each document's map, with the tool bar and the docks around them."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QFrame,
    QMainWindow,
    QSizePolicy,
    QTabBar,
    QTabWidget,
    QToolBar,
    QToolButton,
    QUndoView,
    QVBoxLayout,
    QWidget,
)

from ..model.problems import Where
from .access import is_behind
from .banner import edit_setup
from .canvas import Canvas
from .commands import Commands
from .docks.layers import LayerList
from .docks.minimap import Minimap
from .docks.outline import Outline
from .docks.palette import Palette
from .docks.problems import Problems
from .docks.properties import Properties
from .document import Document
from .labels import caption, tooltip, warn
from .removing import may_commit
from .sheet import Sheet
from .theme import icon
from .toolbox import Toolbox
from .validation import Validation
from .workspace import Workspace

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_WIDEST_TAB = 220
# Legible in both themes.
_CLOSE_INK = "#8a8d93"
_PANELS = {
    "Palette": "Terrain, counters and zones to put on the map",
    "Scenario": "The sides, forces, zones, victory conditions and variants",
    "Layers": "Hide or lock each kind of thing on the map",
    "Properties": "The form for whatever is chosen",
    "Problems": "What the validator finds as you work",
    "History": "Every step that can be undone",
    "Minimap": "The whole map, to move about in",
}


class EditorPage(QMainWindow):
    # Each carries the Document.
    close_requested = Signal(object)
    removed = Signal(object)
    # Between a map and its card.
    turned = Signal()

    def __init__(
        self, parent: QWidget, workspace: Workspace, toolbox: Toolbox, validation: Validation
    ) -> None:
        super().__init__(parent)
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setAnimated(False)
        self._workspace = workspace
        self._toolbox = toolbox
        self._floating: list[QDockWidget] = []
        self._sized = False
        self._last_layout = QByteArray()
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Open documents")
        self.tabs.setDocumentMode(True)
        self.tabs.setMovable(True)
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabs.currentChanged.connect(self._follow_tab)
        self.setCentralWidget(self.tabs)

        self.tool_bar = self.addToolBar("Tools")
        self.tool_bar.setObjectName("tools")
        self.tool_bar.setMovable(False)
        self.tool_bar.setIconSize(QSize(22, 22))
        self.tool_bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.tool_bar.toggleViewAction().setVisible(False)
        self.option_bar = QToolBar()
        self.option_bar.setIconSize(QSize(18, 18))
        self.option_bar.setProperty("role", "inline")
        self.tabs.setCornerWidget(self.option_bar)
        self._outline_bar = QToolBar()
        self._outline_bar.setIconSize(QSize(18, 18))

        self.pieces = Palette(workspace, toolbox)
        self.outline = Outline(workspace)
        self.outline.chosen.connect(self._follow_choice)
        self.properties = Properties(workspace, toolbox)
        self.problems = Problems(validation)
        self.problems.chosen.connect(self.go_to)
        self.layers = LayerList(workspace, toolbox)
        self.minimap = Minimap()
        workspace.switched.connect(lambda: self.minimap.follow(self.canvas))
        self._validation = validation
        validation.updated.connect(self._show_faults)
        self.history = QUndoView()
        self.history.setAccessibleName("History")
        self.history.setToolTip("Click a step to go back, or forward, to it")
        self.history.setFrameShape(QFrame.Shape.NoFrame)
        self.history.setEmptyLabel("As it was opened")
        workspace.switched.connect(self._show_history)
        outline = QWidget()
        layout = QVBoxLayout(outline)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.outline)
        layout.addWidget(self._outline_bar)
        panels = {
            "Palette": self.pieces,
            "Scenario": outline,
            "Layers": self.layers,
            "Properties": self.properties,
            "Problems": self.problems,
            "History": self.history,
            "Minimap": self.minimap,
        }
        self.docks = {title.lower(): self._dock(title, panel) for title, panel in panels.items()}
        self._arrange()
        for dock in self.docks.values():
            dock.visibilityChanged.connect(self._explain_panels, Qt.ConnectionType.QueuedConnection)

    @property
    def canvases(self) -> list[Canvas]:
        sheets = map(self.tabs.widget, range(self.tabs.count()))
        return [each.canvas for each in sheets if isinstance(each, Sheet)]

    @property
    def sheet(self) -> Sheet | None:
        current = self.tabs.currentWidget()
        return current if isinstance(current, Sheet) else None

    @property
    def canvas(self) -> Canvas | None:
        return self.sheet.canvas if self.sheet else None

    def place_commands(self, commands: Commands, tool_bar: str, option_bar: str, outline_bar: str) -> None:
        commands.fill(self.option_bar, option_bar)
        for action in self.option_bar.actions():
            if action.objectName().startswith("brush.") and isinstance(
                button := self.option_bar.widgetForAction(action), QToolButton
            ):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        commands.fill(self.tool_bar, tool_bar)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.tool_bar.addWidget(gap)
        commands.fill(self.tool_bar, "play.test lab.open")
        commands.fill(self._outline_bar, outline_bar)
        for command_id in outline_bar.split():
            # Del in a form or on the map must not remove the force that happens to be chosen.
            commands[command_id].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self.outline.addAction(commands[command_id])

    def add(self, document: Document) -> Canvas:
        sheet = Sheet(document, self._toolbox)
        sheet.turned.connect(self.turned)
        canvas = sheet.canvas
        document.setParent(canvas)
        document.permits = lambda edited: may_commit(self, document, edited, self.go_to)
        document.refused.connect(self._refuse)
        document.retitled.connect(self._retitle)
        self.tabs.setCurrentIndex(self.tabs.addTab(sheet, ""))
        close = QToolButton(autoRaise=True)
        close.setToolTip("Close this document (Ctrl+W)")
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.setProperty("command", "file.close")
        close.setAccessibleName("Close")
        close.setIconSize(QSize(14, 14))
        close.setIcon(icon("close", _CLOSE_INK))
        close.clicked.connect(lambda: self.close_requested.emit(document))
        self.tabs.tabBar().setTabButton(self.tabs.currentIndex(), QTabBar.ButtonPosition.RightSide, close)
        self._retitle()
        return canvas

    def bring_forward(self, document: Document) -> None:
        self.tabs.setCurrentIndex([canvas.document for canvas in self.canvases].index(document))

    def remove(self, document: Document) -> None:
        canvas = next(canvas for canvas in self.canvases if canvas.document is document)
        canvas.cancel_gesture()
        index = self.canvases.index(canvas)
        sheet = self.tabs.widget(index)
        assert sheet is not None
        self.removed.emit(document)
        self.tabs.removeTab(index)
        # A history that is being destroyed still signals.
        document.history.blockSignals(True)
        sheet.deleteLater()

    def cycle(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def go_to(self, where: Where, variants: Sequence[str] = ()) -> None:
        """With variants, in that set-up."""
        if sheet := self.sheet:
            if variants:
                edit_setup(self, sheet.canvas.document, variants)
            if where.hexes:
                sheet.show_map()
            sheet.canvas.go_to(where)
            self.reveal("properties")

    def toggle_card(self) -> None:
        if (sheet := self.sheet) and sheet.shows_card:
            sheet.show_map()
        elif sheet:
            sheet.show_card(keep=True)

    def reveal(self, dock: str) -> None:
        self.docks[dock].show()
        self.docks[dock].raise_()

    def restyle(self) -> None:
        for panel in (self.outline, self.properties, self.problems):
            panel.rebuild()

    def restore_layout(self, layout: QByteArray) -> None:
        """It waits for the page's first showing: a hidden page is small, and would squeeze the docks."""
        self._last_layout = layout

    def saved_layout(self) -> QByteArray | None:
        """None until the docks have had real sizes."""
        while self._floating:
            self._floating.pop().show()
        layout = self.saveState() if self._sized else None
        self._hide_floating()
        return layout

    def reset_layout(self) -> None:
        self._arrange()
        self._size_docks()

    def _follow_choice(self, where: Where) -> None:
        if self.sheet and where.part in ("scenario", "special_rule"):
            self.sheet.show_card()

    def _refuse(self, reason: str) -> None:
        warn(self, "The change was not made", reason)
        self.properties.rebuild()

    def _dock(self, title: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title.lower())
        dock.setWidget(panel)
        dock.toggleViewAction().setStatusTip(_PANELS[title])
        return dock

    def _explain_panels(self) -> None:
        """Qt makes the tabs of stacked panels itself, and anew as they are rearranged."""
        for bar in self.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            bar.setAccessibleName("Panels")
            for index in range(bar.count()):
                bar.setTabToolTip(index, _PANELS.get(bar.tabText(index), ""))

    def _arrange(self) -> None:
        for name, dock in self.docks.items():
            dock.setFloating(False)
            self.addDockWidget(_LEFT if name in ("palette", "scenario", "layers") else _RIGHT, dock)
            dock.show()
        for front, *behind in (("scenario", "layers"), ("problems", "history", "minimap")):
            for name in behind:
                self.tabifyDockWidget(self.docks[front], self.docks[name])
            self.docks[front].raise_()

    def _size_docks(self) -> None:
        docks, line = self.docks, self.fontMetrics().height()
        self.resizeDocks(
            [docks["palette"], docks["properties"]], [284, max(380, line * 25)], Qt.Orientation.Horizontal
        )
        room = self.height() - self.tool_bar.height()
        palette, problems = max(270, room * 2 // 5), max(190, room // 4)
        self.resizeDocks(
            [docks[name] for name in ("palette", "scenario", "properties", "problems")],
            [palette, room - palette, room - problems, problems],
            Qt.Orientation.Vertical,
        )

    def _follow_tab(self) -> None:
        self._workspace.switch(self.canvas.document if self.canvas else None)
        if self.canvas:
            # In a form's text box, Ctrl+Z and the tools' keys would go to the text.
            self.canvas.setFocus()

    def _show_faults(self) -> None:
        if self.canvas and self._validation.stage != "checking":
            spots = [
                spot
                for each in self._validation.problems
                if each.where.part == "map"
                for spot in each.where.hexes
            ]
            self.canvas.show_faults(self.canvas.hexmap.frame.hexes(spots))

    def _show_history(self) -> None:
        document = self._workspace.document
        self.history.setStack(document.history if document else None)  # type: ignore[arg-type]

    def _retitle(self) -> None:
        for index, canvas in enumerate(self.canvases):
            document = canvas.document
            name = document.path.stem if document.path else document.name
            name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_TAB)
            self.tabs.setTabText(index, caption(name) + (" •" if document.is_modified else ""))
            self.tabs.setTabToolTip(index, tooltip(str(document.path or "Not saved yet")))

    def focusNextPrevChild(self, next: bool) -> bool:
        start, moved = QApplication.focusWidget(), super().focusNextPrevChild(next)
        while moved and (focus := QApplication.focusWidget()) is not start and is_behind(focus):
            moved = super().focusNextPrevChild(next)
        return moved

    def showEvent(self, event: QShowEvent) -> None:
        if not self._sized:
            self._sized = True
            if not self.restoreState(self._last_layout):
                self._size_docks()
        while self._floating:
            self._floating.pop().show()

    def hideEvent(self, event: QHideEvent) -> None:
        self._hide_floating()

    def _hide_floating(self) -> None:
        # A floating dock is a window of its own, and would stay over the play-test.
        self._floating += [dock for dock in self.docks.values() if dock.isFloating() and not dock.isHidden()]
        for dock in self._floating:
            dock.hide()
