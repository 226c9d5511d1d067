"""Hits, what they break, rams, and the aftermath."""

import pytest

from hexwright.engine.kit.actions import Done
from hexwright.engine.kit.scorer import KitScorer
from hexwright.rulesets.shellshock import gunnery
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
    duel,
    item,
    place,
    rounds,
    spot,
    tank,
    walker,
    weapon,
)

# By the lines that each crosses off: the shock exceeds the threshold of 4 by 2, 3 and 6.
LINES = {1: "0/6/0", 2: "0/7/0", 4: "0/10/0"}
KILLER = weapon("L", "99/0/0")


def only(*letters):
    """A chart with these in its first row, and nothing else."""
    return [letters, *[()] * 19]


def shot(blue=None, *rows, lines=1, then=(), gun=None, **fields):
    """Red has hit in each of so many turns, and the last has yet to end."""
    game = duel(walker(weapon("L", LINES[lines], **gun or {})), blue, **fields)
    for number, row in enumerate(rows):
        if number:
            game.next_turn().settle()
        game.fire(*SURE, HEADS, row, *then)
    return game


def test_armor_wears_away_but_shock_and_penetration_stay():
    game = duel(walker(weapon("L", "13/4/5"))).fire(*SURE, HEADS)
    assert (game["blue1"].armor["front"], game.told("strike")[0].internal) == (12, (0, 0, 0))
    game.next_turn().settle().fire(*SURE, HEADS)
    assert (game["blue1"].armor["front"], game.told("strike")[0].internal) == (0, (1, 0, 0))
    assert game["blue1"].crossed == set()


def test_each_volley_is_measured_alone():
    guns = walker(weapon("L", "0/4/5"), weapon("N", "0/4/5", section="body"))
    game = duel(guns).fire(*SURE, HEADS).fire(*SURE, HEADS, letters="N", gunner="pilot")
    assert game.told("strike")[0].internal == (0, 0, 0)


def test_a_scenario_may_wear_the_armor_beforehand():
    assert Range([at(tank(), damage={"left_armor": 7})])["red1"].armor["left"] == 11


def test_rows_go_on_from_20_to_1():
    assert shot(None, 19, lines=4)["blue1"].crossed == {19, 20, 1, 2}


def test_crossed_rows_are_not_counted():
    assert shot(None, 8, 7, lines=2).told("internal")[0].rows == (7, 10)


def test_an_engine_of_two_hits_takes_one_from_each_volley_even_in_a_crossed_row():
    game = shot(walker(locations=[["B"], ["B"], *[()] * 18]), 1, lines=2)
    assert (game["blue1"].hits, game.told("internal")[0].destroyed) == ({"B": 1}, ())
    game.next_turn().settle().fire(*SURE, HEADS, 2)
    assert (game.told("internal")[0].rows, game.told("internal")[0].destroyed) == ((3, 4), ("B",))
    game.next_turn()
    assert (game.speeds("blue1"), game["blue1"].kreigs) == ([0], 0)
    game.move("red1").refuses("no longer turn", "move", "blue1", 0, "L")


@pytest.mark.parametrize(("hits", "top"), [(1, 7), (2, 0)])
def test_a_tread_takes_two_hits_and_without_it_the_vehicle_can_only_rotate(hits, top):
    game = shot(tank(locations=only("aa")), *[1] * hits).next_turn()
    assert max(game.speeds("blue1")) == top
    assert game.move("red1").move("blue1", 0, "LL")["blue1"].facing == NE


def test_a_hit_turret_is_locked_and_still_fires():
    game = shot(walker(locations=only("J")), 1).next_turn().move("red1")
    game.refuses("locked", "move", "blue1", turret=1).move("blue1", turret=0).do(Done())
    assert game.needs(name="blue1", target="red1") == (12,)


@pytest.mark.parametrize(("letter", "words"), [("L", "destroyed"), ("M", "ammunition"), ("O", "crew member")])
def test_what_is_destroyed_works_until_the_turn_ends(letter, words):
    blue = walker(weapon(bins=[rounds()]), weapon("N"), locations=only(letter))
    reply = {"letters": "LM", "name": "blue1", "target": "red1"}
    game = shot(blue, 1, then=(1, 1) if letter == "M" else ()).fire(1, 1, **reply)
    game.settle().do(Done()).refuses(words, "fire", **reply)


@pytest.mark.parametrize(
    ("letter", "guard", "fire", "attacker", "explodes"),
    [
        ("C", None, False, 5, False),
        ("C", None, False, 6, True),
        ("M", None, False, 6, True),
        ("C", "halon", False, 7, False),
        ("C", "halon", False, 8, True),
        ("M", "bin", False, 7, False),
        ("C", "bin", False, 6, True),
        ("C", None, True, 3, False),
        ("M", None, True, 4, True),
    ],
)
def test_fuel_and_ammunition_explode_if_the_attacker_beats_the_defenders_5(
    letter, guard, fire, attacker, explodes
):
    fitted = [item("C", "fuel"), item("K", "suppressor" if guard == "halon" else "other")]
    blue = walker(weapon(bins=[rounds(protected=guard == "bin")]), fitted=fitted, locations=only(letter))
    game = shot(blue, 1, then=(attacker, 5), gun={"incendiary": fire})
    assert (game.dice.faces[-2:], game["blue1"].doomed) == ([10, 10], explodes)


def test_an_empty_bin_does_not_explode():
    game = duel(walker(weapon("L", LINES[1])), walker(weapon(bins=[rounds()]), locations=only("M")))
    game["blue1"].rounds = {"M": 0}
    assert not game.fire(*SURE, HEADS, 1).told("ignite")


def test_a_destroyed_vehicle_fires_back():
    game = duel(walker(KILLER), walker(KILLER, ecv=70)).fire(*SURE, HEADS)
    assert (game["blue1"].fate, game.state.result) == ("on_map", None)
    game.fire(*SURE, HEADS, name="blue1", target="red1")
    assert game["red1"].wreck and game["blue1"].wreck
    assert (game.state.result.winner, game.state.result.points) == ("blue", {"red": 70, "blue": 100})


def test_the_kill_goes_to_the_side_that_made_it():
    game = Range([at(walker(KILLER))], [at(tank(), "N2", SE)], green=[at(walker(KILLER), "N4", S)])
    game.settle().fire(*SURE, HEADS).fire(*SURE, HEADS, name="green1")
    assert game.state.scored == {"red": 100}
    earned = [KitScorer().standard_points(game.state, side) for side in ("red", "green")]
    assert earned == [[(f"{game['blue1'].kind.name} destroyed", 100)], []]


@pytest.mark.parametrize(
    ("lost", "cause"), [("A", None), ("AO", "crewless"), ("L", None), ("AL", "helpless"), ("LO", None)]
)
def test_one_that_can_neither_move_nor_fire_is_a_wreck(lost, cause):
    game = shot(walker(locations=only(*lost)), 1).do(Done())
    assert [each.cause for each in game.told("destroy")] == [cause] * bool(cause)
    assert game["blue1"].wreck == bool(cause)


def test_a_floater_that_loses_its_pontoons_sinks():
    floater = walker(fitted=[item("E", "pontoons")], locations=only("E"))
    game = shot(floater, 1, terrain={"N5": "deep_water"}).do(Done())
    assert [(each.cause, each.by) for each in game.told("destroy")] == [("drowned", "red")]


@pytest.mark.parametrize(("guard", "holder"), [("N26", "red"), ("N2", "blue")])
def test_a_marker_under_a_wreck_goes_to_the_only_side_beside_it(guard, holder):
    flag = {"id": "flag", "name": "Flag", "at": spot("N")}
    game = Range([at(walker(KILLER))], [at(tank(), "N"), at(tank(), guard)], markers=[flag]).settle()
    assert game.state.ledger.flags["flag"].holder == "blue"
    assert game.fire(*SURE, HEADS).next_turn().state.ledger.flags["flag"].holder == holder


def charge(red=None, facing=S, speed=0, **fields):
    """Blue has moved, and stands two hexes north of Red, whose last speed was 9."""
    start = f"{('S', 'SW', 'NW', 'N', 'NE', 'SE')[facing]}{speed} N2"
    blue = at(walker(ram={"damage": 2}), start, facing)
    game = Range([at(red or walker(), speed=9)], [blue], chits=[2], **fields)
    return game.move("blue1", speed, "F" * speed)


@pytest.mark.parametrize(
    ("facing", "theirs", "blow", "side", "back"),
    [
        # 1.04/1.04/0.56 for each point of 5, 8, 4 and 5; and 2/0/0 in return.
        (S, 0, (5, 5, 2), "front", 10),
        (S, 3, (8, 8, 4), "front", 16),
        (N, 1, (4, 4, 2), "rear", 8),
        (SE, 3, (5, 5, 2), "right", 10),
    ],
)
def test_a_ram_is_by_the_speed_at_which_they_meet_and_is_returned(facing, theirs, blow, side, back):
    game = charge(facing=facing, speed=theirs).plot(
        "red1", 5, "F", ram="blue1", rolls=[5, 6, *[7] * (blow[1] > 5)]
    )
    assert [(each.dsp, each.armor) for each in game.told("strike")] == [(blow, side), ((back, 0, 0), "front")]
    assert (game["red1"].at, game.next_turn()["red1"].was) == (place("N"), 0)


def test_a_ram_plate_spares_the_rammer_and_a_miss_spares_both():
    plated = charge(walker(fitted=[item("K", "ram_plate")])).plot("red1", 4, "F", ram="blue1", rolls=[5, 6])
    assert [each.unit for each in plated.told("strike")] == [plated["blue1"].id]
    assert not charge().plot("red1", 4, "F", ram="blue1", rolls=[5, 5]).told("strike")


@pytest.mark.parametrize(("piloting", "gunnery", "need"), [(3, 9, 11), (5, None, 9), (1, 3, 11)])
def test_only_piloting_above_the_msrp_helps_a_ram(piloting, gunnery, need):
    crew = [PILOT | {"piloting": piloting, "gunnery": gunnery}, GUNNER]
    game = charge(walker(crew=crew)).plot("red1", 4, "F", ram="blue1", rolls=[1, 1])
    assert game.told("fire")[0].needs == (need,)


def test_a_pilot_who_rams_neither_fires_nor_spots_anything_else_but_the_gunner_may():
    game = charge(walker(weapon("L"), weapon("N", section="body"), fitted=LINK))
    game.plot("red1", 4, "F", ram="blue1", rolls=[1, 1]).do(Done())
    game.refuses("who rams", "fire", letters="N", gunner="pilot")
    red = game["red1"]
    assert [gunnery.is_free_for(red, each, red) for each in red.crew] == [False, True]
    assert game.needs() == (12,)


def test_it_rams_only_an_enemy_that_has_moved_into_whose_hex_it_could_go():
    Range([at(tank())], [at(tank(), "N")]).refuses("has moved", "move", "red1", 1, ram="blue1")
    charge().refuses("could enter", "move", "red1", 1, "F", ram="blue1")
    charge(tank(), terrain={"N2": "trees"}).refuses("could enter", "move", "red1", 4, "F", ram="blue1")
    charge(terrain={"N2": "deep_water"}).refuses("could enter", "move", "red1", 4, "F", ram="blue1")
    friends = Range([at(tank(), "N"), at(tank())]).move("blue1").move("red1")
    friends.refuses("only an enemy", "move", "red2", 1, ram="red1")


def test_a_target_that_reverses_towards_the_rammer_adds_its_speed():
    game = Range([at(walker())], [at(walker(), "N3")], chits=[2]).move("blue1", -2, "B")
    assert game.plot("red1", 2, "F", ram="blue1", rolls=[5, 6]).told("strike")[0].dsp == (4, 4, 2)


def test_a_walker_that_rams_with_a_sidestep_takes_the_return_on_that_flank():
    game = Range([at(walker())], [at(walker(), "NW")], chits=[2]).move("blue1")
    assert game.plot("red1", 2, ram="blue1", rolls=[5, 6]).told("strike")[1].armor == "left"


def test_a_lucky_ram_is_doubled_but_not_its_return():
    game = charge(options={"lucky": True}).plot("red1", 2, "F", ram="blue1", rolls=[10, 10, 1, 1])
    assert [each.dsp for each in game.told("strike")] == [(4, 4, 2), (4, 0, 0)]


def test_incendiary_rounds_help_as_an_incendiary_weapon_does():
    red = walker(weapon("L", LINES[1], bins=[rounds(incendiary=True)]))
    game = duel(red, walker(fitted=[item("C", "fuel")], locations=only("C")))
    assert game.fire(*SURE, HEADS, 1, 4, 5, letters="LM")["blue1"].doomed


@pytest.mark.parametrize(("kreigs", "wrecked"), [(0, False), (1, True)])
def test_without_fuel_it_stops_at_once_and_has_no_kreigs(kreigs, wrecked):
    blue = walker(weapon(kreigs=kreigs), fitted=[item("C", "fuel")], locations=only("C"))
    game = Range([at(walker(weapon("L", LINES[1])))], [at(blue, "N5")]).move("red1").move("blue1", 2, "FF")
    game.fire(*SURE, HEADS, 1, 1, 1)
    assert (game["blue1"].wreck, game["blue1"].speed, game["blue1"].kreigs) == (wrecked, 0, 0)
