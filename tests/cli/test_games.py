import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hexwright import load, save
from hexwright.engine.history import History
from hexwright.engine.match import Match
from hexwright.engine.places import place_of
from hexwright.engine.replay import difference, record
from hexwright.model import files
from hexwright.rulesets import ruleset
from hexwright.rulesets.ogre.actions import Attack, EndPhase, Shot
from hexwright.rulesets.ogre.tester.actions import Shift
from tests.checks.skirmish import skirmish
from tests.checks.test_trials import stand_off
from tests.model.test_schemas import complaints
from tests.play.table import fight


@pytest.fixture
def recorded(hexwright):
    save(skirmish(), "s.json")
    return hexwright("play s.json --seed 5 --bot blue=random --save game.hwreplay --json")


def test_play_reports_the_result_and_the_events(hexwright):
    run = hexwright("play basic --seed 2 --json")
    game = run.json
    winners = {level.name: level.winner for level in load("basic").victory.levels}
    assert (run.status, run.err, game["finished"]) == (0, "", True)
    assert game["winner"] == winners[game["level"]]
    assert game["turns"] == max(event["turn"] for event in game["events"])
    assert all(event["rule"] for event in game["events"])
    attacks = [event for event in game["events"] if event["type"] == "attack"]
    assert {event["odds"] for event in attacks} <= {"1-2", "1-1", "2-1", "3-1", "4-1", "5-1"}
    assert {event["roll"] for event in attacks} == {1, 2, 3, 4, 5, 6}
    assert {event["result"] for event in attacks} == {"NE", "D", "X"}


def test_a_seed_gives_the_same_game_in_any_process(hexwright):
    words = "play basic --set armor=3 --set infantry=3 --json --seed"
    other = subprocess.run(
        [sys.executable, "-m", "hexwright", *words.split(), "7"],
        env={**os.environ, "PYTHONHASHSEED": "123"},
        capture_output=True,
    )
    assert json.loads(other.stdout) == hexwright(f"{words} 7").json
    assert json.loads(other.stdout)["events"] != hexwright(f"{words} 8").json["events"]


def test_a_stalemate_is_unfinished_and_not_a_draw(hexwright):
    save(stand_off(), "s.json")
    game = hexwright("play s.json --json").json
    assert (game["finished"], game["winner"], game["level"], game["turns"]) == (False, None, None, 4)
    assert "Unfinished: stopped after 4 turns." in hexwright("play s.json").out


def test_a_scenario_with_errors_is_not_played(hexwright):
    save(skirmish(blue={"units": []}), "s.json")
    run = hexwright("play s.json --json")
    assert (run.status, run.json["problems"][0]["code"]) == (1, "no-forces")
    assert "Blue has no forces" in run.err


def test_a_replay_alone_shows_the_same_game(hexwright, recorded):
    played = hexwright("play s.json --seed 5 --bot blue=random --log").out
    Path("s.json").unlink()
    assert hexwright("replay game.hwreplay --json") == (0, recorded.out, "")
    assert hexwright("replay game.hwreplay --log").out == played
    assert played.startswith("Skirmish: Red (standard bot) v Blue (random bot), seed 5\n")
    assert "\nTurn 1\n" in played
    assert complaints(Path("game.hwreplay").read_text("utf-8")) == []


def steps(game):
    return [game["opening"], *game["lines"][0]["steps"]]


def last(game):
    return steps(game)[-1]


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (lambda game: last(game)["events"][-1].update(rule="99"), "the events differ"),
        (lambda game: last(game)["events"].pop(), "the events differ"),
        (lambda game: last(game)["action"].update(type="teleport"), "a recorded action is refused"),
        (
            lambda game: [step.pop("dice", None) for step in steps(game)],
            "a die that the recording does not hold",
        ),
        (lambda game: game["result"].update(level="Rout"), "the result differs"),
        (lambda game: game["scenario"].update(ruleset="retired"), "its scenario now has errors"),
    ],
)
def test_a_game_from_other_rules_is_shown_as_recorded_with_a_note(hexwright, recorded, change, note):
    game = json.loads(Path("game.hwreplay").read_bytes())
    change(game)
    Path("game.hwreplay").write_text(json.dumps(game))
    run = hexwright("replay game.hwreplay --json")
    events = [event for step in steps(game) for event in step.get("events", ())]
    assert (run.status, run.json["events"], run.json["level"]) == (0, events, game["result"]["level"])
    assert note in run.err


def test_a_replay_says_that_dice_were_entered_and_the_position_was_changed(hexwright):
    match = History(ruleset("ogre"), fight("heavy_tank 0101", "heavy_tank 0108"), seed=1)
    match.apply(Shift(2, place_of(match.state.map.frame.find("0103"))))
    match.apply(EndPhase())
    match.apply(Attack((Shot(1, "gun", 1),), 2, None), entered=[6])
    files.write(record(match), Path("game.hwreplay"))
    said = ["1 die was entered by hand.", "A tester changed the position once."]
    run = hexwright("replay game.hwreplay")
    assert all(f"Note: {each}" in run.out for each in said) and not run.err
    assert hexwright("replay game.hwreplay --json").json["caveats"] == said


def test_the_editor_is_started_on_a_replay(hexwright, recorded, monkeypatch):
    opened = []
    monkeypatch.setattr("hexwright.cli.commands.obstacle", lambda: None)
    monkeypatch.setattr("hexwright.widgets.app.run", lambda target: opened.append(target) or 0)
    assert (hexwright("game.hwreplay").status, opened) == (0, [Path("game.hwreplay")])


def test_a_game_can_be_recorded_before_its_end():
    match = Match(ruleset("ogre"), skirmish(), seed=1)
    side = match.status.side
    match.apply(match.bot(side).decide(match.view(side)))
    replay = record(match)
    assert (replay.result.finished, len(replay.actions)) == (False, 1)
    assert difference(replay, match.ruleset) is None
