"""Works the window as a person does: only clicks, drags and keys go in."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QMenu,
    QTreeWidgetItemIterator,
    QWidget,
)

from hexwright.edits.items import new_scenario
from hexwright.hexes import Hexside
from hexwright.hexes.geometry import centre, midpoint
from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.widgets.document import Document

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
NONE = Qt.KeyboardModifier.NoModifier
CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
ALT = Qt.KeyboardModifier.AltModifier
NEVER_MS = 3_600_000


def settle():
    QApplication.processEvents()
    QApplication.processEvents()


def move_pointer(widget, point, keys=NONE, buttons=Qt.MouseButton.NoButton):
    """QTest's move goes to whichever window is on top, and that may be one left by another test."""
    point = QPointF(point)
    event = QMouseEvent(
        QEvent.Type.MouseMove, point, widget.mapToGlobal(point), Qt.MouseButton.NoButton, buttons, keys
    )
    QApplication.sendEvent(widget, event)


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    place = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()
    QTest.mouseClick(widget, LEFT, NONE, place)
    settle()


def press_button(parent, text):
    (button,) = [
        each
        for each in parent.findChildren(QAbstractButton)
        if each.text().replace("&", "") == text and each.isVisible()
    ]
    click(button)


def fill_in(widget, text):
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, CTRL)
    QTest.keyClicks(widget, str(text))
    settle()


def choose(box, text):
    index = box.findText(text)
    assert index >= 0, f"{text!r} is not among {[box.itemText(row) for row in range(box.count())]}"
    click(box)
    view = box.view()
    QTest.keyClick(view, Qt.Key.Key_Home)
    for _ in range(index):
        if view.currentIndex().row() != index:
            QTest.keyClick(view, Qt.Key.Key_Down)
    QTest.keyClick(view, Qt.Key.Key_Return)
    settle()


def click_item(view, item):
    view.scrollToItem(item)
    QTest.mouseClick(view.viewport(), LEFT, NONE, view.visualItemRect(item).center())
    settle()


def click_action(menu, action):
    assert menu.isVisible() and action.isEnabled(), action.text()
    place = menu.actionGeometry(action).center()
    # A menu ignores a click until the pointer has moved in it a few times.
    for step in range(8, -1, -1):
        QTest.mouseMove(menu, place + QPoint(step, 0))
    QTest.mouseClick(menu, LEFT, NONE, place)
    settle()


class User:
    def __init__(self, qtbot, window):
        self.qtbot = qtbot
        self.window = window
        self.editor = window.editor

    @property
    def canvas(self):
        return self.editor.canvas

    @property
    def document(self):
        return self.canvas.document

    @property
    def scenario(self):
        return self.document.committed

    @property
    def hexmap(self):
        return self.document.hexmap

    def steps(self):
        history = self.document.history
        return [history.text(index) for index in range(history.index())]

    def hex(self, label):
        at = self.hexmap.frame.find(label)
        assert at is not None, label
        return at

    def side(self, a, b):
        return Hexside.between(self.hex(a), self.hex(b))

    def terrain(self, label):
        return self.hexmap.terrain[self.hex(label)]

    def units(self):
        return sorted(
            (unit.type, self.hexmap.frame.label(self.hexmap.frame.hex(unit.at)))
            for _, unit in self.scenario.units()
            if unit.at
        )

    def keys(self, *sequences):
        for sequence in sequences:
            self._come_back()
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
            settle()

    def _come_back(self):
        # No window manager is here to activate the window again when a dialog closes.
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)

    @contextmanager
    def answering(self, *answers):
        """Calls each answer with the next modal dialog. Every one must be called."""
        pending, failures, seen = list(answers), [], []

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog is None or any(dialog is other for other in seen):
                return
            seen.append(dialog)
            # A timer of its own, since one answer may open the next dialog.
            QTimer.singleShot(0, lambda: answer(dialog))

        def answer(dialog):
            try:
                assert pending, f"unexpected dialog: {dialog.windowTitle()}"
                pending.pop(0)(dialog)
            except BaseException as failure:
                failures.append(failure)
                dialog.reject()

        timer = QTimer(interval=5)
        timer.timeout.connect(look)
        timer.start()
        try:
            yield
        finally:
            timer.stop()
        if self.window.isVisible():
            self._come_back()
        if failures:
            raise failures[0]
        assert not pending, "a dialog did not appear"

    def menu(self, *path):
        holder = self.window.menuBar()
        for text in path:
            (action,) = [each for each in holder.actions() if each.text().replace("&", "") == text]
            assert action.isEnabled(), text
            place = holder.actionGeometry(action).center()
            QTest.mouseMove(holder, place)
            QTest.mouseClick(holder, LEFT, NONE, place)
            settle()
            holder = QMenu.menuInAction(action)

    def tool_bar(self, command):
        action = self.window.commands[command]
        click(self.editor.tool_bar.widgetForAction(action) or self.editor.option_bar.widgetForAction(action))

    def point(self, place):
        """A label is a hex's centre, two labels are the middle of their hexside, and a Point is itself."""
        if isinstance(place, str):
            place = centre(self.hex(place))
        elif isinstance(place[0], str):
            place = midpoint(self.side(*place))
        return self.canvas.mapFromScene(QPointF(*place))

    def hover(self, place, keys=NONE, buttons=Qt.MouseButton.NoButton):
        move_pointer(self.canvas.viewport(), self.point(place), keys, buttons)

    def press(self, place, keys=NONE, button=LEFT):
        self.hover(place, keys)
        QTest.mousePress(self.canvas.viewport(), button, keys, self.point(place))

    def release(self, place, keys=NONE, button=LEFT):
        QTest.mouseRelease(self.canvas.viewport(), button, keys, self.point(place))
        settle()

    def drag(self, *places, keys=NONE, button=LEFT):
        """With one place, a click."""
        self.press(places[0], keys, button)
        for place in places[1:]:
            self.hover(place, keys, button)
        self.release(places[-1], keys, button)

    def click_tile(self, tiles, key):
        assert tiles.isVisible()
        click_item(tiles, tiles.tile(key))

    def palette_tab(self, name):
        bar = self.editor.pieces.tabs.tabBar()
        index = [bar.tabText(number) for number in range(bar.count())].index(name)
        QTest.mouseClick(bar, LEFT, NONE, bar.tabRect(index).center())
        settle()

    def take(self, mode, item, count=1):
        counters = mode in ("units", "buildings")
        self.palette_tab("Counters" if counters else "Map")
        self.click_tile(
            self.editor.pieces.pieces if counters else self.editor.pieces.terrain, (mode, item, count)
        )

    def outline(self, text, nth=0):
        """Clicks a row; or, for "Add a zone" and the like, a section's + and then that entry of its menu."""
        tree = self.editor.outline
        for section, menu in tree.adders.items():
            if action := next((each for each in menu.actions() if each.text() == text), None):
                assert action.isEnabled(), text
                item = self.outline_items(section)[0]
                tree.scrollToItem(item)
                settle()
                click(tree.itemWidget(item, 2))
                if len(menu.actions()) > 1:
                    click_action(menu, action)
                return
        click_item(tree, self.outline_items(text)[nth])

    def outline_items(self, text):
        rows = [each.value() for each in QTreeWidgetItemIterator(self.editor.outline)]
        found = [row for row in rows if row.text(0) == text]
        assert found, f"{text!r} is not among {[row.text(0) for row in rows]}"
        return found

    def field(self, name):
        page = self.editor.properties.page
        widget = page.findChild(QWidget, name)
        assert widget is not None, (
            f"{name} is not among {[w.objectName() for w in page.findChildren(QWidget) if w.objectName()]}"
        )
        self.editor.properties.ensureWidgetVisible(widget)
        return widget

    def problems(self):
        """Waits for the validator, and returns the codes that it found."""
        validation = self.window.validation
        pause = validation._pause
        if pause.isActive() and pause.interval() == NEVER_MS:
            pause.stop()
            validation._send()
        self.qtbot.waitUntil(lambda: validation.stage == "done", timeout=60_000)
        return [problem.code for problem in validation.problems]

    def click_problem(self, code):
        view = self.editor.problems.list
        click_item(view, view.item(self.problems().index(code)))

    def new_scenario(self, columns, rows, title="Untitled"):
        def answer(dialog):
            fill_in(dialog.title, title)
            fill_in(dialog.columns, columns)
            fill_in(dialog.rows, rows)
            press_button(dialog, "Create")

        with self.answering(answer):
            self.keys("Ctrl+N")

    def blank_scenario(self, columns, rows):
        """What `new_scenario` leads to, for a test that is not about the dialog."""
        board = blank_board(columns, rows)
        self.window.filing._begin(Document(new_scenario("Untitled", "ogre", layout_of(board))), paint=True)
        settle()

    @staticmethod
    def naming(path):
        """An answer to a file dialog."""

        def answer(dialog):
            box = dialog.findChild(QWidget, "fileNameEdit")
            # In one stroke, since the dialog searches the disk at each.
            fill_in(box, "")
            QApplication.sendEvent(box, QKeyEvent(QEvent.Type.KeyPress, 0, NONE, str(path)))
            settle()
            if popup := QApplication.activePopupWidget():
                popup.close()
            QTest.keyClick(box, Qt.Key.Key_Return)

        return answer

    def save_as(self, path):
        with self.answering(self.naming(path)):
            self.keys("Ctrl+Shift+S")

    def load(self, path):
        """What `open` leads to, for a test that is not about the dialog."""
        self.window.filing.open(path)
        settle()

    def open(self, path):
        with self.answering(self.naming(path)):
            self.keys("Ctrl+O")
