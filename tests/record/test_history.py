"""The tree of lines, and its file."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright import api
from hexwright.engine import history
from hexwright.engine.dice import SeededDice
from hexwright.engine.history import History
from hexwright.engine.match import Match
from hexwright.engine.rematch import Standing, leg, standing
from hexwright.engine.replay import BadRecording, Reading, record
from hexwright.model import files
from hexwright.model.errors import FileError
from hexwright.model.replay import Leg, Replay
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import EndPhase
from tests.play.table import fight
from tests.rules.chaos import random_scenario
from tests.rules.contract import in_play

BRAWL = fight("ogre_mk2 0101, gev 0201", "ogre_mk2 0104, infantry 0303 3")
GAME = OGRE.game(BRAWL)
DEEDS = st.tuples(
    st.sampled_from(["play", "play", "seek", "switch", "reseed", "enter", "cut"]), st.integers(0, 40)
)


def some_action(match, number):
    side = match.status.side
    return OGRE.bots["random"](match.game, side, Random(number)).decide(match.view(side))


def outline(match):
    return [[(step.action, step.rolls, step.entered, step.seed) for step in line] for line in match.lines.all]


def afresh(match):
    """The position and the dice, from playing the line straight through."""
    other = Match(OGRE, BRAWL, match.seed, GAME)

    class Mixed:
        def roll(self, faces=6):
            return entered.pop(0) if entered else other.dice.roll(faces)

    for step in match.lines.played[1:]:
        entered = list(step.rolls[: step.entered])
        other.dice = other.dice if step.seed is None else SeededDice(step.seed)
        assert GAME.apply(other.state, step.action, Mixed()) == step.events
    return other.state, other.dice if match.new_seed is None else SeededDice(match.new_seed)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.lists(DEEDS, min_size=4, max_size=25))
def test_any_winding_gives_the_game_that_playing_its_line_would_and_loses_no_line(deeds):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "SNAPSHOT_EVERY", 4)
        match = History(OGRE, BRAWL, 3, GAME)
        lines = match.lines
        for deed, number in deeds:
            kept = [list(line) for line in lines.all if deed != "cut" or line is not lines.steps]
            if deed in ("play", "enter"):
                for _ in range(1 + number % 6):
                    if match.status.side:
                        match.apply(some_action(match, number % 3), [1 + number % 6] * (deed == "enter"))
            elif deed == "seek":
                match.seek(number % (lines.length + 1))
            elif deed == "switch":
                match.seek(10**6, number % len(lines.all))
            elif deed == "reseed":
                match.reseed(number)
            else:
                lines.cut()
            assert all(any(line[: len(old)] == old for line in lines.all) for old in kept)
            assert len({id(line[-1]) for line in lines.all}) == len(lines.all)
    state, dice = afresh(match)
    assert match.state == state
    assert [match.dice.roll() for _ in range(8)] == [dice.roll() for _ in range(8)]
    replay = files.loads(files.dumps(record(match)), Replay)
    reading = Reading(replay, OGRE)
    assert reading.is_whole and outline(reading.match) == outline(match)
    assert reading.match.lines.index == lines.index
    assert [each.type for each in replay.actions] == [step.action.type for step in lines.steps[1:]]


def test_a_long_game_is_wound_from_a_snapshot(monkeypatch):
    match = History(OGRE, fight("gev 0101", "gev 0408"), 1)
    for _ in range(200):
        match.apply(EndPhase())
    redone = []
    monkeypatch.setattr(match, "redo", redone.append)
    match.seek(199)
    assert len(redone) == 199 % history.SNAPSHOT_EVERY


@pytest.mark.parametrize("seed", [0, 3, 12, 22, 28])
def test_events_alone_show_each_side_what_the_rules_would(seed):
    scenario = random_scenario(seed)
    rules = OGRE.for_scenario(scenario)
    match = History(rules, scenario, seed)
    match.play_out({side.id: "random" for side in scenario.sides if not side.neutral})
    retold = Reading(record(match), rules, retell=True, playable=False).match
    assert retold.status.result.level == match.status.result.level
    for position in range(match.lines.length, -1, -9):
        for each in (match, retold):
            each.seek(position)
        for side in (None, *(side.id for side in scenario.sides)):
            assert in_play(retold.view(side)) == in_play(match.view(side))
            assert retold.view(side).scars == match.view(side).scars


@pytest.fixture(scope="module")
def written():
    return files.dumps(api.play(BRAWL))


def first_step(game):
    return game["lines"][0]["steps"][0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda game: game.update(line=1), "line: the lines are numbered from 0 to 0, not 1"),
        (
            lambda game: game["lines"].append({"parent": 1}),
            "the 'parent' of lines[1] must be an earlier line",
        ),
        (lambda game: game["lines"].append({"after": 9999}), "lines[1] begins after action 9999"),
        (lambda game: first_step(game).pop("action"), "lines[0].steps[0] has no 'action'"),
        (lambda game: first_step(game).update(entered=99), "lines[0].steps[0]: 'entered' is 99"),
        (lambda game: game["result"].update(winner="rde"), "result: nobody plays a side 'rde'"),
        (lambda game: game.update(sitting={"position": 9999}), "sitting: 'position' is 9999"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(written, change, words):
    change(game := json.loads(written))
    with pytest.raises(FileError, match=f"^g.hwreplay: .*{re.escape(words)}"):
        files.loads(json.dumps(game), Replay, name="g.hwreplay")


def test_an_event_that_makes_no_sense_is_refused_with_its_place(written):
    game = json.loads(written)
    first_step(game)["events"] = [{"type": "disable", "turn": 1, "rule": "7.11", "unit": 99, "cause": "fire"}]
    with pytest.raises(BadRecording, match=r"lines\[0\].steps\[0\].events\[0\]: unit 99 is not in the game"):
        Reading(files.loads(json.dumps(game), Replay), OGRE, retell=True)


def played(winner, degree=1, finished=True, **tallies):
    return Leg(finished=finished, winner=winner, level="", degree=degree * bool(winner), tallies=tallies)


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        (played("red", 2), played("blue", 1, blue=50), Standing("red")),
        (played(None), played("blue"), Standing("blue")),
        (played("red", red=4, blue=9), played("blue", red=3), Standing("blue", by_tie_break=True)),
        (played("red", red=4), played("blue", blue=4), Standing(None)),
        (played("red"), played(None, finished=False), Standing(None, decided=False)),
    ],
)
def test_the_greater_win_takes_a_match_and_then_the_tie_break(first, second, wanted):
    assert standing(first, second, ["red", "blue"]) == wanted


def test_a_first_game_is_credited_to_the_seats_of_the_second():
    scenario = fight("howitzer 0101", "command_post 0103")
    levels = [scenario.victory.levels[0].changed(degree=3)]
    match = Match(OGRE, scenario.changed(victory={"levels": levels, "rematch": {"tie_break": "count"}}), 1)
    match.play_out({})
    first = leg(match, is_first=True)
    assert (first.winner, first.degree, dict(first.tallies)) == ("blue", 3, {"blue": 1, "red": 0})
