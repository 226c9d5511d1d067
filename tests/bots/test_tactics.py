"""How the standard bot moves and fires, in small positions."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.engine.dice import SeededDice
from hexwright.engine.match import Match
from hexwright.engine.places import DISTANCE, hex_of, place_of
from hexwright.hexes import Hex
from hexwright.model import library
from hexwright.rulesets.ogre import OGRE, fire, movement
from hexwright.rulesets.ogre.actions import Attack, EndPhase, Move, Overrun, Ram
from hexwright.rulesets.ogre.bots.heat import WIDEST, Grid
from hexwright.rulesets.ogre.bots.outlook import Outlook
from hexwright.rulesets.ogre.bots.standard import StandardBot
from hexwright.rulesets.ogre.bots.temper import Temper
from tests.bots.test_standard import OPEN, red_wins_if
from tests.rules import chaos
from tests.rules.table import firing, table, way

STACKED = {"stacking": 5, "contact": "overrun"}
RAZE = red_wins_if("destroyed", {"unit": "blue1"})


def bot(game, **more):
    return StandardBot(game.game, "red", Random(0), **more)


def phase(game, player=None):
    """Red's actions until its phase ends."""
    player, dice, actions = player or bot(game), SeededDice(0), []
    while not game.state.result:
        if game.state.agenda:
            game.game.apply(game.state, game.game.automatic(game.state), dice)
        elif (action := player.decide(game.state)) == EndPhase():
            break
        else:
            actions.append(action)
            game.game.apply(game.state, action, dice)
    return actions


def test_it_takes_the_road_through_a_forest():
    woods = ("TTT",) * 12
    road = way("road", *(f"02{row:02}" for row in range(1, 13)))
    game = table(["missile_tank 0201"], ["admin 0212"], woods, board={"links": road}, victory=RAZE)
    assert bot(game).decide(game.state).path == game.path("0202 0203 0204")


def test_infantry_attack_from_cover():
    terrain = (".....", "...#.", ".....", ".....")
    game = table(["infantry 0301 3"], ["heavy_tank 0403"], terrain)
    phase(game)
    assert game["red1"].at == game.place("0402")


def test_a_lone_tank_stays_out_of_a_fight_that_a_company_accepts():
    enemy = ["admin 0116", "heavy_tank 0407", "heavy_tank 0507", "heavy_tank 0607"]
    company = [f"light_tank 0{column}02" for column in (5, 4, 6, 3, 7) for _ in range(2)]

    def engaged(red):
        game = table(red, enemy, OPEN, options={"stacking": 5})
        phase(game)
        own, foes = game.state.fielded["red"], game.state.fielded["blue"]
        return sum(any(DISTANCE[unit.at - foe.at] <= 2 for foe in foes) for unit in own)

    assert engaged(company[:1]) == 0
    # Only three hexes in range can be reached, and a stack would draw spillover.
    assert engaged(company) >= 3


def test_guns_combine_to_reach_a_column_with_none_to_spare():
    game = firing(["light_gev 0503", "gev 0504", "gev 0604"], ["heavy_tank 0505"], OPEN)
    expected = fire.forecast(game.state, bot(game).decide(game.state))
    assert (expected.strength, expected.column.name) == (3, "1-1")


def test_squads_of_one_counter_take_separate_targets():
    game = firing(["infantry 0505 2"], ["howitzer 0504", "howitzer 0506"], OPEN)
    assert bot(game).decide(game.state).shots[0].count == 1


@pytest.mark.parametrize(("crowded", "alone"), [("0503", "0507"), ("0507", "0503")])
def test_it_fires_where_spillover_finds_more(crowded, alone):
    blue = [f"gev {alone}", f"gev {crowded}", f"gev {crowded}"]
    game = firing(["heavy_tank 0505"], blue, OPEN, options=STACKED)
    assert game.state.units[bot(game).decide(game.state).target].at == game.place(crowded)


def test_antipersonnel_weapons_are_shared_out():
    ogre = {"unit": "ogre_mk1 0505", "damage": {"main": 1}}
    attacks = phase(firing([ogre], ["infantry 0504 2", "infantry 0506 2"], OPEN))
    assert [attack.shots[0].count for attack in attacks] == [2, 2]


def test_an_ogre_keeps_its_last_missile_for_its_objective():
    def missiles(post):
        ogre = {"unit": "ogre_mk3 0501", "damage": {"missile": 1}}
        game = firing([ogre], [f"command_post {post}", "heavy_tank 0505"], OPEN, victory=RAZE)
        return [game.state.units[attack.target].type for attack in phase(game)]

    assert missiles("0516") == []
    assert missiles("0506") == ["command_post"]


def test_an_ogre_rams_what_is_in_its_way():
    game = table(["ogre_mk3 0501"], ["command_post 0516", "howitzer 0503"], OPEN, victory=RAZE)
    first, second = phase(game)
    assert (type(first), first.target, type(second)) == (Ram, game["blue2"].id, Move)


@pytest.mark.parametrize(("terrain", "storms"), [(".", True), ("#", False)])
def test_infantry_overrun_together_when_it_pays(terrain, storms):
    rows = (*OPEN[:2], f"....{terrain}....", *OPEN[3:])
    blue = ["mobile_howitzer 0503"] + ["infantry 0503 3"] * (not storms) * 2
    game = table(["infantry 0501 3", "infantry 0502 3"], blue, rows, options=STACKED)
    action = bot(game).decide(game.state)
    assert isinstance(action, Overrun) == storms
    assert not storms or len(action.approaches) == 2


def test_it_neither_moves_nor_fires_what_it_is_told_to_leave():
    def leaves(unit):
        return unit.origin == "red1"

    red, blue = ["heavy_tank 0501", "heavy_tank 0601"], ["admin 0506"]
    game = table(red, blue, OPEN, victory=RAZE)
    assert [action.unit for action in phase(game, bot(game, leaves=leaves))] == [game["red2"].id]
    game = firing(red, ["admin 0502"], OPEN)
    assert [attack.shots[0].unit for attack in phase(game, bot(game, leaves=leaves))] == [game["red2"].id]


@pytest.mark.parametrize(("temper", "treads"), [(Temper(treads=9), True), (Temper(weapons=9), False)])
def test_its_temper_picks_the_part_of_an_ogre(temper, treads):
    game = firing(["heavy_tank 0503"], ["ogre_mk3 0505"], OPEN)
    assert (bot(game, temper=temper).decide(game.state).part == "treads") == treads


def test_a_hint_is_what_it_would_do_with_reasons_and_values_and_changes_nothing():
    game = table(["heavy_tank 0501"], ["admin 0506"], OPEN, victory=RAZE)
    player = bot(game)
    advice = player.advise(game.state)
    assert player.advise(game.state) == advice
    assert advice.action == player.decide(game.state)
    assert set(map(place_of, advice.values)) == {*movement.moves(game.state, game["red1"]), game["red1"].at}
    assert advice.values[hex_of(advice.action.path[-1])] == max(advice.values.values())
    assert any("its fire should gain" in reason for reason in advice.reasons)
    game = firing(["heavy_tank 0503"], ["gev 0505"], OPEN)
    advice = bot(game).advise(game.state)
    assert isinstance(advice.action, Attack)
    assert "The odds are 2-1: 50% destroyed, 33% disabled." in advice.reasons


def test_fields_outlast_a_scar_unless_it_bars_the_way():
    game = table(["heavy_tank 0101"], ["admin 0116"], ("#........",) * 16)
    state, tank = game.state, game["red1"]
    outlook = Outlook(state, "red")
    before = outlook.going(state, tank)
    state.survey(state.scars.adding(game.place("0105"), "rubble", None))
    assert outlook.going(state, tank) is before
    state.survey(state.scars.adding(game.place("0102"), "crater", None))
    assert game.place("0102") not in outlook.going(state, tank).steps[tank.at * 2]


def test_a_game_does_not_depend_on_what_was_played_before_it():
    raid = library.scenario("raid")
    shared = OGRE.game(raid)
    matches = [Match(OGRE, raid, 2, shared), Match(OGRE, raid, 1, shared), Match(OGRE, raid, 1)]
    for match in matches:
        match.play_out({})
    assert matches[1].actions == matches[2].actions


@pytest.mark.parametrize("seed", range(6))
def test_it_plays_on_legally_when_another_hand_takes_some_of_its_actions(seed):
    match, whim = Match(OGRE, chaos.random_scenario(seed), seed), Random(seed)
    bots = {side.id: match.bot(side.id) for side in match.scenario.sides}
    while side := match.status.side:
        view = match.view(side)
        action = bots[side].advise(view).action if whim.random() < 0.1 else bots[side].decide(view)
        if view.turn and whim.random() < 0.2:
            action = match.bot(side, "random").decide(view)
        match.apply(action)
        assert len(match.actions) < 5000


HEXES = [Hex(q, r - q // 2) for q in range(-3, 9) for r in range(14)]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(HEXES), st.integers(0, WIDEST), st.integers(0, 5000)), max_size=9))
def test_a_heat_map_is_the_sum_of_its_discs(discs):
    grid = Grid(HEXES)
    heat = grid.heat([(place_of(at), grid.discs[radius], weight) for at, radius, weight in discs])
    for here in HEXES:
        expected = sum(weight for at, radius, weight in discs if at.distance(here) <= radius)
        assert heat[grid.slot[place_of(here)]] == expected
