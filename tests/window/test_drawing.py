import itertools
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hexwright.hexes.geometry import centre, corners
from hexwright.rulesets.ogre import OGRE
from tests.window.user import ALT, CTRL, LEFT, RIGHT, SHIFT, choose, settle


def test_every_terrain_paints_and_erases(blank):
    for term in OGRE.terrains[1:]:
        blank.take("terrain", term.id)
        blank.drag("0404")
        assert blank.terrain("0404") == term.id
        blank.keys("E")
        blank.drag("0404")
        assert blank.terrain("0404") == "clear"
    assert blank.scenario.map.placements[0].edits.terrain == {}


def test_a_fast_drag_leaves_no_gaps_and_is_one_step(blank):
    before = blank.scenario
    blank.take("terrain", "forest")
    blank.drag("0302", "0307")
    assert [blank.terrain(f"030{row}") for row in range(1, 9)] == ["clear", *["forest"] * 6, "clear"]
    assert blank.steps() == ["Paint forest"]
    assert blank.window.isWindowModified()
    blank.keys("Ctrl+Z")
    assert blank.scenario is before
    assert not blank.window.isWindowModified()
    blank.keys("Ctrl+Y")
    assert blank.terrain("0305") == "forest"


@pytest.mark.parametrize(("command", "hexes"), [("brush.0", 1), ("brush.1", 7), ("brush.2", 19)])
def test_brush_sizes(blank, command, hexes):
    blank.take("terrain", "swamp")
    blank.tool_bar(command)
    blank.drag("0504")
    assert list(blank.hexmap.terrain.values()).count("swamp") == hexes


def test_a_stroke_that_changes_nothing_is_no_step(blank):
    blank.take("terrain", "clear")
    blank.drag("0101", "0105")
    assert blank.steps() == []


def test_escape_abandons_a_stroke(blank):
    blank.take("terrain", "water")
    blank.press("0202")
    blank.hover("0205", buttons=LEFT)
    assert blank.terrain("0204") == "water"
    blank.keys("Esc")
    blank.release("0205")
    assert (blank.terrain("0204"), blank.steps()) == ("clear", [])


def test_undo_in_the_middle_of_a_stroke_ends_it(blank):
    blank.take("links", "road")
    blank.drag("0101", "0103")
    blank.press("0502")
    blank.hover("0505", buttons=LEFT)
    blank.keys("Ctrl+Z")
    blank.release("0507")
    assert (blank.hexmap.all_links(), blank.steps()) == ([], [])


@pytest.mark.parametrize("feature", ["ridge", "stream"])
def test_a_drag_follows_the_hexsides(blank, feature):
    blank.take("hexsides", feature)
    north_west, north_east, east, south_east, *_ = corners(blank.hex("0504"))
    blank.drag(north_west, north_east, east, south_east)
    expected = [blank.side("0504", other) for other in ("0503", "0603", "0604")]
    assert blank.hexmap.all_features() == sorted((side, feature) for side in expected)
    blank.drag(("0504", "0603"), keys=CTRL)
    assert blank.hexmap.feature(blank.side("0504", "0603")) is None
    assert len(blank.steps()) == 2


def test_roads_and_rails_share_a_link_and_may_leave_the_map(blank):
    blank.take("links", "road")
    blank.drag("0303", "0301", centre(blank.hex("0301").neighbour(0)))
    blank.take("links", "rail")
    blank.drag("0302", "0304")
    assert blank.hexmap.links(blank.side("0302", "0303")) == ("rail", "road")
    assert blank.hexmap.links(blank.side("0303", "0304")) == ("rail",)
    assert blank.hexmap.links(blank.hex("0301").sides()[0]) == ("road",)


def test_dragging_back_takes_a_road_back(blank):
    blank.take("links", "road")
    blank.drag("0301", "0305", "0303")
    assert len(blank.hexmap.all_links()) == 2


def test_the_eraser_keeps_to_what_it_first_touched(blank):
    blank.take("terrain", "forest")
    blank.drag("0302", "0306")
    blank.take("links", "road")
    blank.drag("0302", "0304")
    blank.keys("E")
    blank.drag("0302", "0306")
    assert blank.hexmap.all_links() == []
    assert blank.terrain("0306") == "forest"


def test_the_eraser_with_shift_takes_everything(blank):
    before = blank.scenario
    for mode, item, places in [
        ("terrain", "town", ["0404"]),
        ("hexsides", "ridge", [("0404", "0405")]),
        ("links", "rail", ["0404", "0403"]),
        ("buildings", "admin", ["0404"]),
    ]:
        blank.take(mode, item)
        blank.drag(*places)
    blank.keys("E")
    blank.drag("0404", keys=SHIFT)
    assert len(blank.steps()) == 5
    assert blank.scenario == before


def test_units_are_placed_moved_and_removed(blank):
    blank.take("units", "infantry", 2)
    choose(blank.editor.pieces.force, "Defender: Main force")
    blank.drag("0202")
    ((group, unit),) = blank.scenario.units()
    assert (group.side, unit.type, unit.count) == ("defender", "infantry", 2)
    blank.keys("S")
    blank.drag("0202", "0404", "0606")
    assert blank.units() == [("infantry", "0606")]
    assert [token.id for token in blank.canvas.tokens.stack(blank.hex("0606"))] == [unit.id]
    blank.keys("Del")
    assert blank.units() == []
    assert blank.steps() == ["Place Infantry", "Move unit", "Remove unit"]


def test_delete_on_the_map_spares_the_chosen_force(blank):
    blank.outline("Main force")
    blank.canvas.setFocus()
    blank.keys("Del")
    assert len(blank.scenario.groups) == 2


@pytest.mark.parametrize("how", [{"button": RIGHT}, {"keys": ALT}])
def test_picking_up_terrain(blank, how):
    blank.take("terrain", "swamp")
    blank.drag("0202")
    blank.take("units", "gev")
    blank.drag("0202", **how)
    blank.drag("0505")
    assert (blank.terrain("0505"), blank.units()) == ("swamp", [])


@pytest.mark.parametrize("key", "TGOIUNE")
def test_each_tool_previews_under_the_pointer(basic, key):
    basic.keys(key)
    plain = basic.canvas.grab().toImage()
    basic.hover("0819")
    assert basic.canvas.grab().toImage() != plain
    assert basic.steps() == []


def test_the_status_bar_describes_the_hex(basic):
    basic.hover("0303")
    text = basic.window.described.text()
    assert text.startswith("0303") and "Crater" in text and "North area" in text


def test_the_screen_after_edits_matches_a_fresh_drawing(blank):
    blank.canvas.grab()
    blank.take("terrain", "water")
    blank.drag("0202", "0806")
    blank.take("links", "road")
    blank.drag("0601", "0308")
    blank.keys("Ctrl+Z", "Ctrl+Y", "S")
    patched = blank.canvas.grab().toImage()
    blank.keys("Ctrl+G", "Ctrl+G")
    fresh = blank.canvas.grab().toImage()
    worst = max(abs(a - b) for a, b in zip(bytes(patched.constBits()), bytes(fresh.constBits()), strict=True))
    assert worst < 48


def test_zoom_and_pan(basic):
    fitted = basic.canvas.zoom
    basic.keys("Ctrl+0")
    assert basic.canvas.zoom == 1
    basic.keys("Ctrl+=")
    assert basic.canvas.zoom > 1
    basic.keys("T")
    before = basic.point("0811")
    viewport = basic.canvas.viewport()
    QTest.keyPress(basic.canvas, Qt.Key.Key_Space)
    basic.press("0811")
    basic.hover("0812", buttons=LEFT)
    QTest.mouseRelease(viewport, LEFT)
    QTest.keyRelease(basic.canvas, Qt.Key.Key_Space)
    settle()
    assert basic.point("0811").y() - before.y() > 70
    assert basic.steps() == []
    basic.keys("Ctrl+/")
    assert basic.canvas.zoom == pytest.approx(fitted)


@pytest.mark.parametrize("key", "STGOIUNE")
def test_each_tool_survives_a_change_of_document(basic, key):
    basic.outline("Central area")
    basic.keys(key)
    kept = basic.document
    basic.blank_scenario(6, 6)
    basic.keys(key)
    basic.drag("0202", "0303")
    basic.keys("Ctrl+Z", "Ctrl+W")
    assert basic.document is kept
    assert basic.steps() == []


def test_no_blurred_stand_in_outlasts_a_zoom(blank, qtbot, monkeypatch):
    """Reads the window's own pixels, since grabbing the widget would paint it afresh."""
    clock = itertools.count(step=0.003)
    monkeypatch.setattr("hexwright.widgets.mapview.chunks.time", SimpleNamespace(perf_counter=clock.__next__))
    blank.keys("Ctrl+=", "Ctrl+=")
    qtbot.waitUntil(lambda: blank.canvas.is_sharp)
    settle()
    shown = blank.window.screen().grabWindow(blank.window.winId()).toImage()
    blank.canvas.viewport().repaint()
    area = blank.canvas.viewport().rect().translated(blank.canvas.viewport().mapTo(blank.window, QPoint()))
    assert shown.copy(area) == blank.window.screen().grabWindow(blank.window.winId()).toImage().copy(area)


def test_changing_tab_in_the_middle_of_a_stroke_abandons_it(basic):
    basic.blank_scenario(6, 6)
    drawn_on = basic.document
    basic.press("0202")
    basic.keys("Ctrl+Tab")
    assert drawn_on.scenario is drawn_on.committed and drawn_on.history.count() == 0


def test_the_status_bar_keeps_up_with_an_undo(blank):
    blank.take("terrain", "water")
    blank.drag("0202")
    blank.keys("Ctrl+Z")
    assert "Clear" in blank.window.described.text()
