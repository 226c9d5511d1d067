import pytest

from hexwright.rulesets.ogre import fire, ramming, squads
from hexwright.rulesets.ogre.actions import Split, StandApart
from hexwright.rulesets.ogre.kinds import COLUMNS, column
from tests.rules.table import firing, table

STACKED = {"options": {"stacking": 5}}


def duel(red, blue, there=".", here=".", **fields):
    """Adjacent, in the given terrain, with a far building each so that the game goes on."""
    red, blue = ([each] if isinstance(each, str | dict) else each for each in (red, blue))
    return firing([*red, "admin 0111"], [*blue, "admin 0112"], (here, there, *"." * 10), **fields)


def attacks(events):
    return [(event.odds, event.roll, event.result) for event in events if event.type == "attack"]


@pytest.mark.parametrize(
    ("attack", "defense", "odds"),
    [(2, 1, "2-1"), (4, 2, "2-1"), (6, 3, "2-1"), (2, 2, "1-1"), (3, 2, "1-1"), (2, 3, "1-2"), (6, 1, "5-1")],
)
def test_odds_round_for_the_defender(attack, defense, odds):
    assert column(attack, defense).name == odds


def test_the_table_gives_the_1986_manuals_hit_percentages():
    assert [round(100 * (each.x + each.d / 2)) for each in COLUMNS] == [25, 50, 67, 83, 92, 100]
    assert [round(100 * (each.x + each.d)) for each in COLUMNS] == [33, 67, 83, 100, 100, 100]


def test_odds_under_1_2_are_refused():
    t = duel("light_gev 0101", "heavy_tank 0102")
    t.refuses(t.attack("red1", "blue1"), "7.10")


def test_three_secondaries_against_a_missile_tank():
    assert duel("ogre_mk3 0101", "missile_tank 0102").odds("red1 secondary 3", "blue1") == "4-1"


@pytest.mark.parametrize(
    ("unit", "part", "odds"),
    [
        ("missile_tank", "secondary", "1-1"),
        ("missile_tank", "missile", "1-1"),
        ("missile_tank", "ap", "3-1"),
        ("missile_tank", "main", "1-2"),
        ("howitzer", "secondary", "2-1"),
    ],
)
def test_odds_against_ogre_weapons(unit, part, odds):
    assert duel(f"{unit} 0101", "ogre_mk3 0102").odds("red1", "blue1", part) == odds


def test_a_gun_fires_once_and_only_an_x_harms_an_ogre():
    t = duel(["missile_tank 0101", "missile_tank 0103"], "ogre_mk3 0102")
    t.refuses(t.attack("red1", "blue1"), "7.13")
    assert attacks(t.do(t.attack("red1", "blue1", "secondary"), 4)) == [("1-1", 4, "D")]
    t.refuses(t.attack("red1", "blue1", "secondary"), "7.05")
    t.refuses(t.attack("red2, red2", "blue1", "secondary"), "7.05")
    t.refuses(t.attack("red2 gun 0", "blue1", "secondary"), "7.05")
    t.do(t.attack("red2", "blue1", "secondary"), 5)
    assert t["blue1"].weapons["secondary"] == 3


def test_squads_and_superheavy_guns_fire_together_or_apart():
    t = duel(["infantry 0101 2", "superheavy 0103"], "gev 0102")
    assert (t.odds("red1 gun 2", "blue1"), t.odds("red2 gun 2", "blue1")) == ("1-1", "3-1")
    for shooter, odds in (("red1", "1-2"), ("red1", "1-2"), ("red2", "1-1"), ("red2", "1-1")):
        assert attacks(t.do(t.attack(shooter, "blue1"), 1)) == [(odds, 1, "NE")]
    t.refuses(t.attack("red1", "blue1"), "7.05")


@pytest.mark.parametrize(
    ("there", "roll", "lost"), [(".", 4, 0), (".", 5, 4), (".", 6, 4), ("#", 5, 0), ("#", 6, 4)]
)
def test_treads(there, roll, lost):
    t = duel("heavy_tank 0101", "ogre_mk3 0102", there)
    t.do(t.attack("red1", "blue1", "treads"), roll)
    assert t["blue1"].treads == 45 - lost


def test_fire_at_treads_is_never_combined():
    t = duel(["heavy_tank 0101", "ogre_mk3 0103"], "ogre_mk3 0102")
    t.refuses(t.attack("red1, red2 main", "blue1", "treads"), "7.132")
    t.refuses(t.attack("red2 secondary 2", "blue1", "treads"), "7.132")


@pytest.mark.parametrize(
    ("there", "infantry", "tank", "post", "hardened", "main"),
    [
        (".", 2, 3, 0, 2, 4),
        (":", 2, 3, 0, 2, 4),
        ("T", 4, 3, 0, 4, 4),
        ("%", 4, 3, 0, 2, 4),
        ("x", 4, 3, 0, 2, 4),
        ("#", 6, 6, 1, 4, 8),
    ],
)
def test_terrain_defense(there, infantry, tank, post, hardened, main):
    def defense(unit, part=None):
        t = duel("howitzer 0101", unit, there)
        return fire.forecast(t.state, t.attack("red1", "blue1", part)).defense

    assert (defense("infantry 0102 2"), defense("heavy_tank 0102")) == (infantry, tank)
    assert defense("command_post 0102") == defense("truck 0102") == post
    assert defense({"unit": "command_post 0102", "stats": {"defense": 2}}) == hardened
    assert defense("ogre_mk3 0102", "main") == main


def test_water():
    for unit, weapon in (("infantry", "gun"), ("ogre_mk3", "main"), ("superheavy", "gun")):
        t = duel(f"{unit} 0101", "light_gev 0102", here="~")
        t.refuses(t.attack(f"red1 {weapon}", "blue1"), "7.144")
    assert duel("marines 0101", "light_gev 0102", here="~").odds("red1", "blue1") == "1-1"
    t = duel(["howitzer 0101", "ogre_mk3 0103"], "ogre_mk3 0102", "~")
    t.refuses(t.attack("red2 main", "blue1", "secondary"), "7.144")
    assert t.odds("red2 missile", "blue1", "secondary") == "1-1"
    t.do(t.attack("red1", "blue1", "treads"), 6)
    assert t["blue1"].treads == 42


def test_a_disabled_unit_is_down_through_the_next_enemy_turn():
    t = duel("heavy_tank 0101", "heavy_tank 0102")
    t.do(t.attack("red1", "blue1"), 3)
    t.until("blue").refuses(t.move("blue1", "0103"), "5.01")
    t.until("blue", "fire").refuses(t.attack("blue1", "red1"), "7.11")
    t.until("red", "fire")
    assert dict(fire.forecast(t.state, t.attack("red1", "blue1")).chances)["destroyed"] == 4 / 6
    t.until("blue").do(t.move("blue1", "0103"))


def test_with_three_sides_a_disabled_unit_misses_exactly_one_turn():
    t = duel("heavy_tank 0101", "heavy_tank 0102", green=["admin 0110"])
    t.do(t.attack("red1", "blue1"), 3)
    assert t.until("blue")["blue1"].disabled
    assert not t.until("blue")["blue1"].disabled


@pytest.mark.parametrize(
    ("target", "fate", "count", "disabled"),
    [
        ("heavy_tank 0102", "destroyed", 1, True),
        ("infantry 0102 3", "on_map", 1, False),
        ({"unit": "command_post 0102", "stats": {"defense": 3}}, "on_map", 1, False),
        ({"unit": "mobile_cp 0102", "stats": {"defense": 3}}, "on_map", 1, True),
    ],
)
def test_two_d_results(target, fate, count, disabled):
    t = duel(["heavy_tank 0101", "heavy_tank 0103"], target)
    t.do(t.attack("red1", "blue1"), 3)
    t.do(t.attack("red2", "blue1"), 3)
    assert (t["blue1"].fate, t["blue1"].count, bool(t["blue1"].disabled)) == (fate, count, disabled)


def test_antipersonnel_weapons():
    t = duel(["ogre_mk3 0101", "ogre_mk1 0103"], ["infantry 0102 3", "gev 0104"])
    t.refuses(t.attack("red2 ap 4", "blue2"), "7.051")
    assert attacks(t.do(t.attack("red1 ap 2", "blue1"), 1)) == [("1-2", 1, "NE")]
    t.refuses(t.attack("red1 ap 3", "blue1"), "7.051")
    assert t.odds("red2 ap 3", "blue1") == "1-1"
    assert duel("superheavy 0101", "command_post 0102", "#").odds("red1 ap 2", "blue1") == "2-1"
    for target in ("admin 0102", "hovertruck 0102", {"unit": "command_post 0102", "stats": {"defense": 1}}):
        t = duel("ogre_mk3 0101", target)
        t.refuses(t.attack("red1 ap 8", "blue1"), "7.051")


def test_a_missile_is_spent():
    t = duel("ogre_mk3 0101", "superheavy 0106")
    t.do(t.attack("red1 missile", "blue1"), 1)
    t.until("red", "fire").refuses(t.attack("red1 missile 2", "blue1"), "7.05")
    t.do(t.attack("red1 missile", "blue1"), 1)


def test_each_rack_fires_a_missile_a_turn_and_takes_one_with_it():
    t = duel("ogre_mk4 0101", "superheavy 0102")
    for _ in range(3):
        t.do(t.attack("red1 rack", "blue1"), 1)
    t.refuses(t.attack("red1 rack", "blue1"), "7.05")
    t.until("blue", "fire").do(t.attack("blue1 gun 2", "red1", "rack"), 6)
    assert (t["red1"].weapons["rack"], t["red1"].internal_missiles) == (2, 11)
    assert t.state.standard_points("blue") == 3 + 6 + 1


def test_an_ogre_dies_with_its_last_part_whatever_missiles_are_inside():
    t = duel("howitzer 0101", "ogre_mk4 0102")
    t.wreck("blue1", 0, main=0, secondary=0, ap=0, rack=1)
    t.do(t.attack("red1", "blue1", "rack"), 6)
    assert t["blue1"].fate == "destroyed"


@pytest.mark.parametrize(("there", "lost"), [(".", 8), ("#", 4), ("T", 4)])
def test_fire_at_a_building_needs_no_roll(there, lost):
    t = duel("ogre_mk3 0101", {"unit": "admin 0102", "stats": {"structure": 10}}, there)
    t.do(t.attack("red1 main", "blue1"))
    assert t["blue1"].structure == 10 - lost
    t.do(t.attack("red1 missile", "blue1"))
    assert t["blue1"].fate == "destroyed"


def test_spillover_as_in_the_rulebook():
    t = duel("howitzer 0101", ["heavy_tank 0102", "missile_tank 0102", "infantry 0102"], **STACKED)
    events = t.do(t.attack("red1", "blue1"), 1, 5, 2)
    assert attacks(events) == [("2-1", 1, "NE"), ("1-1", 5, "X"), ("3-1", 2, "D")]
    assert (t["blue2"].disabled, t["blue3"].fate) == ("fire", "on_map")


def test_spillover_keeps_halves_spares_ogres_and_gives_a_truck_defense_1():
    stack = ["gev 0102", "heavy_tank 0102", "truck 0102", "ogre_mk1 0102", "admin 0102"]
    t = duel("missile_tank 0101", stack, **STACKED)
    assert [odds for odds, _, _ in attacks(t.do(t.attack("red1", "blue1"), 1, 1, 1))] == ["1-1", "1-2", "1-1"]


def groups(t):
    teams = {unit.team: squads.team(t.state, unit) for unit in t.state.stack(t.place("0102"))}
    return sorted((sum(unit.count for unit in team) for team in teams.values()), reverse=True)


@pytest.mark.parametrize(
    ("counters", "grouped"), [("2 2 1", [3, 2]), ("1 1 1 1 1", [3, 2]), ("2 2 2", [3, 3])]
)
def test_squads_defend_in_threes_unless_told_to_stand_apart(counters, grouped):
    stack = [f"infantry 0102 {count}" for count in counters.split()]
    assert groups(duel("howitzer 0101", stack, **STACKED)) == grouped
    t = table(stack, ["howitzer 0101"], **STACKED)
    for unit in t.state.fielded["red"]:
        t.do(StandApart(unit.id))
    assert groups(t.until("blue", "fire")) == [int(count) for count in counters.split()]


def test_without_stacking_the_squads_in_a_hex_are_one_target():
    t = table(["infantry 0102 3", "admin 0109"], ["howitzer 0101"])
    t.do(Split(t["red1"].id, 1))
    t.refuses(StandApart(t["red1"].id), "5.021")
    assert attacks(t.until("blue", "fire").do(t.attack("blue1", "red1"), 6)) == [("2-1", 6, "X")]
    assert t.state.stack(t.place("0102")) == ()


def test_a_roll_picks_the_squad_that_a_mixed_group_loses():
    t = duel("heavy_tank 0101", ["infantry 0102 2", "marines 0102"])
    t.do(t.attack("red1", "blue1"), 3, 3)
    assert (t["blue1"].count, t["blue2"].fate) == (2, "destroyed")


@pytest.fixture
def example():
    """The Example of Play. It names no hexes for the last five defenders; these fit what it says of them."""
    defenders = ["gev 0511", "heavy_tank 0109", "gev 0111", "infantry 0309", "infantry 0210 3"]
    defenders += ["infantry 0310", "missile_tank 0207", "howitzer 0205"]
    t = table(["ogre_mk3 0211"], defenders, board={"low_columns": "odd"})
    t.wreck("red1", 45 - 22, missile=0, secondary=4 - 2, ap=8 - 3)
    return t


def test_example_of_play_the_ogre_moves(example):
    ogre = example["red1"]
    assert (ogre.speed, ogre.weapons) == (2, {"main": 1, "secondary": 2, "missile": 0, "ap": 5})
    assert "blue2" in [charge.target.origin for charge in ramming.charges(example.state, ogre)]
    assert "0309" in example.reach("red1")
    example.do(example.move("red1", "0310 0309"))
    assert example["blue4"].fate == example["blue6"].fate == "destroyed"


def test_example_of_play_the_ogre_fires(example):
    t = example.until("red", "fire")
    aims = [
        ("main", 1),
        ("secondary", 2),
        ("secondary", 3),
        ("ap 3", 5),
        ("ap 2", 6),
        ("secondary 2", 3),
        ("main", 3),
    ]
    odds = [t.odds(f"red1 {weapon}", f"blue{number}") for weapon, number in aims]
    assert odds == ["2-1", "1-1", "1-1", "1-1", "2-1", "3-1", "2-1"]
    assert t.odds("red1 secondary 2, red1 main", "blue3") == "5-1"
    t.refuses(t.attack("red1 main", "blue7"), "7.02")


def test_example_of_play_the_defense_fires(example):
    t = example.until("blue", "fire")
    aims = [(2, "main"), (7, "secondary"), (3, "main"), (6, "treads"), (8, "secondary")]
    assert [t.odds(f"blue{number}", "red1", part) for number, part in aims] == [
        "1-1",
        "1-1",
        "1-2",
        "1-1",
        "2-1",
    ]
    t.refuses(t.attack("blue4", "red1", "treads"), "7.02")
    t.refuses(t.attack("blue1", "red1", "treads"), "7.02")
