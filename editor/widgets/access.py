"""What every window gets without asking: Tab in reading order, F1, and words for Qt's own buttons."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QDockWidget,
    QInputDialog,
    QLineEdit,
    QWidget,
)

from .dialogs import manual_page
from .helping import show_manual

_BUTTON, _ROLE = QDialogButtonBox.StandardButton, QDialogButtonBox.ButtonRole
_BY_BUTTON = {
    _BUTTON.Close: "Close this window (Esc)",
    _BUTTON.RestoreDefaults: "Put every setting here back as it came",
    _BUTTON.Save: "Keep your work in its file, and go on",
    _BUTTON.Discard: "Go on, and lose what has not been saved",
}
_BY_ROLE = {
    _ROLE.AcceptRole: "Go ahead, and close this window",
    _ROLE.YesRole: "Go ahead, and close this window",
    _ROLE.DestructiveRole: "Go ahead, at the cost that this window describes",
    _ROLE.RejectRole: "Close this window, and change nothing (Esc)",
    _ROLE.NoRole: "Leave things as they are",
}
_FOCUS = Qt.FocusPolicy
_HELP = (QEvent.Type.KeyPress, Qt.Key.Key_F1)


class Access(QObject):
    """It meets each window as that takes the focus. A filter on the whole program would slow every event."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        app.focusWindowChanged.connect(self._meet)

    @classmethod
    def install(cls) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        if app.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly) is None:
            cls(app)

    def _meet(self) -> None:
        if (window := QApplication.activeWindow()) and (handle := window.windowHandle()):
            handle.installEventFilter(self)
            if isinstance(window, QDialog):
                _explain(window)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Controls come and go, and Qt puts each newcomer last. So the order is settled when it is needed.
        is_tab = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        if is_tab and event.type() == QEvent.Type.KeyPress and (window := QApplication.activeWindow()):
            for before, after in pairwise(_stops(window)):
                QWidget.setTabOrder(before, after)
        if isinstance(event, QKeyEvent) and (event.type(), event.key()) == _HELP:
            _help()
        return False


def is_behind(widget: QWidget | None) -> bool:
    """It is in a panel under another. Qt does not hide those, but moves them out of the window."""
    while widget and not isinstance(widget, QDockWidget):
        widget = widget.parentWidget()
    return widget is not None and _is_under(widget)


def _is_under(widget: QWidget) -> bool:
    return isinstance(widget, QDockWidget) and not widget.isWindow() and widget.geometry().right() < 0


def _help() -> None:
    """The Help menu's key does not reach a dialog, and a modal one shuts out any manual but its own."""
    dialog = QApplication.activeModalWidget() or QApplication.activeWindow()
    if isinstance(dialog, QDialog) and (dialog.isModal() or manual_page(dialog)):
        show_manual(dialog, manual_page(dialog) or "index.md")


def _explain(window: QWidget) -> None:
    for box in window.findChildren(QDialogButtonBox):
        for button in box.buttons():
            if not button.toolTip():
                usual = _BY_ROLE.get(box.buttonRole(button), "")
                button.setToolTip(_BY_BUTTON.get(box.standardButton(button), usual))
    if isinstance(window, QInputDialog) and (line := window.findChild(QLineEdit)):
        line.setAccessibleName(window.windowTitle())
        line.setToolTip("Type your answer, and press Enter")


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy().value & _FOCUS.TabFocus.value and not widget.focusProxy():
        yield widget
    children = [
        each
        for each in widget.children()
        if isinstance(each, QWidget) and each.isVisible() and not each.isWindow()
    ]
    shown = _as_read([each for each in children if not _is_under(each)])
    # Away from either end, so that the editor is the one to step over them.
    shown[1:1] = [each for each in children if each not in shown]
    for child in shown:
        yield from _stops(child)


def _as_read(widgets: list[QWidget]) -> list[QWidget]:
    """Band by band, and in each band column by column.

    It goes by places, since PySide keeps wrappers of a layout's items after the items have gone.
    """
    for down in (True, False):
        groups: list[list[QWidget]] = []
        reach = 0
        for each in sorted(widgets, key=lambda each: _span(each, down)):
            start, end = _span(each, down)
            if not groups or start > reach:
                groups.append([])
                reach = end
            groups[-1].append(each)
            reach = max(reach, end)
        if len(groups) > 1:
            return [each for group in groups for each in _as_read(group)]
    return sorted(widgets, key=lambda each: (each.y(), each.x()))


def _span(widget: QWidget, down: bool) -> tuple[int, int]:
    box = widget.geometry()
    return (box.top(), box.bottom()) if down else (box.left(), box.right())
