"""Each optional rule, on and off."""

import pytest

from hexwright.rulesets.shellshock import rolls
from hexwright.rulesets.shellshock.palette import OPTIONS
from tests.shellshock.range import (
    HEADS,
    NE,
    SE,
    SURE,
    TAILS,
    N,
    Range,
    S,
    at,
    defense,
    duel,
    tank,
    walker,
    weapon,
)

GUN = walker(weapon("L", "3/2/1", "2/0/0", "1/0/0", spreadfire=True))
both_ways = pytest.mark.parametrize("on", [True, False], ids=["on", "off"])


@pytest.mark.parametrize(
    ("variant", "away", "roll", "damage"),
    [
        (None, 5, HEADS, 3), (None, 5, TAILS, 1), ("mid", 5, None, 2), ("high", 24, None, 3),
        *[("three", 5, roll, damage) for roll, damage in enumerate((1, 1, 2, 2, 3, 3), 1)],
        *[("ranged", away, None, damage) for away, damage in ((11, 3), (12, 2), (23, 2), (24, 1), (26, 1))],
    ],
)  # fmt: skip
def test_which_figures_a_hit_uses(variant, away, roll, damage):
    game = duel(GUN, away=away, options={"damage": variant} if variant else {})
    assert game.fire(*SURE, *filter(None, [roll])).told("strike")[0].dsp[0] == damage


def test_the_switches_are_off_unless_a_scenario_says_so():
    assert [each.id for each in OPTIONS if each.default is True] == []


@both_ways
@pytest.mark.parametrize(("dice", "chokes"), [((1, 1), True), ((1, 3), True), ((2, 3), False)])
def test_a_natural_2_3_or_4_misses_whatever_the_skill_and_spreadfire(on, dice, chokes):
    hit = not (on and chokes)
    game = duel(GUN, walker(defense=defense(ballistic=1)), options={"choke": on})
    assert game.fire(*dice, 6, *[HEADS] * hit, spread=1).told("fire")[0].hits == (hit,)


@both_ways
@pytest.mark.parametrize(
    ("dice", "lucky"), [((10, 10, 1, 1), True), ((10, 1, 10, 1), True), ((10, 1, 9), False)]
)
def test_two_tens_double_the_blow(on, dice, lucky):
    game = duel(GUN, options={"lucky": on}).fire(*dice, HEADS)
    assert game.told("strike")[0].dsp == ((6, 4, 2) if on and lucky else (3, 2, 1))


@both_ways
@pytest.mark.parametrize(("dice", "four"), [((10, 10, 1, 10, 10, 1), True), ((10, 10, 1, 10, 1), False)])
def test_four_tens_kill_no_matter_what(on, dice, four):
    game = duel(GUN, walker(defense=defense(ballistic=99)), options={"instant_death": on})
    assert game.fire(*dice)["blue1"].doomed == (on and four)


def test_the_chance_of_each_kind_of_luck():
    shares = rolls.outcomes((10, 10), 1, {"choke": True, "lucky": True, "instant_death": True})
    kinds = ("choke", "lucky", "instant_death")
    found = [sum(share for (_, luck), share in shares.items() if luck == kind) for kind in kinds]
    # Two dice show n tens in all (n + 1) * 0.81 / 10**n of the time.
    assert found == pytest.approx([0.06, 0.0243 + 0.00324, 0.00046], abs=1e-5)


@both_ways
@pytest.mark.parametrize("facing", [S, SE, N])
def test_nestled_in_trees_only_the_front_shows(on, facing):
    game = Range([at(tank())], [at(tank(), "N4", facing)], terrain={"N4": "trees"}, options={"trees": on})
    assert game.sees() == game.sees("blue1", "red1") == (facing == S or not on)


@both_ways
@pytest.mark.parametrize(
    ("cover", "away", "peeps"),
    [
        ({"N3": "trees"}, 24, True),
        ({"N3": "trees"}, 25, False),
        ({"N4": "trees"}, 10, False),
        ({"N": "trees", "N2": "trees"}, 10, False),
        ({"N": "building"}, 10, False),
    ],
)
def test_from_behind_a_tree_it_sees_and_is_not_seen(on, cover, away, peeps):
    game = Range([at(tank())], [at(tank(), f"N{away}")], terrain=cover, options={"tree_cover": on})
    assert (game.sees(), game.sees("blue1", "red1")) == (on and peeps, False)


@both_ways
@pytest.mark.parametrize(
    ("was", "speed", "steps", "cover", "sitting"),
    [
        (0, 0, "", {}, True),
        (0, 0, "R", {"N6": "rough"}, True),
        (0, 1, "", {"N6": "rough"}, True),
        (0, 2, "F", {"N7": "building", "N6": "level_1"}, False),
        (0, 5, "F", {"N7": "deep_water"}, True),
        (1, 0, "", {}, False),
        (0, 1, "F", {}, False),
        *[(0, 0, "", {"N5 NE": each}, False) for each in ("trees", "building", "level_1")],
        (0, 0, "", {"N5": "trees"}, False),
        (0, 0, "", {"N5": "level_1", "N6": "level_1"}, True),
    ],
)
def test_motionless_in_the_open_halves_the_defense_unless_hull_down(on, was, speed, steps, cover, sitting):
    game = Range([at(tank())], [at(tank(), "N5", speed=was)], terrain=cover, options={"hull_down": on})
    assert game.move("red1").move("blue1", speed, steps).needs() == ((8 if on and sitting else 15) - 3,)


@both_ways
@pytest.mark.parametrize("away", [1, 2])
def test_point_blank_halves_all_but_missiles(on, away):
    game = duel(walker(weapon("L"), weapon("N", against="missile")), away=away, options={"point_blank": on})
    assert game.needs(letters="L N") == ((8 if on and away == 1 else 15) - 3, 11 - 3)


@pytest.mark.parametrize(
    ("options", "need"),
    [((), 11), (["point_blank"], 6), (["hull_down"], 6), (["point_blank", "hull_down"], 3)],
)
def test_the_halvings_apply_to_a_ram_too(options, need):
    game = Range([at(tank())], [at(tank(), "N", NE)], chits=[2], options=dict.fromkeys(options, True))
    assert game.move("blue1").plot("red1", 1, ram="blue1", rolls=[1, 1]).told("fire")[0].needs == (need,)
