import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import hexwright
from hexwright.edits.items import new_scenario
from hexwright.maps.assemble import layout_of
from hexwright.model import files, recovery
from hexwright.model.board import blank_board
from hexwright.model.variants import Variant
from hexwright.widgets.boards.document import BoardDocument
from hexwright.widgets.document import Document
from hexwright.widgets.safety import autosave
from hexwright.widgets.safety.recovering import offer_recovery
from tests.play.test_games import APART
from tests.safety.doing import copies, paint, play, pressing
from tests.window.user import press_button, settle

HERE = Path(__file__).parent
SMALL = new_scenario("Small", "ogre", layout_of(blank_board(4, 4)))


def recover(user, *answers):
    with user.answering(*answers):
        user.menu("File", "Recover unsaved work…")


def test_an_editor_killed_in_mid_edit_is_recovered_and_its_file_is_untouched(user, tmp_path):
    path = tmp_path / "mine.hwscenario"
    files.write(SMALL, path)
    before = path.read_bytes()
    with subprocess.Popen([sys.executable, HERE / "victim.py", path], stdout=subprocess.PIPE) as editor:
        try:
            assert editor.stdout.readline().strip() == b"True", "it did not outlive its faults"
            user.qtbot.waitUntil(lambda: bool(copies()), timeout=60_000)
            recover(user, pressing("OK", "nothing to recover"))
            assert editor.poll() is None and copies()
        finally:
            editor.kill()
    (left,) = copies()
    user.load(path)
    with user.answering(pressing("Decide later")):
        offer_recovery(user.window)
    assert copies() == [left]
    recover(user, pressing("Recover"))
    assert "town" in user.hexmap.terrain.values() and len(user.editor.canvases) == 1
    assert user.document.path == path and user.document.is_modified and path.read_bytes() == before
    assert recovery.runs() == [user.window.safety.autosave.run] and len(copies()) == 1
    user.keys("Ctrl+S")
    assert hexwright.load(path) == user.scenario
    user.qtbot.waitUntil(lambda: not copies())
    user.keys("Ctrl+Q")
    assert list(recovery.folder().iterdir()) == []


def test_every_kind_of_work_comes_back_as_it_was(user, tmp_path):
    window = user.window
    window.edit(BoardDocument(blank_board(4, 4)))
    settle()
    paint(user, "0202")
    window.edit(Document(SMALL.changed(variants=(Variant(id="wet", name="Wet"),))))
    user.document.edit_variants(["wet"])
    settle()
    paint(user, "0303")
    work = {
        (each.document.base, each.document.is_board, each.document.editing) for each in user.editor.canvases
    }
    window.edit(Document(APART))
    play(user).do("0102")
    state = window.playing.match.state
    assert window.safety.autosave.keep_now()
    shutil.copytree(window.safety.autosave.run, tmp_path / "left")
    with user.answering(pressing("Abandon"), pressing("Discard"), pressing("Discard")):
        user.keys("Shift+F5", "Ctrl+W", "Ctrl+W", "Ctrl+W")
    user.qtbot.waitUntil(lambda: not copies())
    (tmp_path / "left").rename(recovery.folder() / "left")
    recover(user, pressing("Recover"), pressing("We are at this screen together"))
    documents = [each.document for each in user.editor.canvases]
    assert {(each.base, each.is_board, each.editing) for each in documents} == work
    assert all(each.is_modified and each.path is None for each in documents)
    assert window.playing.match.state == state and window.keeper.path is None
    assert len(copies()) == 3 and recovery.runs() == [window.safety.autosave.run]


def test_editing_without_a_pause_does_not_put_the_copy_off_and_a_failure_is_said_once(blank, monkeypatch):
    now, saver = [100.0], blank.window.safety.autosave
    monkeypatch.setattr(autosave, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def type_for_ten_seconds():
        for _ in range(10):
            now[0] += 1
            blank.document.commit("Type", blank.scenario.changed(briefing=str(now[0])))
            saver.follow()
            saver._writer.submit(int).result()
        saver.follow()

    recovery.folder().parent.mkdir(exist_ok=True)
    recovery.folder().write_text("in the way")
    type_for_ten_seconds()
    assert saver.notice.isVisible() and "cannot keep recovery copies" in saver.notice.words.text()
    settle()
    press_button(saver.notice, "Dismiss")
    type_for_ten_seconds()
    assert not saver.notice.isVisible()
    recovery.folder().unlink()
    type_for_ten_seconds()
    assert float(hexwright.load(copies()[0].path).briefing) > 120


def test_the_first_release_s_copies_are_read_and_an_unreadable_one_is_kept(user):
    run = shutil.copytree(HERE / "left", recovery.folder() / "left")
    (run / "2.hwscenario").write_text('{"format": "hexwright-scenario", "title": ')
    recover(user, pressing("Recover"), pressing("OK", "2.hwscenario"))
    assert (user.document.name, user.terrain("0202")) == ("ridge.hwscenario", "town")
    user.qtbot.waitUntil(user.window.safety.watch.notice.isVisible)
    assert [each.name for each in run.iterdir()] == ["2.hwscenario"]

    def untick_and_leave(dialog):
        QTest.keyClick(dialog.rows, Qt.Key.Key_Space)
        assert dialog.ticked() == []
        press_button(dialog, "Decide later")

    recover(user, untick_and_leave)
    recover(user, pressing("Discard…"), pressing("Discard", "cannot be undone"))
    assert not run.exists()
