"""Files as the first release wrote them. Never write them again: a new format gets a new folder."""

import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import hexwright
from hexwright.edits.tracing import notes
from hexwright.engine.game import IllegalAction
from hexwright.engine.replay import Reading
from hexwright.maps.assemble import assemble
from hexwright.maps.zones import Zones
from hexwright.model import files, personal, recovery
from hexwright.model.board import Board
from hexwright.model.overlay import Overlay
from hexwright.model.replay import Replay
from hexwright.model.scenario import Scenario
from hexwright.model.walk import records
from hexwright.rulesets import ruleset
from hexwright.widgets.settings import Settings
from tests.reading.fuzzing import FROZEN
from tests.tiled import maps

SAMPLES = sorted(path.name for path in FROZEN.glob("*.hw*"))


def read(name):
    return files.read(FROZEN / name, Scenario, Board, Overlay, Replay)


def test_there_is_a_sample_of_each_format_and_game():
    games = [
        f"{game}.hw{kind}" for game in ("ogre", "diceland", "shellshock") for kind in ("scenario", "replay")
    ]
    assert set(SAMPLES) == {"board.hwboard", "overlay.hwoverlay", "ogre-resumed.hwscenario", *games}
    for name in SAMPLES:
        newest = read(name).version
        assert (FROZEN.with_name(f"format-{newest}") / name).is_file(), "freeze a sample of the new version"


@pytest.mark.parametrize("name", SAMPLES)
def test_each_opens_whole_and_saves_as_it_was(name):
    assert files.dumps(read(name)).encode() == (FROZEN / name).read_bytes()


@pytest.mark.parametrize("name", [name for name in SAMPLES if "replay" not in name])
def test_none_has_an_error(name):
    assert [
        each.message for each in hexwright.validate(FROZEN / name, games=0) if each.severity == "error"
    ] == []


def test_the_board():
    board = read("board.hwboard")
    terrain = {cell.label(): kind for cell, kind in board.cells() if kind != "clear"}
    assert (board.name, board.ground, board.low_columns, board.size) == ("Mühlental", "wasteland", "odd", 19)
    assert terrain == {
        "0301": "forest", "0401": "town", "0202": "crater", "0402": "water", "0502": "beach", "0103": "swamp",
        "0203": "rubble",
    }  # fmt: skip
    assert {str(side): kind for side, kind in board.hexsides.items()} == {
        "0103-0104": "ridge",
        "0303-0304": "stream",
    }
    assert (board.links[(3, 2), (3, 3)], board.landmarks, board.labels) == (
        ("rail", "road"), {"mill": ((4, 1),)}, {(4, 1): "The mill"},
    )  # fmt: skip


def test_the_overlay():
    whole, burnt = read("overlay.hwoverlay").faces
    assert (whole.covers, whole.patch.terrain) == (True, {(0, 0): "town", (0, 1): "forest"})
    assert whole.patch.hexsides == {((0, 0), (1, 0)): "ridge", ((0, 0), (1, -1)): None}
    assert (burnt.covers, burnt.patch.damage, burnt.patch.bridges_out) == (
        False, {(0, 0): "rubble"}, (((0, 0), (0, 1)),),
    )  # fmt: skip


def test_the_ogre_scenario():
    scenario = read("ogre.hwscenario")
    hexmap = assemble(scenario.map)
    label, at = hexmap.frame.label, hexmap.frame.find
    assert (len(hexmap.frame), hexmap.terrain[at("0207")], hexmap.terrain[at("0406")]) == (
        36,
        "ice-field",
        "town",
    )
    damage = {label(each): kind for each, kind in hexmap.damage.items()}
    assert damage == {"0303": "damaged", "0406": "rubble", "0408": "crater"}
    assert sorted(map(label, Zones(hexmap, scenario.zones).named("mill"))) == ["0204", "0304", "0404", "0406"]
    lancer = ruleset("ogre").catalogue_for(scenario)["x"]
    assert (lancer.name, lancer.costs["armor"], lancer.measures["attack"]) == ("Lancer Tank", 1.5, 3)
    # What the file leaves out keeps its meaning too.
    late = scenario.groups[2]
    assert (late.units[0].count, late.camouflaged, scenario.victory.standard_points) == (1, False, True)
    assert (scenario.triggers[0].moment, scenario.tables[0].blocked) == ("turn_start", "nearest")
    varied = hexwright.load(scenario, ["long"])
    assert (varied.groups[2].units[0].type, varied.groups[0].units[-1].id) == ("heavy_tank", "scout")
    assert (varied.special_rules, varied.victory.last_turn, varied.victory.levels[0].winner) == (
        (),
        4,
        "blue",
    )


def test_the_samples_have_every_kind_of_record():
    kinds = """add announce arithmetic band beside charge combined compare cover die edge end escape
        everywhere features fired harm held hexes hit_and_run hold landmark lead logic map markers named near
        parameter per_hex points quiet_turns release remove reveal roll roll_to_release rule sheet spacing
        steps terrain total track turn units zone"""
    scenarios = tuple(read(name) for name in SAMPLES if "scenario" in name)
    assert {each.kind for each in records(scenarios) if hasattr(each, "kind")} == set(kinds.split())


def test_the_resumed_scenario():
    scenario = read("ogre-resumed.hwscenario")
    frame, resumed = assemble(scenario.map).frame, scenario.resumption
    assert [frame.label(frame.hex(unit.at)) for _, unit in scenario.units()] == [
        "G1-0104", "G1-0104", "G1.2-0505", "S1-1010",
    ]  # fmt: skip
    assert [(each.turned, each.half) for each in frame.boards.values()] == [
        (False, None),
        (True, None),
        (False, "north"),
    ]
    assert (resumed.phase, resumed.riders, resumed.states) == (
        "fire",
        {"riders": "tank"},
        {"tank": {"spent": 1}},
    )


def test_the_diceland_scenario():
    scenario = read("diceland.hwscenario")
    table, raider = scenario.tabletop, ruleset("diceland").catalogue_for(scenario)["raider"].blueprint
    assert (table.shape, table.width, [each.width for each in table.obstacles]) == ("round", 40, [3.5, 4])
    assert [(each.bearing, each.setback, each.skill) for each in table.lines] == [(180, 2, 4), (0, 0, 3)]
    assert dict(scenario.groups[0].units[0].lie) == {"x": 1.5, "y": -2, "heading": 90, "face": 4}
    assert (raider.points, raider.edge, [face.number for face in raider.faces]) == (
        5,
        1.5,
        [1, 2, 4, 3, 8, 7, 5, 6],
    )
    assert dict(raider.faces[0].arrows[0]) == {
        "corner": 0,
        "range": "short",
        "colour": "yellow",
        "strength": 3,
    }
    assert (raider.faces[1].calls, raider.faces[2].arrows[0].corner) == ("infantry", None)


def test_the_shellshock_scenario():
    scenario = read("shellshock.hwscenario")
    sheet, unit = (
        ruleset("shellshock").catalogue_for(scenario)["bulldog"].blueprint,
        scenario.groups[0].units[0],
    )
    assert (sheet.ecv, len(sheet.locations), sheet.hit_dice) == (777, 20, (10, 10))
    assert (str(unit.at), unit.facing, list(unit.turrets.values())) == ("main:0301", 3, [1])
    assert Counter(assemble(scenario.map).terrain.values()) == {
        "clear": 33,
        "trees": 1,
        "level_1": 1,
        "shallow_water": 1,
    }


class OtherRules:
    """A game whose rules have changed so much that they refuse every action."""

    def __init__(self, game):
        self._game = game

    def __getattr__(self, name):
        return getattr(self._game, name)

    def apply(self, state, action, dice):
        raise IllegalAction("No longer allowed", "1")


@pytest.mark.parametrize(
    ("game", "winner", "turns", "points", "actions", "events", "dice"),
    [
        ("ogre", "red", 3, {"blue": 36, "red": 19}, 72, 145, (1, 1, 1, 1, 5, 1)),
        ("diceland", "red", 4, {"blue": 0, "red": 6}, 21, 75, (15, 5, 7, 3, 4, 333)),
        ("shellshock", None, 2, {"blue": 0, "red": 0}, 10, 57, (1, 1, 1, 1, 9, 4)),
    ],
)
def test_a_replay_shows_the_same_game_after_the_rules_change(
    game, winner, turns, points, actions, events, dice
):
    replay = read(f"{game}.hwreplay")
    assert (replay.result.winner, replay.result.turns, replay.result.points) == (winner, turns, points)
    assert (len(replay.actions), len(replay.events), replay.dice[:6]) == (actions, events, dice)
    rules = ruleset(game).for_scenario(replay.scenario)
    reading = Reading(
        replay, replace(rules, game=lambda scenario: OtherRules(rules.game(scenario))), retell=True
    )
    steps, result = reading.match.lines.steps, reading.match.status.result
    assert not reading.is_whole and all(step.retold for step in steps[1:])
    assert (result.winner, result.turns, len(steps)) == (winner, turns, actions + 1)
    assert [line for step in steps for line in step.log] == [event.log for event in replay.events]


def test_the_saved_game():
    game = read("ogre.hwreplay")
    assert (game.lines[1].after, game.bots, game.refereed) == (5, {"red": "standard"}, True)
    assert game.notes[0].model_dump(exclude_defaults=True) == {
        "turn": 1,
        "at": "0304",
        "text": "Too easy?",
        "side": "blue",
    }
    assert (game.sitting.position, game.sitting.clocks, game.sitting.first.tallies) == (
        4,
        {"blue": 500},
        {"red": 12},
    )
    assert [(step.entered, step.clock) for step in game.steps if step.entered] == [(1, 512.5)]


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_an_exported_tiled_map_comes_back(ending):
    assert maps.drawn(maps.imported(FROZEN / f"exported.{ending}")) == maps.drawn(read("ogre.hwscenario"))


def test_the_users_own_folder(tmp_path, monkeypatch):
    home = shutil.copytree(FROZEN.with_name("home-1"), tmp_path / "home")
    monkeypatch.setenv("HEXWRIGHT_HOME", str(home))
    assert (personal.boards(), personal.overlays()) == ([read("board.hwboard")], [read("overlay.hwoverlay")])
    ((path, note, _),) = (copy for run in recovery.runs() for copy in recovery.copies(run))
    assert (note.name, note.original, note.editing) == ("Resumed", "/maps/resumed.hwscenario", ("long",))
    assert hexwright.load(path) == read("ogre-resumed.hwscenario")
    settings = Settings()
    assert (settings.text("theme"), settings.flag("show/grid", True)) == ("dark", False)
    assert settings.recent_files() == [Path("/maps/Mühle, neu.hwboard"), Path("/maps/old.hwscenario")]
    # A note is named after its document's whole path.
    (home / "tracing" / "note.json").rename(notes._file(path))
    traced = notes.recall(path)
    assert (traced.picture, traced.opacity, traced.samples) == (
        "/maps/scan.png",
        60,
        ((("main", 3, 1), "forest"),),
    )
