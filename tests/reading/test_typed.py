"""Files as people really save and type them give the same document as clean ones."""

import json
import unicodedata
from dataclasses import dataclass
from random import Random

import pytest

import hexwright
from hexwright.edits.hexlists import read_hexes
from hexwright.engine import notation
from hexwright.engine.replay import difference
from hexwright.maps.assemble import assemble
from hexwright.model import files, library
from hexwright.model.board import Board
from hexwright.model.errors import FileError
from hexwright.model.overlay import Overlay
from hexwright.model.replay import Replay
from hexwright.model.scenario import Scenario
from hexwright.rulesets import ruleset
from tests.cli.conftest import hexwright as command  # noqa: F401
from tests.reading.fuzzing import FROZEN

KINDS = Scenario, Board, Overlay, Replay
SAMPLES = sorted(path.name for path in FROZEN.glob("*.hw*"))
# Keys whose text is the user's own, or the rule set's.
PROSE = {
    "title", "name", "short", "author", "briefing", "notes", "text", "help", "family", "description", "team",
    "player", "players", "draw", "timeout", "colour", "cloth", "letter", "locations", "labels", "level",
    "caveats", "bots", "events", "action", "$schema",
}  # fmt: skip


def fields(name):
    return json.loads((FROZEN / name).read_bytes())


def read(written):
    return files.loads(json.dumps(written), *KINDS, name="f")


def changed(name, *path_and_value):
    *path, last, value = path_and_value
    written = owner = fields(name)
    for step in path:
        owner = owner[step]
    owner[last] = value
    return written


def refusal(written):
    with pytest.raises(FileError) as refused:
        read(written)
    return str(refused.value)


def sloppy(value, random, key=""):
    """Every name and key in capitals, with spaces around it and for underscores, and the keys shuffled."""
    if key in PROSE or (key == "terrain" and isinstance(value, list) and isinstance(value[0], str)):
        return value
    if isinstance(value, list):
        return [sloppy(each, random) for each in value]
    if isinstance(value, dict):
        if "at" in value and isinstance(value["at"], list) and value["at"][-1] in PROSE:
            return value
        pairs = random.sample(list(value.items()), len(value))
        return {
            name if key == "legend" else sloppy(name, random): sloppy(each, random, name)
            for name, each in pairs
        }
    return f" {value.upper().replace('_', ' ')}\u00a0" if isinstance(value, str) else value


@pytest.mark.parametrize("name", SAMPLES)
def test_case_spaces_order_encoding_and_line_ends_change_nothing(name, tmp_path):
    clean, path = files.read(FROZEN / name, *KINDS), tmp_path / "мои карты 地図.txt"
    text = json.dumps(sloppy(fields(name), Random(1)), indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
        path.write_bytes(text.encode(encoding))
        assert files.read(path, *KINDS) == clean
    assert [kind for kind in KINDS if files.holds(path, kind)] == [type(clean)]


def unit_type(game, typed, **more):
    written = fields(f"{game}.hwscenario") | more
    written["groups"][1]["units"][0]["type"] = typed
    return read(written).groups[1].units[0].type


@pytest.mark.parametrize(
    ("game", "meant", "spellings"),
    [
        ("ogre", "heavy_tank", "HVY|hvy|Heavy  Tank|heavy-tank|heavytank|Hvy. Tank|ＨＶＹ"),
        ("ogre", "ogre_mk3", "Mk III|Mark 3|mk3|MkIII|Mk. 3|Ogre Mark III|ogre mk iii"),
        ("ogre", "ogre_mk3b", "Mk III-B|mark 3b|Mk IIIB"),
        ("ogre", "ogre_mk4", "Mk IV|Mark 4"),
        ("ogre", "gev", "G.E.V.| gev "),
        ("ogre", "gev_pc", "GEV-PC|GEV PC"),
        ("ogre", "doppelsoldner", "Doppelsöldner|DOPPEL"),
        ("ogre", "x", "LNC|Lancer Tank|X"),
        ("diceland", "ogre_mk5", "Mk V|Mark 5"),
        ("diceland", "missile_tank", "MSL|Missile tank"),
        ("diceland", "raider", "rdr"),
        ("shellshock", "whippet", "Whippet Scout Car|WHIPPET"),
        ("shellshock", "bulldog", "BDG|bulldog tank"),
    ],
)
def test_abbreviations(game, meant, spellings):
    assert {unit_type(game, each) for each in spellings.split("|")} == {meant}


def design(design_id, **more):
    return {"id": design_id, "name": "Mine", "like": "HVY", **more}


def test_a_scenarios_own_names_win():
    assert unit_type("ogre", "HVY", unit_types=[design("hvy")]) == "hvy"
    assert unit_type("ogre", "HVY", unit_types=[design("brute", short="HVY")]) == "brute"
    assert unit_type("ogre", "Heavy Tank", unit_types=[design("brute", name="Heavy Tank")]) == "heavy_tank"
    added = {"id": "v", "name": "V", "changes": [{"at": ["unit_types", "lt"], "to": design("lt")}]}
    assert unit_type("ogre", "lt", variants=[added]) == "lt"
    # A design is like one of the catalogue's.
    assert read(changed("ogre.hwscenario", "unit_types", [design("hvy")])).unit_types[0].like == "heavy_tank"
    edits = read(
        changed("ogre.hwscenario", "map", "placements", 0, "edits", {"terrain": {"207": "ICE field"}})
    )
    assert list(edits.map.placements[0].edits.terrain.values()) == ["ice-field"]


def test_an_ambiguous_name_is_not_guessed():
    with pytest.raises(FileError, match=r"f: groups\[1\].units\[0\].type: 'BIG' could be 'a' or 'b'"):
        unit_type("ogre", "BIG", unit_types=[design("a", short="BIG"), design("b", short="Big")])


def test_an_options_value_may_be_in_quotes():
    options = {"Stacking": " 5", "Terrain damage": "TRUE"}
    assert read(changed("ogre.hwscenario", "options", options)).options == {
        "stacking": 5,
        "terrain_damage": True,
    }


def test_variants_are_read_as_leniently():
    changes = [
        {"at": ["Groups", "LATE", "units", "g", "Type"], "to": "HVY"},
        {"at": ["groups", "van", "units", "Scout"], "to": {"ID": "scout", "type": "lgev", "at": 401}},
        {"at": ["Special rules", "truce"], "remove": True},
    ]
    assert read(changed("ogre.hwscenario", "variants", 0, "changes", changes)) == read(
        fields("ogre.hwscenario")
    )


def place(typed, name="ogre-resumed.hwscenario"):
    return str(read(changed(name, "markers", 0, "at", typed)).markers[0].at)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("g1:0104", "g1-0104|G1 0104|G1-104|G1:0104|g1:104| G1 – 0104 |G1_0104|G10104|hex G1/0104"),
        ("g1-2:0505", "G1.2-0505|g1.2 505|G1-2:0505"),
        # A removed board's hex stays where it was, for the validator to report.
        ("gone:0104", "gone:0104"),
    ],
)
def test_labels_on_several_boards(meant, spellings):
    assert {place(each) for each in spellings.split("|")} == {meant}


def test_labels_on_one_board():
    assert {place(each, "ogre.hwscenario") for each in (104, "104", "0104", "Main 0104", "０１０４")} == {
        "main:0104"
    }
    board = {"version": "1", "landmarks": {"Mill": "401"}, "labels": {"Mill-Valley 0401": "The mill"}}
    board["hexsides"] = {"104 103": "Ridge", "0303–0304": "stream"}
    board["terrain"] = [". . T # -", ".O.~: ", " %x...", "....."]
    assert read(fields("board.hwboard") | board) == read(fields("board.hwboard"))


@pytest.mark.parametrize(
    "separator", [",", ", ", ";", " ", "\t", "\r\n", "/", "|", " and ", "、", "-", " • "]
)
def test_a_list_of_hexes_may_be_pasted_in_a_file_or_a_field(separator):
    typed, clean = separator.join(["G1 104", "0105"]), read(fields("ogre-resumed.hwscenario"))
    for hexes in (typed, [typed]):
        written = json.dumps(changed("ogre-resumed.hwscenario", "resumption", "held", {"red": hexes}))
        # As pasted: with real tabs and line ends between the quotes.
        assert files.loads(written.replace("\\t", "\t").replace("\\r\\n", "\r\n"), Scenario) == clean
    assert read_hexes(assemble(clean.map).frame, typed) == (clean.resumption.held["red"], ())


RESUMED, UNIT = "ogre-resumed.hwscenario", ("groups", 0, "units", 0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ((RESUMED, *UNIT, "at", "0104"), "f: groups[0].units[0].at: Say which board 0104 is on: G1-0104."),
        ((RESUMED, *UNIT, "at", "S11-0104"), "names a board that is not in this map. Did you mean 'S1'?"),
        ((RESUMED, *UNIT, "at", "G1-0104, 0105"), "units[0].at: 'G1-0104, 0105' should name one hex"),
        ((RESUMED, *UNIT, "at", "G1-01o4"), "f: groups[0].units[0].at: “G1-01” names"),
        ((RESUMED, *UNIT, "cuont", 2), "f: groups[0].units[0].cuont: Hexwright does not know this key"),
        ((RESUMED, *UNIT, "cuont", 2), "Did you mean 'count'?"),
        ((RESUMED, "weather", "wet"), "If a newer Hexwright saved the file, upgrade."),
        ((RESUMED, "Title", "Again"), "f: Title: the key 'title' appears twice"),
        (
            (RESUMED, "map", "placements", 2, "half", "Nrth"),
            "half: this cannot be 'Nrth'. Did you mean 'north'?",
        ),
        (("board.hwboard", "labels", "401", "Again"), "f: labels.401: '0401' appears twice"),
        (
            ("board.hwboard", "hexsides", "0104-0103", "stream"),
            "f: hexsides: one hex or hexside appears twice",
        ),
        (("board.hwboard", "version", "2"), "f: a newer Hexwright saved it (format 2; this one reads 1)"),
        (("ogre.hwscenario", "map", "boards", 0, "version", 2), "f: map.boards[0]: a newer Hexwright"),
        (("ogre.hwreplay", "scenario", "version", 1.5), "f: scenario: a newer Hexwright"),
        (("ogre.hwreplay", "lines", 0, "steps", 0, "dcie", [1]), "f: lines[0].steps[0].dcie: "),
    ],
)
def test_what_is_wrong_is_refused_with_its_place_and_the_nearest_name(change, message):
    assert message in refusal(changed(*change))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ((*UNIT, "type", "Hevy Tank"), "“hevy_tank”. Did you mean “heavy_tank”?"),
        (("groups", 0, "side", "redd"), "misspelt, “redd”. Did you mean “red”?"),
        (("options", "camoflage", True), "no option “camoflage”. Did you mean “camouflage”?"),
        (
            ("map", "placements", 0, "edits", {"terrain": {"0505": "Forrest"}}),
            "G1-0505. Did you mean “forest”?",
        ),
        (("map", "placements", 0, "edits", {"links": {"0505-0506": ["Railroad"]}}), "Did you mean “rail”?"),
    ],
)
def test_a_misspelt_name_opens_and_its_problem_has_the_nearest(change, message):
    written = changed(RESUMED, *change)
    written["map"]["placements"] = written["map"]["placements"][:2]
    assert any(message in each.message for each in hexwright.validate(read(written), games=0))


def test_an_unknown_key_in_an_action_is_kept_and_named():
    written = fields("shellshock.hwreplay")
    written["lines"][0]["steps"][0]["action"]["mood"] = "grim"
    game = read(written)
    assert '"mood": "grim"' in files.dumps(game)
    assert "has no field 'mood'" in difference(game, ruleset("shellshock"))


def test_an_unknown_key_deep_in_an_action_is_named():
    @dataclass
    class Part:
        unit: int

    @dataclass
    class Whole:
        parts: tuple[Part, ...]

    written = {"type": "whole", "parts": [{"unit": 1, "uint": 2}]}
    with pytest.raises(ValueError, match=r"has no field 'uint'\. Did you mean 'unit'\?"):
        notation.read(None, written, {"whole": Whole}, "action")


def test_arguments_are_read_as_leniently(command):  # noqa: F811
    path = FROZEN / "ogre.hwscenario"
    loose = hexwright.load(f' "{path}" ', ["HEAVY", "Longer game"], {" Size": 3})
    assert loose == hexwright.load(path, ["heavy", "long"], {"size": 3})
    assert hexwright.load(" Mark III Defending") == library.scenario("mark-iii-defending")
    assert command("INSPECT G1 --JSON") == command("inspect g1 --json")
    bots = hexwright.play(FROZEN / "shellshock.hwscenario", {"RED": " Random", "Blue ": "RANDOM"}).bots
    assert bots == {"red": "random", "blue": "random"}


def test_a_path_opens_however_its_accents_are_composed(tmp_path):
    path = tmp_path / unicodedata.normalize("NFD", "Mühle am Fluß.hwboard")
    path.write_bytes((FROZEN / "board.hwboard").read_bytes())
    assert hexwright.load(unicodedata.normalize("NFC", str(path))).id == "mill-valley"


@pytest.mark.parametrize(
    ("sample", "words"),
    [
        ("ogre.hwreplay", "play basic --save kept"),
        ("board.hwboard", "play basic --save kept"),
        ("ogre.hwscenario", "balance basic --csv kept.csv"),
        ("overlay.hwoverlay", "balance basic --report kept.pdf"),
    ],
)
def test_a_result_never_replaces_a_document_or_a_persons_game(command, tmp_path, sample, words):  # noqa: F811
    data = (FROZEN / sample).read_bytes()
    (path := tmp_path / words.split()[-1]).write_bytes(data)
    run = command(words)
    assert (run.status, "would be replaced" in run.err, path.read_bytes()) == (2, True, data)


def test_what_force_replaces_is_backed_up(command, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("HEXWRIGHT_HOME", str(tmp_path / "home"))
    (tmp_path / "mine.hwscenario").write_bytes(old := (FROZEN / RESUMED).read_bytes())
    assert command("new mine.hwscenario --from basic --force").status == 0
    assert [path.read_bytes() for path in (tmp_path / "home" / "backups").glob("*.hwscenario")] == [old]


def test_an_unknown_key_in_a_variant_is_kept_and_reported():
    scenario = read(changed("ogre.hwscenario", "variants", 0, "changes", 1, "to", "cuont", 2))
    assert '"cuont": 2' in files.dumps(scenario)
    assert any("cuont" in each.message for each in hexwright.validate(scenario, games=0))


def test_an_exports_options_are_read_as_leniently(tmp_path):
    def picture(**options):
        (path,) = hexwright.export(FROZEN / "shellshock.hwscenario", tmp_path / "a.svg", **options)
        return path.read_bytes()

    clean = picture(hexes="0101,0102,0301:0402", layers="terrain,grid", side="red")
    assert picture(hexes="101 yard-0102; 301 : 402", layers="Terrain; GRID", side=" Red") == clean
    assert picture(hexes="0101", layers="terrain,grid", side="red") != clean
