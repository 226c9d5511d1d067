"""Lending the map to a form, so that a field's hexes can be clicked instead of typed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QDialog

from ..hexes import Hex
from ..hexes.geometry import Point, hex_at
from .canvas import Canvas
from .document import Document
from .labels import label
from .mapview.areas import Area, Areas
from .toolbox import Toolbox

_PICKED = "#ffd83d"
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


@dataclass(frozen=True, slots=True)
class Request:
    # The field that asks. It outlives the field's widget, which each change rebuilds.
    key: object
    prompt: Callable[[], str]
    # Takes a click, and says whether it wants more.
    take: Callable[[Hex], bool]
    picked: Callable[[], Iterable[Hex]]


class HexPicker(QObject):
    """While a request is open, clicks on the map go to it and not to the tool."""

    changed = Signal()

    def __init__(self, view: Canvas, document: Document, toolbox: Toolbox) -> None:
        super().__init__(view)
        self.request: Request | None = None
        self.banner = label(role="note", wrap=True)
        self.banner.setParent(view)
        self.banner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.banner.hide()
        self._view, self._document, self._toolbox = view, document, toolbox
        self._areas = Areas(view.scene())
        self._taking = self._panning = self._pointer_is_low = False
        # A form's own window, which would keep the clicks from the map.
        self._aside: list[QDialog] = []
        # After an undo, or another choice in the form, the field may be gone.
        document.changed.connect(self._interrupt)
        document.selected.connect(self._interrupt)
        toolbox.changed.connect(self._follow_tool)

    @staticmethod
    def of(document: Document, toolbox: Toolbox) -> HexPicker | None:
        """None for a document that is not on show."""
        view = document.parent()
        if not isinstance(view, Canvas):
            return None
        return view.findChild(HexPicker) or HexPicker(view, document, toolbox)

    def start(self, request: Request) -> None:
        self._toolbox.use("select")
        self.request, self._panning = request, False
        while isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            self._aside.append(dialog)
            dialog.hide()
        if self._aside:
            self._view.setFocus()
        for watched in (self._view, self._view.viewport()):
            watched.installEventFilter(self)
        self._view.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self._view.keyboard.lend(self._take)
        self._show()

    def stop(self) -> None:
        if self.request:
            self.request = None
            for watched in (self._view, self._view.viewport()):
                watched.removeEventFilter(self)
            self._view.viewport().setCursor(Qt.CursorShape.ArrowCursor)
            self._view.keyboard.lend(None)
            self._show()
        while self._aside:
            self._aside.pop().open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.ShortcutOverride:
            pressed = event.type() == QEvent.Type.KeyPress
            if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
                self._panning = pressed
            elif pressed and self._is_ending(event):
                self.stop()
                return True
        elif isinstance(event, QMouseEvent) and event.type() in _PRESSES and watched is not self._view:
            if event.button() == Qt.MouseButton.RightButton:
                self.stop()
                return True
            if event.button() == Qt.MouseButton.LeftButton and not self._panning:
                self._click(event.position().toPoint())
                return True
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            self._pointer_is_low = event.position().y() > self._view.viewport().height() * 0.75
            self._place_banner()
        elif event.type() == QEvent.Type.Resize:
            self._place_banner()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._interrupt()
        return False

    def _is_ending(self, event: QKeyEvent) -> bool:
        """Just after the keyboard's cursor has moved, Enter is its click."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        return event.key() == Qt.Key.Key_Escape or (is_enter and not self._view.keyboard.has_moved)

    def _click(self, position: QPoint) -> None:
        self._view.setFocus()
        place = self._view.mapToScene(position)
        self._take(hex_at(Point(place.x(), place.y())))

    def _take(self, at: Hex) -> None:
        if self.request is None or at not in self._document.hexmap:
            return
        self._taking = True
        try:
            wants_more = self.request.take(at)
        finally:
            self._taking = False
        if wants_more:
            self._show()
        else:
            self.stop()

    def _interrupt(self) -> None:
        if not self._taking:
            while self._aside:
                self._aside.pop(0).reject()
            self.stop()

    def _follow_tool(self) -> None:
        if self._toolbox.mode != "select":
            self.stop()

    def _show(self) -> None:
        request = self.request
        self._areas.show([Area(frozenset(request.picked()), _PICKED, look="outlined")] if request else ())
        self.banner.setText(request.prompt() if request else "")
        self._place_banner()
        self.banner.setVisible(request is not None)
        self.changed.emit()

    def _place_banner(self) -> None:
        room = self._view.viewport().size()
        width = min(self.banner.fontMetrics().horizontalAdvance(self.banner.text()) + 28, room.width() - 16)
        self.banner.resize(width, self.banner.heightForWidth(width))
        # It keeps away from the pointer, so as not to hide the hex that is wanted.
        top = 6 if self._pointer_is_low else room.height() - self.banner.height() - 6
        self.banner.move((room.width() - width) // 2, top)
