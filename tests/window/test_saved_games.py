"""Saving, sending and watching games."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QSpinBox

from hexwright import api
from hexwright.model import files
from hexwright.model.replay import Note, Replay
from hexwright.widgets.play import seats
from hexwright.widgets.play.screen import PlayScreen
from hexwright.widgets.replay.viewer import ReplayViewer
from tests.play import driver
from tests.play.table import ENTER, Table, fight
from tests.play.test_games import APART
from tests.play.test_timeline import HOME, MASKED, SIEGE, shoot
from tests.window.user import choose, click, click_item, fill_in, press_button

pytestmark = pytest.mark.unpainted


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(PlayScreen, "_speed", "Instant")
    monkeypatch.setattr(seats, "_last", seats.Choices())


def pressing(text):
    return lambda dialog: press_button(dialog, text)


def table_of(user):
    return Table(user.qtbot, user.window.playing, ())


def begin(user, folder, scenario, blue="A person", also=lambda dialog: None):
    files.write(scenario, folder / "fight.hwscenario")
    user.load(folder / "fight.hwscenario")

    def seat(dialog):
        choose(dialog.findChild(QComboBox, "seat:blue"), blue)
        also(dialog)
        press_button(dialog, "Start")

    with user.answering(seat):
        user.keys("F5")
    return table_of(user)


def resume(user, path, answer="We are at this screen together"):
    with user.answering(user.naming(path), pressing(answer)):
        user.keys("Ctrl+O")
    return table_of(user) if user.window.playing else None


def viewer_of(user):
    (viewer,) = [each for each in user.window.findChildren(ReplayViewer) if each.isVisible()]
    return viewer


def titles(viewer):
    return sorted(token.counter.title for token in viewer.view.tokens)


def test_a_game_resumes_with_its_lines_clocks_notes_and_dice(launch, tmp_path):
    user, path = launch(), tmp_path / "game.hwreplay"
    table = begin(user, tmp_path, SIEGE, also=lambda dialog: fill_in(dialog.findChild(QSpinBox, "clock"), 10))
    table.do("E", HOME, ENTER)
    shoot(table)
    table.do("E")
    table.screen.records.clocks.left["blue"] = 77
    table.screen.conductor.set_notes([Note(turn=1, at="0101", text="Too strong?")])
    with user.answering(user.naming(path)):
        user.keys("Ctrl+S")
    coming = [table.screen.match.dice.roll() for _ in range(20)]
    before = table.screen.match.state, table.heading
    user.keys("Shift+F5")

    other = launch()
    with other.answering(pressing("We are at this screen together")):
        click_item(other.window.start.recent, other.window.start.recent.item(0))
    screen = other.window.playing
    assert (screen.match.state, table_of(other).heading) == before
    assert [screen.match.dice.roll() for _ in range(20)] == coming
    assert len(screen.match.lines.all) == 2 and screen.conductor.notes[0].text == "Too strong?"
    assert 70 < screen.records.clocks.now()["blue"] <= 77
    other.keys("Shift+F5")
    assert other.window.start.isVisible()


def test_leaving_in_mid_decision_offers_to_save_and_the_decision_is_asked_again(user, tmp_path):
    path = tmp_path / "game.hwreplay"
    table = begin(user, tmp_path, fight("heavy_tank 0101", "gev 0102", options={"contact": "overrun"}))
    table.do("0102", ENTER)
    asked = table.heading
    assert "Overrun" in asked
    with user.answering(pressing("Keep playing")):
        table.do("leave")
    with user.answering(pressing("Save"), user.naming(path)):
        table.do("leave")
    assert user.window.playing is None
    assert resume(user, path).heading == asked


def test_a_game_is_not_saved_over_its_scenario(user, tmp_path):
    begin(user, tmp_path, APART).do("0102")
    (tmp_path / "folder.hwreplay").write_bytes((tmp_path / "fight.hwscenario").read_bytes())

    def refused(box):
        assert "this is a scenario" in box.text()
        press_button(box, "OK")

    with user.answering(
        user.naming(tmp_path / "folder.hwreplay"), pressing("Yes"), refused, pressing("Cancel")
    ):
        user.keys("Ctrl+S")
    assert api.load(tmp_path / "folder.hwreplay") == APART


def test_two_people_play_by_sending_the_file(launch, tmp_path):
    red, path = launch(), tmp_path / "game.hwreplay"
    table = begin(red, tmp_path, MASKED, "A person, by file")
    table.do("0101", "0102", "E")
    assert table.prompt == "It is for Blue to play. Save the game, and send the file to Blue's player."
    assert table.titles("0108") == ["?"]
    with red.answering(red.naming(path)):
        table.do(ENTER)
    assert "Send game.hwreplay to Blue's player" in table.prompt

    blue = launch()
    theirs = resume(blue, path, "I play Blue")
    seen = set()
    theirs.screen.refreshed.connect(lambda: seen.update(theirs.titles("0201")))
    theirs.wait()
    theirs.do("L")
    assert "since your last turn" in theirs.prompt and theirs.tokens("0101")
    theirs.wait()
    assert (seen, theirs.titles("0102"), theirs.titles("0108")) == ({"?"}, ["HVY"], ["GEV"])
    assert "Missile Tank" not in theirs.log
    theirs.do("E")
    while theirs.screen.conductor.awaits_person:
        theirs.do("E")
    blue.keys("Ctrl+S")

    with red.answering(red.naming(path), pressing("I play Red")):
        table.do("reply")
    table = table_of(red)
    table.wait()
    assert table.heading == "Turn 2  ·  Red: Movement" and table.titles("0108") == ["?"]
    assert files.read(path, Replay).caveats == ()


def test_a_match_swaps_the_sides_and_survives_a_save(user, tmp_path):
    scenario = fight("howitzer 0101", "command_post 0103")
    scenario = scenario.changed(victory=scenario.victory.changed(rematch={"tie_break": "count"}))
    table = begin(user, tmp_path, scenario, "The standard bot")
    table.do(ENTER)
    with user.answering(user.naming(tmp_path / "first")):
        table.do("save_replay")
    table = resume(user, tmp_path / "first.hwreplay", "Go on with the game")
    table.do("second_game")
    table.wait()
    assert table.screen.conductor.bot_names == {"red": "standard"}
    user.qtbot.waitUntil(lambda: table.screen.outcome.title.text() == "The match is drawn")
    assert "First game: Rout, of degree 1, for you." in table.prompt
    assert "Second game: Rout, of degree 1, for the standard bot." in table.prompt
    assert "the standard bot 1, you 1." in table.prompt


def test_a_replay_is_watched_from_each_side_and_played_on(user, tmp_path):
    game = api.play(MASKED).changed(notes=[Note(turn=1, text="Mine alone", side="blue")])
    files.write(game, tmp_path / "sent.json")
    user.open(tmp_path / "sent.json")
    viewer = viewer_of(user)
    assert titles(viewer) == ["GEV", "HVY", "HWZ", "MSL"] and viewer.notes.notes[0].text == "Mine alone"
    choose(viewer.sides, "Red's view")
    assert titles(viewer) == ["?", "?", "HVY", "MSL"] and not viewer.notes.notes
    assert "Howitzer" not in viewer.log.toPlainText()
    click(viewer.timeline.buttons["to_end"])
    assert not viewer.buttons["Play on from here…"].isEnabled()
    QTest.keyClick(viewer.timeline.track, Qt.Key.Key_Home)
    user.qtbot.waitUntil(lambda: viewer.match.lines.position == 0)
    with user.answering(pressing("Play on")):
        click(viewer.buttons["Play on from here…"])
    table = table_of(user)
    assert table.screen.conductor.bot_names == {"blue": "standard"} and table.titles("0108") == ["?"]
    table.do("0201", "0301")
    assert table.titles("0301") == ["MSL"] and len(table.screen.match.lines.all) == 2


def test_a_game_that_the_rules_now_play_otherwise_is_shown_to_its_end(user, tmp_path):
    game, path = api.play(APART), tmp_path / "old.hwreplay"
    fields = json.loads(files.dumps(game))
    fields["lines"][0]["steps"][1]["action"] = {"type": "pass"}
    path.write_text(json.dumps(fields))
    user.open(path)
    viewer = viewer_of(user)
    assert "Shown as recorded" in viewer.remark.text()
    click(viewer.timeline.buttons["to_end"])
    assert len(titles(viewer)) == 1 and game.events[-2].log in viewer.log.toPlainText()
    assert viewer.banner.title.text() == game.result.level
    click(viewer.timeline.buttons["action_back"])
    assert not viewer.buttons["Play on from here…"].isEnabled()
    click(viewer.timeline.buttons["to_start"])
    with user.answering(pressing("Play on")):
        click(viewer.buttons["Play on from here…"])
    assert user.window.playing.match.lines.length == 1
    assert driver.play_by_clicks(user.qtbot, user.window.playing).finished


def test_a_saved_game_with_an_unknown_bot_names_the_file_and_the_place(user, tmp_path):
    path = tmp_path / "game.hwreplay"
    begin(user, tmp_path, APART, "The random bot").do("0102")
    user.save_as(path)
    path.write_text(path.read_text().replace('"random"', '"randon"'))

    def refused(box):
        assert box.text() == f"{path}: bots.blue: There is no bot 'randon'. Did you mean 'random'?"
        press_button(box, "OK")

    with user.answering(user.naming(path), refused):
        user.keys("Ctrl+O")
