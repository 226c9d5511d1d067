"""Mines, camouflage and dummies, and a side with several players."""

from hexwright.rulesets.ogre.actions import Deploy
from tests.play.table import ENTER, fight, group, laid

ROAD = laid("road", "0101", "0102", "0103", "0104")
LONG = ("....",) * 14
AMBUSH = group("blue", "missile_tank 0114", "dummy 0103", "mine 0305", camouflaged=True)


def test_a_person_sees_only_what_the_side_knows(sit):
    table = sit(fight("heavy_tank 0101", AMBUSH, LONG), {"blue": "standard"})
    table.wait()
    assert [table.titles(at) for at in ("0114", "0103", "0305")] == [["?"], ["?"], []]
    assert table.tokens("0114")[0].summary == "Unknown unit (Blue)"
    table.do("e")
    assert table.odds[0] == "?"
    assert "Missile Tank" not in table.log and "Dummy" not in table.log
    table.do(ENTER)
    assert table.titles("0103") == [] and "Dummy in 0103 removed." in table.log


def test_a_bots_set_up_is_not_given_away_by_the_log(sit):
    blue = group(
        "blue", "howitzer", "mine", "dummy", camouflaged=True, zone={"kind": "edge", "edge": "south"}
    )
    table = sit(fight("heavy_tank 0101", blue, LONG), {"blue": "standard"})
    table.wait()
    table.qtbot.keyClick(table.screen.records.log, " ")
    assert table.log.count("set up in") == table.log.count("Unknown unit set up in") >= 2
    mine = table.screen.match.state.mines()[0]
    assert mine.id not in [getattr(event, "unit", None) for event in table.screen.conductor.told()]


def test_two_people_hand_over_the_screen_and_a_mine_goes_off(sit):
    table = sit(fight("heavy_tank 0101, gev 0401", group("blue", "mine", "gev 0414"), LONG, ROAD))
    assert "look away" in table.prompt and table.marked("place") == []
    table.do(ENTER, "0103", "v", "0102")
    assert table.markers("0102") == ["ON ROAD"]
    table.perform(Deploy(3, table.at("0102"), False), Deploy(3, table.at("0102"), True))
    table.do("end_phase")
    assert table.heading.endswith("Red: Movement") and table.titles("0102") == [] and "0102" not in table.log
    table.do("0101", "0103")
    assert "Heavy Tank met a mine in 0102: it exploded." in table.log and table.titles("0103") == []
    table.do("e", "e")
    assert table.heading.endswith("Blue: Movement") and "look away" not in table.prompt


def test_the_players_of_a_side_move_their_own_units_in_turn(sit):
    scenario = fight("heavy_tank 0101", "gev 0414", LONG)
    red, blue = scenario.sides
    flank = scenario.groups[0].model_validate(
        {**group("flank", "light_tank 0401"), "side": "red", "player": "South"}
    )
    table = sit(
        scenario.changed(
            sides=(red.changed(players=("North", "South")), blue), groups=(*scenario.groups, flank)
        )
    )
    assert table.heading == "Turn 1  ·  Red  ·  North: Movement"
    assert table.tokens("0101")[0].ready and not table.tokens("0401")[0].ready
    table.do("0401")
    assert table.refusal == "Light Tank belongs to South (rule 4.03)."
    table.do("e", "0402")
    assert table.heading == "Turn 1  ·  Red  ·  South: Movement" and table.titles("0402") == ["LT"]
