"""What the screen says before a click, and after one that is refused."""

import pytest
from PySide6.QtCore import Qt

from hexwright.hexes import Hex
from tests.play import driver
from tests.play.table import ENTER, fight, group

LONG = ("....",) * 14
LANE = (".",) * 16
NORTH = {"kind": "edge", "edge": "north"}


def threat(table):
    label = table.screen.view.hexmap.frame.label
    return {label(at): strength for at, strength in table.screen.tools.threat.items()}


def test_hovering_gives_the_chance_of_each_result_and_chooses_nothing(sit):
    table = sit(fight("heavy_tank 0101, gev 0201", "light_tank 0102, light_tank 0202, gev 0110", LONG))
    table.do("e")
    # Rule 7.10: at 3-1, a D on 1-2 and an X on 3-6; at 2-1, a D on 2-3 and an X on 4-6.
    assert table.hover("0102") == ["All 2 in range: Light Tank at 3-1", "Destroyed: 67%", "Disabled: 33%"]
    assert table.selected == [] and table.marked("aim") == []
    table.do("0101")
    assert table.hover("0102") == ["Light Tank at 2-1", "Destroyed: 50%", "Disabled: 33%", "No effect: 17%"]
    table.do("0102")
    assert table.hover("0201")[0] == "With GEV: Light Tank at 3-1"
    assert "whose range is 2" in " ".join(table.hover("0110"))


def test_threat_adds_up_what_could_move_and_fire(sit):
    table = sit(fight("gev 0101", "heavy_tank 0112, howitzer 0116", LANE))
    table.do("x")
    # The tank moves 3 and fires 4 at range 2. The howitzer fires 6 at range 8.
    assert threat(table) == {"0107": 4, **{f"01{row:02}": 10 for row in range(8, 17)}}
    table.do("x")
    assert table.screen.tools.threat is None


def test_threat_respects_terrain_and_follows_the_position(sit):
    table = sit(
        fight("howitzer 0103", "heavy_tank 0110, howitzer 0116", (*LANE[:7], "O", *LANE[8:])), dice=[6]
    )
    table.do("threat")
    assert threat(table)["0107"] == 4 and "0106" not in threat(table)
    table.do(ENTER)
    assert table.titles("0110") == [] and "0107" not in threat(table)


def test_threat_does_not_give_away_hidden_units(sit):
    blue = group("blue", "howitzer 0116", camouflaged=True)
    table = sit(fight("gev 0101", blue, LANE), {"blue": "standard"})
    table.wait()
    table.do("x")
    assert threat(table) == {}


@pytest.mark.parametrize(
    ("steps", "refusal"),
    [
        (["0303"], "Choose the unit first: one with a green frame, or one that waits to enter (rule 5.01)."),
        (
            ["0101", "0105"],
            "0105 is out of reach. That needs 1 movement point; Heavy Tank has 0 left (rule 5.01).",
        ),
        (
            ["0101", "0104", "0104"],
            "Heavy Tank can go no further: it has used its 3 movement points (rule 5.01).",
        ),
        (["0114"], "Howitzer belongs to another side (rule 4.01)."),
        (["e", "0303"], "There is no unit in that hex. Fire is aimed at a ringed enemy (rule 7.07)."),
        (["e", "0114"], "Howitzer is 5 hexes from GEV, whose range is 2 (rule 7.02)."),
    ],
)
def test_a_dead_click_says_why(sit, steps, refusal):
    table = sit(fight("heavy_tank 0101, gev 0401, gev 0410", "howitzer 0114, gev 0412", LONG))
    table.do(*steps)
    assert table.refusal == table.screen.marks.refusing == refusal


def test_an_entry_by_the_wrong_edge_or_off_the_map_says_why(sit):
    table = sit(fight(group("red", "gev", zone=NORTH, arrival={}), "howitzer 0414", LONG))
    table.do("0114")
    assert table.refusal == "The force of GEV does not enter at 0114, and cannot reach it (rule 5.01)."
    driver.click_hex(table.qtbot, table.screen, driver.hex_named(table.screen, "0101").plus(Hex(0, -1)))
    assert table.refusal.startswith("That is off the map.") and table.refusal.endswith("(rule 5.12).")


def test_a_button_that_is_off_says_why(sit, qtbot):
    table = sit(fight("heavy_tank 0101, gev 0201", "ogre_mk3 0102", LONG))
    table.do("e")
    qtbot.mouseClick(table.button("all"), Qt.MouseButton.LeftButton)
    assert table.refusal.endswith("Aim at a weapon to combine fire (rule 7.132).")
    table.do("part:main", ENTER)
    assert table.refusal == "Choose the units that fire (rule 7.07)."


def test_the_hand_over_covers_the_papers_and_own_hidden_counters_stay_readable(sit):
    table = sit(fight(group("red", "gev 0101", camouflaged=True), "ogre_mk3 0414", LONG))
    records = table.screen.records
    assert table.screen.outcome.accessibleName() == "Hand the screen to: Red"
    assert not any(
        each.isVisible() for each in (records.log, records.sheets, records.briefing, records.points)
    )
    assert table.titles("0101") == ["?"]
    table.do("x", "0101")
    assert threat(table) == {} and "Press V" in table.refusal
    table.do("v")
    assert records.log.isVisible() and records.sheets.isVisible() and not table.screen.outcome.isVisible()
    (token,) = table.tokens("0101")
    assert (token.counter.title, token.counter.marker, token.concealed) == ("GEV", "", True)


def test_a_run_of_moves_is_folded_in_the_log_and_opens_on_a_click(sit, qtbot):
    table = sit(fight("gev 0101, gev 0201, gev 0301, gev 0401", "howitzer 0414", LONG))
    table.ctrl("a")
    table.do("0212")
    log = table.screen.records.log
    assert "4 moves." in table.log and table.log.count("GEV moved") == 1
    qtbot.mouseClick(log.viewport(), driver.LEFT, pos=log.cursorRect(log.document().find("4 m")).center())
    assert table.log.count("GEV moved") == 4
    qtbot.keyClick(log, Qt.Key.Key_Space)
    assert table.log.count("GEV moved") == 1


def test_a_side_that_has_yet_to_buy_its_hidden_units_is_handed_the_screen(sit):
    budgets = [{"id": "armor", "currency": "armor", "amount": 2}]
    table = sit(fight("gev 0114", group("blue", zone=NORTH, budgets=budgets, camouflaged=True), LONG))
    assert table.screen.outcome.accessibleName() == "Hand the screen to: Blue"
    assert table.button("buy:blue:armor:gev") is None
    table.do("v")
    assert table.button("buy:blue:armor:gev")
