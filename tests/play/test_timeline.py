"""Winding a game back and forth, and handing it over."""

import threading

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLabel, QSpinBox

from hexwright.model import library
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import EndPhase
from hexwright.widgets.play import record, seats
from tests.play import driver
from tests.play.table import ENTER, fight, group
from tests.play.test_games import APART, LANE, answer_dialog, with_bot
from tests.window.user import choose, click, fill_in, press_button

HOME, END = Qt.Key.Key_Home, Qt.Key.Key_End
TURN_BACK, TURN_ON = Qt.Key.Key_PageUp, Qt.Key.Key_PageDown
# Red can only fire, at treads, so each turn rolls one die and the game goes on.
SIEGE = fight("howitzer 0101", group("blue", "ogre_mk3 0108", dormant=True), LANE)
MASKED = fight(
    group("red", "heavy_tank 0101", "missile_tank 0201", camouflaged=True),
    group("blue", "gev 0108", "howitzer 0208", camouflaged=True),
    options={"camouflage": True},
)


def timeline(table):
    return table.screen.extras["record"].winding.timeline


def hand(table, **players):
    def fill(dialog):
        for side, player in players.items():
            choose(dialog.findChild(QComboBox, f"seat:{side}"), player)
        press_button(dialog, "Play on")

    answer_dialog(fill)
    table.do("G")


def shoot(table):
    table.do("0108", "part:treads", "0101", ENTER)
    return next(each.roll for each in reversed(table.screen.match.events) if each.type == "attack")


def test_playing_on_from_an_earlier_action_keeps_both_lines(sit):
    table = sit(APART)
    table.do("0102", "E", "0111", "E")
    assert table.where() == ["0102", "0111"]
    table.do(TURN_BACK)
    assert (table.where(), table.heading) == (["0102", "0112"], "Turn 1  ·  Blue: Movement")
    table.do("0110")
    assert table.where() == ["0102", "0112"] and "looking back" in table.prompt
    table.do(ENTER, "0110")
    assert table.where() == ["0102", "0110"] and "0111" not in table.log
    assert timeline(table).lines.count() == 2
    table.do("Y")
    assert (table.where(), table.heading) == (["0102", "0111"], "Turn 2  ·  Red: Movement")
    lines = timeline(table).lines
    choose(lines, lines.itemText(1))
    assert table.where() == ["0102", "0110"]


def test_the_same_move_again_follows_the_old_line_and_taking_it_back_keeps_that_line(sit):
    table = sit(APART)
    table.do("0102", "E", "0111", HOME, ENTER, "0102")
    assert not timeline(table).lines.isVisible()
    table.ctrl("Z")
    table.do("0103")
    assert timeline(table).lines.isVisible()
    table.ctrl("Z")
    table.do(END)
    assert table.where() == ["0102", "0111"] and not timeline(table).lines.isVisible()


def test_the_track_is_scrubbed_and_the_record_plays_by_itself(sit, qtbot):
    table = sit(APART)
    table.do("0102", "E", "0111", "E")
    track = timeline(table).track
    assert [band.name for band in track.bands][-3:] == ["Turn 1: Red", "Turn 1: Blue", "Turn 2: Red"]
    qtbot.mouseClick(track, driver.LEFT, pos=QPoint(round(track.x_of(1)), 15))
    qtbot.waitUntil(lambda: table.where() == ["0102", "0112"])
    table.do("[")
    assert table.where() == ["0101", "0112"]
    table.do("J")
    table.wait()
    assert table.where() == ["0102", "0111"]


def test_rewinding_keeps_the_dice_unless_new_ones_are_asked_for(sit, monkeypatch):
    table = sit(SIEGE)
    first = shoot(table)
    table.do(HOME, ENTER)
    assert shoot(table) == first
    rolls = set()
    for seed in range(4):
        monkeypatch.setattr(record.winding, "fresh_seed", lambda seed=seed: seed)
        table.do(HOME, "new_dice")
        rolls.add(shoot(table))
    assert len(rolls) > 1
    assert table.screen.extras["record"].caveats[-1] == "New dice were asked for once."


def test_a_roll_a_discovery_and_the_other_side_stop_a_take_back(sit):
    table = sit(SIEGE)
    shoot(table)
    assert not table.screen.conductor.can_take_back
    table = sit(APART)
    table.do("0102")
    assert table.screen.conductor.can_take_back
    table.do("E")
    assert not table.screen.conductor.can_take_back
    # Rule 11.06: a building is identified from two hexes away.
    options = {"unidentified_buildings": True}
    table = sit(fight("gev 0101", "reactor 0107, gev 0112", LANE, options=options), {"blue": "random"})
    table.do("0102")
    unknown = table.titles("0107")
    assert table.screen.conductor.can_take_back
    table.do("0105")
    assert table.titles("0107") != unknown and not table.screen.conductor.can_take_back


def test_looking_back_shows_only_the_secrets_of_whoever_has_the_screen(sit):
    table = sit(MASKED)
    table.do("V", "E", "V", "E", "E", "E", "V")
    assert table.heading.startswith("Turn 2  ·  Red")
    for key in (TURN_BACK, "[", HOME, TURN_ON):
        table.do(key)
        assert (table.titles("0101"), table.titles("0108")) == (["HVY"], ["?"]) and "GEV" not in table.log
    table.do(ENTER)
    assert table.screen.conductor.curtained and table.titles("0101") == table.titles("0108") == ["?"]
    table.do(HOME)
    assert table.titles("0101") == table.titles("0108") == ["?"]


def test_the_referee_sees_everything_and_is_noted_only_between_people(sit):
    for bots, noted in (({}, True), ({"blue": "random"}, False)):
        table = sit(MASKED, bots)
        table.ctrl("R")
        assert (table.titles("0101"), table.titles("0108")) == (["HVY"], ["GEV"])
        table.ctrl("R")
        assert table.titles("0108") == ["?"]
        assert table.screen.extras["record"].replay().refereed == noted


def test_a_side_is_handed_to_a_bot_and_taken_back(sit):
    table = sit(fight("heavy_tank 0101", "gev 0130", (".",) * 30))
    hand(table, red="The standard bot")
    table.wait()
    assert table.heading == "Turn 1  ·  Blue: Movement" and not table.tokens("0101")
    hand(table, red="A person")
    table.do("E")
    while "Blue" in table.heading:
        table.do("E")
    assert table.heading == "Turn 2  ·  Red: Movement" and table.screen.conductor.awaits_person


def test_a_thought_that_is_overtaken_is_dropped_and_its_state_stands_still(sit, qtbot):
    given, release, done = [], threading.Event(), threading.Event()

    def decide(view):
        given.append((view, view.copy()))
        release.wait(10)
        done.set()
        return EndPhase()

    table = sit(APART, {"red": "scripted"}, rules=with_bot(decide))
    qtbot.waitUntil(lambda: bool(given))
    hand(table, red="A person")
    table.do("0102")
    release.set()
    qtbot.waitUntil(done.is_set)
    qtbot.wait(20)
    assert given[0][0] == given[0][1]
    assert [action.type for action in table.screen.match.actions] == ["move"]


def test_bots_wait_while_an_earlier_position_is_on_show(sit, qtbot):
    table = sit(fight("heavy_tank 0101", "gev 0130", (".",) * 30), {"red": "standard"})
    table.wait()
    table.do(HOME)
    qtbot.wait(30)
    assert table.screen.match.actions == []
    table.do(ENTER)
    table.wait()
    assert table.heading == "Turn 1  ·  Blue: Movement"


def test_entered_dice_are_kept_through_a_rewind_and_told_with_the_result(sit):
    table = sit(fight("heavy_tank 0101", "heavy_tank 0103"))
    table.screen.conductor.hand_dice = lambda action: [6] * (action.type == "fire")
    table.do("E", "0103", "0101", ENTER)
    table.screen.conductor.hand_dice = None
    table.do(HOME, END)
    assert table.prompt == "Red wins after 1 turn.\n\n1 die was entered by hand."


def test_a_rewind_gives_back_the_time_and_the_end_of_the_line_does_not(sit):
    table = sit(APART.changed(sides=[side.changed(clock=600) for side in APART.sides]))
    clocks = table.screen.records.clocks
    table.do("0102")
    clocks.left["red"] = 100
    table.do(HOME)
    assert clocks.now()["red"] == 600
    table.do(END)
    assert clocks.now()["red"] <= 100


def test_the_seats_dialog_sets_a_bot_a_clock_and_a_match(qtbot):
    basic = library.scenario("basic")
    dialog = seats.SeatsDialog(None, basic, OGRE, seats.Choices())
    qtbot.addWidget(dialog)
    dialog.show()
    choose(dialog.findChild(QComboBox, "seat:attacker"), "The classic bot")
    assert dialog.findChild(QLabel, "about:attacker").text() == OGRE.bot_profiles["classic"].help
    setting = OGRE.bot_profiles["classic"].settings[0]

    def adjust(settings):
        qtbot.keyClick(settings.findChild(QDoubleSpinBox, f"setting:{setting.id}"), Qt.Key.Key_Up)
        press_button(settings, "OK")

    answer_dialog(adjust)
    click(driver.find_button(dialog, "settings:attacker"))
    choose(dialog.findChild(QComboBox, "seat:defender"), "A person, by file")
    fill_in(dialog.findChild(QSpinBox, "clock"), 15)
    click(driver.find_button(dialog, "rematch"))
    press_button(dialog, "Start")
    assert dialog.isVisible() and "needs a person at this screen" in dialog.findChild(QLabel, "fault").text()
    seating = dialog.seating()
    assert seating.bots["attacker"].startswith(f"classic:{setting.id}=") and seating.rematch
    assert [side.clock for side in seating.stage(basic).sides] == [900, 900]


def bold_lines(table):
    found, block = [], table.screen.records.log.document().begin()
    while block.isValid():
        if any(run.format.fontWeight() > QFont.Weight.Normal for run in block.textFormats()):
            found.append(block.text())
        block = block.next()
    return found


def test_a_miss_is_not_bold_in_the_log_for_the_hit_that_follows_it(sit):
    table = sit(fight("howitzer 0101, howitzer 0201", "heavy_tank 0104, gev 0408"), dice=[1, 6])
    table.do("0104", "0101", ENTER, "0104", "0201", ENTER)
    told = bold_lines(table)
    assert "roll 1, no effect" in table.log
    assert [line for line in told if "roll" in line] == [
        "Howitzer against Heavy Tank in 0104 at 2-1: roll 6, X. [7.10]"
    ]
    table.do(HOME)
    assert "roll" not in table.log
    table.do(END)
    assert "roll 1, no effect" in table.log and bold_lines(table) == told
