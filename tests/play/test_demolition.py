from hexwright.rulesets.ogre.actions import Demolish, Shot
from tests.play.table import ENTER, fight, laid

TOWN = ("....", "....", "#...", *("....",) * 9)
RIVER = ("....", "....", "~~~~", *("....",) * 9)
ROAD = laid("road", "0101", "0102", "0103", "0104")


def test_a_town_is_shelled_to_rubble_on_the_map(sit):
    scenario = fight("howitzer 0101, howitzer 0201", "gev 0412", TOWN, options={"terrain_damage": True})
    table = sit(scenario, dice=[3, 3])
    assert "Fire at terrain" in table.prompt
    table.do("t")
    assert table.marked("target") == ["0103"]
    table.do("0105")
    assert "(rule 13.01)" in table.refusal
    table.do("0103", "firer:1")
    assert table.odds[0] == "1-1"
    table.do(ENTER)
    assert table.damage("0103") == "damaged"
    table.do("0103", ENTER)
    assert table.damage("0103") == "rubble" and "0103 was turned to rubble." in table.log


def test_fire_is_combined_on_a_river_bridge(sit):
    scenario = fight("howitzer 0401, howitzer 0201", "gev 0412", RIVER, ROAD, options={"bridge_damage": True})
    table = sit(scenario, dice=[5])
    table.perform(Demolish((Shot(1, "gun"), Shot(2, "gun")), table.at("0103"), "bridge"))
    assert "against the bridge in 0103 at 1-1: roll 5, X." in table.log
    assert table.damage("0103") == "bridge_out"


def test_a_stream_bridge_falls_to_a_unit_beside_it_and_a_new_game_restores_it(sit):
    options = {"bridge_damage": True, "terrain_damage": True}
    table = sit(
        fight(
            "howitzer 0101, howitzer 0401",
            "command_post 0404",
            TOWN,
            ROAD,
            {"0101-0102": "stream"},
            options=options,
        ),
        dice=[6],
    )
    table.do("t", "0102", "firer:1")
    assert table.odds[0] == "Hit"
    table.do(ENTER)
    assert "Down went the bridge between 0101 and 0102." in table.log
    assert len(table.screen.view.hexmap.changes.bridges_out) == 1
    table.do("u", ENTER, "again")
    assert not table.screen.view.hexmap.changes.bridges_out
