import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QSpinBox, QWidget

from hexwright.engine.game import CannotSetUp
from hexwright.engine.replay import difference
from hexwright.model import files, library
from hexwright.model.replay import Replay
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import EndPhase, Move
from hexwright.widgets.play import seats
from tests.play import driver
from tests.play.table import ENTER, ESC, fight, group
from tests.window.user import choose as choose_in

LANE = (".",) * 12
APART = fight("heavy_tank 0101", "heavy_tank 0112", LANE)


def in_progress(table):
    return table.screen.conductor.begun and table.screen.match.status.result is None


def with_bot(decide):
    class Scripted:
        def __init__(self, game, side, random):
            self.decide = decide

    return replace(OGRE, bots={**OGRE.bots, "scripted": Scripted})


def won(sit, title="Fight"):
    table = sit(fight("howitzer 0101", "command_post 0103", title=title))
    table.do(ENTER)
    return table


def answer_dialog(fill):
    def answer():
        dialog = QApplication.activeModalWidget()
        if dialog is None:
            QTimer.singleShot(5, answer)
            return
        try:
            fill(dialog)
        finally:
            # A dialog that is still open would hang the run instead of failing it.
            if dialog.isVisible():
                dialog.reject()

    QTimer.singleShot(0, answer)


@pytest.mark.parametrize("bot_side", ["attacker", "defender"])
def test_the_basic_scenario_is_played_to_its_end_from_each_side(sit, qtbot, bot_side):
    table = sit(library.scenario("basic"), {bot_side: "standard"}, values={"armor": 5, "infantry": 6})
    made = []
    result = driver.play_by_clicks(qtbot, table.screen, watch=made.append)
    assert result.finished and {"move", "fire", "end_phase"} <= {action.type for action in made}
    assert table.words(table.screen.outcome)[1] == result.level
    assert not in_progress(table)


def test_two_people_play_to_a_result(sit, qtbot):
    scenario = fight("ogre_mk1 0101", "heavy_tank 0406, infantry 0305 2, gev 0108")
    table = sit(scenario)
    assert driver.play_by_clicks(qtbot, table.screen).finished
    assert "Turn 1: Red" in table.log and "Turn 1: Blue" in table.log


def test_bots_play_each_other_and_an_unfinished_game_says_so(sit):
    table = sit(
        APART.changed(victory=APART.victory.changed(turn_cap=1)), {"red": "standard", "blue": "random"}
    )
    assert not in_progress(table)
    table.wait()
    assert table.words(table.screen.outcome) == ["Stopped after 1 turn, with no winner", "Unfinished game"]


def test_the_result_is_announced_and_the_game_can_be_played_again(sit, qtbot):
    table = won(sit)
    assert table.words(table.screen.outcome) == ["Red wins after 1 turn", "Rout"]
    assert table.gauges == {"Red: survivors": "1 of 1", "Blue: survivors": "0 of 1"}
    with qtbot.waitSignal(table.screen.left):
        table.do("back")
    table.do("again")
    assert table.titles("0103") == ["CP"] and "Rout" not in table.log
    assert not table.screen.outcome.isVisible() and not in_progress(table)


def test_a_replay_is_saved(sit, qtbot, tmp_path):
    table = won(sit)

    def fill(dialog):
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        # Typing would open the list of completions, which takes the Enter.
        name.setText(str(tmp_path / "game"))
        qtbot.keyClick(name, ENTER)

    answer_dialog(fill)
    table.do("save_replay")
    replay = files.read(tmp_path / "game.hwreplay", Replay)
    assert replay.result.level == "Rout" and difference(replay, OGRE) is None
    assert "Command Post in 0103 destroyed." in [event.log for event in replay.events]


def test_a_game_is_in_progress_once_a_person_has_acted(sit, qtbot):
    table = sit(APART)
    assert not in_progress(table)
    table.do("0102")
    assert in_progress(table)
    with qtbot.waitSignal(table.screen.left):
        table.do("leave")


def test_the_window_answers_while_a_bot_thinks_and_clicks_do_not_play_for_it(sit, qtbot):
    thinking, release = threading.Event(), threading.Event()

    def decide(view):
        thinking.set()
        release.wait(10)
        return EndPhase()

    table = sit(APART, {"red": "scripted"}, rules=with_bot(decide))
    qtbot.waitUntil(thinking.is_set)
    table.do("0101", "0102", "e")
    assert table.prompt == "The scripted bot is playing Red." and table.screen.match.actions == []
    release.set()
    table.wait()
    assert table.heading == "Turn 1  ·  Blue: Movement"


def test_a_bot_waits_after_a_move_until_the_speed_allows(sit, qtbot):
    table = sit(fight("heavy_tank 0101", "gev 0112", LANE), {"blue": "standard"})
    driver.set_speed(qtbot, table.screen, "Slow")
    assert table.screen.conductor.pace > 1
    table.screen.conductor.pace = 3600
    table.do("e")
    qtbot.waitUntil(lambda: "GEV moved" in table.log)
    done = len(table.screen.match.actions)
    qtbot.wait(60)
    assert len(table.screen.match.actions) == done
    driver.set_speed(qtbot, table.screen, "Instant")
    table.wait()
    assert table.heading.startswith("Turn 2")


def _raising(error):
    def decide(view):
        raise error

    return decide


@pytest.mark.parametrize(
    ("decide", "words"),
    [
        (_raising(CannotSetUp("There is no room.", "red")), "cannot set up Red. There is no room."),
        (_raising(ZeroDivisionError("division by zero")), "stopped on a fault: division by zero"),
        (lambda view: Move(2, ()), "belongs to another side (rule 4.01)"),
    ],
)
def test_a_bot_that_fails_is_reported_and_its_side_can_be_taken_over(sit, decide, words):
    table = sit(APART, {"red": "scripted"}, rules=with_bot(decide))
    table.wait()
    table.qtbot.waitUntil(lambda: words in table.refusal)
    table.do("take_over", "0102")
    assert (table.titles("0102"), table.refusal) == (["HVY"], "")


def test_a_bot_that_cannot_set_up_leaves_the_person_to_do_it(sit):
    rules = with_bot(_raising(CannotSetUp("There is no room.", "red")))
    rules = replace(rules, bots={"standard": rules.bots["scripted"]})
    table = sit(fight(group("red", "gev"), "howitzer 0408"), rules=rules)
    table.do("assist")
    table.wait()
    assert "There is no room." in table.refusal
    table.do("0101")
    assert (table.titles("0101"), table.refusal) == (["GEV"], "")


def test_names_are_shown_as_text(sit):
    table = won(sit, title="<b>Raid</b> & run")
    assert table.log.startswith("<b>Raid</b> & run")
    briefing = table.screen.findChild(QWidget, "briefing").toPlainText()
    assert "<b>Raid</b> & run" in briefing and "All Blue units are destroyed\nRout\nRed" in briefing


def test_nothing_needs_more_room_than_a_laptop_has(sit):
    table = sit(library.scenario("advanced"))
    table.do("0801", "buy:garrison:armor:gev", "0822")
    table.words(table.screen)
    assert table.screen.size().toTuple() == (1366, 690)
    last = table.button("squads:3")
    assert last.visibleRegion().boundingRect() == last.rect()


def test_the_seats_dialog_offers_defaults_and_remembers_a_choice(qtbot, monkeypatch):
    monkeypatch.setattr(seats, "_last", seats.Choices())
    parent, basic = QWidget(), library.scenario("basic")
    qtbot.addWidget(parent)

    def choose(fill):
        answer_dialog(fill)
        return seats.choose_seats(parent, basic, OGRE)

    def swap(dialog):
        choose_in(dialog.findChild(QComboBox, "seat:attacker"), "The random bot")
        qtbot.keyClick(dialog.findChild(QComboBox, "seat:defender"), Qt.Key.Key_Home)
        qtbot.keyClick(dialog.findChild(QSpinBox, "parameter:armor"), Qt.Key.Key_Down)
        qtbot.keyClicks(dialog.findChild(QLineEdit, "seed"), "4x2")
        qtbot.keyClick(dialog, ENTER)

    first = choose(lambda dialog: qtbot.keyClick(dialog, ENTER))
    assert (first.bots, first.values) == ({"defender": "standard"}, {"armor": 12, "infantry": 20})
    swapped = seats.Seating({"attacker": "random"}, 42, {"armor": 11, "infantry": 20})
    assert choose(swap) == swapped
    assert choose(lambda dialog: qtbot.keyClick(dialog, ESC)) is None
    assert choose(lambda dialog: qtbot.keyClick(dialog, ENTER)) == swapped


def test_play_begins_close_enough_to_read_and_the_whole_map_is_a_click_away(sit, qtbot):
    table = sit(library.scenario("basic"), {"defender": "random"})
    table.wait()
    view = table.screen.view

    def in_sight():
        return [
            view.viewport().rect().contains(view.position_of(driver.hex_named(table.screen, at)))
            for at in ("0801", "0822")
        ]

    qtbot.waitUntil(lambda: in_sight() == [False, True])
    table.do("whole_map")
    assert in_sight() == [True, True]
    table.do("whole_map")
    assert in_sight() == [False, True]


def test_the_seats_dialog_refuses_numbers_that_break_the_scenario(qtbot):
    budget = {"id": "armor", "currency": "armor", "amount": {"kind": "parameter", "parameter": "armor"}}
    scenario = fight(
        group("red", budgets=[budget], zone={"kind": "hexes", "hexes": ["main:0101"]}),
        "howitzer 0408",
        parameters=[{"id": "armor", "name": "Armor", "value": 1, "lowest": 1, "highest": 9}],
    )
    dialog = seats.SeatsDialog(None, scenario, OGRE, seats.Choices())
    qtbot.addWidget(dialog)
    dialog.show()
    armor = dialog.findChild(QSpinBox, "parameter:armor")
    qtbot.keyClick(armor, Qt.Key.Key_PageUp)
    qtbot.keyClick(dialog, ENTER)
    assert dialog.isVisible() and "is too small" in dialog.findChild(QWidget, "fault").text()
    qtbot.keyClick(armor, Qt.Key.Key_PageDown)
    qtbot.keyClick(dialog, ENTER)
    assert not dialog.isVisible()


def test_the_result_covers_none_of_the_map(sit):
    table = won(sit)
    assert table.words(table.screen.outcome)
    assert not table.screen.outcome.geometry().intersects(table.screen.view.geometry())
