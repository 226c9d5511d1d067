"""Sections 10 and 12."""

import pytest

from hexwright.rulesets.ogre import agenda, fire, lasers
from hexwright.rulesets.ogre.actions import Fly
from hexwright.rulesets.ogre.missiles import flight, interception
from tests.rules.table import down, way
from tests.rulings.field import STACKED, field, force, lane, of, shooting, unit

CRAWLER = "missile_crawler 0101"
OFF_BOARD = force("red", "cruise_missile", zone={"kind": "edge", "edge": "north"})
# By distance from the blast, 0 to 6.
FRAIL = "X X X 4-1 2-1 1-1 -"
D1 = "X X X 2-1 1-1 1-2 -"
D2 = "X X 4-1 2-1 1-1 - -"
D3 = "X 4-1 2-1 1-1 - - -"
SQUAD = "X X 2-1 1-1 - - -"
WOODS = "X X X X 4-1 2-1 1-1"
HARD = "X 2-1 - - - - -"
BLAST = [
    ("truck", {}, FRAIL),
    ("command_post", {}, FRAIL),
    ("gev", {}, FRAIL),
    ("gev_pc", {}, FRAIL),
    ("light_gev", {}, FRAIL),
    ("howitzer", {}, D1),
    ("command_post", {"defense": 1}, D1),
    ("missile_tank", {}, D2),
    ("command_post", {"defense": 2}, D2),
    ("heavy_tank", {}, D3),
    ("superheavy", {}, D3),
    ("train", {}, D3),
    ("infantry", {}, SQUAD),
    ("ogre_mk1", {}, HARD),
    ("admin", {"structure": 20}, HARD),
    ("admin", {"structure": 21}, "X 1-1 - - - - -"),
    ("admin", {"structure": 50}, "X 1-1 - - - - -"),
    ("admin", {"structure": 51}, "X 1-2 - - - - -"),
]


def blasted(t, events, origin):
    """The column on which a unit suffered."""
    rolled = {each.odds for each in of("Blasted", events) if each.unit == t[origin].id and each.roll}
    (odds,) = rolled or {"X" if t[origin].fate == "destroyed" else "-"}
    return odds


def ground_blasted(t, events, label):
    hits = {each.odds for each in of("Blasted", events) if each.unit is None and each.at == t.place(label)}
    (odds,) = hits or {"-"}
    return odds


@pytest.mark.parametrize(("kind", "stats", "row"), BLAST)
def test_the_blast_table_for_units(kind, stats, row):
    found = []
    for label in down(10, 17):
        rails = {"links": way("rail", *down(9, 18))} if kind == "train" else None
        t = shooting(CRAWLER, unit(f"{kind} {label}", **stats), board=rails)
        found.append(blasted(t, t.strike(red1="0110"), "blue1"))
    assert found == [*row.split(), "-"]


@pytest.mark.parametrize("symbol", "#T")
def test_the_blast_table_for_towns_and_forests_which_give_themselves_no_cover(symbol):
    t = shooting(CRAWLER, terrain="." * 9 + symbol * 8)
    events = t.strike(red1="0110")
    assert [ground_blasted(t, events, label) for label in down(11, 17)] == [*WOODS.split()[1:], "-"]
    # A 1 is a D at 4-1, and nothing at worse odds.
    assert [t.damage(label) for label in down(10, 15)] == ["crater", *["rubble"] * 3, "damaged", None]


@pytest.mark.parametrize("link", ["road", "rail"])
def test_the_blast_table_for_roads_and_rails(link):
    t = shooting(CRAWLER, board={"links": way(link, *down(10, 14))})
    events = t.strike(4, red1="0110")
    assert [ground_blasted(t, events, label) for label in down(11, 13)] == HARD.split()[1:4]
    assert [t.damage(label) for label in down(10, 12)] == ["crater", "cut", None]


@pytest.mark.parametrize(("face", "out"), [(3, False), (4, True)])
def test_a_blast_attacks_bridges_though_only_direct_fire_otherwise_does(face, out):
    t = shooting(CRAWLER, terrain="." * 10 + "~", board={"links": way("road", *down(10, 12))})
    t.strike(face, red1="0110")
    assert (t.damage("0111") == "bridge_out") == out
    stream = {"links": way("road", "0111", "0112"), "hexsides": {"0111-0112": "stream"}}
    t = shooting(CRAWLER, board=stream)
    t.strike(face, red1="0110")
    assert [bridge.out for bridge in t.state.map.bridges()] == [out]


@pytest.mark.parametrize(
    ("kind", "symbol", "label", "odds"),
    [
        ("heavy_tank", "T", "0111", "2-1"),
        ("heavy_tank", "%", "0111", "2-1"),
        ("heavy_tank", "#", "0111", "1-1"),
        ("heavy_tank", "x", "0111", "4-1"),
        ("infantry", "x", "0111", "1-1"),
        ("gev", "~", "0111", "4-1"),
        ("missile_tank", "#", "0111", "2-1"),
        ("ogre_mk1", "~", "0111", "-"),
        ("heavy_tank", "#", "0110", "X"),
        ("ogre_mk5", "~", "0110", "X"),
    ],
)
def test_cover_adds_to_the_distance_but_saves_nothing_at_ground_zero(kind, symbol, label, odds):
    t = shooting(CRAWLER, f"{kind} {label}", "." * 9 + symbol * 2)
    assert blasted(t, t.strike(red1="0110"), "blue1") == odds


def test_a_blast_in_water_leaves_no_crater_and_one_on_land_bars_the_hex():
    t = shooting(CRAWLER, terrain="." * 9 + "~")
    t.strike(red1="0110")
    assert t.damage("0110") is None
    t = shooting(CRAWLER, "ogre_mk3 0112")
    t.strike(red1="0110")
    assert t.until("blue").reach("blue1")[0] == "0111"


def test_a_blast_rolls_for_each_five_treads_or_structure_points_and_each_weapon():
    t = shooting(CRAWLER, ["ogre_mk1 0111", unit("admin 0109", structure=21)])
    rolls = [(event.unit, event.part) for event in of("Blasted", t.strike(red1="0110"))]
    ogre = [part for struck, part in rolls if struck == t["blue1"].id]
    assert sorted(ogre) == ["ap"] * 4 + ["main"] + ["treads"] * 4
    assert [struck for struck, _ in rolls].count(t["blue2"].id) == 5


def test_each_x_of_a_blast_takes_five_structure_points():
    t = shooting(CRAWLER, "strongpoint 0111")
    t.do(t.launch(red1="0110"))
    t.do(Fly(flight.course(t.state)), 6, 6, *[5] * 10)
    assert t["blue1"].structure == 50


def test_a_blast_rolls_for_each_squad():
    t = shooting(CRAWLER, "infantry 0113 3")
    t.do(t.launch(red1="0110"))
    t.do(Fly(flight.course(t.state)), 1, 3, 6)
    assert t.squads("blue1") == 1


def test_a_d_from_a_blast_disables_a_truck_and_leaves_a_command_post_alone():
    t = shooting(CRAWLER, ["truck 0115", "command_post 0115"], options=STACKED)
    t.strike(3, red1="0110")
    assert [(t[each].fate, t[each].disabled) for each in ("blue1", "blue2")] == [
        ("on_map", "fire"),
        ("on_map", None),
    ]


@pytest.mark.parametrize(("second", "blasts"), [("0114", 1), ("0113", 2)])
def test_a_missile_aimed_within_six_hexes_of_an_earlier_blast_is_lost_and_spent(second, blasts):
    t = shooting([CRAWLER, "missile_crawler 0102"])
    assert len(of("Detonated", t.strike(red1="0120", red2=second))) == blasts
    assert (t["red2"].type, t.points("blue")) == ("crawler", 24)


def test_a_later_missile_may_not_pass_within_six_hexes_of_a_blast():
    t = shooting([CRAWLER, "missile_crawler 0102"])
    assert len(of("Detonated", t.strike(red1="0112", red2="0122"))) == 1


def test_a_six_after_an_interception_explodes_the_missile_there_and_that_counts_for_fratricide():
    t = shooting([CRAWLER, "missile_crawler 0102"], "heavy_tank 0112")
    t.do(t.launch(red1="0122", red2="0116"))
    t.fly(until="0110")
    events = t.all_rolls(1, t.intercept("blue1"), 5, 6, 6) + t.fly()
    assert [t.game.setting.ground.label(event.at) for event in of("Detonated", events)] == ["0110"]
    assert (t.damage("0110"), t.damage("0116"), t.points("blue")) == ("crater", None, 24)


def test_all_targets_are_declared_first_and_the_route_is_chosen_step_by_step():
    t = field([CRAWLER, "missile_crawler 0201"], ["admin 0912"]).until("red", "fire")
    t.do(t.launch(red1="0110"))
    t.do(Fly(t.path("0102 0202")))
    assert t.game.view(t.state, "blue").decision.missile.target is None
    t.refuses(Fly(t.path("0909")), "10.02")
    t.fly()
    t.refuses(t.launch(red2="0901"), "10.021")


def needs(t):
    return {(each.action.weapon, each.needs) for each in interception.chances(t.state)}


@pytest.mark.parametrize(
    ("defender", "rolls"),
    [
        ("gev", {("gun", 12)}),
        ("light_gev", {("gun", 12)}),
        ("missile_tank", {("gun", 11)}),
        ("infantry", {("gun", 11)}),
        ("superheavy", {("gun", 11)}),
        ("ogre_mk3", {("main", 10), ("secondary", 10), ("missile", 9)}),
        ("laser_tower", {("gun", 9)}),
    ],
)
def test_what_each_weapon_needs_to_intercept_and_antipersonnel_weapons_cannot(defender, rolls):
    t = shooting(CRAWLER, f"{defender} 0108")
    t.do(t.launch(red1="0120"))
    t.fly(until="0108")
    assert needs(t) == rolls


@pytest.mark.parametrize(("flown", "bonus"), [(10, 0), (11, 1), (15, 1), (16, 2), (20, 2), (21, 3), (26, 3)])
def test_the_bonus_to_intercept_grows_with_the_hexes_flown(flown, bonus):
    label = f"01{flown + 1}"
    for second, hit in ((5 - bonus, False), (6 - bonus, True)):
        t = shooting(CRAWLER, f"gev {label}")
        t.do(t.launch(red1="0128"))
        t.fly(until=label)
        (shot,) = of("Intercepted", t.all_rolls(1, t.intercept("blue1"), 6, second))
        assert (shot.bonus, shot.hit) == (bonus, hit)


def test_hexes_flown_count_even_when_the_missile_doubles_back():
    t = shooting(CRAWLER, "infantry 0109")
    t.do(t.launch(red1="0120"))
    t.do(Fly(t.path([*down(2, 7), "0106", "0105", *down(6, 8)])))
    assert of("Intercepted", t.do(t.intercept("blue1"), 1, 1))[0].bonus == 1


@pytest.mark.parametrize("label", ["0101", "0125"])
def test_a_tower_hits_an_off_board_missile_on_a_6_however_far_it_flies(label):
    t = shooting([], "laser_tower 0115", groups=[OFF_BOARD])
    t.do(t.launch(extra1="0126"))
    t.refuses(Fly(t.path("0102")), "10.05")
    t.fly(until=label)
    (chance,) = interception.chances(t.state)
    assert chance.chance == pytest.approx(26 / 36)
    assert of("Intercepted", t.do(chance.action, 3, 3, 5))[0].hit
    assert (t.decision, t.points("blue")) == (None, 12)


@pytest.mark.parametrize(
    ("defender", "tries"), [("heavy_tank 0108", 1), ("superheavy 0108", 2), ("infantry 0108 3", 3)]
)
def test_each_gun_and_squad_tries_once_at_a_missile_and_still_fires_in_its_turn(defender, tries):
    t = shooting([CRAWLER, "truck 0107"], defender)
    t.do(t.launch(red1="0120"))
    t.fly(until="0108")
    for _ in range(tries):
        t.all_rolls(1, t.intercept("blue1"))
    t.fly(until="0109")
    assert t.decision is None
    assert t.until("blue", "fire").odds("blue1", "red2") == "5-1"


def test_an_ogre_missile_used_to_intercept_is_spent():
    t = shooting(CRAWLER, "ogre_mk3 0108")
    t.do(t.launch(red1="0120"))
    t.fly(until="0108")
    t.do(t.intercept("blue1", "missile"), 1, 1)
    assert t["blue1"].weapons["missile"] == 1


def test_swimmers_and_disabled_units_cannot_intercept():
    t = shooting(CRAWLER, ["infantry 0105", "heavy_tank 0107"], "....~")
    t["blue2"].disabled = "fire"
    t.do(t.launch(red1="0120"))
    assert of("Detonated", t.do(Fly(flight.course(t.state))))


def test_a_missile_is_scored_once_and_its_crawler_apart():
    t = shooting(CRAWLER, "howitzer 0102")
    t.strike(red1="0120")
    assert (t["red1"].type, t["red1"].speed, t.points("blue")) == ("crawler", 2, 12)
    t.until("blue", "fire").do(t.attack("blue1", "red1"), 6)
    assert t.points("blue") == 18


@pytest.mark.parametrize(
    ("kind", "terrain", "fires"),
    [("laser", "....", True), ("laser", "T...", True), ("laser", ".~O.", True), ("laser_tower", ".#T.", True)]
    + [("laser", f".{symbol}..", False) for symbol in "T%#x"]
    + [(kind, f"...{symbol}", False) for kind in ("laser", "laser_tower") for symbol in "T%#x"],
)
def test_raised_terrain_hides_a_unit_from_any_laser_and_blocks_one_on_the_ground(kind, terrain, fires):
    t = shooting(f"{kind} 0101", "light_tank 0104", terrain)
    assert t.refused(t.attack("red1", "blue1")) != fires


@pytest.mark.parametrize(("kind", "fires"), [("laser", False), ("laser_tower", True)])
def test_a_ridge_blocks_a_laser_on_the_ground(kind, fires):
    t = shooting(f"{kind} 0101", "light_tank 0104", board={"hexsides": {"0102-0103": "ridge"}})
    assert t.refused(t.attack("red1", "blue1")) != fires


@pytest.mark.parametrize(
    ("upper", "lower", "sees"), [(".", ".", True), ("T", ".", True), (".", "T", True), ("T", "T", False)]
)
def test_a_line_along_a_hexside_is_blocked_only_if_both_hexes_block(upper, lower, sees):
    t = field(["laser 0102"], ["gev 0302"], (f".{upper}.", f".{lower}.", "..."))
    assert lasers.sees(t.state, t["red1"], t.place("0302")) == sees


@pytest.mark.parametrize(("kind", "reach"), [("laser", 30), ("laser_tower", 60)])
def test_the_range_of_lasers(kind, reach):
    t = shooting(f"{kind} 0101", [f"gev 01{reach + 1}", f"gev 01{reach + 2}"], "." * 70)
    assert t.odds("red1", "blue1") == "1-1"
    assert t.refused(t.attack("red1", "blue2"))


@pytest.mark.parametrize(("kind", "asked"), [("laser", False), ("laser_tower", True)])
def test_only_a_tower_fires_at_a_missile_over_raised_terrain(kind, asked):
    t = shooting(CRAWLER, f"{kind} 0120", ".TTTTTTTTT")
    t.do(t.launch(red1="0110"))
    t.fly(until="0110")
    assert (t.decision is not None) == asked


def test_a_laser_tries_once_at_every_missile_and_then_forfeits_its_next_shot():
    t = shooting([CRAWLER, "missile_crawler 0102"], "laser 0125")
    t.do(t.launch(red1="0118", red2="0110"))
    for _ in range(2):
        t.fly(until="0105")
        t.all_rolls(1, t.intercept("blue1"))
    t.fly()
    t.until("blue", "fire").refuses(t.attack("blue1", "red1"), "12.06")
    assert t.until("blue", "fire").odds("blue1", "red1") == "1-1"


@pytest.mark.parametrize(("second", "fate"), [(4, "destroyed"), (5, "on_map")])
def test_a_laser_stops_an_ogre_missile_on_a_9(second, fate):
    t = shooting("ogre_mk3 0101", ["gev 0105", "laser 0125"])
    t.do(t.attack("red1 missile", "blue1"))
    assert (type(t.decision), t.state.side) == (agenda.LaserDefense, "blue")
    t.all_rolls(6, t.intercept("blue2"), 4, second)
    assert (t["blue1"].fate, t["red1"].weapons["missile"], t.decision) == (fate, 1, None)
    assert fire.ready(t.until("blue", "fire").state, t["blue2"]) == []


@pytest.mark.parametrize(("terrain", "asked"), [("..T", True), ("......T", False)])
def test_a_laser_must_see_the_target_hex_of_an_ogre_missile(terrain, asked):
    t = shooting("ogre_mk3 0101", ["gev 0105", "laser 0125"], terrain)
    t.all_rolls(1, t.attack("red1 missile", "blue1"))
    assert (t.decision is not None) == asked


def test_no_laser_stops_a_missile_tanks_shot():
    t = shooting("missile_tank 0101", ["gev 0105", "laser 0125"])
    t.do(t.attack("red1", "blue1"), 6)
    assert t["blue1"].fate == "destroyed"


@pytest.mark.parametrize(("structure", "fires"), [(11, True), (10, False)])
def test_a_laser_with_ten_structure_points_or_fewer_is_silent(structure, fires):
    t = shooting(unit("laser 0101", structure=structure), "gev 0105")
    assert t.refused(t.attack("red1", "blue1")) != fires


def test_a_tower_has_20_structure_points_unless_the_scenario_says_otherwise():
    t = lane(["laser_tower 0101", unit("laser_tower 0102", structure=30)])
    assert (t["red1"].structure, t["red2"].structure) == (20, 30)
