from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.engine.bots import make_bot
from hexwright.engine.match import Match
from hexwright.model import library
from hexwright.model.errors import InputError
from hexwright.rulesets.ogre import OGRE, movement
from hexwright.rulesets.ogre.actions import Buy, Move
from hexwright.rulesets.ogre.bots.expert import ExpertBot
from hexwright.rulesets.ogre.bots.expert.contest import contest
from hexwright.rulesets.ogre.bots.expert.guess import guess
from hexwright.rulesets.ogre.bots.expert.judge import Judge
from hexwright.rulesets.ogre.bots.expert.simulation import EvenDice
from tests.rules.table import Table, scenario

POST_LOST = {"kind": "units", "quantifier": "all", "units": {"unit": "blue1"}, "state": "destroyed"}
RAID = {
    "ends": [POST_LOST],
    "levels": [
        {"id": "red", "name": "Red", "winner": "red", "when": POST_LOST},
        {"id": "blue", "name": "Blue", "winner": "blue"},
    ],
    "turn_cap": 20,
}
NORTH = {"kind": "band", "of": "rows", "first": 1, "last": 4}
GARRISON = {
    "id": "garrison",
    "name": "Garrison",
    "side": "blue",
    "zone": NORTH,
    "budgets": [{"id": "armor", "currency": "armor", "amount": 4}],
}


def raid(ogre="0512", guards=("heavy_tank 0406", "gev 0705", "missile_tank 0504"), seed=0, groups=()):
    played = scenario([f"ogre_mk2 {ogre}"], ["command_post 0501", *guards], victory=RAID, groups=groups)
    return Match(OGRE, played, seed)


def hex_at(label):
    return Table(scenario(["gev 0101"], ["gev 0909"])).place(label)


def expert(match, side, simulations=6):
    return ExpertBot(match.game, side, Random(1), simulations)


def play(match, bots, turns=99):
    while (side := match.status.side) and match.status.turn <= turns:
        match.apply(bots[side].decide(match.view(side)))
    return match


def held_contest(plans, trial, trials):
    calls = []

    def counted(plan, number):
        calls.append(plan)
        return trial(plan, number)

    return contest(plans, counted, lambda: trials - len(calls), 1), calls


def test_a_contest_finds_a_small_edge_under_luck_that_all_plans_share():
    def trial(plan, number):
        return Random(number).random() + 0.02 * (plan == 6) + 0.01 * Random(f"{plan}/{number}").random()

    finding, calls = held_contest(12, trial, 200)
    assert finding.best == 6
    assert 180 <= len(calls) <= 204
    assert calls.count(6) > 3 * min(Counter(calls).values())


def test_a_contest_keeps_the_first_plan_against_one_that_is_only_luckier_by_a_hair():
    finding, _ = held_contest(2, lambda plan, number: plan * (0.001 + (-1) ** number), 40)
    assert finding.edge(1) > 0
    assert finding.best == 0


def test_a_contest_between_plans_that_come_to_the_same_ends_early():
    finding, calls = held_contest(3, lambda plan, number: number % 5 / 5, 1000)
    assert (finding.best, len(calls)) == (0, 18)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 10**9), st.integers(0, 20))
def test_the_trial_dice_are_even_and_alike_in_a_phase_whatever_was_rolled_before(seed, earlier):
    one, other = EvenDice(seed), EvenDice(seed)
    for _ in range(earlier):
        other.roll()
    one.begin(3)
    other.begin(3)
    rolls = [one.roll() for _ in range(12)]
    assert rolls == [other.roll() for _ in range(12)]
    assert sorted(rolls) == sorted(2 * [1, 2, 3, 4, 5, 6])


def test_a_raid_looks_better_for_an_ogre_that_is_nearer_sounder_or_less_opposed():
    guards = [f"missile_tank 0{column}04" for column in range(2, 9)]

    def rating(side="red", treads=30, ogre="0512", guards=guards):
        state = raid(ogre, guards).state
        state.fielded["red"][0].treads = treads
        return Judge(state, side).value(state)

    assert rating(treads=12) < rating() < rating(ogre="0507")
    assert rating() < rating(guards=guards[:3])
    assert rating() + rating("blue") == pytest.approx(1)


def test_a_battle_looks_better_for_the_side_that_has_destroyed_more():
    played = scenario(["heavy_tank 0101"], ["gev 0909", "gev 0908"], victory={"standard_points": True})
    state = Match(OGRE, played, 0).state
    red, blue = Judge(state, "red"), Judge(state, "blue")
    lost = state.fielded["blue"][0]
    state.put(lost, None)
    lost.fate, lost.tolls = "destroyed", {"red": 6}
    assert blue.value(state) < 0.5 < red.value(state)


def hiding(first, second, mine):
    units = [
        {"id": "gun", "type": "howitzer"},
        {"id": "decoy", "type": "dummy"},
        {"id": "mine", "type": "mine"},
    ]
    group = {"id": "hid", "name": "Hid", "side": "blue", "camouflaged": True, "zone": NORTH, "units": units}
    match = raid(groups=[group])
    play(match, {"blue": match.bot("blue")}, turns=0)
    state = match.state
    for unit, label in zip(list(state.units.values())[-3:], (first, second, mine), strict=True):
        state.put(unit, hex_at(label))
    return match


def test_a_guess_fills_the_hidden_counters_from_the_scenario_and_not_always_alike():
    match = hiding("0202", "0802", "0303")
    guesses = [guess(match.game, match.view("red"), "red", Random(seed)) for seed in range(12)]
    hidden = [[unit for unit in state.units.values() if unit.hidden] for state in guesses]
    assert {tuple(unit.type for unit in units) for units in hidden} == {
        ("howitzer", "dummy", "mine"),
        ("dummy", "howitzer", "mine"),
    }
    assert len({units[2].at for units in hidden}) > 5


def test_its_search_does_not_change_with_the_enemys_secrets():
    one, other = hiding("0202", "0802", "0303"), hiding("0202", "0802", "0604")
    gun, decoy = (unit for unit in other.state.fielded["blue"] if unit.hidden)
    gun.kind, decoy.kind, gun.weapons, decoy.weapons = decoy.kind, gun.kind, decoy.weapons, gun.weapons
    first, second = (expert(match, "red", 8).advise(match.view("red")) for match in (one, other))
    assert first.values
    assert first == second


def test_thinking_leaves_the_position_and_the_dice_alone():
    match = raid()
    before = match.state.copy()
    assert isinstance(expert(match, "red", 6).decide(match.view("red")), Move)
    assert (match.state, match.dice.rolls) == (before, [])


def test_a_seed_repeats_a_game_whether_or_not_hints_are_asked_for():
    plain, hinted = (raid("0508", (), groups=[GARRISON]) for _ in range(2))
    play(plain, {side: expert(plain, side) for side in ("red", "blue")}, turns=1)
    bots, reasons = {side: expert(hinted, side) for side in ("red", "blue")}, []
    while (side := hinted.status.side) and hinted.status.turn <= 1:
        advice = bots[side].advise(hinted.view(side))
        reasons += advice.reasons
        action = bots[side].decide(hinted.view(side))
        if advice.values and side == "red":
            assert advice.action == action
        hinted.apply(action)
    assert plain.state.ledger.fought
    assert hinted.actions == plain.actions
    assert any("trial games" in reason for reason in reasons)


def test_it_plays_on_legally_when_its_plans_are_not_followed():
    match = raid("0508", (), groups=[GARRISON])
    bots = {"red": expert(match, "red", 4), "blue": expert(match, "blue", 6)}
    assert "trial games" in " ".join(bots["blue"].advise(match.view("blue")).reasons)
    match.apply(Buy("garrison", "armor", "howitzer", 1, hex_at("0101")))
    play(match, bots, turns=0)
    ogre = match.state.fielded["red"][0]
    bots["red"].advise(match.view("red"))
    match.apply(Move(ogre.id, min(route.path for route in movement.moves(match.state, ogre).values())[:1]))
    assert play(match, bots, turns=1).status.turn == 2
    assert match.state.spent["garrison", "armor"] == 4


def test_it_takes_over_afresh_at_every_action():
    match = raid("0509")
    while (side := match.status.side) and match.status.turn < 3:
        match.apply(expert(match, side, 4).decide(match.view(side)))
    assert match.state.ledger.fought


def test_its_budget_is_a_setting():
    match = Match(OGRE, library.scenario("basic"), 0)
    names = {"attacker": "expert:simulations=1", "defender": "expert:simulations=1"}
    play(match, {side: make_bot(OGRE, name, match.game, side, Random(0)) for side, name in names.items()}, 2)
    assert match.status.turn == 3
    with pytest.raises(InputError, match="simulations must be a whole number from 1"):
        make_bot(OGRE, "expert:simulations=0", match.game, "attacker", Random(0))
