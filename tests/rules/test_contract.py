"""What must hold in every game, whoever plays and whatever the map."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from hexwright.engine.dice import SeededDice
from hexwright.engine.game import IllegalAction
from hexwright.engine.match import Match
from hexwright.engine.places import AROUND
from hexwright.model import library
from hexwright.rulesets.ogre import OGRE, fire, movement, ramming, setup
from hexwright.rulesets.ogre import actions as a
from hexwright.rulesets.ogre.kinds import KINDS
from tests.rules.chaos import digest, random_scenario
from tests.rules.table import table


def offered(state, random):
    """Some of the actions that the queries say are legal."""
    own = [*state.fielded[state.side], *state.waiting(state.side)]
    for unit in random.sample(own, min(2, len(own))):
        if state.phase == "setup":
            yield from (a.Deploy(unit.id, at) for at in list(setup.placements(state, unit))[:2])
        routes = list(movement.moves(state, unit).values())
        yield from (a.Move(unit.id, route.path) for route in random.sample(routes, min(2, len(routes))))
        yield from (a.Ram(unit.id, each.route.path, each.target.id) for each in ramming.charges(state, unit))
        yield from (a.Leave(unit.id, way.route.path, way.exit) for way in movement.ways_out(state, unit)[:1])
        for weapon, count in fire.ready(state, unit):
            for target in fire.targets(state, unit, weapon)[:1]:
                if target.kind.role != "ogre" and 2 * fire.strength(weapon, target) * count >= fire.defense(
                    state, target
                ):
                    yield a.Attack((a.Shot(unit.id, weapon.id, count),), target.id)


def guess(state, random):
    """An action that is probably illegal."""
    unit, other = (random.choice([*state.units, 999]) for _ in range(2))
    at, path = getattr(state.units.get(unit), "at", None) or 0, []
    for _ in range(random.randint(0, 4)):
        path.append(at := at + random.choice(AROUND))
    shot = a.Shot(unit, random.choice(("gun", "ap", "main", "rack")), random.randint(0, 3))
    return random.choice(
        (
            a.Move(unit, tuple(path)),
            a.Ram(unit, tuple(path), other),
            a.Leave(unit, tuple(path), "out"),
            a.Attack((shot,), other, random.choice((None, "treads", "main"))),
            a.Deploy(unit, at),
            a.Sell(unit),
            a.Split(unit, random.randint(0, 3)),
            a.Combine(unit, other),
            a.Buy(f"{state.side}-force", "budget", random.choice(list(KINDS)), random.randint(0, 4), at),
        )
    )


def rebuilt(events):
    """The counters on the map, from the events alone."""
    units = {}
    for event in events:
        unit = units.get(getattr(event, "unit", None))
        match event.type:
            case "muster":
                kind = KINDS[event.kind]
                parts = {name: weapon.count for name, weapon in kind.weapons.items()}
                parts |= {"treads": kind.figures.treads, "internal_missiles": kind.figures.internal_missiles}
                state = {"at": event.at, "count": event.count, "disabled": None, "stuck": False}
                units[event.unit] = state | parts | {"structure": event.structure}
            case "deploy":
                unit["at"] = event.at
            case "move":
                assert unit["at"] == event.start
                unit["at"] = event.path[-1]
            case "split":
                units[event.new] = unit | {"count": event.count}
                unit["count"] -= event.count
            case "combine":
                unit["count"] = event.count
                del units[event.other]
            case "reduce":
                unit["count"] = event.left
            case "damage":
                unit[event.part] = event.left
            case "disable":
                unit["disabled"] = event.cause
            case "recovery" if event.recovered:
                unit["disabled"] = None
            case "hazard":
                unit["stuck"] = event.hazard == "stuck" and not event.safe
            case "sell" | "destroy" | "capture" | "exit":
                del units[event.unit]
    return units


def shown(state):
    names = ("at", "count", "disabled", "stuck", "treads", "internal_missiles", "structure")
    return {
        unit.id: {name: getattr(unit, name) for name in names} | dict(unit.weapons)
        for unit in state.units.values()
        if unit.fate in ("waiting", "on_map")
    }


def check_contract(scenario, seed, names, thoroughness=0.3):
    match, random = Match(OGRE, scenario, seed), Random(seed)
    game, state = match.game, match.state

    def between():
        assert len(match.actions) < 20_000
        for stack in state.stacks.values():
            assert all(state.has_room(unit, unit.at) for unit in stack) or state.passing is not None
        if random.random() > thoroughness:
            return
        for action in offered(state, random):
            assert game.refusal(state, action) is None, action
        trial, dice = state.copy(), SeededDice(0)
        try:
            game.apply(trial, guess(state, random), dice)
        except IllegalAction as refusal:
            assert (trial, dice.rolls) == (state, [])
            assert refusal.reason and refusal.rule

    match.play_out(names, between)
    assert rebuilt(match.events) == shown(state)
    assert all(event.rule for event in match.events)
    assert [
        game.read_action(json.loads(json.dumps(game.write(each)))) for each in match.actions
    ] == match.actions
    return match


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize("name", library.ids("scenarios"))
def test_shipped_scenarios_keep_the_contract(name, bot):
    scenario = library.scenario(name)
    check_contract(scenario, 1, {side.id: bot for side in scenario.sides}, thoroughness=0.1)


def test_random_scenarios_keep_the_contract_and_the_random_bot_tries_everything():
    taken = set()
    for seed in range(40):
        scenario = random_scenario(seed)
        taken.update(
            map(type, check_contract(scenario, seed, {s.id: "random" for s in scenario.sides}).actions)
        )
    assert taken == set(get_args(a.Action))


@pytest.mark.parametrize("seed", range(40, 60))
def test_the_standard_bot_keeps_the_contract_on_random_scenarios(seed):
    check_contract(random_scenario(seed), seed, {})


@pytest.mark.parametrize("seed", range(20))
def test_a_move_made_hex_by_hex_comes_out_as_one_path(seed):
    scenario = random_scenario(seed)
    match = Match(OGRE, scenario, seed)
    bots = {side.id: match.bot(side.id, "random") for side in scenario.sides}
    while (side := match.status.side) is not None:
        action = bots[side].decide(match.view(side))
        if isinstance(action, a.Move):
            whole, stepped, dice = match.state.copy(), match.state.copy(), SeededDice(seed)
            match.game.apply(whole, action, SeededDice(seed))
            for to in action.path:
                if not stepped.units[action.unit].stuck and not stepped.result:
                    match.game.apply(stepped, a.Move(action.unit, (to,)), dice)
            assert whole.result or whole.units == stepped.units
        match.apply(action)


def test_a_seed_gives_the_same_game_in_any_process():
    command = [sys.executable, "-c", "from tests.rules.chaos import digest; print(digest())"]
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
