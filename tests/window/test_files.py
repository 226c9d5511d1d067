import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QMessageBox, QTextBrowser

import hexwright
from hexwright.model import library
from tests.window.user import click, click_item, fill_in, press_button, settle

pytestmark = pytest.mark.unpainted

BUTTON = QMessageBox.StandardButton


def pressing(button):
    return lambda box: click(box.button(button))


def scribble(user):
    user.take("terrain", "town")
    user.drag("0202")


def test_a_library_scenario_opens_as_a_copy(basic, tmp_path):
    assert basic.document.path is None
    scribble(basic)
    with basic.answering(basic.naming(tmp_path / "mine")):
        basic.keys("Ctrl+S")
    saved = hexwright.load(tmp_path / "mine.hwscenario")
    assert saved == basic.scenario != library.scenario("basic")
    assert saved.map.boards == ()
    assert not basic.window.isWindowModified()


def test_closing_unsaved_work_asks_first(blank, tmp_path):
    scribble(blank)
    with blank.answering(pressing(BUTTON.Cancel)):
        blank.keys("Ctrl+W")
    with blank.answering(pressing(BUTTON.Cancel)):
        blank.keys("Ctrl+Q")
    with blank.answering(pressing(BUTTON.Save), lambda dialog: press_button(dialog, "Cancel")):
        blank.keys("Ctrl+W")
    assert blank.window.isVisible() and blank.terrain("0202") == "town"
    with blank.answering(pressing(BUTTON.Save), blank.naming(tmp_path / "kept.hwscenario")):
        blank.keys("Ctrl+W")
    assert blank.window.start.isVisible()
    click_item(blank.window.start.recent, blank.window.start.recent.item(0))
    assert blank.terrain("0202") == "town"


def test_discarding_leaves_the_file_as_it_was(blank, tmp_path):
    path = tmp_path / "a.hwscenario"
    blank.save_as(path)
    saved = path.read_bytes()
    scribble(blank)
    with blank.answering(pressing(BUTTON.Discard)):
        blank.keys("Ctrl+W")
    assert path.read_bytes() == saved and blank.editor.canvases == []


def test_a_failed_save_keeps_the_old_file_and_offers_another_place(blank, tmp_path, monkeypatch):
    path = tmp_path / "a.hwscenario"
    blank.save_as(path)
    saved = path.read_bytes()
    scribble(blank)

    def full(_):
        raise OSError(28, "No space left on device")

    def elsewhere(box):
        assert "a.hwscenario" in box.text() and "No space left" in box.text()
        monkeypatch.setattr(os, "fsync", fsync)
        press_button(box, "Save as…")

    fsync = os.fsync
    monkeypatch.setattr(os, "fsync", full)
    with blank.answering(elsewhere, blank.naming(tmp_path / "b.hwscenario")):
        blank.keys("Ctrl+S")
    assert path.read_bytes() == saved
    assert hexwright.load(tmp_path / "b.hwscenario") == blank.scenario


def test_a_broken_file_is_explained(user, tmp_path):
    path = tmp_path / "broken.hwscenario"
    path.write_text('{\n"format": "hexwright-scenario",\n"title" "x"}')

    def read(box):
        assert "broken.hwscenario" in box.text() and "line 3" in box.text()
        click(box.button(BUTTON.Ok))

    with user.answering(user.naming(path), read):
        user.keys("Ctrl+O")
    assert user.window.start.isVisible()


def test_a_file_opens_only_once(blank, tmp_path):
    blank.save_as(tmp_path / "a.hwscenario")
    first = blank.document
    blank.new_scenario(4, 4)
    blank.open(tmp_path / "a.hwscenario")
    assert blank.document is first and len(blank.editor.canvases) == 2


def test_an_illegal_scenario_saves_and_reopens(blank, tmp_path):
    blank.take("units", "heavy_tank")
    blank.drag("0202")
    blank.outline("Defender")
    blank.drag("0202")
    scenario = blank.scenario
    assert {group.side for group, _ in scenario.units()} == {"attacker", "defender"}
    blank.save_as(tmp_path / "a.hwscenario")
    blank.keys("Ctrl+W")
    blank.open(tmp_path / "a.hwscenario")
    assert blank.scenario == scenario.changed(title="a")


def test_the_layout_and_theme_are_remembered(launch):
    first = launch()
    first.new_scenario(4, 4)
    first.menu("View", "Theme", "Dark")
    first.menu("View", "Panels", "History")
    first.keys("Ctrl+Q")
    second = launch()
    second.new_scenario(4, 4)
    assert second.window.palette().window().color().lightness() < 128
    assert second.editor.docks["history"].isHidden()
    second.menu("View", "Panels", "Reset the layout")
    assert not second.editor.docks["history"].isHidden()
    second.menu("View", "Theme", "Light")
    assert second.window.palette().window().color().lightness() > 128


def test_users_text_stays_text(blank):
    name = "<b>R&D</b> [*]"
    fill_in(blank.field("title"), name)
    assert blank.editor.tabs.tabText(0).startswith("<b>R&&D</b>")
    blank.outline("Attacker")
    fill_in(blank.field("sides.0.name"), name)
    assert "&lt;b&gt;R&amp;D" in blank.editor.outline.currentItem().toolTip(0)
    showing = [each for each in blank.window.findChildren(QLabel) if each.text() and each.isVisible()]
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in showing)


@pytest.mark.parametrize("link", ["editor.md", "playtest.md"])
def test_the_manual_opens(user, link):
    user.keys("F1")
    pages = user.window.findChild(QDialog, "manual").findChild(QTextBrowser)
    assert f'href="{link}"' in pages.toHtml()
    pages.setSource(link)
    settle()
    assert len(pages.toPlainText()) > 1000
