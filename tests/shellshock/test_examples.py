"""The examples that the rules print, corrected where they contradict the rules."""

import pytest

from hexwright.engine.places import DISTANCE
from hexwright.model.shellshock.sheet import RecordSheet
from hexwright.rulesets.shellshock import damage, gunnery
from hexwright.rulesets.shellshock.driving import Drive
from tests.shellshock.range import (
    HEADS,
    NE,
    NW,
    SE,
    SURE,
    SW,
    TAILS,
    N,
    Range,
    S,
    at,
    defense,
    duel,
    item,
    place,
    walker,
    weapon,
)


@pytest.mark.parametrize(
    ("facing", "armor", "left", "internal", "lines"),
    [
        (S, "front", 6, (0, 4, 2), 4),
        (SE, "right", 0, (1, 4, 3), 6),
        (SW, "left", 0, (1, 4, 3), 6),
        (NE, "right", 0, (1, 4, 4), 6),
        (NW, "left", 0, (1, 4, 4), 6),
        (N, "rear", 0, (7, 4, 5), None),
    ],
)
def test_19_8_7_on_each_side(facing, armor, left, internal, lines):
    game = duel(walker(weapon("L", "19/8/7")), facing=facing).fire(*SURE, HEADS, *[7] * bool(lines))
    assert (game["blue1"].armor[armor], game.told("strike")[0].internal) == (left, internal)
    assert sum(game["blue1"].armor.values()) == 73 - min(19, getattr(game["blue1"].sheet.armor, armor))
    assert (len(game["blue1"].crossed), game["blue1"].doomed) == (lines or 0, lines is None)


def test_the_weapons_that_hit_are_added_up_on_one_coin():
    guns = weapon("L", "30/9/9", low := "9/3/3", low), weapon("N", "30/9/9", low := "10/5/4", low)
    game = duel(walker(*guns)).fire(*SURE, TAILS, 7, letters="L N")
    assert [(each.band, each.dsp) for each in game.told("strike")] == [("low", (19, 8, 7))]
    assert game.dice.faces == [10, 10, 2, 20]


def test_four_lines_from_a_roll_of_7():
    game = duel(walker(weapon("L", "19/8/7"))).fire(*SURE, HEADS, 7)
    assert game["blue1"].crossed == {7, 8, 9, 10}
    assert game["blue1"].hits == dict.fromkeys("IDGPFN", 1)


def test_6_4_4_does_nothing_inside():
    game = duel(walker(weapon("L", "6/4/4"))).fire(*SURE, HEADS)
    assert (game["blue1"].armor["front"], game["blue1"].hits) == (19, {})


def test_a_roll_of_8_hits_with_what_needs_5_and_misses_with_what_needs_9():
    guns = walker(weapon("L", "3/0/0"), weapon("N", "1/0/0", against="small_arms"))
    game = duel(guns, walker(defense=defense(ballistic=8, small_arms=12))).fire(4, 4, HEADS, letters="L N")
    (shot,) = game.told("fire")
    assert (shot.needs, shot.hits, game["blue1"].armor["front"]) == ((5, 9), (True, False), 22)


def test_at_speed_9_it_turns_every_4_hexes_and_is_6_kreigs_short_for_a_tbe_10():
    tbe = weapon("L", "12/0/0", against="energy", kreigs=10)
    game = Range([at(walker(tbe, weapon("N")), speed=9)])
    assert Drive(game.state, game["red1"], 9).turn_number == 4
    game.move("red1", 9, "F" * 9).settle()
    assert game["red1"].kreigs == 4
    game.refuses("needs 10 kreigs, and red1 is 6 short", "fire")


def test_skill_3_and_a_computer_of_2_are_worth_5():
    assert duel(walker(fitted=[item("H", "computer", serves="gunner", bonus=2)])).needs() == (15 - 5,)


@pytest.mark.parametrize(("feet", "hexes", "harder"), [(2640, 60, 5), (5280, 120, 10)])
def test_half_a_mile_and_a_mile(feet, hexes, harder):
    game, away = duel(), DISTANCE[place(f"N{feet // 44}") - place("")]
    assert (away, gunnery.defense(game.state, game["blue1"], "ballistic", 0, away)) == (hexes, 15 + harder)


def test_spreadfire_of_1_weakens_each_weapon():
    guns = walker(weapon("L", "4/2/1", spreadfire=True), weapon("N", "5/0/0", spreadfire=True))
    game = duel(guns).fire(*SURE, 1, HEADS, letters="L N", spread=1)
    assert game.told("strike")[0].dsp == (7, 1, 0)


def test_the_internal_amount_chart():
    sheet = RecordSheet.model_validate(walker())
    found = [damage.lines(sheet, points) for points in range(16)]
    assert found == [0, 0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 8, 9, None, None]
