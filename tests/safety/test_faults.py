import threading
from concurrent.futures import Future

from PySide6.QtGui import QGuiApplication

import hexwright
from hexwright.model import personal
from hexwright.widgets.document import Document
from hexwright.widgets.safety.faultdialog import FaultDialog
from hexwright.widgets.safety.faults import catching_faults
from tests.play.test_games import APART
from tests.safety.doing import copies, paint, play
from tests.window.user import LEFT, press_button, settle


def dialogs(user):
    settle()
    return [each for each in user.window.findChildren(FaultDialog) if each.isVisible()]


def test_faults_in_a_stroke_and_a_thread_give_one_dialog_a_copy_and_a_usable_editor(blank, monkeypatch):
    paint(blank, "0202")
    kept = blank.scenario
    with catching_faults(blank.window):
        blank.press("0303")
        with monkeypatch.context() as patch:
            patch.setattr("hexwright.widgets.canvas.describe_hex", lambda *_: 1 / 0)
            for place in ("0304", "0305", "0306"):
                blank.hover(place, buttons=LEFT)
        thread = threading.Thread(target=lambda: {}["on a thread"])
        thread.start()
        thread.join()
        (dialog,) = dialogs(blank)
        assert "has a recovery copy" in dialog.words.text() and hexwright.load(copies()[0].path) == kept
        press_button(dialog, "Copy the details")
        details = QGuiApplication.clipboard().text()
        assert details.count("ZeroDivisionError") == 1 and "on a thread" in details
        assert "ZeroDivisionError" in (personal.home() / "faults.log").read_text()
        press_button(dialog, "Carry on")
        assert blank.document.scenario is kept
        blank.release("0306")
        paint(blank, "0505")
        assert not dialogs(blank)
    assert (blank.terrain("0304"), blank.terrain("0505"), len(blank.steps())) == ("clear", "town", 2)


def test_a_bots_fault_is_shown_and_the_game_is_kept(user):
    user.window.edit(Document(APART))
    play(user).do("0102")
    thought = Future()
    thought.set_exception(RuntimeError("lost in thought"))
    with catching_faults(user.window):
        user.window.playing.conductor._thinker.thought.emit(thought)
        (dialog,) = dialogs(user)
        assert "lost in thought" in dialog.details.toPlainText()
        assert [copy.note.kind for copy in copies()] == ["game"]
        press_button(dialog, "Carry on")
