"""Importing, by the command and in the window."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from hexwright import api
from hexwright.engine.ruleset import Term
from hexwright.rulesets import RULESETS
from hexwright.widgets.importing.asking import ask_to_import
from tests.tiled.maps import ODD_NAME, TILES, layer, rows, tileset, tmx
from tests.window.user import choose, click, click_item, fill_in, press_button

ESCAPED = ODD_NAME.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")
STRANGE = tmx(layer("2,7,7,8,8,7"), tileset(f'{TILES}<tile id="7" type="{ESCAPED}"/>'))


def test_the_command_makes_unknown_tiles_clear_and_says_which(hexwright, saved, tmp_path):
    saved(STRANGE)
    done = hexwright("import map.tmx a.hwscenario")
    assert (done.status, done.out) == (0, "")
    assert "2 tiles named no terrain and became clear" in done.err
    assert f"8     2      land:7          {ODD_NAME}" in done.err
    assert rows(api.load(tmp_path / "a.hwscenario")) == "fo cl cl/cl cl cl"
    assert "already exists" in hexwright("import map.tmx a.hwscenario --map 7=town").err
    done = hexwright("import map.tmx a.hwscenario --force --map 7=Town --map land:7=-")
    assert "named no terrain" not in done.err
    assert rows(api.load(tmp_path / "a.hwscenario")) == "fo to to/-- -- to"
    assert hexwright("import map.tmx a.hwboard --map 7=water").status == 0
    assert api.load(tmp_path / "a.hwboard").terrain == ("T~~", "..~")


def test_the_command_refuses_what_it_cannot_follow_and_writes_nothing(hexwright, saved, tmp_path):
    saved(STRANGE)
    for words, cause in {
        "map.tmx a --map 7": "TILE=TERRAIN",
        "map.tmx a --map 7=forrest": "Did you mean 'forest'?",
        "map.tmx a --map 3=town": "it uses no tile '3'. Its tiles include: 7 (land:6)",
        "map.tmx a --map 2=- --map 7=- --map 8=-": "Every hex would be off the map",
        "map.tmx a --ruleset chess": "no rule set 'chess'",
        "map.tmx map.tmx --force": "OUT is the Hexwright file to make",
        "gone.tmx a": "gone.tmx: cannot be read",
    }.items():
        done = hexwright(f"import {words}")
        assert done.status == 2 and cause in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["map.tmx"]


def pick(path):
    def answer(dialog):
        fill_in(box := dialog.findChild(QLineEdit, "fileNameEdit"), path)
        QTest.keyClick(box, Qt.Key.Key_Return)

    return answer


def test_the_window_shows_each_unknown_tile_and_asks(user, qtbot, saved, tmp_path, monkeypatch):
    sheet = QImage(512, 56, QImage.Format.Format_RGB32)
    sheet.fill(QColor("blue"))
    with QPainter(sheet) as painter:
        painter.fillRect(448, 0, 64, 56, QColor("red"))
    sheet.save(str(tmp_path / "sheet.png"))

    def refused(box):
        assert "not hexagonal" in box.text()
        box.accept()

    with user.answering(pick(saved(tmx(orientation="isometric"))), refused):
        user.menu("File", "Import a Tiled map…")
    assert not user.editor.canvases

    def answer(dialog):
        tiles = dialog.tiles
        items = [tiles.topLevelItem(row) for row in range(tiles.topLevelItemCount())]
        assert [item.text(0) for item in items] == ["land:6", f"{ODD_NAME}\nland:7"]
        colours = [item.icon(0).pixmap(40).toImage().pixelColor(9, 9).name() for item in items]
        assert colours == ["#0000ff", "#ff0000"]
        assert len(dialog.preview.marked) == 3
        press_button(dialog, "6  Water")
        assert tiles.selectedItems() == items[1:] and len(dialog.preview.marked) == 2
        qtbot.waitUntil(dialog.isActiveWindow)
        QTest.keyClick(tiles, Qt.Key.Key_3)
        qtbot.waitUntil(lambda: dialog.preview.scenario is not None)
        assert rows(dialog.preview.scenario) == "fo wa wa/to to wa"
        click_item(tiles, items[0])
        press_button(dialog, "Off the map")
        assert [item.text(2) for item in items] == ["Off the map", "Town"]
        click(dialog.buttons.go)

    with user.answering(pick(saved(STRANGE)), answer):
        user.menu("File", "Import a Tiled map…")
    assert rows(user.scenario) == "fo --/to to"
    assert user.document.is_modified and user.document.path is None

    moor = replace(
        RULESETS["ogre"], id="moor", name="Moor", terrains=(Term("heath", "Heath"), Term("water", "Mere"))
    )
    monkeypatch.setitem(RULESETS, "moor", moor)

    def change_game(dialog):
        assert dialog.tiles.topLevelItem(1).text(0) == "Crater"
        choose(dialog.game, "Moor")
        assert dialog.tiles.topLevelItemCount() == 5
        press_button(dialog, "2  Mere")
        click(dialog.buttons.go)

    with user.answering(change_game):
        scenario = ask_to_import(user.window, saved(tmx(layer("1,2,3,4,5,6"))))
    assert (scenario.ruleset, rows(scenario)) == ("moor", "wa he wa/he he he")
