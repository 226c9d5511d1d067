"""`hexwright validate`, and what results say about rules in prose."""

from hexwright.model import files
from tests.checks.test_trials import stand_off
from tests.checks.test_variants import BROKE, added
from tests.cli.conftest import hexwright  # noqa: F401

PROSE = [{"id": "fog", "name": "Fog", "text": "Nobody sees far."}]


def test_unfinished_games_are_saved_as_replays_that_show(hexwright, tmp_path):  # noqa: F811
    files.write(stand_off(), tmp_path / "s.hwscenario")
    assert "Add --replays DIR" in hexwright("validate s.hwscenario --games 1").out
    found = hexwright("validate s.hwscenario --games 2 --replays out/games --json").json["problems"]
    assert [each["replay"] for each in found] == [f"out/games/never-ends-{seed}.hwreplay" for seed in (1, 2)]
    shown = hexwright("replay out/games/never-ends-2.hwreplay")
    assert ("Unfinished: stopped after 4 turns" in shown.out, shown.err) == (True, "")
    for folder in ("s.hwscenario", "s.hwscenario/games"):
        refused = hexwright(f"validate s.hwscenario --replays {folder}")
        assert (refused.status, "folder" in refused.err) == (2, True)


def test_a_broken_variant_fails_the_command_but_not_the_scenario(hexwright, tmp_path):  # noqa: F811
    files.write(added(BROKE)[0], tmp_path / "s.hwscenario")
    run = hexwright("validate s.hwscenario --games 1 --json")
    (problem,) = run.json["problems"]
    assert (run.status, run.json["games"]) == (1, 1)
    assert (problem["variants"], problem["fix"]) == (["broke"], "Raise the budget to 1")
    assert problem["where"]["hexes"] == ["0101"]
    assert hexwright("play s.hwscenario").status == 0


def test_every_result_says_that_prose_was_not_simulated(hexwright, tmp_path):  # noqa: F811
    files.write(stand_off(last_turn=1).changed(special_rules=PROSE), tmp_path / "s.hwscenario")
    for command in ("validate s.hwscenario", "play s.hwscenario --save g.hwreplay", "replay g.hwreplay"):
        assert "Not simulated: Fog." in hexwright(command).out
        assert hexwright(f"{command} --json").json["not_simulated"] == ["Fog"]
    assert hexwright("validate s.hwscenario --json").json["problems"] == []
    assert "simulated" not in hexwright("validate s.hwscenario --games 0").out
