"""Who may fire what, and the roll to hit."""

import pytest

from hexwright.engine.kit.actions import Done
from hexwright.rulesets.shellshock import gunnery, rolls
from tests.shellshock.range import (
    GUNNER,
    HEADS,
    LINK,
    NE,
    PILOT,
    SE,
    SURE,
    N,
    Range,
    S,
    at,
    defense,
    duel,
    item,
    punch,
    rounds,
    tank,
    walker,
    weapon,
)

MISS = (1, 1)
BOTH = weapon("L"), weapon("N", section="body")


@pytest.mark.parametrize(("away", "need"), [(1, 12), (11, 12), (12, 13), (23, 13), (24, 14)])
def test_each_full_foot_adds_1_and_skill_counts_once(away, need):
    assert duel(away=away).needs() == (need,)


@pytest.mark.parametrize(("facing", "need"), [(S, 12), (N, 12), (SE, 7), (NE, 7)])
def test_the_front_and_rear_have_one_defense_and_the_sides_another(facing, need):
    assert duel(blue=walker(defense=defense(ballistic=(15, 10))), facing=facing).needs() == (need,)


def test_each_weapon_has_its_type_of_defense():
    types = {"L": "ballistic", "M": "energy", "N": "missile", "P": "indirect", "Q": "small_arms"}
    game = duel(walker(*(weapon(letter, against=each) for letter, each in types.items())), away=12)
    assert game.needs(letters=" ".join(types)) == (13, 7, 9, 17, 20)


@pytest.mark.parametrize(
    ("dice", "thrown", "hit"),
    [
        ([10, 10], (9, 9), False),
        ([10, 10], (10, 1, 8), True),
        ([10, 10], (7, 10, 1), False),
        ([10, 6], (10, 10, 1, 1), True),
        ([10, 12], (9, 10), True),
    ],
)
def test_the_dice_must_meet_the_number_and_only_a_d10_rolls_again_on_10(dice, thrown, hit):
    game = duel(walker(weapon(against="small_arms"), hit_dice=dice)).fire(*thrown, *[HEADS] * hit)
    assert (game.told("fire")[0].needs, bool(game.told("strike"))) == ((19,), hit)


@pytest.mark.parametrize(
    ("dice", "need", "spread", "choke", "share"),
    [
        ((10, 10), 2, 0, False, 1),
        ((10, 10), 2, 0, True, 0.94),
        # 45 of the 100 throws total 10 or less.
        ((10, 10), 11, 0, False, 0.55),
        ((10,), 11, 0, False, 0.1),
        ((10,), 25, 0, False, 0.006),
        ((6,), 11, 1, False, 3 / 36),
    ],
)
def test_the_chance_to_hit(dice, need, spread, choke, share):
    assert rolls.chance(dice, need, spread, choke) == pytest.approx(share, abs=1e-5)


def test_a_computer_helps_only_its_own_gunner_and_only_while_it_works():
    game = duel(walker(fitted=[item("H", "computer", serves="gunner", bonus=2)]))
    assert (game.needs(), game.needs(gunner="pilot")) == ((10,), (12,))
    game["red1"].felt = {"H": 1}
    assert game.needs() == (12,)


def test_each_gunner_fires_one_section_and_each_section_is_fired_once():
    game = duel(walker(*BOTH, weapon("P"))).refuses("only one section", "fire", letters="L N", gunner="pilot")
    game.refuses("Only a pilot", "fire", letters="N").fire(*MISS)
    game.refuses("fired once", "fire", letters="P").refuses("fired once", "fire", letters="P", gunner="pilot")
    assert game.fire(*MISS, letters="N", gunner="pilot").state.side == "blue"


def test_a_pilot_who_takes_the_turret_leaves_the_body_idle():
    assert duel(walker(*BOTH)).fire(*MISS, gunner="pilot").state.side == "blue"


def test_a_pilot_needs_gunnery_to_fire():
    game = duel(walker(*BOTH, crew=[PILOT | {"gunnery": None}, GUNNER]))
    game.refuses("with gunnery skill", "fire", letters="N", gunner="pilot")
    game.refuses("no gunnery skill", "fire", gunner="pilot")


def test_a_volley_is_fired_in_its_sides_turn_at_an_enemy_with_each_weapon_once():
    Range([at(tank())]).refuses("not that vehicle's turn", "fire")
    game = duel().refuses("not that vehicle's turn", "fire", name="blue1", target="red1")
    game.refuses("Only an enemy", "fire", target="red1").refuses("no such crew", "fire", gunner="cook")
    game.refuses("each fired once", "fire", letters="L L").refuses("one or more", "fire", letters="")


def test_a_side_with_no_shot_is_passed_over():
    assert [each.side for each in duel(facing=N).do(Done()).told("lull")] == ["blue"]


def test_the_gunners_share_the_kreigs_of_the_engine_and_power_units_and_have_them_again_next_turn():
    guns = (
        weapon("L", kreigs=10),
        weapon("N", section="body", kreigs=4),
        weapon("P", section="body", kreigs=3),
    )
    game = duel(walker(*guns, fitted=[item("I", "power", bonus=4)])).fire(*MISS)
    game.refuses("1 short", "fire", letters="N", gunner="pilot").fire(*MISS, letters="P", gunner="pilot")
    assert (game["red1"].kreigs, game.next_turn()["red1"].kreigs) == (0, 13)


def test_each_shot_uses_a_round_hit_or_miss():
    game = duel(walker(weapon(bins=[rounds("M", 1)]), weapon("N"))).refuses("ammunition", "fire")
    assert game.fire(*MISS, letters="LM")["red1"].rounds == {"M": 0}
    game.next_turn().settle().refuses("ammunition", "fire", letters="LM")


@pytest.mark.parametrize(("kind", "blow"), [("M", (13, 3, 2)), ("N", (5, 3, 4)), ("P", (8, 4, 4))])
def test_special_ammunition_has_its_own_figures(kind, blow):
    bins = [rounds("M", punch=punch("13/3/2")), rounds("N", punch=punch("5/3/4")), rounds("P")]
    game = duel(walker(weapon("L", "8/4/4", bins=bins))).refuses("fired once", "fire", letters="LM LN")
    assert game.fire(*SURE, HEADS, letters=f"L{kind}").told("strike")[0].dsp == blow
    assert game["red1"].rounds == dict.fromkeys("MNP", 5) | {kind: 4}


def test_one_grenade_goes_with_other_weapons_and_two_by_themselves():
    game = duel(walker(weapon("L"), weapon("V", "2/0/0", grenade=True, bins=[rounds("W", 3)])))
    game.refuses("One grenade", "fire", letters="L VW VW").refuses("One grenade", "fire", letters="VW VW VW")
    game.fire(*SURE, HEADS, letters="VW VW")
    assert (game.told("strike")[0].dsp, game["red1"].rounds) == ((4, 0, 0), {"W": 1})
    game.next_turn().settle().refuses("too few rounds", "fire", letters="VW VW")
    assert game.fire(*SURE, HEADS, letters="L VW").told("strike")[0].dsp == (3, 0, 0)


def test_spreadfire_adds_a_d6_and_takes_1_from_each_figure_for_each_step():
    game = duel(walker(weapon("L", "5/3/1", spreadfire=True), weapon("N")))
    game.refuses("able to spreadfire", "fire", letters="L N", spread=1).refuses("up to 5", "fire", spread=6)
    game.refuses("up to 5", "fire", spread=-1).fire(1, 1, 6, 4, HEADS, spread=2)
    assert (game.dice.faces, game.told("strike")[0].dsp) == ([10, 10, 6, 6, 2], (3, 1, 0))


def test_an_indirect_weapon_needs_12_hexes_but_a_cannon_that_could_lob_does_not():
    guns = walker(weapon("L", indirect=True), weapon("N", against="indirect", indirect=True))
    assert duel(guns, away=11).refuses("at least 12", "fire", letters="N").needs() == (12,)
    assert duel(guns, away=12).needs(letters="L N") == (13, 17)


def battery(away=12, *, fitted=LINK, eyes=LINK, terrain=(), **gun):
    """A hill hides the target from the gun. The spotter is on its flank, and has a second enemy in view."""
    guns = weapon("L", "9/0/0", **{"indirect": True} | gun), weapon("N")
    spotter = walker(fitted=eyes, crew=[PILOT, GUNNER | {"gunnery": 9}])
    red = [at(walker(*guns, fitted=fitted)), at(spotter, f"N{away} SW3", NE), at(tank(), "S2")]
    blue = [at(tank(), f"N{away}", S), at(tank(), f"N{away + 1} SW", S)]
    return Range(red, blue, terrain={"N2": "level_2", **dict(terrain)}).settle()


def test_indirect_fire_is_from_the_guns_place_with_its_skill_against_the_indirect_defense():
    game = battery().refuses("no line of sight", "fire")
    assert game.order(spotter="red2") in gunnery.single_shots(game.state, game["red1"])
    game.fire(*SURE, HEADS, spotter="red2")
    assert (game.told("fire")[0].needs, game.told("strike")[0].armor) == ((19 + 1 - 3,), "front")


@pytest.mark.parametrize(
    ("words", "changes", "order"),
    [
        ("at least 12", {"away": 11}, {}),
        ("can fire indirectly", {}, {"letters": "L N"}),
        ("can fire indirectly", {"bins": [rounds(indirect=False)]}, {"letters": "LM"}),
        ("needs a targeting computer", {"fitted": LINK[:1]}, {}),
        ("needs a targeting computer", {"fitted": LINK[1:]}, {}),
        ("needs a targeting computer", {}, {"gunner": "pilot"}),
        ("A spotter is", {"eyes": LINK[:1]}, {}),
        ("A spotter is", {"eyes": LINK[1:]}, {}),
        ("A spotter is", {"terrain": {"N12 SW": "trees"}}, {}),
    ],
)
def test_what_indirect_fire_needs(words, changes, order):
    battery(**changes).refuses(words, "fire", spotter="red2", **order)


def test_a_spotter_fires_on_nobody_else():
    battery().fire(*MISS, name="red2", target="blue2").refuses("A spotter is", "fire", spotter="red2")
    game = (
        battery().fire(*MISS, spotter="red2").refuses("spotting another", "fire", name="red2", target="blue2")
    )
    assert game.fire(*MISS, name="red2").told("fire")


def test_a_gun_under_water_cannot_fire_indirectly():
    game = battery(fitted=[*LINK, item("E", "sealing")], terrain={"": "deep_water"})
    game.refuses("under water", "fire", spotter="red2")


def test_a_target_in_plain_view_keeps_its_usual_defense_and_a_spotter_is_in_another_vehicle():
    game = battery(terrain={"N2": "clear"}).do(Done()).refuses("A spotter is", "fire", spotter="red1")
    assert game.needs(spotter="red2") == (15 + 1 - 3,)
