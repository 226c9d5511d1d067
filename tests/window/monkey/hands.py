"""The monkey's gestures. Each yields its inputs one by one, since any of them may open a dialog.

Input goes to a window, not to a widget, so that Qt itself decides who gets it, as it does for a person.
"""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QDialogButtonBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from hexwright.widgets.play import ground
from tests.window.user import ALT, CTRL, LEFT, NONE, RIGHT, SHIFT

_BUTTONS = [LEFT] * 12 + [RIGHT] * 2 + [Qt.MouseButton.MiddleButton]
_HELD = [NONE] * 12 + [SHIFT, SHIFT, CTRL, CTRL, ALT, CTRL | SHIFT]
_KEYS = [
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ123[],.",
    *["Left", "Right", "Up", "Down", "Return", "Space", "Tab", "Del", "Esc"] * 3,
    *("Backspace", "Home", "End", "PgUp", "PgDown", "F2", "Alt+Up", "Alt+Down"),
    *(f"Shift+{key}" for key in ("Tab", "Z", "N", "Left")),
    *(f"Ctrl+{key}" for key in ("Right", "Return", *"ACVXZY12")),
]
_NUMBERS = ["0", "1", "2", "3", "5", "12", "-1", "2.5", "40", ""]
_WORDS = [*_NUMBERS, "0104", "G1-0203, 0305", "9999", "Ford", " ", "<b>&x", "[*] %1 {0}", "a/b\\c", "tank"]
_ROLE = QDialogButtonBox.ButtonRole
# It would end the run.
_SPARED = ("file.quit",)


def is_there(widget):
    return isValid(widget) and widget.isVisible()


def controls(top):
    return [
        each
        for each in top.findChildren(QWidget)
        if each.isVisible()
        and each.isEnabled()
        and each.window() is top.window()
        and (each.focusPolicy() != Qt.FocusPolicy.NoFocus or isinstance(each, QAbstractButton | QTabBar))
    ]


def entries(holder, way=()):
    """The way through the menus to each command that can be chosen."""
    for action in holder.actions():
        if action.isEnabled() and action.isVisible() and not action.isSeparator():
            menu = QMenu.menuInAction(action)
            if menu and menu.actions():
                yield from entries(menu, (*way, action))
            elif action.objectName() not in _SPARED:
                yield (*way, action)


class Hands:
    def __init__(self, random):
        self.random = random

    def press(self, top, keys):
        chord = QKeySequence(keys)[0]
        yield partial(QTest.keyClick, top.windowHandle(), chord.key(), chord.keyboardModifiers())

    def key(self, top):
        yield from self.press(top, self.random.choice(_KEYS))

    def click(self, widget, place=None, button=LEFT, held=NONE):
        yield from self.stroke(widget, [self._place_in(widget) if place is None else place], button, held)

    def stroke(self, widget, places, button=LEFT, held=NONE, midway=()):
        top = widget.window()
        handle, places = top.windowHandle(), [widget.mapTo(top, place) for place in places]
        places = [place for place in places if top.rect().contains(place)]
        if not places:
            return
        yield partial(QTest.mouseMove, handle, places[0])
        if is_there(top):
            yield partial(QTest.mousePress, handle, button, held, places[0])
        for place in places[1:]:
            if is_there(top):
                yield partial(QTest.mouseMove, handle, place)
        if is_there(top):
            yield from midway
        if isValid(handle):
            yield partial(QTest.mouseRelease, handle, button, held, places[-1])

    def drag(self, widget, start=None):
        random = self.random
        places = [start or self._place_in(widget)]
        for _ in range(random.randint(1, 3)):
            reach = random.choice([30, 60, 150, 500])
            places.append(places[-1] + QPoint(random.randint(-reach, reach), random.randint(-reach, reach)))
        # A key in mid-drag may undo, change the tool or close the document.
        keys = random.choice([*_KEYS, *["Ctrl+Z", "Ctrl+Tab", "Ctrl+W", "Esc"] * 4])
        midway = self.press(widget.window(), keys) if random.random() < 0.1 else ()
        yield from self.stroke(widget, places, random.choice(_BUTTONS), random.choice(_HELD), midway)

    def wheel(self, widget):
        top, turn = widget.window(), QPoint(0, self.random.choice([-360, -120, 120, 240]))
        place = widget.mapTo(top, self._place_in(widget))
        if top.rect().contains(place):
            held = self.random.choice([NONE, CTRL, CTRL, SHIFT])
            yield partial(QTest.wheelEvent, top.windowHandle(), QPointF(place), turn, QPoint(), held)

    def double_click(self, widget):
        top = widget.window()
        if top.rect().contains(place := widget.mapTo(top, self._place_in(widget))):
            yield partial(QTest.mouseDClick, top.windowHandle(), LEFT, NONE, place)

    def on_map(self, view, spots=()):
        """At one of these spots if it can, or else on a counter or anywhere."""
        random, port = self.random, view.viewport()
        spots = spots or [item.token.at for item in view.scene().items() if hasattr(item, "token")][:200]
        places = [view.mapFromScene(QPointF(*ground.middle(at))) for at in spots]
        places = sorted((each for each in places if port.rect().contains(each)), key=QPoint.toTuple)
        place = random.choice(places) if places and random.random() < 0.6 else self._place_in(port)
        if random.random() < 0.6:
            yield from self.click(port, place, random.choice(_BUTTONS), random.choice(_HELD))
        else:
            yield from self.drag(port, place)

    def corners(self, view):
        """Four points that tie a picture to the map are too much to hope for by chance."""
        for corner in ((60, 50), (340, 50), (340, 250), (60, 250)):
            if is_there(view):
                yield from self.click(view.viewport(), view.mapFromScene(QPointF(*corner)))

    def work(self, holder):
        """Uses some control as it is meant to be used, or now and then as it is not."""
        random = self.random
        if not (found := controls(holder)):
            return
        # Otherwise the many buttons of a tool bar would crowd out the one list.
        kind = random.choice(sorted({type(each).__name__ for each in found}))
        widget = random.choice(
            found if random.random() < 0.5 else [w for w in found if type(w).__name__ == kind]
        )
        area = widget.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if area:
            area.ensureWidgetVisible(widget)
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        if random.random() < 0.2:
            yield from random.choice([self.drag, self.wheel, self.double_click, self._right_click])(target)
        elif isinstance(widget, QLineEdit | QPlainTextEdit | QAbstractSpinBox):
            yield from self._type(widget)
        else:
            yield from self.click(target, self._on_row(widget))

    def answer(self, dialog, agree):
        # The gesture before may have closed it.
        if not is_there(dialog):
            return
        roles = (_ROLE.AcceptRole, _ROLE.YesRole, _ROLE.DestructiveRole)
        buttons = [
            button
            for box in dialog.findChildren(QDialogButtonBox)
            for button in box.buttons()
            if button.isVisible() and button.isEnabled() and (box.buttonRole(button) in roles) == agree
        ]
        if buttons:
            yield from self.click(self.random.choice(buttons))
        else:
            yield from self.press(dialog, "Return" if agree else "Esc")

    def in_popup(self, popup):
        random = self.random
        if random.random() < 0.1:
            yield from self.press(popup, "Esc")
        elif controls(popup) and isinstance(popup, QMenu):
            yield from self.work(popup) if random.random() < 0.7 else self.press(popup, "Esc")
        elif isinstance(popup, QMenu):
            ways = list(entries(popup))
            yield from self._choose(popup, random.choice(ways)) if ways else self.press(popup, "Esc")
        else:
            start, step = random.choice([("Home", "Down"), ("Down", "Down"), ("End", "Up")])
            for key in [start, *[step] * random.randrange(8), "Return"]:
                if is_there(popup):
                    yield from self.press(popup, key)

    def menu(self, bar, way):
        yield from self.click(bar, bar.actionGeometry(way[0]).center())
        yield from self._choose(QMenu.menuInAction(way[0]), way[1:])

    def _choose(self, menu, way):
        for action in way:
            if not (menu and is_there(menu) and isValid(action)):
                return
            menu.setActiveAction(action)
            below = QMenu.menuInAction(action)
            if not (below and below.isVisible()):
                yield from self.press(menu, "Return")
            menu = below

    def _type(self, widget):
        top, words = widget.window(), _NUMBERS if isinstance(widget, QAbstractSpinBox) else _WORDS
        yield from self.click(widget, QPoint(8, min(10, widget.height() // 2)))
        if is_there(widget) and widget.hasFocus():
            yield from self.press(top, "Ctrl+A")
            yield from self.press(top, "Backspace")
            for letter in self.random.choice(words):
                if is_there(top):
                    yield partial(QTest.keyClick, top.windowHandle(), letter)
            if is_there(top) and self.random.random() < 0.5:
                yield from self.press(top, self.random.choice(["Tab", "Return"]))

    def _right_click(self, widget):
        yield from self.click(widget, None, RIGHT)

    def _on_row(self, widget):
        if isinstance(widget, QAbstractItemView):
            bar = widget.verticalScrollBar()
            bar.setValue(self.random.randint(bar.minimum(), bar.maximum()))
            places = (self._place_in(widget.viewport()) for _ in range(6))
            return next((place for place in places if widget.indexAt(place).isValid()), None)
        if isinstance(widget, QTabBar) and widget.count():
            return widget.tabRect(self.random.randrange(widget.count())).center()
        return QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else None

    def _place_in(self, widget):
        across, down = (self.random.randrange(max(side, 1)) for side in widget.size().toTuple())
        return QPoint(across, down)
