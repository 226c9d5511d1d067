import os

import hexwright
from hexwright.model import files, personal
from hexwright.model.board import blank_board
from hexwright.model.replay import Note, Replay
from hexwright.widgets.boards.document import BoardDocument
from tests.play.test_games import APART
from tests.safety.doing import paint, play, pressing
from tests.window.user import press_button, settle


def told(user, words):
    notice = user.window.safety.watch.notice
    user.qtbot.waitUntil(lambda: notice.isVisible() and words in notice.words.text())
    settle()
    return notice


def opened(user, path):
    files.write(APART, path)
    user.load(path)
    return path


def test_a_file_that_changes_or_vanishes_is_never_silently_overwritten(user, tmp_path):
    path = opened(user, tmp_path / "a.hwscenario")
    paint(user, "0103")
    mine = user.scenario
    files.write(APART.changed(title="Theirs"), path)
    notice = told(user, "changed by another")
    press_button(notice, "Reload")
    assert user.scenario.title == "Theirs" and not user.document.is_modified and not notice.isVisible()
    user.keys("Ctrl+Z")
    assert user.scenario == mine and user.document.is_modified

    files.write(APART.changed(title="Again"), path)
    press_button(told(user, "changed by another"), "Keep mine")
    user.keys("Ctrl+S")
    assert hexwright.load(path) == mine and hexwright.load(personal.backups()[0].path).title == "Again"

    path.unlink()
    told(user, "moved or deleted")
    with user.answering(pressing("Cancel", "Save the changes")):
        user.keys("Ctrl+W")
    press_button(notice, "Save it again")
    assert hexwright.load(path) == mine and not notice.isVisible()

    # Too late for the banner, as when another window saves a moment before.
    user.window.safety.watch.timer.stop()
    path.write_text("theirs")
    with user.answering(pressing("Cancel", "changed by another"), pressing("OK", "still open")):
        user.keys("Ctrl+S", "Ctrl+R")
    assert path.read_text() == "theirs" and user.scenario == mine
    with user.answering(pressing("Replace it")):
        user.keys("Ctrl+S")
    assert hexwright.load(path) == mine


def test_a_backup_opens_as_a_copy_and_a_closed_tab_reopens(user, tmp_path):
    path = opened(user, tmp_path / "a.hwscenario")
    paint(user, "0103")
    user.keys("Ctrl+S", "Ctrl+W")
    with user.answering(pressing("Open")):
        user.menu("File", "Open a backup…")
    assert user.scenario == APART and user.document.path is None
    paint(user, "0104")
    with user.answering(pressing("Discard")):
        user.keys("Ctrl+W", "Ctrl+Shift+T")
    assert user.terrain("0104") == "town" and user.document.is_modified
    user.keys("Ctrl+Shift+T")
    assert user.document.path == path and user.terrain("0103") == "town"


def test_a_board_whose_drive_has_gone_is_saved_elsewhere(user, tmp_path):
    drive = tmp_path / "drive"
    drive.mkdir()
    files.write(blank_board(4, 4).changed(name="Hill"), drive / "hill.hwboard")
    user.load(drive / "hill.hwboard")
    paint(user, "0202")
    drive.rename(tmp_path / "unplugged")
    with user.answering(pressing("Save as…", "drive is not connected"), user.naming(tmp_path / "b.hwboard")):
        user.keys("Ctrl+S")
    assert hexwright.load(tmp_path / "unplugged" / "hill.hwboard") == blank_board(4, 4).changed(name="Hill")
    paint(user, "0303")
    user.keys("Ctrl+R")
    assert isinstance(user.document, BoardDocument) and not user.document.is_modified
    assert (user.terrain("0202"), user.terrain("0303")) == ("town", "clear")


def test_a_game_has_its_own_file_and_leaves_the_document_and_its_history_alone(user, tmp_path, monkeypatch):
    path, game = opened(user, tmp_path / "a.hwscenario"), tmp_path / "game.hwreplay"
    paint(user, "0104")
    before = path.read_bytes(), user.scenario, user.steps()
    table = play(user)
    with user.answering(user.naming(game)):
        user.keys("Ctrl+S")
    table.do("0102")
    saved = game.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with user.answering(pressing("Save as…", "No space left"), pressing("Cancel")):
            user.keys("Ctrl+S")
    assert game.read_bytes() == saved
    files.write(files.read(game, Replay).changed(notes=(Note(turn=1, text="Your move"),)), game)
    notice = told(user, "game.hwreplay has been changed")
    with user.answering(pressing("Cancel", "changed by another")):
        user.keys("Ctrl+S")
    with user.answering(pressing("We are at this screen together"), pressing("Abandon")):
        press_button(notice, "Reload")
    assert user.window.playing.conductor.notes[0].text == "Your move" and not notice.isVisible()
    user.keys("Shift+F5")
    assert (path.read_bytes(), user.scenario, user.steps()) == before
    assert user.document.path == path and user.document.is_modified
    user.keys("Ctrl+Z")
    assert user.scenario == APART and not user.document.is_modified
