"""Arranging and resizing, by clicks, drags and keys."""

import pytest
from PySide6.QtTest import QTest

from hexwright import load, save
from hexwright.hexes import Cell
from tests.assembly.hands import drop, keys, middle, new, point, pressing, slide
from tests.assembly.maps import plan, scenario, squares, unit_hexes, zone_hexes
from tests.window.user import LEFT, NONE, choose, click, fill_in, press_button


@pytest.fixture
def opening(user, tmp_path):
    def open_it(scenario):
        save(scenario, tmp_path / "trial.hwscenario")
        user.window.filing.open(tmp_path / "trial.hwscenario")
        return user

    return open_it


def test_four_boards_from_the_start_screen_in_two_clicks(user):
    with user.answering(pressing("Create")):
        click(user.window.start.arrange_button)
    assert (len(user.hexmap.frame), user.steps()) == (2003, [])


def test_new_leads_to_a_block_of_any_size_and_cancel_makes_nothing(user):
    def answer(dialog):
        fill_in(dialog.columns, 3)
        fill_in(dialog.rows, 1)
        click(dialog.fill)
        press_button(dialog, "Create")

    with user.answering(new("several"), pressing("Cancel")):
        user.keys("Ctrl+N")
    assert user.canvas is None
    with user.answering(new("several"), answer):
        user.keys("Ctrl+N")
    assert list(squares(user.scenario.map).values()) == ["g1", "s1", "g2"]


def test_dragging_grows_moves_swaps_and_replaces_in_one_undo_step(opening):
    user = opening(scenario("g1", ["g1:1010"]))
    before = user.scenario

    def answer(dialog):
        drop(dialog, "s1", (-1, 0))
        drop(dialog, "s1", (0, -1))
        drop(dialog, "s2", (0, -1))
        slide(dialog, (0, 0), (-1, 0))
        slide(dialog, (0, -1), (1, 1))
        assert "3 boards" in dialog.status.text() and "Every seam matches" in dialog.status.text()
        press_button(dialog, "Apply")

    with user.answering(answer):
        user.keys("Ctrl+B")
    after = user.scenario
    assert squares(after.map) == {(-1, 0): "g1", (0, 0): "s1", (1, 1): "s2"}
    assert (user.units(), user.steps()) == ([("heavy_tank", "G1-1010")], ["Arrange boards"])
    user.keys("Ctrl+S", "Ctrl+Z")
    assert (user.scenario, load(user.document.path)) == (before, after)


def test_everything_by_keyboard(opening):
    user = opening(scenario("g1"))

    def answer(dialog):
        keys(dialog, "Right", "B", "Down", "Return", "T", "Shift+Down")
        keys(dialog, "Left", "Return", "H", "H", "Up", "Del", "Ctrl+Z", "Ctrl+Return")

    with user.answering(answer):
        user.keys("Ctrl+B")
    placed = [
        (each.board, each.column, each.row, each.turned, each.half) for each in user.scenario.map.placements
    ]
    assert placed == [("g1", 0, 0, False, None), ("s1", 1, 1, True, None), ("s1", 0, 1, False, "east")]


def test_a_misfit_is_refused_with_the_reason_and_no_change_is_no_step(opening):
    user = opening(scenario("g1"))

    def refused(dialog):
        drop(dialog, "ogre", (1, 0))
        assert "“Cratered island” is not geomorphic" in dialog.status.text()
        drop(dialog, "s1", (1, 0), release=False)
        keys(dialog, "Esc")
        QTest.mouseRelease(
            dialog.browser.viewport(), LEFT, NONE, dialog.grid.mapTo(dialog, middle(dialog, (1, 0)))
        )
        press_button(dialog, "Apply")

    def cancelled(dialog):
        drop(dialog, "s1", (1, 0))
        press_button(dialog, "Cancel")

    for answer in (refused, cancelled):
        with user.answering(answer):
            user.keys("Ctrl+B")
    assert (user.steps(), user.document.is_modified) == ([], False)


def test_removing_a_board_warns_with_a_list_first(opening):
    user = opening(scenario("g1,s1", ["s1:1010", "s1:0110"]))

    def answer(dialog):
        point(dialog, (1, 0))
        click(dialog.remove)
        assert "Heavy Tank in S1-1010" in dialog.status.text()
        press_button(dialog, "Apply")
        assert dialog.isVisible() and user.steps() == []
        press_button(dialog, "Apply")

    with user.answering(answer, pressing("Go back"), pressing("Cut it off", "Heavy Tank in S1-1010")):
        user.keys("Ctrl+B")
    assert user.units() == [("heavy_tank", "2310")]


def is_blue(user, point):
    colour = user.canvas.viewport().grab().toImage().pixelColor(point)
    return colour.blue() > colour.green() > colour.red()


def test_a_turned_half_board_is_drawn_picked_and_labelled_and_its_seam_is_listed(opening):
    user = opening(scenario("g1,g2"))

    def answer(dialog):
        point(dialog, (1, 0))
        click(dialog.turn)
        choose(dialog.half, "East half")
        assert dialog.grid.faults and "1 mismatched seam" in dialog.status.text()
        press_button(dialog, "Apply")

    with user.answering(answer):
        user.keys("Ctrl+B")
    frame = user.hexmap.frame
    # Turned, G2's east half lies against G1, with its lake by the seam and its south-east corner at the top.
    assert (frame.find("G2-2323"), frame.find("G2-0505")) == (frame.find("G1-2301"), None)
    assert user.terrain("G2-1912") == "water"
    user.qtbot.waitUntil(lambda: is_blue(user, user.point("G2-1912")))
    user.hover("G2-1912")
    assert user.window.described.text().startswith("G2-1912")
    user.take("terrain", "crater")
    user.drag("G2-1520")
    assert user.scenario.map.placements[1].edits.terrain == {Cell(15, 20): "crater"}
    assert "seam-mismatch" in user.problems()


def test_two_counters_dropped_on_a_seam_hex_by_either_label_share_it(opening):
    user = opening(scenario(plan("g1,s1"), ["g1:2310", "s1:0505"]))
    user.drag("S1-0505", "S1-0110")
    assert user.units() == [("heavy_tank", "S1-0110")] * 2


def test_resizing_warns_moves_everything_with_the_terrain_and_undoes_in_one_step(opening):
    rows = {"kind": "band", "of": "rows", "first": 5, "last": 7}
    user = opening(scenario("ogre", ["ogre:0505", "ogre:0501"], {"rows": rows}))
    before = user.scenario

    def answer(dialog):
        fill_in(dialog.edges["north"], -99)
        user.qtbot.waitUntil(lambda: "Nothing of the map" in dialog.warning.text())
        fill_in(dialog.edges["north"], -2)
        fill_in(dialog.edges["west"], 3)
        press_button(dialog, "Resize")

    with user.answering(pressing("Cancel")):
        user.menu("Map", "Resize map…")
    with user.answering(answer, pressing("Cut it off", "Heavy Tank in 0501")):
        user.menu("Map", "Resize map…")
    assert (user.units(), user.steps()) == ([("heavy_tank", "0803")], ["Resize map"])
    assert unit_hexes(user.scenario)["u0"] == unit_hexes(before)["u0"]
    assert zone_hexes(user.scenario, "rows") > zone_hexes(before, "rows")
    user.keys("Ctrl+Z")
    assert user.scenario == before and not user.document.is_modified
