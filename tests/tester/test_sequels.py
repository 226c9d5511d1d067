"""Positions as new scenarios."""

from random import Random

import pytest

from hexwright.checks.validate import problems
from hexwright.engine.card import card
from hexwright.engine.match import Match
from hexwright.engine.places import AROUND
from hexwright.engine.survey import Survey
from hexwright.model import library
from hexwright.model.resumption import Resumption
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import EndPhase, Leave, Mount, Move
from hexwright.rulesets.ogre.tester.actions import Remove
from tests.rules.chaos import random_scenario
from tests.rules.table import scenario, table
from tests.tester.twins import check_opening, check_playing_on, resumed, verdict


def positions(played, seed, most=250):
    """The game, and a copy of each position up to so many actions."""
    match, found, bots = Match(OGRE, played, seed), [], {}
    while (side := match.status.side) and len(found) < most:
        found.append(match.state.copy())
        match.apply(bots.setdefault(side, match.bot(side)).decide(match.view(side)))
    return match.game, found


def is_quiet(state):
    return state.turn and not state.agenda and state.passing is None


def made_from(t):
    return OGRE.sandbox.sequel(t.state, "Sequel")


@pytest.mark.parametrize("title", ["basic", "breakthrough", "raid", "the-train"])
def test_a_position_from_a_real_game_plays_on_like_the_game(title):
    game, found = positions(library.scenario(title), 2, 300)
    quiet = list(filter(is_quiet, found))
    check_opening(Random(title).choice(quiet))
    assert check_playing_on(game, quiet[-25], 1, 80) > 3


@pytest.mark.parametrize("seed", range(16, 24))
def test_positions_from_scenarios_that_use_every_rule(seed):
    game, found = positions(random_scenario(seed), seed)
    for state in (found[len(found) // 2], found[-1]):
        if is_quiet(state):
            check_playing_on(game, state, seed, 40)
        else:
            assert resumed(state).status.side


def test_the_basic_ladder_after_the_command_post_has_fallen():
    _, found = positions(library.scenario("basic"), 1, 60)
    match = resumed(next(each for each in found if each.turn == 2))
    post = next(unit for unit in match.state.units.values() if unit.kind.role == "command_post")
    match.apply(Remove(post.id, True))
    sequel = OGRE.sandbox.sequel(match.state, "Sequel")
    assert "Complete defense victory" in sequel.lost[0]
    assert all(unit.type != post.type for _, unit in sequel.scenario.units())
    # Rule 1.00: with the CP and the Ogre both destroyed, the Ogre wins marginally.
    after = resumed(match.state)
    after.apply(Remove(next(u.id for u in after.state.units.values() if u.kind.role == "ogre"), True))
    assert after.status.result.level == "Marginal Ogre victory"


def test_deadlines_arrivals_and_triggers_count_from_the_new_first_turn():
    def trigger(name, turn):
        effects = [{"kind": "points", "side": "red", "points": 5}]
        return {"id": name, "name": name, "first_turn": turn, "effects": effects}

    late = {
        "id": "late",
        "name": "Late",
        "side": "blue",
        "arrival": {"turn": 5},
        "zone": {"kind": "edge", "edge": "south"},
    }
    t = table(
        ["heavy_tank 0101"],
        ["gev 0108"],
        groups=[late | {"units": [{"id": "help", "type": "gev"}]}],
        triggers=[trigger("early", 1), trigger("later", 6)],
        victory={"last_turn": 8},
    )
    while (t.state.turn, t.state.side) != (3, "blue"):
        t.do(EndPhase())
    new = made_from(t).scenario
    assert (new.victory.last_turn, new.groups[-1].arrival.turn) == (6, 3)
    assert [(each.id, each.first_turn) for each in new.triggers] == [("later", 4)]
    match, movers = resumed(t.state), []
    while not match.status.result:
        movers.append((match.state.turn, match.state.mover))
        match.apply(EndPhase())
    turns = [side for _, side in dict.fromkeys(movers)]
    assert (turns.count("red"), turns.count("blue"), match.status.result.points["red"]) == (5, 6, 10)


def test_units_that_are_gone_keep_their_part_in_the_result():
    fled = {"kind": "units", "quantifier": "all", "units": {"side": "red"}, "state": "escaped"}
    early = {"kind": "steps", "of": {"kind": "turn"}, "steps": [{"up_to": 1, "value": 8}], "beyond": 3}
    t = table(
        ["gev 0101", "gev 0201"],
        ["howitzer 0108"],
        exits=[{"id": "out", "name": "North", "zone": {"kind": "edge", "edge": "north"}}],
        victory={
            "scoring": [{"id": "away", "side": "red", "units": {"state": "escaped"}, "points": early}],
            "levels": [{"id": "all", "name": "All away", "winner": "red", "when": fled}],
        },
    )
    t.do(t.leave("red1", ""))
    t.until("blue").until("red")
    match = resumed(t.state)
    assert verdict(match.state) == (None, "Draw", {"red": 8})

    match.apply(Leave(match.state.fielded["red"][0].id, (), "out"))
    assert verdict(match.state) == ("red", "All away", {"red": 11})


def test_riders_stay_aboard_and_what_has_moved_cannot_move_again():
    t = table(["heavy_tank 0101", "infantry 0101 1"], ["gev 0308"], options={"stacking": 5})
    t.do(Mount(t["red2"].id, t["red1"].id))
    t.do(t.move("red1", "0102 0103 0104"))
    match = resumed(t.state)
    tank, squad = match.state.fielded["red"]
    assert squad.carrier == tank.id
    assert match.game.refusal(match.state, Move(tank.id, (tank.at + AROUND[3],)))
    (section,) = [it for it in card(Survey(match.scenario, OGRE)).sections if it.heading == "As play begins"]
    assert section.blocks[0].text.startswith("Play begins in Red's movement phase of turn 1.")
    assert "aboard the Heavy Tank" in section.blocks[1].items[1]


def test_a_position_during_set_up_keeps_what_is_finished():
    _, found = positions(library.scenario("ceasefire-collapse"), 1, 120)
    first = found[0].side
    state = next(each for each in found if each.side != first)
    twin = resumed(state).state
    assert (twin.turn, twin.side) == (0, state.side)
    assert len(twin.fielded[first]) == len(state.fielded[first]) > 0


def test_what_is_broken_off_is_said():
    _, found = positions(library.scenario("the-train"), 1, 250)
    state = next(each for each in found if each.turn and each.schedule and not each.disclosed)
    assert "The turn on which “Train” arrives is no longer secret." in OGRE.sandbox.sequel(state, "x").lost


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"side": "nobody"}, "unknown-side"),
        ({"side": "red", "phase": "tea"}, "unknown-phase"),
        ({"states": {"red1": {"asleep": 1}}}, "unknown-state"),
        ({"riders": {"red2": "red1"}}, "lost-rider"),
    ],
)
def test_the_validator_reads_a_resumption(fields, code):
    played = scenario(["heavy_tank 0101", "infantry 0102 1"], ["gev 0108"])
    assert code not in [each.code for each in problems(played)]
    (found,) = [it for it in problems(played.changed(resumption=Resumption(**fields))) if it.code == code]
    assert found.fix
