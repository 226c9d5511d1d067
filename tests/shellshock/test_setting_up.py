"""Buying by ECV, placing, starting speeds and reinforcements."""

import pytest

from hexwright.engine.kit.actions import Buy, Done, Sell
from hexwright.model.designs import UnitDesign
from hexwright.rulesets.shellshock import actions as a
from hexwright.rulesets.shellshock import deployment
from hexwright.rulesets.shellshock.kinds import kinds
from tests.shellshock.range import NE, SE, N, Range, at, place, tank, zone


def put(game, path, name="red1", facing=N, **more):
    return game.do(a.Deploy(game[name].id, place(path), facing, **more))


def refuses(game, words, path, name="red1", facing=N, **more):
    return game.refuses(words, "do", a.Deploy(game[name].id, place(path), facing, **more))


@pytest.mark.parametrize(("start", "own", "speed"), [(None, None, 0), ("full", None, 13), ("full", 4, 4)])
def test_the_first_speed(start, own, speed):
    assert Range([at(tank(), speed=own)], options={"start": start} if start else {})["red1"].was == speed


def test_owners_may_choose_the_first_speed_but_nothing_else_of_a_fixed_vehicle():
    game = Range([at(tank())], options={"start": "choice"}).do(Done())
    refuses(game, "that speed", "", speed=14)
    refuses(game, "says where", "N")
    refuses(game, "face that way", "", facing=NE)
    refuses(game, "how the turrets", "", turrets=(("turret", 1),))
    assert put(game, "", speed=13).do(Done()).speeds() == list(range(5, 14))


def test_a_vehicle_is_placed_in_its_zone_where_it_can_stand_alone():
    terrain = {"N": "building", "N2": "deep_water"}
    game = Range([tank(), at(tank(), "N3")], force={"zone": zone("", "N", "N2", "N3")}, terrain=terrain)
    for words, path in (("outside", "S"), ("terrain", "N"), ("terrain", "N2"), ("is there", "N3")):
        refuses(game, words, path)
    refuses(game.refuses("yet to be placed", "do", Done()), "no such turret", "", turrets=(("arm", 1),))
    assert put(game, "", facing=NE, turrets=(("turret", 1),)).do(Done())["red1"].bearing("turret") == SE


def test_one_that_starts_at_a_road_speed_is_placed_on_pavement():
    game = refuses(Range([(tank(), {"stats": {"speed": 14}})], road=("N", "N2")), "on pavement", "")
    assert set(deployment.sites(game.state, game["red1"])) == {place("N"), place("N2")}


def test_a_limit_caps_the_ecv_in_a_zone():
    limit = {"zone": zone("", "N"), "measure": "ecv", "most": 150}
    game = put(Range([tank(), tank()], force={"limits": [limit]}), "")
    assert put(refuses(game, "limit", "N", "red2"), "N")["red1"].at == place("N")


def test_armies_are_bought_by_ecv():
    game = Range([at(tank())], force={"budgets": [{"id": "ecv", "currency": "ecv", "amount": 200}]})
    order = Buy("red", "ecv", "red1")
    game.do(order).do(order).refuses("would cost 300", "do", order)
    assert len(deployment.owed(game.do(Sell(game.state.mustered)).state)) == 1


@pytest.mark.parametrize("may_wait", [True, False])
def test_a_reinforcement_enters_at_the_edge_in_its_turn_and_then_moves(may_wait):
    arrival = {"turn": 2, "may_wait": may_wait}
    game = Range([tank()], force={"arrival": arrival, "zone": zone("S3", "S4", "S4 SE")}).next_turn()
    assert (game.state.turn, game.state.phase) == (2, "entry")
    assert (game.game.refusal(game.state, Done()) is None) == may_wait
    put(put(refuses(game, "edge of the map", "S3"), "S4 SE"), "S4").do(Done())
    assert game.move("red1", 2, "FF")["red1"].at == place("S2")


@pytest.mark.parametrize(
    ("name", "short"),
    [("Badger Assault Gun", "Badger"), ("M1 Wolverine", "M1 Wolve"), ("Big Cat", "Big Cat")],
)
def test_a_designs_name_is_cut_at_a_word_for_its_counter(name, short):
    assert kinds((UnitDesign(id="own", name=name, like="mastiff"),)).types["own"].short == short
