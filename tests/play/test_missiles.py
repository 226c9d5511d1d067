from hexwright.rulesets.ogre import decisions
from hexwright.rulesets.ogre.actions import EndPhase, Fly, Intercept, Launch, Pass, Strike
from hexwright.rulesets.ogre.missiles import flight
from tests.play.table import ENTER, SOUTH, fight, group
from tests.play.test_games import with_bot

PLAIN = ("......",) * 20


def test_a_missile_is_aimed_steered_shot_at_and_leaves_a_crater(sit):
    table = sit(fight("missile_crawler 0101", "heavy_tank 0112, howitzer 0620", PLAIN), dice=[5, 5])
    table.do("e", "c", "0112")
    assert table.screen.orders.odds.summary.text() == "Enemies in the blast: Heavy Tank destroyed."
    assert "0111" in table.marked("danger") and "0101" not in table.marked("danger")
    table.do(ENTER)
    assert table.heading.endswith("Red: Missile flight")
    table.perform(Fly((table.at("0102"),)))
    assert table.titles("0102") == ["MISSILE"] and table.titles("0101") == ["CRL"]
    table.do(ENTER)
    assert table.heading.endswith("Blue: Interception") and table.marked("aim") == ["0110"]
    table.perform(Pass(), Intercept(2, "gun"))
    assert "needing 11: roll 5 + 5, a miss." in table.log
    assert table.damage("0112") == "crater" and table.titles("0112") == []
    assert "The missile exploded in 0112." in table.log


def test_two_targets_are_declared_and_fratricide_is_pointed_out(sit):
    table = sit(fight("missile_crawler 0101, missile_crawler 0201", "command_post 0620", PLAIN))
    table.do("e", "c", "0110", "missile:2", "0112")
    assert "Missile 2 is lost if" in table.screen.orders.odds.summary.text()
    table.perform(Launch((Strike(2, table.at("0110")), Strike(1, table.at("0112")))))
    table.do("delegate")
    table.wait()
    assert "lost to the explosion of another" in table.log and table.damage("0112") is None


def test_an_off_board_missile_enters_from_its_area_and_a_laser_downs_it(sit):
    table = sit(
        fight(group("red", "cruise_missile", "howitzer 0620", zone=SOUTH), "laser_tower 0101", PLAIN),
        dice=[3, 3, 1],
    )
    table.do("c", "0101", ENTER)
    assert table.marked("move") == ["0120", "0220", "0320", "0420", "0520", "0620"]
    table.do("0320", "0101")
    assert "roll 3 + 3, +3 for tracking, a hit." in table.log and "came down in 0320" in table.log


def test_a_laser_is_asked_about_an_ogre_missile(sit):
    table = sit(fight("ogre_mk3 0101", "heavy_tank 0106, laser 0120", PLAIN), dice=[4, 5])
    table.do("e", "0106", ENTER)
    assert table.heading.endswith("Blue: Laser defense")
    table.do(ENTER)
    assert table.titles("0106") == ["HVY"] and table.sheet()["Missile"] == 1


def test_a_laser_fires_at_a_unit(sit):
    table = sit(fight("laser 0101", "gev 0120", PLAIN), dice=[5])
    assert table.odds[0] == "1-1"
    table.do(ENTER)
    assert table.titles("0120") == []


def test_a_person_is_asked_in_a_bots_turn_and_is_not_shown_the_target(sit):
    def decide(view):
        if view.decision:
            return decisions.automatic(view)
        crawlers = flight.launchers(view)
        return Launch((Strike(1, view.units[3].at),)) if crawlers else EndPhase()

    scenario = fight("missile_crawler 0101", "heavy_tank 0108, command_post 0120", PLAIN)
    table = sit(scenario, {"red": "scripted"}, dice=[6, 6, 1], rules=with_bot(decide))
    table.wait()
    assert table.heading == "Turn 1  ·  Blue: Interception" and table.marked("aim") == ["0106"]
    assert "0120" not in table.log + table.prompt
    table.do("h", ENTER)
    assert "came down in 0107" in table.log


def test_clicking_a_crawler_readies_its_missile(sit):
    table = sit(fight("missile_crawler 0101", "heavy_tank 0112", PLAIN))
    table.do("e", "0101", "0112")
    assert table.screen.orders.odds.summary.text() == "Enemies in the blast: Heavy Tank destroyed."
