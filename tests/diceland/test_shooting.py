"""Sight, range, damage and immunity, from the rule sheet."""

import pytest

from hexwright.rulesets.diceland import sight
from tests.diceland.felt import POST, Felt, at, die, ogre

MUG = {"id": "mug", "name": "Mug", "shape": "round", "width": 2}


def seen(felt, name="red1"):
    return felt.names(sight.targets(felt.state, felt[name], sight.weapons(felt[name])[0]))


def diagram(reach, **second):
    """Die 2 is listed first, and Die 3 is the nearest but behind."""
    return Felt([at(die(9, reach=reach))], [at(die(**second), 6, -9), at(die(), -2, -6), at(die(), 0, 4)])


def test_short_range_hits_only_the_closest_that_it_sees():
    felt = diagram("short")
    felt.refuses("only the closest", "shoot", "red1", "blue1").refuses("baseline", "shoot", "red1", "blue3")
    assert felt.shoot("red1", "blue2").hit() == ["blue2"]


@pytest.mark.parametrize("target", ["blue1", "blue2"])
def test_long_range_hits_any_one_that_it_sees(target):
    assert diagram("long").refuses("baseline", "shoot", "red1", "blue3").shoot("red1", target).hit() == [
        target
    ]


def test_all_range_hits_all_that_it_sees_nearest_first():
    felt = diagram("all").shoot("red1", "blue1")
    assert (felt.hit(), felt.score) == (["blue2", "blue1"], (8, 0))


def test_the_order_of_an_all_range_shot_matters():
    # The far die's red dot leads to where the near one lies, which is gone by then.
    felt = Felt([at(die(4, reach="all"))], [at(die(), 0, -9, heading=180), at(die(block=4), 0, -6)])
    assert (felt.shoot("red1", "blue1").side_up("blue1"), felt.score) == (7, (4, 0))


@pytest.mark.parametrize(("south", "visible"), [(1.72, True), (1.74, False)])
def test_a_die_even_partly_above_the_baseline_is_seen(south, visible):
    # The baseline is 0.577 behind the middle, and the target's corner 1.155 ahead of its own.
    assert bool(seen(Felt([at(die())], [at(die(), 25, south)]))) == visible


def test_two_arrows_leave_one_blind_spot_and_three_leave_none():
    # On Side 7 the corners point north, south-east and south-west.
    around = [at(die(), x, y) for x, y in ((0, -10), (11, 0), (-12, 0), (9, 10), (4, 14), (-4, 15))]
    two = Felt([at(die(reach="long", corners=(1, 2)), side=7, heading=180)], around)
    assert seen(two) == ["blue1", "blue2", "blue3", "blue4"]
    assert len(seen(Felt([at(die(reach="long", corners=(0, 1, 2)))], around))) == 6


def test_arrows_of_one_colour_are_one_shot():
    felt = Felt([at(die(corners=(0, 1, 2)))], [at(die(), 0, -9), at(die(), 0, 6)])
    assert seen(felt) == ["blue2"]


def test_allies_and_obstacles_neither_block_sight_nor_are_hit():
    table = {"obstacles": [MUG | {"y": -8}]}
    felt = Felt([at(die(9, reach="all")), at(die(), 0, -4)], [at(die(), 0, -25)], table=table)
    assert felt.refuses("enemy", "shoot", "red1", "red2").shoot("red1", "blue1").hit() == ["blue1"]


def test_distance_is_between_the_top_faces_not_the_middles():
    # The further one points a corner at the shooter, and the nearer one an edge.
    felt = Felt([at(die(corners=(None,)))], [at(die(), 0, -8), at(die(), 7.2, 4.15, heading=300)])
    assert seen(felt) == ["blue2"]


def test_either_of_two_equally_close_dice_may_be_hit():
    assert seen(Felt([at(die())], [at(die(), 5, -5), at(die(), -5, -5)])) == ["blue1", "blue2"]


@pytest.mark.parametrize("reach", ["long", "all"])
def test_a_dodging_die_is_seen_only_when_it_is_closest(reach):
    assert seen(diagram(reach, effect="dodge")) == ["blue2"]
    felt = Felt([at(die(reach=reach))], [at(die(effect="dodge"), 0, -5), at(die(), 0, -9), at(die(), 0, 3)])
    assert seen(felt) == ["blue1", "blue2"]


@pytest.mark.parametrize(
    ("attack", "block", "side", "after"),
    [(1, 20, 8, 7), (4, 5, 5, 4), (4, 5, 2, 1), (5, 5, 8, None), (1, 20, 1, None)],
)
def test_an_attack_kills_at_the_block_or_on_side_1_and_otherwise_takes_one_step(attack, block, side, after):
    felt = Felt([at(die(attack))], [at(die(block=block, points=7), 0, -9, side=side)]).shoot("red1", "blue1")
    assert (felt["blue1"].lie and felt.side_up("blue1"), felt.score) == (after, (0 if after else 7, 0))


def test_damage_rolls_a_die_towards_its_red_dot():
    felt = Felt([at(die(1))], [at(die(), 0, -9, heading=90)]).shoot("red1", "blue1")
    assert felt["blue1"].lie.centre == (1.155, -9)


@pytest.mark.parametrize(
    ("y", "others", "table"),
    [(-28.5, [], {}), (-9, [at(die(), 0, -12)], {}), (-9, [], {"obstacles": [MUG | {"y": -12}]})],
)
def test_any_hit_kills_a_die_pinned_by_the_edge_a_die_or_an_obstacle(y, others, table):
    felt = Felt([at(die(1))], [at(die(block=20), 0, y), *others], table=table).shoot("red1", "blue1")
    assert (felt["blue1"].lie, felt.score) == (None, (4, 0))


def test_a_die_with_room_for_its_red_dot_is_not_pinned_by_what_is_behind_it():
    felt = Felt([at(die(1))], [at(die(), 0, -28.5, heading=180)]).shoot("red1", "blue1")
    assert felt.side_up("blue1") == 7


@pytest.mark.parametrize(("colour", "score"), [("red", 0), ("yellow", 4)])
def test_a_coloured_shield_stops_that_colour_even_on_side_1(colour, score):
    felt = Felt([at(die(99, colour=colour))], [at(die(immune="red"), 0, -9, side=1)])
    assert felt.shoot("red1", "blue1", colour).score == (score, 0)


def test_the_command_post_is_always_the_most_distant_target():
    assert seen(Felt([at(die(), 0, -24)], [POST, at(die(), 25, -26)])) == ["blue2"]
    assert seen(Felt([at(die(reach="all"), 0, -24)], [POST, at(die(), 25, -26)])) == ["blue2", "blue1"]
    assert seen(Felt([at(die(), 0, -24)], [POST, at(die(), 0, 0)])) == ["blue1"]


def test_the_command_post_loses_the_full_attack_and_is_gone_for_good_and_for_no_points():
    felt = Felt([at(die(30))], [POST, die()]).shoot("red1", "blue1")
    assert felt["blue1"].left == {"armor": 30}
    felt.wait().shoot("red1", "blue1").wait(2)
    assert (felt["blue1"].fate, felt.score, felt.names(felt.state.hand("blue"))) == (
        "destroyed",
        (0, 0),
        ["blue2"],
    )


def test_the_game_ends_in_the_middle_of_a_shot_at_50_points():
    foes = [at(die(points=points), 0, y) for points, y in ((49, -4), (1, -8), (9, -12))]
    felt = Felt([at(die(9, reach="all"))], foes).shoot("red1", "blue1")
    assert (felt.score, felt.state.result.winner) == ((50, 0), "red")
    felt.refuses("over", "wait")


def test_the_antipersonnel_hits_all_round_but_not_another_ogre():
    foes = [at(die(block=2), 0, 8), at(die(block=2), 9, 0), at(ogre(), 0, -15, side=1)]
    felt = Felt([at(ogre())], foes).shoot("red1", "blue1", "purple")
    assert (felt.score, felt.side_up("blue3")) == ((8, 0), 1)
