import os
import subprocess
import sys
from pathlib import Path

import pytest

from hexwright import api, save
from hexwright.model import library
from tests.checks.skirmish import budget, skirmish, unit

ROAD = {"0100-0101": ["road"], "0101-0102": ["road"]}


def test_list(hexwright):
    fields = hexwright("list --json").json
    basic = next(each for each in fields["scenarios"] if each["id"] == "basic")
    assert (basic["ruleset"], basic["sides"], basic["setups"][0]) == ("ogre", ["attacker", "defender"], [])
    assert "ogre" in [board["id"] for board in fields["boards"]]
    assert "Basic Scenario" in hexwright("list").out


def test_inspect_gives_the_whole_map(hexwright):
    board = {"links": ROAD, "hexsides": {"0101-0102": "stream"}, "edits": {"damage": {"0103": "rubble"}}}
    save(skirmish(".", "T", "#", board=board), "mine.hwscenario")
    assert hexwright("inspect mine.hwscenario --json").json == {
        "hexes": [
            {"label": "0101", "aliases": [], "terrain": "clear"},
            {"label": "0102", "aliases": [], "terrain": "forest"},
            {"label": "0103", "aliases": [], "terrain": "town"},
        ],
        "hexsides": [{"between": ["0101", "0102"], "feature": "stream"}],
        "links": [{"between": ["0101", "0102"], "kind": "road"}],
        "edge_hexsides": [],
        "edge_links": [{"label": "0101", "toward": "north", "kind": "road"}],
        "bridges": [{"kind": "stream", "hexes": ["0101", "0102"], "carries": ["road"], "out": False}],
        "damage": [{"label": "0103", "kind": "rubble"}],
    }


def test_a_target_is_a_file_or_an_id_of_a_scenario_or_a_board(hexwright):
    save(library.board("ogre"), "island.hwboard")
    save(library.scenario("basic"), "copy.hwscenario")
    targets = ("ogre", "basic", "island.hwboard", "copy.hwscenario")
    assert [len(hexwright(f"inspect {target} --json").json["hexes"]) for target in targets] == [322] * 4
    assert "305 clear, 17 crater" in hexwright("inspect ogre").out
    assert hexwright("validate island.hwboard") == (0, "Cratered island: no problems.\n", "")


def test_a_file_hides_a_library_item_and_a_folder_does_not(hexwright):
    save(skirmish(), "basic")
    Path("advanced").mkdir()
    assert hexwright("inspect basic").out.startswith("Skirmish")
    assert hexwright("inspect advanced").out.startswith("Advanced Scenario")


def test_validate_fails_on_errors_and_not_on_warnings(hexwright):
    save(skirmish(victory={}), "drawn.json")
    save(skirmish(red={"units": [unit("gev", "0202", id="u", count=2)]}), "broken.json")
    drawn, broken = hexwright("validate drawn.json --games 2"), hexwright("validate broken.json --json")
    assert drawn.status == 0
    assert drawn.out.endswith("[no-levels]\nSkirmish: 0 errors and 1 warning after 2 trial games.\n")
    (problem,) = broken.json["problems"]
    assert (broken.status, problem["severity"], problem["code"]) == (1, "error", "count-too-high")
    assert problem["where"] == {"part": "unit", "id": "u", "hexes": ["0202"]}


def test_variants_and_parameters_apply_before_the_checks(hexwright):
    scenario = skirmish(
        parameters=[{"id": "armor", "name": "Armor", "value": 1}],
        variants=[
            {"id": "poor", "name": "Poor", "changes": [{"at": ["parameters", "armor", "value"], "to": 0}]}
        ],
        red={
            "budgets": [budget({"kind": "parameter", "parameter": "armor"})],
            "units": [unit("gev", "0101", budget="armor")],
        },
    )
    save(scenario, "s.json")
    options = ("", "--set armor=0", "--variant poor", "--variant poor --set armor=1")
    # As it stands the scenario is sound, but its variant is checked with it.
    assert [hexwright(f"validate s.json --games 0 {each}").status for each in options] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("validat basic", "Did you mean 'validate'?"),
        ("validate Basik", "Did you mean 'basic'?"),
        ("validate", "Missing argument"),
        ("validate gone.json", "gone.json: cannot be read"),
        ("gone.json", "gone.json: cannot be read"),
        ("validate notes.txt", "notes.txt: line 1, column 1: not valid JSON"),
        ("validate chess.json", "chess.json: ruleset: There is no rule set 'chess'"),
        ("inspect moon.json", "moon.json: map: The library's boards do not include 'moon'"),
        ("validate basic --games -1", "--games"),
        ("validate basic --set armor", "--set takes NAME=VALUE"),
        ("validate basic --set armor=many", "whole number"),
        ("inspect basic --variant hard", "no variant 'hard'"),
        ("inspect ogre --set armor=1", "is a board"),
        ("--set armor=1", "need a scenario"),
        ("play ogre", "is a board"),
        ("play basic --bot ogre=random", "no side 'ogre'"),
        ("play basic --bot attacker=clever", "no bot 'clever'"),
        ("play basic --save chess.json", "would be replaced"),
        ("replay chess.json", "this is a scenario file, not a replay"),
    ],
)
def test_unusable_input_is_status_2_and_a_message(hexwright, words, message):
    Path("notes.txt").write_text("Attack at dawn")
    save(skirmish(ruleset="chess"), "chess.json")
    save(skirmish(map={"placements": [{"id": "main", "board": "moon"}]}), "moon.json")
    run = hexwright(words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_a_fault_of_our_own_shows_no_traceback(hexwright, monkeypatch):
    monkeypatch.setattr(api, "load", lambda *_: 1 / 0)
    run = hexwright("inspect basic")
    assert run.status == 2
    assert "ZeroDivisionError" in run.err
    assert "Traceback" not in run.err


def test_users_text_is_not_markup(hexwright):
    name = "[bold]Bridge[/oops] :fire:"
    save(skirmish(title=f"{name}\x1b[2J", blue={"name": name, "budgets": [budget(-1)]}), "s.json")
    for command in ("inspect", "validate"):
        out = hexwright(f"{command} s.json").out
        assert out.count(name) == 2
        assert "\x1b" not in out


def test_an_ascii_console_gets_the_nearest_characters(tmp_path):
    save(skirmish(title="Café 戦", blue={"budgets": [budget(-1)]}), tmp_path / "s.json")
    run = subprocess.run(
        [sys.executable, "-m", "hexwright", "validate", tmp_path / "s.json"],
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (run.returncode, run.stderr) == (1, b"")
    assert b'force "Guard"' in run.stdout
    assert b"Cafe ?" in run.stdout


def test_version_and_help(hexwright):
    assert hexwright("--version").out.startswith("hexwright 0.")
    assert "opens the editor" in hexwright("--help").out
