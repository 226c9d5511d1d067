"""Diceland and Shellshock keep the contract that Ogre does."""

import pytest

from hexwright.checks.validate import problems
from hexwright.engine.replay import record
from hexwright.model import library
from hexwright.model.variants import configure, setups
from hexwright.rulesets import RULESETS
from tests.contract import diceland, shellshock
from tests.contract.afresh import replayed_afresh

GAMES = {
    "diceland": (diceland.Diceland, diceland.random_scenario),
    "shellshock": (shellshock.Shellshock, shellshock.random_scenario),
}
SETUPS = [
    " ".join([name, *variants])
    for name in library.ids("scenarios")
    if library.scenario(name).ruleset in GAMES
    for variants in setups(library.scenario(name))
]
TAKEN = {
    "diceland": "buy done choose_first place throw maneuver shoot command pass",
    "shellshock": "buy done deploy assign move wait fire",
}


def test_every_game_has_terms():
    assert {"ogre", *GAMES} == set(RULESETS)


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize("setup", SETUPS)
def test_a_library_setup_is_valid_and_keeps_the_contract(setup, bot):
    name, *variants = setup.split()
    scenario = configure(library.scenario(name), variants)
    assert [problem.message for problem in problems(scenario)] == []
    # benchmarks/contract.py plays them out.
    scenario = scenario.changed(victory=scenario.victory.changed(turn_cap=12 if scenario.tabletop else 3))
    match = GAMES[scenario.ruleset][0].check(scenario, 1, {side.id: bot for side in scenario.sides}, 0.05)
    assert match.status.result.turns >= 1


@pytest.mark.parametrize("game", GAMES)
def test_random_scenarios_keep_the_contract_and_replay_in_a_fresh_process(game):
    terms, scenario = GAMES[game]
    matches = [terms.check_mixed(scenario(seed), seed) for seed in range(16)]
    assert {action.type for match in matches for action in match.actions} >= set(TAKEN[game].split())
    assert replayed_afresh(map(record, matches[:4])) == [f"{seed} same" for seed in range(4)]
