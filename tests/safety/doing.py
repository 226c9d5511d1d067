from PySide6.QtWidgets import QComboBox, QLabel

from hexwright.model import recovery
from tests.play.table import Table
from tests.window.user import choose, press_button


def pressing(text, saying=""):
    def answer(dialog):
        assert saying in " ".join(each.text() for each in dialog.findChildren(QLabel))
        press_button(dialog, text)

    return answer


def paint(user, label):
    user.window.toolbox.use("terrain", "town")
    user.drag(label)


def play(user):
    """The document on show, between two people."""

    def seat(dialog):
        choose(dialog.findChild(QComboBox, "seat:blue"), "A person")
        press_button(dialog, "Start")

    with user.answering(seat):
        user.keys("F5")
    return Table(user.qtbot, user.window.playing, ())


def copies():
    return [copy for run in recovery.runs() for copy in recovery.copies(run)]
