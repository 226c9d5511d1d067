"""The form for whatever is selected."""

from __future__ import annotations

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QVBoxLayout, QWidget

from ...edits.paths import path_of
from ...model.problems import Where
from ..forms.form import Form
from ..forms.maps import board_form
from ..forms.parts import PARTS
from ..labels import label
from ..toolbox import Toolbox
from ..workspace import Workspace

_REBUILD = QEvent.Type(QEvent.registerEventType())


class Properties(QScrollArea):
    def __init__(self, workspace: Workspace, toolbox: Toolbox) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 36)
        self._workspace = workspace
        self._toolbox = toolbox
        self._form: Form | None = None
        self._where: Where | None = None
        self._shown: object = None
        self._is_stale = False
        # Pages come and go inside one holder, since Qt restyles every control of a page that changes parent.
        self._holder = QWidget()
        self._pages = QVBoxLayout(self._holder)
        self._pages.setContentsMargins(0, 0, 0, 0)
        self.setWidget(self._holder)
        self._page = QWidget(self._holder)
        workspace.changed.connect(self._follow)
        workspace.selected.connect(self._follow)

    @property
    def page(self) -> QWidget:
        """The form as it now stands."""
        self._catch_up()
        return self._page

    def customEvent(self, event: QEvent) -> None:
        if event.type() == _REBUILD:
            self._catch_up()

    def _catch_up(self) -> None:
        if self._is_stale:
            self.rebuild()

    def rebuild(self) -> None:
        self._is_stale = False
        document = self._workspace.document
        focus = QApplication.focusWidget()
        focus_name = focus.objectName() if focus and self.isAncestorOf(focus) else None
        same_item = document is not None and document.selection == self._where
        scrolled = self.verticalScrollBar().value() if same_item else 0
        if focus_name is not None:
            # Otherwise Qt hands the focus to some other panel as the old form goes.
            self.setFocus()
        # The control that made the change may still be handling its event.
        self._pages.removeWidget(self._page)
        self._page.hide()
        self._page.deleteLater()
        self._page = page = QWidget(self._holder)
        self._form = self._where = None
        if document is None:
            return
        self._form, self._where = Form(document, self._toolbox), document.selection
        # A map of hexes has no form of its own.
        is_bare = self._where.part == "map" and document.committed.tabletop is None
        kind = PARTS.get("scenario" if is_bare else self._where.part, PARTS["scenario"])
        title, build = (
            ("Board", board_form)
            if document.is_board and kind.part != "overlay"
            else (kind.title, kind.build)
        )
        if self._where == Where(part="variant"):
            title = "Variants"
        layout = QVBoxLayout(page)
        layout.setContentsMargins(9, 4, 9, 9)
        layout.addWidget(label(title, "title"))
        layout.addWidget(build(self._form, path_of(document.committed, self._where) or ()))
        layout.addStretch()
        self._pages.addWidget(page)
        page.show()
        # The scroll bar needs its new range now.
        QApplication.sendEvent(self, QEvent(QEvent.Type.LayoutRequest))
        self.verticalScrollBar().setValue(scrolled)
        if focus_name and same_item and (again := page.findChild(QWidget, focus_name)):
            again.setFocus()

    def _follow(self) -> None:
        document = self._workspace.document
        # A stroke on the map changes nothing that a form's controls show.
        shown = document and (
            document,
            document.selection,
            document.hexmap.frame,
            # Its buttons work from the scenario as it was when the form was built.
            document.committed.map if document.selection.part == "overlay" else None,
            document.committed.map.ruins,
            document.committed.map.terrains,
            document.editing,
            # Every stroke in a variant is one more of its changes.
            document.base.variants if document.selection.part == "variant" else None,
            [value for name, value in document.committed if name not in ("map", "variants")],
        )
        form = self._form
        if form is None or form.document is not document:
            self.rebuild()
        elif not self._is_stale and (form.typing or shown == self._shown):
            form.refresh()
            self._where = form.document.selection
        elif not self._is_stale:
            # A command, or a jump through the history, may make many changes. Only the last needs a form.
            self._is_stale = True
            # Asked for here, it outlasts any dialog that the control goes on to open.
            self._page.deleteLater()
            QApplication.postEvent(self, QEvent(_REBUILD), Qt.EventPriority.HighEventPriority.value)
        self._shown = shown
