"""Throws, by the model in the manual, and what must hold however the dice fall."""

import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.engine.dice import SeededDice
from hexwright.hexes.geometry import Point
from hexwright.model.diceland.dice import beyond
from hexwright.rulesets.diceland import actions as a
from hexwright.rulesets.diceland import geometry
from hexwright.rulesets.diceland.bots.random import RandomBot
from tests.diceland.felt import POST, STANDS, TRUE, TUMBLES, Felt, at, die, face_of, ogre

FAR = at(die(block=20), 20, -20)
BOOK = {"obstacles": [{"id": "book", "name": "Book", "y": -10}]}
# The roll for an error of one standard deviation.
ONE_OFF = 84


def test_a_true_throw_lands_where_it_is_aimed_and_rolls_an_inch_and_a_half_for_each_point_of_force():
    felt = Felt([die()], [FAR]).throw("red1", 2, 3, 4, slant=30, side=6)
    assert felt["red1"].lie == (5, -2.196, 0, face_of(6))


@pytest.mark.parametrize(
    ("skill", "y", "force", "spread"), [(3, 10, 0, 1.4), (3, -10, 2, 2.6), (1, 10, 0, 2.52), (5, 10, 0, 0.63)]
)
def test_scatter_grows_with_distance_and_force_and_shrinks_with_skill(skill, y, force, spread):
    lines = [{"id": "red", "side": "red", "skill": skill}, {"id": "blue", "side": "blue", "bearing": 0}]
    felt = Felt([die()], [FAR], table={"lines": lines}).throw(
        "red1", 0, y, force, errors=(ONE_OFF, TRUE, TRUE, TRUE)
    )
    assert felt["red1"].lie.x == pytest.approx(spread, rel=0.02)


def test_a_throw_comes_from_the_hand_and_from_behind_the_line():
    felt = Felt([die(), at(die())], [FAR, die()])
    felt.refuses("hand", "throw", "red2").refuses("hand", "throw", "blue2").refuses(
        "at the table", "throw", "red1", 31
    )
    felt.refuses("behind your line", "throw", "red1", slant=61).refuses("force", "throw", "red1", force=11)
    felt.refuses("behind your line", "throw", "red1", slant=math.nan).refuses(
        "table", "throw", "red1", math.inf
    )


@pytest.mark.parametrize(
    ("y", "force", "fields"),
    [(-25, 4, {}), (-29.6, 0, {}), (-10, 0, {"table": BOOK}), (-7.5, 0, {"table": BOOK})],
    ids=["rolls off", "a corner hangs over", "on an obstacle", "against an obstacle"],
)
def test_a_thrown_die_that_is_not_flat_goes_back_to_the_hand_at_no_cost(y, force, fields):
    felt = Felt([die()], [FAR], **fields).throw("red1", 0, y, force)
    assert (felt["red1"].in_hand, felt.score, felt.state.side) == (True, (0, 0), "blue")


def test_an_obstacle_stops_a_rolling_die_and_a_command_post_does_not():
    assert Felt([die()], [FAR], table=BOOK).throw("red1", force=10)["red1"].lie.y == pytest.approx(
        -6.83, abs=0.01
    )
    assert Felt([die()], [FAR, POST]).throw("red1", 0, -24, 3)["red1"].lie.y == -28.5


def test_a_struck_die_is_pushed_and_may_tumble():
    def struck(*rolls):
        return Felt([die()], [at(die(), 0, -5)]).throw("red1", force=4, then=rolls)["blue1"].lie

    # It meets the other after 2.671 of its 6 inches, and passes on 60% of the rest.
    assert struck(STANDS) == (0, -6.998, 0, face_of(8))
    assert struck(TUMBLES, face_of(2) + 1, 91) == (0, -6.998, 90, face_of(2))


@pytest.mark.parametrize("owner", ["red", "blue"])
def test_the_throwers_opponent_scores_for_any_die_knocked_off_and_the_thrown_die_still_acts(owner):
    brink = at(die(points=7), 0, -28)
    felt = Felt([die(), brink], [FAR]) if owner == "red" else Felt([die()], [FAR, brink])
    felt.throw("red1", 0, -24, 6, then=[STANDS])
    assert (felt.score, felt[f"{owner}2"].in_hand, felt.active) == ((0, 7), True, "red1")


def test_it_is_almost_impossible_to_knock_over_the_ogre():
    def struck(force, *rolls):
        return Felt([die()], [at(ogre(), 0, -5)]).throw("red1", force=force, then=rolls).side_up("blue1")

    assert (struck(10, TUMBLES - 1), struck(10, TUMBLES, 1, 1), struck(2, TUMBLES)) == (8, 1, 8)
    assert Felt([die()], [at(ogre())]).throw("red1", 1, 1)["red1"].in_hand


places = st.floats(-500, 500)
lies = st.builds(geometry.lying, st.builds(Point, places, places), st.floats(-720, 720), st.integers(0, 7))


@given(lies, st.integers(0, 2), st.floats(0.5, 12))
def test_tipping_there_and_back_gives_the_same_lie(lie, corner, edge):
    there = geometry.tipped(lie, edge, corner)
    back = geometry.tipped(there, edge, corner)
    assert there.face == beyond(lie.face, corner)
    assert (back.heading, back.face) == (lie.heading, lie.face)
    assert math.dist(back.centre, lie.centre) < 0.002
    # It pivots on an edge of the face on which it rested.
    old, new = (geometry.foot(each, edge).exterior.coords[:3] for each in (lie, there))
    assert sum(math.dist(one, other) < 0.003 for one in old for other in new) == 2


def assert_all_flat(state):
    table = state.setting.table
    for unit in state.dice():
        assert table.top.covers(geometry.foot(unit.lie, unit.edge))
        assert table.obstacle_at(unit.outline) is None
    assert not any(one.outline.intersects(other.outline) for one, other in combinations(state.dice(), 2))


def crowded(shape):
    """So small that most throws hit something. One Ogre starts in the hand."""
    small = [
        die(2, 9, points=1, effect="call"),
        die(2, 9, points=1, effect="jump", edge=1.5),
        die(2, 9, points=1, edge=3),
    ]
    mug = {"id": "mug", "name": "Mug", "shape": "round", "x": 6, "y": 3, "width": 2}
    table = {"shape": shape, "width": 20, "depth": 18, "obstacles": [mug]}
    return Felt([*small * 2, POST, ogre(points=1)], [*small * 2, at(ogre(points=1), -3, -2)], table=table)


TABLES = [crowded("rectangle"), crowded("round")]
throws = st.tuples(st.floats(-6, 6), st.floats(-6, 6), st.floats(-59, 59), st.integers(0, 10))


@given(st.sampled_from(TABLES), st.lists(throws, min_size=12, max_size=12), st.randoms(use_true_random=True))
def test_dice_lie_flat_and_apart_after_any_throws_and_tips(felt, aims, random):
    game, state, dice = felt.game, felt.state.copy(), SeededDice(random.randrange(10**6))
    for x, y, slant, force in aims:
        if state.result or not state.hand(state.side):
            break
        bearing = state.setting.table.stances[state.side].forward + slant
        game.apply(state, a.Throw(random.choice(state.hand(state.side)).id, x, y, bearing, force), dice)
        assert_all_flat(state)
        while state.active and not state.result:
            game.apply(state, RandomBot(game, state.side, random).decide(state), dice)
            assert_all_flat(state)
