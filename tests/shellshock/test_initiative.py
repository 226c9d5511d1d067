"""Chits, the red chit's interruption, and initiative in shares."""

import pytest

from hexwright.engine.kit.actions import Done
from hexwright.rulesets.shellshock import actions as a
from hexwright.rulesets.shellshock import initiative, movement
from hexwright.rulesets.shellshock.state import RED
from tests.shellshock.range import HEADS, SE, SURE, Range, S, at, place, tank, weapon


def army(count, row=""):
    return [at(tank(), f"{row} NE{number}") for number in range(count)]


def test_the_side_with_fewer_units_picks_first_and_then_they_alternate():
    game = Range(army(3), army(2, "N20"))
    assert (game.state.side, game.state.drawn, initiative.bag(game.state)) == ("blue", 1, [1, 2, 3, 4, RED])
    game.do(a.Assign(game["blue2"].id), [3])
    assert (game.state.side, game.state.drawn) == ("red", 4)
    game.do(a.Assign(game["red3"].id)).ready()
    chits = {unit.origin: unit.chit for unit in game.state.fielded()}
    assert chits == {"blue2": 1, "red3": 4, "blue1": 2, "red1": 3, "red2": RED}


@pytest.mark.parametrize(("roll", "first"), [(1, "red"), (2, "blue")])
def test_a_tie_for_the_first_pick_is_rolled_for(roll, first):
    assert Range(army(2), army(2, "N20"), chits=[roll]).state.side == first


def test_a_chit_goes_to_one_of_the_pickers_own_that_has_none():
    game = Range(army(3), army(3, "N20"))
    game.do(a.Assign(game["red1"].id)).do(a.Assign(game["blue1"].id))
    for action in (a.Assign(game["red1"].id), a.Assign(game["blue2"].id), Done(), a.Move(1, 0)):
        assert game.game.refusal(game.state, action).rule == "initiative"


def test_vehicles_move_once_each_in_the_order_of_their_chits():
    game = Range(army(2), army(2, "N20"))
    game.refuses("not that vehicle's turn", "move", "red2").refuses("Every vehicle", "do", Done())
    game.move("red1").refuses("not that vehicle's turn", "move", "red1").move("blue1").move("red2")
    assert game.names(movement.movers(game.state)) == ["blue2"]


def test_the_red_chit_may_go_before_its_own_sides_vehicle():
    game = Range(army(2), army(2, "N20")).move("red1")
    assert game.names(movement.movers(game.state)) == ["blue1", "blue2"]
    game.move("blue2").move("blue1").plot("red2", 1, "F")
    assert game["red2"].moved


def crossing():
    """Red is about to drive north across the front of Blue, who has the red chit."""
    return Range([at(tank())], [at(tank(), "N3 NW", SE)]).plot("red1", 5, "FFFFF")


def test_the_red_chit_hears_the_speed_but_not_the_path():
    game = crossing()
    assert (game.state.side, game["red1"].speed, game["red1"].at) == ("blue", 5, place(""))
    assert game.game.view(game.state, "blue").plot == a.Move(game["red1"].id, 5)
    assert game.game.view(game.state, "red").plot.steps == ("ahead",) * 5
    assert [each.type for each in game.game.shown(game.state, "blue", game.events)] == ["announce"]


def test_the_red_chit_interrupts_a_move_which_then_goes_on_at_its_announced_speed():
    game = crossing().do(a.Wait(2))
    assert (game.state.side, game["red1"].at) == ("blue", place("N2"))
    game.move("blue1", 1, "F")
    assert [each.side for each in game.told("phase")] == ["blue", "red"]
    assert (game["blue1"].at, game.speeds()) == (place("N3"), [5])
    game.refuses("announced a speed of 5", "move", "red1", 2).refuses("in the way", "move", "red1", 5, "FFF")
    game.refuses("0 movement left", "move", "red1", 5, "RFFFF").move("red1", 5, "RFFF")
    assert game["red1"].at == place("N2 NE3")


def test_a_red_chit_that_waits_moves_last():
    game = crossing().refuses("a hex or more", "do", a.Wait(0)).do(a.Wait())
    assert (game["red1"].at, game.names(movement.movers(game.state))) == (place("N5"), ["blue1"])
    assert [each.side for each in game.told("phase")] == ["blue"]
    game.refuses("Only the red chit waits", "do", a.Wait())


def test_the_red_chit_cannot_ram_a_vehicle_in_the_middle_of_its_move():
    crossing().do(a.Wait(3)).refuses("has moved", "move", "blue1", 3, ram="red1")


def test_chits_are_picked_afresh_each_turn_with_one_fewer_for_each_loss():
    game = Range([at(tank(weapon("L", "99/0/0"))), at(tank(), "NE")], [at(tank(), "N5", S), *army(2, "N20")])
    game.settle().fire(*SURE, HEADS).next_turn()
    assert {unit.chit for unit in game.state.fielded()} == {None}
    assert initiative.bag(game.state) == [1, 2, 3, RED]


@pytest.mark.parametrize(
    ("share", "moves"), [("halves", "rrrbbrrb"), ("thirds", "rrbrrbrb"), ("fourths", "rrbrrbrb")]
)
def test_in_shares_each_side_in_turn_moves_at_least_that_part_rounded_up(share, moves):
    game, made = Range(army(5), army(3, "N20"), options={"initiative": share}), ""
    while game.state.turn == 1 and (movers := movement.movers(game.state)):
        if game.game.refusal(game.state, Done()):
            made += game.move(movers[0].origin)[movers[0].origin].side[0]
        else:
            game.do(Done())
    assert made == moves


@pytest.mark.parametrize(("share", "owed"), [("halves", 2), ("thirds", 2), ("fourths", 1)])
def test_in_shares_a_side_may_move_more_and_the_chits_say_who_is_first(share, owed):
    game = Range(army(1), army(4, "N20"), options={"initiative": share}, chits=[2])
    game.refuses(f"at least {owed} more", "do", Done())
    for name in ("blue4", "blue1", "blue3", "blue2"):
        game.move(name)
    assert game.names(movement.movers(game.state)) == ["red1"]
