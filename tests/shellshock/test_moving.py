"""Speed, costs, turns, roads, water and exits."""

import pytest

from hexwright.rulesets.shellshock.driving import Drive
from tests.shellshock.range import NE, NW, SE, SW, N, Range, S, at, item, place, tank, walker, zone

ROAD = [f"N{hexes}" for hexes in range(20)]


def lone(sheet=None, speed=0, **fields):
    return Range([at(sheet or tank(), speed=speed)], **fields)


@pytest.mark.parametrize(("was", "least", "most"), [(0, -7, 7), (1, 0, 8), (9, 1, 13), (13, 5, 13)])
def test_it_gains_up_to_7_loses_up_to_8_and_reverses_only_from_a_standstill(was, least, most):
    game = lone(speed=was)
    assert game.speeds() == list(range(least, most + 1))
    game.refuses("it can go from", "move", "red1", most + 1)
    game.refuses("standstill" if was == 1 else "it can go from", "move", "red1", least - 1)


def test_the_speed_is_kept_for_the_next_turn():
    game = lone().move("red1", 3, "FFF").next_turn()
    assert (game["red1"].at, game.speeds()) == (place("N3"), list(range(11)))


def test_in_reverse_it_must_stop_before_it_goes_forward():
    game = lone().refuses("both forward and in reverse", "move", "red1", -4, "BF")
    game.move("red1", -4, "BB").next_turn()
    assert (game["red1"].at, game["red1"].facing, game.speeds()) == (place("S2"), N, list(range(-11, 1)))
    assert 1 in game.next_turn().speeds()


def test_one_with_no_backward_cost_has_no_reverse():
    assert min(lone(tank(movement=[1, 0, 0, 0, 0, 0])).speeds()) == 0


def test_it_travels_neither_less_nor_more_than_its_speed():
    lone().refuses("has 1 movement left", "move", "red1", 3, "FF").refuses(
        "costs 1", "move", "red1", 3, "FFFF"
    )


@pytest.mark.parametrize(
    ("step", "to", "cost"),
    [("F", "N", 1), ("E", "NE", 2), ("Q", "NW", 2), ("D", "SE", -4), ("Z", "SW", -4), ("B", "S", -2)],
)
def test_a_walker_pays_by_direction_and_keeps_its_facing(step, to, cost):
    game = lone(walker()).refuses("That hex costs", "move", "red1", cost - cost // abs(cost), step * 2)
    game.move("red1", cost, step)
    assert (game["red1"].at, game["red1"].facing, game.told("move")[0].points) == (place(to), N, 0)


def test_a_cost_of_0_bars_a_direction_or_a_terrain():
    game = lone(tank(terrain={"clear": 1, "trees": 0}), terrain={"N": "trees", "NE": "building"})
    game.refuses("that direction", "move", "red1", 4, "Q")
    game.refuses("that terrain", "move", "red1", 7, "F").refuses("that terrain", "move", "red1", 7, "RF")


@pytest.mark.parametrize(
    ("terrain", "cost"),
    [
        ("clear", 1),
        ("pavement", 1),
        ("rough", 2),
        ("trees", 4),
        ("level_1", 2),
        ("level_2", 3),
        ("shallow_water", 3),
    ],
)
def test_terrain_multiplies_the_cost_of_the_direction(terrain, cost):
    game = lone(terrain={"N": terrain, "S": terrain})
    for speed, step, paid in ((9, "ahead", cost), (-9, "back", 2 * cost)):
        assert Drive(game.state, game["red1"], speed).follow([step])[-1].points == 9 - paid


def test_with_too_little_left_for_the_next_hex_it_stops_short_and_keeps_its_speed():
    game = lone(terrain={"N2": "trees"}).refuses("costs 4, and it has 3", "move", "red1", 4, "FF")
    assert game.move("red1", 4, "F").next_turn()["red1"].was == 4


@pytest.mark.parametrize("obstacle", ["building", "deep_water", "friend", "edge"])
def test_one_that_comes_up_against_something_halts(obstacle):
    friends = [at(tank(), "S4"), at(tank(), "N26 SE")] if obstacle == "friend" else []
    start, terrain = (
        "S3" if obstacle == "edge" else "S2",
        {} if obstacle in ("friend", "edge") else {"S4": obstacle},
    )
    game = Range([at(tank(), start, S), *friends[:1]], [at(tank(), "N26"), *friends[1:]], terrain=terrain)
    assert game.move("red1", 5, "F").next_turn()["red1"].was == 0


def test_at_speed_9_it_goes_4_hexes_between_turns_and_pays_nothing_for_them():
    game = lone(speed=9).refuses("must go 4 hexes", "move", "red1", 9, "RFFFL")
    game.refuses("must go 4 hexes", "move", "red1", 9, "RR").move("red1", 9, "RFFFFLFFFFLF")
    assert (game["red1"].at, game["red1"].facing) == (place("NE4 N4 NW"), NW)


def test_the_hexes_since_the_last_turn_carry_over():
    game = lone().move("red1", 6, "FFFFRFF").next_turn()
    game.refuses("must go 3 hexes", "move", "red1", 6, "L").move("red1", 6, "FLFFFFF")
    assert game["red1"].at == place("N9 NE3")


def test_a_sidestep_does_not_count_towards_a_turn():
    lone(walker()).refuses("must go 2 hexes", "move", "red1", 5, "LFER")


def test_at_a_standstill_it_turns_as_it_likes():
    assert lone().move("red1", 0, "RRRR")["red1"].facing == SW


def test_a_free_facing_is_one_more_turn_at_the_end_of_the_move():
    lone().refuses("must go 2 hexes", "move", "red1", 4, "FFFRFR")
    game = lone(walker()).refuses("must go 2 hexes", "move", "red1", 4, "FFFRFRR")
    game.refuses("must go 2 hexes", "move", "red1", 4, "RFRFFF").move("red1", 4, "FFFRFR")
    assert game["red1"].facing == SE


def test_turrets_are_announced_at_the_end_and_then_turn_with_the_hull():
    game = lone().refuses("no such turret or facing", "move", "red1", turret=6)
    assert game.move("red1", 0, "R", turret=2)["red1"].bearing("turret") == S
    assert game.next_turn().move("red1", 0, "LL")["red1"].bearing("turret") == NE


@pytest.mark.parametrize("ground", [{"road": ROAD}, {"terrain": dict.fromkeys(ROAD, "pavement")}])
def test_road_speed_is_for_pavement(ground):
    game = lone(speed=13, **ground)
    assert max(game.speeds()) == 16
    game.refuses("stay on pavement", "move", "red1", 14, "RF").move("red1", 16, "F" * 16).next_turn()
    assert game.move("red1", 16, "FFF").next_turn()["red1"].was == 0


def test_a_road_ignores_what_it_crosses_but_only_along_it():
    game = lone(road=ROAD, terrain={"N": "trees", "N2": "deep_water"}).move("red1", 2, "FF")
    assert (game["red1"].at, game.next_turn()["red1"].fate) == (place("N2"), "on_map")
    Range([at(tank(), "NE", NW)], road=ROAD, terrain={"N": "trees"}).refuses(
        "costs 4", "move", "red1", 1, "F"
    )


@pytest.mark.parametrize(
    ("fitted", "lost", "water", "fate"),
    [
        (None, False, "shallow_water", "on_map"),
        (None, False, "deep_water", "destroyed"),
        ("pontoons", False, "deep_water", "on_map"),
        ("pontoons", True, "deep_water", "destroyed"),
        ("pontoons", True, "shallow_water", "on_map"),
        ("sealing", False, "deep_water", "on_map"),
        ("sealing", True, "deep_water", "destroyed"),
        ("sealing", True, "shallow_water", "destroyed"),
    ],
)
def test_water(fitted, lost, water, fate):
    game = lone(walker(fitted=[item("E", fitted or "other")]), terrain={"N": water})
    game["red1"].hits = game["red1"].felt = {"E": int(lost)}
    game.move("red1", 1, "F")
    assert (game["red1"].fate, game["red1"].wreck) == (fate, False)
    assert game.state.standard_points("blue") == 100 * (fate == "destroyed")


@pytest.mark.parametrize(("lost", "fate", "points"), [(False, "escaped", 0), (True, "destroyed", 100)])
def test_it_leaves_the_map_only_by_an_exit(lost, fate, points):
    way_out = {"id": "out", "name": "Out", "zone": zone("S4"), "lost": lost}
    Range([at(tank(), "S4 SE", S)], exits=[way_out]).refuses("cannot leave", "move", "red1", 1, "F")
    game = Range([at(tank(), "S3", S)], exits=[way_out]).move("red1", 5, "FF")
    assert (game["red1"].fate, game.state.standard_points("blue")) == (fate, points)


def test_an_exit_admits_only_those_that_it_names():
    way_out = {"id": "out", "name": "Out", "zone": zone("S4"), "units": {"side": "blue"}}
    Range([at(tank(), "S4", S)], exits=[way_out]).refuses("cannot leave", "move", "red1", 1, "F")


def test_a_force_may_be_held_until_a_turn():
    game = lone(force={"moves_from": 2})
    assert (game.speeds(), max(game.next_turn().speeds())) == ([0], 7)


def test_a_marker_goes_to_whoever_last_ended_a_move_on_it():
    game = lone(markers=[{"id": "flag", "name": "Flag", "at": zone("N2")["hexes"][0], "held_by": "blue"}])
    assert game.move("red1", 3, "FFF").next_turn().next_turn().state.ledger.flags["flag"].holder == "blue"
    game.move("red1", -2, "B").next_turn().next_turn().move("red1", 1, "F").next_turn()
    assert game.state.ledger.flags["flag"].holder == "red"


@pytest.mark.parametrize(("path", "wins"), [("N", True), ("NE", False)])
def test_a_zone_is_reached_by_passing_through(path, wins):
    there = {"kind": "units", "quantifier": "any", "units": {"reached": zone(path)}, "state": "on_map"}
    game = lone(victory={"ends": [there]}).move("red1", 3, "FFF")
    assert bool(game.state.result) == wins


def test_nothing_follows_a_free_facing():
    lone(walker(), terrain={"NW": "building"}).refuses("ends the move", "move", "red1", 4, "LLF")


def test_there_is_no_road_speed_in_reverse():
    game = lone(road=ROAD)
    game["red1"].was = -13
    assert game.speeds() == list(range(-13, -4))
