"""The editor's map, worked with the keyboard alone."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexwright.hexes.geometry import centre
from hexwright.model.tabletop import Tabletop
from hexwright.widgets.document import Document
from hexwright.widgets.picking import HexPicker, Request
from hexwright.widgets.wizard import EMPTY


def press(user, keys):
    user.keys(*keys.split())


def go(user, label):
    user.canvas.point_out([user.hex(label)])


def painted(user):
    return sorted(user.hexmap.frame.label(at) for at, kind in user.hexmap.terrain.items() if kind != "clear")


def sides(user, has):
    return {side for at in user.hexmap.terrain for side in at.sides() if has(side)}


def test_terrain_is_painted_erased_and_picked_up_and_the_mouse_takes_over(blank):
    user, canvas = blank, blank.canvas
    user.hover("0202")
    press(user, "T Return Space J Q")
    assert user.steps() == [] and not canvas.keyboard.ring.legend.isVisible()
    press(user, "Left Right")
    assert user.window.described.text().startswith("0302")
    assert canvas.ghost.look.ghost.hexes == (user.hex("0302"),)
    press(user, "Space Ctrl+Down Shift+Return Ctrl+Return Right J PgUp PgUp Return")
    assert painted(user) == ["0302", "0303", "0304", "0305", "0406", "0506", "0605"]
    assert user.steps() == ["Paint forest", "Paint forest", "Erase terrain", "Paint forest"]
    press(user, "Up J Up Esc Up Down Down J Up Ctrl+Z Up")
    assert painted(user) == ["0302", "0303", "0304", "0305"]
    press(user, "J F4 F3 Down Up")
    assert not canvas.is_busy and canvas.keyboard.ring.legend.text().startswith("Enter clicks")
    press(user, "M Q")
    assert (user.window.toolbox.mode, user.window.toolbox.held("terrain")) == ("terrain", "clear")
    press(user, "Shift+Q Down Down Q")
    assert len(user.window.toolbox.clip.patch.terrain) == 3

    canvas.set_zoom(4)
    press(user, "Ctrl+Down Ctrl+Down Ctrl+Right")
    assert canvas.pointer.hex == user.hex("1008")
    assert canvas.visible_area().contains(*centre(user.hex("1008")))
    left = canvas.visible_area().left()
    QTest.keyPress(canvas, Qt.Key.Key_Space)
    press(user, "Left")
    QTest.keyRelease(canvas, Qt.Key.Key_Space)
    assert canvas.visible_area().left() < left and canvas.pointer.hex == user.hex("1008")
    user.hover("0908")
    press(user, "Return")
    assert len(user.steps()) == 3 and not canvas.keyboard.ring.legend.isVisible()


def test_roads_ridges_overlays_and_counters_are_laid_and_a_form_borrows_the_cursor(blank):
    user = blank
    user.editor.outline.setFocus()
    press(user, "F3 O")
    go(user, "0202")
    press(user, "J Up Up Up J Right Right Return Down Down Return Return Return Down Return")
    road = {user.hex("0201").sides()[0], *(user.side(f"0{x}01", f"0{x}02") for x in (2, 4))}
    assert sides(user, user.hexmap.links) == road | {user.side("0402", "0403")}
    press(user, "Return G")
    go(user, "0505")
    press(user, ". . . J PgUp Right Down Return")
    ridge = {("0505", "0506"), ("0505", "0605"), ("0604", "0605"), ("0605", "0705")}
    assert sides(user, user.hexmap.feature) == {user.side(*each) for each in ridge}
    press(user, "E Return")
    assert len(sides(user, user.hexmap.feature)) == 3

    press(user, "V")
    go(user, "0806")
    press(user, "Return")
    assert len(user.scenario.map.overlays) == 1
    press(user, "U")
    go(user, "0207")
    press(user, "Return Return S Return")
    top = user.document.selection.id
    press(user, ". J Up J")
    assert user.document.selection.id not in (top, None)
    assert [label for _, label in user.units()] == ["0206", "0207"]

    user.outline("Add a zone")
    press(user, "F3 N J Right J")
    assert set(user.document.zones.named(user.scenario.zones[0].id)) == {user.hex("0206"), user.hex("0306")}
    press(user, "Left")

    taken, picker = [], HexPicker.of(user.document, user.window.toolbox)
    picker.start(Request("field", lambda: "Click", lambda at: taken.append(at) or True, tuple))
    press(user, "Up Return Up Space Return")
    assert taken == [user.hex("0205"), user.hex("0204")] and picker.request is None


def test_a_die_and_an_obstacle_are_laid_and_moved_on_a_table(launch):
    def begin(user):
        user.editor.add(Document(EMPTY.scenario("Mine", "diceland", Tabletop())))
        user.window.show_editor()

    user = launch(begin)
    user.canvas.look_at(user.canvas.extent.center())
    press(user, "F3 U Ctrl+Up Shift+Right Return C Ctrl+Down J Ctrl+Right Down Down J")
    (obstacle,) = user.scenario.tabletop.obstacles
    assert (obstacle.x, obstacle.y, obstacle.width, obstacle.depth) == (2.25, 1, 4, 2)
    press(user, "S . J Ctrl+Left Home Return")
    assert [(unit.lie.x, unit.lie.y) for _, unit in user.scenario.units() if unit.lie] == [(-4.75, -5)]
