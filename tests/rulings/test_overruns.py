"""Section 8."""

import pytest

from hexwright.rulesets.ogre import agenda, fire, overrun
from tests.rules.table import down, way
from tests.rulings.field import OVERRUNS, field, lane, of, unit


def melee(red, blue, there=".", prepare=None, **fields):
    """Red's first unit has just overrun 0102."""
    t = lane(red, blue, f"{fields.pop('here', '.')}{there}", OVERRUNS | fields.pop("options", {}), **fields)
    if prepare:
        prepare(t)
    t.do(t.overrun(red1="0102"))
    return t


def firing_side(t):
    assert isinstance(t.decision, agenda.FireRound)
    return t.state.side


def disable_blue(t):
    t["blue1"].disabled = "fire"


def test_a_scenario_has_rams_or_overruns_but_not_both():
    t = lane("ogre_mk3 0101", "heavy_tank 0102", options=OVERRUNS)
    assert t.refused(t.ram("red1", "0102", "blue1"))
    t = lane("ogre_mk3 0101", "heavy_tank 0102")
    assert t.refused(t.overrun(red1="0102"))


def test_buildings_can_be_rammed_under_the_overrun_rules():
    t = lane("ogre_mk3 0101", "strongpoint 0102", options=OVERRUNS)
    t.do(t.ram("red1", "0102", "blue1"), 1, 2, 3)
    assert (t["blue1"].structure, t["red1"].treads) == (54, 40)


def test_the_defender_fires_first_a_d_destroys_and_nothing_spills():
    t = melee("heavy_tank 0101", ["heavy_tank 0102", "gev 0102"])
    assert firing_side(t) == "blue"
    t.do(t.attack("blue1", "red1"), 2)
    assert t.refused(t.attack("blue1", "red1"))
    t.hold()
    t.do(t.attack("red1", "blue1"), 3)
    assert (t.fates("blue1", "blue2"), t["blue2"].disabled) == (["destroyed", "on_map"], None)


@pytest.mark.parametrize(
    ("defender", "weapon", "strength"),
    [
        ("infantry", "gun", 2),
        ("marines", "gun", 2),
        ("heavy_tank", "gun", 4),
        ("command_post", "gun", 1),
        ("ogre_mk3", "main", 8),
        ("ogre_mk3", "secondary", 6),
        ("ogre_mk3", "missile", 12),
        ("ogre_mk3", "ap", 2),
        ("superheavy", "gun", 3),
        ("superheavy", "ap", 2),
        ("laser", "gun", 4),
    ],
)
def test_infantry_ogre_weapons_antipersonnel_weapons_and_lasers_are_doubled(defender, weapon, strength):
    t = melee("infantry 0101", f"{defender} 0102")
    assert t.strength(f"blue1 {weapon}", "red1") == strength


@pytest.mark.parametrize(
    ("defender", "weapon", "strength"),
    [
        ("superheavy", "ap", 1),
        ("superheavy", "gun", 1.5),
        ("mobile_cp", "gun", 0.5),
        ("missile_tank", "gun", 1.5),
    ],
)
def test_a_disabled_unit_fires_at_exactly_half_strength(defender, weapon, strength):
    t = melee("infantry 0101", f"{defender} 0102", prepare=disable_blue)
    assert t.strength(f"blue1 {weapon}", "red1") == strength


def test_only_the_defender_has_cover():
    t = melee("heavy_tank 0101", "heavy_tank 0102", "#")
    assert t.odds("blue1", "red1") == "1-1"
    t.hold()
    assert t.odds("red1", "blue1") == "1-2"


def test_each_squad_is_a_target_of_its_own():
    t = melee("heavy_tank 0101", "infantry 0102 3")
    t.hold()
    assert t.odds("red1", "blue1") == "4-1"
    t.do(t.attack("red1", "blue1"), 6)
    assert t.squads("blue1") == 2


def test_a_gev_rolls_for_the_forest_before_it_fights_and_not_again():
    t = lane("gev 0101", "light_gev 0102", ".T", OVERRUNS)
    t.do(t.overrun(red1="0102"), 1)
    t.hold()
    assert t.strength("red1", "blue1") == 1
    t.do(t.attack("red1", "blue1"), 3)
    t.end()
    assert (t["blue1"].fate, t["red1"].disabled) == ("destroyed", "terrain")


def test_antipersonnel_weapons_attack_a_target_once_in_each_round():
    t = melee("ogre_mk3 0101", "infantry 0102", "#")
    for _ in range(2):
        t.hold()
        t.do(t.attack("red1 ap", "blue1"), 1)
        t.refuses(t.attack("red1 ap", "blue1"), "7.051")
        t.hold()


@pytest.mark.parametrize(("roll", "lost"), [(4, 0), (5, 2)])
def test_treads_fall_only_to_a_true_x_and_the_town_does_not_help_an_attacking_ogre(roll, lost):
    t = melee("ogre_mk3 0101", "infantry 0102", "#")
    t.do(t.attack("blue1", "red1", "treads"), roll)
    assert t["red1"].treads == 45 - lost


@pytest.mark.parametrize(("roll", "lost"), [(5, 0), (6, 2)])
def test_the_town_protects_a_defending_ogres_treads(roll, lost):
    t = melee("infantry 0101", "ogre_mk3 0102", "#")
    t.hold()
    t.do(t.attack("red1", "blue1", "treads"), roll)
    assert t["blue1"].treads == 45 - lost


def test_a_d_does_not_harm_an_ogres_weapon():
    t = melee("ogre_mk3 0101", "heavy_tank 0102")
    t.do(t.attack("blue1", "red1", "main"), 4)
    assert t["red1"].weapons["main"] == 1


def test_an_ogre_with_nothing_that_can_hurt_the_enemy_withdraws_after_two_enemy_rounds_and_may_drive_on():
    t = melee("ogre_mk1 0101", "heavy_tank 0102", prepare=lambda t: t.wreck("red1", main=0))
    shots = 0
    while t.decision and shots < 5:
        if t.state.side == "blue":
            t.do(t.attack("blue1", "red1", "treads"), 1)
            shots += 1
        else:
            t.hold()
    assert (shots, t.where("red1"), t.where("blue1")) == (2, "0102", "0102")
    assert t.reach("red1") == ["0101", "0103", "0104"]


def test_an_ogre_disarmed_in_a_round_suffers_two_further_rounds():
    t = melee("ogre_mk1 0101", "heavy_tank 0102", prepare=lambda t: t.wreck("red1", ap=0))
    t.do(t.attack("blue1", "red1", "main"), 6)
    further = 0
    while t.decision and further < 5:
        further += t.state.side == "blue"
        t.do(t.attack("blue1", "red1", "treads"), 1) if t.state.side == "blue" else t.hold()
    assert further == 2


def test_an_overrun_stops_at_once_when_neither_side_can_harm_the_other():
    t = melee(unit("light_gev 0101", defense=3), unit("command_post 0102", defense=3))
    assert (t.decision, t.where("red1"), t.where("blue1")) == (None, "0102", "0102")


@pytest.mark.parametrize("ogre_attacks", [True, False])
def test_an_ogre_in_either_role_rams_once_in_its_first_round_for_nothing(ogre_attacks):
    if ogre_attacks:
        t, ogre, victim = melee("ogre_mk3 0101", ["heavy_tank 0102"] * 2), "red1", "blue1"
        t.hold()
    else:
        t, ogre, victim = lane(["heavy_tank 0101"] * 2, "ogre_mk3 0102", options=OVERRUNS), "blue1", "red1"
        t.do(t.overrun(red1="0102", red2="0102"))
    t.do(t.ram(ogre, "", victim))
    assert (t[victim].fate, t[ogre].treads) == ("destroyed", 45)
    while t.state.side != t[ogre].side:
        t.hold()
    assert overrun.rams(t.state) == []


def test_the_free_ram_needs_a_tread_the_first_round_and_a_victim_that_is_not_infantry():
    assert (
        overrun.rams(melee("heavy_tank 0101", "ogre_mk3 0102", prepare=lambda t: t.wreck("blue1", 0)).state)
        == []
    )
    assert overrun.rams(melee("infantry 0101", "ogre_mk3 0102").state) == []
    t = melee("heavy_tank 0101", "ogre_mk3 0102")
    t.hold()
    t.do(t.attack("red1", "blue1", "treads"), 1)
    assert (firing_side(t), overrun.rams(t.state)) == ("blue", [])


def test_ogres_that_ram_in_an_overrun_both_lose_treads():
    t = melee("ogre_mk3 0101", "ogre_mk5 0102")
    t.do(t.ram("blue1", "", "red1"), 3, 3, 3, 3)
    assert (t["blue1"].treads, t["red1"].treads) == (57, 33)


def test_a_rack_fires_once_in_its_players_turn_and_guns_fire_again_in_the_fire_phase():
    t = melee("ogre_mk4 0101", ["superheavy 0102", "gev 0104"])
    t.hold()
    t.do(t.attack("red1 rack", "blue1"), 1)
    t.hold()
    t.hold()
    assert t.refused(t.attack("red1 rack 3", "blue1"))
    t.do(t.attack("red1 rack, red1 main", "blue1"), 6)
    t.until("red", "fire")
    assert {weapon.id: count for weapon, count in fire.ready(t.state, t["red1"])}.items() >= {
        "rack": 1,
        "main": 1,
    }.items()


def test_a_rack_used_in_defense_is_ready_in_its_own_turn_and_a_missile_is_gone():
    t = melee("superheavy 0101", "ogre_mk6 0102")
    t.do(t.attack("blue1 rack 3, blue1 missile", "red1"), 6)
    t.until("blue", "fire")
    ready = {weapon.id: count for weapon, count in fire.ready(t.state, t["blue1"])}
    assert (ready["rack"], ready["missile"]) == (3, 5)


def test_a_rack_fired_in_its_own_turn_is_ready_to_defend_in_the_next():
    t = lane("ogre_mk4 0101", ["superheavy 0102", "superheavy 0103"], options=OVERRUNS)
    t.until("red", "fire").do(t.attack("red1 rack 3", "blue1"), 6)
    t.until("blue").do(t.overrun(blue2="0102 0101"))
    assert t.strength("red1 rack 3", "blue2") == 36


def test_gevs_from_one_two_and_four_hexes_make_one_overrun_and_each_keeps_its_own_points():
    t = lane(["gev 0104", "gev 0103", "gev 0101"], "light_gev 0105", options=OVERRUNS)
    (began,) = of("OverrunBegan", t.do(t.overrun(red1="0105", red2="0104 0105", red3=" ".join(down(2, 5)))))
    assert len(began.attackers) == 3
    t.hold()
    t.do(t.attack("red1, red2, red3", "blue1"), 1)
    assert [t.reach(each)[-1:] for each in ("red1", "red2", "red3")] == [["0108"], ["0107"], []]


@pytest.mark.parametrize(("carrier", "asked"), [("heavy_tank", True), ("hovertruck", False)])
def test_riders_on_top_may_dismount_as_an_overrun_begins(carrier, asked):
    t = lane([f"{carrier} 0101", "infantry 0101"], "heavy_tank 0102", options=OVERRUNS)
    t.do(t.mount("red2", "red1"))
    t.until("blue").do(t.overrun(blue1="0101"))
    assert isinstance(t.decision, agenda.Dismounting) == asked
    if asked:
        t.do(t.dismount("red2"))
        assert t["red2"].carrier is None
    else:
        assert firing_side(t) == "blue"


def test_submerged_ogres_fight_only_with_rams_and_missiles_at_half_strength():
    t = melee("ogre_mk3 0101", "ogre_mk3 0102", "~")
    assert t.refused(t.attack("blue1 main", "red1", "main"))
    # Doubled for the overrun, and halved for the water.
    assert t.strength("blue1 missile", "red1", "main") == 6
    assert overrun.rams(t.state) == [t.ram("blue1", "", "red1")]


@pytest.mark.parametrize("attacker", ["gev", "marines"])
def test_gevs_and_marines_destroy_swimmers(attacker):
    t = lane(f"{attacker} 0101", "infantry 0102 2", "~~", OVERRUNS)
    t.do(t.overrun(red1="0102"))
    assert (t.squads("blue1"), t["red1"].fate, t.decision) == (0, "on_map", None)


@pytest.mark.parametrize("mover", ["gev", "marines", "infantry"])
def test_a_submerged_ogre_shares_its_hex_in_peace(mover):
    t = lane(f"{mover} 0101", "ogre_mk3 0102", ".~", OVERRUNS)
    t.do(t.move("red1", "0102"))
    t.end()
    assert (of("OverrunBegan", t.events), t.state.phase) == ([], "fire")


@pytest.mark.parametrize(("below", "contact"), [("gev", True), ("ogre_mk3", False)])
def test_a_unit_on_a_bridge_meets_one_under_it_unless_that_is_submerged(below, contact):
    river = {"terrain": ("...", "~~~", "..."), "board": {"links": way("road", "0201", "0202", "0203")}}
    t = field([f"{below} 0102"], ["heavy_tank 0201"], options=OVERRUNS, **river)
    t.do(t.move("red1", "0202"))
    t.until("blue")
    assert t.refused(t.move("blue1", "0202 0203")) == contact
    assert (t.place("0202") in overrun.approaches(t.state, t["blue1"])) == contact


@pytest.mark.parametrize(("there", "lost"), [(".", 16), ("#", 8)])
def test_a_main_battery_does_four_times_its_strength_to_a_building_in_an_overrun(there, lost):
    t = melee("ogre_mk1 0101", "strongpoint 0102", there)
    t.do(t.attack("red1 main", "blue1"))
    assert t["blue1"].structure == 60 - lost


def test_each_weapon_fires_twice_at_a_building_and_a_further_point_buys_another_overrun():
    t = melee("light_tank 0101", "strongpoint 0102")
    for left in (52, 44):
        t.do(t.attack("red1", "blue1"))
        assert t["blue1"].structure == left
    assert t.decision is None
    t.do(t.overrun(red1=""))
    t.do(t.attack("red1", "blue1"))
    assert (t["blue1"].structure, t["red1"].spent) == (36, 2)
