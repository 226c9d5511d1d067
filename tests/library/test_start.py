"""The library on the start screen and on the command line."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.widgets.settings import Settings
from hexwright.widgets.start import StartScreen
from tests.cli.conftest import hexwright as hexwright
from tests.library.field import TITLES
from tests.window.conftest import launch as launch
from tests.window.conftest import user as user
from tests.window.user import click, click_item, press_button


@pytest.mark.background_work
def test_every_title_is_in_sight_under_its_heading_and_its_map_gets_drawn(user, qtbot):
    shelf = user.window.start.library
    names = [shelf.item(row).text() for row in range(shelf.count())]
    assert (names[:2], names[9:11], names[-1]) == (
        ["The Ogre map", "Basic Scenario"], ["The G.E.V. maps", "Breakthrough"], "“Nuts!”",
    )  # fmt: skip
    boxes = [shelf.visualItemRect(shelf.tile(name)) for name in TITLES]
    assert all(shelf.viewport().rect().contains(box.center()) for box in boxes)
    assert len({box.top() for box in boxes}) == 2
    assert shelf.tile("raid").data(Qt.ItemDataRole.AccessibleDescriptionRole) == "10 set-ups"
    qtbot.waitUntil(shelf.is_drawn, timeout=60_000)


def test_a_heading_opens_nothing_and_the_keyboard_opens_a_title(user):
    shelf = user.window.start.library
    click_item(shelf, shelf.item(0))
    assert shelf.isVisible()
    shelf.setFocus()
    shelf.setCurrentItem(shelf.tile("basic"))
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(shelf, key)
    assert user.scenario.title == "Raid"


def test_a_games_tab_shows_its_titles_and_boards_and_is_remembered(user):
    def names(tiles):
        return [tiles.item(row).text() for row in range(tiles.count())]

    start = user.window.start
    assert len(names(start.boards)) == 5
    QTest.keyClick(start.games, Qt.Key.Key_Right)
    assert names(start.library)[1] == "Diceland: Mark III" and not start.boards.isVisible()
    QTest.mouseClick(start.games, Qt.MouseButton.LeftButton, pos=start.games.tabRect(2).center())
    assert len(names(start.library)) == 4 and names(start.boards) == ["Cinder Depot", "Tinker's Ford"]
    assert StartScreen(Settings()).game == "shellshock"
    with user.answering(lambda dialog: press_button(dialog, "Create")):
        click(start.new_button)
    assert user.scenario.ruleset == "shellshock"


def test_list_and_inspect(hexwright):
    titles = hexwright("list --json").json["scenarios"]
    titles = [each for each in titles if each["ruleset"] == "ogre"]
    assert (len(titles), sum(len(each["setups"]) for each in titles)) == (16, 47)
    assert "bridges (optional)" in hexwright("list").out
    printed = hexwright("inspect breakthrough --variant ogre").out
    assert "6 GEVs and 1 Ogre Mark IV" in printed
    assert "Combine ahead by 21 to 49" in printed
