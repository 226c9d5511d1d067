"""Gestures and readings that the tests of forces share."""

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.window.user import LEFT, NONE, click, fill_in, settle


def _seen_from(button, user, label):
    """The pressed widget gets the pointer's events until the release, wherever the pointer is."""
    return button.mapFromGlobal(user.canvas.viewport().mapToGlobal(user.point(label)))


def hold_over(user, name, *labels):
    button = user.field(name)
    assert button.isVisible()
    QTest.mousePress(button, LEFT, NONE, button.rect().center())
    for label in labels:
        point = QPointF(_seen_from(button, user, label))
        move = QMouseEvent(
            QEvent.Type.MouseMove, point, button.mapToGlobal(point), Qt.MouseButton.NoButton, LEFT, NONE
        )
        QApplication.sendEvent(button, move)
    return button


def let_go(user, button, label):
    QTest.mouseRelease(button, LEFT, NONE, _seen_from(button, user, label))
    settle()


def drag_to_map(user, name, label):
    let_go(user, hold_over(user, name, label), label)


def add_budget(user, amount, group=0):
    index = len(user.scenario.groups[group].budgets)
    click(user.field(f"groups.{group}.budgets.add"))
    fill_in(user.field(f"groups.{group}.budgets.{index}.amount"), amount)


def tick(button, *keys):
    """Turns over these boxes of a button's list."""

    def answer():
        for key in keys:
            click(button.menu().boxes[key])
        QTest.keyClick(button.menu(), Qt.Key.Key_Escape)

    QTimer.singleShot(0, answer)
    click(button)


def words(user):
    labels = user.editor.properties.page.findChildren(QLabel)
    return "\n".join(each.text() for each in labels if each.isVisible())


def fits(user):
    return user.editor.properties.horizontalScrollBar().maximum() == 0


def shown(user, label):
    """The title and the badges of each counter in a hex."""
    tokens = user.canvas.tokens
    return [(each.counter.title, tokens.item(each.id).badges) for each in tokens.stack(user.hex(label))]
