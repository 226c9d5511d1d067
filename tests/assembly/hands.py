"""Working the board dialogs by mouse and keyboard."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.window.user import LEFT, NONE, click_item, press_button, settle


def drag(widget, start, end, release=True):
    """As with a real mouse, every event goes to the widget that was pressed. `end` is on the screen."""
    QTest.mousePress(widget, LEFT, NONE, start)
    local = widget.mapFromGlobal(end)
    for point in ((start + local) / 2, local):
        place = QPointF(point)
        event = QMouseEvent(
            QEvent.Type.MouseMove, place, widget.mapToGlobal(place), Qt.MouseButton.NoButton, LEFT, NONE
        )
        QApplication.sendEvent(widget, event)
        settle()
    if release:
        QTest.mouseRelease(widget, LEFT, NONE, local)
        settle()


def middle(dialog, square):
    return dialog.grid.squares.rect(square).center().toPoint()


def drop(dialog, board_id, square, release=True):
    browser = dialog.browser
    browser.scrollToItem(browser.tile(board_id))
    start = browser.visualItemRect(browser.tile(board_id)).center()
    drag(browser.viewport(), start, dialog.grid.mapToGlobal(middle(dialog, square)), release)


def slide(dialog, start, end):
    drag(dialog.grid, middle(dialog, start), dialog.grid.mapToGlobal(middle(dialog, end)))


def point(dialog, square):
    QTest.mouseClick(dialog.grid, LEFT, NONE, middle(dialog, square))
    settle()


def keys(dialog, *sequences):
    dialog.activateWindow()
    assert QTest.qWaitForWindowActive(dialog)
    for sequence in sequences:
        QTest.keySequence(dialog.focusWidget(), QKeySequence(sequence))
        settle()


def pressing(text, saying=""):
    """An answer to a dialog. A message box must be saying this."""

    def answer(dialog):
        assert not saying or saying in dialog.text()
        press_button(dialog, text)

    return answer


def new(key, board=False):
    """An answer to New."""

    def answer(dialog):
        QTest.mouseClick(dialog.kinds, LEFT, NONE, dialog.kinds.tabRect(int(board)).center())
        click_item(dialog.maps, dialog.maps.tile(key))
        press_button(dialog, "Create")

    return answer
