"""Boards on the command line."""

import os
from pathlib import Path

import pytest

from hexwright import load, save
from hexwright.maps.generator import Recipe, generate
from hexwright.maps.standard import standard_board
from hexwright.model import library, personal
from hexwright.model.board import Board
from hexwright.model.errors import FileError
from tests.assembly.maps import plan, scenario, squares


def test_new_lays_boards_across_and_down_and_inspect_labels_them(hexwright):
    assert hexwright("new big.hwscenario --boards s1,g2/G1,s2").status == 0
    assert squares(load("big.hwscenario").map) == {(0, 0): "s1", (1, 0): "g2", (0, 1): "g1", (1, 1): "s2"}
    fields = hexwright("inspect big.hwscenario --json").json
    names = [name for each in fields["hexes"] for name in (each["label"], *each["aliases"])]
    assert (len(fields["hexes"]), len(names), len(set(names))) == (2003, 4 * 518, 4 * 518)
    assert {"between": ["S1-0422", "G1-0401"], "kind": "road"} in fields["links"]
    assert "S1, G2 / G1, S2" in hexwright("inspect big.hwscenario").out


def test_new_leaves_gaps_and_embeds_the_users_boards(hexwright):
    personal.keep(standard_board("mine", "Mine"))
    assert hexwright("new a.hwscenario --boards g1,-,mine/,g1").status == 0
    layout = load("a.hwscenario").map
    assert squares(layout) == {(0, 0): "g1", (2, 0): "mine", (1, 1): "g1"}
    assert [board.id for board in layout.boards] == ["mine"]


def test_new_copies_a_scenario_or_a_board(hexwright):
    hexwright("new a.hwscenario --from basic --set armor=9")
    hexwright("new b.hwscenario --from g2")
    hexwright("new g2.hwboard --from g2")
    assert load("a.hwscenario") == load("basic", values={"armor": 9})
    assert squares(load("b.hwscenario").map) == {(0, 0): "g2"}
    assert load("g2.hwboard") == library.board("g2").changed(id="g2-2")


def test_generate_writes_the_recipes_board_and_replaces_other_work_only_by_force(hexwright):
    for _ in range(2):
        assert hexwright("generate a.hwboard --seed 5 --forest 80 --damage 30").status == 0
    assert "--force" in hexwright("generate a.hwboard --seed 6").err
    assert load("a.hwboard") == generate(Recipe(5, forest=0.8, damage=0.3))
    assert hexwright("generate a.hwboard --seed 6 --force").status == 0
    assert hexwright("validate a.hwboard").out == "Seed 6: no problems.\n"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("new a.hwscenario", "either --boards"),
        ("new a.hwscenario --boards g1 --from basic", "either --boards"),
        ("new a.hwscenario --boards g1 --set armor=1", "need a scenario"),
        ("new a.hwscenario --boards g1,g3", "'g3'"),
        ("new a.hwscenario --boards g1,ogre", "is not geomorphic"),
        ("new a.hwscenario --boards g1,basic", "basic is not a board"),
        ("new a.hwscenario --boards ,/", "at least one board"),
        ("new a.hwscenario --boards " + "g1," * 60, "at most 50 boards"),
        ("new a.hwboard --boards g1", "should end in .hwscenario"),
        ("new nowhere/a.hwscenario --boards g1", "cannot be saved"),
        ("generate a.hwscenario", "should end in .hwboard"),
        ("generate a.hwboard --water 101", "--water"),
    ],
)
def test_refusals(hexwright, words, reason):
    run = hexwright(words)
    assert (run.status, list(Path().iterdir())) == (2, []) and reason in run.err


def test_validate_and_play_across_a_seam(hexwright):
    groups = [
        {"id": side, "name": side, "side": side, "units": [{"id": side, "type": "heavy_tank", "at": at}]}
        for side, at in (("blue", "g1:0204"), ("red", "s1:0404"))
    ]
    gone = {"kind": "units", "quantifier": "all", "state": "destroyed"}
    levels = [
        {"id": side, "name": side, "winner": side, "when": {**gone, "units": {"side": other}}}
        for side, other in (("blue", "red"), ("red", "blue"))
    ]
    boards = plan("g1,s1").changed((0, 0), turned=True)
    save(scenario(boards, groups=groups, victory={"levels": levels}), "duel.hwscenario")
    run = hexwright("validate duel.hwscenario --games 0 --json")
    (problem,) = run.json["problems"]
    assert (run.status, problem["code"]) == (0, "seam-mismatch") and "S1-0105" in problem["where"]["hexes"]
    assert hexwright("play duel.hwscenario --json").json["winner"] in ("blue", "red")
    assert "S1-0" in hexwright("play duel.hwscenario --log").out


def test_own_boards_are_listed_and_are_targets_and_bad_files_are_reported(hexwright):
    mine = standard_board("mine", "Mine")
    path = personal.keep(mine)
    assert personal.keep(mine.changed(name="Renamed")) == path
    save(mine, path.with_name("twin.hwboard"))
    save(library.board("g1"), path.with_name("impostor.hwboard"))
    path.with_name("torn.hwboard").write_text('{"format": ')
    path.with_name("folder.hwboard").mkdir()
    run = hexwright("list --json")
    assert [(each["id"], each["name"]) for each in run.json["boards"] if each["own"]] == [("mine", "Renamed")]
    assert run.status == 0 and run.err.count("Skipped") == 4
    assert len(hexwright("inspect mine --json").json["hexes"]) == 518
    assert [personal.unused_id(name, Board) for name in ("G1", "Mine", "torn")] == [
        "g1-2",
        "mine-2",
        "torn-2",
    ]
    with pytest.raises(FileError, match="belongs to one of Hexwright's own boards"):
        personal.keep(library.board("s1"))


def test_a_library_folder_that_cannot_be_made_is_an_error_only_on_keeping():
    Path(os.environ["HEXWRIGHT_HOME"]).write_text("in the way")
    assert personal.boards() == personal.overlays() == []
    with pytest.raises(FileError, match="cannot be made"):
        personal.keep(standard_board("mine", "Mine"))


def test_an_overlay_file_is_described_and_checked_but_not_played(hexwright):
    lake = library.overlay("lake")
    save(lake, "lake.hwoverlay")
    assert load("lake.hwoverlay") == lake
    assert f"{len(lake.faces[0].patch.terrain)} water" in hexwright("inspect lake.hwoverlay").out
    assert hexwright("inspect lake.hwoverlay --json").json["faces"][0]["name"] == lake.faces[0].name
    assert hexwright("validate lake.hwoverlay").status == 0
    assert "is an overlay" in hexwright("play lake.hwoverlay").err
    Path("lava.hwoverlay").write_text(Path("lake.hwoverlay").read_text().replace('"water"', '"lava"'))
    run = hexwright("validate lava.hwoverlay --json")
    assert (run.status, run.json["problems"][0]["code"]) == (1, "unknown-terrain")
