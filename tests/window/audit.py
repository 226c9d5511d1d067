"""What is wrong with a window for someone who is new to it, has no mouse, or has a small screen."""

import re
from itertools import pairwise

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QDockWidget,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMainWindow,
    QMenu,
    QRadioButton,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTabWidget,
    QTextBrowser,
    QToolButton,
    QWidget,
)
from shiboken6 import isValid

from hexwright.widgets.access import is_behind

# What a screen of 1366 x 768 leaves, after a title bar and a task bar.
ROOM = QSize(1366, 700)
_WORKED = (
    QAbstractButton | QAbstractSlider | QAbstractSpinBox | QComboBox | QLineEdit | QTabBar | QAbstractItemView
)
_WHOLES = QAbstractSpinBox | QComboBox | QLineEdit | QTabBar
# A tooltip would cover what is being looked at.
_VIEWED = QGraphicsView | QTextBrowser


def plain(text):
    words = QTextDocumentFragment.fromHtml(text).toPlainText() if text.startswith("<") else text
    return " ".join(re.findall(r"\w+", words.replace("&", "").lower()))


def controls(holder):
    def is_control(each):
        if isinstance(each, QScrollBar | QHeaderView | QScrollArea | QTabWidget | QLabel | QDialogButtonBox):
            return False
        # Qt's own parts of a control.
        if isinstance(each.parentWidget(), _WHOLES) or (
            each.objectName().startswith("qt_") and not isinstance(each, QTabBar)
        ):
            return False
        return isinstance(each, _WORKED) or (
            each.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not each.focusProxy()
        )

    top = holder.window()
    return [
        each
        for each in holder.findChildren(QWidget)
        if each.isVisible() and each.window() is top and is_control(each) and not is_behind(each)
    ]


def _within(widget, kind):
    while widget and not isinstance(widget, kind):
        widget = widget.parentWidget()
    return widget


def name_of(control):
    if isinstance(control, QTabBar) and isinstance(control.parentWidget(), QTabWidget):
        return control.accessibleName() or control.parentWidget().accessibleName()
    return control.accessibleName() or (control.text() if isinstance(control, QAbstractButton) else "")


def _called(control):
    owner = control
    while owner.parentWidget() and not type(owner).__module__.startswith("hexwright"):
        owner = owner.parentWidget()
    place = re.sub(r"\d+", "0", control.objectName())
    return f"{type(owner).__name__}: {type(control).__name__} {name_of(control)!r} {place}".strip()


def unexplained(holder):
    for control in controls(holder):
        name = plain(name_of(control))
        if not name:
            yield f"no name: {_called(control)}"
        if isinstance(control, QTabBar):
            tips = [
                (control.tabText(n), control.tabToolTip(n) or control.toolTip())
                for n in range(control.count())
            ]
        else:
            tips = [] if isinstance(control, _VIEWED) else [(None, control.toolTip())]
        for tab, tip in tips:
            # A picture's name is news; a caption's is not.
            is_picture = isinstance(control, QToolButton) and (
                not control.text()
                or (
                    not control.icon().isNull()
                    and control.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonIconOnly
                )
            )
            chosen = plain(control.currentText()) if isinstance(control, QComboBox) else ""
            if not plain(tip):
                yield f"no tooltip: {_called(control)} {tab or ''}"
            elif not is_picture and plain(tip) in (plain(tab or name), f"{name} {chosen}"):
                yield f"tooltip only repeats the label: {_called(control)} {tab or ''}"


def unreachable(holder):
    """Presses Tab until the focus has been round, or has left this part of the window."""
    top, wanted = holder.window(), [each for each in controls(holder) if each.isEnabled()]
    stops = [each for each in wanted if each.focusPolicy().value & Qt.FocusPolicy.TabFocus.value]
    if not stops:
        return
    before, visited = QApplication.focusWidget(), []
    for keys in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier):
        is_back = keys == Qt.KeyboardModifier.ShiftModifier
        stops[0].setFocus()
        for turn in range(len(stops) * 2 + 20):
            focus = QApplication.focusWidget()
            if focus is None or not holder.isAncestorOf(focus) or (turn and focus in visited):
                break
            if focus not in visited:
                visited.insert(0 if is_back else len(visited), focus)
            # The order is settled whenever the window gets a Tab, and once is enough.
            QTest.keyClick(
                focus if turn or is_back else top.windowHandle(),
                Qt.Key.Key_Backtab if is_back else Qt.Key.Key_Tab,
                keys,
            )
    if before:
        before.setFocus()
    if not all(map(isValid, wanted)):
        yield f"Tab alone rebuilds a part of {type(holder).__name__}"
        return
    for control in wanted:
        if control not in visited and not _has_another_way(control, visited):
            yield f"Tab does not reach: {_called(control)}"
    yield from (f"Tab goes out of sight: {_called(each)}" for each in visited if is_behind(each))
    visited = [each for each in visited if each in wanted]
    steps = list(pairwise([*visited, *visited[:1]]))
    back = [(a, b) for a, b in steps if _goes_back(a, b)]
    # It has to return to the start once.
    if len(back) > 1:
        yield "Tab goes back: " + "; ".join(f"{_called(a)} to {_called(b)}" for a, b in back)


def _has_another_way(control, visited):
    """A button that only repeats a command of the menus need not be a stop."""
    action = control.defaultAction() if isinstance(control, QToolButton) else None
    if command := control.property("command"):
        action = control.window().findChild(QAction, command)
    if action:
        return any(isinstance(each, QMenu) for each in action.associatedObjects())
    # The arrows go round a group.
    if isinstance(control, QAbstractButton) and (control.group() or isinstance(control, QRadioButton)):
        fellows = control.group().buttons() if control.group() else control.parentWidget().children()
        return any(each in visited for each in fellows)
    return False


def _goes_back(a, b):
    """Up its own column, or leftward along its row."""
    for kind in (QScrollArea, QDockWidget):
        if (around := _within(a, kind)) is not (other := _within(b, kind)):
            a, b = around or a, other or b
    if a.isAncestorOf(b) or b.isAncestorOf(a):
        return False
    first, then = (QRect(each.mapTo(each.window(), QPoint()), each.size()) for each in (a, b))
    if then.bottom() <= first.top():
        return then.left() < first.left() or then.center().x() <= first.center().x()
    return then.right() <= first.left() and then.top() < first.center().y()


def too_large(top):
    needs = top.minimumSizeHint().expandedTo(top.minimumSize())
    sizes = {"needs": needs} | ({} if isinstance(top, QMainWindow) else {"opens at": top.size()})
    for verb, size in sizes.items():
        if size.boundedTo(ROOM) != size:
            yield f"{type(top).__name__} {verb} {size.width()} x {size.height()}"


def faults(holder):
    return [*unexplained(holder), *unreachable(holder), *too_large(holder.window())]
