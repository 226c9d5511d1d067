"""What new users misread or lost: questions, captions, marks and the manual's pages."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextBrowser, QWidget

from hexwright.edits.items import add_zone
from hexwright.model import files
from hexwright.model import zones as z
from hexwright.model.replay import Leg, Replay
from hexwright.model.victory import Rematch
from hexwright.rulesets.shellshock import SHELLSHOCK
from hexwright.widgets.document import Document
from hexwright.widgets.play.record.matchwords import report
from hexwright.widgets.play.screen import PlayScreen
from hexwright.widgets.play.seats import Seating
from hexwright.widgets.replay.viewer import open_replay
from tests.shellshock.test_sheet_checks import TANK, having
from tests.window.test_saved_games import pressing
from tests.window.test_victory_forms import preset
from tests.window.user import choose, settle

SHEET = TANK.changed(shock=TANK.shock + 1)


@pytest.fixture
def badger():
    duel = having(SHEET)
    red, blue = duel.groups
    duel, _ = add_zone(duel, "Red's camp")
    duel, _ = add_zone(duel, "Ford")
    red = red.changed(units=(red.units[0].changed(type="badger"),))
    return duel.changed(groups=(red, blue))


def test_shellshocks_forms_ask_before_losing_a_sheet_and_keep_to_its_words_and_scale(launch, badger):
    camp, ford = (z.Named(zone=each.id) for each in badger.zones)
    badger = badger.changed(groups=(badger.groups[0].changed(zone=camp), badger.groups[1]))
    user = launch(lambda user: user.window.edit(Document(badger)))
    tiles = user.editor.pieces.terrain
    for item in map(tiles.item, range(tiles.count())):
        room = tiles.visualItemRect(item).adjusted(3, tiles.iconSize().height(), -3, 0)
        needed = tiles.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, item.text())
        assert needed.width() <= room.width() and needed.height() <= room.height(), item.text()

    user.outline("Badger")
    assert user.field("unit_types.0.prices.ecv").accessibleName() == "Price in ECV"
    with user.answering(pressing("Cancel")):
        choose(user.field("unit_types.0.like"), "Strider Walker")
    assert not user.steps() and user.field("unit_types.0.like").currentText() == "Mastiff Tank"
    with user.answering(pressing("Replace my record sheet")):
        choose(user.field("unit_types.0.like"), "Strider Walker")
    assert (user.scenario.unit_types[0].like, user.scenario.unit_types[0].blueprint) == ("strider", None)

    def offered(name, part, read):
        found = []

        def look(dialog):
            found.append(read(dialog.findChild(QWidget, f"preset.{part}")))
            dialog.reject()

        preset(user, name, look)
        return found[0]

    assert offered("lead", "margin", lambda box: box.number) == 2000
    assert offered("bands", "least.0", lambda box: box.number) == 4000
    assert offered("hold", "zone", lambda box: box.value) == ford
    assert user.field("victory.last_turn.source")._face == "Fixed"


def test_a_match_names_its_tie_break_in_capitals(badger):
    match = badger.changed(victory=badger.victory.changed(rematch=Rematch(tie_break="ecv")))
    leg = Leg(finished=True, winner=None, level="Draw", degree=0, tallies={"red": 1, "blue": 2})
    assert "enemy units destroyed (ECV)" in report(match, SHELLSHOCK, {}, leg, leg).lines[-1]


def test_a_game_with_a_custom_vehicle_is_saved_and_each_screen_has_its_page(user, badger, tmp_path):
    def page(parent):
        pages = parent.findChild(QWidget, "manual").findChild(QTextBrowser)
        pages.window().close()
        return pages.source().toString()

    path = tmp_path / "game.hwreplay"
    user.window.sit(PlayScreen(badger, SHELLSHOCK.for_scenario(badger), Seating({}, 1, {})))
    with user.answering(user.naming(path)):
        user.keys("Ctrl+S")
    user.keys("Shift+F5")
    with user.answering(pressing("We are at this screen together")):
        user.load(path)
    assert user.window.playing.scenario.unit_types[0].blueprint == SHEET
    assert "badger" in [each.kind.id for each in user.window.playing.match.state.units.values()]
    user.keys("F1")
    assert page(user.window) == "shellshock-play.md"

    viewer = open_replay(user.window, files.read(path, Replay))
    viewer.activateWindow()
    user.qtbot.waitUntil(viewer.isActiveWindow)
    QTest.keyClick(QApplication.activeWindow().windowHandle(), Qt.Key.Key_F1)
    settle()
    assert page(viewer) == "games.md#watching-a-replay"
    viewer.close()
