"""Armies, who goes first, the turn, and the effects that lengthen it."""

import pytest

from hexwright.engine.kit import muster
from hexwright.engine.kit.actions import Buy, Done
from hexwright.rulesets.diceland import actions as a
from hexwright.rulesets.diceland import turns
from tests.diceland.felt import POST, Felt, at, die, face_of, ogre

FAR = at(die(block=20), 20, -20)
BY_THE_RULES = {"orient": False}


def shopping(budget, *kinds, **fields):
    shelf = [die(points=2), die(points=10), die(points=2, team="Space")]
    felt = Felt([POST], [at(ogre())], budget=budget, shelf=shelf, **fields)
    for kind in kinds:
        felt.do(Buy("red", "points", f"shelf{kind}"))
    return felt


@pytest.mark.parametrize(("budget", "most"), [(30, 32), (50, 52)])
def test_an_army_may_exceed_its_budget_by_its_smallest_die(budget, most):
    felt = shopping(budget, *[2] * (budget // 10), 1)
    assert sum(unit.points for unit in felt.state.hand("red")) == most
    assert not muster.offers(felt.state)


def test_x_is_the_smallest_die_that_is_taken_not_the_smallest_on_sale():
    assert len(shopping(30, 2, 2, 2, 2).state.hand("red")) == 4
    shopping(30, 1, 2, 2).do(Buy("red", "points", "shelf1")).refuses(
        "34.*32", "do", Buy("red", "points", "shelf2")
    )


def test_mixing_teams_or_the_option_loses_the_x():
    shopping(30, 2, 2, 2).refuses("32.*30", "do", Buy("red", "points", "shelf3"))
    shopping(30, 2, 2, 2, options={"plus_x": False, "orient": False}).refuses(
        "32.*30", "do", Buy("red", "points", "shelf1")
    )
    assert not muster.offers(shopping(30, 2, 2, 3, 1, 1, 1, 1).state)


def test_a_side_cannot_start_without_a_die():
    assert (
        shopping(30)
        .refuses("at least one die", "do", Done())
        .do(Buy("red", "points", "infantry"))
        .do(Done())
        .state.turn
        == 1
    )


def test_the_ogre_is_turned_as_its_owner_likes_and_its_opponent_goes_first():
    felt = Felt([at(ogre())], [POST, die()], options={})
    felt.refuses("no such side", "do", a.Orient(felt["red1"].id, 8, 0))
    felt.do(a.Orient(felt["red1"].id, face_of(3), 45)).do(Done())
    assert (felt["red1"].lie, felt.state.side, felt.state.phase) == ((0, 0, 45, face_of(3)), "blue", "play")
    assert felt["blue1"].lie.centre == (0, -28.5)
    felt.refuses("set-up", "do", a.Orient(felt["red1"].id, 0, 0))


def test_the_smaller_army_chooses_and_the_first_turn_only_places_a_die_in_the_middle():
    felt = Felt([die(points=5)], [die()], options=BY_THE_RULES)
    assert felt.state.side == "blue"
    felt.do(a.ChooseFirst("red")).refuses("not begun", "throw", "red1").refuses("not begun", "wait")
    felt.refuses("first player", "do", a.Place(felt["blue1"].id, 0, 0)).do(a.Place(felt["red1"].id, 5, 30))
    assert (felt["red1"].lie, felt.state.side, felt.state.phase) == ((0, 0, 30, 5), "blue", "play")


@pytest.mark.parametrize(("coin", "first"), [(1, "red"), (2, "blue")])
def test_a_coin_decides_between_equal_armies_and_two_ogres_need_no_opening_die(coin, first):
    felt = Felt([at(ogre(), 0, 6), die()], [at(ogre(), 0, -6), die()], options=BY_THE_RULES, rolls=[coin])
    assert (felt.state.side, felt.state.phase) == (first, "play")


def test_a_turn_is_one_action_with_ones_own_die():
    felt = Felt([at(die()), at(die(), 9, 0)], [FAR])
    assert felt.refuses("your own", "tip", "blue1").tip("red1").state.side == "blue"


@pytest.mark.parametrize(("deed", "args"), [("tip", ["red1"]), ("shoot", ["red1", "blue1"]), ("wait", [])])
def test_a_thrown_die_and_no_other_may_act_when_it_lands(deed, args):
    felt = Felt([die(), die(), at(die(), 9, 9)], [FAR]).throw("red1")
    felt.refuses("to act", "tip", "red3").refuses("one primary action", "throw", "red2")
    assert getattr(felt, deed)(*args).state.side == "blue"


def test_a_killed_die_sits_out_one_turn_of_each_player():
    felt = Felt([at(die(9))], [at(die(), 0, -9), at(die(effect="call"), 20, 20)]).shoot("red1", "blue1")
    felt.refuses("in reserve", "throw", "blue1").refuses("in reserve", "throw", "blue1", by="blue2").wait()
    assert felt.names(felt.state.reserve("blue")) == ["blue1"]
    assert felt.wait().throw("blue1", 9, 9)["blue1"].lie


def test_after_two_passes_the_first_player_must_act():
    felt = Felt([at(die())], [FAR]).wait(2).refuses("must act", "wait")
    assert felt.tip("red1").wait(2).state.side == "blue"


def test_a_player_with_no_other_option_may_pass_again_and_then_the_other_must_act():
    Felt([at(die(green=[], arrows=[]))], [FAR]).wait(3).refuses("must act", "wait")


def test_leaving_a_landed_die_as_it_is_is_not_a_pass():
    assert turns.can_pass(Felt([die()], [FAR]).throw("red1").wait(2).state)


def test_a_maneuver_needs_a_green_dot_and_turns_up_the_face_across_from_it():
    felt = Felt([at(die(green=[{"corner": 2}]), heading=210)], [FAR])
    felt.refuses("no green dot", "tip", "red1", 0).tip("red1", 2)
    # Side 8's corners run anticlockwise, so its third points north-west by north.
    assert (felt.side_up("red1"), felt["red1"].lie.centre) == (1, (-0.577, -1))


@pytest.mark.parametrize(("y", "is_free"), [(-3.45, False), (-3.48, True)])
def test_a_maneuver_may_not_so_much_as_brush_a_die(y, is_free):
    # It reaches two radii ahead, and the other's corner one radius back: 3.464 in all.
    felt = Felt([at(die()), at(die(), 0, y)], [FAR])
    assert (felt.game.refusal(felt.state, a.Maneuver(felt["red1"].id, 0)) is None) == is_free


def test_obstacles_and_the_edge_block_a_maneuver():
    book = {"obstacles": [{"id": "book", "name": "Book", "y": -4.2}]}
    Felt([at(die())], [FAR], table=book).refuses("up against Book", "tip", "red1")
    Felt([at(die(), 0, -27.8)], [FAR]).refuses("edge", "tip", "red1")
    Felt([at(die(), 19.7, 19.7, heading=135)], [FAR], table={"shape": "round"}).refuses("edge", "tip", "red1")


def test_a_call_throws_a_die_of_its_class_which_may_call_in_turn():
    caller = die(effect="call", calls="tank")
    felt = Felt([at(caller), caller, die(9), die(family="gev")], [at(die(), 0, -20)])
    felt.refuses("cannot Call", "throw", "red4", by="red1").throw("red2", 9, 0, by="red1")
    felt.refuses("to act", "throw", "red3", by="red1").throw("red3", -9, 0, by="red2").shoot("red3", "blue1")
    assert (felt.score, felt.state.side) == ((4, 0), "blue")


def test_a_jump_throws_the_same_die_again_and_again():
    felt = Felt([at(die(effect="jump")), at(die(), 9, 9)], [FAR]).refuses("Jump", "throw", "red2", by="red2")
    felt.throw("red1", 5, 0, by="red1").throw("red1", -5, 0, by="red1", side=3)
    assert (felt["red1"].lie.centre, felt.side_up("red1"), felt.active) == ((-5, 0), 3, "red1")


def commanded(felt):
    order = []
    while felt.active:
        order.append(felt.active)
        felt.wait()
    return order


def test_command_all_goes_forward_from_its_own_edge_and_skips_the_immune():
    dice = [at(die(), 0, -5), at(die(), 25, 10), at(die(), 0, 9), at(die(immune="dark_blue"), 9, 0)]
    assert commanded(Felt([*dice, POST], [FAR]).command("red5")) == ["red2", "red3", "red1"]
    assert commanded(Felt([FAR], [*dice, POST]).wait().command("blue5")) == ["blue1", "blue3", "blue2"]


def test_an_ogres_place_in_the_order_is_that_of_its_nearest_corner():
    felt = Felt([at(die(), 9, 1), at(ogre(), heading=180), POST], [FAR])
    assert commanded(felt.command("red3")) == ["red2", "red1"]


def test_a_called_die_acts_before_the_next_command_and_gets_no_flag():
    felt = Felt([at(die(effect="call"), 0, 9), at(die()), die(), POST], [FAR]).command("red4")
    assert commanded(felt.throw("red3", 9, -9, by="red1")) == ["red3", "red2"]
    assert felt.state.side == "blue"


def test_a_commanded_ogre_shoots_and_moves_and_an_ally_that_it_crushes_loses_its_flag():
    felt = Felt([at(ogre()), at(die(), 0, -5), POST], [FAR]).command("red3")
    assert felt.shoot("red1", "blue1", "red").tip("red1").state.side == "blue"


def test_a_die_may_command_the_ally_that_it_sees_but_two_cannot_go_on_for_ever():
    officer = die(None, effect="command", corners=(None,))
    felt = Felt([at(officer), at(officer, 5, 0), at(die(), -20, 0)], [FAR])
    felt.refuses("no ally", "command", "red1", "red3").command("red1", "red2").command("red2", "red1")
    felt.refuses("no Command", "command", "red1", "red2")
