"""Making, keeping and using boards of one's own."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QDesktopServices

from hexwright import load, save
from hexwright.checks.validate import workbench_problems
from hexwright.edits.boards.baking import baked, workbench
from hexwright.edits.overlays import add_overlay
from hexwright.edits.terrain import paint, set_damage, set_labels
from hexwright.hexes import Cell
from hexwright.hexes.pose import Pose
from hexwright.maps.assemble import assemble, layout_of
from hexwright.maps.generator import Recipe, generate
from hexwright.maps.standard import standard_board
from hexwright.model import library, personal
from tests.assembly.hands import drag, drop, new, pressing
from tests.assembly.maps import frame_of, squares
from tests.window.user import choose, click, fill_in, press_button


def test_baking_merges_edits_labels_and_overlays_and_keeps_landmarks():
    bench = workbench(library.board("g1"), "ogre")
    at = frame_of(bench).find("0909")
    bench = set_labels(paint(bench, [at], "crater"), {at: "Pit"})
    bench, _ = add_overlay(bench, library.overlay("town-city"), frame_of(bench).find("1405"), Pose(), False)
    board = baked(bench)
    old, new = assemble(bench.map), assemble(layout_of(board))
    assert (new.terrain, new.all_links(), new.all_features()) == (
        old.terrain,
        old.all_links(),
        old.all_features(),
    )
    assert (board.labels, board.landmarks) == ({Cell(9, 9): "Pit"}, library.board("g1").landmarks)


def test_damage_is_baked_as_it_plays_with_a_warning():
    bench = workbench(library.board("g1"), "ogre")
    town = frame_of(bench).find("1408")
    bench = set_damage(bench, {town: "rubble"}, {})
    hexmap = assemble(layout_of(baked(bench)))
    assert hexmap.terrain[town] == "rubble" and not any(map(hexmap.links, town.sides()))
    assert [each.code for each in workbench_problems(bench)] == ["damage-on-board"]


def test_a_geomorphic_board_is_drawn_checked_saved_and_offered(user):
    with user.answering(new("geomorphic", board=True)):
        user.keys("Ctrl+N")
    assert user.document.is_board and user.problems() == []
    user.take("terrain", "forest")
    user.drag("0110", "0310")
    assert user.problems() == ["edge-mismatch"]
    where = user.window.validation.problems[0].where
    assert (where.part, [spot.cell.label() for spot in where.hexes]) == ("map", ["0110"])
    with user.answering(user.naming("G1")):
        user.keys("Ctrl+S")
    (board,) = personal.boards()
    assert (board.id, board.geomorphic, board.terrain_at(Cell(3, 10))) == ("g1-2", True, "forest")
    user.drag("0505")
    user.keys("Ctrl+S", "Ctrl+W")
    user.click_tile(user.window.start.boards, "g1-2")
    assert (user.document.path.name, user.terrain("0505")) == ("G1.hwboard", "forest")
    with user.answering(new("board g1-2")):
        user.keys("Ctrl+N")
    assert not user.document.is_board and list(user.scenario.map.boards) == personal.boards()


def test_a_library_board_opens_as_a_copy_and_unreadable_files_are_reported(launch):
    (personal.made_folder() / "torn.hwboard").write_text("{")
    user = launch()
    assert (
        "torn.hwboard: line 1" in user.window.start.skipped.text() and user.window.start.skipped.isVisible()
    )
    user.click_tile(user.window.start.boards, "s1")
    assert (user.document.is_board, user.document.path, user.document.name) == (
        True,
        None,
        "Copy of S1 Market Country",
    )
    assert not user.window.commands["map.arrange"].isEnabled()


def test_a_scenario_never_overwrites_a_board_and_saving_keeps_a_backup(blank, tmp_path):
    blank.take("terrain", "town")
    blank.drag("0202")
    with blank.answering(blank.naming(tmp_path / "hill.hwboard")):
        blank.menu("Map", "Save this map as a board…")
    board = load(tmp_path / "hill.hwboard")
    assert (board.id, board.size, board.terrain_at(Cell(2, 2))) == ("hill", 80, "town")
    assert blank.document.path is None and blank.document.is_modified
    save(board, tmp_path / "board.json")
    for name in ("hill.hwboard", "board.json"):
        with blank.answering(blank.naming(tmp_path / name), pressing("Yes"), pressing("OK", "board file")):
            blank.keys("Ctrl+S")
        assert load(tmp_path / name) == board
    blank.save_as(tmp_path / "hill.hwscenario")
    first = blank.scenario
    blank.drag("0303")
    blank.keys("Ctrl+S")
    assert [load(path) for path in (personal.home() / "backups").iterdir()] == [first]


def test_my_board_replaces_the_stand_in_in_library_scenarios_while_it_exists(user):
    mine = library.board("ogre").changed(id="traced", name="Traced", hexsides={})
    path = personal.keep(mine)
    personal.keep(standard_board("green", "Green"))

    def answer(dialog):
        assert dialog.choices["ogre"].count() == 2
        choose(dialog.choices["ogre"], "Traced")
        press_button(dialog, "Save")

    with user.answering(answer):
        user.menu("Map", "Use my boards in place of the stand-ins…")
    user.click_tile(user.window.start.library, "basic")
    assert (user.scenario.map.boards, user.scenario.zones) == ((mine,), library.scenario("basic").zones)
    user.keys("Ctrl+W")
    path.unlink()
    with user.answering(pressing("OK", "no longer in your library")):
        user.click_tile(user.window.start.library, "basic")
    assert user.scenario == library.scenario("basic")


def test_the_generator_follows_its_controls_and_opens_a_board(user):
    recipes = []

    def answer(dialog):
        seed = dialog.seed.value()
        click(dialog.dice)
        assert dialog.seed.value() != seed
        fill_in(dialog.seed, 12)
        user.qtbot.waitUntil(lambda: dialog.preview.shown == Recipe(12))
        first, slider = dialog.preview.pixmap().toImage(), dialog.sliders["forest"]
        drag(slider, slider.rect().center(), slider.mapToGlobal(QPoint(slider.width() + 20, 5)))
        recipes.append(dialog.recipe())
        user.qtbot.waitUntil(lambda: dialog.preview.shown == recipes[0])
        assert dialog.preview.pixmap().toImage() != first
        press_button(dialog, "Create")

    with user.answering(answer):
        click(user.window.start.generate_button)
    assert recipes == [Recipe(12, forest=1)]
    assert user.document.is_board and user.scenario.map.boards == (generate(recipes[0]),)


def test_the_browser_generates_a_board_that_is_embedded_when_used(user):
    def generating(dialog):
        fill_in(dialog.seed, 3)
        press_button(dialog, "Add to the boards")

    def answer(dialog):
        click(dialog.generate)
        drop(dialog, "seed-3", (0, 0))
        assert "Every seam matches" in dialog.status.text()
        press_button(dialog, "Create")

    with user.answering(answer, generating):
        user.keys("Ctrl+B")
    assert squares(user.scenario.map)[0, 0] == "seed-3" and user.scenario.map.boards == (generate(Recipe(3)),)


def test_an_overlay_file_is_added_to_the_library_whose_folder_can_be_shown(user, tmp_path, monkeypatch):
    save(library.overlay("lake"), tmp_path / "lake.hwoverlay")
    with user.answering(user.naming(tmp_path / "lake.hwoverlay"), pressing("Add")):
        user.keys("Ctrl+O")
    assert personal.overlays() == [library.overlay("lake").changed(id="lake-2")]
    shown = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: shown.append(url.toLocalFile()) or True)
    user.menu("Map", "Show my library folder")
    assert shown == [personal.folder().as_posix()]
