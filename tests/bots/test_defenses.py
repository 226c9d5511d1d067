"""The three defenses of the 1986 manual."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from hexwright import load
from hexwright.engine.match import Match
from hexwright.engine.places import DISTANCE
from hexwright.model import library
from hexwright.rulesets.ogre import OGRE, setup
from hexwright.rulesets.ogre.actions import Attack, EndPhase, Ram
from tests.rules.table import table

DEFENSES = ["howitzer", "gev", "mixed"]
LONG = ("." * 9,) * 22
_POST_LOST = {"kind": "units", "quantifier": "all", "units": {"unit": "red1"}, "state": "destroyed"}
# Red defends the first of its units.
MISSION = {"levels": [{"id": "blue", "name": "Blue", "winner": "blue", "when": _POST_LOST}]}
UNARMED = {"main": 0, "secondary": 0, "missile": 0}


def set_up(name, afresh=False, **values):
    match = Match(OGRE, load("basic", (), values), 0)
    bots = {"attacker": match.bot("attacker"), "defender": match.bot("defender", name)}
    while match.status.turn == 0:
        side = match.status.side
        player = match.bot(side, name) if afresh else bots[side]
        match.apply(player.decide(match.view(side)))
    return match.state


def force(state):
    counts = Counter()
    for unit in state.fielded["defender"]:
        counts[unit.type] += unit.count
    return counts


def labels(state, kind):
    return [state.ground.label(unit.at) for unit in state.fielded["defender"] if unit.type == kind]


def defense(ogre, *guards):
    return table(["command_post 0501", *guards], [f"ogre_mk3 {ogre}"], LONG, victory=MISSION)


def bot(game, name="mixed", **settings):
    return OGRE.bots[name](game.game, "red", Random(0), **settings)


def test_the_mixed_force_is_the_manuals_and_stands_in_its_order():
    state, armor = set_up("mixed"), {"howitzer": 2, "heavy_tank": 2, "missile_tank": 2, "gev": 4}
    assert force(state) == {"command_post": 1, "infantry": 20, **armor}
    order = ["gev", "heavy_tank", "missile_tank", "howitzer", "command_post"]
    rows = [sum(int(at[2:]) for at in labels(state, kind)) / len(labels(state, kind)) for kind in order]
    assert rows == sorted(rows, reverse=True)


def test_the_howitzers_stand_before_the_post_and_cover_each_other():
    state = set_up("howitzer")
    post, *guns = (unit for unit in state.fielded["defender"] if not unit.kind.move)
    assert len(guns) == 3 and labels(state, "command_post")[0][2:] <= "02"
    assert all(3 <= DISTANCE[gun.at - post.at] <= 8 for gun in guns)
    assert all(DISTANCE[gun.at - other.at] <= 8 for gun in guns for other in guns)


def test_the_gevs_screen_the_whole_front():
    screen = labels(set_up("gev"), "gev")
    columns = [0, *sorted(int(at[:2]) for at in screen), 16]
    assert len(screen) == 9 and min(at[2:] for at in screen) >= "13"
    assert max(right - left for left, right in pairwise(columns)) <= 3


@pytest.mark.parametrize("name", DEFENSES)
@pytest.mark.parametrize(("armor", "infantry"), [(1, 0), (5, 4), (40, 50)])
def test_any_budget_is_spent(name, armor, infantry):
    state = set_up(name, afresh=armor == 5, armor=armor, infantry=infantry)
    assert [setup.budget_left(state, "garrison", each) for each in ("armor", "infantry")] == [0, 0]


def test_the_mainstay_is_a_setting():
    assert force(set_up("gev:core=1"))["gev"] == 12
    assert force(set_up("howitzer:core=0.67"))["howitzer"] == 4


@pytest.mark.parametrize(
    ("ogre", "tank", "treads", "weapons", "part"),
    [
        ("0518", "0514", 31, {}, "treads"),
        ("0518", "0514", 30, {}, "missile"),
        ("0518", "0514", 30, {"missile": 0}, "main"),
        ("0518", "0514", 30, {"missile": 0, "main": 0}, "secondary"),
        ("0518", "0514", 30, UNARMED, "treads"),
        ("0504", "0508", 30, {}, "treads"),
        ("0504", "0508", 0, UNARMED, "ap"),
    ],
)
def test_treads_then_weapons_then_treads(ogre, tank, treads, weapons, part):
    game = defense(ogre, f"missile_tank {tank}").until("red", "fire")
    game.wreck("blue1", treads, **weapons)
    advice = bot(game, early=1).advise(game.state)
    assert advice.action.part == part and advice.reasons


def test_the_howitzer_defense_strips_long_range_weapons_before_its_guns_are_reached():
    game = defense("0518", "missile_tank 0514", "howitzer 0507").until("red", "fire")
    assert [bot(game, name, early=1).decide(game.state).part for name in DEFENSES] == [
        "missile",
        "treads",
        "treads",
    ]


def test_a_gev_strikes_and_withdraws_out_of_reach():
    game = defense("0518", "gev 0512")
    game.wreck("blue1", 30, main=0, missile=0)
    player, ranges = bot(game, "gev"), []
    while game.state.side == "red":
        action = player.decide(game.state)
        game.do(action, *[1] * isinstance(action, Attack))
        if not isinstance(action, EndPhase):
            ranges.append((action.type, DISTANCE[game["red2"].at - game["blue1"].at]))
    # The Ogre moves 2, and its secondary batteries reach 2 more.
    assert ranges == [("move", 2), ("fire", 2), ("move", 5)]


def test_one_tank_does_not_attack_ahead_of_the_rest():
    def closes(*others):
        game = defense("0520", "heavy_tank 0515", *others)
        game.do(bot(game).decide(game.state))
        return DISTANCE[game["red2"].at - game["blue1"].at] <= 2

    assert closes()
    assert not closes(*(f"heavy_tank 0{column}05" for column in range(1, 6)))


@pytest.mark.parametrize(("treads", "rams"), [(2, True), (3, False)])
def test_a_tank_is_sacrificed_only_if_that_saves_the_post(treads, rams):
    game = defense("0502", "heavy_tank 0504")
    game.wreck("blue1", treads, **UNARMED, ap=0)
    assert isinstance(bot(game).decide(game.state), Ram) == rams


def test_with_no_ogre_to_face_it_is_the_standard_bot():
    games = [Match(OGRE, library.scenario("breakthrough"), 2) for _ in range(2)]
    for match, name in zip(games, ("gev", "standard"), strict=True):
        match.play_out({"defender": name})
    assert games[0].actions == games[1].actions


@pytest.mark.parametrize("name", DEFENSES)
def test_a_game_against_the_1986_ogre_finishes_and_repeats(name):
    games = [Match(OGRE, library.scenario("basic"), 4) for _ in range(2)]
    results = [match.play_out({"attacker": "classic", "defender": name}) for match in games]
    assert results[0].finished and games[0].actions == games[1].actions


@pytest.mark.parametrize("name", DEFENSES)
def test_it_stops_an_ogre_that_wanders(name):
    result = Match(OGRE, library.scenario("basic"), 1).play_out({"attacker": "random", "defender": name})
    assert result.winner == "defender"


def test_it_may_take_over_at_any_point_and_its_advice_is_its_decision():
    match = Match(OGRE, library.scenario("advanced"), 5)
    ogre = match.bot("attacker", "classic")
    while match.status.result is None and match.status.turn <= 4:
        view = match.view(match.status.side)
        if match.status.side == "attacker":
            match.apply(ogre.decide(view))
            continue
        player = match.bot("defender", "mixed")
        action = player.advise(view).action
        assert player.decide(view) == action
        match.apply(action)
    assert any(event.type == "attack" for event in match.events)
