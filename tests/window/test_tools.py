"""Selections, the clipboard, routing, text, mirrors, layers and the ruler."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from hexwright.hexes import Hexside, line
from hexwright.hexes.geometry import corners
from hexwright.widgets.docks.layers import LOCKED, SHOWN
from tests.window.user import (
    ALT,
    CTRL,
    LEFT,
    NONE,
    RIGHT,
    SHIFT,
    click,
    click_item,
    fill_in,
    press_button,
    settle,
)


def having(user, terrain):
    return " ".join(
        sorted(user.hexmap.frame.label(at) for at, kind in user.hexmap.terrain.items() if kind == terrain)
    )


def selected(user):
    return " ".join(sorted(map(user.hexmap.frame.label, user.document.hexes)))


def typing(text):
    def answer(dialog):
        fill_in(dialog.findChild(QLineEdit), text)
        press_button(dialog, "OK")

    return answer


def tick(user, layer, column):
    user.editor.reveal("layers")
    tree = user.editor.layers
    cell = tree.visualRect(tree.indexFromItem(tree.rows[layer], column))
    QTest.mouseClick(tree.viewport(), LEFT, NONE, QPoint(cell.left() + 10, cell.center().y()))
    settle()


@pytest.fixture
def hamlet(blank):
    """A town over a wood, with a ridge between them, a road, a tank and both hexes selected."""
    for mode, item, places in [
        ("terrain", "town", ["0303"]),
        ("terrain", "forest", ["0304"]),
        ("hexsides", "ridge", [("0303", "0304")]),
        ("links", "road", ["0303", "0403"]),
        ("units", "heavy_tank", ["0304"]),
    ]:
        blank.take(mode, item)
        blank.drag(*places)
    blank.keys("R")
    blank.drag("0303", "0304")
    assert selected(blank) == "0303 0304"
    return blank


def is_hamlet(user, town, wood, road_to):
    return (
        (user.terrain(town), user.terrain(wood)) == ("town", "forest")
        and user.hexmap.feature(user.side(town, wood)) == "ridge"
        and user.hexmap.links(user.side(town, road_to)) == ("road",)
        and ("heavy_tank", wood) in user.units()
    )


def test_a_line_follows_the_drag_and_leaves_no_trail(blank):
    blank.keys("P")
    blank.take("terrain", "water")
    blank.drag("0202", "0808", "0205")
    assert having(blank, "water") == "0202 0203 0204 0205"
    assert len(blank.steps()) == 1


def test_shift_click_draws_a_line_and_with_ctrl_a_circle(blank):
    blank.take("terrain", "town")
    blank.drag("0101")
    blank.drag("0104", keys=SHIFT)
    assert having(blank, "town") == "0101 0102 0103 0104"
    blank.take("terrain", "swamp")
    blank.drag("0604")
    blank.drag("0606", keys=SHIFT | CTRL)
    assert len(having(blank, "swamp").split()) == 1 + 12


def test_the_bucket_stops_at_other_terrain(blank):
    blank.take("terrain", "water")
    blank.drag("0301", "0308")
    blank.keys("F")
    blank.take("terrain", "forest")
    blank.drag("0105")
    assert {label[:2] for label in having(blank, "forest").split()} == {"01", "02"}
    assert len(having(blank, "forest").split()) == 16


def test_select_same_and_replace_all_is_one_step(blank):
    blank.take("terrain", "swamp")
    blank.drag("0101", "0102")
    blank.drag("0808")
    blank.keys("W")
    blank.drag("0101")
    assert selected(blank) == "0101 0102"
    blank.keys("S")
    blank.drag("0101")
    assert selected(blank) == "0101 0102 0808"
    blank.keys("F")
    blank.take("terrain", "town")
    blank.drag("0505", keys=SHIFT)
    assert (having(blank, "town"), having(blank, "swamp")) == ("0101 0102 0808", "")
    blank.keys("Ctrl+Z")
    assert having(blank, "swamp") == "0101 0102 0808"


def test_selections_add_subtract_and_intersect(blank):
    blank.keys("R")
    blank.drag("0101", "0104")
    blank.drag("0301", "0302", keys=SHIFT)
    blank.drag("0102", keys=CTRL)
    assert selected(blank) == "0101 0103 0104 0301 0302"
    blank.drag("0101", "0301", keys=SHIFT | CTRL)
    assert selected(blank) == "0101 0301"
    blank.keys("Ctrl+I")
    assert len(blank.document.hexes) == 78
    blank.keys("Ctrl+Shift+A")
    assert selected(blank) == ""
    blank.keys("Ctrl+A", "Esc")
    assert (selected(blank), blank.steps()) == ("", [])


def test_the_lasso_takes_what_it_encloses(blank):
    blank.keys("L")
    blank.drag(
        *corners(blank.hex("0504"))[:3], *corners(blank.hex("0505"))[2:], corners(blank.hex("0504"))[5]
    )
    assert selected(blank) == "0504 0505"


@pytest.mark.parametrize(("town", "wood", "road_to"), [("0705", "0706", "0805"), ("0605", "0606", "0706")])
def test_a_move_keeps_everything_on_either_parity(hamlet, town, wood, road_to):
    before = hamlet.scenario
    hamlet.drag("0303", "0502", town)
    assert is_hamlet(hamlet, town, wood, road_to)
    assert (having(hamlet, "town"), len(hamlet.hexmap.all_links()), len(hamlet.units())) == (town, 1, 1)
    assert selected(hamlet) == f"{town} {wood}"
    hamlet.keys("Ctrl+Z")
    assert hamlet.scenario is before and selected(hamlet) == "0303 0304"


@pytest.mark.parametrize(("town", "wood", "road_to"), [("0705", "0706", "0805"), ("0605", "0606", "0706")])
def test_copy_and_paste_on_either_parity(hamlet, town, wood, road_to):
    hamlet.keys("Ctrl+C", "Ctrl+V")
    hamlet.drag(wood)
    assert is_hamlet(hamlet, town, wood, road_to) and is_hamlet(hamlet, "0303", "0304", "0403")


def test_cut_and_paste_in_place_restores_the_same_unit(hamlet):
    before = hamlet.scenario
    hamlet.keys("Ctrl+X")
    assert (having(hamlet, "town"), hamlet.hexmap.all_features(), hamlet.units()) == ("", [], [])
    hamlet.keys("Ctrl+Shift+V")
    assert hamlet.scenario == before


def test_a_copy_pastes_into_another_document(hamlet):
    hamlet.keys("Ctrl+C")
    hamlet.blank_scenario(6, 6)
    hamlet.keys("Ctrl+V")
    hamlet.drag("0203")
    assert is_hamlet(hamlet, "0202", "0203", "0303")


@pytest.mark.parametrize(
    "keys", [["Z"] * 6, ["Shift+Z"] * 6, ["X", "X"], ["Y", "Y"], ["X", "Y", "Z", "Z", "Z"]]
)
def test_turning_a_selection_full_circle_spares_its_surroundings(hamlet, keys):
    hamlet.take("terrain", "swamp")
    hamlet.drag("0404", "0405")
    hamlet.keys("R")
    before = hamlet.scenario
    hamlet.keys(keys[0])
    assert hamlet.scenario != before
    hamlet.keys(*keys[1:])
    assert hamlet.scenario == before


def test_a_picked_up_stamp_turns_and_is_kept(hamlet):
    hamlet.keys("Esc")
    hamlet.drag("0303", "0304", button=RIGHT)
    hamlet.keys("Z", "Ctrl+4", "T", "4")
    hamlet.drag("0706")
    # North becomes north-east, and the road's south-east becomes south.
    assert is_hamlet(hamlet, "0805", "0706", "0806")


def test_delete_and_the_erasers_rectangle(hamlet):
    hamlet.canvas.setFocus()
    hamlet.keys("Del")
    cleared = hamlet.scenario
    assert (having(hamlet, "town"), hamlet.hexmap.all_links(), hamlet.units()) == ("", [], [])
    hamlet.keys("Ctrl+Z", "E")
    hamlet.drag("0202", "0505", button=RIGHT)
    assert hamlet.scenario == cleared


def test_two_clicks_route_a_road_around_a_lake_and_over_a_river(blank):
    blank.take("terrain", "water")
    blank.drag("0501", "0508")
    blank.drag("0403", "0405")
    blank.drag("0603", "0605")
    blank.take("terrain", "crater")
    blank.drag("0204")
    blank.take("links", "road")
    blank.drag("0104")
    blank.hover("0904")
    assert blank.hex("0904") in blank.canvas.ghost.look.ghost.hexes and blank.hexmap.all_links() == []
    blank.drag("0904")
    passed = [blank.hexmap.terrain[at] for at in {at for side, _ in blank.hexmap.all_links() for at in side}]
    assert passed.count("water") == 1 and "crater" not in passed
    assert [bridge.kind for bridge in blank.hexmap.bridges()] == ["river"]
    assert blank.steps()[-1] == "Route road"


def test_a_road_over_a_stream_makes_a_bridge(blank):
    blank.take("hexsides", "stream")
    blank.drag(("0303", "0304"))
    blank.take("links", "rail")
    blank.drag("0302", "0305")
    assert [(bridge.kind, bridge.carries) for bridge in blank.hexmap.bridges()] == [("stream", ("rail",))]


def test_escape_drops_the_start_of_a_route(blank):
    blank.take("links", "road")
    blank.drag("0101")
    blank.keys("Esc")
    blank.drag("0105")
    assert blank.steps() == []


def test_text_is_written_moved_and_erased(blank):
    blank.keys("A")
    plain = blank.canvas.grab().toImage()
    with blank.answering(lambda dialog: press_button(dialog, "Cancel")):
        blank.drag("0404")
    assert blank.steps() == []
    with blank.answering(typing("<Fox & Hounds>")):
        blank.drag("0404")
    blank.drag("0404", "0606")
    assert blank.hexmap.labels == {blank.hex("0606"): "<Fox & Hounds>"}
    blank.canvas.hovered.emit(None)
    assert blank.canvas.grab().toImage() != plain
    blank.keys("E")
    blank.drag("0606")
    assert blank.hexmap.labels == {}


def test_mirror_painting_turns_every_layer(blank):
    blank.tool_bar("mirror.turned")
    blank.take("terrain", "town")
    blank.drag("0101")
    blank.take("hexsides", "ridge")
    blank.drag(("0202", "0203"))
    blank.take("links", "road")
    blank.drag("0301", "0302")
    assert having(blank, "town") == "0101 1008"
    assert blank.hexmap.feature(blank.side("0907", "0906")) == "ridge"
    assert blank.hexmap.links(blank.side("0808", "0807")) == ("road",)


@pytest.mark.parametrize(("kind", "expected"), [("left-right", "0202 0802"), ("top-bottom", "0202 0206")])
def test_the_other_mirrors(user, kind, expected):
    user.blank_scenario(9, 8)
    user.tool_bar(f"mirror.{kind}")
    user.take("terrain", "town")
    user.drag("0202")
    assert having(user, "town") == expected


def test_alt_with_the_terrain_brush_mirrors(blank):
    blank.take("terrain", "town")
    blank.drag("0101", "0102", keys=ALT)
    assert having(blank, "town") == "0101 0102 1007 1008"


def test_the_ruler_counts_hexes(blank):
    blank.keys("M")
    blank.drag("0101", "0506")
    assert blank.canvas.note.isVisible() and blank.canvas.note.text() == "7 hexes"
    assert blank.canvas.ghost.look.ghost.hexes == tuple(line(blank.hex("0101"), blank.hex("0506")))
    assert blank.steps() == []


def test_a_locked_layer_is_left_alone(hamlet):
    tick(hamlet, "terrain", LOCKED)
    hamlet.drag("0303", "0705")
    assert having(hamlet, "town") == "0303" and hamlet.units() == [("heavy_tank", "0706")]
    steps = hamlet.steps()
    hamlet.take("terrain", "water")
    hamlet.drag("0101")
    assert hamlet.steps() == steps and "Terrain" in hamlet.window.statusBar().currentMessage()
    hamlet.keys("Ctrl+L")
    hamlet.drag("0101")
    assert having(hamlet, "water") == "0101"


@pytest.mark.parametrize("layer", ["units", "links", "hexsides", "terrain"])
def test_a_hidden_layer_vanishes_and_comes_back(hamlet, layer):
    hamlet.keys("Esc", "Esc", "Esc")
    hamlet.canvas.hovered.emit(None)
    before = hamlet.scenario
    hamlet.keys("Ctrl+G", "Ctrl+G")
    whole = hamlet.canvas.grab().toImage()
    tick(hamlet, layer, SHOWN)
    assert hamlet.canvas.grab().toImage() != whole
    hamlet.keys("Ctrl+H")
    assert hamlet.canvas.grab().toImage() == whole and hamlet.scenario is before


def test_go_to_a_hex_and_copy_its_number(basic):
    basic.keys("Ctrl+0", *["Ctrl+="] * 4)
    with basic.answering(typing("9999"), typing("1420")):
        basic.keys("Ctrl+Shift+G")
    assert (basic.point("1420") - basic.canvas.viewport().rect().center()).manhattanLength() < 6
    basic.hover("1419")
    basic.keys("Alt+C")
    assert QGuiApplication.clipboard().text() == "1419"


def test_a_selection_becomes_a_zone(hamlet):
    hamlet.menu("Select", "Make a zone of it")
    assert [str(spot) for spot in hamlet.scenario.zones[0].plus] == ["main:0303", "main:0304"]


def test_tabs_keep_their_own_histories(hamlet):
    first = hamlet.document
    hamlet.blank_scenario(4, 4)
    assert hamlet.steps() == [] and not hamlet.window.commands["edit.undo"].isEnabled()
    hamlet.keys("Ctrl+Tab")
    assert hamlet.document is first and hamlet.editor.history.stack() is first.history


def lay(user, name):
    user.palette_tab("Overlays")
    shelf = user.editor.pieces.overlays
    (item,) = [item for item in map(shelf.item, range(shelf.count())) if item.text() == name]
    click_item(shelf, item)


def test_an_overlay_stays_an_object(blank):
    before = blank.scenario
    lay(blank, "Pond")
    blank.hover("0303")
    assert blank.canvas.ghost.look.hexmap.terrain[blank.hex("0304")] == "water"
    blank.drag("0303")
    assert having(blank, "water") == "0303 0304"
    blank.keys("Esc")
    blank.drag("0304", "0606")
    assert having(blank, "water") == "0605 0606"
    blank.keys("Z")
    assert having(blank, "water") == "0506 0605"
    blank.keys("X")
    assert having(blank, "water") == ""
    click(blank.field("map.overlays.0.flip"))
    click(blank.field("map.overlays.0.left"))
    assert having(blank, "water") == "0605 0606"
    blank.canvas.setFocus()
    blank.keys("Del")
    assert blank.scenario == before


def test_overlays_are_reordered_hidden_and_merged(blank):
    for name in ("Wood", "Village"):
        lay(blank, name)
        blank.drag("0404")
    assert blank.terrain("0404") == "town"
    click(blank.field("map.overlays.1.lower"))
    assert blank.terrain("0404") == "forest"
    blank.keys("Ctrl+H")
    assert blank.canvas.hexmap.terrain[blank.hex("0404")] == "clear"
    blank.keys("Ctrl+H")
    blank.outline("Wood")
    click(blank.field("map.overlays.1.merge"))
    assert len(blank.scenario.map.overlays) == 1 and len(having(blank, "forest").split()) == 6


def test_small_overlays_find_their_hexside(blank):
    blank.take("hexsides", "stream")
    blank.drag(("0303", "0403"))
    blank.take("links", "road")
    blank.drag("0303", "0403")
    lay(blank, "Stream bridge out")
    blank.drag(("0303", "0403"))
    lay(blank, "Ridge")
    blank.drag(("0606", "0506"))
    assert [bridge.out for bridge in blank.hexmap.bridges()] == [True]
    assert blank.hexmap.feature(blank.side("0606", "0506")) == "ridge"


def test_a_selection_is_saved_as_an_overlay_that_travels_with_the_file(hamlet, tmp_path):
    def name(dialog):
        fill_in(dialog.name, "Hamlet")
        press_button(dialog, "Save")

    with hamlet.answering(name):
        hamlet.menu("Select", "Save as an overlay…")
    hamlet.blank_scenario(6, 6)
    lay(hamlet, "Hamlet")
    hamlet.drag("0404")
    hamlet.save_as(tmp_path / "sent.hwscenario")
    hamlet.keys("Ctrl+W")
    (kept,) = (tmp_path / "home").rglob("*.hwoverlay")
    kept.unlink()
    hamlet.open(tmp_path / "sent.hwscenario")
    assert (hamlet.terrain("0403"), hamlet.terrain("0404")) == ("town", "forest")
    assert hamlet.hexmap.feature(Hexside.between(hamlet.hex("0403"), hamlet.hex("0404"))) == "ridge"


def test_closing_a_tab_leaves_the_keys_with_the_map(hamlet):
    hamlet.blank_scenario(4, 4)
    hamlet.keys("Ctrl+W", "Ctrl+Z")
    assert hamlet.units() == []
