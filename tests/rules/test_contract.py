"""What must hold in every game, whoever plays and whatever the map."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from hexwright.engine.dice import SeededDice
from hexwright.engine.match import Match
from hexwright.engine.replay import record
from hexwright.model import designs, expressions, forces, library, reinforcements, triggers, victory
from hexwright.model.walk import records
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre import actions as a
from tests.contract.afresh import replayed_afresh
from tests.rules.chaos import random_scenario
from tests.rules.contract import check, check_random
from tests.rules.table import table


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize("name", ["basic", "advanced"])
def test_shipped_scenarios_keep_the_contract(name, bot):
    scenario = library.scenario(name)
    check(scenario, 1, {side.id: bot for side in scenario.sides}, thoroughness=0.1)


def test_random_scenarios_keep_the_contract_and_the_random_bot_tries_everything():
    taken = set()
    for seed in range(70):
        scenario = random_scenario(seed)
        taken.update(map(type, check(scenario, seed, {s.id: "random" for s in scenario.sides}).actions))
    # Only a clock runs out.
    assert taken == set(get_args(a.Action)) - {a.TimeOut}


def test_random_scenarios_use_the_whole_vocabulary():
    used = {type(each) for seed in range(70) for each in records(random_scenario(seed))}
    models = (designs, expressions, forces, reinforcements, triggers, victory)
    known = {each for model in models for each in vars(model).values() if isinstance(each, type)}
    played = {each for each in known if each.__module__ in {model.__name__ for model in models}}
    # These are followed by a player, or by whoever arranges a match, and not by the rules.
    assert played - used == {forces.Deployment, forces.Deployed, forces.Laid, victory.Rematch}


@pytest.mark.parametrize("seed", range(100, 130))
def test_the_standard_bot_keeps_the_contract_on_random_scenarios(seed):
    check(random_scenario(seed), seed, {})


def test_a_replay_reproduces_its_game_in_a_fresh_process():
    seeds = range(130, 142)
    assert replayed_afresh(record(check_random(seed)) for seed in seeds) == [f"{seed} same" for seed in seeds]


@pytest.mark.parametrize("seed", range(20))
def test_a_move_made_hex_by_hex_comes_out_as_one_path(seed):
    scenario = random_scenario(seed, plain=True)
    match = Match(OGRE, scenario, seed)
    bots = {side.id: match.bot(side.id, "random") for side in scenario.sides}
    while (side := match.status.side) is not None:
        action = bots[side].decide(match.view(side))
        # A mine or a hidden unit may cut a move short.
        if isinstance(action, a.Move) and not match.game.setting.secrets:
            whole, stepped, dice = match.state.copy(), match.state.copy(), SeededDice(seed)
            match.game.apply(whole, action, SeededDice(seed))
            for to in action.path:
                if not stepped.units[action.unit].stuck and not stepped.result:
                    match.game.apply(stepped, a.Move(action.unit, (to,)), dice)
            assert whole.result or whole.units == stepped.units
        match.apply(action)


def digest():
    """Of every event of a few games, with both bots."""
    written = []
    for played in (library.scenario("basic"), *map(random_scenario, range(8))):
        match = Match(OGRE, played, 5)
        match.play_out({played.sides[1].id: "random"})
        written += map(match.game.write, match.events)
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()


def test_a_seed_gives_the_same_game_in_any_process():
    command = [sys.executable, "-c", "from tests.rules.test_contract import digest; print(digest())"]
    expected = digest()
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environment, text=True)
        assert printed.strip() == expected


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"type": "dance"}, "no action of the type 'dance'"),
        ({"type": "move", "unit": 1, "path": ["9999"]}, "'9999' is not a hex"),
        ({"type": "move", "unit": 1, "path": "0101"}, "list of hexes"),
        ({"type": "move", "path": []}, "unit: Field required"),
        ({"type": "sell", "unit": 1, "price": 2}, "no field 'price'"),
    ],
)
def test_a_malformed_action_is_refused_with_the_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        table(["gev 0101"], ["gev 0909"]).game.read_action(written)
