"""Sections 4, 6, 7 and 11, where the rulebook is silent or says two things."""

import pytest

from hexwright.rulesets.ogre import agenda, fire, squads
from hexwright.rulesets.ogre.actions import EndPhase, GroupSquads
from hexwright.rulesets.ogre.kinds import KINDS
from tests.rules.table import scenario
from tests.rulings.field import STACKED, Field, field, force, lane, of, shooting, unit


def test_a_stuck_victim_of_a_ram_dies_without_a_roll():
    t = lane("ogre_mk3 0101", "heavy_tank 0102")
    t["blue1"].stuck = True
    t.do(t.ram("red1", "0102", "blue1"))
    assert (t["blue1"].fate, t["red1"].treads) == ("destroyed", 43)


def test_ramming_a_command_post_counts_towards_the_limit_and_reducing_infantry_does_not():
    t = lane("ogre_mk4 0101", ["command_post 0102", "howitzer 0103", "infantry 0104 2", "howitzer 0105"])
    t.do(t.ram("red1", "0102", "blue1"))
    t.do(t.ram("red1", "0103", "blue2"))
    t.do(t.move("red1", "0104"))
    assert t.squads("blue3") == 1
    t.refuses(t.ram("red1", "0105", "blue4"), "6.011")


@pytest.mark.parametrize(
    ("rammer", "dice", "lost"),
    [
        ("ogre_mk1", 1, 5),
        ("ogre_mk2", 1, 5),
        ("ogre_mk3b", 2, 5),
        ("ogre_mk4", 4, 3),
        ("fencer", 4, 3),
        ("ogre_mk6", 6, 3),
        ("doppelsoldner", 6, 3),
    ],
)
def test_an_ogre_rolls_dice_by_its_size_and_loses_five_treads_only_against_a_larger_one(rammer, dice, lost):
    t = lane(f"{rammer} 0101", "ogre_mk5 0102")
    treads = t["red1"].treads
    t.do(t.ram("red1", "0102", "blue1"), *[2] * dice)
    assert (t["red1"].treads, t["blue1"].treads) == (treads - lost, 60 - 2 * dice)


@pytest.mark.parametrize("rammer", ["gev", "gev_pc", "hovertruck"])
def test_any_hovercraft_rams_armor_without_spillover(rammer):
    t = lane(f"{rammer} 0101", ["heavy_tank 0102", "light_gev 0102"], options=STACKED)
    t.do(t.ram("red1", "0102", "blue1"), 5)
    assert t.fates("red1", "blue1", "blue2") == ["destroyed", "destroyed", "on_map"]


def test_a_command_post_never_rams():
    t = lane("mobile_cp 0101", "ogre_mk1 0102")
    t.refuses(t.ram("red1", "0102", "blue1"), "6.073")


def test_a_ram_with_the_last_tread_still_kills():
    t = lane("ogre_mk3 0101", "heavy_tank 0102")
    t.wreck("red1", 1)
    t.do(t.ram("red1", "0102", "blue1"), 4)
    assert (t["blue1"].fate, t["red1"].treads, t.reach("red1")) == ("destroyed", 0, [])


def test_infantry_may_stay_in_the_hex_that_an_ogre_has_entered():
    t = lane("ogre_mk3 0101", "infantry 0102 3")
    t.do(t.move("red1", "0102"))
    assert t.until("blue", "fire").odds("blue1 gun 2", "red1", "ap") == "2-1"


@pytest.mark.parametrize("rammer", ["gev_pc", "hovertruck"])
def test_a_carrier_hovercraft_rolls_one_die_against_a_building(rammer):
    t = lane(f"{rammer} 0101", "strongpoint 0102")
    t.do(t.ram("red1", "0102", "blue1"), 4)
    assert (t["red1"].fate, t["blue1"].structure) == ("destroyed", 56)


def test_a_superheavy_has_24_treads_for_ramming_buildings():
    t = lane("superheavy 0101", "strongpoint 0102")
    t.do(t.ram("red1", "0102", "blue1"), 1, 1)
    assert t["red1"].treads == 19


def test_a_unit_disabled_by_fire_in_its_own_turn_is_back_for_its_next():
    t = lane(["howitzer 0101", "heavy_tank 0102"], "truck 0103", options=STACKED)
    t.do(t.move("red2", "0103"))
    t.until("red", "fire").do(t.attack("red1", "blue1"), 1, 5)
    assert t.until("blue")["red2"].disabled == "fire"
    assert t.until("red")["red2"].disabled is None


def test_a_d_result_destroys_a_unit_that_terrain_disabled():
    t = lane("light_tank 0101", "gev 0103", ".%")
    t.do(t.move("red1", "0102"))
    t.end(1)
    t.until("blue", "fire").do(t.attack("blue1", "red1"), 3)
    assert t["red1"].fate == "destroyed"


def test_antipersonnel_weapons_that_join_other_guns_have_had_their_one_attack():
    t = shooting("ogre_mk3 0101", "infantry 0102 3")
    assert t.odds("red1 ap 3, red1 secondary", "blue1") == "2-1"
    t.do(t.attack("red1 ap 3, red1 secondary", "blue1"), 1)
    t.refuses(t.attack("red1 ap 3", "blue1"), "7.051")


def test_a_d_result_disables_a_truck():
    t = shooting("light_gev 0101", "truck 0102", ".#")
    t.do(t.attack("red1", "blue1"), 3)
    assert (t["blue1"].fate, t["blue1"].disabled) == ("on_map", "fire")


@pytest.mark.parametrize("symbol", ".#")
@pytest.mark.parametrize("kind", ["truck", "command_post"])
def test_against_spillover_defense_0_counts_as_1_even_in_a_town(kind, symbol):
    t = shooting("heavy_tank 0101", ["gev 0102", f"{kind} 0102"], f".{symbol}", STACKED)
    assert of("Attacked", t.do(t.attack("red1", "blue1"), 1, 1))[1].odds == "2-1"


def test_spillover_at_5_1_only_disables_but_kills_a_vehicle_that_is_already_disabled():
    t = shooting(["howitzer 0101"] * 4, ["ogre_mk3 0102", "light_gev 0102"], options=STACKED)
    t.do(t.attack("red1, red2", "blue1", "main"), 1, 1)
    assert (t["blue2"].fate, t["blue2"].disabled) == ("on_map", "fire")
    t.do(t.attack("red3, red4", "blue1", "main"), 1, 1)
    assert t["blue2"].fate == "destroyed"


@pytest.mark.parametrize(("firer", "shot"), [("ogre_mk3", "red1 ap 8"), ("laser", "red1")])
def test_antipersonnel_weapons_and_lasers_never_spill(firer, shot):
    t = shooting(f"{firer} 0101", ["infantry 0102", "truck 0102"], options=STACKED)
    assert len(of("Attacked", t.do(t.attack(shot, "blue1"), 6))) == 1


@pytest.mark.parametrize("sizes", [(3, 2), (2, 2, 1), (1, 1, 1, 1, 1)])
def test_the_owner_groups_five_squads_as_it_likes_for_the_whole_phase(sizes):
    t = lane(["howitzer 0101"] * 2, ["infantry 0102"] * 5, options=STACKED)
    t.do(EndPhase())
    assert (type(t.decision), t.state.side) == (agenda.Grouping, "blue")
    ids = [t[f"blue{number}"].id for number in range(1, 6)]
    assert t.refused(GroupSquads(t.place("0102"), (tuple(ids[:4]), (ids[4],))))
    pool = iter(ids)
    t.do(GroupSquads(t.place("0102"), tuple(tuple(next(pool) for _ in range(size)) for size in sizes)))
    assert (t.decision, t.state.side, fire.defense(t.state, t["blue1"])) == (None, "red", sizes[0])
    t.all_rolls(1, t.attack("red1", "blue1"), 6)
    assert [each.fate for each in (t["blue1"], t["blue5"])] == ["destroyed", "on_map"]
    assert (t.decision, len(squads.team(t.state, t["blue5"]))) == (None, sizes[-1])


@pytest.mark.parametrize(
    ("firer", "shots", "lost"),
    [("superheavy 0101", [2], 6), ("superheavy 0101", [1, 1], 6), ("infantry 0101 3", [2, 1], 3)],
)
def test_a_counter_fires_at_treads_whole_or_in_parts(firer, shots, lost):
    t = shooting(firer, "ogre_mk3 0102")
    for count in shots:
        t.do(t.attack(f"red1 gun {count}", "blue1", "treads"), 5)
    assert t["blue1"].treads == 45 - lost


def allies(joint_fire):
    second = force("red", "gev 0103", player="Second")
    played = scenario(["gev 0101"], ["heavy_tank 0102"], groups=[second], options={"joint_fire": joint_fire})
    red, blue = played.sides
    return Field(played.changed(sides=(red.changed(players=("First", "Second")), blue)))


def test_allied_players_move_in_turn_and_may_combine_their_fire():
    t = allies(joint_fire=True)
    assert (t.state.player, t.reach("extra1")) == ("First", [])
    t.end()
    assert (t.state.player, t.state.phase, t.reach("red1")) == ("Second", "move", [])
    t.end()
    assert t.odds("red1, extra1", "blue1") == "1-1"


def test_allied_players_who_fire_apart_cannot_combine():
    t = allies(joint_fire=False)
    t.end()
    assert (t.state.player, t.state.phase, t.odds("red1", "blue1")) == ("First", "fire", "1-2")
    assert t.refused(t.attack("red1, extra1", "blue1"))


def test_separate_sides_never_combine_fire():
    t = field(["gev 0101"], ["heavy_tank 0102"], green=["gev 0103"]).until("red", "fire")
    assert t.refused(t.attack("red1, green1", "blue1"))


def test_one_shot_can_destroy_a_building():
    t = shooting("howitzer 0101", unit("admin 0102", structure=10))
    t.do(t.attack("red1", "blue1"))
    assert t["blue1"].fate == "destroyed"


def test_damage_to_a_building_in_cover_is_rounded_down():
    t = lane([], terrain="#")
    assert fire.building_loss(t.state, t.place("0101"), 1.5) == 1


@pytest.mark.parametrize(("mover", "known"), [("0102", False), ("0102 0103 0102", True)])
def test_a_building_is_identified_when_an_enemy_passes_within_three_hexes(mover, known):
    t = lane("gev 0101", "reactor 0106", options={"unidentified_buildings": True})
    assert t.seen_by("red", "blue1") == "unknown_building"
    t.do(t.move("red1", mover))
    assert (t.seen_by("red", "blue1") == "reactor") == known


def test_victory_points_for_the_shockwave_units():
    worth = {"missile_crawler": 18, "crawler": 6, "superheavy": 12, "gev_pc": 6, "light_gev": 3, "marines": 4}
    for kind, points in worth.items():
        t = shooting(["howitzer 0101"] * 5, f"{kind} 0102", options=STACKED)
        t.do(t.attack("red1", "blue1"), 6)
        assert (kind, t.points("red")) == (kind, points)
    assert KINDS["cruise_missile"].figures.points == 12
