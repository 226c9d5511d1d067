import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.hexes import Cell
from hexwright.model import files, library
from hexwright.model.board import Board
from hexwright.model.errors import FileError
from hexwright.model.scenario import Scenario

SHIPPED = [(folder, name) for folder in ("boards", "scenarios") for name in library.ids(folder)]
BASIC = library.data("scenarios", "basic").decode()


@pytest.mark.parametrize(("folder", "name"), SHIPPED)
def test_a_load_and_a_save_change_no_byte(folder, name):
    data = library.data(folder, name)
    assert files.dumps(files.loads(data, Scenario, Board)).encode() == data


@pytest.mark.parametrize("name", ["raid", "diceland-ogres", "shellshock-objective"])
def test_twenty_loads_and_saves_change_no_byte(name, tmp_path):
    path = tmp_path / "copy.json"
    path.write_bytes(library.data("scenarios", name))
    for _ in range(20):
        files.write(files.read(path, Scenario), path)
        assert path.read_bytes() == library.data("scenarios", name)


@given(st.text(), st.text())
def test_any_text_survives_saving(title, briefing):
    scenario = library.scenario("basic").changed(title=title, briefing=briefing)
    assert files.loads(files.dumps(scenario).encode(), Scenario) == scenario


@given(
    st.dictionaries(
        st.builds(Cell, st.integers(1, 120), st.integers(1, 6)),
        st.sampled_from(["clear", "water", "crater", "lava", "ice"]),
        min_size=1,
    )
)
def test_any_terrain_survives_saving_one_row_to_a_line(terrain):
    board = Board.from_cells(terrain, id="b", name="B", low_columns="odd")
    text = files.dumps(board)
    assert dict(files.loads(text, Board).cells()) == terrain
    assert set(board.terrain) <= {line.strip(' ",') for line in text.splitlines()}


def test_the_order_of_editing_does_not_reach_the_file():
    basic = library.scenario("basic")
    one, other = basic.changed(options={"a": 1, "b": 2}), basic.changed(options={"b": 2, "a": 1})
    assert files.dumps(one) == files.dumps(other)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_from_windows_editors_open(encoding):
    assert files.loads(BASIC.replace("\n", "\r\n").encode(encoding), Scenario) == library.scenario("basic")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"title": "Basic Scenario",', "", "f.json: 'title' is missing"),
        ('"title"', '"titel": 1, "title"', "f.json: titel: Hexwright does not know this key"),
        ('"title"', '"title": "A", "title"', "the key 'title' appears twice"),
        ('"version": 1', '"version": 99', "a newer Hexwright saved it"),
        ('"version": 1,', '"version": 1', "f.json: line 5, column 3: not valid JSON"),
        ("hexwright-scenario", "hexwright-replay", "this is a replay file, not a scenario"),
        ("hexwright-scenario", "tiled", "this is not a Hexwright scenario"),
        ('"value": 12', '"value": "many"', "parameters[0].value: this should be a whole number"),
        ('"first": 1,', '"first": [],', "zones[0].shape.first: "),
        ('"kind": "band", ', "", "zones[0].shape: 'kind' is missing"),
        ('"band"', '"Bend"', "zones[0].shape: there is no kind 'Bend' here. Did you mean 'band'?"),
        ('"title"', '// mine\n"title"', "line 5, column 3: not valid JSON (comments are not allowed)"),
        ('"last": 7', '"last": 7,', "comma"),
        ('"id": "defender"', '"id": "attacker"', "two sides have the id 'attacker'"),
        ('"id": "defender"', '"id": "The Defender!"', "sides[1].id: an id is lower-case letters"),
        ('"#b8322a"', '"red"', 'sides[0].colour: a colour is written like "#3d7fd9", not "red"'),
        ('"command_post"', '"command_post", "at": "S1-0104"', "units[0].at: “S1-0104” names a board that"),
        ('"command_post"', '"command_post", "at": 1.04', "units[0].at: a hex is written as text"),
        ('"most": 20', '"most": "lots"', "limits[0].most: this should be a number"),
        ('"most": 20', '"most": NaN', "limits[0].most: "),
        ('"most": 20', '"most": ' + "9" * 5000, "too many digits"),
        ("Basic Scenario", "\\ud83d", "line 5: text holds half of a Unicode character"),
    ],
)
def test_a_refusal_names_the_file_the_place_and_the_cause(old, new, message):
    assert old in BASIC
    with pytest.raises(FileError) as refusal:
        files.loads(BASIC.replace(old, new, 1), Scenario, name="f.json")
    assert str(refusal.value).startswith("f.json: ")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "it is empty"),
        (b'{"title": ', "cut short"),
        (b"[1]", "not a Hexwright scenario"),
        (b'{\n"title": "caf\xe9"}', "line 2: not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=["empty", "cut", "list", "latin-1", "deep"],
)
def test_other_files_are_refused(data, message):
    with pytest.raises(FileError, match=message):
        files.loads(data, Scenario)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"terrain": ["...", ".."]}, "terrain row 2 has 2 hexes, but row 1 has 3"),
        ({"terrain": ["...", ".?."]}, r"row 2, column 2: '\?' is not in the legend"),
        ({"hexsides": {"0101-0301": "ridge"}}, "0101-0301 are not adjacent"),
        ({"hexsides": {"5001-5002": "ridge"}}, "not on the board"),
        ({"landmarks": {"hill": ["0122"]}}, "hex 0122 is not on the board"),
        ({"terrain": ["." * 501] * 500}, "1 to 250,000 hexes, and this one has 250,500"),
    ],
)
def test_a_broken_board_is_refused(change, message):
    with pytest.raises(FileError, match=message):
        files.loads(json.dumps(json.loads(library.data("boards", "ogre")) | change), Board)


def test_a_file_may_be_50_megabytes(tmp_path):
    path = tmp_path / "huge.json"
    path.write_bytes(BASIC.encode().ljust(50 * 2**20 + 1))
    with pytest.raises(FileError, match="larger than the limit of 50 MB"):
        files.read(path, Scenario)
    os.truncate(path, 50 * 2**20)
    assert files.read(path, Scenario).title == "Basic Scenario"


def test_a_scenario_may_have_5000_units():
    def with_units(number):
        fields = json.loads(BASIC)
        fields["groups"][2]["units"] = [{"id": f"u{n}", "type": "gev"} for n in range(number - 2)]
        return files.loads(json.dumps(fields), Scenario)

    assert len(list(with_units(5000).units())) == 5000
    with pytest.raises(FileError, match="at most 5,000 units, and this one has 5,001"):
        with_units(5001)


def test_expressions_may_be_32_deep():
    def with_depth(depth):
        condition = {"kind": "logic"}
        for _ in range(depth - 1):
            condition = {"kind": "logic", "conditions": [condition]}
        return files.loads(json.dumps(json.loads(BASIC) | {"victory": {"ends": [condition]}}), Scenario)

    assert files.dumps(with_depth(32)).count('"logic"') == 32
    with pytest.raises(FileError, match=r"victory.ends.*: expressions nest at most 32 deep"):
        with_depth(33)


@pytest.mark.parametrize(
    ("owner", "stage"), [(Path, "open"), (os, "fsync"), (shutil, "copymode"), (Path, "replace")]
)
def test_a_save_that_fails_at_any_stage_leaves_the_old_file(owner, stage, tmp_path, monkeypatch):
    def fail(*args, **kwargs):
        raise OSError(28, "No space left on device")

    path = tmp_path / "mine.hwscenario"
    path.write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(owner, stage, fail)
        with pytest.raises(FileError, match=r"mine\.hwscenario: cannot be saved: No space left"):
            files.write(library.scenario("basic"), path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_replaces_neither_a_read_only_file_nor_a_folder(tmp_path):
    path = tmp_path / "locked"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(FileError, match="it is read-only"):
        files.write_bytes(b"new", path)
    assert path.read_text() == "old"
    with pytest.raises(FileError, match="it is a folder"):
        files.write_bytes(b"new", tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither modes nor everyday symbolic links")
def test_a_save_keeps_a_link_and_a_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    files.write_bytes(b"new", link)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)
