"""Section 5, where the rulebook is silent or says two things."""

import pytest

from hexwright.maps.assemble import assemble
from hexwright.model import library
from hexwright.model.layout import Layout
from hexwright.rulesets.ogre import agenda, riders, setup
from hexwright.rulesets.ogre.actions import Buy, Deploy, EndPhase, Scrap
from tests.rules.table import down, scenario, way
from tests.rulings.field import OVERRUNS, STACKED, Field, force, lane, of, unit

ROAD = {"links": way("road", *down(1, 12))}


def test_a_heavy_unit_rolls_in_each_swamp_hex_drives_on_and_is_never_disabled():
    t = lane("ogre_mk4 0101", terrain=".%%")
    t.do(t.move("red1", "0102 0103"), 3, 2)
    t.end()
    assert (t.where("red1"), t["red1"].stuck, t["red1"].disabled) == ("0103", True, None)


def test_rubble_ends_a_gevs_turn_and_holds_it_until_it_rolls_3():
    t = lane("gev 0101", terrain=".x")
    t.do(t.move("red1", "0102"))
    t.end(3)
    t.end()
    assert t.state.side == "blue"
    t = lane("gev 0101", terrain=".x")
    t.until("red", "second_move").do(t.move("red1", "0102"))
    t.end(2)
    for roll, disabled in ((2, "terrain"), (3, None)):
        t.until("blue", "fire").end(roll)
        assert t["red1"].disabled == disabled


def test_the_rubble_of_the_ogre_map_is_its_ridges():
    board = assemble(library.scenario("basic").map)
    assert set(board.terrain.values()) == {"clear", "crater"}
    assert {feature for _, feature in board.all_features()} == {"ridge"}


def test_the_road_bonus_needs_a_move_of_at_least_1():
    assert lane("mobile_cp 0101", board=ROAD).reach("red1") == down(2, 3)
    assert lane("howitzer 0101", board=ROAD).reach("red1") == []
    t = lane("ogre_mk3 0101", board=ROAD)
    t.wreck("red1", 0)
    assert t.reach("red1") == []


def test_a_gev_that_joins_the_road_in_one_phase_has_the_bonus_in_the_next():
    t = lane("gev 0101", board={"links": way("road", *down(2, 12))})
    t.do(t.move("red1", "0102"))
    t.until("red", "second_move")
    assert t.reach("red1")[-1] == "0106"


@pytest.mark.parametrize("symbol", "#T%")
def test_a_gev_on_the_road_neither_halts_nor_rolls_and_keeps_its_second_move(symbol):
    t = lane("gev 0101", terrain=f".{symbol}{symbol}", board=ROAD)
    t.do(t.move("red1", "0102 0103"))
    t.until("red", "second_move").do(t.move("red1", "0104"))
    assert t.where("red1") == "0104"


def test_neighbouring_road_hexes_are_a_road_only_if_linked():
    links = way("road", "0101", "0102") | way("road", *down(3, 8))
    assert lane("heavy_tank 0101", terrain="#" * 8, board={"links": links}).reach("red1") == down(2, 3)


def test_a_cut_hex_loses_the_links_on_both_sides():
    cut = {"board": ROAD, "edits": {"damage": {"0102": "cut"}}, "terrain": "#" * 8}
    assert lane("heavy_tank 0101", **cut).reach("red1") == ["0102"]
    assert lane("heavy_tank 0102", **cut).reach("red1") == ["0101", "0103", "0104"]


def test_changing_from_rail_to_road_keeps_the_bonus():
    links = way("rail", *down(1, 3)) | way("road", *down(3, 8))
    assert lane("gev 0101", board={"links": links}).reach("red1") == down(2, 6)


def test_a_gev_that_starts_on_the_bank_goes_on_over_water_without_the_bonus():
    assert lane("gev 0101", terrain="." + "~" * 8).reach("red1") == down(2, 5)


def test_a_unit_goes_on_after_crossing_a_stream():
    assert lane("light_tank 0101", board={"hexsides": {"0101-0102": "stream"}}).reach("red1") == down(2, 4)


def test_the_minimum_move_crosses_nothing_prohibited():
    assert lane("mobile_howitzer 0101", terrain=".~").reach("red1") == []
    assert lane("mobile_howitzer 0101", board={"hexsides": {"0101-0102": "ridge"}}).reach("red1") == []


def test_the_scenario_sets_how_many_marines_there_are():
    limit = {"zone": {"kind": "everywhere"}, "measure": "count", "most": 2, "units": {"types": ["marines"]}}
    budget = {"id": "men", "currency": "infantry", "amount": 20}
    t = lane([], groups=[force("red", budgets=[budget], limits=[limit])])
    t.do(Buy("extra", "men", "marines", 2, t.place("0101")))
    assert t.refused(Buy("extra", "men", "marines", 1, t.place("0102")))
    t.do(Buy("extra", "men", "infantry", 1, t.place("0102")))


@pytest.mark.parametrize(
    ("mover", "there", "legal"),
    [
        ("infantry 0101", "infantry 0102 2", True),
        ("infantry 0101", "infantry 0102 3", False),
        ("infantry 0101", "command_post 0102", False),
        ("gev 0101", "admin 0102", True),
    ],
)
def test_without_stacking_three_squads_or_a_command_post_fill_a_hex(mover, there, legal):
    assert ("0102" in lane([mover, there]).reach("red1")) == legal


def test_in_a_stack_of_five_a_half_cost_vehicle_takes_a_whole_place_and_trains_and_buildings_none():
    rails = {"links": way("rail", *down(1, 4))}
    for tanks, legal in ((4, True), (5, False)):
        stack = ["light_tank 0102"] * tanks + ["admin 0102", unit("train 0102", capacity=0)]
        assert (
            "0102" in lane(["light_gev 0101", *stack], options=STACKED, board=rails).reach("red1")
        ) == legal


def test_riders_count_towards_the_stack():
    t = lane(["heavy_tank 0101", "infantry 0101", *["gev 0102"] * 4], options=STACKED)
    assert "0102" in t.reach("red1")
    t.do(t.mount("red2", "red1"))
    assert "0102" not in t.reach("red1")


def test_the_owner_removes_what_is_overstacked_after_an_overrun_and_the_enemy_scores_it():
    t = lane(["gev 0101"] * 5 + ["light_tank 0103"], "truck 0102", options=OVERRUNS)
    t.do(t.overrun(**{f"red{number}": "0102" for number in range(1, 7)}))
    t.do(t.attack("red1", "blue1"), 1)
    t.do(EndPhase())
    assert (type(t.decision), t.decision.side) == (agenda.Overstack, "red")
    t.do(Scrap(t["red6"].id))
    assert (t["red6"].fate, t.points("blue"), t.decision, t.state.phase) == ("destroyed", 3, None, "fire")


def test_a_unit_may_pass_an_unarmed_enemy_but_overruns_it_by_stopping_there():
    t = lane("light_tank 0101", "command_post 0102", options=OVERRUNS)
    t.do(t.move("red1", "0102 0103"))
    t.end()
    assert (of("OverrunBegan", t.events), t.state.phase) == ([], "fire")
    t = lane("light_tank 0101", "command_post 0102", options=OVERRUNS)
    t.do(t.move("red1", "0102"))
    t.end()
    assert (type(t.decision), t.decision.side) == (agenda.FireRound, "blue")


@pytest.mark.parametrize("contact", ["ram", "overrun"])
def test_a_disabled_armed_unit_still_blocks(contact):
    t = lane("heavy_tank 0101", "gev 0102", options={"contact": contact})
    t["blue1"].disabled = "fire"
    assert t.refused(t.move("red1", "0102 0103"))


@pytest.mark.parametrize(("kind", "points"), [("gev", 6), ("ogre_mk1", 8 + 4 + 18)])
def test_a_unit_that_leaves_by_the_wrong_edge_is_lost_for_its_usual_points(kind, points):
    exits = [{"id": "out", "name": "North", "zone": {"kind": "edge", "edge": "north"}, "lost": True}]
    t = lane(f"{kind} 0101", exits=exits, victory={"standard_points": True})
    t.do(t.leave("red1", ""))
    assert t["red1"].fate == "destroyed"
    assert t.game.setting.referee.score(t.state) == {"red": 0, "blue": points}


def test_an_ogre_fills_one_hex_and_has_no_facing():
    t = lane(["ogre_mk5 0103", "gev 0101", "gev 0105"])
    t.do(t.move("red1", "0104 0103"))
    t.do(t.move("red2", "0102"))
    t.do(t.move("red3", "0104"))
    assert t["red1"].spent == 2


def test_nobody_rolls_for_the_terrain_that_it_sets_up_in():
    t = lane(["heavy_tank", "gev"], terrain="%T")
    assert t.place("0101") in setup.placements(t.state, t["red1"])
    t.do(Deploy(t["red1"].id, t.place("0101")))
    t.do(Deploy(t["red2"].id, t.place("0102")))
    t.until("blue")
    assert not (t["red1"].stuck or t["red2"].disabled)


def carrying(carrier="heavy_tank", squads=1, blue=(), **fields):
    t = lane([f"{carrier} 0101", f"infantry 0101 {squads}"], blue, **{"options": STACKED} | fields)
    t.do(t.mount("red2", "red1"))
    return t


@pytest.mark.parametrize(
    ("carrier", "room"),
    [
        ("heavy_tank", 1),
        ("light_tank", 1),
        ("superheavy", 2),
        ("gev_pc", 3),
        ("truck", 2),
        ("hovertruck", 2),
        ("ogre_mk3", 0),
        ("gev", 0),
        ("missile_tank", 0),
    ],
)
def test_how_many_squads_each_vehicle_carries(carrier, room):
    t = lane([f"{carrier} 0101", *["infantry 0101"] * 4], options=STACKED)
    for number in range(room):
        t.do(t.mount(f"red{number + 2}", "red1"))
    assert t.refused(t.mount(f"red{room + 2}", "red1"))


@pytest.mark.parametrize(("first", "second"), [("infantry", "heavy_tank"), ("heavy_tank", "infantry")])
def test_infantry_mount_only_if_both_began_the_turn_in_the_hex(first, second):
    t = lane([f"{first} 0101", f"{second} 0102"], options=STACKED)
    t.do(t.move("red1", "0102"))
    t.refuses(t.mount("red1", "red2") if first == "infantry" else t.mount("red2", "red1"), "5.113")


def test_riders_neither_walk_nor_dismount_on_the_turn_that_they_mount():
    t = carrying()
    assert t.reach("red2") == []
    t.do(t.move("red1", down(2, 4)))
    t.refuses(t.dismount("red2"), "5.113")
    assert t.where("red2") == "0104"


def test_riders_may_dismount_after_the_carriers_first_move_and_then_fire_but_not_walk():
    t = carrying("gev_pc", blue="light_gev 0105").until("red")
    t.do(t.move("red1", down(2, 4)))
    t.do(t.dismount("red2"))
    assert (t.where("red2"), t.reach("red2"), riders.mounts(t.state, t["red2"])) == ("0104", [], [])
    assert t.until("red", "fire").odds("red2", "blue1") == "1-1"


def test_riders_do_not_dismount_in_the_second_movement_phase():
    t = carrying("gev_pc").until("red").until("red", "second_move")
    assert t.refused(t.dismount("red2"))


@pytest.mark.parametrize(
    ("carrier", "fires"), [("heavy_tank", True), ("truck", False), ("hovertruck", False)]
)
def test_riders_fire_unless_they_are_inside(carrier, fires):
    t = carrying(carrier, blue="light_gev 0102").until("red", "fire")
    assert t.refused(t.attack("red2", "blue1")) != fires


def test_one_roll_serves_a_tank_and_its_rider_at_their_own_odds():
    t = carrying(blue="missile_tank 0104").until("blue", "fire")
    events = of("Attacked", t.do(t.attack("blue1", "red1"), 2))
    assert sorted((each.odds, each.result) for each in events) == [("1-1", "NE"), ("3-1", "D")]
    assert (t.fates("red1", "red2"), t["red1"].disabled) == (["on_map", "destroyed"], None)


def test_riders_defend_as_one_group_and_those_who_outlive_the_carrier_stay_in_the_hex():
    t = carrying("gev_pc", 3, "gev 0103").until("blue", "fire")
    t.do(t.attack("blue1", "red1"), 5)
    assert (t["red1"].fate, t.squads("red2"), t.where("red2"), t["red2"].carrier) == (
        "destroyed",
        2,
        "0101",
        None,
    )


def test_those_inside_a_destroyed_truck_have_the_same_roll():
    t = carrying("truck", 2, "gev 0103").until("blue", "fire")
    t.do(t.attack("blue1", "red1"), 2)
    assert (t["red1"].fate, t.squads("red2")) == ("destroyed", 2)


def test_a_hardened_command_post_shares_its_hex_with_a_tank_that_cannot_ram_it():
    t = lane("heavy_tank 0101", unit("command_post 0102", defense=3))
    assert t.refused(t.ram("red1", "0102", "blue1"))
    t.do(t.move("red1", "0102"))
    t.end()
    assert (t.where("red1"), t.where("blue1")) == ("0102", "0102")


def test_a_building_blocks_nobody_unless_it_is_a_working_laser():
    for building, reach in ((unit("laser 0102"), []), (unit("laser 0102", structure=10), down(2, 4))):
        assert lane("heavy_tank 0101", building).reach("red1") == reach


def test_where_four_boards_meet_there_is_one_hex_with_four_names_and_the_outer_rim_is_playable():
    slots = (("g1", 0, 0), ("s1", 1, 0), ("s2", 0, 1), ("g2", 1, 1))
    placements = [{"id": name, "board": name, "column": column, "row": row} for name, column, row in slots]
    boards = Layout.model_validate({"placements": placements})
    t = Field(scenario(["infantry"], ["infantry"]).changed(map=boards))
    frame = t.state.map.frame
    (corner,) = [at for at, holders in frame.seams.items() if len(holders) == 4]
    names = {frame.label(corner), *frame.aliases(corner)}
    assert (len(names), set(map(frame.find, names))) == (4, {corner})
    for at, holders in frame.seams.items():
        assert {each.board.terrain_at(each.cell(at)) for each in holders} == {t.state.map.terrain[at]}
    t.do(Deploy(t["blue1"].id, t.place("G1-0101")))
