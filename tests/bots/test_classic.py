"""The 1986 Ogre. Expected figures are those of its manual."""

from itertools import count, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.engine.match import Match
from hexwright.engine.places import DISTANCE, hex_of
from hexwright.model import library
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import Attack, EndPhase, Leave, Move, Overrun, Ram
from hexwright.rulesets.ogre.bots.classic import ClassicBot
from hexwright.rulesets.ogre.bots.classic.constants import Constants
from hexwright.rulesets.ogre.bots.classic.marks import hit_chance, survey
from hexwright.rulesets.ogre.bots.classic.strategy import Strategist
from hexwright.rulesets.ogre.bots.classic.tactics import Tactician
from hexwright.rulesets.ogre.bots.classic.weapons import share_antipersonnel
from hexwright.rulesets.ogre.bots.outlook import Outlook
from hexwright.rulesets.ogre.kinds import column
from tests.rules.chaos import random_scenario
from tests.rules.contract import check
from tests.rules.table import firing, table

LONG = ("." * 9,) * 22
SOUTH = {"id": "out", "name": "South", "zone": {"kind": "edge", "edge": "south"}}
_POST_LOST = {"kind": "units", "quantifier": "all", "units": {"unit": "blue1"}, "state": "destroyed"}
# The first of blue's units is the objective.
MISSION = {"levels": [{"id": "red", "name": "Red", "winner": "red", "when": _POST_LOST}]}
UNARMED = {"main": 0, "secondary": 0, "missile": 0, "ap": 0}


def raid(ogre, post, *guards, terrain=LONG, **fields):
    blue = [f"command_post {post}", *guards]
    return table([f"ogre_mk3 {ogre}"], blue, terrain, victory=MISSION, **fields)


def bot(game, **constants):
    return ClassicBot(game.game, "red", Random(0), **constants)


def targets(game, hits=1):
    return Strategist(game.state, Outlook(game.state, "red"), game["red1"], hits).targets()


def tactician(game, **constants):
    return Tactician(
        game.state, Outlook(game.state, "red"), game["red1"], targets(game), Constants(**constants)
    )


def appraisal(game, path, rams=0, **constants):
    """Of the path that ends in this hex with so many rams or squads run over."""
    return next(
        each
        for each in tactician(game, **constants).appraisals()
        if each.end == game.place(path) and len(each.path.legs) == rams and (rams or not each.path.struck)
    )


def shots(game, **constants):
    return [(aim.weapon.id, aim.guns, aim.mark.unit.origin) for aim in tactician(game, **constants).shots()]


def test_the_hit_table():
    odds = [column(*each) for each in ((1, 3), (1, 2), (1, 1), (2, 1), (3, 1), (4, 1), (5, 1))]
    assert [round(100 * hit_chance(each, False)) for each in odds] == [0, 25, 50, 67, 83, 92, 100]
    assert [round(100 * hit_chance(each, True)) for each in odds] == [0, 33, 67, 83, 100, 100, 100]


def test_the_values_of_the_defenders():
    kinds = ["howitzer 0101", "gev 0201", "missile_tank 0301", "heavy_tank 0401"]
    game = raid("0505", "0901", *kinds, "infantry 0501 3", "infantry 0601 2", "infantry 0701 1")
    marks = survey(game.state, Outlook(game.state, "red"), game["red1"], 20, False)
    assert [mark.value for mark in marks] == [1000, 200, 100, 100, 100, 60, 40, 20]


@pytest.mark.parametrize(
    ("guns", "defenses", "shares"),
    [
        (6, (3, 2, 2, 1, 1), (2, 1, 1, 1, 1)),
        (8, (3, 2, 2, 1, 1), (3, 2, 1, 1, 1)),
        (12, (3, 2, 2, 1, 1), (6, 2, 2, 1, 1)),
        # Single squads get 2-1 only once the others have 4-1, and the lowest gets what is over.
        (9, (2, 1), (8, 1)),
        (14, (2, 1), (8, 6)),
    ],
)
def test_antipersonnel_guns_are_shared_out(guns, defenses, shares):
    assert share_antipersonnel(guns, defenses) == shares


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 16), st.lists(st.integers(1, 9), min_size=1, max_size=7))
def test_every_antipersonnel_gun_is_given_out(guns, defenses):
    shares = share_antipersonnel(guns, tuple(sorted(defenses, reverse=True)))
    assert sum(shares) == guns and min(shares) >= 0


def test_the_surrounded_ogre_fires_as_in_the_diagram():
    ring = zip(["0504", "0604", "0605", "0506", "0405"], [3, 2, 2, 1, 1], strict=True)
    game = firing(["ogre_mk3 0505"], [f"infantry {at} {squads}" for at, squads in ring])
    game.wreck("red1", main=0, secondary=0, missile=0)
    player, fired = bot(game), []
    while isinstance(action := player.decide(game.state), Attack):
        fired.append((action.shots[0].count, game.state.units[action.target].count))
        game.do(action, 1)
    assert fired == [(3, 3), (2, 2), (1, 2), (1, 1), (1, 1)]


@pytest.mark.parametrize(("guns", "squads", "percent"), [(2, 3, 25), (1, 1, 67), (2, 2, 50)])
def test_the_chance_of_hitting_infantry(guns, squads, percent):
    game = firing(["ogre_mk3 0505"], [f"infantry 0504 {squads}"])
    game.wreck("red1", **UNARMED | {"ap": guns})
    assert [round(100 * aim.chance) for aim in tactician(game).shots()] == [percent]


@pytest.mark.parametrize(
    ("victim", "rams", "attack"), [("gev", 1, 75), ("gev", 2, 100), ("howitzer", 1, 200)]
)
def test_a_ram_is_imagined(victim, rams, attack):
    game = raid("0510", "0501", f"{victim} 0509")
    game.wreck("red1", **UNARMED)
    found = appraisal(game, "0509", rams, damage=0, tread=7)
    assert (found.attack, found.damage) == (attack, 7 * rams)


def test_running_over_three_squads_leaves_two_and_is_worth_one():
    game = raid("0510", "0501", "infantry 0509 3")
    game.wreck("red1", **UNARMED | {"ap": 1})
    over = next(a for a in tactician(game).appraisals() if a.path.route.path == game.path("0509 0508 0507"))
    assert (over.attack, [left.squads for _, left in over.path.struck]) == (20, [2])


@pytest.mark.parametrize(("victim", "treads"), [("heavy_tank", 3), ("gev", 2)])
def test_it_never_rams_its_last_tread_away(victim, treads):
    for left, rams in ((treads, True), (treads - 1, False)):
        game = raid("0510", "0501", f"{victim} 0509")
        game.wreck("red1", left, **UNARMED)
        assert isinstance(bot(game).decide(game.state), Ram) == rams


def test_a_lower_tread_constant_means_more_rams():
    game = raid("0510", "0501", "gev 0609")
    game.wreck("red1", **UNARMED)
    assert [type(bot(game, tread=each).decide(game.state)) for each in (2, 200)] == [Ram, Move]


@pytest.mark.parametrize(("roll", "sequel"), [(1, Ram), (6, Move)])
def test_it_thinks_again_when_one_ram_is_enough(roll, sequel):
    game = raid("0510", "0501", "heavy_tank 0509")
    game.wreck("red1", **UNARMED)
    player = bot(game, tread=1, draw=10)
    game.do(player.decide(game.state), roll)
    action = player.decide(game.state)
    assert type(action) is sequel
    assert len(action.path) == (2 if sequel is Move else 0)


def test_each_battery_takes_the_target_with_most_value_left():
    game = firing(["ogre_mk3 0505"], ["infantry 0507 3", "heavy_tank 0503"])
    game.wreck("red1", main=0, missile=0)
    # At 1-1 each shot halves what is left: 100, 60, 50, 30.
    assert [target for _, _, target in shots(game)] == ["blue2", "blue1", "blue2", "blue1"]


def test_of_equal_targets_it_takes_the_one_nearer_its_goal():
    game = raid("0510", "0501", "gev 0512", "gev 0508").until("red", "fire")
    assert shots(game)[0][2] == "blue3"


@pytest.mark.parametrize(("other", "first"), [("0507", "main"), ("0508", "secondary")])
def test_the_main_battery_waits_only_for_a_target_at_three_hexes(other, first):
    assert shots(firing(["ogre_mk3 0505"], ["gev 0503", f"gev {other}"]))[0][0] == first


def test_missiles_are_kept_for_howitzers_until_they_are_in_danger():
    assert shots(raid("0515", "0501", "howitzer 0510").until("red", "fire"), missiles=1000) == [
        ("missile", 1, "blue2")
    ]
    tanks = raid("0515", "0501", "heavy_tank 0510", "heavy_tank 0520").until("red", "fire")
    assert (len(shots(tanks, missiles=8)), shots(tanks, missiles=9)) == (2, [])
    assert shots(raid("0515", "0501", "infantry 0511 1").until("red", "fire"), missiles=0) == []


def test_damage_counts_those_that_can_reach_the_hex_over_the_terrain():
    moat = (*LONG[:5], *("O" * 8 + ".",) * 2, *LONG[7:])
    for terrain, damage in ((LONG, 10 * (4 + 3)), (moat, 10 * 3)):
        game = raid("0512", "0901", "heavy_tank 0504", "missile_tank 0404", terrain=terrain)
        game.wreck("red1", **UNARMED)
        assert appraisal(game, "0509", damage=10).damage == damage


def test_the_draw_of_the_target():
    game = raid("0515", "0501")
    draws = [appraisal(game, at, draw=90, wimp=7).draw for at in ("0512", "0514", "0515", "0517")]
    assert draws == [90, 30, -15, -60 - 7]
    shelled = raid("0515", "0501", "howitzer 0507")
    shelled.wreck("red1", **UNARMED)
    assert appraisal(shelled, "0512", draw=90, umbrella=3).draw == 270


def test_it_comes_no_nearer_to_a_howitzer_than_it_must():
    game = raid("0118", "0101", "howitzer 0614", terrain=LONG)
    assert [each.unit.origin for each in targets(game, hits=5)] == ["blue2", "blue1"]
    assert bot(game, hits=5).decide(game.state).path[-1] == game.place("0115")


def test_it_turns_aside_for_a_howitzer_only_if_that_spares_enough_shots():
    wide = ("." * 15,) * 22
    game = raid("0122", "0101", "howitzer 0810", "howitzer 1520", terrain=wide)
    assert [each.unit.origin for each in targets(game, hits=0)] == ["blue1"]
    assert [each.unit.origin for each in targets(game, hits=2)] == ["blue2", "blue1"]


def played(game, **constants):
    match = Match(OGRE, game.game.setting.scenario, 0)
    player = bot(game, **constants)
    while match.status.result is None and match.status.turn < 25:
        view = match.view(match.status.side)
        match.apply(player.decide(view) if view.side == "red" else match.game.automatic(view) or EndPhase())
    return match


def test_it_gets_out_of_a_terrain_trap_kills_the_post_and_only_then_leaves():
    trap = (*LONG[:12], ".OOOOOOO.", *(".O.....O.",) * 4, *LONG[17:])
    match = played(raid("0515", "0501", "infantry 0101", terrain=trap, exits=[SOUTH]))
    assert [unit.fate for unit in match.state.units.values()] == ["escaped", "destroyed", "on_map"]
    assert any(isinstance(action, Leave) for action in match.actions)


def test_a_disarmed_ogre_crushes_the_post_with_rams_or_overruns():
    for options, kind in (({}, Ram), ({"contact": "overrun"}, Overrun)):
        game = raid("0504", "0501", options=options)
        game.wreck("red1", **UNARMED)
        action = bot(game).decide(game.state)
        assert type(action) is kind


def test_with_no_post_it_hunts_and_standard_plays_the_rest():
    game = table(["ogre_mk3 0520", "heavy_tank 0420"], ["ogre_mk1 0501", "howitzer 0901"], LONG)
    match = played(game)
    movers = {action.unit for action in match.actions if isinstance(action, Move)}
    assert movers == {game["red1"].id, game["red2"].id}
    assert not match.state.fielded["blue"]


def test_advice_is_what_it_would_do_with_the_value_of_every_hex():
    game = raid("0515", "0501", "heavy_tank 0510", terrain=LONG)
    player = bot(game)
    advice = player.advise(game.state)
    assert advice.action == player.decide(game.state) == bot(game).decide(game.state)
    assert len(advice.values) == 37
    assert advice.values[hex_of(advice.action.path[-1])] == max(advice.values.values())
    assert "Command Post at 0501" in advice.reasons[-1]


def test_it_plays_on_when_its_ogre_is_moved_behind_its_back():
    game = raid("0515", "0501")
    player = bot(game)
    player.decide(game.state)
    game.do(game.move("red1", "0615"))
    game.do(player.decide(game.state))
    assert DISTANCE[game["red1"].at - game["blue1"].at] == 13


@pytest.mark.parametrize("title", ["basic", "mark-iiis-attacking", "duel"])
def test_the_advice_of_a_new_bot_is_always_legal(title):
    match = Match(OGRE, library.scenario(title), 3)
    others = {side.id: match.bot(side.id) for side in match.scenario.sides}
    mapped = 0
    while match.status.result is None and match.status.turn <= 5:
        side = match.status.side
        view = match.view(side)
        if any(unit.kind.role == "ogre" and unit.side == side for unit in view.units.values()):
            advice = match.bot(side, "classic").advise(view)
            mapped += bool(advice.values)
            match.apply(advice.action)
        else:
            match.apply(others[side].decide(view))
    assert mapped >= 3


@pytest.mark.parametrize("name", ["classic", "howitzer", "gev", "mixed"])
def test_the_1986_bots_keep_the_contract_on_random_scenarios_with_ogres(name):
    scenarios = ((seed, random_scenario(seed)) for seed in count(10 * len(name)))
    with_ogres = (each for each in scenarios if any("ogre" in unit.type for _, unit in each[1].units()))
    for seed, scenario in islice(with_ogres, 2 if name == "classic" else 1):
        match = check(scenario, seed, {side.id: name for side in scenario.sides}, thoroughness=0.02)
        assert match.status.result is not None
