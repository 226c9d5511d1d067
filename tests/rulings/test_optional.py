"""Section 13."""

import pytest

from hexwright.rulesets.ogre import fire, setup
from hexwright.rulesets.ogre.actions import Buy, Deploy, EndPhase
from hexwright.rulesets.ogre.optional import demolition
from tests.rules.table import down, way
from tests.rulings.field import OVERRUNS, STACKED, force, lane, of, shooting, unit

TERRAIN = {"terrain_damage": True}
BRIDGES = {"bridge_damage": True}
PARTIAL = {"partial_superheavies": True}
ROAD = {"links": way("road", *down(1, 12))}
STREAM = ROAD | {"hexsides": {"0105-0106": "stream"}}


def odds(t, action):
    return demolition.forecast(t.state, action).column.name


def test_terrain_and_bridges_can_be_shelled_only_with_their_options():
    t = shooting("howitzer 0101", terrain="..#", board=STREAM)
    assert t.refused(t.demolish("red1", "0103")) and t.refused(t.demolish("red1", "0105", "bridge", "0106"))


@pytest.mark.parametrize(
    ("symbol", "roll", "damage"),
    [
        ("#", 2, None),
        ("#", 3, "damaged"),
        ("#", 5, "rubble"),
        ("T", 3, "damaged"),
        ("T", 5, "rubble"),
        (".", 3, "cut"),
        (".", 5, "cut"),
        ("%", 5, "cut"),
    ],
)
def test_any_hex_has_a_defense_of_4(symbol, roll, damage):
    t = shooting("heavy_tank 0101", terrain=f".{symbol}", options=TERRAIN, board=ROAD)
    assert odds(t, t.demolish("red1", "0102")) == "1-1"
    t.do(t.demolish("red1", "0102"), roll)
    assert t.damage("0102") == damage


def test_a_second_d_turns_a_town_to_rubble_which_a_tank_may_stick_in():
    t = shooting(["heavy_tank 0101", "heavy_tank 0103"], terrain=".#", options=TERRAIN, board=ROAD)
    t.do(t.demolish("red1", "0102"), 3)
    t.do(t.demolish("red2", "0102"), 3)
    t.until("red").do(t.move("red1", "0102"), 1)
    assert (t.damage("0102"), t["red1"].stuck) == ("rubble", True)


def test_strength_3_does_not_spill_onto_a_town_and_strength_4_does_at_1_2():
    firers = ["missile_tank 0101", "heavy_tank 0101", "heavy_tank 0101"]
    t = shooting(firers, "heavy_tank 0102", ".#", TERRAIN | STACKED)
    assert of("Shelled", t.do(t.attack("red1", "blue1"), 1)) == []
    for firer, damage in (("red2", "damaged"), ("red3", "rubble")):
        (spill,) = of("Shelled", t.do(t.attack(firer, "blue1"), 1, 6))
        assert (spill.odds, t.damage("0102")) == ("1-2", damage)


def test_a_d_that_spills_onto_a_hex_is_ignored():
    t = shooting("heavy_tank 0101", "heavy_tank 0102", options=TERRAIN, board=ROAD)
    t.do(t.attack("red1", "blue1"), 1, 5)
    assert t.damage("0102") is None


@pytest.mark.parametrize(("gap", "damage"), [(0, "rubble"), (1, None)])
def test_strength_1_has_a_1_2_shot_at_a_hex_on_the_second_turn_running(gap, damage):
    t = shooting("infantry 0101", terrain=".#", options=TERRAIN)
    t.do(t.demolish("red1", "0102"))
    for _ in range(gap + 1):
        t.until("red", "fire")
    t.do(t.demolish("red1", "0102"), *[6] * (not gap))
    assert t.damage("0102") == damage


@pytest.mark.parametrize(
    ("symbol", "board", "before", "after"),
    [
        (".", ROAD, None, "cut"),
        (".", None, None, None),
        ("#", None, None, "damaged"),
        ("#", None, "damaged", "damaged"),
    ],
)
def test_an_overrun_damages_its_hex_as_the_turn_ends_but_never_to_rubble(symbol, board, before, after):
    edits = {"damage": {"0102": before}} if before else None
    t = lane("heavy_tank 0101", "truck 0102", f".{symbol}", TERRAIN | OVERRUNS, board=board, edits=edits)
    t.do(t.overrun(red1="0102"))
    t.do(t.attack("red1", "blue1"), 6)
    assert t.until("red", "fire").damage("0102") == before
    assert t.until("blue").damage("0102") == after


def test_a_unit_cuts_the_road_in_its_own_hex_without_a_roll_by_spending_its_attack():
    t = shooting(["light_gev 0102", "ogre_mk1 0104"], "truck 0101", ".#", TERRAIN, board=ROAD)
    assert t.refused(t.demolish("red1", "0103", "road")) and t.refused(t.demolish("red2 ap", "0104", "road"))
    t.do(t.demolish("red1", "0102", "road"))
    assert t.damage("0102") == "cut"
    t.refuses(t.attack("red1", "blue1"), "7.05")


def fallen(t):
    (bridge,) = t.state.map.bridges()
    return bridge.out


@pytest.mark.parametrize(("roll", "out"), [(4, False), (5, True)])
def test_a_stream_bridge_has_defense_6_takes_fire_at_either_hex_and_falls_only_to_an_x(roll, out):
    t = shooting(["missile_tank 0101", "missile_tank 0110"], options=BRIDGES, board=STREAM)
    shot = t.demolish("red1, red2", "0105", "bridge", "0106")
    assert odds(t, shot) == "1-1"
    t.do(shot, roll)
    assert fallen(t) == out


@pytest.mark.parametrize(("roll", "out"), [(4, False), (5, True)])
def test_a_river_bridge_has_defense_8_and_takes_fire_at_any_of_its_three_hexes(roll, out):
    t = shooting(["heavy_tank 0102", "heavy_tank 0108"], terrain="....~", options=BRIDGES, board=ROAD)
    shot = t.demolish("red1, red2", "0105", "bridge")
    assert odds(t, shot) == "1-1"
    t.do(shot, roll)
    assert fallen(t) == out


@pytest.mark.parametrize(
    ("terrain", "board", "label", "across"), [("", STREAM, "0106", "0106"), ("....~", ROAD, "0104", None)]
)
def test_a_unit_in_a_bridges_own_hex_destroys_it_without_a_roll(terrain, board, label, across):
    t = shooting(f"infantry {label}", terrain=terrain, options=BRIDGES, board=board)
    t.do(t.demolish("red1", "0105", "bridge", across))
    assert fallen(t)


def test_an_attack_on_a_unit_on_a_river_bridge_is_also_one_on_the_bridge_which_takes_the_unit_with_it():
    t = shooting("heavy_tank 0103", "heavy_tank 0105", "....~", BRIDGES, board=ROAD)
    t.do(t.attack("red1", "blue1"), 1, 6)
    assert (fallen(t), t["blue1"].fate) == (True, "destroyed")


def test_an_ogre_that_falls_with_a_bridge_loses_four_dice_of_treads_and_risks_each_weapon_at_1_1():
    t = shooting("infantry 0104", "ogre_mk1 0105", "....~", BRIDGES, board=ROAD)
    events = t.do(t.demolish("red1", "0105", "bridge"), *[3] * 9)
    assert (t["blue1"].treads, [event.odds for event in of("Blasted", events)]) == (6, ["1-1"] * 5)


def shopping(options, amount=30):
    budgets = [{"id": "armor", "currency": "armor", "amount": amount}]
    return lane([], options=options, groups=[force("red", budgets=budgets)])


@pytest.mark.parametrize(
    ("ogre", "price", "captured"),
    [
        ("ogre_mk1", 4, 25),
        ("ogre_mk2", 8, 50),
        ("ogre_mk3", 17, 100),
        ("ogre_mk3b", 20, 120),
        ("fencer", 21, 150),
        ("ogre_mk4", 25, 150),
        ("ogre_mk5", 25, 150),
        ("fencer_b", 25, 150),
        ("ogre_mk6", 40, 250),
        ("doppelsoldner", 40, 250),
    ],
)
def test_an_ogres_price_and_its_worth_when_captured_are_separate_tables(ogre, price, captured):
    t = shopping({"ogre_equivalents": True}, 40)
    t.do(Buy("extra", "armor", ogre, 1, t.place("0101")))
    assert setup.budget_left(t.state, "extra", "armor") == 40 - price
    t = lane("gev 0101", f"{ogre} 0110", victory={"standard_points": True})
    t.wreck("blue1", 0)
    assert t.until("blue").points("red") == captured


def test_a_missile_crawler_costs_3_and_is_sold_only_with_the_option():
    t = shopping({})
    assert t.refused(Buy("extra", "armor", "missile_crawler", 1, t.place("0101")))
    t = shopping({"cruise_missiles": True})
    assert t.refused(Buy("extra", "armor", "crawler", 1, t.place("0101")))
    t.do(Buy("extra", "armor", "missile_crawler", 1, t.place("0101")))
    assert setup.budget_left(t.state, "extra", "armor") == 27


def test_thirty_armor_units_buy_a_mark_ii_and_leave_22_but_only_with_the_option():
    t = shopping({})
    assert t.refused(Buy("extra", "armor", "ogre_mk2", 1, t.place("0101")))
    t = shopping({"ogre_equivalents": True})
    t.do(Buy("extra", "armor", "ogre_mk2", 1, t.place("0101")))
    assert setup.budget_left(t.state, "extra", "armor") == 22


@pytest.mark.parametrize(
    ("mover", "rolls", "left"),
    [("heavy_tank 0101", [5], 1), ("heavy_tank 0101", [6], 0), ("infantry 0101 3", [6], 2)],
)
@pytest.mark.parametrize("own", [True, False])
def test_a_mine_off_the_road_explodes_on_a_6_under_friend_or_foe(mover, rolls, left, own):
    t = lane([mover, "mine 0102"]) if own else lane(mover, "mine 0102")
    t.do(t.move("red1", "0102 0103"), *rolls)
    assert t.squads("red1") == left


@pytest.mark.parametrize(("rolls", "treads"), [([4], 45), ([5, 3], 42)])
def test_an_ogre_sets_off_a_mine_on_a_5_and_loses_a_die_of_treads(rolls, treads):
    t = lane("ogre_mk3 0101", "mine 0102")
    t.do(t.move("red1", "0102"), *rolls)
    assert t["red1"].treads == treads


def test_mines_go_off_one_at_a_time_and_each_entry_is_a_new_roll():
    t = lane("ogre_mk3 0101", ["mine 0102"] * 2)
    t.do(t.move("red1", "0102"), 6, 1)
    assert len(list(t.state.mines())) == 1
    t.do(t.move("red1", "0103 0102"), 6, 1)
    assert (t["red1"].treads, list(t.state.mines())) == (43, [])


def test_a_mine_on_the_road_needs_no_roll_and_cuts_it_but_leaves_the_town_standing():
    t = lane("heavy_tank 0101", unit("mine 0102", on_road=1), ".#", board=ROAD)
    t.do(t.move("red1", "0102 0103"))
    assert (t["red1"].fate, t.damage("0102")) == ("destroyed", "cut")


def test_a_road_mine_spares_a_unit_that_comes_across_country_and_one_beside_the_road_needs_its_6():
    t = lane("heavy_tank 0101", unit("mine 0102", on_road=1), board={"links": way("road", *down(2, 5))})
    t.do(t.move("red1", "0102"))
    assert t["red1"].fate == "on_map"
    t = lane("heavy_tank 0101", unit("mine 0102", on_road=0), board=ROAD)
    t.do(t.move("red1", "0102"), 6)
    assert (t["red1"].fate, t.damage("0102")) == ("destroyed", None)


def test_a_mine_on_a_bridge_destroys_it():
    t = lane("heavy_tank 0101", unit("mine 0102", on_road=1), ".~", board=ROAD)
    t.do(t.move("red1", "0102"))
    assert fallen(t)


def test_the_enemy_learns_of_a_mine_when_it_fails_to_go_off():
    t = lane("heavy_tank 0101", "mine 0102")
    assert list(t.game.view(t.state, "red").mines()) == []
    t.do(t.move("red1", "0102"), 1)
    assert len(list(t.game.view(t.state, "red").mines())) == 1


def masked(*units, red="heavy_tank 0101", options=None, **fields):
    return lane(red, options=options, groups=[force("blue", *units, camouflaged=True, **fields)])


def test_a_camouflaged_unit_is_revealed_when_it_moves_fires_or_is_fired_on():
    t = masked("gev 0102", "gev 0103", "gev 0110", "gev 0115")
    t.until("red", "fire").all_rolls(1, t.attack("red1", "extra1"))
    t.until("blue").do(t.move("extra3", "0111"))
    t.until("blue", "fire").do(t.attack("extra2", "red1"), 1)
    assert [t.seen_by("red", f"extra{number}") for number in range(1, 5)] == ["gev"] * 3 + ["unknown"]
    assert t.seen_by("blue", "extra4") == "gev"


def test_a_camouflaged_unit_is_revealed_when_an_enemy_enters_its_hex():
    t = masked("truck 0102")
    t.do(t.move("red1", "0102 0103"))
    assert t.seen_by("red", "extra1") == "truck"


def test_a_unit_that_runs_into_a_hidden_gun_halts_before_it_or_overruns_it():
    t = masked("gev 0103")
    t.do(t.move("red1", down(2, 4)))
    assert (t.where("red1"), t.seen_by("red", "extra1")) == ("0102", "gev")
    t = masked("gev 0103", options=OVERRUNS)
    t.do(t.move("red1", down(2, 4)))
    assert (t.where("red1"), t.state.side, t.odds("extra1", "red1")) == ("0103", "blue", "1-2")


@pytest.mark.parametrize(("kind", "kept"), [("ogre_mk3", True), ("superheavy", False), ("dummy", False)])
def test_a_shot_at_a_hidden_unit_is_spent_unless_it_proves_an_ogre(kind, kept):
    t = masked(f"{kind} 0102", red="gev 0101").until("red", "fire")
    t.do(t.attack("red1", "extra1"))
    assert bool(fire.ready(t.state, t["red1"])) == kept


def test_mines_dummies_and_camouflage_can_each_be_switched_off():
    def seen(**options):
        t = masked("mine 0110", "dummy 0111", "gev 0112", options=options)
        kinds = [each.type for each in t.state.units.values() if each.group == "extra"]
        return kinds, t.seen_by("red", "extra3")

    assert seen(mines=False) == (["dummy", "gev"], "unknown")
    assert seen(dummies=False) == (["mine", "gev"], "unknown")
    assert seen(camouflage=False) == (["mine", "dummy", "gev"], "gev")


def test_the_scenario_may_uncover_units_as_an_enemy_movement_phase_ends():
    t = masked("gev 0110", uncovered=1)
    assert t.seen_by("red", "extra1") == "unknown"
    assert t.until("red", "fire").seen_by("red", "extra1") == "gev"


def watched(kinds):
    """All that red is shown while both sides let a turn go by."""
    t = masked(*(f"{kind} 0104" for kind in kinds), red="howitzer 0101", options=STACKED)
    seen = list(t.game.shown(t.state, "red", t.events))
    while t.state.turn == 1:
        events = t.do(t.game.automatic(t.state) or EndPhase())
        seen += [*t.game.shown(t.state, "red", events), t.game.view(t.state, "red").decision]
    return seen


@pytest.mark.parametrize("kind", ["infantry", "gev", "ogre_mk3", "dummy"])
def test_while_hidden_units_keep_still_nothing_that_the_enemy_is_shown_tells_them_from_tanks(kind):
    assert watched([kind] * 2) == watched(["heavy_tank"] * 2)


def test_a_dummy_looks_like_a_hidden_unit_vanishes_when_entered_or_fired_on_and_scores_nothing():
    t = masked("dummy 0102", "dummy 0105")
    assert t.seen_by("red", "extra1") == "unknown"
    t.do(t.move("red1", "0102 0103"))
    t.until("red", "fire").do(t.attack("red1", "extra2"))
    assert (t["extra1"].at, t["extra2"].at, t.where("red1"), t.points("red")) == (None, None, "0103", 0)


def test_a_dummy_cannot_move_and_takes_no_room():
    t = lane(["gev 0101", "dummy"])
    t.do(Deploy(t["red2"].id, t.place("0101")))
    t.end()
    assert t.reach("red2") == []


def test_a_superheavy_that_takes_partial_damage_costs_3_and_is_worth_18():
    t = shopping(PARTIAL)
    t.do(Buy("extra", "armor", "superheavy", 1, t.place("0101")))
    assert setup.budget_left(t.state, "extra", "armor") == 27
    t = shooting("howitzer 0101", "superheavy 0102", options=PARTIAL)
    t.do(t.attack("red1", "blue1"), 6, 6)
    assert (t["blue1"].fate, t.points("red")) == ("destroyed", 18)


@pytest.mark.parametrize(
    ("rolls", "guns", "treads", "speed"),
    [([1], 1, 24, 3), ([2], 1, 24, 3), ([3, 4, 4], 2, 16, 2), ([4, 4, 4, 4, 4], 2, 8, 1), ([5], 2, 0, 0)],
)
def test_an_x_on_such_a_superheavy_takes_a_gun_or_treads_and_disables_it(rolls, guns, treads, speed):
    t = shooting("howitzer 0101", "superheavy 0102", options=PARTIAL)
    t.do(t.attack("red1", "blue1"), 6, *rolls)
    tank = t["blue1"]
    assert (tank.weapons["gun"], tank.treads, tank.speed, tank.disabled) == (guns, treads, speed, "fire")


def test_such_a_superheavy_shrugs_off_a_second_d_and_keeps_its_antipersonnel_weapons_to_the_end():
    t = shooting(["howitzer 0101"] * 5, "superheavy 0102", options=PARTIAL | STACKED)
    for firer, rolls in (("red1", [3]), ("red2", [3]), ("red3", [6, 1]), ("red4", [6, 1])):
        t.do(t.attack(firer, "blue1"), *rolls)
    assert (t["blue1"].fate, t["blue1"].weapons) == ("on_map", {"gun": 0, "ap": 2})
    t.do(t.attack("red5", "blue1"), 6, 1)
    assert t["blue1"].fate == "destroyed"


def test_such_a_superheavy_survives_ramming_an_ogre_for_five_treads():
    t = lane("superheavy 0101", "ogre_mk3 0103", options=PARTIAL)
    t.do(t.ram("red1", "0102 0103", "blue1"), 4)
    assert (t.where("red1"), t["red1"].treads, t["blue1"].treads) == ("0102", 19, 41)


@pytest.mark.parametrize(("rammer", "rolls"), [("ogre_mk3", [3, 4]), ("superheavy", [6])])
def test_such_a_superheavy_loses_treads_when_an_ogre_or_a_superheavy_rams_it(rammer, rolls):
    t = lane(f"{rammer} 0101", "superheavy 0102", options=PARTIAL)
    t.do(t.ram("red1", "0102", "blue1"), *rolls)
    assert (t["blue1"].fate, t["blue1"].treads) == ("on_map", 24 - sum(rolls))
