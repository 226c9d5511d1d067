"""Overruns, stacks and riders."""

from PySide6.QtWidgets import QTabWidget

from hexwright.rulesets.ogre.actions import (
    Approach,
    Dismount,
    GroupSquads,
    Mount,
    Move,
    Overrun,
    Ram,
    Scrap,
    StandApart,
)
from tests.play.table import ENTER, fight, laid

GEV = {"contact": "overrun", "stacking": 5}


def test_attackers_are_gathered_and_each_side_fires_its_round(sit):
    table = sit(
        fight("heavy_tank 0101, gev 0201, howitzer 0401", "light_tank 0103, howitzer 0408", options=GEV),
        dice=[1, 2],
    )
    table.do("0101")
    assert table.marked("ram") == ["0103"]
    table.do("0103", "0201")
    assert table.screen.orders.odds.summary.text() == "Heavy Tank, GEV against Light Tank."
    assert table.button("join:3") is None
    table.do(ENTER)
    assert table.heading == "Turn 1  ·  Blue: Overrun, round 1"
    table.do("target:2")
    assert table.odds == ["1-1", "Destroyed", "67%", "No effect", "33%"]
    table.do(ENTER)
    assert table.heading == "Turn 1  ·  Red: Overrun, round 2"
    table.do("firer:1", "firer:2", ENTER)
    assert sorted(table.titles("0103")) == ["GEV", "HVY"]
    for line in ("Red overran 0103.", "Fire round 1: Blue.", "The overrun in 0103 ended."):
        assert line in table.log


def test_an_ogre_rams_in_its_first_round(sit):
    table = sit(fight("ogre_mk3 0101", "heavy_tank 0102, howitzer 0408", options=GEV))
    table.perform(Overrun((Approach(1, (table.at("0102"),)),)))
    table.do("pass")
    table.perform(Ram(1, (), 2))
    assert table.titles("0102") == ["Mk III"] and table.sheet()["Treads"] == 45


def test_a_kind_of_decision_is_made_automatic_and_then_asked_again(sit, qtbot):
    scenario = fight("heavy_tank 0101, heavy_tank 0401", "gev 0102, gev 0402, howitzer 0408", options=GEV)
    table = sit(scenario, dice=[1, 6, 1, 6])
    table.do("0101", "0102", ENTER, "always")
    table.wait()
    assert table.titles("0102") == ["HVY"] and table.heading.endswith("Red: Movement")
    tabs = table.screen.findChild(QTabWidget, "pages")
    tabs.setCurrentIndex(tabs.count() - 1)
    assert table.button("automatic:overrun").isChecked()
    qtbot.keyClick(table.button("automatic:overrun"), " ")
    table.perform(Overrun((Approach(2, (table.at("0402"),)),)))
    assert table.heading.endswith("Blue: Overrun, round 1")
    table.do("delegate")
    table.wait()
    assert table.heading.endswith("Red: Overrun, round 2")


def test_a_bot_fires_its_round_in_a_persons_turn(sit):
    table = sit(fight("ogre_mk5 0101", "mobile_cp 0102", (".",) * 2, options=GEV), {"blue": "standard"})
    table.do("0102", ENTER)
    table.wait()
    assert table.heading.endswith("Red: Overrun, round 2") and "Fire round 1: Blue." in table.log


def test_excess_units_are_given_up_after_an_overrun(sit):
    options = {"contact": "overrun"}
    table = sit(fight("heavy_tank 0101, gev 0201", "howitzer 0102, gev 0408", options=options), dice=[6])
    table.do("0101", "0102", "join_all", ENTER, "pass", "firer:1", ENTER, "e")
    assert table.heading.endswith("Red: Too many units")
    table.perform(Scrap(2))
    assert table.titles("0102") == ["HVY"]
    assert table.words(table.screen.records.points) == ["Red", "12 VP", "Blue", "6 VP"]


def test_squads_are_grouped_as_the_enemy_opens_fire(sit):
    table = sit(fight("howitzer 0101", "infantry 0104 3, infantry 0104 1", options={"stacking": 5}))
    assert table.heading == "Turn 1  ·  Blue: Grouping squads"
    table.do(next(f"group:{n}" for n in range(9) if table.button(f"group:{n}").text() == "2 + 2"))
    assert isinstance(table.screen.match.actions[-1], GroupSquads)
    assert "The squads in 0104 grouped as 2 + 2." in table.log
    table.do("0104")
    assert table.odds[0] == "3-1"


def test_infantry_mounts_rides_and_dismounts(sit):
    table = sit(fight("gev_pc 0101, infantry 0101 2", "howitzer 0412", ("....",) * 12, options=GEV))
    table.perform(Mount(2, 1))
    table.do("unit:1", "0104")
    assert table.markers("0104") == ["", "RIDING"] and "Infantry got aboard GEV-PC." in table.log
    while not table.heading.startswith("Turn 2  ·  Red"):
        table.do("end_phase" if table.button("end_phase") else "delegate")
        table.wait()
    table.perform(Dismount(2))
    assert table.markers("0104") == ["", ""]


def test_riders_may_dismount_as_an_overrun_begins(sit):
    table = sit(fight("heavy_tank 0101, infantry 0101, howitzer", "gev 0102", options=GEV))
    table.do("0408")
    table.perform(Mount(2, 1))
    table.do("end_phase")
    table.perform(Overrun((Approach(1, (table.at("0102"),)),)))
    assert table.heading.endswith("Red: Dismounting")
    table.perform(Dismount(2))
    assert table.heading.endswith("Blue: Overrun, round 1") and "RIDING" not in table.markers("0102")


def test_a_unit_pauses_in_a_full_hex_and_must_move_on(sit):
    table = sit(fight("heavy_tank 0101, gev 0102", "howitzer 0408"))
    table.perform(Move(1, (table.at("0102"),)))
    assert "must move on first" in table.prompt and not table.button("end_phase").isEnabled()
    table.do("0103")
    assert (table.titles("0102"), table.titles("0103")) == (["GEV"], ["HVY"])


def test_a_river_bridge_is_reached_on_either_level(sit):
    river, road = ("....", "~~~~", *("....",) * 6), laid("road", "0201", "0202", "0203")
    table = sit(fight("ogre_mk5 0102", "gev 0408", river, road))
    table.do("0202")
    assert "on the bridge, or under it?" in table.prompt
    assert table.button("over")
    table.do("under")
    assert table.markers("0202") == ["UNDER BRIDGE"]


def test_a_rider_can_be_chosen_within_reach_of_the_last_unit_to_move(sit):
    table = sit(fight("gev 0102, truck 0101, infantry 0101, howitzer", "howitzer 0408", options=GEV))
    table.do("0401")
    table.perform(Mount(3, 2))
    table.do("end_phase")
    table.perform(Move(2, (table.at("0201"),)), Dismount(3))
    assert table.titles("0102") == ["GEV"]


def test_a_building_is_overrun_again_from_inside_its_hex(sit):
    table = sit(fight("light_tank 0101", "admin 0102, howitzer 0408", options=GEV))
    table.do("0102", ENTER, ENTER, ENTER)
    assert ("SP 4",) in [token.counter.figures for token in table.tokens("0102")]
    table.perform(Overrun((Approach(1, ()),)))
    assert table.log.count("Red overran 0102.") == 2


def test_squads_told_to_defend_alone_are_grouped_apart_on_enter(sit):
    table = sit(fight("infantry 0101 2, infantry 0101 1", "howitzer 0108", options={"stacking": 5}))
    table.perform(StandApart(2))
    table.do("e", ENTER)
    assert "The squads in 0101 grouped as 2 + 1." in table.log
