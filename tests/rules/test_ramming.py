import pytest

from hexwright.rulesets.ogre import ramming
from hexwright.rulesets.ogre.actions import Ram
from tests.rules.table import table

LANE = (".",) * 8


def clash(rammer, *targets, terrain=LANE, **fields):
    """Each side has a building far off, so that the game outlasts the ram."""
    return table([f"{rammer} 0101", "admin 0108"], [*targets, "admin 0107"], terrain, **fields)


@pytest.mark.parametrize(("roll", "fate"), [(1, "on_map"), (3, "on_map"), (4, "destroyed"), (6, "destroyed")])
@pytest.mark.parametrize(
    ("victim", "treads"), [("heavy_tank", 2), ("mobile_howitzer", 2), ("superheavy", 3), ("gev", 1)]
)
def test_an_ogre_rams_armor(victim, treads, roll, fate):
    t = clash("ogre_mk3", f"{victim} 0102")
    t.do(t.ram("red1", "0102", "blue1"), roll)
    assert (t["red1"].treads, t["blue1"].fate, t.where("red1")) == (45 - treads, fate, "0102")
    assert bool(t["blue1"].disabled) == (fate == "on_map")


def test_an_immobile_victim_dies_without_a_roll_and_two_rams_are_the_limit():
    t = clash("ogre_mk4", "heavy_tank 0102", "howitzer 0103")
    t.do(t.ram("red1", "0102", "blue1"), 1)
    t.do(t.ram("red1", "", "blue1"))
    assert (t["blue1"].fate, t["red1"].treads, t["red1"].spent) == ("destroyed", 52, 2)
    t.refuses(t.ram("red1", "0103", "blue2"), "6.011")
    t.until("red").do(t.ram("red1", "0103", "blue2"))
    assert t["blue2"].fate == "destroyed"


def test_a_ram_that_slows_the_ogre_shortens_its_move():
    t = clash("ogre_mk5", "missile_tank 0102")
    t.wreck("red1", 41)
    t.do(t.ram("red1", "0102", "blue1"), 6)
    assert (t["red1"].treads, t["red1"].speed, t.reach("red1")) == (40, 2, ["0101", "0103"])


@pytest.mark.parametrize("defense", [0, 3])
def test_a_command_post_costs_its_defense_in_treads(defense):
    t = clash("ogre_mk3", {"unit": "command_post 0102", "stats": {"defense": defense}})
    t.do(t.ram("red1", "0102", "blue1"))
    assert (t["blue1"].fate, t["red1"].treads) == ("destroyed", 45 - defense)


def test_ogres_ram_each_other_as_in_the_rulebook():
    t = clash("ogre_mk5", "ogre_mk3 0103")
    t.do(t.ram("red1", "0102 0103", "blue1"), 3, 3, 3, 3)
    assert (t["red1"].treads, t["blue1"].treads, t.where("red1"), t.reach("red1")) == (57, 33, "0102", [])
    t.until("blue").do(t.ram("blue1", "0102", "red1"), 4, 4)
    assert (t["red1"].treads, t["blue1"].treads, t.where("blue1")) == (49, 28, "0103")


def test_an_ogre_that_has_rammed_cannot_ram_an_ogre():
    t = clash("ogre_mk5", "howitzer 0102", "ogre_mk1 0103")
    t.do(t.ram("red1", "0102", "blue1"))
    t.refuses(t.ram("red1", "0103", "blue2"), "6.011")


def test_an_ogre_reduces_infantry_for_each_point_spent_in_its_hex():
    t = clash("ogre_mk3", "infantry 0102 3")
    t.do(t.move("red1", "0102"))
    t.do(t.ram("red1", "", "blue1"))
    assert (t["blue1"].count, t["red1"].treads, t["red1"].rams) == (1, 45, 0)
    assert t.until("red", "fire").odds("red1 ap 2", "blue1") == "2-1"


def test_an_ogre_without_antipersonnel_weapons_passes_harmlessly():
    t = clash("ogre_mk3", "infantry 0102 3")
    t.wreck("red1", ap=0)
    t.refuses(t.ram("red1", "0102", "blue1"), "6.06")
    t.do(t.move("red1", "0102 0103"))
    assert t["blue1"].count == 3


@pytest.mark.parametrize(
    ("rammer", "rolls", "lost"),
    [("heavy_tank", (), 2), ("mobile_howitzer", (), 1), ("light_gev", (), 1), ("superheavy", (4,), 4)],
)
def test_armor_dies_ramming_an_ogre(rammer, rolls, lost):
    t = clash(rammer, "ogre_mk3 0102")
    t.do(t.ram("red1", "0102", "blue1"), *rolls)
    assert (t["red1"].fate, t["blue1"].treads) == ("destroyed", 45 - lost)


@pytest.mark.parametrize(("symbol", "odds"), [(".", "2-1"), ("#", "1-1")])
def test_a_gev_rams_armor_at_strength_4(symbol, odds):
    t = clash("light_gev", "missile_tank 0102", terrain=(".", symbol, *LANE[2:]))
    events = t.do(t.ram("red1", "0102", "blue1"), 5)
    assert [event.odds for event in events if event.type == "attack"] == [odds]
    assert t["red1"].fate == t["blue1"].fate == "destroyed"


@pytest.mark.parametrize(
    ("rammer", "target", "rule"),
    [
        ("heavy_tank", "gev", "6.073"),
        ("gev", "infantry", "6.073"),
        ("superheavy", "infantry", "6.073"),
        ("infantry", "ogre_mk1", "6.073"),
        ("truck", "ogre_mk1", "6.073"),
        ("missile_tank", "admin", "11.043"),
        ("light_gev", "admin", "11.043"),
    ],
)
def test_who_cannot_ram(rammer, target, rule):
    t = clash(rammer, f"{target} 0102")
    t.refuses(t.ram("red1", "0102", "blue1"), rule)
    assert ramming.charges(t.state, t["red1"]) == []


@pytest.mark.parametrize(
    ("rammer", "dice"),
    [("ogre_mk1", 2), ("ogre_mk3", 3), ("fencer", 5), ("ogre_mk6", 7), ("superheavy", 2), ("heavy_tank", 1)],
)
def test_ramming_a_building_costs_five_treads_and_ignores_cover(rammer, dice):
    t = clash(rammer, "strongpoint 0102", terrain=(".", "#", *LANE[2:]))
    treads = t["red1"].treads
    t.do(t.ram("red1", "0102", "blue1"), *[2] * dice)
    assert (t["blue1"].structure, t["red1"].treads, t.where("red1")) == (60 - 2 * dice, treads - 5, "0101")


def test_three_rams_on_a_building_disable_a_heavy_tank_for_good():
    t = clash("heavy_tank", "strongpoint 0102")
    for _ in range(3):
        t.do(t.ram("red1", "0102", "blue1"), 1)
        t.until("red")
    t.until("red").until("red").refuses(t.ram("red1", "0102", "blue1"), "5.01")


def test_a_gev_dies_ramming_a_building():
    t = clash("gev", "admin 0102")
    t.do(t.ram("red1", "0102", "blue1"), 6)
    assert (t["red1"].fate, t["blue1"].structure) == ("destroyed", 14)


def test_a_survivor_in_the_ogres_hex_recovers_and_fires():
    t = clash("ogre_mk3", "heavy_tank 0102")
    (charge,) = ramming.charges(t.state, t["red1"])
    t.do(Ram(t["red1"].id, charge.route.path, charge.target.id), 1)
    assert t.until("blue", "fire").until("blue", "fire").odds("blue1", "red1", "main") == "1-1"


def test_a_hovercraft_passes_over_a_submerged_ogre():
    t = clash("gev", "ogre_mk3 0102", terrain=("~", "~", "~", *LANE[3:]))
    t.refuses(t.ram("red1", "0102", "blue1"), "7.144")
    assert t.reach("red1") == ["0102", "0103"]
